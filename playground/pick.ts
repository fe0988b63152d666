import { type Body, type Deformable, Vec3, type World } from 'hookean';
import type { Ray } from 'three';

export interface Pick {
  target: Deformable;
  vertex: number;
}

/** rad, or about two pixels. */
export const PICK_STEP: number = 0.0015;

/** The rope, cloth or soft body that a ray meets, unless something else is in front of it. */
export function pick(world: World, origin: Vec3, direction: Vec3, ignore: readonly Body[] = []): Pick | undefined {
  const hit = world.raycast({ origin, direction, ignore });
  return hit?.vertex === undefined ? undefined : { target: hit.target as Deformable, vertex: hit.vertex };
}

/** The same, but a near miss counts, since a rope is a thin target. */
export function pickNear(world: World, ray: Ray, ignore: readonly Body[]): Pick | undefined {
  const [origin, direction] = [Vec3.from(ray.origin), Vec3.from(ray.direction)];
  const aside = direction.perpendicular().withLength(PICK_STEP);
  // A spiral, whose turn by the golden angle leaves no side unsearched.
  for (let i = 0; i < 24; i++) {
    const found = pick(world, origin, direction.addScaled(aside.rotate(direction, 2.4 * i), Math.sqrt(i)), ignore);
    if (found) return found;
  }
  return undefined;
}
