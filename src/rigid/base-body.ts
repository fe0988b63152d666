import { invalid } from '../input/error.ts';
import type { Coordinates } from '../input/read.ts';
import type { Context } from '../kernel/context.ts';
import { BodyRecord, BodyType } from '../kernel/generated/bindings.ts';
import { Quat } from '../math/quat.ts';
import { Vec3 } from '../math/vec3.ts';
import { type BodyPlan, requireMovable, speed } from './body-options.ts';
import { type Contact, contactsOf } from './contacts.ts';
import type { Dimension } from './dimension.ts';
import type { Form } from './form.ts';
import { spinFrom } from './inertia.ts';
import { isOrigin, placeCenter } from './kernel-shape.ts';
import { ALL_AXES, ROTATION_BITS, showLocks } from './locks.ts';
import { ShapedBody } from './shaped-body.ts';

/** Reading a rotation and giving it back can change it by this much. */
const STILL = 1e-15;

const OFFSETS = BodyRecord.offsets;

/** What rigid bodies have in 3D and 2D alike. */
export abstract class BaseBody<D extends Dimension = Dimension> extends ShapedBody<D> {
  /** @internal `plane` is what the form of a plane in 2D has besides. */
  constructor(context: Context, given: BodyPlan, plane?: Partial<Form>) {
    super(context, given, plane);
    const { type = 'dynamic', position = Vec3.ZERO, rotation = Quat.IDENTITY } = given;
    const record = this.read('addBody');
    this.#place(record, position, rotation);
    record.isPlaced = false;
    record.velocity = given.velocity ?? Vec3.ZERO;
    record.spin = given.angularVelocity ?? Vec3.ZERO;
    record.rollingFriction = given.rollingFriction ?? 0;
    record.spinningFriction = given.spinningFriction ?? 0;
    record.damping = given.damping ?? 0;
    record.angularDamping = given.angularDamping ?? 0;
    record.isMadeSensor = given.sensor ?? false;
    record.locks = (given.lockPosition ?? 0) | ((given.lockRotation ?? 0) << ROTATION_BITS);
    record.gravityScale = given.gravityScale ?? 1;
    if (given.surfaceVelocity) this.#setSurfaceVelocity(record, given.surfaceVelocity);
    if (given.oneWay) this.#setOneWay(record, given.oneWay);
    this.become(type);
  }

  get kind(): 'body' {
    return 'body';
  }

  #place(record: BodyRecord, position: Coordinates, rotation: Quat): void {
    record.position = placeCenter(this.ownCenter, position, rotation);
    record.rotation = rotation;
    record.hasTarget = false;
    record.isPlaced = true;
  }

  #stir(): void {
    this.context.kernel.stir(this.address);
  }

  /** After a change of its velocities. */
  #stirWithin(record: BodyRecord): void {
    if (record.locks !== 0) this.context.kernel.setBodyLocks(this.address, record.locks);
    this.#stir();
  }

  /** Of the shape's own origin, in m. Setting it puts the body there at once. */
  get position(): D['vector'] {
    return this.isCentered ? this.showField('position', OFFSETS.position) : this.#showOrigin();
  }
  set position(value: D['vectorLike']) {
    const record = this.edit('position');
    this.#place(record, this.context.space.coordinates('body.position', value), record.rotation);
    this.revise();
  }

  #showOrigin(): D['vector'] {
    return this.showVector(this.#originOf(this.read('position')));
  }

  #originOf(record: BodyRecord): Vec3 {
    return this.isCentered ? record.position : record.position.subtract(record.rotation.rotate(this.ownCenter));
  }

  /** @internal Turns it about its shape's origin, at once. */
  protected setRotation(member: string, value: unknown): void {
    const record = this.edit(member);
    this.#place(record, this.#originOf(record), this.#readRotation(this.memberName(member), value));
    this.revise();
  }

  /** The rule for a caller's rotation, which gives that of the kernel's frame for the body. */
  #readRotation(name: string, value: unknown): Quat {
    const turn = this.context.space.rotation(name, value);
    return this.form.tilt ? turn.multiply(this.form.tilt) : turn;
  }

  /** In the world, in m. */
  get centerOfMass(): D['vector'] {
    return this.showField('centerOfMass', OFFSETS.position);
  }

  /** Of the centre of mass, in m/s. */
  get velocity(): D['vector'] {
    return this.showField('velocity', OFFSETS.velocity);
  }
  set velocity(value: D['vectorLike']) {
    this.#setMotion('velocity', 'velocity', value);
  }

  /** rad/s, about the world's axes. */
  get angularVelocity(): D['spin'] {
    return this.context.space.showSpin(this.read('angularVelocity').spin);
  }
  set angularVelocity(value: D['spinLike']) {
    this.#setMotion('angularVelocity', 'spin', value);
  }

  #setMotion(member: 'velocity' | 'angularVelocity', field: 'velocity' | 'spin', value: unknown): void {
    const record = this.edit(member);
    const velocity = this.rules[member](this.memberName(member), value);
    requireMovable(this.context.space, this.memberName(member), this.type, velocity);
    // A body that `moveTo` has moved was about to stop, so it keeps only the motion that it is given now.
    if (record.hasArrived) record.velocity = record.spin = Vec3.ZERO;
    record[field] = velocity;
    record.hasTarget = record.hasArrived = false;
    this.#stirWithin(record);
  }

  /** Whether it cannot move along the world's axes: `true` or `false` for them all, or else one for each. */
  get lockPosition(): D['positionLocks'] {
    return showLocks(this.read('lockPosition').locks & ALL_AXES, this.context.space.dimensions);
  }
  set lockPosition(value: D['positionLocks']) {
    this.#lock('lockPosition', 0, value);
  }

  /** The same for turning about them. */
  get lockRotation(): D['rotationLocks'] {
    return showLocks(this.read('lockRotation').locks >> ROTATION_BITS, 3);
  }
  set lockRotation(value: D['rotationLocks']) {
    this.#lock('lockRotation', ROTATION_BITS, value);
  }

  #lock(member: 'lockPosition' | 'lockRotation', first: number, value: unknown): void {
    const record = this.edit(member);
    const locks = (record.locks & ~(ALL_AXES << first)) | (this.rules[member](this.memberName(member), value) << first);
    if (locks === record.locks) return;
    this.context.kernel.setBodyLocks(this.address, locks);
    this.revise();
  }

  /** The multiple of the world's gravity that acts on it. */
  get gravityScale(): number {
    return this.read('gravityScale').gravityScale;
  }
  set gravityScale(value: number) {
    this.write('gravityScale', this.rules.gravityScale, value);
    this.#stir();
  }

  /** The velocity at which its surface slides, in its own frame, in m/s. */
  get surfaceVelocity(): D['vector'] {
    return this.showVector(this.fromKernelAxes(this.read('surfaceVelocity').surfaceVelocity));
  }
  set surfaceVelocity(value: D['vectorLike']) {
    this.#setSurfaceVelocity(this.edit('surfaceVelocity'), this.rules.surfaceVelocity('body.surfaceVelocity', value));
    this.revise();
  }

  #setSurfaceVelocity(record: BodyRecord, velocity: Vec3): void {
    record.surfaceVelocity = this.toKernelAxes(velocity);
    record.isConveyor = !isOrigin(velocity);
  }

  /** The unit direction, in its own frame, of the side from which it is solid; `null` if it is from all. */
  get oneWay(): D['vector'] | null {
    const { isOneWay, oneWay } = this.read('oneWay');
    return isOneWay ? this.showVector(this.fromKernelAxes(oneWay)) : null;
  }
  set oneWay(value: D['vectorLike'] | null) {
    this.#setOneWay(this.edit('oneWay'), this.rules.oneWay('body.oneWay', value));
    this.revise();
  }

  #setOneWay(record: BodyRecord, direction: Vec3 | null): void {
    record.oneWay = this.toKernelAxes(direction ?? Vec3.ZERO);
    record.isOneWay = direction !== null;
  }

  /** The torque against rolling, as a share of normal force × radius. */
  get rollingFriction(): number {
    return this.read('rollingFriction').rollingFriction;
  }
  set rollingFriction(value: number) {
    this.write('rollingFriction', this.rules.rollingFriction, value);
    this.revise();
  }

  /** Whether it only reports contacts. */
  get sensor(): boolean {
    return this.read('sensor').isMadeSensor;
  }
  set sensor(value: boolean) {
    this.edit('sensor').isMadeSensor = this.rules.sensor('body.sensor', value);
    this.revise();
  }

  /** 1/s. */
  get damping(): number {
    return this.read('damping').damping;
  }
  set damping(value: number) {
    this.write('damping', this.rules.damping, value);
  }

  /** 1/s. */
  get angularDamping(): number {
    return this.read('angularDamping').angularDamping;
  }
  set angularDamping(value: number) {
    this.write('angularDamping', this.rules.angularDamping, value);
  }

  /** Whether it is dynamic, and has come to rest and stopped costing time. */
  get sleeping(): boolean {
    return this.read('sleeping').isAsleep;
  }

  wake(): void {
    this.edit('wake');
    this.#stir();
  }

  /** What touched it in the last step: an entry for each point. A sleeper keeps those that it fell asleep with. */
  get contacts(): Contact<D>[] {
    this.settled('contacts');
    return contactsOf(this);
  }

  /** The velocity in m/s of the body's point that is at this point of the world. */
  velocityAt(point: D['vectorLike']): D['vector'] {
    const { velocity, spin, position } = this.read('velocityAt');
    return this.showVector(
      velocity.add(spin.cross(this.context.space.vector('body.velocityAt: point', point).subtract(position))),
    );
  }

  /** A point of the body's own frame, in the world. */
  toWorld(point: D['vectorLike']): D['vector'] {
    this.read('toWorld');
    return this.showVector(this.pointAt(this.armOf(this.context.space.vector('body.toWorld: point', point))));
  }

  /** A point of the world, in the body's own frame. */
  toLocal(point: D['vectorLike']): D['vector'] {
    this.read('toLocal');
    return this.showVector(this.ownPointAt(this.ownArmTo(this.context.space.vector('body.toLocal: point', point))));
  }

  /** @internal Its centre of mass in the world. */
  get kernelPosition(): Vec3 {
    return this.read('centerOfMass').position;
  }

  /** @internal From the centre of mass to a point of its shape, along the axes of the kernel's frame for the body. */
  armOf(ownPoint: Vec3): Vec3 {
    return this.toKernelAxes(ownPoint).subtract(this.ownCenter);
  }

  /** @internal The reverse of that. */
  ownPointAt(ownArm: Vec3): Vec3 {
    return this.fromKernelAxes(ownArm.add(this.ownCenter));
  }

  /** @internal The same arm, to a point of the world. */
  ownArmTo(point: Vec3): Vec3 {
    const { rotation, position } = this.read('rotation');
    return rotation.conjugate().rotate(point.subtract(position));
  }

  /** @internal The reverse of that. */
  pointAt(ownArm: Vec3): Vec3 {
    const { rotation, position } = this.read('rotation');
    return position.add(rotation.rotate(ownArm));
  }

  /**
   * Takes a kinematic body to a pose during the next step, pushing what is in its way. Its velocities are then those of
   * that move, and it stops there unless it is moved again.
   */
  moveTo(position: D['vectorLike'], rotation?: D['rotationLike']): void {
    const record = this.edit('moveTo');
    if (this.type !== 'kinematic') throw invalid("body.moveTo: the body's type", this.type, "it must be 'kinematic'");
    const name = `body.moveTo: ${this.context.space.rotationKey}`;
    const turned = rotation === undefined ? record.rotation : this.#readRotation(name, rotation);
    const target = placeCenter(this.ownCenter, this.context.space.vector('body.moveTo: position', position), turned);
    speed(
      'body.moveTo: the velocity that results',
      target.subtract(record.position).divide(this.context.world.timeStep),
    );
    const stays = target.equals(record.position, 0) && turned.equals(record.rotation, STILL);
    if (stays && record.slot === 0) return;
    record.target = target;
    record.targetRotation = turned;
    record.hasTarget = true;
    this.#stir();
  }

  /** `name` is that of the point. Without one, a push has no moment. */
  #momentOf(name: string, record: BodyRecord, push: Coordinates, point: unknown): Vec3 | undefined {
    return point === undefined
      ? undefined
      : this.context.space.vector(name, point).subtract(record.position).cross(push);
  }

  /** Adds a force in N at a point of the world, which acts through the next step and is then cleared. */
  applyForce(force: D['vectorLike'], point?: D['vectorLike']): void {
    const record = this.edit('applyForce');
    const checked = this.context.space.coordinates('body.applyForce: force', force);
    this.#load(record, checked, this.#momentOf('body.applyForce: point', record, checked, point));
  }

  /** The same for a torque in N·m. */
  applyTorque(torque: D['spinLike']): void {
    this.#load(this.edit('applyTorque'), undefined, this.context.space.spin('body.applyTorque: torque', torque));
  }

  #load({ heap, address, type }: BodyRecord, force?: Coordinates, torque?: Coordinates): void {
    if (type !== BodyType.Dynamic) return;
    if (force) heap.addVector(address + OFFSETS.force, force);
    if (torque) heap.addVector(address + OFFSETS.givenTorque, torque);
    this.#stir();
  }

  clearForces(): void {
    const record = this.edit('clearForces');
    record.force = record.givenTorque = Vec3.ZERO;
  }

  /** Changes its momentum at once, in N·s, at a point of the world. */
  applyImpulse(impulse: D['vectorLike'], point?: D['vectorLike']): void {
    const record = this.edit('applyImpulse');
    const checked = this.context.space.vector('body.applyImpulse: impulse', impulse);
    this.#kick('applyImpulse', record, checked, this.#momentOf('body.applyImpulse: point', record, checked, point));
  }

  /** Changes its angular momentum at once, in N·m·s. */
  applyAngularImpulse(impulse: D['spinLike']): void {
    const record = this.edit('applyAngularImpulse');
    this.#kick(
      'applyAngularImpulse',
      record,
      Vec3.ZERO,
      this.context.space.spin('body.applyAngularImpulse: impulse', impulse),
    );
  }

  #kick(call: string, record: BodyRecord, impulse: Vec3, moment?: Vec3): void {
    if (this.type !== 'dynamic') return;
    const velocity = speed(
      `body.${call}: the velocity that results`,
      record.velocity.addScaled(impulse, record.inverseMass),
    );
    if (moment) record.spin = speed(`body.${call}: the spin that results`, record.spin.add(spinFrom(record, moment)));
    record.velocity = velocity;
    this.#stirWithin(record);
  }
}
