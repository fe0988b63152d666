// What characters do before and after a step and a frame.

import { copyRecord } from '../core/collections';
import { fitCapsule } from '../materials/characters/capsule';
import { driveCharacter, finishCharacter } from '../materials/characters/controller';
import { characters } from '../state/character';
import { rigid } from '../state/rigid-system';

export function saveCharacters(): void {
  for (let i = 0; i < characters.count; i++) copyRecord(characters[i].saved, characters[i]);
}

/** After their bodies have been restored. */
export function restoreCharacters(): void {
  for (let i = 0; i < characters.count; i++) {
    const character = characters[i];
    copyRecord(character, character.saved);
    character.body.force.clear();
    fitCapsule(character);
  }
}

export function driveCharacters(): void {
  for (let i = 0; i < characters.count; i++) driveCharacter(characters[i], <f32>(rigid.frameEnd - rigid.frameStart));
}

export function finishCharacters(): void {
  for (let i = 0; i < characters.count; i++) finishCharacter(characters[i], <f32>(rigid.frameEnd - rigid.frameStart));
}
