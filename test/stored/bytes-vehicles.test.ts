import { test } from 'vitest';
import { box, terrain } from '../support/bodies.ts';
import { groundedWorld } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { addCar } from '../vehicles/support.ts';
import { expectSameFuture, twinOf } from './twins.ts';

test('vehicles from bytes steer, brake and skid alike', () => {
  const world = groundedWorld(3);
  // Gaps in the heap keep a loaded handle from finding its record at the right address by chance.
  for (const particle of range(20).map(() => world.addParticle())) particle.remove();
  world.addBody({ type: 'static', shape: terrain(40, 33, (x, z) => 0.1 + 0.1 * Math.sin(x) * Math.sin(z)) });
  world.addBody({ shape: box(3, 0.1, 1), position: [0, 0.3, 3], mass: 30 });
  for (const x of [-5, 0, 5]) addCar(world, { at: [x, 0.2, 0] });
  world.vehicles[0].chassis.remove();
  for (const round of range(8)) {
    const worlds = [world, twinOf(world)];
    for (const { vehicles } of worlds)
      Object.assign(vehicles[round % 2], { torque: 2500, steering: 0.1 * round - 0.3, brake: round > 5 ? 4000 : 0 });
    expectSameFuture(worlds, 15);
    const [first, second] = worlds.map((each) => each.toJSON().things);
    expect(second).toEqual(first);
  }
});
