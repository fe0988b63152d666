import { Matrix4, type Object3D } from 'three';
import type { Particle } from '../../particles/particle.ts';
import { Body } from '../../rigid/body.ts';
import type { Tie } from '../tie.ts';
import { areAlike } from './frame.ts';
import { Lead } from './lead.ts';
import { Pose } from './pose.ts';

/** A transform that differs by more than this from its position, quaternion and scale is sheared. */
const SHEAR = 1e-6;

const matrix = /* @__PURE__ */ new Matrix4();
const inverse = /* @__PURE__ */ new Matrix4();

/** An object that goes where a body or a particle does. */
export class ObjectTie implements Tie {
  readonly object: Object3D;
  readonly things: readonly [Body | Particle];
  readonly #pose: Pose;
  /** From the object's frame to the thing's. */
  readonly #rest: Matrix4;
  readonly #updatesItself: boolean;
  readonly #lead: Lead | undefined;

  /** If it `mayLead`, a static or kinematic body also goes where the object is put. */
  constructor(object: Object3D, thing: Body | Particle, rest: Matrix4, mayLead: boolean = false) {
    this.object = object;
    this.things = [thing];
    this.#pose = new Pose(thing);
    this.#rest = rest;
    this.#updatesItself = object.matrixAutoUpdate;
    if (!mayLead) return;
    this.#lead = new Lead(thing as Body, rest, () => {
      object.updateWorldMatrix(true, false);
      return object.matrixWorld;
    });
  }

  /** The body that was made of the object, if it is such a tie. */
  get ownBody(): Body | undefined {
    return this.#lead && (this.things[0] as Body);
  }

  /** For an object that has been scaled. Its lead has the same matrix. */
  setRest(rest: Matrix4): void {
    this.#rest.copy(rest);
  }

  beforeStep(stepsLeft: number, alpha: number): void {
    this.#lead?.beforeStep(stepsLeft, alpha);
    if (stepsLeft === 1) this.#pose.remember();
  }

  show(alpha: number): void {
    const hasMoved = this.#pose.update();
    if (this.#lead?.holds(hasMoved)) return;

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
    this.#lead?.agree(object.matrixWorld);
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
