import { type Matrix4, Quaternion, Vector3 } from 'three';
import { BodyRecord, ParticleRecord } from '../../kernel/generated/bindings.ts';
import { Heap } from '../../kernel/heap.ts';
import { Quat } from '../../math/quat.ts';
import { Vec3 } from '../../math/vec3.ts';
import type { Particle } from '../../particles/particle.ts';
import { Body } from '../../rigid/body.ts';
import { Trace } from '../trace.ts';

/** A heap that copies a vector or a rotation to one array, where the engine's would make a new value each time. */
class Tap extends Heap {
  /** The centre of mass in the world, the rotation, and the centre of mass in the thing's own frame. */
  readonly values: Float64Array = new Float64Array(10);

  override vector(address: number): Vec3 {
    for (let i = 0; i < 3; i++) this.values[i] = this.view.getFloat64(address + 8 * i, true);
    return Vec3.ZERO;
  }

  override rotation(address: number): Quat {
    for (let i = 0; i < 4; i++) this.values[3 + i] = this.view.getFloat64(address + 8 * i, true);
    return Quat.IDENTITY;
  }
}

export const UNIT: Vector3 = /* @__PURE__ */ new Vector3(1, 1, 1);
const place = /* @__PURE__ */ new Vector3();
const arm = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quaternion();
const nextTurn = /* @__PURE__ */ new Quaternion();

/** Where a body or a particle is between steps. A body is followed at its centre of mass, about which it turns. */
export class Pose {
  readonly thing: Body | Particle;
  readonly #tap: Tap = new Tap();
  readonly #record: { readonly position: Vec3; readonly rotation?: Quat };

  readonly #trace: Trace<Float64Array>;

  constructor(thing: Body | Particle) {
    this.thing = thing;
    this.#record = new (thing instanceof Body ? BodyRecord : ParticleRecord)(this.#tap, thing.address);

    // A particle has no rotation to read, so this one stays.
    this.#tap.values[6] = 1;
    this.#trace = new Trace(this.#read());
  }

  #read(): Float64Array {
    this.#tap.view = this.thing.context.heap.view;
    void this.#record.position;
    void this.#record.rotation;
    const { values } = this.#tap;
    if (this.thing instanceof Body) ({ x: values[7], y: values[8], z: values[9] } = this.thing.ownCenter);
    return values;
  }

  remember(): void {
    if (!this.thing.removed) this.#trace.remember(this.#read());
  }

  /** Returns whether the picture has to change. */
  update(): boolean {
    return this.#trace.update(this.#read());
  }

  /** From the thing's own frame to the world. */
  at(alpha: number, target: Matrix4): Matrix4 {
    const { before, after } = this.#trace;
    // If the centre has been changed, the new one is followed from where it was before the step.
    arm.fromArray(after, 7).sub(place.fromArray(before, 7)).applyQuaternion(turn.fromArray(before, 3));
    place.fromArray(before).add(arm).lerp(arm.fromArray(after), alpha);
    turn.slerp(nextTurn.fromArray(after, 3), alpha);
    return target.compose(place.sub(arm.fromArray(after, 7).applyQuaternion(turn)), turn, UNIT);
  }
}
