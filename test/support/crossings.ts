// Brute force over triangles, to tell whether surfaces pass through each other.
import type { Vec3 } from 'hookean';
import { range } from './motion.ts';
import { pointsOf } from './sheets.ts';

export interface Surface {
  positions: ArrayLike<number>;
  indices: ArrayLike<number>;
}

function volume(a: Vec3, b: Vec3, c: Vec3, d: Vec3): number {
  return b.subtract(a).cross(c.subtract(a)).dot(d.subtract(a));
}

function pierces(from: Vec3, to: Vec3, [a, b, c]: Vec3[]): boolean {
  if (volume(a, b, c, from) * volume(a, b, c, to) >= 0) return false;
  const turns = [volume(from, to, a, b), volume(from, to, b, c), volume(from, to, c, a)];
  return turns.every((turn) => turn > 0) || turns.every((turn) => turn < 0);
}

/** The number of pairs of triangles that cut each other, within and between the surfaces. */
export function crossings(...surfaces: Surface[]): number {
  const triangles = surfaces.flatMap(({ positions, indices }) => {
    const points = pointsOf(positions);
    return range(indices.length / 3).map((t) => {
      const corners = range(3).map((k) => points[indices[3 * t + k]]);
      const middle = corners[0].add(corners[1]).add(corners[2]).divide(3);
      return { corners, middle, radius: Math.max(...corners.map((corner) => corner.distanceTo(middle))) };
    });
  });
  triangles.sort((a, b) => a.middle.x - a.radius - (b.middle.x - b.radius));
  let count = 0;
  for (const [i, a] of triangles.entries()) {
    for (let j = i + 1; j < triangles.length; j++) {
      const b = triangles[j];
      if (b.middle.x - b.radius > a.middle.x + a.radius) break;
      if (a.middle.distanceTo(b.middle) > a.radius + b.radius) continue;
      if (a.corners.some((p) => b.corners.some((q) => p.equals(q, 0)))) continue;
      const cuts = (one: Vec3[], other: Vec3[]): boolean => one.some((p, k) => pierces(p, one[(k + 1) % 3], other));
      if (cuts(a.corners, b.corners) || cuts(b.corners, a.corners)) count++;
    }
  }
  return count;
}
