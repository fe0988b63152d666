import { World } from 'hookean';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';

test('the particles that remain keep their own states, their order and their userData', () => {
  const world = new World({ gravity: [0, 0, 0] });
  const all = range(100).map((i) => world.addParticle({ velocity: [i, 0, 0], userData: i }));
  for (const particle of all) {
    if (particle.userData % 3 > 0) particle.remove();
    world.step();
  }
  expect(world.particles.map((particle) => particle.userData)).toEqual(range(34).map((i) => 3 * i));
  for (const particle of world.particles) expect(particle.position.x).toBeNear(1e-9, particle.userData * world.time);
  expect(all[1].userData).toBe(1);
});
