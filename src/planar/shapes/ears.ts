import type { Vec2 } from '../../math/vec2.ts';
import { around, turnOf } from './outline.ts';

/** An ear may not come this near another corner, as a share of its own area, or that would be left in a flat triangle. */
const GRAZING = 1e-9;

/**
 * Cuts an anticlockwise outline that does not cross itself into triangles of its corners' numbers. Each in turn is an ear:
 * a corner whose triangle holds no other (Meisters 1975).
 */
export function clipEars(corners: readonly Vec2[]): number[][] {
  const left = corners.map((_, i) => i);
  const triangles: number[][] = [];
  for (let i = 0, misses = 0; left.length > 2 && misses <= left.length; i %= left.length) {
    const ear = [around(left, i - 1), left[i], around(left, i + 1)];
    const [a, b, c] = ear.map((corner) => corners[corner]);
    const margin = -GRAZING * turnOf(a, b, c);
    const holds = (other: number): boolean =>
      !ear.includes(other) &&
      turnOf(a, b, corners[other]) >= margin &&
      turnOf(b, c, corners[other]) >= margin &&
      turnOf(c, a, corners[other]) >= margin;
    if (turnOf(a, b, c) > GRAZING * a.distanceSquaredTo(c) && !left.some(holds)) {
      triangles.push(ear);
      left.splice(i, 1);
      misses = 0;
    } else {
      misses++;
    }
    // Going on past the next corner keeps the triangles from all fanning out of one.
    i++;
  }
  return triangles;
}
