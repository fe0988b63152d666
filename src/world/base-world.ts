import { Character } from '../characters/character.ts';
import type { CharacterOptions } from '../characters/options.ts';
import { Rope, type RopeOptions } from '../deformables/rope.ts';
import { Emitter, type EmitterOptions } from '../emitters/emitter.ts';
import { type ExplosionOptions, explode } from '../forces/explosion.ts';
import { Force, type ForceOptions } from '../forces/force.ts';
import type { ForceLaw } from '../forces/laws.ts';
import type { Rule } from '../input/options.ts';
import type { ListenerOptions } from '../kernel/event-types.ts';
import { refuseAssignments } from '../kernel/read-only.ts';
import type { Space } from '../kernel/space.ts';
import type { ThingKind } from '../kernel/thing.ts';
import { Liquid, type LiquidOptions } from '../liquids/liquid.ts';
import { LiquidSource } from '../liquids/source.ts';
import { Rod, type RodOptions, Spring, type SpringOptions } from '../particles/links.ts';
import { Particle, type ParticleOptions } from '../particles/particle.ts';
import { setContact } from '../rigid/collider.ts';
import type { Dimension } from '../rigid/dimension.ts';
import { Joint } from '../rigid/joint.ts';
import type { JointOptions } from '../rigid/joint-options.ts';
import type { Geometry } from '../shapes/geometry.ts';
import { saveBytes } from '../stored/bytes.ts';
import type { Format } from '../stored/format.ts';
import { type StoredWorld, save } from '../stored/save.ts';
import type { WorldEvents } from './events.ts';
import type { Collidable, Kinds } from './kinds.ts';
import { type ReadPosesOptions, readPoses } from './poses.ts';
import { probeRule } from './probes.ts';
import {
  type ClosestPointOptions,
  type Hit,
  type OverlapOptions,
  Queries,
  type RaycastOptions,
  type RayHit,
  type ShapecastOptions,
} from './queries.ts';
import { Simulation } from './simulation.ts';
import { Snapshot } from './snapshot.ts';
import { type Stats, statsOf } from './stats.ts';
import { type Energy, energyOf, motionOf } from './totals.ts';

/** What worlds have in 3D and 2D alike. */
export abstract class BaseWorld<D extends Dimension, K extends Kinds> extends Simulation<D> {
  readonly #format: Format;
  readonly #queries: Queries<D, K>;
  readonly #solidShape: Rule<Geometry>;

  /** @internal `solidShape` is the rule for a shape to search with or to fill. */
  constructor(space: Space, format: Format, solidShape: Rule<Geometry>, options: unknown) {
    super(space, options);
    this.#format = format;
    this.#queries = new Queries(this.context, probeRule(solidShape));
    this.#solidShape = solidShape;
  }

  addParticle(options: ParticleOptions<D> = {}): Particle<D> {
    return this.context.add('addParticle', (context) => new Particle<D>(context, options));
  }

  addSpring(a: Particle<D> | D['body'], b: Particle<D> | D['body'], options: SpringOptions<D> = {}): Spring<D> {
    return this.context.add('addSpring', (context) => new Spring<D>(context, a, b, options));
  }

  addRod(a: Particle<D> | D['body'], b: Particle<D> | D['body'], options: RodOptions<D> = {}): Rod<D> {
    return this.context.add('addRod', (context) => new Rod<D>(context, a, b, options));
  }

  addForce<Settings>(
    force: ForceLaw<Settings, D['dimensions']>,
    options: ForceOptions<D, Collidable<D, K> | K['springMesh'] | Emitter<D> | Liquid<D>> = {},
  ): Force<D> & Settings {
    return this.context.add('addForce', (context) => new Force<D>(context, force, options) as Force<D> & Settings);
  }

  addEmitter(options: EmitterOptions<D> = {}): Emitter<D> {
    return this.context.add('addEmitter', (context) => new Emitter<D>(context, options));
  }

  addLiquid(options: LiquidOptions<D>): Liquid<D> {
    return this.context.add('addLiquid', (context) => new Liquid<D>(context, this.#solidShape, options));
  }

  /** Pushes everything within a radius away from a point, at once. */
  explode(options: ExplosionOptions<D>): void {
    explode(this.idle('explode'), options);
  }

  addCharacter(options: CharacterOptions<D> = {}): Character<D> {
    return this.context.add('addCharacter', (context) => new Character<D>(context, options));
  }

  addJoint(options: JointOptions<D>): Joint<D> {
    return this.context.add('addJoint', (context) => new Joint<D>(context, options));
  }

  /** Sets what things with these two surfaces do when they meet, in place of any earlier rule for the two. */
  setContact(a: string, b: string, rule: D['contactRule']): void {
    setContact(this.idle('setContact'), a, b, rule);
  }

  addRope(options: RopeOptions<D>): Rope<D> {
    return this.context.add('addRope', (context) => new Rope<D>(context, options));
  }

  /** A new array in order of creation, as are the other lists. */
  get particles(): Particle<D>[] {
    return this.list('particle');
  }

  get springs(): Spring<D>[] {
    return this.list('spring');
  }

  get rods(): Rod<D>[] {
    return this.list('rod');
  }

  get forces(): Force<D>[] {
    return this.list('force');
  }

  get emitters(): Emitter<D>[] {
    return this.list('emitter');
  }

  get liquids(): Liquid<D>[] {
    return this.list('liquid');
  }

  get bodies(): D['body'][] {
    return this.list('body');
  }

  get characters(): Character<D>[] {
    return this.list('character');
  }

  get joints(): Joint<D>[] {
    return this.list('joint');
  }

  get ropes(): Rope<D>[] {
    return this.list('rope');
  }

  get softBodies(): K['softBody'][] {
    return this.list('softBody');
  }

  /** @internal */
  protected list<T>(kind: ThingKind): T[] {
    return [...this.context.things.values()].filter((thing) => thing.kind === kind) as T[];
  }

  /** The first body, ball, rope, cloth, soft body or liquid along a ray. It does not hit a solid that it starts inside. */
  raycast(options: RaycastOptions<D, K>): RayHit<D, K> | null {
    return this.#queries.raycast(options);
  }

  /** Every hit along a ray, nearest first: each entry into a solid, and each crossing of a mesh, a chain or a cloth. */
  raycastAll(options: RaycastOptions<D, K>): RayHit<D, K>[] {
    return this.#queries.raycastAll(options);
  }

  /** The first thing that a shape meets as it moves. One that it starts inside is hit at distance 0. */
  shapecast(options: ShapecastOptions<D, K>): Hit<Collidable<D, K>, D> | null {
    return this.#queries.shapecast(options);
  }

  /** The things that a shape overlaps, in order of creation. */
  overlap(options: OverlapOptions<D, K>): Collidable<D, K>[] {
    return this.#queries.overlap(options);
  }

  /** The nearest point on any thing. Inside a solid, the distance is negative. */
  closestPoint(options: ClosestPointOptions<D, K>): Hit<Collidable<D, K>, D> | null {
    return this.#queries.closestPoint(options);
  }

  /** Writes each body's or character's position and rotation to an array, and returns that: x, y, z and a quaternion, or x, y and the angle in 2D. */
  readPoses<Target extends Float32Array>(
    bodies: readonly (D['body'] | Character<D>)[],
    target: Target,
    options?: ReadPosesOptions,
  ): Target {
    readPoses(this, bodies as readonly D['body'][], target, options);
    return target;
  }

  /** Calls the listener after each step in which the event happens. Returns a function that ends that. */
  on<Name extends keyof WorldEvents>(
    event: Name,
    listener: (event: WorldEvents<D, K>[Name]) => void,
    options?: ListenerOptions,
  ): () => void {
    return this.context.subscribe('on', event, listener, options);
  }

  /** The world in the stored format, which later releases also read. `JSON.stringify(world)` calls it. */
  toJSON(): StoredWorld {
    return save(this, this.#format);
  }

  /** The world in a compact form, from which `World.fromBytes` makes one that runs on alike to the last bit. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return saveBytes(this, this.#format);
  }

  /** What the last step did. */
  get stats(): Stats {
    return statsOf(this.idle('world.stats'));
  }

  /** Pinned particles and bodies that are not dynamic count for nothing, apart from their gravitation. */
  energy(): Energy {
    return energyOf(this.idle('energy'));
  }

  /** kg·m/s. */
  momentum(): D['vector'] {
    return this.context.space.showVector(motionOf(this.idle('momentum')).momentum);
  }

  /** kg·m²/s, about the origin. */
  angularMomentum(): D['spin'] {
    return this.context.space.showSpin(motionOf(this.idle('angularMomentum')).angularMomentum);
  }
}

refuseAssignments(Particle, Spring, Rod, Force, Emitter, Liquid, LiquidSource, Joint, Rope, Character, Snapshot);
