// Points rounded to whole numbers small enough that their cross products are exact. Even a sliver then has a true
// normal, which is what Quickhull needs in order to agree with itself about who sees what.
import { type HookeanError, refusal } from '../../input/error.ts';
import { Quat } from '../../math/quat.ts';
import { Vec3 } from '../../math/vec3.ts';
import { upTo } from '../../mesh/lists.ts';
import { bounds } from '../../mesh/measure.ts';

export interface Lattice {
  /** Whole x, y, z for each of the caller's points. */
  points: Float64Array;
  /** From the caller's axes to the lattice's. */
  turn: Quat;
  /** Bumps lower than this, in steps of the lattice, are noise. */
  tolerance: number;
}

/** 2²⁵ steps from the centre to the farthest point: differences have 26 bits, and their products 52. */
const REACH = 33_554_432;
/** Noise, as a share of the reach: about ten roundings of a 32-bit float. */
const RESOLUTION = 1e-6;
/** Far from the origin, 32-bit points are coarser than that. This much is forgiven. */
const WORST_RESOLUTION = 1e-4;

/** Each `attempt` turns the lattice another way, and so rounds differently. Flat points are refused. */
export function toLattice(name: string, source: Float64Array, attempt: number): Lattice {
  const box = bounds(source, upTo(source.length / 3));
  const low = Vec3.from(box.slice(0, 3));
  const half = Vec3.from(box.slice(3)).subtract(low).divide(2);
  const reach = half.length();
  if (reach === 0) throw flat(name, 'are all at one place');

  // Along the caller's own axes a flat face would stay exactly flat, and the library takes quadratic time to merge it.
  const turn = new Quat(0.3187 + attempt, 0.5471, 0.7193, 1.1317).normalize();
  const [u, v, w] = [Vec3.X, Vec3.Y, Vec3.Z].map((axis) =>
    turn
      .rotate(axis)
      .multiply(REACH / reach)
      .toArray(),
  );
  const points = new Float64Array(source.length);
  for (let at = 0; at < source.length; at += 3) {
    const x = source[at] - low.x - half.x;
    const y = source[at + 1] - low.y - half.y;
    const z = source[at + 2] - low.z - half.z;
    for (let axis = 0; axis < 3; axis++) points[at + axis] = Math.round(x * u[axis] + y * v[axis] + z * w[axis]);
  }

  const isSingle = source.every((coordinate) => Math.fround(coordinate) === coordinate);
  const coarseness = isSingle ? Math.max(...box.map(Math.abs)) / (2 * reach) : 1;
  const noise = REACH * Math.min(RESOLUTION * Math.max(1, coarseness), WORST_RESOLUTION);
  const [, width, depth] = spans(points);
  if (width <= 2 * noise) throw flat(name, 'lie on one line');
  if (depth <= 2 * noise) throw flat(name, 'lie in one plane');
  // The two sides of a thin plate must not pass for one face.
  return { points, turn, tolerance: Math.min(noise, depth / 8) };
}

function flat(name: string, fault: string): HookeanError {
  return refusal(`${name} ${fault}, but a hull needs four points that enclose a volume`);
}

/** How far the points reach from the first of them, then from a line through it, and then from a plane. */
function spans(points: Float64Array): number[] {
  const rest = points.map((coordinate, at) => coordinate - points[at % 3]);
  return [0, 1, 2].map(() => {
    let farthest = 0;
    let most = 0;
    for (let at = 0; at < rest.length; at += 3) {
      const squared = rest[at] * rest[at] + rest[at + 1] * rest[at + 1] + rest[at + 2] * rest[at + 2];
      if (squared > most) [farthest, most] = [at, squared];
    }
    const { x, y, z } = Vec3.from(rest.subarray(farthest, farthest + 3)).normalize();
    for (let at = 0; at < rest.length; at += 3) {
      const along = rest[at] * x + rest[at + 1] * y + rest[at + 2] * z;
      rest[at] -= along * x;
      rest[at + 1] -= along * y;
      rest[at + 2] -= along * z;
    }
    return Math.sqrt(most);
  });
}
