import { World } from 'hookean';
import { test } from 'vitest';
import { randomSource } from '../../scenes/random.ts';
import { folder, load } from '../mesh/files.ts';
import { expect } from '../support/expect.ts';
import { generateLevel, randomWalk, Survey } from '../support/levels.ts';
import { lowest, range, run } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';

/** Has characters walk and jump at random, and then has each try every way out of where it has ended up. */
function roam(positions: number[], count: number, seconds: number): void {
  const random = randomSource(count);
  const survey = new Survey(positions);
  const world = new World();
  world.addBody({ type: 'static', shape: { type: 'mesh', positions } });
  const homes = survey.places(count, random);
  const heroes = homes.map((position) => world.addCharacter({ position }));
  const bottom = lowest(positions.filter((_, i) => i % 3 === 1)) - 2;
  const last = [...homes];
  let [crossings, deepest] = [0, 0];
  for (let step = 0; step < 60 * seconds; step++) {
    for (const hero of heroes) {
      if (step === 0 || random() < 1 / 60) hero.walk(randomWalk(random));
      if (random() < 1 / 300) hero.jump(5);
    }
    world.step();
    for (const [i, hero] of heroes.entries()) {
      const feet = hero.position;
      const axis = [feet.add([0, 0.1, 0]), feet.add([0, 1.7, 0])] as const;
      if (survey.crosses(last[i].add([0, 0.9, 0]), feet.add([0, 0.9, 0])) || survey.crosses(...axis)) crossings++;
      if ((step + i) % 20 === 0) deepest = Math.max(deepest, survey.depthAt(feet));
      // These levels have edges to fall off.
      last[i] = feet.y < bottom ? homes[i] : feet;
      if (feet.y < bottom) Object.assign(hero, { position: homes[i], velocity: [0, 0, 0] });
    }
  }
  expect(crossings).toBe(0);
  expect(deepest).toBeAtMost(0.01);

  const reached = heroes.map(() => 0);
  for (const hero of heroes) Object.assign(hero, { group: 2, mask: 1 });
  for (const way of range(8)) {
    for (const hero of heroes) {
      hero.walk([3 * Math.cos(2.4 * way), 0, 3 * Math.sin(2.4 * way)]);
      if (way > 3) hero.jump(5);
    }
    run(world, 0.8);
    for (const [i, { position }] of heroes.entries()) reached[i] = Math.max(reached[i], position.distanceTo(last[i]));
  }
  expect(lowest(reached)).toBeAtLeast(1);
}

test('characters that roam a generated level cross no triangle, and none is trapped', LONG, () =>
  roam(generateLevel(1), 50, 20),
);

test.runIf(folder).each(['dungeon.obj', 'nav_test.obj'])('nor do 100 in a minute in %s', LONG, (file) =>
  roam(load(file), 100, 60),
);
