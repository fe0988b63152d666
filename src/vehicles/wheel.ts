import type { Archive } from '../kernel/archive.ts';
import { WheelField, WheelRecord } from '../kernel/generated/bindings.ts';
import type { Thing } from '../kernel/thing.ts';
import { Quat } from '../math/quat.ts';
import { Vec3 } from '../math/vec3.ts';
import type { Body } from '../rigid/body.ts';
import { WHEEL_RULES } from './options.ts';

/** What a wheel stands on. */
export interface WheelGround {
  readonly target: Body;
  /** m. */
  readonly point: Vec3;
  /** A unit vector out of the target. On a kerb's edge it points at the hub. */
  readonly normal: Vec3;
  /** Of the target's surface at that point, in m/s. */
  readonly velocity: Vec3;
}

/** Slip is measured against no less than the speed of a wheel that turns by this many rad/s. */
const SLOWEST_SPIN = 3;

/** @internal A wheel's vehicle. */
type Owner = Thing & { readonly chassis: Body };

/** One wheel of a vehicle, as it is now. */
export class Wheel {
  readonly #vehicle: Owner;
  readonly #record: WheelRecord;
  #state: number;

  /** Only a vehicle makes one. */
  private constructor(vehicle: Owner, index: number) {
    const { heap, kernel } = vehicle.context;
    this.#vehicle = vehicle;
    this.#record = new WheelRecord(heap, kernel.wheelAt(vehicle.address, index));
    this.#state = kernel.wheelStateAt(vehicle.address, index);
  }

  /** @internal */
  exchange(archive: Archive): void {
    [this.#record.address, this.#state] = archive.value([this.#record.address, this.#state]);
  }

  /** @internal */
  static of(vehicle: Owner, index: number): Wheel {
    return new Wheel(vehicle, index);
  }

  /** @internal */
  protected memberName(member: string): string {
    return `wheel.${member}`;
  }

  /** @internal The record, to read for the named member. */
  read(member: string): WheelRecord {
    if (this.#vehicle.removed) this.#vehicle.read(`wheels[…].${member}`);
    return this.#record;
  }

  /** @internal The address of one of the numbers that it carries from step to step. */
  locate(field: number): number {
    return this.#state + 16 * field;
  }

  /** @internal That number, read for the named member. */
  stateOf(member: string, field: number): number {
    return this.read(member).heap.view.getFloat32(this.locate(field), true) + 0;
  }

  #control(member: keyof typeof WHEEL_RULES, value: unknown): void {
    const { context, address } = this.#vehicle;
    const name = this.memberName(member);
    context.requireIdle(name);
    const record = this.read(member);
    if (WHEEL_RULES[member](name, value) === record[member]) return;
    record[member] = value as number;
    context.kernel.stirVehicle(address);
  }

  /** m. */
  get radius(): number {
    return this.read('radius').radius;
  }

  /** m. */
  get width(): number {
    return this.read('width').width;
  }

  get steers(): boolean {
    return this.read('steers').steers;
  }

  get driven(): boolean {
    return this.read('driven').driven;
  }

  /** Coulomb's coefficient on ground whose own is 0.5 or more. */
  get friction(): number {
    return this.read('friction').friction;
  }

  set friction(value: number) {
    this.#control('friction', value);
  }

  /** N·m on this wheel, besides its share of the vehicle's. */
  get torque(): number {
    return this.read('torque').torque;
  }

  set torque(value: number) {
    this.#control('torque', value);
  }

  /** N·m on this wheel, besides the vehicle's. On the rear wheels it is a handbrake. */
  get brake(): number {
    return this.read('brake').brake;
  }

  set brake(value: number) {
    this.#control('brake', value);
  }

  /** Of the hub, in the world, in m. */
  get position(): Vec3 {
    return this.#vehicle.chassis.pointAt(this.read('position').hub.addScaled(Vec3.Y, this.compression));
  }

  /** In the world, with its steering and its turn. Its axle is its own x. */
  get rotation(): Quat {
    const steering = Quat.between(Vec3.Z, this.read('rotation').heading);
    const turn = Quat.fromAxisAngle(Vec3.X, this.stateOf('rotation', WheelField.Angle));
    return this.#vehicle.chassis.rotation.multiply(steering).multiply(turn);
  }

  /** Its own angle to the left, in rad. */
  get steering(): number {
    const { x, z } = this.read('steering').heading;
    return Math.atan2(x, z) + 0;
  }

  /** How far its hub is above full droop, in m. */
  get compression(): number {
    return this.stateOf('compression', WheelField.Compression);
  }

  /** About its axle, in rad/s. Rolling forwards is positive. */
  get spin(): number {
    const spin = this.stateOf('spin', WheelField.Spin);
    return this.#vehicle.chassis.sleeping ? 0 : spin;
  }

  /** The ground's force on it along the normal, in N. */
  get load(): number {
    return this.stateOf('load', WheelField.Load) * this.#vehicle.chassis.mass;
  }

  /** The speed at which its tread slides, as a share of its own speed: under 0.1 while it grips, and 1 when it is locked. */
  get slip(): number {
    const slipSpeed = this.stateOf('slip', WheelField.SlipSpeed);
    const { ground, radius, spin } = this;
    if (!ground) return 0;
    const velocity = this.#vehicle.chassis.velocityAt(ground.point).subtract(ground.velocity);
    return (
      slipSpeed / Math.max(velocity.cross(ground.normal).length(), radius * Math.max(Math.abs(spin), SLOWEST_SPIN))
    );
  }

  /** `null` in the air. */
  get ground(): WheelGround | null {
    const { heap, radius } = this.read('ground');
    const target = this.#vehicle.context.things.get(heap.view.getInt32(this.locate(WheelField.Ground), true)) as
      | Body
      | undefined;
    // A body that has been removed may have left its address to another thing.
    const serial = heap.view.getUint32(this.locate(WheelField.GroundSerial), true);
    if (target?.kind !== 'body' || target.read('ground').serial !== serial || this.compression === 0) return null;
    const normal = Vec3.from([0, 1, 2].map((axis) => this.stateOf('ground', WheelField.NormalX + axis)));
    const point = this.position.addScaled(normal, -radius);
    const slide = target.rotation.rotate(target.surfaceVelocity);
    return {
      target,
      point,
      normal,
      velocity: target.velocityAt(point).add(slide.addScaled(normal, -slide.dot(normal))),
    };
  }
}
