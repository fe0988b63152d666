import { InstancedMesh, Line, Mesh, type Object3D, Points, SkinnedMesh, Sprite } from 'three';

/** Frees what an object holds on the graphics card, which the garbage collector cannot. */
export function free(object: Object3D): void {
  if (object instanceof InstancedMesh) object.dispose();
  if (object instanceof SkinnedMesh) object.skeleton.dispose();
  if (!(object instanceof Mesh || object instanceof Line || object instanceof Points || object instanceof Sprite))
    return;
  object.geometry.dispose();
  object.material.map?.dispose();
  object.material.dispose();
}
