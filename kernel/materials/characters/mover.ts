// Plans a frame's walk over the ground. The capsule is moved in strides of up to half its radius, and after each it is lifted
// out of what it can stand on, pushed back from what it cannot, and snapped down. Sweeping instead would catch on every seam.

import {
  across,
  dot,
  length,
  negated,
  plus,
  plusScaled,
  scaled,
  unit,
  Vec3,
  withW,
  wOf,
  xyz,
  zero,
} from '../../core/math/simd';
import { SupportPlane } from '../../geometry/collision/support-plane';
import { ground, isOverDeformable } from './ground';
import { near, Obstacle, obstacles } from './obstacles';
import { addWall, nearestAllowed, planes } from './planes';
import { isStair, isStep, stepReach } from './steps';

const MOST_STRIDES: f32 = 32;
const MOST_CORRECTIONS = 8;

@unmanaged
class Mover {
  /** Where it has got to, from the character's centre. */
  position: Vec3;
  /** Of the ground there, with the gap to that. */
  normal: SupportPlane;
  /** The height that steps are measured from. */
  floor: f32;
  /** Whether it is still on the ground. */
  stands: bool;
  /** The last wall that turned it aside, and the normal and the place of that. */
  wall: Obstacle | null;
  wallNormal: Vec3;
  wallPoint: Vec3;

  /** Sets `position` to the end of a level move from the `ground`. */
  plan(move: Vec3): void {
    const count = min<f32>(floor((length(move) * 2) / near.radius) + 1, MOST_STRIDES);
    this.position = zero();
    this.wall = null;
    this.normal = ground.normal;
    this.floor = dot(ground.point, near.up);
    // A deformable is no obstacle here, so the contact solver follows its surface.
    this.stands = ground.body !== null;
    for (let i: f32 = 0; i < count; i++) this.stride(scaled(move, <f32>1 / count));
  }

  private stride(move: Vec3): void {
    const up = near.up;
    const start = this.position;
    const normal = this.normal;
    // Walls are met at the height that the ground is likely to have.
    const follows = this.stands && near.isWalkable(normal);
    const rise: f32 = follows ? -(dot(move, normal) + max<f32>(wOf(normal), 0)) / dot(normal, up) : 0;
    this.advance(start, move, rise);
    if (!this.stands || ground.isWedged) return;
    this.stands = this.snap(stepReach() + length(move) * 2);
    // It walks off an edge level, rather than round it.
    if (!this.stands && rise < 0) this.advance(start, move, 0);
  }

  private advance(start: Vec3, move: Vec3, rise: f32): void {
    if (!this.settle(start, move, rise, true) && !this.settle(start, move, 0, false)) this.position = start;
  }

  /** Finds a free place for the end of a stride, or returns false. Unless it `climbs`, a ramp is a wall too, as under a ceiling. */
  private settle(start: Vec3, move: Vec3, rise: f32, climbs: bool): bool {
    const up = near.up;
    let lift = rise;
    let level = move;
    planes.count = 0;
    for (let i = 0; i < MOST_CORRECTIONS; i++) {
      const center = plusScaled(plus(start, level), up, lift);
      let deepest: Obstacle | null = null;
      let plane = withW(zero(), -near.slack);
      for (let j = 0; j < obstacles.count; j++) {
        const obstacle = obstacles[j];
        // Another character may be coming the other way, so each takes only half of the gap.
        const allowed = min<f32>(obstacle.gap, obstacle.body.character ? obstacle.gap / 2 : 0);
        if (near.leastGap(obstacle, center, near.core, near.radius) - allowed >= wOf(plane)) continue;
        const found = near.measure(obstacle, center, near.core, near.radius);
        if (wOf(found) - allowed >= wOf(plane) || !obstacle.body.isSolidTowards(found)) continue;
        if (obstacle.yields && obstacle.body !== ground.body && obstacle.body !== near.character.stepped) {
          if (!climbs || this.liftOver(obstacle, center, found) === 0) continue;
          near.character.stepped = obstacle.body;
        }
        deepest = obstacle;
        plane = withW(found, wOf(found) - allowed);
      }
      this.position = center;
      // The plane that touches a round obstacle further on may lie behind the start.
      if (!deepest) return dot(level, move) >= 0;
      const needed: f32 = climbs ? this.liftOver(deepest, center, plane) : 0;
      lift += needed;
      if (needed > 0) continue;
      this.wall = deepest;
      this.wallNormal = unit(xyz(across(plane, up)));
      this.wallPoint = xyz(plusScaled(center, plane, -near.radius - wOf(plane)));
      addWall(plane, level);
      level = nearestAllowed(move);
      // Two planes that all but face each other meet far away.
      if (length(level) > length(move) + near.touch) break;
    }
    return false;
  }

  /** How far the capsule must rise to stand on an obstacle that it overlaps, or 0 if it may not. */
  private liftOver(obstacle: Obstacle, center: Vec3, plane: SupportPlane): f32 {
    const up = near.up;
    if (obstacle.body !== ground.body && !near.isSturdy(obstacle.body)) return 0;
    if (near.isWalkable(plane)) return -wOf(plane) / dot(plane, up);
    const most = this.floor + stepReach() + near.core + near.radius - dot(center, up);
    const top = plusScaled(center, up, most);
    if (most <= 0 || wOf(near.measure(obstacle, top, near.core, near.radius)) < 0) return 0;
    if (!isStep(obstacle, near.contactPoint(center, plane), xyz(plane), this.floor)) return 0;
    return max(most - near.castAt(obstacle, top, negated(up), most, near.core, near.radius), near.slack);
  }

  /** Lowers it onto ground within a distance, and returns whether there is any. */
  private snap(reach: f32): bool {
    const up = near.up;
    const drop = near.cast(this.position, negated(up), reach, near.core, near.radius);
    const obstacle = near.hit;
    if (!obstacle) return false;
    const normal = near.normal;
    const point = near.point;
    if (!near.isWalkable(normal) && drop > near.slack * 10 && !isStair(obstacle, point, normal)) return false;
    if (drop > near.touch && isOverDeformable(drop + length(this.position))) return false;
    this.position = plusScaled(this.position, up, -drop);
    this.normal = normal;
    this.floor = dot(point, up);
    return true;
  }
}

export const mover = scratch<Mover>();
