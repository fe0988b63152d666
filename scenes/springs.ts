import { type Particle, Vec3, World } from 'hookean';
import type { Scene } from './scene.ts';

export const springs: Scene<{ stiffness: number; damping: number; mass: number; angle: number }> = {
  title: 'Springs and pendulums',
  description: 'A mass on a spring, a pendulum and a double pendulum. Without damping, the total energy stays put.',
  defaults: { stiffness: 30, damping: 0, mass: 1, angle: 110 },
  parameters: {
    stiffness: { label: 'stiffness', unit: 'N/m', min: 28, max: 200, step: 1 },
    damping: { label: 'damping', unit: 'N·s/m', min: 0, max: 5, step: 0.1 },
    mass: { label: 'mass', unit: 'kg', min: 0.2, max: 1.4, step: 0.1 },
    angle: { label: 'release angle', unit: '°', min: 5, max: 175, step: 1 },
  },

  build({ stiffness, damping, mass, angle }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    world.addBody({ type: 'static', shape: { type: 'box', size: [3.6, 0.07, 0.05] }, position: [0, 1.6, -0.11] });

    const pivot = (x: number): Particle => world.addParticle({ position: [x, 1.6, 0], pinned: true });
    const bob = (above: Particle, offset: Vec3): Particle =>
      world.addParticle({ position: above.position.add(offset), mass, radius: 0.07 });
    const raised = new Vec3(0, -1, 0).rotate(Vec3.Z, (angle * Math.PI) / 180);

    const hook = pivot(-1.5);
    world.addSpring(hook, bob(hook, new Vec3(0, -0.5, 0)), { stiffness, damping });

    const single = pivot(-0.65);
    world.addRod(single, bob(single, raised.multiply(0.6)));

    const double = pivot(1);
    const elbow = bob(double, raised.multiply(0.5));
    world.addRod(double, elbow);
    world.addRod(elbow, bob(elbow, raised.multiply(0.38)));
    return world;
  },
};
