import { type FabricName, Quat, World, wind } from 'hookean';
import { lathe, type ProfilePoint } from './lathe.ts';
import type { TriangleMesh } from './mesh.ts';
import { FABRIC_CHOICE, type Scene } from './scene.ts';

/** Vertices along it and across it. */
const ALONG = 25;
const ACROSS = 15;
/** m. */
const HALF_LENGTH = 1.15;
const HEIGHT = 1.2;

/** A canoe along x, which narrows and rises towards its ends. */
function bed(): TriangleMesh {
  const profile = Array.from({ length: ALONG }, (_, i): ProfilePoint => {
    const along = (2 * i) / (ALONG - 1) - 1;
    return [0.5 - 0.42 * along ** 2, HALF_LENGTH * along];
  });
  const { positions, indices } = lathe(profile, ACROSS - 1, 2.4);
  for (let i = 0; i < positions.length; i += 3) {
    const [down, x] = [positions[i], positions[i + 1]];
    positions.splice(i, 2, x, HEIGHT - 0.7 * down - 0.25 * (1 - (x / HALF_LENGTH) ** 2));
  }
  return { positions, indices };
}

export const hammock: Scene<{ mass: number; height: number; fabric: FabricName }> = {
  title: 'Hammock',
  description: 'A kilogram of canvas, slung on two ropes, catches a crate and two balls. Pull it to swing them.',
  defaults: { mass: 20, height: 1.7, fabric: 'canvas' },
  parameters: {
    mass: { label: 'crate', unit: 'kg', min: 1, max: 80, step: 1 },
    height: { label: 'dropped from', unit: 'm', min: 1, max: 2.5, step: 0.1 },
    fabric: FABRIC_CHOICE,
  },

  build({ mass, height, fabric }): World {
    const world = new World();
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    world.addForce(wind());

    const pins: number[] = [];
    const cloth = world.addCloth({ mesh: bed(), material: fabric, damping: 0.5, userData: { pins } });
    for (const side of [-1, 1]) {
      world.addBody({ type: 'static', shape: { type: 'box', size: [0.1, 1.6, 0.1] }, position: [1.72 * side, 0.8, 0] });
      const ring = world.addParticle({ position: [HALF_LENGTH * side, HEIGHT - 0.04, 0], mass: 0.3, radius: 0.03 });
      const hook = [1.65 * side, 1.5, 0] as const;
      const rope = world.addRope({ from: hook, to: ring.position, segments: 6, radius: 0.012, pins: [0] });
      rope.attach(6, ring);
      rope.userData = { pins: [0, 6] };
      for (let across = 0; across < ACROSS; across++) {
        const end = across * ALONG + (side < 0 ? 0 : ALONG - 1);
        cloth.attach(end, ring);
        pins.push(end);
      }
    }

    const rotation = Quat.fromEuler(0.2, 0.4, 0.1);
    world.addBody({ shape: { type: 'box', size: [0.35, 0.35, 0.35] }, position: [0, height, 0], rotation, mass });
    for (const [i, x] of [-0.55, 0.6].entries()) {
      world.addBody({ shape: { type: 'sphere', radius: 0.13 }, position: [x, height + 0.3 + 0.3 * i, 0.03], mass: 2 });
    }
    return world;
  },
};
