import { Character } from '../characters/character.ts';
import type { CharacterOptions } from '../characters/options.ts';
import { Rope, type RopeOptions } from '../deformables/rope.ts';
import { Emitter, type EmitterOptions } from '../emitters/emitter.ts';
import { type ExplosionOptions, explode } from '../forces/explosion.ts';
import { Force, type ForceOptions } from '../forces/force.ts';
import type { ForceLaw } from '../forces/laws.ts';
import { HookeanError } from '../input/error.ts';
import { callable, nonNegative, type Rule, readOptions } from '../input/options.ts';
import type { Archive } from '../kernel/archive.ts';
import { Context, type Recall } from '../kernel/context.ts';
import type { ListenerOptions } from '../kernel/event-types.ts';
import type { WorldRecord } from '../kernel/generated/bindings.ts';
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
import { Events, type WorldEvents } from './events.ts';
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
import { INTEGRATORS, type IntegratorName, loaderOf, WORLD_RULES } from './settings.ts';
import { Snapshot } from './snapshot.ts';
import { type Stats, statsOf } from './stats.ts';
import { takeStep } from './step.ts';
import { type Energy, energyOf, motionOf } from './totals.ts';

/** A frame that falls short of a whole step by only this share of one has lost the rest to rounding. */
const ROUNDING = 1e-9;

/** What worlds have in 3D and 2D alike. */
export abstract class BaseWorld<D extends Dimension, K extends Kinds> {
  readonly #context: Context;
  readonly #format: Format;
  readonly #events: Events;
  readonly #queries: Queries<D, K>;
  readonly #solidShape: Rule<Geometry>;
  #integrator: IntegratorName = 'verlet';
  #maxSteps: number | undefined;
  /** The time that `advance` has been given but not yet stepped, in steps. A typed array holds it without boxing. */
  readonly #owed: Float64Array = new Float64Array(1);

  /** @internal `solidShape` is the rule for a shape to search with or to fill. */
  constructor(space: Space, format: Format, solidShape: Rule<Geometry>, options: unknown) {
    const { threads, ...given } = readOptions('World', options, {
      gravity: space.vector,
      threads: loaderOf,
      ...WORLD_RULES,
    });
    this.#context = new Context(space, threads);
    this.#format = format;
    this.#events = new Events(this.#context);
    this.#queries = new Queries(this.#context, probeRule(solidShape));
    this.#solidShape = solidShape;
    this.#context.keepers.push(this);
    this.#context.world.timeStep = 1 / 60;
    Object.assign(this, { gravity: { x: 0, y: -9.8, z: 0 }, sleep: true }, given);
  }

  /** @internal */
  get context(): Context {
    return this.#context;
  }

  /** @internal As in `world.time`. */
  protected memberName(member: string): string {
    return `world.${member}`;
  }

  /** Seconds simulated so far. */
  get time(): number {
    return this.#context.world.time;
  }

  /** How far into the next step the last `advance` reached, from 0 to 1, for interpolation. */
  get alpha(): number {
    return Math.min(Math.max(this.#owed[0], 0), 1);
  }

  /** m/s². */
  get gravity(): D['vector'] {
    return this.#context.space.showVector(this.#context.world.gravity);
  }
  set gravity(value: D['vectorLike']) {
    const gravity = this.#context.space.vector('world.gravity', value);
    if (!gravity.equals(this.#idle('world.gravity').world.gravity, 0)) this.#reconfigure('gravity').gravity = gravity;
  }

  /** s. */
  get timeStep(): number {
    return this.#context.world.timeStep;
  }
  set timeStep(value: number) {
    const timeStep = WORLD_RULES.timeStep('world.timeStep', value);
    const record = this.#reconfigure('timeStep');
    this.#owed[0] = Math.min((this.#owed[0] * record.timeStep) / timeStep, 1);
    record.timeStep = timeStep;
  }

  /** `undefined` leaves the choice to the engine. */
  get substeps(): number | undefined {
    return this.#context.world.substeps || undefined;
  }
  set substeps(value: number | undefined) {
    const substeps = value === undefined ? 0 : WORLD_RULES.substeps('world.substeps', value);
    this.#reconfigure('substeps').substeps = substeps;
  }

  get integrator(): IntegratorName {
    return this.#integrator;
  }
  set integrator(value: IntegratorName) {
    const name = WORLD_RULES.integrator('world.integrator', value);
    this.#reconfigure('integrator').integrator = INTEGRATORS[name];
    this.#integrator = name;
  }

  get sleep(): boolean {
    return this.#context.world.sleep;
  }
  set sleep(value: boolean) {
    const sleep = WORLD_RULES.sleep('world.sleep', value);
    this.#reconfigure('sleep').sleep = sleep;
  }

  /** The most steps that one `advance` takes. */
  get maxSteps(): number {
    return this.#maxSteps ?? Math.min(Math.max(Math.ceil(0.25 / this.timeStep - ROUNDING), 15), 1000);
  }
  set maxSteps(value: number) {
    this.#maxSteps = WORLD_RULES.maxSteps('world.maxSteps', value);
  }

  #reconfigure(member: string): WorldRecord {
    const { world } = this.#idle(`world.${member}`);
    world.settingsChanged = true;
    return world;
  }

  #idle(call: string): Context {
    this.#context.requireIdle(call);
    return this.#context;
  }

  addParticle(options: ParticleOptions<D> = {}): Particle<D> {
    return this.#context.add('addParticle', (context) => new Particle<D>(context, options));
  }

  addSpring(a: Particle<D> | D['body'], b: Particle<D> | D['body'], options: SpringOptions<D> = {}): Spring<D> {
    return this.#context.add('addSpring', (context) => new Spring<D>(context, a, b, options));
  }

  addRod(a: Particle<D> | D['body'], b: Particle<D> | D['body'], options: RodOptions<D> = {}): Rod<D> {
    return this.#context.add('addRod', (context) => new Rod<D>(context, a, b, options));
  }

  addForce<Settings>(
    force: ForceLaw<Settings, D['dimensions']>,
    options: ForceOptions<D, Collidable<D, K> | K['springMesh'] | Emitter<D> | Liquid<D>> = {},
  ): Force<D> & Settings {
    return this.#context.add('addForce', (context) => new Force<D>(context, force, options) as Force<D> & Settings);
  }

  addEmitter(options: EmitterOptions<D> = {}): Emitter<D> {
    return this.#context.add('addEmitter', (context) => new Emitter<D>(context, options));
  }

  addLiquid(options: LiquidOptions<D>): Liquid<D> {
    return this.#context.add('addLiquid', (context) => new Liquid<D>(context, this.#solidShape, options));
  }

  /** Pushes everything within a radius away from a point, at once. */
  explode(options: ExplosionOptions<D>): void {
    explode(this.#idle('explode'), options);
  }

  addCharacter(options: CharacterOptions<D> = {}): Character<D> {
    return this.#context.add('addCharacter', (context) => new Character<D>(context, options));
  }

  addJoint(options: JointOptions<D>): Joint<D> {
    return this.#context.add('addJoint', (context) => new Joint<D>(context, options));
  }

  /** Sets what things with these two surfaces do when they meet, in place of any earlier rule for the two. */
  setContact(a: string, b: string, rule: D['contactRule']): void {
    setContact(this.#idle('setContact'), a, b, rule);
  }

  addRope(options: RopeOptions<D>): Rope<D> {
    return this.#context.add('addRope', (context) => new Rope<D>(context, options));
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
    return [...this.#context.things.values()].filter((thing) => thing.kind === kind) as T[];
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
    return this.#context.subscribe('on', event, listener, options);
  }

  /** Takes exactly one `timeStep`. If a field throws, or a value overflows, the step is undone and the error thrown. */
  step(): void {
    this.#requireOutsideStep('step');
    this.#simulate();
    this.#context.refreshOutputs();
    this.#events.deliver();
  }

  /**
   * Takes as many whole steps as a frame of this many seconds has earned, and returns their number. Time past
   * `maxSteps` is dropped, so that a tab that was hidden carries on from where it was. `beforeStep` is called ahead of
   * each step, with the number still to take, which is 1 for the last.
   */
  advance(seconds: number, beforeStep?: (stepsLeft: number) => void): number {
    this.#requireOutsideStep('advance');
    if (beforeStep !== undefined) callable('advance: beforeStep', beforeStep);
    const owed = this.#owed[0] + nonNegative('advance: seconds', seconds) / this.timeStep;
    const earned = Math.floor(owed + ROUNDING);
    const steps = seconds > 0 ? Math.min(earned, this.maxSteps) : 0;
    if (seconds > 0) this.#owed[0] = owed - earned;
    try {
      for (let i = 0; i < steps; i++) {
        beforeStep?.(steps - i);
        this.#simulate();
        this.#events.deliver();
      }
    } finally {
      this.#context.refreshOutputs();
    }
    return steps;
  }

  /** The whole world as it is now. Give an old snapshot to use its memory again; it then stands for the present. */
  snapshot(reused?: Snapshot): Snapshot {
    const context = this.#idle('snapshot');
    return (reused === undefined ? Snapshot.empty(context) : Snapshot.read('snapshot: reused', reused, context)).take();
  }

  /**
   * Puts the world back to the last bit. What was added since is removed, and what was removed is back, with the same
   * handles. Listeners and `userData` stay as they are.
   */
  restore(snapshot: Snapshot): void {
    this.#requireOutsideStep('restore');
    Snapshot.read('restore: snapshot', snapshot, this.#context).restore();
    this.#context.refreshOutputs();
  }

  /** The world in the stored format, which later releases also read. `JSON.stringify(world)` calls it. */
  toJSON(): StoredWorld {
    return save(this, this.#format);
  }

  /** The world in a compact form, from which `World.fromBytes` makes one that runs on alike to the last bit. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return saveBytes(this, this.#format);
  }

  /** @internal */
  exchange(archive: Archive): void {
    const [maxSteps, owed] = archive.value([this.#maxSteps ?? 0, this.#owed[0]]);
    this.#maxSteps = maxSteps || undefined;
    this.#owed[0] = owed;
  }

  /** @internal */
  owe(steps: number): void {
    this.#owed[0] = steps;
  }

  /** @internal */
  remember(recalls: Recall[]): void {
    const settings = [this.#integrator, this.#maxSteps, this.#owed[0]] as const;
    recalls.push(() => {
      [this.#integrator, this.#maxSteps, this.#owed[0]] = settings;
    });
  }

  /** 13 hexadecimal digits that depend on the time, and on every bit of every position and velocity. */
  hash(): string {
    return this.#idle('hash').kernel.digestState().toString(16).padStart(13, '0');
  }

  #requireOutsideStep(call: string): void {
    this.#context.requireIdle(call);
    if (this.#events.isDelivering)
      throw new HookeanError('busy', `${call}: a listener cannot step or restore the world`);
  }

  #simulate(): void {
    this.#events.collect(takeStep(this.#context, this.#integrator));
  }

  /** What the last step did. */
  get stats(): Stats {
    return statsOf(this.#idle('world.stats'));
  }

  /** Pinned particles and bodies that are not dynamic count for nothing, apart from their gravitation. */
  energy(): Energy {
    return energyOf(this.#idle('energy'));
  }

  /** kg·m/s. */
  momentum(): D['vector'] {
    return this.#context.space.showVector(motionOf(this.#idle('momentum')).momentum);
  }

  /** kg·m²/s, about the origin. */
  angularMomentum(): D['spin'] {
    return this.#context.space.showSpin(motionOf(this.#idle('angularMomentum')).angularMomentum);
  }
}

refuseAssignments(Particle, Spring, Rod, Force, Emitter, Liquid, LiquidSource, Joint, Rope, Character, Snapshot);
