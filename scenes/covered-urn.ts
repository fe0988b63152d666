import { type FabricName, World, wind } from 'hookean';
import { lathe, type ProfilePoint } from './lathe.ts';
import { FABRIC_CHOICE, type Scene } from './scene.ts';

/** m. Up the outside from the foot, over the rim, and down into the basin. */
// biome-ignore format: a row for each of the foot, the bowl and the basin
const URN: readonly ProfilePoint[] = [
  [0, 0], [0.22, 0], [0.22, 0.04], [0.12, 0.08], [0.06, 0.16], [0.05, 0.36], [0.08, 0.46],
  [0.18, 0.52], [0.26, 0.61], [0.3, 0.72], [0.34, 0.76], [0.34, 0.785], [0.32, 0.8],
  [0.29, 0.8], [0.265, 0.77], [0.22, 0.66], [0.13, 0.58], [0, 0.56],
];

export const coveredUrn: Scene<{ fabric: FabricName; friction: number; offset: number }> = {
  title: 'Cloth on a mesh',
  description: 'A square of fabric settles on a hollow urn made of triangles. With little friction it slides off.',
  defaults: { fabric: 'cotton', friction: 0.6, offset: 0.1 },
  parameters: {
    fabric: FABRIC_CHOICE,
    friction: { label: 'friction', unit: '', min: 0, max: 1, step: 0.05 },
    offset: { label: 'off centre', unit: 'm', min: 0, max: 0.5, step: 0.01 },
  },

  build({ fabric, friction, offset }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    world.addBody({ type: 'static', shape: { type: 'mesh', ...lathe(URN, 32) } });

    world.addCloth({
      grid: { origin: [offset - 0.55, 1.15, -0.55], u: [1.1, 0, 0], v: [0, 0, 1.1], columns: 44, rows: 44 },
      material: fabric,
      friction,
    });
    world.addForce(wind());
    return world;
  },
};
