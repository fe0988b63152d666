import { Euler, Matrix4, type Object3D, Vector3 } from 'three';
import { WheelField, WheelRecord } from '../../kernel/generated/bindings.ts';
import type { Body } from '../../rigid/body.ts';
import type { Vehicle } from '../../vehicles/vehicle.ts';
import type { Wheel } from '../../vehicles/wheel.ts';
import { ObjectTie } from '../rigid/object-tie.ts';
import type { Tie } from '../tie.ts';
import { Trace } from '../trace.ts';

const turn = /* @__PURE__ */ new Euler(0, 0, 0, 'YXZ');

/** An object that shows a wheel, and the transform from its frame to one at the hub, along the chassis's axes. */
export interface WheelObject {
  readonly object: Object3D;
  readonly rest: Matrix4;
}

/** It is an object on the chassis whose place there changes. Its coordinates are interpolated, since a wheel may turn by over π in a step. */
class WheelTie {
  readonly tie: ObjectTie;
  readonly #wheel: Wheel;
  readonly #rest: Matrix4;
  /** At full droop, in the chassis's frame. */
  readonly #hub: Vector3;
  readonly #place: Matrix4 = new Matrix4();
  /** Its compression, steering and angle. */
  readonly #values: Float64Array = new Float64Array(3);
  readonly #trace: Trace<Float64Array>;

  constructor({ object, rest }: WheelObject, wheel: Wheel, chassis: Body) {
    this.tie = new ObjectTie(object, chassis, this.#place);
    this.#wheel = wheel;
    this.#rest = rest;
    this.#hub = new Vector3().copy(chassis.ownPointAt(wheel.read('addVehicle').hub));
    this.#trace = new Trace(this.#read());
  }

  #read(): Float64Array {
    const wheel = this.#wheel;
    const { heap, address } = wheel.read('advance');
    const heading = address + WheelRecord.offsets.heading;
    this.#values[0] = heap.view.getFloat32(wheel.locate(WheelField.Compression), true);
    this.#values[1] = Math.atan2(heap.view.getFloat64(heading, true), heap.view.getFloat64(heading + 16, true));
    this.#values[2] = heap.view.getFloat32(wheel.locate(WheelField.Angle), true);
    return this.#values;
  }

  remember(): void {
    this.#trace.remember(this.#read());
  }

  /** Works out its place on the chassis. */
  move(alpha: number, timeStep: number): void {
    this.#trace.update(this.#read());
    const { before, after } = this.#trace;
    // The angle has no whole turns in it, so the spin tells how many the step has made.
    let turned = after[2] - before[2];
    if (turned !== 0) turned += 2 * Math.PI * Math.round((this.#wheel.spin * timeStep - turned) / (2 * Math.PI));
    turn.set(before[2] + alpha * turned, before[1] + alpha * (after[1] - before[1]), 0);
    const { x, y, z } = this.#hub;
    this.#place
      .makeRotationFromEuler(turn)
      .setPosition(x, y + before[0] + alpha * (after[0] - before[0]), z)
      .multiply(this.#rest);
  }
}

/** An object that goes where a vehicle's chassis does, and those that show its wheels. */
export class VehicleTie implements Tie {
  readonly object: Object3D;
  readonly things: readonly [Body, Vehicle];
  readonly meshes: readonly Object3D[];
  readonly #chassis: ObjectTie;
  readonly #wheels: WheelTie[];

  constructor(object: Object3D, rest: Matrix4, vehicle: Vehicle, wheels: readonly WheelObject[]) {
    const { chassis } = vehicle;
    this.object = object;
    this.things = [chassis, vehicle];
    this.meshes = wheels.map((wheel) => wheel.object);
    this.#chassis = new ObjectTie(object, chassis, rest, true);
    this.#wheels = wheels.map((wheel, i) => new WheelTie(wheel, vehicle.wheels[i], chassis));
  }

  beforeStep(stepsLeft: number, alpha: number): void {
    this.#chassis.beforeStep(stepsLeft, alpha);
    for (let i = 0; i < this.#wheels.length; i++) {
      this.#wheels[i].tie.beforeStep(stepsLeft, alpha);
      if (stepsLeft === 1 && !this.things[1].removed) this.#wheels[i].remember();
    }
  }

  /** Without its vehicle, the chassis carries the wheels as they last were. */
  show(alpha: number): void {
    const vehicle = this.things[1];
    this.#chassis.show(alpha);
    for (let i = 0; i < this.#wheels.length; i++) {
      if (!vehicle.removed) this.#wheels[i].move(alpha, vehicle.context.world.timeStep);
      this.#wheels[i].tie.show(alpha);
    }
  }

  release(): void {
    this.#chassis.release();
    for (const { tie } of this.#wheels) tie.release();
  }
}
