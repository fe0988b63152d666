import { Matrix4, type Object3D, Quaternion, Vector3 } from 'three';
import type { Particle } from '../../particles/particle.ts';
import { Body } from '../../rigid/body.ts';
import type { Tie } from '../tie.ts';
import { areAlike } from './frame.ts';
import { Pose } from './pose.ts';

/** A transform that differs by more than this from its position, quaternion and scale is sheared. */
const SHEAR = 1e-6;

const matrix = /* @__PURE__ */ new Matrix4();
const inverse = /* @__PURE__ */ new Matrix4();
const place = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();
const scale = /* @__PURE__ */ new Vector3();

/** An object that goes where a body or a particle does. */
export class ObjectTie implements Tie {
  readonly object: Object3D;
  readonly things: readonly [Body | Particle];
  readonly #pose: Pose;
  /** From the object's frame to the thing's. */
  readonly #rest: Matrix4;
  readonly #updatesItself: boolean;
  /** The object's world matrix when it last agreed with the body. */
  readonly #agreed: Matrix4;
  readonly #mayLead: boolean;
  #leads: boolean = false;

  /** If it `mayLead`, a static or kinematic body also goes where the object is put. */
  constructor(object: Object3D, thing: Body | Particle, rest: Matrix4, mayLead: boolean = false) {
    this.#mayLead = mayLead;
    this.object = object;
    this.things = [thing];
    this.#pose = new Pose(thing);
    this.#rest = rest;
    this.#updatesItself = object.matrixAutoUpdate;
    this.#agreed = object.matrixWorld.clone();
  }

  /** The body, if the object may move it. */
  get #puppet(): Body | undefined {
    const thing = this.things[0];
    return this.#mayLead && thing instanceof Body && !thing.removed && thing.type !== 'dynamic' ? thing : undefined;
  }

  #wasMoved(): boolean {
    this.object.updateWorldMatrix(true, false);
    return !this.object.matrixWorld.equals(this.#agreed);
  }

  beforeStep(stepsLeft: number): void {
    const body = this.#puppet;
    if (body && this.#wasMoved()) this.#lead(body, stepsLeft);
    if (stepsLeft === 1) this.#pose.remember();
  }

  #lead(body: Body, stepsLeft: number): void {
    const { matrixWorld } = this.object;
    matrix.multiplyMatrices(matrixWorld, inverse.copy(this.#rest).invert()).decompose(place, turn, scale);
    turn.normalize();
    this.#leads = true;
    if (body.type === 'static') Object.assign(body, { position: place, rotation: turn });
    // Spread over the frame's steps, so that the body's speed is the object's.
    else body.moveTo(body.position.lerp(place, 1 / stepsLeft), body.rotation.slerp(turn, 1 / stepsLeft));
    if (body.type === 'static' || stepsLeft === 1) this.#agreed.copy(matrixWorld);
  }

  show(alpha: number): void {
    const hasMoved = this.#pose.update();
    if (this.#puppet) {
      // The body is only catching up with an object that leads it, until it has come to rest.
      this.#leads &&= hasMoved;
      if (!hasMoved || this.#leads || this.#wasMoved()) return;
    } else this.#leads = false;

    const { object } = this;
    this.#pose.at(alpha, matrix).multiply(this.#rest);
    if (object.parent) {
      object.parent.updateWorldMatrix(true, false);
      matrix.premultiply(inverse.copy(object.parent.matrixWorld).invert());
    }
    if (this.things[0] instanceof Body) this.#put(matrix);
    else object.position.setFromMatrixPosition(matrix);
    if (!this.#updatesItself && !(this.things[0] instanceof Body)) object.updateMatrix();
    object.updateMatrixWorld(true);
    this.#agreed.copy(object.matrixWorld);
  }

  /** What turns under an unevenly scaled parent is sheared in its parent's frame, which only a matrix can hold. */
  #put(local: Matrix4): void {
    const { object } = this;
    local.decompose(object.position, object.quaternion, object.scale);
    object.updateMatrix();
    const isPlain = areAlike(local, object.matrix, SHEAR);
    if (!isPlain) object.matrix.copy(local);
    object.matrixAutoUpdate = isPlain && this.#updatesItself;
  }

  release(): void {
    this.object.matrixAutoUpdate = this.#updatesItself;
  }
}
