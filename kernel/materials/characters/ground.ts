// Finds what a character stands on. Nothing is kept of it, so it is right after any edit.

import { nearestWeights, weighted } from '../../core/math/nearest';
import {
  dot,
  length,
  lengthSquared,
  minus,
  negated,
  plus,
  plusScaled,
  splat,
  unit,
  Vec3,
  withW,
  wOf,
  xyz,
  zero,
} from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { FRAME_TIME } from '../../core/tolerances';
import { boxesOverlap, highBound, lowBound } from '../../geometry/bounds';
import { SupportPlane } from '../../geometry/collision/support-plane';
import { Body } from '../../state/body';
import { Character, LANDING_SPEED, Patch } from '../../state/character';
import { Collider } from '../../state/collider';
import { PARTED } from '../../state/deformables/deformable';
import { world } from '../../state/world';
import { near, Obstacle, obstacles, SHEER } from './obstacles';
import { nearestAllowed, planes } from './planes';
import { isStair, isStep } from './steps';

@unmanaged
class Ground {
  /** From the character's centre. The normal's spare lane is the gap. */
  point: Vec3;
  normal: SupportPlane;
  velocity: Vec3;
  /** Of a deformable. */
  patch: Patch;
  target: Collider | null;
  /** The target, unless that is a deformable. */
  body: Body | null;
  piece: i32;
  /** It is held between surfaces that are each too steep, and `normal` is that of their joint push. */
  isWedged: bool;

  /** Whether nothing that stands on it can move it. */
  get isFirm(): bool {
    const body = this.body;
    return body !== null && !body.isDynamic;
  }

  take(obstacle: Obstacle, plane: SupportPlane): void {
    const body = obstacle.body;
    const arm = Vector.scratch().setDifference(near.character.body.position, body.position);
    const work = Vector.scratch();
    this.target = this.body = body;
    this.piece = obstacle.piece;
    this.normal = plane;
    this.point = near.contactPoint(zero(), plane);
    this.velocity = plus(body.velocityAt(arm.add(work.widen(this.point)), work).narrow(), body.slideAcross(xyz(plane)));
  }
}

export const ground = scratch<Ground>();

/** How far below it the ground may be that it stood on a frame ago. */
export function groundReach(character: Character): f32 {
  return character.launchSpeed * <f32>FRAME_TIME;
}

/** Sets `ground`, once the obstacles have been gathered, and returns whether there is any. */
export function findGround(character: Character): bool {
  const wasGrounded = character.isGrounded && !character.isJolted;
  const reach = near.touch + (wasGrounded ? groundReach(character) : 0);
  ground.target = ground.body = null;
  ground.isWedged = false;
  if (character.isTakingOff) return false;
  findFooting(wasGrounded, reach);
  if (ground.target === null || wOf(ground.normal) > near.touch) findSoftGround(reach, ground);
  if (ground.target === null) findWedge();
  if (ground.target === null) return false;
  // The contact solver takes a landing, so that the ground feels it and it is reported.
  const relative = minus(character.body.velocity.narrow(), ground.velocity);
  const parting = dot(relative, ground.normal);
  if (!wasGrounded) return abs(parting) <= LANDING_SPEED * character.launchSpeed;
  return ground.isFirm || min(parting, dot(relative, near.up)) < character.launchSpeed;
}

/** The most level of what it touches or, failing that, the nearest. */
function findFooting(wasGrounded: bool, reach: f32): void {
  let best = -f32.MAX_VALUE;
  for (let i = 0; i < obstacles.count; i++) {
    const obstacle = obstacles[i];
    const plane = withW(obstacle.bound, obstacle.gap);
    const rise = dot(plane, near.up);
    const score = rise - max<f32>(obstacle.gap, 0) / near.touch;
    if (obstacle.gap > reach || rise < SHEER || score <= best) continue;
    if (!near.isWalkable(plane)) {
      const point = near.contactPoint(zero(), plane);
      if (obstacle.gap > near.touch || !near.isSturdy(obstacle.body)) continue;
      const normal = xyz(plane);
      if (!(wasGrounded ? isStep(obstacle, point, normal, dot(point, near.up)) : isStair(obstacle, point, normal)))
        continue;
    }
    best = score;
    ground.take(obstacle, plane);
  }
}

/** In a crevice it would otherwise count as falling for ever, and could neither walk nor jump out. */
function findWedge(): void {
  let lowest: Obstacle | null = null;
  planes.count = 0;
  for (let i = 0; i < obstacles.count; i++) {
    const obstacle = obstacles[i];
    if (obstacle.gap > near.touch) continue;
    planes.push(xyz(obstacle.bound));
    if (lowest === null || dot(minus(obstacle.bound, lowest.bound), near.up) > 0) lowest = obstacle;
  }
  if (planes.count < 2) return;
  const push = unit(plus(near.up, nearestAllowed(negated(near.up))));
  if (!near.isWalkable(push)) return;
  const obstacle = changetype<Obstacle>(lowest);
  ground.take(obstacle, withW(obstacle.bound, obstacle.gap));
  ground.normal = push;
  ground.isWedged = true;
}

/** Finds the most level part of a rope, a cloth or a soft body within a gap of the foot, if there is one. */
function findSoftGround(reach: f32, found: Ground): bool {
  const body = near.character.body;
  let best = near.leastRise;
  for (let i = 0; i < world.deformables.count; i++) {
    const soft = world.deformables[i];
    const tree = soft.surfaceTree;
    const foot = plusScaled(body.position.narrowFrom(soft.origin), near.up, -near.core);
    const resting = near.radius + <f32>soft.clearance;
    const center = body.position.narrow();
    const half = splat(near.core + resting + reach);
    if (!soft.meets(body) || !boxesOverlap(tree.low, tree.high, lowBound(center, half), highBound(center, half)))
      continue;
    const furthest = resting + reach + max(soft.longestEdge, tree.cell * 2);
    for (let v = 0; v < soft.vertexCount; v++) {
      const a = soft.vertices[v];
      if (lengthSquared(minus(a.position, foot)) > furthest * furthest) continue;
      const isRope = soft.isRope;
      const starts = isRope ? soft.firstEdge : soft.firstTriangle;
      for (let k = starts[v]; k < starts[v + 1]; k++) {
        if (isRope && soft.edgeStates[k] & PARTED) continue;
        const first = isRope ? a : soft.vertices[soft.triangles[k].a];
        const b = soft.vertices[isRope ? soft.edgeEnds[k] : soft.triangles[k].b];
        const c = isRope ? b : soft.vertices[soft.triangles[k].c];
        const weights = nearestWeights(minus(first.position, foot), minus(b.position, foot), minus(c.position, foot));
        const line = xyz(minus(foot, weighted(first.position, b.position, c.position, weights)));
        const normal = unit(line);
        if (length(line) > resting + reach || dot(normal, near.up) <= best) continue;
        best = dot(normal, near.up);
        found.target = soft;
        found.body = null;
        found.patch = scratch<Patch>();
        found.patch.weights = weights;
        found.patch.a = first;
        found.patch.b = b;
        found.patch.c = c;
        found.normal = withW(normal, length(line) - resting);
        found.point = near.contactPoint(zero(), found.normal);
        found.velocity = plus(weighted(first.velocity, b.velocity, c.velocity, weights), soft.drift.narrow());
      }
    }
  }
  return best > near.leastRise;
}

/** Snapping down to a body must not take it through a trampoline. */
export function isOverDeformable(reach: f32): bool {
  return findSoftGround(reach, scratch<Ground>());
}
