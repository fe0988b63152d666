// Characters as the TypeScript layer adds, changes and removes them.

import { strideOf } from '../core/collections';
import { allocate, release } from '../core/heap';
import { Vector } from '../core/math/vector';
import { stir } from '../detect/wake';
import {
  alignCapsule,
  capsuleBytes,
  createCapsule,
  fitCapsule,
  resize,
  standUpright,
} from '../materials/characters/capsule';
import { gatherAround } from '../materials/characters/controller';
import { findGround, ground } from '../materials/characters/ground';
import { Body } from '../state/body';
import { Character, characters } from '../state/character';
import { addBody, removeBody, reviseBody } from './bodies';

/** What a character stands on, in the world. */
@shared
@unmanaged
export class Footing {
  /** The address of the thing, or 0. */
  target: i32;
  @embed point: Vector;
  @embed normal: Vector;
  @embed velocity: Vector;
}

/** Its body is static until `setBodyType` says otherwise, and `reviseCharacter` must follow. */
export function addCharacter(): Character {
  characters.reserve(characters.count + 1);
  const address = allocate(2 * strideOf<Character>() + capsuleBytes());
  const character = changetype<Character>(address);
  character.saved = changetype<Character>(address + strideOf<Character>());
  character.body = addBody(createCapsule(address + 2 * strideOf<Character>()));
  character.body.character = changetype<usize>(character);
  character.up.set(0, 1, 0);
  // One that is made on a platform goes along with it from the first.
  character.isGrounded = true;
  standUpright(character);
  characters.push(character);
  return character;
}

export function bodyOfCharacter(character: Character): Body {
  return character.body;
}

/** Its places in forces' lists must be gone first. */
export function removeCharacter(character: Character): void {
  let kept = 0;
  for (let i = 0; i < characters.count; i++) if (characters[i] !== character) characters[kept++] = characters[i];
  characters.count = kept;
  release(character.body.shape.facetCache.data);
  removeBody(character.body);
  release(character);
}

/** Takes in a change of its place, sizes, mass or settings. */
export function reviseCharacter(character: Character): void {
  fitCapsule(character);
  alignCapsule(character);
  reviseBody(character.body);
}

export function resizeCharacter(character: Character): void {
  if (resize(character)) reviseBody(character.body);
}

/** It changes nothing. */
export function findFootingOf(character: Character): Footing {
  const footing = scratch<Footing>();
  gatherAround(character, 0);
  footing.target = findGround(character) ? changetype<i32>(ground.target) : 0;
  footing.point.widen(ground.point).add(character.body.position);
  footing.normal.widen(ground.normal);
  footing.velocity.widen(ground.velocity);
  return footing;
}

/** Returns whether it had ground to jump from. */
export function jump(character: Character, speed: f64): bool {
  const footing = findFootingOf(character);
  if (footing.target === 0) return false;
  const body = character.body;
  const support = ground.body;
  const up = character.up;
  const change = speed + footing.velocity.dot(up) - body.velocity.dot(up);
  if (support !== null && support.isDynamic) {
    // What is lighter than the character is taken to lie on something that is not.
    const arm = footing.point.subtract(support.position);
    support.push(arm, up, -change * min(body.mass, 1 / support.inverseMassAlong(arm, up)));
    stir(support);
  }
  character.lastVelocity.copy(body.velocity.addScaled(up, change));
  character.isTakingOff = true;
  stir(body);
  return true;
}
