import { invalid } from '../input/error.ts';
import { anything, finite, readOptions } from '../input/options.ts';
import { type QuatLike, readQuat } from '../math/quat.ts';
import { Vec3 } from '../math/vec3.ts';
import { readFields } from './shapes.ts';
import type { Space, VectorLike } from './space.ts';

export type Box =
  | {
      /** m. */
      readonly center: VectorLike;
      /** The full extents, in m. */
      readonly size: VectorLike;
      /** Radians anticlockwise, about z. Default 0. */
      readonly angle?: number;
      /** In 3D, in place of `angle`. */
      readonly rotation?: QuatLike;
    }
  | { readonly min: VectorLike; readonly max: VectorLike };

export interface Frame {
  readonly center: Vec3;
  readonly axes: readonly Vec3[];
  /** Half the extent along each axis. */
  readonly half: readonly number[];
  /** From the centre to a corner. */
  readonly reach: number;
}

export function readBox(space: Space, value: unknown): Frame {
  const { min, max } = readFields(space, 'box', value, '{ center, size } or { min, max }');
  const rules = { center: anything, size: anything, angle: finite, rotation: readQuat };
  const owner = space.name('box');
  if (min !== undefined || max !== undefined) {
    const { angle, rotation } = value as Record<string, unknown>;
    if ((angle ?? rotation) !== undefined) throw invalid(owner, value, 'one that is turned needs center and size');
    const low = space.vector('box.min', min);
    const high = space.vector('box.max', max);
    if (!low.min(high).equals(low)) throw invalid(`${owner}.max`, max, 'it must not be below box.min on any axis');
    return frame(low.lerp(high, 0.5), high.subtract(low), [Vec3.X, Vec3.Y, Vec3.Z]);
  }
  const { angle, rotation, ...given } = readOptions(owner, value, rules);
  const center = space.vector('box.center', given.center);
  const size = space.vector('box.size', given.size);
  if (Math.min(...size) < 0) throw invalid(`${owner}.size`, given.size, 'it must not be negative');
  if (!rotation) {
    const [cos, sin] = [Math.cos(angle ?? 0), Math.sin(angle ?? 0)];
    return frame(center, size, [new Vec3(cos, sin, 0), new Vec3(-sin, cos, 0), Vec3.Z]);
  }
  if (angle !== undefined) throw invalid(`${owner}.angle`, angle, 'a box takes an angle or a rotation, not both');
  space.claim('box.rotation', 3);
  return frame(center, size, [rotation.rotate(Vec3.X), rotation.rotate(Vec3.Y), rotation.rotate(Vec3.Z)]);
}

function frame(center: Vec3, size: Vec3, axes: Vec3[]): Frame {
  return { center, axes, half: size.multiply(0.5).toArray(), reach: size.length() / 2 };
}

export function alongAxes({ axes }: Frame, v: Vec3): number[] {
  return axes.map((axis) => axis.dot(v));
}

export function fromAxes({ axes }: Frame, [x, y, z]: readonly number[]): Vec3 {
  return axes[0].multiply(x).addScaled(axes[1], y).addScaled(axes[2], z);
}
