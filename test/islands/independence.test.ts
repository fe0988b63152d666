import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DIMENSIONS, groundedWorld } from '../support/chaos.ts';
import { range } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { addScene, NAMES } from './scenes.ts';

const FAR = 60;

/** Adding 0 makes −0 the same as 0. */
function stateOf(things): number[] {
  const numbers = (thing) => thing.positions ?? [...thing.position.toArray(), ...thing.velocity.toArray()];
  return things.flatMap((thing) => [...numbers(thing), +thing.sleeping]).map((value) => value + 0);
}

function worldWith(dimensions: number, settings = {}) {
  return Object.assign(groundedWorld(dimensions), settings);
}

function run(world, seconds: number, beforeStep = (_step: number) => {}): void {
  for (const step of range(Math.round(seconds / world.timeStep))) {
    beforeStep(step);
    world.step();
  }
}

function alone(dimensions: number, name: string, x: number, seconds: number, settings = {}) {
  const world = worldWith(dimensions, settings);
  const things = addScene(world, name, x);
  run(world, seconds);
  return { state: stateOf(things), work: world.stats.work };
}

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  test.each([
    {},
    { sleep: false },
    { timeStep: 1 / 30 },
    { timeStep: 1 / 50 },
    { timeStep: 0.1 },
    { timeStep: 1 / 240 },
    { integrator: 'rk4' },
  ])('scenes far apart each have the bits and the cost that they have alone: %o', LONG, (settings) => {
    const world = worldWith(dimensions, settings);
    const scenes = NAMES.map((name, i) => addScene(world, name, FAR * i));
    run(world, 1.5);
    const singles = NAMES.map((name, i) => alone(dimensions, name, FAR * i, 1.5, settings));
    expect(NAMES.filter((_, i) => `${stateOf(scenes[i])}` !== `${singles[i].state}`)).toEqual([]);
    expect(world.stats.work).toBe(singles.reduce((sum, { work }) => sum + work, 0));
  });

  test('a scene keeps its bits while others come, are pushed about and go', LONG, () => {
    const names = fc.constantFrom(...NAMES);
    const property = fc.property(names, names, names, fc.nat(40), (name, older, later, start) => {
      const world = worldWith(dimensions);
      const others = addScene(world, older, -FAR);
      const things = addScene(world, name, 0);
      run(world, 1.2, (step) => {
        if (step === start) others.push(...addScene(world, later, FAR));
        if (step > start && step % 5 === 0) others.shift()?.remove();
        if (step % 7 === 0 && others[0]?.kind === 'particle') others[0].velocity = others[0].velocity.multiply(2);
      });
      expect(stateOf(things)).toEqual(alone(dimensions, name, 0, 1.2).state);
    });
    fc.assert(property, { seed: 14, numRuns: 40, endOnFailure: true });
  });
});
