// A ray against a polygon in whose plane it lies. Two copies of its line are followed, just to its left and just to its
// right. It is inside where both are and on the boundary where only one is, so corners and edges need no special case.
import type { Vec3 } from '../../math/vec3.ts';
import type { Axis } from '../shapes.ts';
import type { Sheet } from '../sheet.ts';
import type { Raycast, RayPoint } from './result.ts';

const LEFT = 1;
const RIGHT = 2;
const BOTH = 3;

interface Crossing extends RayPoint<Vec3> {
  /** Which copies cross the outline here. */
  readonly copies: number;
}

/** In order along the line. Each normal faces the ray. */
function crossings({ origin, direction }: Axis, { corners, normal }: Sheet, left: Vec3, slack: number): Crossing[] {
  const offsets = corners.map((corner) => corner.subtract(origin));
  const sides = offsets.map((offset) => offset.dot(left)).map((side) => (Math.abs(side) > slack ? side : 0));
  const found: Crossing[] = [];
  for (const [i, a] of sides.entries()) {
    const j = (i + 1) % sides.length;
    const b = sides[j];
    const copies = (a > 0 !== b > 0 ? LEFT : 0) | (a < 0 !== b < 0 ? RIGHT : 0);
    if (copies === 0) continue;
    const fraction = a / (a - b);
    const side = corners[j].subtract(corners[i]).cross(normal).normalize();
    const slope = side.dot(direction);
    const distance = offsets[i].lerp(offsets[j], fraction).dot(direction);
    // An origin on the edge may be far from the crossing along a ray that nearly follows it.
    const isAtOrigin = Math.abs(distance * (copies === BOTH ? slope : 1)) <= slack;
    const point = corners[i].lerp(corners[j], fraction);
    found.push({ distance: isAtOrigin ? 0 : distance, point, normal: slope > 0 ? side.negate() : side, copies });
  }
  return found.sort((a, b) => a.distance - b.distance);
}

export function castInPlane(line: Axis, sheet: Sheet, maxDistance: number, slack: number): Raycast<Vec3> {
  const left = sheet.normal.cross(line.direction).normalize();
  const found = crossings(line, sheet, left, slack);
  // Crossings at one place are taken together. Each stop holds the first, and which copies are inside after the last.
  const stops: { at: Crossing; inside: number }[] = [];
  let state = 0;
  for (const at of found) {
    state ^= at.copies;
    const last = stops.at(-1);
    if (last && at.distance - last.at.distance <= slack) last.inside = state;
    else stops.push({ at, inside: state });
  }
  const exitFrom = (index: number): RayPoint<Vec3> => {
    // A closed outline is crossed an even number of times, so the last stop is outside.
    const { distance, point, normal } = stops[stops.findIndex(({ inside }, i) => i >= index && inside !== BOTH)].at;
    return { distance, point, normal: normal.negate() };
  };
  const tangent = (distance: number, point: Vec3, copies: number): Raycast<Vec3> => {
    return { type: 'tangent', distance, point, normal: copies === LEFT ? left.negate() : left };
  };

  for (const [index, { at, inside }] of stops.entries()) {
    if (at.distance < 0) continue;
    const before = stops[index - 1]?.inside ?? 0;
    if (at.distance > 0 && before === BOTH) return { type: 'inside', exit: exitFrom(index) };
    if (at.distance > 0 && before !== 0) return tangent(0, line.origin, before);
    if (at.distance > maxDistance + slack) break;
    const [distance, point] = [Math.min(at.distance, maxDistance), at.point];
    if (inside === BOTH) return { type: 'hit', distance, point, normal: at.normal, exit: exitFrom(index) };
    if (inside !== 0 || before !== BOTH) return tangent(distance, point, inside || before || at.copies);
  }
  return { type: 'miss' };
}
