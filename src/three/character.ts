// Makes a character from an object, and keeps the object on its feet.

import { Box3, Matrix4, type Object3D, Vector3 } from 'three';
import type { Character } from '../characters/character.ts';
import type { CharacterOptions } from '../characters/options.ts';
import { Vec3 } from '../math/vec3.ts';
import type { World } from '../world/world.ts';
import { splitOptions } from './input.ts';
import { type Piece, trianglesOf } from './pieces.ts';
import type { Tie } from './tie.ts';
import { Trace } from './trace.ts';

/** The object gives the position. `height` and `radius` are by default those of its meshes. */
export type ObjectCharacterOptions = Omit<CharacterOptions, 'position'>;

const place = /* @__PURE__ */ new Vector3();
const next = /* @__PURE__ */ new Vector3();
const inverse = /* @__PURE__ */ new Matrix4();

/** Of the meshes, about the object's origin and along its axes, with y up. */
function boundsOf(pieces: readonly Piece[], origin: Vector3, object: Object3D, up: Vec3): Box3 {
  const { positions, indices } = trianglesOf(pieces);
  const axes = [0, 1, 2].map((axis) =>
    new Vector3().setFromMatrixColumn(object.matrixWorld, axis).projectOnPlane(new Vector3().copy(up)),
  );
  const side = axes.reduce((longest, axis) => (axis.length() > 1.01 * longest.length() ? axis : longest)).normalize();
  const front = side.clone().cross(up);
  const box = new Box3();
  for (const vertex of indices) {
    place.fromArray(positions, 3 * vertex).sub(origin);
    box.expandByPoint(next.set(place.dot(side), place.dot(up), place.dot(front)));
  }
  return box;
}

/** `pieces` lists the object's meshes in the world. One that has none needs a `height`, and its origin is then the feet. */
export function addObjectCharacter(
  world: World,
  object: Object3D,
  pieces: () => Piece[],
  options: unknown,
): CharacterTie {
  const [, given] = splitOptions('addCharacter', options, {}, ['position']) as [object, ObjectCharacterOptions];
  const origin = new Vector3().setFromMatrixPosition(object.matrixWorld);
  const up = world.gravity.length() > 0 ? world.gravity.normalize().negate() : Vec3.Y;
  const meshes = object.getObjectByProperty('isMesh', true) || given.height === undefined ? pieces() : [];
  const box = meshes.length > 0 ? boundsOf(meshes, origin, object, up) : undefined;
  const size = box?.getSize(new Vector3());
  const { height = size?.y } = given;
  // A model's arms may be spread, and a sprite has no depth.
  const { radius = size && height ? Math.min(Math.max(Math.min(size.x, size.z), height / 4), height) / 2 : undefined } =
    given;
  const lift = -(box?.min.y ?? 0);
  const character = world.addCharacter({ ...given, height, radius, position: Vec3.from(origin).addScaled(up, -lift) });
  return new CharacterTie(object, character, lift);
}

/** It sets only the object's position, so which way the object faces is up to the program. */
export class CharacterTie implements Tie {
  readonly object: Object3D;
  readonly things: readonly [Character];
  /** From the feet up to the object's origin, in m. */
  readonly #lift: number;
  readonly #origin: Float64Array = new Float64Array(3);
  readonly #trace: Trace<Float64Array>;

  constructor(object: Object3D, character: Character, lift: number) {
    this.object = object;
    this.things = [character];
    this.#lift = lift;
    this.#trace = new Trace(this.#read());
  }

  #read(): Float64Array {
    const [{ position, up }] = this.things;
    place
      .copy(position)
      .addScaledVector(up as unknown as Vector3, this.#lift)
      .toArray(this.#origin);
    return this.#origin;
  }

  beforeStep(stepsLeft: number): void {
    if (stepsLeft === 1 && !this.things[0].removed) this.#trace.remember(this.#read());
  }

  show(alpha: number): void {
    const { object } = this;
    this.#trace.update(this.#read());
    object.position.fromArray(this.#trace.before).lerp(next.fromArray(this.#trace.after), alpha);
    if (object.parent) {
      object.parent.updateWorldMatrix(true, false);
      object.position.applyMatrix4(inverse.copy(object.parent.matrixWorld).invert());
    }
    object.updateMatrix();
    object.updateMatrixWorld(true);
  }
}
