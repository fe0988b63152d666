import { subdivide, type TriangleMesh } from '../../scenes/mesh.ts';
import { meshCloth } from '../../scenes/mesh-cloth.ts';
import { meshRigid } from '../../scenes/mesh-rigid.ts';
import { meshSolid } from '../../scenes/mesh-solid.ts';
import type { Scene } from '../../scenes/scene.ts';
import { TIMBER } from '../render/finishes.ts';
import { GREEN } from '../render/look.ts';
import type { Exhibits, SpatialExhibit } from './exhibit.ts';

/** An exhibit in which the user's mesh takes the place of the built-in one. */
export interface ModelExhibit extends SpatialExhibit {
  /** On its button. */
  mode: string;
  /** What the mesh turns into, for a sentence. */
  becomes: string;
  /** What to try if it cannot. */
  advice: string;
  sceneWith(mesh: TriangleMesh): Scene<object>;
}

export const MODELS: Exhibits<ModelExhibit> = {
  mesh: {
    scene: meshCloth(),
    file: 'scenes/mesh-cloth.ts',
    look: { eye: [0.6, 1.4, 2.55], target: [0.05, 0.92, 0], print: 'border' },
    fit: ({ size }) => ({ scale: size }),
    mode: 'Cloth',
    becomes: 'cloth',
    advice: 'Cloth needs triangles that have an area.',
    // Cloth bends only at its vertices, so a box of twelve triangles would stay a box.
    sceneWith: (mesh) => meshCloth(subdivide(mesh, 1000)),
  },
  'soft-mesh': {
    scene: meshSolid(),
    file: 'scenes/mesh-solid.ts',
    look: { eye: [1.2, 1.6, 3.1], target: [0.2, 0.55, 0], colors: [GREEN], finishOf: () => TIMBER },
    duration: 8,
    fit: ({ size, height }) => ({ scale: Math.max(1, (size + height) / 1.5) }),
    mode: 'Soft',
    becomes: 'a soft body',
    advice: 'A sheet or an open shell has no inside to fill, but works as Cloth or Rigid.',
    sceneWith: meshSolid,
  },
  'rigid-mesh': {
    scene: meshRigid(),
    file: 'scenes/mesh-rigid.ts',
    look: {
      eye: [2.4, 2.4, 4.8],
      target: [0.1, 0.7, 0],
      finishOf: ({ type }) => (type === 'static' ? TIMBER : undefined),
    },
    duration: 8,
    fit: ({ size }) => ({ scale: Math.max(1, size / 0.6) }),
    mode: 'Rigid',
    becomes: 'a rigid body',
    advice: 'Let it collide as its convex hull, which an open mesh has too.',
    sceneWith: meshRigid,
  },
};
