import { type Particle, Quat, Vec3, World } from 'hookean';
import type { Scene } from './scene.ts';

const SIDE = 5;
/** m. */
const SPACING = 0.1;
/** Reaches along the cells' edges and across their faces. Without the diagonals, the lattice would fold flat. */
const REACH = 1.5 * SPACING;

export const springLattice: Scene<{ stiffness: number; damping: number; height: number }> = {
  title: 'Spring lattice',
  description: 'A cube of 125 masses, each joined to its neighbours by springs, dropped on a corner.',
  defaults: { stiffness: 160, damping: 0.05, height: 0.9 },
  parameters: {
    stiffness: { label: 'stiffness', unit: 'N/m', min: 120, max: 2000, step: 10 },
    damping: { label: 'damping', unit: 'N·s/m', min: 0, max: 1, step: 0.01 },
    height: { label: 'height', unit: 'm', min: 0.4, max: 1.2, step: 0.05 },
  },

  build({ stiffness, damping, height }, options): World {
    const world = new World(options);
    // On a slippery plate it wobbles where it lands, instead of tumbling away.
    world.addBody({ type: 'static', friction: 0, shape: { type: 'plane' } });

    const tilt = Quat.fromEuler(0.35, 0.5, 0.3);
    const lattice: Particle[] = [];
    for (let i = 0; i < SIDE ** 3; i++) {
      const cell = new Vec3(i % SIDE, Math.floor(i / SIDE) % SIDE, Math.floor(i / SIDE ** 2));
      const fromCenter = cell.addScaled(Vec3.ONE, -(SIDE - 1) / 2).multiply(SPACING);
      const position = tilt.rotate(fromCenter).add([0, height, 0]);
      const node = world.addParticle({ position, mass: 0.01, radius: 0.018 });
      for (const other of lattice) {
        if (position.distanceTo(other.position) < REACH) world.addSpring(node, other, { stiffness, damping });
      }
      lattice.push(node);
    }
    return world;
  },
};
