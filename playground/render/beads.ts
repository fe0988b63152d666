import type { Vec3 } from 'hookean';
import { Color, InstancedMesh, Matrix4, MeshStandardMaterial, SphereGeometry } from 'three';
import type { Part } from './look.ts';
import { Tween } from './tween.ts';

/** More beads than this are small on the screen, and need few facets. */
const CROWD = 20;

/** A ball that marks a point: a particle, a pin or a joint. */
export interface Bead {
  owner: { readonly removed: boolean };
  position(): Vec3;
  radius: number;
  color: string;
}

export function drawBeads(beads: readonly Bead[]): Part {
  const geometry = beads.length > CROWD ? new SphereGeometry(1, 12, 8) : new SphereGeometry(1, 40, 24);
  const object = new InstancedMesh(geometry, new MeshStandardMaterial({ roughness: 0.35 }), beads.length);
  object.castShadow = object.receiveShadow = true;
  for (const [i, { color }] of beads.entries()) object.setColorAt(i, new Color(color));

  const tweens = beads.map(({ position }) => new Tween(position));
  const afterStep = (): void => {
    for (const [i, { owner }] of beads.entries()) if (!owner.removed) tweens[i].afterStep();
  };
  const matrix = new Matrix4();
  const update = (alpha: number): void => {
    for (const [i, { owner, radius }] of beads.entries()) {
      const size = owner.removed ? 0 : radius;
      object.setMatrixAt(i, matrix.makeScale(size, size, size).setPosition(...tweens[i].at(alpha).toArray()));
    }
    object.instanceMatrix.needsUpdate = true;
  };
  return { object, afterStep, update };
}
