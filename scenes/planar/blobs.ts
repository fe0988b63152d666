import { type ShapeOptions, type SoftBodyOptions, Vec2, World } from 'hookean/2d';
import type { Scene } from '../scene.ts';

/** m. The bowl's bottom is at y = 0. */
export const BOWL_RADIUS: number = 2.3;

function radial(corners: number, radiusAt: (angle: number) => number): SoftBodyOptions['shape'] {
  const angles = Array.from({ length: corners }, (_, i) => (2 * Math.PI * i) / corners);
  return { type: 'polygon', points: angles.map((angle) => Vec2.fromAngle(angle, radiusAt(angle))) };
}

const OUTLINES: readonly SoftBodyOptions['shape'][] = [
  { type: 'circle', radius: 0.42 },
  radial(60, (angle) => 0.42 + 0.11 * Math.cos(5 * angle)),
  { type: 'box', size: [0.7, 0.6] },
  { type: 'capsule', radius: 0.24, height: 0.55 },
  radial(60, (angle) => 0.38 + 0.12 * Math.cos(2 * angle)),
];

export const blobs: Scene<{ count: number; young: number }, World> = {
  title: '2D soft blobs',
  description: 'Solid outlines that squash but keep their area, with a stone among them. Drag one.',
  defaults: { count: 10, young: 80 },
  parameters: {
    count: { label: 'blobs', unit: '', min: 1, max: 20, step: 1 },
    young: { label: "Young's modulus", unit: 'kN/m', min: 40, max: 400, step: 10 },
  },

  build({ count, young }, options): World {
    const world = new World(options);
    const points = Array.from({ length: 49 }, (_, i) =>
      Vec2.fromAngle(Math.PI * (1 + i / 48), BOWL_RADIUS).add([0, BOWL_RADIUS]),
    );
    const bowl: ShapeOptions = { type: 'chain', points: [[-BOWL_RADIUS, 3.2], ...points, [BOWL_RADIUS, 3.2]] };
    world.addBody({ type: 'static', shape: bowl });
    world.addBody({ type: 'static', shape: { type: 'plane' }, position: [0, -0.02] });
    const placeOf = (i: number): Vec2 => new Vec2(1.15 * ((i % 3) - 1) + 0.12 * (i % 2), 1.2 + 1.1 * Math.floor(i / 3));
    for (let i = 0; i < count; i++) {
      const shape = OUTLINES[i % OUTLINES.length];
      world.addSoftBody({
        shape,
        position: placeOf(i),
        angle: i,
        cells: 70,
        material: { young: 1000 * young },
        userData: i,
      });
    }
    world.addBody({ shape: radial(6, () => 0.3), position: placeOf(count), density: 2500 });
    return world;
  },
};
