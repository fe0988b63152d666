import { World } from 'hookean';
import type { Scene } from './scene.ts';

export const SEGMENTS: number = 120;
/** m, between the posts. */
export const SPAN: number = 2;
const HEIGHT: number = 0.6;

export interface StringValues {
  harmonic: number;
  tension: number;
  mass: number;
}

export const standingWaves: Scene<StringValues> = {
  title: 'Standing waves',
  description: 'A taut string rings in one of its harmonics. Four times the tension doubles the frequency.',
  defaults: { harmonic: 3, tension: 1, mass: 0.5 },
  parameters: {
    harmonic: { label: 'harmonic', unit: '', min: 1, max: 6, step: 1 },
    tension: { label: 'tension', unit: 'N', min: 0.5, max: 4, step: 0.1 },
    mass: { label: 'mass', unit: 'kg', min: 0.25, max: 1, step: 0.05 },
  },

  build({ harmonic, tension, mass }, options): World {
    const world = new World({ ...options, gravity: [0, 0, 0] });
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    for (const side of [-1, 1]) {
      const position = [side * (SPAN / 2 + 0.04), HEIGHT / 2 + 0.03, 0];
      world.addBody({ type: 'static', shape: { type: 'box', size: [0.06, HEIGHT + 0.06, 0.06] }, position });
    }

    // Stretched to five times its length, like a slinky, it keeps its tension in a wave large enough to see.
    const length = SPAN / 5;
    const rope = world.addRope({
      from: [-SPAN / 2, HEIGHT, 0],
      to: [SPAN / 2, HEIGHT, 0],
      length,
      stiffness: tension / (SPAN - length),
      segments: SEGMENTS,
      mass,
      radius: 0.008,
      pins: [0, SEGMENTS],
      selfCollision: false,
    });
    for (let i = 1; i < SEGMENTS; i++) {
      const rise = (0.16 / harmonic) * Math.sin((harmonic * Math.PI * i) / SEGMENTS);
      rope.moveVertex(i, rope.vertex(i).add([0, rise, 0]));
    }
    return world;
  },
};
