// The convex pieces round one character. They are gathered once, as seen from its centre, and then measured and cast at
// many times.

import { Pool } from '../../core/collections';
import { Rotation } from '../../core/math/rotation';
import { dot, plusScaled, splat, Vec3, withW, wOf, xyz, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { highBound, lowBound } from '../../geometry/bounds';
import { separation } from '../../geometry/collision/separation';
import { SupportPlane, supportPlaneAt } from '../../geometry/collision/support-plane';
import { Convex } from '../../geometry/shapes/convex';
import { Placement } from '../../geometry/shapes/placement';
import { Body } from '../../state/body';
import { Character } from '../../state/character';
import { rigid } from '../../state/rigid-system';

// Lengths are shares of the character's radius.
/** A gap within which it touches. */
const TOUCH: f32 = 0.02;
/** An overlap that does not count. */
const SLACK: f32 = 2e-4;
/** A cast passes what it overlaps by less than this, as it must to slide along a wall of several pieces. */
const BRUSH: f32 = 1e-3;
/** A normal that rises by less than this is a wall's. */
export const SHEER: f32 = 0.01;
/** A loose body that reaches further than this from its centre is stepped on however light it is, as a plank is. */
const STURDY_REACH: f32 = 2;
const MOST_ADVANCES = 16;

@unmanaged
export class Obstacle extends Convex {
  /** Its support plane towards the capsule, with the height of the capsule's centre above that. */
  bound: SupportPlane;
  /** Its gap from the capsule. An overlap is the contact solver's to undo, so a move need only not deepen it. */
  gap: f32;
  body: Body;
  piece: i32;
  /** Whether it is pushed, rather than walked round. */
  yields: bool;
}

@unmanaged
class Vicinity {
  up: Vec3;
  /** Of the last cast that hit: the normal, the point that the capsule's foot met, and the obstacle. */
  normal: Vec3;
  point: Vec3;
  hit: Obstacle | null;
  character: Character;
  /** Whether any obstacle `yields` and is sturdy. */
  hasLooseStep: bool;
  radius: f32;
  core: f32;
  touch: f32;
  slack: f32;
  /** The least upward part of a normal that can be stood on. */
  leastRise: f32;

  /** Finds what the capsule could meet within a distance to its sides, and another above and below. */
  gather(character: Character, sideways: f32, vertically: f32): void {
    const body = character.body;
    const radius = <f32>character.radius;
    const halfCosine = Rotation.scratch()
      .set(0, 0, 0, 1)
      .turn(Vector.scratch().set(0, 0, 1), character.maxSlope).w;
    this.character = character;
    this.up = character.up.narrow();
    this.radius = radius;
    this.core = character.core;
    this.touch = TOUCH * radius;
    this.slack = SLACK * radius;
    this.leastRise = max(<f32>(2 * halfCosine * halfCosine - 1 - 1e-5), SHEER);
    body.seenFrom(body.position, placed).piece(0, capsule);
    obstacles.count = 0;
    this.hasLooseStep = false;
    const half = plusScaled(splat(radius + sideways), f32x4.abs(this.up), this.core + vertically);
    const center = body.position.narrow();
    for (let i = 0; i < 2; i++) {
      const others = (i ? rigid.movingTree : rigid.staticTree).query<Body>(
        lowBound(center, half),
        highBound(center, half),
      );
      for (let j = 0; j < others.count; j++) {
        if (others[j] !== body && others[j].stops(body)) this.add(others[j], half);
      }
    }
  }

  private add(other: Body, half: Vec3): void {
    const pieces = other.seenFrom(this.character.body.position, placed).piecesNear(zero(), half);
    for (let i = 0; i < pieces.count; i++) {
      const obstacle = obstacles.add();
      obstacle.piece = <i32>pieces[i] - 1;
      placed.piece(obstacle.piece, obstacle);
      obstacle.body = other;
      obstacle.yields = other.isDynamic && other.character === 0;
      if (obstacle.yields && this.isSturdy(other)) this.hasLooseStep = true;
      const plane = this.measure(obstacle, zero(), this.core, this.radius);
      obstacle.gap = other.isSolidTowards(plane) ? wOf(plane) : f32.MAX_VALUE;
      obstacle.bound = withW(plane, wOf(plane) + this.radius + this.core * abs(dot(plane, this.up)));
      // It is on its way through.
      if (other.isOneWay && wOf(plane) < -this.touch) obstacles.count--;
    }
  }

  /** The normal and the gap between an obstacle and the capsule about a centre or, with no `core`, a ball. */
  measure(obstacle: Obstacle, center: Vec3, core: f32, radius: f32): SupportPlane {
    const up = this.up;
    // Distance along the axis is convex, so it is least at an end unless it falls inwards from both.
    let plane = supportPlaneAt(obstacle, plusScaled(center, up, -core));
    if (core > 0 && dot(plane, up) < -1e-5) {
      plane = supportPlaneAt(obstacle, plusScaled(center, up, core));
      if (dot(plane, up) > 1e-5) {
        capsule.origin = center;
        return separation(capsule, obstacle, radius, zero());
      }
    }
    return withW(plane, wOf(plane) - radius);
  }

  /** No more than that gap, at far less cost. */
  leastGap(obstacle: Obstacle, center: Vec3, core: f32, radius: f32): f32 {
    const bound = obstacle.bound;
    return wOf(bound) + dot(bound, center) - core * abs(dot(bound, this.up)) - radius;
  }

  isWalkable(normal: Vec3): bool {
    return dot(normal, this.up) >= this.leastRise;
  }

  /** Where the foot of the capsule about a centre is nearest to a plane. */
  contactPoint(center: Vec3, plane: SupportPlane): Vec3 {
    return xyz(plusScaled(plusScaled(center, this.up, -this.core), plane, -this.radius - wOf(plane)));
  }

  /**
   * How far the capsule or a ball gets along a unit direction before it meets an obstacle, up to a limit. Newton's method
   * closes in on that from one side.
   */
  castAt(obstacle: Obstacle, start: Vec3, direction: Vec3, limit: f32, core: f32, radius: f32): f32 {
    const end = plusScaled(start, direction, limit);
    if (min(this.leastGap(obstacle, start, core, radius), this.leastGap(obstacle, end, core, radius)) > 0) return limit;
    const brush = BRUSH * this.radius;
    let distance: f32 = 0;
    for (let i = 0; i < MOST_ADVANCES; i++) {
      const center = plusScaled(start, direction, distance);
      const plane = this.measure(obstacle, center, core, radius);
      const closing = -dot(plane, direction);
      const gap = wOf(plane) + brush;
      if (closing < SHEER) break;
      if (gap > brush / 4) {
        distance += gap / closing;
        if (distance > limit + brush / closing) break;
        continue;
      }
      distance = max<f32>(distance + wOf(plane) / closing, 0);
      if (distance >= limit || !obstacle.body.isSolidTowards(plane)) break;
      if (obstacle.yields && core > 0 && !this.bears(obstacle, plane)) break;
      this.hit = obstacle;
      this.normal = xyz(plane);
      this.point = this.contactPoint(center, plane);
      return distance;
    }
    return limit;
  }

  /** The same for all of them. */
  cast(start: Vec3, direction: Vec3, limit: f32, core: f32, radius: f32): f32 {
    let distance = limit;
    this.hit = null;
    for (let i = 0; i < obstacles.count; i++)
      distance = this.castAt(obstacles[i], start, direction, distance, core, radius);
    return distance;
  }

  /** Whether the capsule may rest on a dynamic body at this normal. What is small and light is kicked aside instead. */
  bears(obstacle: Obstacle, normal: Vec3): bool {
    return this.isWalkable(normal) || this.isSturdy(obstacle.body);
  }

  isSturdy(body: Body): bool {
    return (
      !body.isDynamic ||
      body.joints.count > 0 ||
      body.mass >= this.character.body.mass ||
      body.shape.reach > STURDY_REACH * this.radius
    );
  }
}

export const near = scratch<Vicinity>();
export const obstacles = scratch<Pool<Obstacle>>();
const placed = scratch<Placement>();
const capsule = scratch<Convex>();
