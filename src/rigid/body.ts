import { invalid } from '../input/error.ts';
import { readOptions } from '../input/options.ts';
import type { Context } from '../kernel/context.ts';
import { BodyRecord } from '../kernel/generated/bindings.ts';
import { vector } from '../kernel/vector.ts';
import { Quat, type QuatLike, readQuat } from '../math/quat.ts';
import { Vec3, type Vec3Like } from '../math/vec3.ts';
import type { Shape } from '../shapes/shape.ts';
import {
  BODY_RULES,
  BODY_TYPES,
  type BodyTypeName,
  massFrom,
  requireDynamic,
  requireMovable,
  speed,
} from './body-options.ts';
import { Collider, surfaceNumber } from './collider.ts';
import { inertiaOf, setInertia, spinFrom } from './inertia.ts';
import { centerOf, KernelShape } from './kernel-shape.ts';

/** Reading a rotation and giving it back can change it by this much. */
const STILL = 1e-15;

const TYPE_NAMES: Record<number, BodyTypeName> = Object.fromEntries(
  Object.entries(BODY_TYPES).map(([name, type]) => [type, name as BodyTypeName]),
);

/** A rigid body. */
export class Body extends Collider<BodyRecord> {
  readonly shape: Shape;
  readonly #shape: KernelShape;
  /** Its centre of mass in its own frame. */
  readonly #center: Vec3;

  /** @internal */
  constructor(context: Context, options: unknown) {
    const given = readOptions('addBody', options, BODY_RULES, ['shape']);
    const { type = 'dynamic', shape: geometry, position = Vec3.ZERO, rotation = Quat.IDENTITY } = given;
    const mass = massFrom('addBody: ', geometry, given.mass, given.density);
    if (type === 'dynamic') requireDynamic('addBody: ', geometry, mass);
    requireMovable('addBody: velocity', type, given.velocity);
    requireMovable('addBody: angularVelocity', type, given.angularVelocity);
    surfaceNumber(context, given.surface);

    const shape = KernelShape.acquire(context, geometry);
    const record = new BodyRecord(context.heap, shape.addBody());
    super(context, 'body', record, given);
    this.shape = geometry.shape;
    this.#shape = shape;
    this.#center = centerOf(geometry);
    this.#place(record, position, rotation);
    record.isPlaced = false;
    setInertia(record, geometry, mass);
    record.isWeighed = given.mass !== undefined || given.density !== undefined;
    record.velocity = given.velocity ?? Vec3.ZERO;
    record.spin = given.angularVelocity ?? Vec3.ZERO;
    record.rollingFriction = given.rollingFriction ?? 0;
    record.spinningFriction = given.spinningFriction ?? 0;
    record.damping = given.damping ?? 0;
    record.angularDamping = given.angularDamping ?? 0;
    record.sensor = given.sensor ?? false;
    this.#become(type);
  }

  #become(type: BodyTypeName): void {
    if (type === 'dynamic') this.#shape.wrap();
    if (type !== this.type) this.context.kernel.setBodyType(this.address, BODY_TYPES[type]);
    this.revise();
  }

  #place(record: BodyRecord, position: Vec3, rotation: Quat): void {
    record.position = position.add(rotation.rotate(this.#center));
    record.rotation = rotation;
    record.hasTarget = false;
    record.isPlaced = true;
  }

  /** @internal */
  protected revise(): void {
    this.context.kernel.reviseBody(this.address);
  }

  #stir(): void {
    this.context.kernel.stir(this.address);
  }

  get type(): BodyTypeName {
    return TYPE_NAMES[this.read('type').type];
  }
  set type(value: BodyTypeName) {
    const { mass } = this.edit('type');
    const type = BODY_RULES.type('body.type', value);
    if (type === 'dynamic') requireDynamic('body.', this.#shape.geometry, mass);
    this.#become(type);
  }

  /** Of the shape's own origin, in m. Setting it puts the body there at once. */
  get position(): Vec3 {
    const record = this.read('position');
    return this.#center.lengthSquared() > 0
      ? record.position.subtract(record.rotation.rotate(this.#center))
      : record.position;
  }
  set position(value: Vec3Like) {
    const record = this.edit('position');
    this.#place(record, vector('body.position', value), record.rotation);
    this.revise();
  }

  get rotation(): Quat {
    return this.read('rotation').rotation;
  }
  set rotation(value: QuatLike) {
    this.#place(this.edit('rotation'), this.position, readQuat('body.rotation', value));
    this.revise();
  }

  /** In the world, in m. */
  get centerOfMass(): Vec3 {
    return this.read('centerOfMass').position;
  }

  /** Of the centre of mass, in m/s. */
  get velocity(): Vec3 {
    return this.read('velocity').velocity;
  }
  set velocity(value: Vec3Like) {
    this.#setMotion('velocity', 'velocity', value);
  }

  /** rad/s about the world's axes. */
  get angularVelocity(): Vec3 {
    return this.read('angularVelocity').spin;
  }
  set angularVelocity(value: Vec3Like) {
    this.#setMotion('angularVelocity', 'spin', value);
  }

  #setMotion(member: string, field: 'velocity' | 'spin', value: unknown): void {
    const record = this.edit(member);
    const velocity = speed(this.label(member), value);
    requireMovable(this.label(member), this.type, velocity);
    record[field] = velocity;
    record.hasTarget = false;
    this.#stir();
  }

  /** kg. */
  get mass(): number {
    return this.read('mass').mass;
  }
  set mass(value: number) {
    this.#weigh(this.edit('mass'), BODY_RULES.mass('body.mass', value));
  }

  /** kg/m³; 0 for a shape that encloses nothing. */
  get density(): number {
    const { mass } = this.read('density');
    return this.volume && mass / this.volume;
  }
  set density(value: number) {
    this.#weigh(this.edit('density'), BODY_RULES.density('body.density', value) * this.volume);
  }

  #weigh(record: BodyRecord, mass: number): void {
    if (this.type === 'dynamic') requireDynamic('body.', this.#shape.geometry, mass);
    setInertia(record, this.#shape.geometry, mass);
    record.isWeighed = this.context.world.forcesChanged = true;
    this.revise();
  }

  /** m³; 0 for a plane, a heightfield or an open mesh. */
  get volume(): number {
    this.read('volume');
    return this.#shape.geometry.solid?.volume ?? 0;
  }

  /** Three rows of three, in kg·m², about the centre of mass and along the body's own axes. */
  get inertia(): number[][] {
    return inertiaOf(this.#shape.geometry, this.read('inertia').mass);
  }

  get rollingFriction(): number {
    return this.read('rollingFriction').rollingFriction;
  }
  set rollingFriction(value: number) {
    this.write('rollingFriction', BODY_RULES.rollingFriction, value);
    this.revise();
  }

  get spinningFriction(): number {
    return this.read('spinningFriction').spinningFriction;
  }
  set spinningFriction(value: number) {
    this.write('spinningFriction', BODY_RULES.spinningFriction, value);
    this.revise();
  }

  get sensor(): boolean {
    return this.read('sensor').sensor;
  }
  set sensor(value: boolean) {
    this.write('sensor', BODY_RULES.sensor, value);
    this.revise();
  }

  /** 1/s. */
  get damping(): number {
    return this.read('damping').damping;
  }
  set damping(value: number) {
    this.write('damping', BODY_RULES.damping, value);
  }

  /** 1/s. */
  get angularDamping(): number {
    return this.read('angularDamping').angularDamping;
  }
  set angularDamping(value: number) {
    this.write('angularDamping', BODY_RULES.angularDamping, value);
  }

  /** Whether it is dynamic, and has come to rest and stopped costing time. */
  get sleeping(): boolean {
    return this.read('sleeping').slot === 0 && this.type === 'dynamic';
  }

  /** @internal Whether the last step left it alone. */
  get isIdle(): boolean {
    return !this.removed && this.read('sleeping').awakeIn !== this.context.world.stepCount;
  }

  wake(): void {
    this.edit('wake');
    this.#stir();
  }

  /** The velocity in m/s of the body's point that is at this point of the world. */
  velocityAt(point: Vec3Like): Vec3 {
    const { velocity, spin, position } = this.read('velocityAt');
    return velocity.add(spin.cross(vector('body.velocityAt: point', point).subtract(position)));
  }

  /** A point of the body's own frame, in the world. */
  toWorld(point: Vec3Like): Vec3 {
    this.read('toWorld');
    return this.pointAt(vector('body.toWorld: point', point).subtract(this.#center));
  }

  /** A point of the world, in the body's own frame. */
  toLocal(point: Vec3Like): Vec3 {
    this.read('toLocal');
    return this.ownArmTo(vector('body.toLocal: point', point)).add(this.#center);
  }

  /** @internal Its centre of mass in its own frame. */
  get ownCenter(): Vec3 {
    return this.#center;
  }

  /** @internal From the centre of mass to a point of the world, along the body's own axes. */
  ownArmTo(point: Vec3): Vec3 {
    return this.rotation.conjugate().rotate(point.subtract(this.centerOfMass));
  }

  /** @internal The reverse of that. */
  pointAt(ownArm: Vec3): Vec3 {
    return this.centerOfMass.add(this.rotation.rotate(ownArm));
  }

  /** Takes a kinematic body to a pose during the next step, pushing what is in its way, and then stops it. */
  moveTo(position: Vec3Like, rotation?: QuatLike): void {
    const record = this.edit('moveTo');
    if (this.type !== 'kinematic') throw invalid("body.moveTo: the body's type", this.type, "it must be 'kinematic'");
    const turned = rotation === undefined ? record.rotation : readQuat('body.moveTo: rotation', rotation);
    const target = vector('body.moveTo: position', position).add(turned.rotate(this.#center));
    speed(
      'body.moveTo: the velocity that results',
      target.subtract(record.position).divide(this.context.world.timeStep),
    );
    const stays = target.equals(record.position, 0) && turned.equals(record.rotation, STILL);
    if (stays && record.slot === 0) return;
    Object.assign(record, { target, targetRotation: turned, hasTarget: true });
    this.#stir();
  }

  #momentOf(call: string, record: BodyRecord, push: Vec3, point: unknown): Vec3 {
    return point === undefined ? Vec3.ZERO : vector(`body.${call}: point`, point).subtract(record.position).cross(push);
  }

  /** Adds a force in N at a point of the world, which acts through the next step and is then cleared. */
  applyForce(force: Vec3Like, point?: Vec3Like): void {
    const record = this.edit('applyForce');
    const checked = vector('body.applyForce: force', force);
    this.#load(record, checked, this.#momentOf('applyForce', record, checked, point));
  }

  /** The same for a torque in N·m. */
  applyTorque(torque: Vec3Like): void {
    this.#load(this.edit('applyTorque'), Vec3.ZERO, vector('body.applyTorque: torque', torque));
  }

  #load(record: BodyRecord, force: Vec3, torque: Vec3): void {
    if (this.type !== 'dynamic') return;
    record.force = record.force.add(force);
    record.givenTorque = record.givenTorque.add(torque);
    this.#stir();
  }

  clearForces(): void {
    const record = this.edit('clearForces');
    record.force = record.givenTorque = Vec3.ZERO;
  }

  /** Changes its momentum at once, in N·s, at a point of the world. */
  applyImpulse(impulse: Vec3Like, point?: Vec3Like): void {
    const record = this.edit('applyImpulse');
    const checked = vector('body.applyImpulse: impulse', impulse);
    this.#kick('applyImpulse', record, checked, this.#momentOf('applyImpulse', record, checked, point));
  }

  /** Changes its angular momentum at once, in N·m·s. */
  applyAngularImpulse(impulse: Vec3Like): void {
    const record = this.edit('applyAngularImpulse');
    this.#kick('applyAngularImpulse', record, Vec3.ZERO, vector('body.applyAngularImpulse: impulse', impulse));
  }

  #kick(call: string, record: BodyRecord, impulse: Vec3, moment: Vec3): void {
    if (this.type !== 'dynamic') return;
    const velocity = speed(
      `body.${call}: the velocity that results`,
      record.velocity.addScaled(impulse, record.inverseMass),
    );
    record.spin = speed(`body.${call}: the spin that results`, record.spin.add(spinFrom(record, moment)));
    record.velocity = velocity;
    this.#stir();
  }

  /** @internal */
  protected release(address: number): void {
    this.context.kernel.removeBody(address);
    this.#shape.release();
  }
}
