import { attractor, gravitation, type IntegratorName } from 'hookean';
import { highest, run, weightless } from '../../../test/support/motion.ts';
import { addJovian } from '../../../test/support/planets.ts';
import { plain } from '../format.ts';
import { atMost, type Law } from '../law.ts';

const ORDERS: Record<IntegratorName, number> = { euler: 1, 'semi-implicit-euler': 1, verlet: 2, rk4: 4, yoshida4: 4 };

/** How far a circular orbit is from where it should be after one radian. */
function orbitError(integrator: IntegratorName, steps: number): number {
  const world = weightless({ integrator, timeStep: 1 / steps, substeps: 1 });
  const moon = world.addParticle({ position: [1, 0, 0], velocity: [0, 1, 0] });
  world.addForce(attractor({ position: [0, 0, 0], strength: 1 }));
  run(world, 1);
  return moon.position.distanceTo([Math.cos(1), Math.sin(1), 0]);
}

export const INTEGRATORS: Law[] = [
  {
    name: 'Error in the order that each integrator shows',
    bounds: [atMost(0.1, plain)],
    measure: () =>
      (Object.entries(ORDERS) as [IntegratorName, number][]).map(([name, order]) => [
        Math.abs(Math.log2(orbitError(name, 50) / orbitError(name, 100)) - order),
      ]),
  },
  {
    name: 'Energy of the Sun and giant planets after 1,000 steps, against the published −0.169087605',
    bounds: [atMost(5e-10, plain)],
    measure() {
      const world = weightless({ integrator: 'semi-implicit-euler', timeStep: 0.01, substeps: 1 });
      addJovian(world);
      run(world, 10);
      return [[Math.abs(world.energy().total + 0.169087605)]];
    },
  },
  {
    name: 'Three bodies once round the figure of eight, in 2,000 steps',
    bounds: [atMost(1e-6, plain)],
    measure() {
      const period = 6.32591398;
      const world = weightless({ integrator: 'yoshida4', timeStep: period / 2000 });
      const starts = [1, -1, 0].map((side) => [0.97000436 * side, -0.24308753 * side, 0]);
      const stars = starts.map((position, i) => {
        const pace = i < 2 ? 1 : -2;
        return world.addParticle({ position, velocity: [0.466203685 * pace, 0.43236573 * pace, 0] });
      });
      world.addForce(gravitation({ G: 1 }));
      run(world, period);
      return [[highest(stars.map(({ position }, i) => position.distanceTo(starts[i])))]];
    },
  },
];
