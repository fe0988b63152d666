// Divides a figure into rigid parts, by the shape of its skin and never by the names of its bones.
import { type Matrix4, type Object3D, Vector3 } from 'three';
import { refusal } from '../../input/error.ts';
import { Vec3 } from '../../math/vec3.ts';
import { tensorFrom, toSolid } from '../../shapes/inertia.ts';
import { supportOf } from './overlap.ts';
import type { Rig } from './rig.ts';
import { skinOf } from './skin.ts';

/**
 * As shares of the figure's length and volume. A part is long, as a spider's leg is, or both not short and not slight.
 * That keeps a hand, and leaves out a finger and a jaw.
 */
const LONG = 0.14;
const SHORT = 0.075;
const SLIGHT = 0.003;
/** As a share of the figure's length. A wing or a fin may be a single sheet, which has no hull. */
const THINNEST = 0.005;

/** One body to be. Its axes are the world's in the bind pose, and its origin is its bone's. */
export interface Part {
  /** Its bone's number in the rig. */
  readonly node: number;
  /** The number of an earlier part, or −1 for the first. */
  readonly parent: number;
  /** In the world, in the bind pose. */
  readonly origin: Vector3;
  /** The corners of its hull, and the distance to the farthest. */
  readonly points: readonly Vector3[];
  readonly reach: number;
  /** From its bone's frame to its own. */
  readonly rest: Matrix4;
}

/** Points' bounding box along their principal axes. */
interface Bounds {
  axes: Vector3[];
  lows: number[];
  sides: number[];
}

function meanOf(points: readonly Vector3[]): Vector3 {
  return points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length);
}

function boundsOf(points: readonly Vector3[]): Bounds {
  const mean = meanOf(points).toArray();
  const tensor = tensorFrom((i, j) =>
    points.reduce((sum, point) => sum + (point.getComponent(i) - mean[i]) * (point.getComponent(j) - mean[j]), 0),
  );
  const axes = toSolid({ volume: 1, center: Vec3.ZERO, tensor }).axes.map((axis) => new Vector3().copy(axis));
  const lows = axes.map((axis) => supportOf(points, axis.clone().negate())?.dot(axis) ?? 0);
  return { axes, lows, sides: axes.map((axis, k) => (supportOf(points, axis)?.dot(axis) ?? 0) - lows[k]) };
}

function volumeOf({ sides: [x, y, z] }: Bounds): number {
  return x * y * z;
}

/** The outermost points in 98 directions, which are spread evenly over the box so that a limb's length does not draw them all. */
function cornersOf(cloud: readonly Vector3[], thinnest: number): Vector3[] {
  const { axes, sides } = boundsOf(cloud);
  const found = new Set<Vector3>();
  for (let i = 0; i < 125; i++) {
    const direction = new Vector3();
    for (const [k, step] of [1, 5, 25].entries())
      direction.addScaledVector(axes[k], ((Math.floor(i / step) % 5) - 2) / Math.max(sides[k], thinnest));
    if (direction.lengthSq() > 0) found.add(supportOf(cloud, direction));
  }
  let corners = [...found];
  for (const [k, axis] of axes.entries()) {
    if (sides[k] >= thinnest / 2) continue;
    corners = corners.flatMap((corner) =>
      [-0.5, 0.5].map((side) => corner.clone().addScaledVector(axis, side * thinnest)),
    );
  }
  return corners;
}

/** `chosen` are the bones that are to have bodies, if the caller has a list. `size` is the figure's length. */
export function divide(name: string, rig: Rig, chosen?: readonly Object3D[]): { parts: Part[]; size: number } {
  const { nodes, parents } = rig;
  const pose = rig.bindPose();
  const origins = pose.map((place) => new Vector3().setFromMatrixPosition(place));
  const own = skinOf(name, rig, pose);
  const size = Math.max(...boundsOf(own.flat()).sides);
  if (!(size > 0)) throw refusal(`${name} has no triangles that are weighted to its bones`);
  const volume = own.reduce((sum, cloud) => sum + volumeOf(boundsOf(cloud)), 0);

  const isLarge = (cloud: Vector3[]): boolean => {
    const bounds = boundsOf(cloud);
    const length = Math.max(...bounds.sides) / size;
    return length >= LONG || (length >= SHORT && volumeOf(bounds) >= SLIGHT * volume);
  };
  /** Whether it lies within its parent, as a jaw does, or a bone that spreads the twist of a limb. */
  const isInset = (node: number, cloud: Vector3[]): boolean => {
    const parent = parents[node];
    if (own[parent].length === 0) return false;
    const joints = origins.filter((_, other) => other !== node && parents[other] === parent && bulks[other] > 0);
    const { axes, lows, sides } = boundsOf([...own[parent], ...joints]);
    const center = meanOf(cloud);
    return axes.every((axis, k) => center.dot(axis) > lows[k] && center.dot(axis) < lows[k] + sides[k]);
  };
  /** Whether any bone above it can take in its skin. */
  const isCovered = (node: number): boolean => {
    const parent = parents[node];
    return parent >= 0 && (own[parent].length > 0 || chosen?.includes(nodes[parent]) || isCovered(parent));
  };
  /** The volume of each branch. Any skin at all makes it more than 0. */
  const bulks = own.map((cloud) => (cloud.length > 0 ? volumeOf(boundsOf(cloud)) + Number.MIN_VALUE : 0));
  for (let node = nodes.length - 1; node >= 0; node--) if (parents[node] >= 0) bulks[parents[node]] += bulks[node];

  // From the tips inwards, so that many small bones add up to a part, as the fingers do to a hand.
  const clouds = [...own];
  const kept: number[] = [];
  const carriers = new Set<number>();
  for (let node = nodes.length - 1; node >= 0; node--) {
    const [cloud, parent] = [clouds[node], parents[node]];
    const isWanted = (): boolean =>
      chosen?.includes(nodes[node]) ?? (isLarge(cloud) && (carriers.has(node) || !isInset(node, cloud)));
    if (cloud.length > 0 && (!isCovered(node) || isWanted())) kept.unshift(node);
    else if (parent >= 0) clouds[parent] = clouds[parent].concat(cloud);
    if (kept[0] === node || carriers.has(node)) carriers.add(parent);
  }

  // Where the hips have no skin of their own, the largest branch stands in for them.
  const keptAbove = (node: number): number =>
    parents[node] < 0 || kept.includes(parents[node]) ? parents[node] : keptAbove(parents[node]);
  const [root] = kept.filter((node) => keptAbove(node) < 0).sort((a, b) => bulks[b] - bulks[a]);
  const order = [root, ...kept.filter((node) => node !== root)];
  const parts = order.map((node): Part => {
    const origin = origins[node];
    const points = cornersOf(clouds[node], THINNEST * size).map((corner) => corner.clone().sub(origin));
    const reach = Math.max(...points.map((point) => point.length()));
    const parent = node === root ? -1 : Math.max(0, order.indexOf(keptAbove(node)));
    return { node, parent, origin, points, reach, rest: pose[node].clone().setPosition(0, 0, 0) };
  });
  return { parts, size };
}
