import { type FabricName, World, wind } from 'hookean';
import { fitToSize, standUp, type TriangleMesh } from './mesh.ts';
import { FABRIC_CHOICE, type Scene } from './scene.ts';
import { skirt } from './skirt.ts';
import { topVertices } from './welds.ts';

export interface MeshClothValues {
  /** m, along the mesh's longest side. */
  size: number;
  /** m. Each piece is held by everything within this distance of its own top. */
  heldDepth: number;
  windSpeed: number;
  turbulence: number;
  fabric: FabricName;
}

/** The height above the floor from which the mesh hangs, as a multiple of its size. */
const HANGING_HEIGHT: number = 1.4;

/** Any mesh as cloth. The cloth's `userData.pins` lists the vertices that are held. */
export function meshCloth(shape: TriangleMesh = skirt()): Scene<MeshClothValues> {
  return {
    title: 'Your mesh, cloth',
    description: 'Drop an OBJ, STL, PLY or glTF file on the page. Each piece hangs by its top, in a gusty wind.',
    defaults: { size: 1, heldDepth: 0.06, windSpeed: 2, turbulence: 0.4, fabric: 'denim' },
    parameters: {
      size: { label: 'size', unit: 'm', min: 0.4, max: 1.4, step: 0.05 },
      heldDepth: { label: 'held depth', unit: 'm', min: 0.005, max: 0.2, step: 0.005 },
      windSpeed: { label: 'wind', unit: 'm/s', min: 0, max: 12, step: 0.5 },
      turbulence: { label: 'gusts', unit: '', min: 0, max: 0.6, step: 0.05 },
      fabric: FABRIC_CHOICE,
    },

    build({ size, heldDepth, windSpeed, turbulence, fabric }, options): World {
      const world = new World(options);
      world.addBody({ type: 'static', shape: { type: 'plane' } });

      const mesh = fitToSize(standUp(shape), size, HANGING_HEIGHT * size);
      const pins = topVertices(mesh, heldDepth);
      world.addCloth({ mesh, material: fabric, pins, userData: { pins } });
      world.addForce(wind({ velocity: [0.6 * windSpeed, 0, -0.8 * windSpeed], turbulence }));
      return world;
    },
  };
}
