// Where a triangle crosses the edges of a cloth.
import type { Vec3 } from '../math/vec3.ts';
import { distance } from '../mesh/measure.ts';
import type { EdgePoint, Sheet } from './cut.ts';

/** A crossing goes through a vertex if it is nearer to it than this share of the vertex's shortest edge, to leave no slivers. */
const SNAP = 0.15;
/** A vertex lies in the blade's plane if it is within this share of that edge, which is more than a new cloth's roughness. */
const IN_PLANE = 0.01;

/** `places` has the present position of each welded vertex, which are also what the result refers to. */
export function findCrossings(
  { points, vertexOf, added = [], edges: { ends } }: Sheet,
  uncut: Sheet,
  places: Vec3[],
  corners: Vec3[],
  isHeld: (own: number) => boolean,
): EdgePoint[] {
  const normal = corners[1].subtract(corners[0]).cross(corners[2].subtract(corners[0])).normalize();
  const shortest = places.map(() => Infinity);
  // Edges count as they were made, or cut after cut would shave off ever finer slivers.
  const made = uncut.edges.ends;
  for (const [at, own] of made.entries()) shortest[own] = Math.min(shortest[own], distance(points, own, made[at ^ 1]));
  for (const [i, { from, to }] of added.entries()) {
    shortest[vertexOf[uncut.vertexOf.length + i]] = Math.min(shortest[vertexOf[from]], shortest[vertexOf[to]]);
  }
  const heights = places.map((place, own) => {
    const height = normal.dot(place.subtract(corners[0]));
    return Math.abs(height) < IN_PLANE * shortest[own] ? 0 : height;
  });
  const crossings: EdgePoint[] = [];
  for (let at = 0; at < ends.length; at += 2) {
    const [from, to] = [ends[at], ends[at + 1]];
    if (heights[from] < 0 === heights[to] < 0) continue;
    let share = Math.abs(heights[from] / (heights[from] - heights[to]));
    const point = places[from].lerp(places[to], share);
    const isOutside = (corner: Vec3, k: number): boolean =>
      corners[(k + 1) % 3].subtract(corner).cross(point.subtract(corner)).dot(normal) < 0;
    if (corners.some(isOutside)) continue;
    // A held vertex is passed by instead, so that it goes on holding its own side.
    const [first, last] = [from, to].map((own) => Math.min((SNAP * shortest[own]) / distance(points, from, to), 0.5));
    if (share <= first) share = isHeld(from) ? first : 0;
    else if (share > 1 - last) share = isHeld(to) ? 1 - last : 1;
    crossings.push({ from, to, share });
  }
  return crossings;
}
