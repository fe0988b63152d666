import { describe, test } from 'vitest';
import { DIMENSIONS, groundedWorld } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { expectSameFuture, twinOf } from './twins.ts';

/** Leaves gaps in the heap, so that a loaded handle does not find its record at the right address by chance. */
function usedWorld(dimensions: number) {
  const world = groundedWorld(dimensions);
  for (const particle of range(20).map(() => world.addParticle())) particle.remove();
  return world;
}

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const at = (x, y = 0) => [x, y, 0].slice(0, dimensions);

  test('characters from bytes climb, ride, push, crouch and jump alike', LONG, () => {
    const world = usedWorld(dimensions);
    const slab = { type: 'box', size: [2, 0.2, 2].slice(0, dimensions) };
    world.addBody({ type: 'kinematic', shape: slab, position: at(1.5, 0.1), velocity: at(0.2, 0.05) });
    world.addBody({ shape: slab, position: at(-2, 0.1), mass: 10 });
    for (const i of range(4)) world.addCharacter({ position: at(0.8 * i - 0.6, 0.3) });
    world.characters[1].remove();
    for (const round of range(8)) {
      const worlds = [world, twinOf(world)];
      for (const { characters } of worlds) {
        for (const [i, character] of characters.entries()) character.walk(at(((round + i) % 3) * 2 - 2));
        characters[round % 3].jump(3);
        characters[0].height = round % 2 ? 1 : 1.8;
      }
      expectSameFuture(worlds, 12);
      const [first, second] = worlds.map(({ characters }) => characters.map(({ ground }) => ground?.target.id));
      expect(second).toEqual(first);
    }
  });
});
