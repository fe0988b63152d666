import { Quat, type ShapeOptions, World } from 'hookean';
import { lathe } from './lathe.ts';
import { fitToSize, type TriangleMesh, thickened } from './mesh.ts';
import type { Scene } from './scene.ts';

export interface MeshRigidValues {
  /** m, along the mesh's longest side. */
  size: number;
  copies: number;
  restitution: number;
  collider: 'convex hull' | 'exact triangles';
}

function pawn(): TriangleMesh {
  const radii = [0, 0.5, 0.5, 0.3, 0.16, 0.3, 0.14, 0.25, 0.28, 0.2, 0];
  const heights = [0, 0, 0.15, 0.3, 0.9, 0.96, 1.04, 1.14, 1.28, 1.44, 1.52];
  return lathe(
    radii.map((radius, i) => [radius, heights[i]]),
    24,
  );
}

/** Any mesh as rigid bodies. Each has the mesh to draw as `userData.skin`. */
export function meshRigid(model: TriangleMesh = pawn()): Scene<MeshRigidValues> {
  return {
    title: 'Your mesh, rigid',
    description:
      'Drop an OBJ, STL, PLY or glTF file on the page, and copies tumble down the stairs. Exact triangles keep its hollows, but need a closed mesh.',
    defaults: { size: 0.6, copies: 5, restitution: 0.2, collider: 'convex hull' },
    parameters: {
      size: { label: 'size', unit: 'm', min: 0.3, max: 1, step: 0.05 },
      copies: { label: 'copies', unit: '', min: 1, max: 12, step: 1 },
      restitution: { label: 'restitution', unit: '', min: 0, max: 0.5, step: 0.05 },
      collider: { label: 'collides as', options: ['convex hull', 'exact triangles'] },
    },

    build({ size, copies, restitution, collider }, options): World {
      const world = new World(options);
      world.addBody({ type: 'static', shape: { type: 'plane' } });
      for (let stair = 1; stair <= 4; stair++) {
        const position = [-0.3 * stair, 0.1 * stair, 0];
        world.addBody({ type: 'static', shape: { type: 'box', size: [0.3, 0.2 * stair, 2] }, position });
      }

      const skin = fitToSize(model, size, size / 2);
      let shape: ShapeOptions =
        collider === 'convex hull' ? { type: 'hull', points: thickened(skin, 0.01 * size) } : { type: 'mesh', ...skin };
      for (let i = 0; i < copies; i++) {
        const position = [-0.85, 0.9 + size * (0.9 + 1.1 * i), 0.45 * Math.sin(2.4 * i)];
        const rotation = Quat.fromEuler(0.3 * i, 2 * i, -0.5);
        const body = world.addBody({
          shape,
          position,
          rotation,
          velocity: [0.5, 0, 0],
          restitution,
          rollingFriction: 0.05,
          userData: { skin },
        });
        // The next copy shares what the engine has prepared.
        shape = body.shape;
      }
      return world;
    },
  };
}
