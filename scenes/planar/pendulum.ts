import { Vec2, World } from 'hookean/2d';
import type { Scene } from '../scene.ts';

export const pendulum: Scene<{ length: number; angle: number; mass: number; gravity: number }, World> = {
  title: '2D pendulum',
  description: 'The mass makes no difference to the period. The angle does, once it is large.',
  defaults: { length: 1.5, angle: 60, mass: 1, gravity: 9.8 },
  parameters: {
    length: { label: 'length', unit: 'm', min: 0.25, max: 2, step: 0.05 },
    angle: { label: 'release angle', unit: '°', min: 2, max: 120, step: 1 },
    mass: { label: 'mass', unit: 'kg', min: 0.1, max: 10, step: 0.1 },
    gravity: { label: 'gravity', unit: 'm/s²', min: 1.6, max: 25, step: 0.1 },
  },

  build({ length, angle, mass, gravity }, options): World {
    const world = new World({ ...options, gravity: [0, -gravity] });
    // The bottom of the swing is at y = 0, from which potential energy is measured.
    const pivot = world.addParticle({ position: [0, length], pinned: true });
    const position = Vec2.fromAngle(((angle - 90) * Math.PI) / 180, length).add(pivot.position);
    world.addRod(pivot, world.addParticle({ position, mass, radius: 0.1 * Math.cbrt(mass), userData: 1 }));
    return world;
  },
};
