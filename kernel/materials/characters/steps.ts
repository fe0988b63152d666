// The round foot meets the edge of a stair with as steep a normal as it does a cliff. A small ball feels which it is.

import { across, dot, negated, plusScaled, unit, Vec3 } from '../../core/math/simd';
import { near, Obstacle } from './obstacles';

// As shares of the character's radius: the ball's, and how far it is put beyond an edge.
const FEELER: f32 = 0.125;
const FOOTHOLD: f32 = 1.0 / 3;
/** How far past the capsule it reaches. */
export const FEELER_REACH: f32 = FEELER + FOOTHOLD;

/** A step of exactly `stepHeight` must pass, whatever rounding does. */
export function stepReach(): f32 {
  return <f32>near.character.stepHeight + 10 * near.slack;
}

/**
 * Whether a steep contact is with a step: beyond it there is room for a foot, on nothing too steep, no more than a step
 * above `floor`. That is a height above the character's centre.
 */
export function isStep(obstacle: Obstacle, point: Vec3, normal: Vec3, floor: f32): bool {
  const up = near.up;
  const radius = FEELER * near.radius;
  const inward = unit(across(negated(normal), up));
  const above = floor + stepReach() - dot(point, up);
  const start = plusScaled(plusScaled(point, up, above + radius), inward, -FOOTHOLD * near.radius);
  const way = FOOTHOLD * near.radius * 2;
  if (obstacle.body.character !== 0 || near.cast(start, inward, way, 0, radius) < way) return false;
  near.cast(plusScaled(start, inward, way), negated(up), max<f32>(above, 0), 0, radius);
  return near.hit === null || near.isWalkable(near.normal);
}

/** Whether the foot rests on the edge of a stair, with ground no more than a step below it. */
export function isStair(obstacle: Obstacle, point: Vec3, normal: Vec3): bool {
  const up = near.up;
  const radius = FEELER * near.radius;
  const start = plusScaled(plusScaled(point, up, radius), unit(across(normal, up)), FOOTHOLD * near.radius);
  near.cast(start, negated(up), stepReach(), 0, radius);
  return near.hit !== null && near.isWalkable(near.normal) && isStep(obstacle, point, normal, dot(point, up));
}
