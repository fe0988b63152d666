import { Quat, Vec3, World } from 'hookean';
import type { Scene } from './scene.ts';

const SEGMENTS: number = 60;
/** m. */
const AXLE: Vec3 = new Vec3(0, 2.4, 0);
const PULLEY: number = 0.2;
const ROPE_RADIUS: number = 0.008;
const LIGHT_LEG: number = 2.1;
const HEAVY_LEG: number = 1.1;

export const atwood: Scene<{ left: number; right: number; friction: number }> = {
  title: 'Atwood’s machine',
  description: 'Two weights hang from a rope over a fixed drum. The nearer their masses, the slower the fall.',
  defaults: { left: 1, right: 1.1, friction: 0 },
  parameters: {
    left: { label: 'left weight', unit: 'kg', min: 0.5, max: 1, step: 0.05 },
    right: { label: 'right weight', unit: 'kg', min: 1, max: 2, step: 0.05 },
    friction: { label: 'friction', unit: '', min: 0, max: 0.3, step: 0.01 },
  },

  build({ left, right, friction }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    world.addBody({ type: 'static', shape: { type: 'box', size: [0.1, 2.5, 0.1] }, position: [0, 1.25, -0.2] });
    world.addBody({
      type: 'static',
      shape: { type: 'cylinder', radius: PULLEY, height: 0.3 },
      position: AXLE,
      rotation: Quat.between(Vec3.Y, Vec3.Z),
      friction,
    });

    const radius = PULLEY + ROPE_RADIUS;
    const length = LIGHT_LEG + Math.PI * radius + HEAVY_LEG;
    const rope = world.addRope({
      from: [0, 0, 0],
      to: [length, 0, 0],
      segments: SEGMENTS,
      mass: 0.002,
      radius: ROPE_RADIUS,
      friction,
    });
    for (let i = 0; i <= SEGMENTS; i++) {
      const arc = (length * i) / SEGMENTS - LIGHT_LEG;
      const turn = Math.min(Math.max(arc / radius, 0), Math.PI);
      const hang = Math.abs(arc - turn * radius);
      rope.moveVertex(i, AXLE.add([-radius * Math.cos(turn), radius * Math.sin(turn) - hang, 0]));
    }
    for (const [vertex, mass] of [
      [0, left],
      [SEGMENTS, right],
    ])
      rope.attach(vertex, world.addParticle({ position: rope.vertex(vertex), mass, radius: 0.08 * Math.cbrt(mass) }));
    return world;
  },
};
