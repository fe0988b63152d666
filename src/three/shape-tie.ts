import { type BufferGeometry, CapsuleGeometry, type Mesh, type Object3D, type Vector3 } from 'three';
import type { Character } from '../characters/character.ts';
import type { Thing } from '../kernel/thing.ts';
import type { Body } from '../rigid/body.ts';
import { geometryOf } from './geometry.ts';
import type { Tie } from './tie.ts';

/** About its feet. */
function capsuleOf({ radius, height }: Character): BufferGeometry {
  return new CapsuleGeometry(radius, height - 2 * radius, 8, 32).translate(0, height / 2, 0);
}

/** Gives the mesh that another tie moves the shape of its body or character, and again whenever that changes. */
export class ShapeTie implements Tie {
  readonly object: Mesh;
  readonly things: readonly Thing[];
  readonly meshes: readonly Object3D[] | undefined;
  readonly #mover: Tie;
  #shown: unknown;

  constructor(mover: Tie) {
    this.object = mover.object as Mesh;
    this.things = mover.things;
    this.meshes = mover.meshes;
    this.#mover = mover;
  }

  beforeStep(stepsLeft: number, alpha: number): void {
    this.#mover.beforeStep?.(stepsLeft, alpha);
  }

  show(alpha: number): void {
    const thing = this.things[0] as Body | Character;
    const form = thing.kind === 'body' ? thing.shape : thing.height;
    if (form !== this.#shown) {
      this.#shown = form;
      this.object.geometry.dispose();
      this.object.geometry = thing.kind === 'body' ? geometryOf(thing.shape) : capsuleOf(thing);
    }
    if (thing.kind !== 'body')
      this.object.quaternion.setFromUnitVectors(this.object.up, thing.up as unknown as Vector3);
    this.#mover.show(alpha);
  }
}
