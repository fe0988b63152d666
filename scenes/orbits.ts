import { gravitation, World } from 'hookean';
import type { Scene } from './scene.ts';

/** m. */
export const AU: number = 1.495978707e11;
/** s. */
export const DAY: number = 86_400;
/** N·m²/kg². */
export const G: number = 6.6743e-11;
/** kg. */
export const SOLAR_MASS: number = 1.98841e30;

interface Orbiter {
  name: string;
  /** kg. */
  mass: number;
  /** The semi-major axis, in m. */
  axis: number;
  eccentricity: number;
  /** The direction of its closest approach, in radians. */
  longitude: number;
}

const PLANETS: readonly Orbiter[] = [
  { name: 'Mercury', mass: 3.301e23, axis: 0.3871 * AU, eccentricity: 0.2056, longitude: 1.35 },
  { name: 'Venus', mass: 4.867e24, axis: 0.7233 * AU, eccentricity: 0.0068, longitude: 2.3 },
  { name: 'Earth', mass: 5.972e24, axis: AU, eccentricity: 0.0167, longitude: 1.8 },
  { name: 'Mars', mass: 6.417e23, axis: 1.5237 * AU, eccentricity: 0.0934, longitude: 5.87 },
];

export const orbits: Scene<{ sunMass: number; cometEccentricity: number }> = {
  title: 'Orbits',
  description: 'The inner planets and a comet, in metres, kilograms and seconds. Each pulls on all the others.',
  defaults: { sunMass: 1, cometEccentricity: 0.8 },
  parameters: {
    sunMass: { label: 'star', unit: 'suns', min: 0.2, max: 3, step: 0.05 },
    cometEccentricity: { label: 'comet eccentricity', unit: '', min: 0, max: 0.85, step: 0.01 },
  },

  build({ sunMass, cometEccentricity }, options): World {
    // Close to a heavy star, the comet turns through half a radian in a day.
    const world = new World({ ...options, gravity: [0, 0, 0], timeStep: DAY, substeps: 24, integrator: 'yoshida4' });
    world.addForce(gravitation({ G }));
    const sun = world.addParticle({ mass: sunMass * SOLAR_MASS, userData: 'Sun' });

    const comet = { name: 'Comet', mass: 1e13, axis: 1.3 * AU, eccentricity: cometEccentricity, longitude: 3.4 };
    for (const { name, mass, axis, eccentricity, longitude } of [...PLANETS, comet]) {
      // At its closest it moves at right angles to the sun, as fast as the vis-viva equation says.
      const distance = axis * (1 - eccentricity);
      const speed = Math.sqrt(G * sun.mass * (2 / distance - 1 / axis));
      const [cos, sin] = [Math.cos(longitude), Math.sin(longitude)];
      world.addParticle({
        position: [distance * cos, 0, -distance * sin],
        velocity: [-speed * sin, 0, -speed * cos],
        mass,
        userData: name,
      });
    }
    return world;
  },
};
