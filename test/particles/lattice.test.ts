import { Quat, Vec3, World } from 'hookean';
import { test } from 'vitest';
import { randomFrom, shuffled } from '../mesh/support.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { drift, highest, lowest, mechanicalEnergy, range, sum, trace } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';
import { LONG } from '../support/tags.ts';

const SIDE = 6;

interface Drop {
  stiffness: number;
  mass: number;
  spacing: number;
  /** Lands on a corner, and has its springs made in a random order. */
  askew: boolean;
}

/** A cube of particles with springs along the edges and face diagonals of each cell, a cube's height above a floor. */
function dropLattice({ stiffness, mass, spacing, askew }: Drop) {
  const world = new World();
  addFloor(world);
  const turn = askew ? new Quat(0.2, 0.1, 0.3, Math.sqrt(0.86)) : Quat.IDENTITY;
  const sites = range(SIDE ** 3).map((i) => new Vec3(i % SIDE, Math.floor(i / SIDE) % SIDE, Math.floor(i / SIDE ** 2)));
  const particles = sites.map((site) =>
    world.addParticle({ position: turn.rotate(site).add([0, SIDE, 0]).multiply(spacing), mass }),
  );
  const pairs = sites.flatMap((site, a) => range(a).flatMap((b) => (site.distanceTo(sites[b]) < 1.5 ? [[a, b]] : [])));
  const springs = (askew ? shuffled(pairs, randomFrom(7)) : pairs).map(([a, b]) =>
    world.addSpring(particles[a], particles[b], { stiffness }),
  );
  return { world, particles, springs };
}

campaign<Drop>(
  [
    ...range(13).map((power) => ({ stiffness: 10 ** power, mass: 0.1, spacing: 0.1, askew: false })),
    { stiffness: 50, mass: 0.001, spacing: 0.02, askew: true },
    { stiffness: 2e4, mass: 1, spacing: 0.2, askew: true },
    { stiffness: 1e7, mass: 1, spacing: 0.2, askew: true },
    { stiffness: 1e12, mass: 0.01, spacing: 0.1, askew: true },
  ],
  13,
)('a lattice of $mass kg on $stiffness N/m gains no energy when dropped, askew: $askew', (drop) => {
  const { world, particles, springs } = dropLattice(drop);
  const start = mechanicalEnergy(particles);
  const energies = trace(world, 1.5, () => world.energy().total / start);
  const strains = springs.map((spring) => spring.length / spring.restLength - 1);
  expect.soft(highest(energies)).toBeAtMost(1.01);
  expect.soft(lowest(particles.map((p) => p.position.y)) / drop.spacing).toBeAtLeast(-0.01);
  if (drop.stiffness / drop.mass >= 1e7) {
    expect.soft(drift(strains, 0)).toBeAtMost(0.01);
  } else {
    // Soft springs give a check of the engine's own account of the energy.
    const elastic = sum(springs.map((spring) => (drop.stiffness * (spring.length - spring.restLength) ** 2) / 2));
    expect.soft((mechanicalEnergy(particles) + elastic) / start).toBeAtMost(1.01);
  }
});

test('a net of rods too large to solve exactly still keeps its shape and gains no energy', LONG, () => {
  const world = new World();
  const side = 24;
  const knots = range(side * side).map((i) =>
    world.addParticle({
      position: [0.05 * (i % side), 0, 0.05 * Math.floor(i / side)],
      pinned: i === 0 || i === side - 1,
    }),
  );
  for (const [i, knot] of knots.entries()) {
    if (i % side > 0) world.addRod(knot, knots[i - 1]);
    if (i >= side) world.addRod(knot, knots[i - side]);
  }
  const heights = trace(world, 2, () => world.energy().total / (knots.length * 9.8));
  const strains = world.rods.map(({ a, b, length }) => a.position.distanceTo(b.position) / length - 1);
  expect.soft(highest(heights)).toBeAtMost(0.001);
  expect.soft(drift(strains, 0)).toBeAtMost(0.01);
});
