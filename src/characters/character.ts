import type { Deformable } from '../deformables/deformable.ts';
import { limited, nonNegative } from '../input/options.ts';
import type { Archive } from '../kernel/archive.ts';
import type { Context } from '../kernel/context.ts';
import { BodyRecord, BodyType, CharacterRecord, FootingRecord } from '../kernel/generated/bindings.ts';
import { Vec3 } from '../math/vec3.ts';
import type { Spatial } from '../rigid/body.ts';
import { speed as withinSpeedLimit } from '../rigid/body-options.ts';
import { Collider, surfaceNumber } from '../rigid/collider.ts';
import { type Contact, contactsOf } from '../rigid/contacts.ts';
import type { Dimension } from '../rigid/dimension.ts';
import { ALL_AXES, ROTATION_BITS } from '../rigid/locks.ts';
import { characterReader, characterRules, requireRoomForCaps } from './options.ts';

const OFFSETS = BodyRecord.offsets;

/** What a character stands on. */
export interface Ground<D extends Dimension = Spatial> {
  readonly target: D['body'] | Character<D> | Deformable<D>;
  /** m. */
  readonly point: D['vector'];
  /** A unit vector out of the target. On the edge of a stair it leans towards the character. */
  readonly normal: D['vector'];
  /** Of the target's surface at that point, in m/s. */
  readonly velocity: D['vector'];
}

/** kg/m³, or kg/m² in 2D. A capsule is far roomier than a person, and would float like a cork. */
const DENSITY = 950;

type Setting = 'stepHeight' | 'maxSlope' | 'friction' | 'airControl';

/** An upright capsule that walks and jumps. Up is against gravity. */
export class Character<D extends Dimension = Spatial> extends Collider<BodyRecord, D['vector']> {
  readonly #controller: CharacterRecord;

  /** @internal */
  constructor(context: Context, options: unknown) {
    const given = characterReader(context.space)(options);
    const { height = 1.8, radius = height / 6, stepHeight = (radius / 0.3) * 0.35, mass = 80 } = given;
    const { maxSlope = 0.8, friction = 1, airControl = 2, position = Vec3.ZERO, velocity = Vec3.ZERO } = given;
    const { heap, kernel } = context;
    requireRoomForCaps('addCharacter: height', height, radius);
    surfaceNumber(context, given.surface);
    const controller = new CharacterRecord(heap, kernel.addCharacter());
    const record = new BodyRecord(heap, kernel.bodyOfCharacter(controller.address));
    // The controller gives its contacts their friction.
    super(context, record, { ...given, friction: 0 });
    this.#controller = controller;
    Object.assign(controller, { radius, height, targetHeight: height, stepHeight, maxSlope, friction, airControl });
    record.position = position.addScaled(controller.up, height / 2);
    record.velocity = velocity;
    record.locks = ALL_AXES << ROTATION_BITS;
    kernel.setBodyType(record.address, BodyType.Dynamic);
    this.mass = mass;
  }

  get kind(): 'character' {
    return 'character';
  }

  get #rules(): ReturnType<typeof characterRules> {
    return characterRules(this.context.space);
  }

  /** @internal The controller's record, to read for the named member. */
  controller(member: string): CharacterRecord {
    this.read(member);
    return this.#controller;
  }

  /** @internal */
  protected revise(): void {
    this.context.kernel.reviseCharacter(this.#controller.address);
  }

  #set(member: Setting, value: unknown): void {
    this.edit(member);
    if (this.#rules[member](this.memberName(member), value) === this.#controller[member]) return;
    this.#controller[member] = value as number;
    this.wake();
  }

  /** Walks at this velocity over the ground, in m/s, until told otherwise. Its part along gravity is ignored. */
  walk(velocity: D['vectorLike']): void {
    this.edit('walk');
    const checked = this.#rules.velocity('character.walk: velocity', velocity);
    if (checked.equals(this.#controller.walk, 0)) return;
    this.#controller.walk = checked;
    this.wake();
  }

  /** What `walk` was last given, in m/s. */
  get walkVelocity(): D['vector'] {
    return this.showVector(this.controller('walkVelocity').walk);
  }

  /** Leaves the ground at this upward speed, in m/s. In the air it does nothing, and returns false. */
  jump(speed: number): boolean {
    const name = 'character.jump: speed';
    this.edit('jump');
    return Boolean(this.context.kernel.jump(this.#controller.address, limited(name, nonNegative(name, speed), 1e15)));
  }

  /** What it stands on, or `null` in the air and on a slope that is too steep. */
  get ground(): Ground<D> | null {
    const { heap, kernel, things } = this.context;
    this.settled('ground');
    const { target, point, normal, velocity } = new FootingRecord(heap, kernel.findFootingOf(this.#controller.address));
    if (!target) return null;
    return Object.freeze({
      target: things.get(target) as Ground<D>['target'],
      point: this.showVector<D['vector']>(point),
      normal: this.showVector<D['vector']>(normal),
      velocity: this.showVector<D['vector']>(velocity),
    });
  }

  /** What touched it in the last step, as for a body. */
  get contacts(): Contact<D>[] {
    this.settled('contacts');
    return contactsOf(this);
  }

  /** Of its feet, in m. Setting it puts the character there at once. */
  get position(): D['vector'] {
    const { up, height } = this.controller('position');
    return this.showVector(this.read('position').position.addScaled(up, -height / 2));
  }

  set position(value: D['vectorLike']) {
    const record = this.edit('position');
    const { up, height } = this.#controller;
    record.position = this.#rules.position('character.position', value).addScaled(up, height / 2);
    record.isPlaced = true;

    this.revise();
  }

  /** The middle of its capsule, in m. */
  get centerOfMass(): D['vector'] {
    return this.showField('centerOfMass', OFFSETS.position);
  }

  /** In the world, in m/s. Setting it throws the character, as for a double jump or a knock-back. */
  get velocity(): D['vector'] {
    return this.showField('velocity', OFFSETS.velocity);
  }

  set velocity(value: D['vectorLike']) {
    this.write('velocity', this.#rules.velocity, value);
    this.wake();
  }

  /** Changes its momentum at once, in N·s. */
  applyImpulse(impulse: D['vectorLike']): void {
    const { velocity, mass } = this.edit('applyImpulse');
    const change = this.context.space.vector('character.applyImpulse: impulse', impulse).divide(mass);
    this.velocity = this.showVector(
      withinSpeedLimit('character.applyImpulse: the velocity that results', velocity.add(change)),
    );
  }

  /** @internal From its feet to its centre, along its own axes.  */
  get ownCenter(): Vec3 {
    return new Vec3(0, this.#controller.height / 2, 0);
  }

  /** A unit vector from its feet to its head: against gravity as of its last step, or the last gravity that there was. */
  get up(): D['vector'] {
    return this.showVector(this.controller('up').up);
  }

  /** m. */
  get radius(): number {
    return this.controller('radius').radius;
  }

  /** What it is now, in m. Its feet stay where they are, and growing waits until there is room. */
  get height(): number {
    return this.controller('height').height;
  }

  set height(value: number) {
    const name = 'character.height';
    const controller = this.#controller;
    this.edit('height');
    controller.targetHeight = requireRoomForCaps(name, this.#rules.height(name, value), controller.radius);
    if (value !== controller.height) this.context.kernel.resizeCharacter(controller.address);
  }

  /** What `height` was last set to, in m. */
  get targetHeight(): number {
    return this.controller('targetHeight').targetHeight;
  }

  /** kg. */
  get mass(): number {
    return this.read('mass').mass;
  }

  set mass(value: number) {
    this.write('mass', this.#rules.mass, value).volume = value / DENSITY;
    this.revise();
  }

  /** m. */
  get stepHeight(): number {
    return this.controller('stepHeight').stepHeight;
  }

  set stepHeight(value: number) {
    this.#set('stepHeight', value);
  }

  /** rad. */
  get maxSlope(): number {
    return this.controller('maxSlope').maxSlope;
  }

  set maxSlope(value: number) {
    this.#set('maxSlope', value);
  }

  /** The most that it pushes or resists with, as a multiple of its weight. */
  override get friction(): number {
    return this.controller('friction').friction;
  }

  override set friction(value: number) {
    this.#set('friction', value);
  }

  /** A multiple of gravity. */
  get airControl(): number {
    return this.controller('airControl').airControl;
  }

  set airControl(value: number) {
    this.#set('airControl', value);
  }

  /** Whether it has stood still for a while, and stopped costing time. */
  get sleeping(): boolean {
    return this.read('sleeping').isAsleep;
  }

  wake(): void {
    this.context.kernel.stir(this.edit('wake').address);
  }

  /** @internal */
  override exchange(archive: Archive): void {
    super.exchange(archive);
    this.#controller.address = archive.value(this.#controller.address);
  }

  /** @internal */
  protected release(): void {
    this.context.kernel.removeCharacter(this.#controller.address);
  }
}
