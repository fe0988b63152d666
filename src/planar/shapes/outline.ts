// Closed outlines: their measures, and the checks of those that callers give.
import { invalid, refusal } from '../../input/error.ts';
import { Vec2, type Vec2Like } from '../../math/vec2.ts';
import { checkLimit, copyCoordinates, readList } from '../../mesh/read-mesh.ts';
import { checkCoordinates, checkSpan } from '../../shapes/sizes.ts';
import { readPoint } from '../values.ts';

/** Flat x, y for each point, or a list of points. */
export type Points = ArrayLike<number> | ArrayLike<Vec2Like>;

/** Points nearer than this share of their outline's size are one, as they are to the f32 that collision uses. */
const SAME_POINT = 1e-6;
/** A corner that turns by less than this sine is straight. */
const STRAIGHT = 1e-5;
/** The search for crossings takes the square of this. */
const MOST_CORNERS = 2000;

export function readPoints(name: string, value: unknown, limit: number): Vec2[] {
  const list = readList(name, value, 'x, y for each point');
  const isNested = typeof list[0] === 'object' && list[0] !== null;
  checkLimit(name, isNested ? list.length : list.length / 2, limit, 'points');
  if (!isNested && list.length % 2 !== 0)
    throw invalid(`${name}.length`, list.length, 'it must be even: x, y for each point');
  const flat = isNested
    ? Array.from(list, (point, i) => readPoint(`${name}[${i}]`, point).toArray()).flat()
    : copyCoordinates(name, list);
  checkCoordinates(name, flat);
  return Array.from({ length: flat.length / 2 }, (_, i) => new Vec2(flat[2 * i], flat[2 * i + 1]));
}

/** The longest side of their bounds. */
export function spanOf(points: readonly Vec2[]): number {
  if (points.length === 0) return 0;
  const { x, y } = points
    .reduce((high, point) => high.max(point))
    .subtract(points.reduce((low, point) => low.min(point)));
  return Math.max(x, y);
}

export function inSpace(points: readonly Vec2[]): Float64Array {
  return Float64Array.from(points.flatMap(({ x, y }) => [x, y, 0]));
}

/** Without those that repeat the one before or, in a loop, the first. */
export function distinct(points: readonly Vec2[], isLoop: boolean): Vec2[] {
  const tolerance = SAME_POINT * spanOf(points);
  const kept: Vec2[] = [];
  for (const point of points) if (!kept.at(-1)?.equals(point, tolerance)) kept.push(point);
  while (isLoop && kept.length > 1 && kept[0].equals(kept[kept.length - 1], tolerance)) kept.pop();
  return kept;
}

/** Twice the area of a triangle; positive if it runs anticlockwise. */
export function turnOf(a: Vec2, b: Vec2, c: Vec2): number {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/** Item `index` of a loop, counting round. */
export function around<T>(loop: readonly T[], index: number): T {
  return loop[(index + loop.length) % loop.length];
}

/** The sine of the angle by which an outline turns left at a corner. */
export function bendAt(corners: readonly Vec2[], index: number): number {
  const [before, corner, after] = [around(corners, index - 1), corners[index], around(corners, index + 1)];
  return turnOf(before, corner, after) / (before.distanceTo(corner) * corner.distanceTo(after));
}

export function isConvex(corners: readonly Vec2[]): boolean {
  return corners.every((_, i) => bendAt(corners, i) > 0);
}

/** Without the points at which it goes straight on, or straight back. */
export function cornersOf(points: readonly Vec2[]): Vec2[] {
  const corners = distinct(points, true);
  for (let i = 0, sound = 0; corners.length > 2 && sound < corners.length; i %= corners.length) {
    if (Math.abs(bendAt(corners, i)) > STRAIGHT) {
      sound++;
      i++;
    } else {
      corners.splice(i, 1);
      sound = 0;
    }
  }
  return corners;
}

/** Positive if it runs anticlockwise. */
export function areaOf(corners: readonly Vec2[]): number {
  return corners.reduce((sum, corner, i) => sum + turnOf(corners[0], corner, around(corners, i + 1)), 0) / 2;
}

export function perimeterOf(corners: readonly Vec2[]): number {
  return corners.reduce((sum, corner, i) => sum + corner.distanceTo(around(corners, i + 1)), 0);
}

function straddles(a: Vec2, b: Vec2, c: Vec2, d: Vec2): boolean {
  return Math.sign(turnOf(a, b, c)) * Math.sign(turnOf(a, b, d)) <= 0;
}

function overlaps(a: number, b: number, c: number, d: number): boolean {
  return Math.min(a, b) <= Math.max(c, d) && Math.min(c, d) <= Math.max(a, b);
}

/** The first corners of two sides that cross or touch without being neighbours. */
export function findCrossing(corners: readonly Vec2[]): [number, number] | undefined {
  for (let i = 2; i < corners.length; i++) {
    const [a, b] = [corners[i], around(corners, i + 1)];
    for (let j = i === corners.length - 1 ? 1 : 0; j < i - 1; j++) {
      const c = corners[j];
      const d = corners[j + 1];
      if (!overlaps(a.x, b.x, c.x, d.x) || !overlaps(a.y, b.y, c.y, d.y)) continue;
      if (straddles(a, b, c, d) && straddles(c, d, a, b)) return [j, i];
    }
  }
  return undefined;
}

/** The rule for the points of a polygon, wound either way. It gives the corners anticlockwise. */
export function readOutline(name: string, value: unknown): Vec2[] {
  const points = readPoints(name, value, MOST_CORNERS);
  if (points.length < 3) throw refusal(`${name} has ${points.length} points, but a polygon needs 3 or more`);
  checkSpan(name, inSpace(points));
  const corners = cornersOf(points);
  const crossing = findCrossing(corners);
  if (crossing) {
    const [first, second] = crossing.map(
      (i) => `from point ${points.indexOf(corners[i])} to ${points.indexOf(around(corners, i + 1))}`,
    );
    throw refusal(`${name} cross themselves, but must not: the side ${first} meets that ${second}`);
  }
  const area = corners.length < 3 ? 0 : areaOf(corners);
  const span = spanOf(points);
  if (Math.abs(area) <= SAME_POINT * span * span) {
    throw refusal(`${name} lie along a line, but a polygon must enclose an area`);
  }
  return area > 0 ? corners : [corners[0], ...corners.slice(1).reverse()];
}
