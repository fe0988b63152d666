// The stored form of a character.

import type { Character } from '../characters/character.ts';
import { characterRules, requireRoomForCaps } from '../characters/options.ts';
import { flag, nonNegative } from '../input/options.ts';
import { type Kind, pick } from './kind.ts';
import { loadSleepGroup, sleepGroupOf } from './sleep.ts';

const VELOCITIES = ['walk', 'lastWalk', 'carry', 'blocked', 'lastVelocity'] as const;

/** @internal */
export const CHARACTER: Kind<Character> = {
  options:
    'position velocity radius height stepHeight maxSlope mass friction airControl restitution surface group mask',
  save(character, saving) {
    const controller = character.controller('toJSON');
    return {
      ...pick(controller, ['up', 'targetHeight', ...VELOCITIES, 'fallSpeed', 'steers']),
      grounded: controller.isGrounded,
      takingOff: controller.isTakingOff,
      sleepGroup: sleepGroupOf(character, saving),
    };
  },
  load(entry, given, loading) {
    const { world, space } = loading;
    const rules = characterRules(space);
    const character: Character = world.addCharacter(given);
    const controller = character.controller('fromJSON');
    controller.up = entry.take('up', space.direction);
    character.position = given.position;
    controller.targetHeight = requireRoomForCaps(
      'targetHeight',
      entry.take('targetHeight', rules.height),
      given.radius,
    );
    for (const key of VELOCITIES) controller[key] = entry.take(key, rules.velocity);
    controller.fallSpeed = entry.take('fallSpeed', nonNegative);
    controller.steers = entry.take('steers', flag);
    controller.isGrounded = entry.take('grounded', flag);
    controller.isTakingOff = entry.take('takingOff', flag);
    loadSleepGroup(character, character.velocity.length() + controller.walk.length() === 0, entry, loading);
    return character;
  },
};
