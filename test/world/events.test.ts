import { type ContactEvent, World } from 'hookean';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, run, weightless } from '../support/motion.ts';
import { level } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';
import { expectRefusal } from '../support/state.ts';

/** Writes down each touch as its name and the `userData` of the two things, in alphabetical order. */
function record(world: World): { log: string[]; times: number[] } {
  const notes = { log: [] as string[], times: [] as number[] };
  for (const name of ['contact', 'separate'] as const) {
    world.on(name, ({ a, b }: ContactEvent) => {
      notes.log.push(`${name} ${[a.userData, b.userData].sort().join(' ')}`);
      notes.times.push(world.time);
    });
  }
  return notes;
}

function ballOverFloor(restitution = 0) {
  const world = new World();
  const floor = addFloor(world, { userData: 'floor' });
  const ball = world.addParticle({ position: [0, 1.1, 0], radius: 0.1, restitution, userData: 'ball' });
  return { world, floor, ball };
}

test('each bounce is a contact and a separation, reported in the step of the impact', () => {
  const { world } = ballOverFloor(1);
  const { log, times } = record(world);
  run(world, 2);
  expect(log).toEqual(['contact ball floor', 'separate ball floor', 'contact ball floor', 'separate ball floor']);
  const fall = Math.sqrt(2 / g);
  expect(times[0]).toBeNear(1 / 120, fall + 1 / 120);
  expect(times[2]).toBeNear(1 / 120, 3 * fall + 1 / 120);
});

test.each(['ball', 'floor'] as const)('a resting ball makes one contact, which ends when the %s is removed', (name) => {
  const scene = ballOverFloor();
  const { log } = record(scene.world);
  run(scene.world, 3);
  expect(log).toEqual(['contact ball floor']);
  scene[name].remove();
  run(scene.world, 0.1);
  expect(log).toEqual(['contact ball floor', 'separate ball floor']);
});

test('balls that hit are reported once, and a near miss is not', () => {
  const world = weightless();
  world.addParticle({ position: [-2, 0, 0], velocity: [40, 0, 0], radius: 0.1, restitution: 1, userData: 'cue' });
  world.addParticle({ position: [-1, 0.205, 0], radius: 0.1, userData: 'missed' });
  world.addParticle({ radius: 0.1, userData: 'hit' });
  const { log } = record(world);
  run(world, 1);
  expect(log).toEqual(['contact cue hit', 'separate cue hit']);
});

test('rope and cloth make one contact each, which lasts while they sleep and ends with the floor', () => {
  const world = new World();
  const floor = addFloor(world, { userData: 'floor' });
  world.addCloth({ grid: level(1, 6, [0, 0.1, 0]), userData: 'cloth' });
  world.addRope({ from: [2, 0.5, 0], to: [3, 0.5, 0], userData: 'rope' });
  const { log } = record(world);
  run(world, 4);
  expect(log).toEqual(['contact cloth floor', 'contact floor rope']);
  floor.remove();
  run(world, 0.1);
  expect(log.slice(2).sort()).toEqual(['separate cloth floor', 'separate floor rope']);
});

test('a listener that has been taken off hears no more', () => {
  const { world } = ballOverFloor(1);
  let heard = 0;
  const stop = world.on('contact', () => {
    heard++;
    stop();
  });
  run(world, 3);
  expect(heard).toBe(1);
});

test('a listener may remove and add things, in the middle of a frame too', () => {
  const { world, ball } = ballOverFloor();
  world.addParticle({ position: [1, 1, 0] });
  world.on('contact', ({ a }) => {
    a.remove();
    world.addParticle({ position: [0, 5, 0], pinned: true });
  });
  for (let frame = 0; frame < 5; frame++) world.advance(0.2);
  expect(ball.removed).toBe(true);
  expect(world.particles.map((particle) => particle.pinned)).toEqual([true, true]);
});

test('a listener’s error reaches the caller, costs no other its event, and the world carries on', () => {
  const { world, ball } = ballOverFloor();
  const error = new Error('from a listener');
  world.on('contact', () => {
    throw error;
  });
  const { log } = record(world);
  expect(() => run(world, 1)).toThrow(error);
  run(world, 1);
  expect(log).toEqual(['contact ball floor']);
  expect(ball.position).toBeNear(1e-4, [0, 0.1, 0]);
});

test('a listener may not step the world', () => {
  const { world } = ballOverFloor();
  world.on('contact', () => world.step());
  expectRefusal(() => run(world, 1), 'busy', 'step');
  expect(() => run(world, 1)).not.toThrow();
});
