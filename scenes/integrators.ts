import { attractor, type IntegratorName, type Particle, World, type WorldOptions } from 'hookean/2d';
import type { Scene } from './scene.ts';

export const INTEGRATORS: readonly IntegratorName[] = ['euler', 'semi-implicit-euler', 'rk4', 'yoshida4', 'verlet'];
/** rad/s. The spring's period is 1 s. */
export const SPRING_RATE: number = 2 * Math.PI;
/** Of an orbit whose semi-major axis is 1 m and whose period is 3 s. */
export const ECCENTRICITY: number = 0.3;
const STRENGTH = ((2 * Math.PI) / 3) ** 2;

/** A world with one moving mass of 1 kg. */
export interface Trial {
  world: World;
  mass: Particle;
}

function spring(options: WorldOptions): Trial {
  const world = new World(options);
  const mass = world.addParticle({ position: [1, 0] });
  world.addSpring(world.addParticle({ pinned: true }), mass, { stiffness: SPRING_RATE ** 2, restLength: 0 });
  return { world, mass };
}

function orbit(options: WorldOptions): Trial {
  const world = new World(options);
  world.addForce(attractor({ strength: STRENGTH }));
  const furthest = 1 + ECCENTRICITY;
  const speed = Math.sqrt(STRENGTH * (2 / furthest - 1));
  return { world, mass: world.addParticle({ position: [furthest, 0], velocity: [0, speed] }) };
}

export type Pair = Record<'spring' | 'orbit', Trial>;

export interface LabValues {
  timeStep: number;
  substeps: 'the default only' | 'none' | 'all five';
}

export const integrators: Scene<LabValues, Pair[]> = {
  title: 'Integrator lab',
  description:
    'Five ways to step the same spring and the same orbit. Neither has friction, so any change in energy is the method’s error. Lengthen the step and see which explode.',
  defaults: { timeStep: 0.04, substeps: 'the default only' },
  parameters: {
    timeStep: { label: 'step', unit: 's', min: 0.005, max: 0.5, step: 0.005 },
    substeps: { label: 'substeps for', options: ['the default only', 'none', 'all five'] },
  },

  build({ timeStep, substeps }): Pair[] {
    return INTEGRATORS.map((integrator) => {
      const mayDivide = substeps === 'all five' || (substeps === 'the default only' && integrator === 'verlet');
      const options: WorldOptions = { gravity: [0, 0], timeStep, integrator, substeps: mayDivide ? undefined : 1 };
      return { spring: spring(options), orbit: orbit(options) };
    });
  },
};
