import { Vec3 } from 'hookean';
import { range } from '../support/motion.ts';

/** The living particles, in order of birth. */
export function particlesOf(emitter) {
  const { positions, velocities, ages, lifetimes, ids } = emitter;
  return range(emitter.count)
    .map((i) => ({
      position: Vec3.from(positions.subarray(3 * i, 3 * i + 3)),
      velocity: Vec3.from(velocities.subarray(3 * i, 3 * i + 3)),
      age: ages[i],
      lifetime: lifetimes[i],
      id: ids[i],
    }))
    .sort((a, b) => a.id - b.id);
}

/** One burst that never dies. Five make a full vector and a part of one, which take different paths through a step. */
export function volley(world, options = {}, count = 5) {
  const emitter = world.addEmitter({ rate: 0, lifetime: Infinity, ...options });
  emitter.burst(count);
  return emitter;
}

export const firstOf = (emitter) => particlesOf(emitter)[0];
