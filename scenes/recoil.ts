import { type Body, World } from 'hookean';
import type { Scene } from './scene.ts';

/** m. */
const THICKNESS: number = 0.08;
/** m. The x at which the pucks meet, which leaves room for the light one to fly back. */
const MEETING: number = 0.5;
/** s, of the clock on the wall. They meet this long after the start, at any speed. */
const APPROACH: number = 1.29;
/** m/s. Faster pucks would be gone in a blink. */
const WATCHABLE: number = 0.5;

/** The simulated seconds to show in a real one. */
export function paceOf(speed: number): number {
  return Math.min(1, WATCHABLE / speed);
}

function radiusOf(kilograms: number): number {
  return 0.08 * Math.sqrt(kilograms);
}

export const recoil: Scene<{ mass: number; speed: number; restitution: number }> = {
  title: 'Unequal recoil',
  description:
    'On ice, a 1 kg puck meets a heavier one head on. Behind them, a spring throws the same masses apart. Speeds over 0.5 m/s are shown in slow motion.',
  defaults: { mass: 3, speed: 0.5, restitution: 1 },
  parameters: {
    mass: { label: 'heavier mass', unit: 'kg', min: 1, max: 10, step: 0.5 },
    speed: { label: 'speed of each', unit: 'm/s', min: 0.05, max: 5, step: 0.05 },
    restitution: { label: 'restitution', unit: '', min: 0, max: 1, step: 0.05 },
  },

  build({ mass, speed, restitution }, options): World {
    const world = new World({ ...options, timeStep: paceOf(speed) / 60 });
    world.addBody({ type: 'static', shape: { type: 'plane' }, friction: 0 });
    const puck = (kilograms: number, x: number, z: number, velocity: number): Body =>
      world.addBody({
        shape: { type: 'cylinder', radius: radiusOf(kilograms), height: THICKNESS },
        position: [x, THICKNESS / 2, z],
        velocity: [velocity, 0, 0],
        mass: kilograms,
        friction: 0,
        surface: 'puck',
      });
    world.setContact('puck', 'puck', { restitution });

    const runUp = speed * paceOf(speed) * APPROACH;
    puck(1, MEETING - radiusOf(1) - runUp, 0.35, speed);
    puck(mass, MEETING + radiusOf(mass) + runUp, 0.35, -speed);
    world.addSpring(puck(1, -0.25, -0.45, 0), puck(mass, 0.25, -0.45, 0), { stiffness: 8, restLength: 0.9 });
    return world;
  },
};
