import { type FabricName, Quat, Vec3, World, wind } from 'hookean';
import type { TriangleMesh } from './mesh.ts';
import { FABRIC_CHOICE, type Scene } from './scene.ts';

/** Vertices along it and across it. */
const ALONG = 21;
const ACROSS = 13;
/** m. One end of a spreader bar; the other three are its mirror images. */
const CORNER = new Vec3(1.1, 1.15, 0.48);
const SEGMENTS = 5;
const POST = { type: 'cylinder', radius: 0.04, height: 1.5 } as const;

/** It is cut with a belly. A flat sheet would tip its load out. */
function bed(): TriangleMesh {
  const positions: number[] = [];
  const indices: number[] = [];
  for (let i = 0; i < ALONG * ACROSS; i++) {
    const [u, v] = [(2 * (i % ALONG)) / (ALONG - 1) - 1, (2 * Math.floor(i / ALONG)) / (ACROSS - 1) - 1];
    positions.push(CORNER.x * u, CORNER.y - (1 - u * u) * (0.5 - 0.3 * v * v), CORNER.z * v);
    if (u < 1 && v < 1) indices.push(i, i + ALONG, i + ALONG + 1, i, i + ALONG + 1, i + 1);
  }
  return { positions, indices };
}

export const hammock: Scene<{ mass: number; drop: number; fabric: FabricName }> = {
  title: 'Hammock',
  description: 'A kilogram of canvas, slung on bars and ropes, catches a crate and two balls. Pull it to swing them.',
  defaults: { mass: 15, drop: 0.6, fabric: 'canvas' },
  parameters: {
    mass: { label: 'crate', unit: 'kg', min: 1, max: 80, step: 1 },
    drop: { label: 'drop', unit: 'm', min: 0.1, max: 1.5, step: 0.1 },
    fabric: FABRIC_CHOICE,
  },

  build({ mass, drop, fabric }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    world.addForce(wind());

    const pins: number[] = [];
    const cloth = world.addCloth({ mesh: bed(), material: fabric, damping: 3, userData: { pins } });
    for (const side of [-1, 1]) {
      const middle = new Vec3((CORNER.x + 0.03) * side, CORNER.y + 0.02, 0);
      const shape = { type: 'box', size: [0.035, 0.035, 2 * CORNER.z + 0.04] } as const;
      const bar = world.addBody({ shape, position: middle, mass: 1, surface: 'wood' });
      for (let across = 0; across < ACROSS; across++) {
        const end = across * ALONG + (side < 0 ? 0 : ALONG - 1);
        cloth.attach(end, bar);
        pins.push(end);
      }
      // Slung from one post at each end, it would capsize, as such hammocks do.
      for (const z of [-CORNER.z, CORNER.z]) {
        const hook = new Vec3(1.55 * side, 1.4, 1.4 * z);
        world.addBody({ type: 'static', shape: POST, position: hook.add([0.05 * side, -0.65, 0]) });
        const ends = { from: hook, to: middle.add([0.03 * side, 0.01, z]) };
        world.addRope({ ...ends, segments: SEGMENTS, radius: 0.009, pins: [0] }).attach(SEGMENTS, bar);
      }
    }

    const position = new Vec3(0, 0.85 + drop, 0);
    const rotation = Quat.fromEuler(0.1, 0.4, 0.1);
    world.addBody({ shape: { type: 'box', size: [0.35, 0.35, 0.35] }, position, rotation, mass });
    for (const offset of [new Vec3(-0.55, 0.1, 0.05), new Vec3(0.6, 0.25, -0.05)]) {
      world.addBody({ shape: { type: 'sphere', radius: 0.13 }, position: position.add(offset), mass: 2 });
    }
    return world;
  },
};
