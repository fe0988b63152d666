import { refusal } from '../../input/error.ts';
import { anything, flag, readOptions } from '../../input/options.ts';
import type { Vec2 } from '../../math/vec2.ts';
import type { Surface } from '../../shapes/geometry.ts';
import { checkSpan } from '../../shapes/sizes.ts';
import { distinct, inSpace, readPoints } from './outline.ts';
import type { Figure } from './shape.ts';

const MOST_POINTS = 1_000_000;

export function readChain(name: string, options: object): Figure {
  const rules = {
    type: anything,
    points: (at: string, value: unknown): Vec2[] => readPoints(at, value, MOST_POINTS),
    loop: flag,
  };
  const { loop = false, ...given } = readOptions(name, options, rules, ['points']);
  const points = distinct(given.points, loop);
  const count = points.length;
  if (count < (loop ? 3 : 2)) {
    const needs = loop ? 'a loop needs 3' : 'a chain needs 2';
    throw refusal(`${name}.points has ${count} distinct points, but ${needs} or more`);
  }
  const surface = linked(points, loop);
  checkSpan(`${name}.points`, surface.vertices);
  // The shape keeps the repeats, so that a copy of it, or a stored one, numbers its segments alike.
  const shape = Object.freeze({ type: 'chain', points: Object.freeze(given.points), loop });
  return { shape, parts: [], surface, numbers: segmentNumbers(given.points) };
}

/** The caller's segments that have a length. Each ends at a point that is kept, and the last closes a loop. */
function segmentNumbers(points: readonly Vec2[]): number[] {
  const kept = distinct(points, false);
  const numbers: number[] = [];
  for (let i = 1; i < points.length; i++) if (points[i] === kept[numbers.length + 1]) numbers.push(i - 1);
  numbers.push(points.length - 1);
  return numbers;
}

/** To the kernel a chain is a mesh, in which each link is a triangle with its far end twice. So its seams are a mesh's. */
export function linked(points: readonly Vec2[], loop: boolean): Surface {
  const count = points.length;
  // At an open end, a point stands in for the neighbour that it lacks.
  const at = (i: number): number => (loop ? (i + count) % count : Math.min(Math.max(i, 0), count - 1));
  const links = points.slice(loop ? 0 : 1);
  return {
    vertices: inSpace(points),
    triangles: Uint32Array.from(links.flatMap((_, i) => [i, at(i + 1), at(i + 1)])),
    opposites: Int32Array.from(links.flatMap((_, i) => [-1, at(i + 2), -1])),
    neighborStarts: Uint32Array.from({ length: count + 1 }, (_, i) => 2 * i),
    neighbors: Uint32Array.from(points.flatMap((_, i) => [at(i - 1), at(i + 1)])),
  };
}
