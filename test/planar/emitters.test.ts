import { buoyancy, Vec2, World, wind } from 'hookean/2d';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, mean, range, run } from '../support/motion.ts';
import { box, circle, GROUND_NAMES, GROUNDS, offPlane, pointsOf, weightless } from './support.ts';

const alive = (emitter, member = 'positions') => pointsOf(emitter[member].subarray(0, 2 * emitter.count));

test('particles leave in an even fan at their full speed, and follow their parabolas', () => {
  const world = new World({ gravity: [0, 980] });
  const fountain = world.addEmitter({ position: [320, 400], velocity: [0, -500], spread: 0.6, rate: 0 });
  expect(fountain.burst(4000)).toBe(4000);
  const starts = alive(fountain, 'velocities');
  const angles = starts.map((velocity) => velocity.signedAngleTo([0, -1]));
  expect([lowest(angles), highest(angles)]).toBeNear(0.01, [-0.6, 0.6]);
  expect(mean(angles.map(Math.abs))).toBeWithin(0.03, 0.3);
  expect(lowest(starts.map((velocity) => velocity.length()))).toBeWithin(1e-5, 500);
  run(world, 1);
  const misses = alive(fountain).map((position, i) =>
    position.distanceTo(starts[fountain.ids[i]].add([320, 400 + 490])),
  );
  expect(highest(misses)).toBeAtMost(0.01);
});

test('an array that is held is refreshed, after the emitter has outgrown it too', () => {
  const world = weightless();
  const emitter = world.addEmitter({ velocity: [1, 2], rate: 0 });
  emitter.burst(1);
  const held = emitter.positions;
  emitter.burst(5000);
  run(world, 1);
  expect(emitter.positions.length).toBeAtLeast(2 * 5001);
  for (const array of [held, emitter.positions]) expect(pointsOf(array)[0]).toBeNear(1e-5, [1, 2]);
  run(world, 1.1);
  expect([emitter.count, highest([...held])]).toEqual([0, 0]);
});

test.each(GROUND_NAMES)('they come to rest on a %s', (ground) => {
  const world = new World();
  world.addBody({ type: 'static', ...GROUNDS[ground](20) });
  const emitter = world.addEmitter({
    position: [0, 1],
    velocity: [0, 2],
    spread: 1,
    radius: 0.02,
    rate: 0,
    lifetime: 9,
  });
  emitter.burst(100);
  run(world, 3);
  const heights = alive(emitter).map(({ y }) => y);
  expect([lowest(heights), highest(heights)]).toBeNear(0.001, [0.02, 0.02]);
});

test('they float, and fall through air, as discs', () => {
  const world = new World();
  const radius = 0.1;
  // A disc that is under to half its radius has this share of its area there.
  const share = 1 / 3 - Math.sqrt(3) / (4 * Math.PI);
  const corks = world.addEmitter({ radius, mass: 1000 * share * Math.PI * radius ** 2, rate: 0, lifetime: 99 });
  const drops = world.addEmitter({ radius, mass: 0.2, rate: 0, lifetime: 99 });
  world.addForce(buoyancy({ drag: 4 }), { on: [corks] });
  world.addForce(wind(), { on: [drops] });
  for (const emitter of [corks, drops]) emitter.burst(1);
  run(world, 6);
  expect(alive(corks)[0].y).toBeNear(0.01 * radius, radius / 2);
  expect(alive(drops, 'velocities')[0].y).toBeWithin(0.01, -Math.sqrt((0.2 * g) / (1.225 * 1.17 * radius)));
});

test('an explosion pushes everything away in the plane, by less the further it is', () => {
  const world = weightless();
  const at = (i) => Vec2.fromAngle(1.2 * i, 2).add([5, 5]);
  const bead = world.addParticle({ position: at(0), mass: 2 });
  const wheel = world.addBody({ shape: circle(1), position: at(1), mass: 4 });
  world.addSoftBody({ shape: box(0.5), position: at(2) });
  for (const _ of range(2)) world.addBody({ shape: box(0.1), position: [5, 5] });
  world.explode({ position: [5, 5], impulse: 8, radius: 4 });
  expect(bead.velocity).toBeWithin(1e-6, Vec2.fromAngle(0, 2));
  expect(wheel.velocity).toBeWithin(1e-5, Vec2.fromAngle(1.2, 1.5));
  run(world, 0.5);
  expect(offPlane(world)).toBe(0);
});
