import { type Emitter, type Particle, World, wind } from 'hookean';
import { randomSource } from './random.ts';
import type { Scene } from './scene.ts';

/** What a shell keeps in its `userData`. */
interface Charge {
  trail: Emitter;
  stars: Emitter;
  count: number;
  /** Where it is fired from, and when next. */
  x: number;
  launchTime: number;
  random(): number;
}

const SHELLS: number = 5;
/** A burning pellet, in m and kg. In air it falls at 8 m/s. */
const PELLET = { radius: 0.003, mass: 5e-5 };

function launch(shell: Particle, { trail, random }: Charge): void {
  shell.unpin();
  shell.velocity = [6 * random() - 3, 21 + 5 * random(), 6 * random() - 3];
  trail.rate = 500;
}

/** Each shell bursts at the top of its flight, and is then loaded again. */
function burst(shell: Particle, charge: Charge, time: number): void {
  charge.trail.rate = 0;
  charge.stars.position = shell.position;
  charge.stars.burst(charge.count);
  charge.launchTime = time + 0.3 + charge.random();
  shell.position = [charge.x, 0.2, 0];
  shell.pin();
}

export const fireworks: Scene<{ stars: number; windSpeed: number }> = {
  title: 'Fireworks',
  description: 'Every spark is a pellet of 50 mg that feels gravity and the air, and bounces off what it meets.',
  defaults: { stars: 4000, windSpeed: 1 },
  parameters: {
    stars: { label: 'sparks a shell', unit: '', min: 100, max: 40_000, step: 100 },
    windSpeed: { label: 'wind', unit: 'm/s', min: 0, max: 12, step: 0.5 },
  },

  build({ stars: count, windSpeed }, options): World {
    const world = new World(options);
    world.addForce(wind({ velocity: [windSpeed, 0, 0] }));
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    const random = randomSource(1605);
    const spark = { ...PELLET, rate: 0, restitution: 0.45 };
    for (let i = 0; i < SHELLS; i++) {
      const x = 8 * (((2 * i) % SHELLS) - (SHELLS - 1) / 2);
      const all = { ...spark, spread: Math.PI, lifetimeVariation: 0.35 };
      const trail = world.addEmitter({ ...all, velocity: [0, 1.2, 0], speedVariation: 1, lifetime: 0.6 });
      const stars = world.addEmitter({
        ...all,
        velocity: [0, 20, 0],
        speedVariation: 0.12,
        lifetime: 1.9,
        capacity: count,
      });
      const charge: Charge = { trail, stars, count, x, launchTime: 0.6 * i, random };
      world.addParticle({ position: [x, 0.2, 0], pinned: true, userData: charge });
    }
    // Two fountains play on a ball between them.
    world.addBody({ type: 'static', shape: { type: 'sphere', radius: 2.5 }, position: [0, 2.5, 8] });
    for (const side of [-1, 1]) {
      const jet = { spread: 0.17, speedVariation: 0.3, rate: 700, lifetime: 3, lifetimeVariation: 0.3 };
      world.addEmitter({ ...spark, ...jet, position: [6.5 * side, 0.1, 8], velocity: [-11 * side, 24, 0] });
    }
    return world;
  },

  direct(world): void {
    for (const shell of world.particles) {
      const charge: Charge = shell.userData;
      charge.trail.position = shell.position;
      if (shell.pinned && world.time >= charge.launchTime) launch(shell, charge);
      else if (shell.velocity.y < 0) burst(shell, charge, world.time);
    }
  },
};
