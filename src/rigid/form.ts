// What a body is made of: its shape, and how its mass is spread.
import { refusal } from '../input/error.ts';
import type { Quat } from '../math/quat.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Geometry, MassProperties } from '../shapes/geometry.ts';
import { centerOf, isPrimitive } from './kernel-shape.ts';

export interface Form {
  readonly geometry: Geometry;
  /** What was given in place of the shape's own centre of mass and inertia. The inertia is in kg·m², with a volume of 1. */
  readonly center?: Vec3;
  readonly inertia?: MassProperties;
  /** Of a plane in 2D: the shape with the normal that it took, and the turn from the kernel's y to that normal. */
  readonly shape?: object;
  readonly tilt?: Quat;
}

const recentered = /* @__PURE__ */ new WeakMap<Geometry, Geometry>();

/** The geometry that the kernel is given, whose lengths are about the centre of mass. `prefix` is as in `addBody: `. */
export function centeredGeometry(prefix: string, { geometry, center, inertia }: Form): Geometry {
  const { solid } = geometry;
  if (!solid && (center || inertia)) {
    const option = center ? 'localCenterOfMass' : 'inertia';
    throw refusal(`${prefix}${option} is given, but a ${geometry.shape.type} that encloses nothing has none`);
  }
  if (!solid || !center || center.equals(solid.center, 0)) return geometry;
  // A fleet of like bodies shares one shape in the kernel.
  const last = recentered.get(geometry);
  if (last && centerOf(last).equals(center, 0)) return last;
  const key = isPrimitive(geometry) ? JSON.stringify([geometry.shape, center]) : undefined;
  const moved = { ...geometry, solid: { ...solid, center }, key };
  recentered.set(geometry, moved);
  return moved;
}
