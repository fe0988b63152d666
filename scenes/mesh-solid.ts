import { World } from 'hookean';
import { lathe, type ProfilePoint } from './lathe.ts';
import { bounds, fitToSize, longestSide, subdivide, type TriangleMesh } from './mesh.ts';
import type { Scene } from './scene.ts';

export interface MeshSolidValues {
  /** m, along the mesh's longest side. */
  size: number;
  /** kPa. */
  young: number;
  /** m, from the floor to its lowest point. */
  height: number;
}

/** A ring whose tube's radius is 0.4 of its own. */
function torus(): TriangleMesh {
  const tube = Array.from({ length: 25 }, (_, i): ProfilePoint => {
    const angle = (Math.PI * i) / 12;
    return [1 + 0.4 * Math.cos(angle), 0.4 * Math.sin(angle)];
  });
  return lathe(tube, 56);
}

/** Any closed mesh as a soft body. */
export function meshSolid(shape: TriangleMesh = torus()): Scene<MeshSolidValues> {
  // A skin bends only at its vertices, so a cube of twelve triangles would show no dent.
  const skin = subdivide(shape, 1000);
  return {
    title: 'Your mesh, soft',
    description: 'Drop a closed OBJ, STL, PLY or glTF file on the page. It is filled with jello and falls on a log.',
    defaults: { size: 0.8, young: 40, height: 0.6 },
    parameters: {
      size: { label: 'size', unit: 'm', min: 0.5, max: 1.2, step: 0.05 },
      young: { label: 'Young’s modulus', unit: 'kPa', min: 15, max: 200, step: 5 },
      height: { label: 'height', unit: 'm', min: 0.25, max: 1.5, step: 0.05 },
    },

    build({ size, young, height }, options): World {
      const world = new World(options);
      world.addBody({ type: 'static', shape: { type: 'plane' } });
      world.addBody({
        type: 'static',
        shape: { type: 'capsule', radius: 0.1, height: 1 },
        position: [-0.15, 0.1, 0],
        rotation: [Math.SQRT1_2, 0, 0, Math.SQRT1_2],
      });

      const tallness = bounds(shape.positions).extent.y / longestSide(shape.positions);
      world.addSoftBody({
        mesh: fitToSize(skin, size, height + tallness * size),
        material: { density: 1050, young: 1000 * young, poisson: 0.4 },
        damping: 0.8,
      });
      return world;
    },
  };
}
