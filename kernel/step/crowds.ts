// A large island of nothing but particles in contact takes one substep for as many ticks as nothing in or near it moves far in.

import { List } from '../core/collections';
import { negated, splat, Vec3 } from '../core/math/simd';
import { CROWD, FRAME_TIME } from '../core/tolerances';
import { boxesOverlap, HORIZON, highBound, lowBound } from '../geometry/bounds';
import { Island } from '../state/island';
import { Mass } from '../state/mass';
import { reachOf } from '../state/motion';
import { Particle } from '../state/particle';
import { system } from '../state/particle-system';
import { rigid } from '../state/rigid-system';
import { set } from '../state/solver-set';
import { Integrator, world } from '../state/world';

/** The particles that are too fast for a substep of a whole frame, as the tick began. */
const fast = scratch<List<Particle>>();

export function isCrowd(island: Island): bool {
  return (
    island.work > CROWD &&
    island.firstLink === null &&
    island.firstContact !== null &&
    !island.isApproached &&
    !island.hasDeformables &&
    world.substeps === 0 &&
    world.integrator === Integrator.Verlet
  );
}

/** Before any island is advanced. */
export function listFastParticles(): void {
  fast.count = 0;
  for (let i = 0; i < system.awake.count; i++) {
    if (!system.awake[i].isCalmFor(FRAME_TIME)) fast.push(system.awake[i]);
  }
}

/** The ticks that the crowd in the solver set may take at once, from `fewest` to `most`. */
export function calmTicks(fewest: i32, most: i32): i32 {
  let low = splat(HORIZON);
  let high = negated(low);
  for (let i = 0; i < set.particles.count; i++) {
    low = f32x4.pmin(low, set.particles[i].low);
    high = f32x4.pmax(high, set.particles[i].high);
  }
  const time = most * rigid.tick;
  for (let i = 0; i < rigid.awake.count; i++) {
    if (reaches(rigid.awake[i], rigid.awake[i].shape.reach, time, low, high)) return fewest;
  }
  let ticks = most;
  for (let i = 0; i < fast.count; i++) {
    const particle = fast[i];
    while (
      ticks > fewest &&
      !particle.isCalmFor(ticks * rigid.tick) &&
      reaches(particle, particle.radius, time, low, high)
    )
      ticks = max(ticks >> 1, fewest);
  }
  return ticks;
}

function reaches(mass: Mass, radius: f64, time: f64, low: Vec3, high: Vec3): bool {
  const reach = splat(reachOf(mass, radius, time));
  return boxesOverlap(lowBound(mass.position.narrow(), reach), highBound(mass.position.narrow(), reach), low, high);
}
