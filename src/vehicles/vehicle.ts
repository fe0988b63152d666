import { refusal } from '../input/error.ts';
import type { Archive } from '../kernel/archive.ts';
import type { Context } from '../kernel/context.ts';
import type { EventName, EventsOf, ListenerOptions } from '../kernel/event-types.ts';
import { VehicleRecord } from '../kernel/generated/bindings.ts';
import { Thing } from '../kernel/thing.ts';
import { Vec3 } from '../math/vec3.ts';
import type { Body } from '../rigid/body.ts';
import { surfaceNumber } from '../rigid/collider.ts';
import { readVehicle, rolesOf, suspensionOf, VEHICLE_RULES, weightOf } from './options.ts';
import { Wheel } from './wheel.ts';

/** A body on sprung wheels. It goes when its chassis does. */
export class Vehicle extends Thing<VehicleRecord, Vec3> {
  readonly #chassis: Body;
  readonly #wheels: readonly Wheel[];

  /** @internal */
  constructor(context: Context, options: unknown) {
    const { chassis, wheels, userData, antiRoll = 1, ...controls } = readVehicle(context, options);
    for (const dependent of chassis.dependents) {
      if (dependent instanceof Vehicle) throw refusal('addVehicle: chassis has a vehicle already');
    }
    const surfaces = wheels.map(({ surface }) => surfaceNumber(context, surface));
    const record = new VehicleRecord(context.heap, context.kernel.addVehicle(chassis.address, wheels.length));
    super(context, Object.assign(record, controls, { antiRoll }), userData);
    this.#chassis = chassis;
    this.#wheels = Object.freeze(wheels.map((_, i) => Wheel.of(this, i)));
    const roles = rolesOf(wheels);
    for (const [i, plan] of wheels.entries()) {
      const { position, suspension: _, ...settings } = plan;
      const { length, frequency, dampingRatio } = suspensionOf(plan, weightOf(chassis));
      const defaults = { width: (2 * plan.radius) / 3, friction: 1, rollingFriction: 0.001 };
      const derived = { hub: chassis.armOf(position), surface: surfaces[i], length, frequency, dampingRatio };
      Object.assign(this.#wheels[i].read('addVehicle'), defaults, settings, roles[i], derived);
    }
    chassis.dependents.add(this);
    context.kernel.reviseBody(chassis.address);
  }

  get kind(): 'vehicle' {
    return 'vehicle';
  }

  get chassis(): Body {
    this.locate('chassis');
    return this.#chassis;
  }

  /** Listens to its chassis. */
  override on<Name extends EventName>(
    event: Name,
    listener: (event: EventsOf<Vec3, Thing>[Name]) => void,
    options?: ListenerOptions,
  ): () => void {
    this.locate('on');
    return this.context.subscribe('vehicle.on', event, listener, options, this.#chassis);
  }

  /** @internal */
  override get standsFor(): Thing[] {
    return [this.#chassis];
  }

  /** In the order in which they were given. */
  get wheels(): readonly Wheel[] {
    this.locate('wheels');
    return this.#wheels;
  }

  /** A game sets its controls in every frame, which must not keep a parked vehicle awake. */
  #control(member: 'torque' | 'brake' | 'steering', name: string, value: unknown): void {
    const record = this.edit(member);
    if (VEHICLE_RULES[member](name, value) === record[member]) return;
    record[member] = value as number;
    this.context.kernel.stirVehicle(record.address);
  }

  /** N·m, shared equally by the driven wheels. A negative one drives backwards. */
  get torque(): number {
    return this.read('torque').torque;
  }

  set torque(value: number) {
    this.#control('torque', 'vehicle.torque', value);
  }

  /** N·m on each wheel. */
  get brake(): number {
    return this.read('brake').brake;
  }

  set brake(value: number) {
    this.#control('brake', 'vehicle.brake', value);
  }

  /** rad to the left. The wheels that do not steer go round a circle of wheelbase / tan(steering). */
  get steering(): number {
    return this.read('steering').steering;
  }

  set steering(value: number) {
    this.#control('steering', 'vehicle.steering', value);
  }

  /** The stiffness against roll that is added, as a multiple of the springs' own. */
  get antiRoll(): number {
    return this.read('antiRoll').antiRoll;
  }

  set antiRoll(value: number) {
    this.write('antiRoll', VEHICLE_RULES.antiRoll, value);
    this.context.kernel.reviseBody(this.#chassis.address);
  }

  /** The chassis's velocity along its own +z, in m/s. */
  get speed(): number {
    this.locate('speed');
    return this.#chassis.velocity.dot(this.#chassis.rotation.rotate(Vec3.Z));
  }

  /** @internal */
  lose(): void {
    this.remove();
  }

  /** @internal */
  override exchange(archive: Archive): void {
    super.exchange(archive);
    for (const wheel of this.#wheels) wheel.exchange(archive);
  }

  /** @internal */
  protected release(address: number): void {
    this.#chassis.dependents.delete(this);
    this.context.kernel.removeVehicle(address);
  }
}
