import { anything, flag, nonNegative, optionsReader, positive } from '../input/options.ts';
import type { Context } from '../kernel/context.ts';
import { ParticleRecord } from '../kernel/generated/bindings.ts';
import { perSpace, type Space } from '../kernel/space.ts';
import { vector } from '../kernel/vector.ts';
import { Vec3 } from '../math/vec3.ts';
import type { Spatial } from '../rigid/body.ts';
import { COLLIDER_RULES, Collider, type ColliderOptions } from '../rigid/collider.ts';
import type { Dimension } from '../rigid/dimension.ts';

const OFFSETS = ParticleRecord.offsets;

export interface ParticleOptions<D extends Dimension = Spatial> extends ColliderOptions {
  /** m. Default: the origin. */
  position?: D['vectorLike'];
  /** m/s. Default: at rest. */
  velocity?: D['vectorLike'];
  /** kg. Default 1. */
  mass?: number;
  /** m. Default 0: a point, which hits bodies and balls but not other points. */
  radius?: number;
  /** The decay rate of velocity, in 1/s. Default 0. */
  damping?: number;
  /** Default false. */
  pinned?: boolean;
  userData?: unknown;
}

const RULES = {
  mass: positive,
  radius: nonNegative,
  ...COLLIDER_RULES,
  damping: nonNegative,
  pinned: flag,
  userData: anything,
};

const readerIn = /* @__PURE__ */ perSpace((space: Space) =>
  optionsReader('addParticle', { position: space.coordinates, velocity: space.coordinates, ...RULES }),
);

/** A pinned ball that holds nothing and is moved by more radii than this in one step is put there, and hits nothing on the way. */
const JUMP_RADII = 8;

/** A point mass, or with a radius a ball (in 2D a disc) that slides without turning. */
export class Particle<D extends Dimension = Spatial> extends Collider<ParticleRecord, D['vector']> {
  /** @internal */
  constructor(context: Context, options: unknown) {
    const given = readerIn(context.space)(options);
    const record = new ParticleRecord(context.heap, context.kernel.addParticle());
    super(context, record, given);
    record.position = given.position ?? Vec3.ZERO;
    record.velocity = given.velocity ?? Vec3.ZERO;
    record.mass = given.mass ?? 1;
    record.radius = given.radius ?? 0;
    record.damping = given.damping ?? 0;
    record.inverseMass = 1 / record.mass;
    if (given.pinned) this.pin();
  }

  get kind(): 'particle' {
    return 'particle';
  }

  /** @internal */
  protected revise(): void {
    this.context.kernel.reviseParticle(this.address);
  }

  /** @internal Any change may set it moving. */
  protected override edit(member: string): ParticleRecord {
    const record = super.edit(member);
    if (record.hasForces || record.stillTime > 0 || record.isAsleep) this.context.kernel.stir(this.address);
    return record;
  }

  /** Whether it is at rest and costs no time. Any change, or anything that comes near, wakes it. */
  get sleeping(): boolean {
    return this.read('sleeping').isAsleep;
  }

  /** m. A pinned particle that is given a position travels there during the next step, and drags what hangs on it. */
  get position(): D['vector'] {
    const { offsets } = ParticleRecord;
    return this.showField('position', this.read('position').pinned ? offsets.target : offsets.position);
  }
  set position(value: D['vectorLike']) {
    this.#moveTo(this.edit('position'), this.context.space.vector('particle.position', value));
  }

  /** @internal Its position as the kernel has it. */
  get kernelPosition(): Vec3 {
    const record = this.read('position');
    return record.pinned ? record.target : record.position;
  }

  #moveTo(record: ParticleRecord, position: Vec3): void {
    const { world } = this.context;
    const isLooseBall = record.radius > 0 && this.dependents.size === 0;
    const jumps = isLooseBall && position.distanceTo(record.position) > JUMP_RADII * record.radius;
    if (record.pinned) {
      record.target = position;
    }
    if (!record.pinned || jumps) {
      record.position = position;
      record.linksDisturbed = record.needsBox = true;
    }
    if (record.linkCount > 0) world.linksEdited = true;
    this.context.kernel.showMove(this.address);
    this.context.expireOutputs();
  }

  /** m/s. Always zero while pinned. */
  get velocity(): D['vector'] {
    return this.showField('velocity', OFFSETS.velocity);
  }
  set velocity(value: D['vectorLike']) {
    const record = this.edit('velocity');
    const velocity = this.context.space.coordinates('particle.velocity', value);
    if (!record.pinned) record.velocity = velocity;
  }

  /** m/s², from everything that acted on it at the end of the last step, rods and contacts too. */
  get acceleration(): D['vector'] {
    return this.showVector(this.read('acceleration').netAcceleration);
  }

  /** kg. */
  get mass(): number {
    return this.read('mass').mass;
  }
  set mass(value: number) {
    this.#weigh(this.write('mass', RULES.mass, value));
  }

  /** m. */
  get radius(): number {
    return this.read('radius').radius;
  }
  set radius(value: number) {
    this.write('radius', RULES.radius, value);
    this.revise();
    this.context.touch();
  }

  /** 1/s. */
  get damping(): number {
    return this.read('damping').damping;
  }
  set damping(value: number) {
    this.write('damping', RULES.damping, value);
  }

  get pinned(): boolean {
    return this.read('pinned').pinned;
  }
  set pinned(value: boolean) {
    this.#hold('pinned', value);
  }

  #hold(member: string, pinned: unknown): void {
    const record = this.edit(member);
    const position = this.kernelPosition;
    record.pinned = RULES.pinned('particle.pinned', pinned);
    if (record.pinned) {
      record.target = position;
      record.velocity = record.netAcceleration = Vec3.ZERO;
    } else if (!position.equals(record.position, 0)) {
      this.#moveTo(record, position);
    }
    this.#weigh(record);
    this.revise();
  }

  /** Stops it and holds it where it is. */
  pin(): void {
    this.#hold('pin', true);
  }

  unpin(): void {
    this.#hold('unpin', false);
  }

  /** Adds a force in N, which acts through the next step and is then cleared. */
  applyForce(force: D['vectorLike']): void {
    const { heap, address } = this.edit('applyForce');
    heap.addVector(address + OFFSETS.force, this.context.space.coordinates('particle.applyForce: force', force));
  }

  clearForces(): void {
    this.edit('clearForces').force = Vec3.ZERO;
  }

  /** Changes its momentum at once, in N·s. */
  applyImpulse(impulse: D['vectorLike']): void {
    const record = this.edit('applyImpulse');
    const velocity = record.velocity.addScaled(
      this.context.space.vector('particle.applyImpulse: impulse', impulse),
      record.inverseMass,
    );
    record.velocity = vector('particle.applyImpulse: the velocity that results', velocity);
  }

  #weigh(record: ParticleRecord): void {
    record.inverseMass = record.pinned ? 0 : 1 / record.mass;
    if (record.linkCount > 0) record.linksChanged = this.context.world.linksEdited = true;
  }

  /** @internal */
  protected release(address: number): void {
    this.context.kernel.removeParticle(address);
  }
}
