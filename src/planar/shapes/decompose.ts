import { type Point, quickDecomp } from 'poly-decomp-es';
import { Vec2 } from '../../math/vec2.ts';
import { clipEars } from './ears.ts';
import { areaOf, around, cornersOf, findCrossing, isConvex, spanOf, turnOf } from './outline.ts';

/** Each cut takes a corner away from both pieces or straightens one, so a sound search is never deeper than this many times their number. */
const DEPTH_PER_CORNER = 2;

/** Convex pieces that make up an anticlockwise outline. */
export function decompose(corners: readonly Vec2[]): (readonly Vec2[])[] {
  if (isConvex(corners)) return [corners];
  const whole = areaOf(corners);
  const pieces = bayazit(corners) ?? [];
  // It can go astray where corners lie in line with each other's sides, as on a grid.
  const isSound =
    pieces.every((piece) => isConvex(piece) && !findCrossing(piece)) &&
    Math.abs(pieces.reduce((sum, piece) => sum + areaOf(piece), 0) - whole) < 1e-9 * whole;
  return isSound ? pieces : mergedEars(corners);
}

/** Mark Bayazit's method. Its tolerances are absolute, so it is given the outline at a size that suits them. */
function bayazit(corners: readonly Vec2[]): Vec2[][] | undefined {
  const [origin] = corners;
  const unit = spanOf(corners) / 1000;
  const points = corners.map((corner): Point => corner.subtract(origin).divide(unit).toArray());
  const originals = new Map(points.map((point, i) => [point, corners[i]]));
  // Past its own limit it would write to the console, so a search that runs away is stopped by the list that it fills.
  const cuts: Point[] = [];
  cuts.push = (): number => {
    if (++cuts.length > DEPTH_PER_CORNER * corners.length) throw new RangeError();
    return cuts.length;
  };
  try {
    return quickDecomp(points, [], cuts, [], undefined, Infinity)
      .map((piece) => cornersOf(piece.map((point) => originals.get(point) ?? origin.addScaled(Vec2.from(point), unit))))
      .filter((piece) => piece.length > 2);
  } catch {
    return undefined;
  }
}

/** Triangles, joined across every diagonal that leaves them convex (Hertel and Mehlhorn 1983). */
function mergedEars(corners: readonly Vec2[]): Vec2[][] {
  const pieces = new Set(clipEars(corners));
  const owners = new Map<number, number[]>();
  const keyOf = (from: number, to: number): number => from * corners.length + to;
  const claim = (piece: number[]): void => {
    for (const [i, from] of piece.entries()) owners.set(keyOf(from, around(piece, i + 1)), piece);
  };
  const startingAt = (piece: number[], corner: number): number[] =>
    piece.map((_, i) => around(piece, piece.indexOf(corner) + i));
  for (const piece of pieces) claim(piece);
  for (const key of [...owners.keys()]) {
    const [from, to] = [Math.floor(key / corners.length), key % corners.length];
    const [first, second] = [owners.get(key), owners.get(keyOf(to, from))];
    if (from > to || !first || !second) continue;
    const joined = [...startingAt(first, to).slice(0, -1), ...startingAt(second, from).slice(0, -1)];
    const at = (i: number): Vec2 => corners[around(joined, i)];
    if (joined.some((_, i) => turnOf(at(i - 1), at(i), at(i + 1)) < 0)) continue;
    pieces.delete(first);
    pieces.delete(second);
    pieces.add(joined);
    claim(joined);
  }
  return [...pieces]
    .map((piece) => cornersOf(piece.map((corner) => corners[corner])))
    .filter((piece) => piece.length > 2);
}
