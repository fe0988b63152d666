// A character's shape is its own, unlike any other, because a step may change its height.

import { Span, strideOf } from '../../core/collections';
import { Vec3, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { space } from '../../core/plane';
import { findPairs, fitBox, treeOf } from '../../detect/bodies/broad-phase';
import { wake } from '../../detect/wake';
import { createHull, createShape, finishShape, hullBytes, shapeBytes } from '../../geometry/shapes/build';
import { FacetCache } from '../../geometry/shapes/facets';
import { ConvexKind, Shape } from '../../geometry/shapes/shape';
import { Body } from '../../state/body';
import { Character } from '../../state/character';
import { world } from '../../state/world';
import { near, obstacles } from './obstacles';

/** A polygon's two corners and two sides. */
const HULL_DATA: usize = 64;

export function capsuleBytes(): usize {
  return shapeBytes(1, 0) + hullBytes() + HULL_DATA + strideOf<FacetCache>();
}

/** In zeroed memory. In a plane it is a polygon of two corners. */
export function createCapsule(address: usize): Shape {
  const hull = address + shapeBytes(1, 0);
  const corners = changetype<Span<Vec3>>(hull + hullBytes());
  const sides = changetype<Span<v128>>(hull + hullBytes() + HULL_DATA / 2);
  const shape = createShape(address, 1, 0, changetype<FacetCache>(hull + hullBytes() + HULL_DATA));
  const part = shape.parts[0];
  const none = changetype<Span<i32>>(0);
  part.rotation.w = 1;
  part.kind = space.isPlanar ? ConvexKind.Polygon : ConvexKind.Capsule;
  sides[0] = f32x4(1, 0, 0, 0);
  sides[1] = f32x4(-1, 0, 0, 0);
  if (space.isPlanar) part.hull = createHull(hull, 2, corners, 2, sides, none, none);
  return shape;
}

/** Gives the capsule the character's sizes. */
export function fitCapsule(character: Character): void {
  const shape = character.body.shape;
  const part = shape.parts[0];
  const hull = part.hull;
  part.radius = character.radius;
  part.thickness = 2 * character.radius;
  part.halfExtents.set(0, character.core, 0);
  for (let i = 0; hull !== null && i < 2; i++)
    hull.vertices.set(i, f32x4(0, i ? character.core : -character.core, 0, 0));
  shape.reach = 0;
  shape.facetCache.isComplete = false;
  finishShape(shape);
}

export function renewContacts(body: Body): void {
  for (let i = 0; i < body.pairs.count; i++) body.pairs[i].leeway = 0;
}

/** Moves a character with no velocity, between frames. */
export function shiftCharacter(character: Character, shift: Vec3): void {
  const body = character.body;
  body.carryBy(Vector.scratch().widen(shift), world.gravity);
  renewContacts(body);
  if (!fitBox(body, 0, false)) return;
  treeOf(body).move(body);
  findPairs(body);
}

/** Takes it to its `targetHeight` with its feet where they are, unless something is in the way. Returns whether it did. */
export function resize(character: Character): bool {
  const growth = <f32>(character.targetHeight - character.height);
  if (growth > 0) {
    near.gather(character, 0, growth);
    // What is light is pushed up.
    for (let i = 0; i < obstacles.count; i++) {
      const obstacle = obstacles[i];
      if (
        near.isSturdy(obstacle.body) &&
        near.castAt(obstacle, zero(), near.up, growth, near.core, near.radius) < growth - near.slack * 10
      )
        return false;
    }
  }
  wake(character.body);
  character.body.carryBy(
    Vector.scratch().setScaled(character.up, (character.targetHeight - character.height) / 2),
    world.gravity,
  );
  character.height = character.targetHeight;
  fitCapsule(character);
  shiftCharacter(character, zero());
  return true;
}

/** Turns it about its centre to stand against gravity. */
export function standUpright(character: Character): void {
  const up = Vector.scratch().setScaled(world.gravity, -1);
  if (up.normalize() > 0) character.up.copy(up);
  alignCapsule(character);
}

export function alignCapsule(character: Character): void {
  const up = character.up;
  const size = sqrt(2 + 2 * up.y);
  // The shortest turn from y, which is half a turn about z if it is upside down.
  if (size > 1e-4) character.body.rotation.set(up.z / size, 0, -up.x / size, size / 2);
  else character.body.rotation.set(0, 0, 1, 0);
}
