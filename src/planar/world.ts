import type { ExplosionOptions as InnerExplosion } from '../forces/explosion.ts';
import type { ForceLaw } from '../forces/laws.ts';
import { callable, readOptions } from '../input/options.ts';
import type { Recall } from '../kernel/context.ts';
import { rememberSet } from '../kernel/remember.ts';
import type { Vec2, Vec2Like } from '../math/vec2.ts';
import type { ContactRule as InnerRule } from '../rigid/collider.ts';
import { type LoadOptions, load } from '../stored/load.ts';
import { type StoredWorld, save } from '../stored/save.ts';
import type { WorldOptions as InnerOptions, IntegratorName } from '../world/settings.ts';
import type { Snapshot } from '../world/snapshot.ts';
import type { Energy } from '../world/totals.ts';
import { World as Inner } from '../world/world.ts';
import { Body, type BodyOptions } from './body.ts';
import { Emitter, type EmitterOptions } from './emitter.ts';
import { planarEvent, type WorldEvents } from './events.ts';
import type { FieldFunction } from './forces.ts';
import { Force, type ForceOptions } from './forces.ts';
import { AS_IS, forward, handleOf, type Planar, passed } from './handle.ts';
import { Joint, type JointOptions } from './joint.ts';
import { Rod, type RodOptions, Spring, type SpringOptions } from './links.ts';
import { Particle, type ParticleOptions } from './particle.ts';
import * as queries from './queries.ts';
import { Rope, type RopeOptions } from './rope.ts';
import { SoftBody, type SoftBodyOptions } from './soft/soft-body.ts';
import { addMembers, type Members, SpringMesh, type SpringMeshOptions } from './spring-mesh.ts';
import { PLANE } from './stored/plane.ts';
import { flatten, inPlane } from './values.ts';

export type WorldOptions = Planar<
  InnerOptions,
  {
    /** m/s². Default [0, −9.8]. */
    gravity?: Vec2Like;
  }
>;

export type ExplosionOptions = Planar<
  InnerExplosion,
  {
    /** m. Default: the origin. */
    position?: Vec2Like;
  }
>;

export type ContactRule = Omit<InnerRule, 'spinningFriction'>;

const SETTINGS = ['timeStep', 'substeps', 'integrator', 'sleep', 'maxSteps'] as const;
const EXPLOSION_RULES = { position: inPlane, ...passed('impulse', 'radius', 'maxSpeed', 'mask') };
const CONTACT_RULES = passed('friction', 'restitution', 'rollingFriction');

/** Everything that is simulated together in one plane. It needs no set-up, and the garbage collector frees it. */
export class World {
  readonly #inner: Inner;
  readonly #springMeshes: Set<SpringMesh> = new Set();
  /** Seconds simulated so far. */
  declare readonly time: number;
  /** How far into the next step the last `advance` reached, from 0 to 1, for interpolation. */
  declare readonly alpha: number;
  /** s. */
  declare timeStep: number;
  /** `undefined` leaves the choice to the engine. */
  declare substeps: number | undefined;
  declare integrator: IntegratorName;
  declare sleep: boolean;
  /** The most steps that one `advance` takes. */
  declare maxSteps: number;

  constructor(options: WorldOptions = {}) {
    this.#inner = new Inner(readOptions('World', options, { gravity: inPlane, ...passed(...SETTINGS) }));
    this.#inner.context.world.isPlanar = true;
    this.#inner.context.keepers.push(this);
  }

  /** @internal */
  remember(recalls: Recall[]): void {
    recalls.push(rememberSet(this.#springMeshes));
    for (const mesh of this.#springMeshes) mesh.remember(recalls);
  }

  /** @internal */
  get inner(): Inner {
    return this.#inner;
  }

  /** m/s². */
  get gravity(): Vec2 {
    return flatten(this.#inner.gravity);
  }
  set gravity(value: Vec2Like) {
    this.#inner.gravity = inPlane('world.gravity', value);
  }

  addParticle(options: ParticleOptions = {}): Particle {
    return new Particle(this.#inner, options);
  }

  addSpring(a: Particle | Body, b: Particle | Body, options: SpringOptions = {}): Spring {
    return new Spring(this.#inner, a, b, options);
  }

  addRod(a: Particle | Body, b: Particle | Body, options: RodOptions = {}): Rod {
    return new Rod(this.#inner, a, b, options);
  }

  addForce<Settings>(force: ForceLaw<Settings>, options: ForceOptions = {}): Force & Settings {
    return new Force(this.#inner, force, options) as Force & Settings;
  }

  addBody(options: BodyOptions): Body {
    return new Body(this.#inner, options);
  }

  addJoint(options: JointOptions): Joint {
    return new Joint(this.#inner, options);
  }

  /** Sets what things with these two surfaces do when they meet, in place of any earlier rule for the two. */
  setContact(a: string, b: string, rule: ContactRule): void {
    this.#inner.setContact(a, b, readOptions('setContact', rule, CONTACT_RULES));
  }

  addRope(options: RopeOptions): Rope {
    return new Rope(this.#inner, options);
  }

  addSpringMesh(options: SpringMeshOptions): SpringMesh {
    return this.gather(this.#inner.context.add('addSpringMesh', () => addMembers(this.#inner, options)));
  }

  addSoftBody(options: SoftBodyOptions): SoftBody {
    return new SoftBody(this.#inner, options);
  }

  addEmitter(options: EmitterOptions = {}): Emitter {
    return new Emitter(this.#inner, options);
  }

  /** Pushes everything within a radius away from a point, at once. */
  explode(options: ExplosionOptions): void {
    this.#inner.explode(readOptions('explode', options, EXPLOSION_RULES, ['impulse', 'radius']));
  }

  /** A new array in order of creation, as are the other lists. */
  get particles(): Particle[] {
    return this.#inner.particles.map(handleOf<Particle>);
  }

  get springs(): Spring[] {
    return this.#inner.springs.map(handleOf<Spring>);
  }

  get rods(): Rod[] {
    return this.#inner.rods.map(handleOf<Rod>);
  }

  get forces(): Force[] {
    return this.#inner.forces.map(handleOf<Force>);
  }

  get bodies(): Body[] {
    return this.#inner.bodies.map(handleOf<Body>);
  }

  get joints(): Joint[] {
    return this.#inner.joints.map(handleOf<Joint>);
  }

  get ropes(): Rope[] {
    return this.#inner.ropes.map(handleOf<Rope>);
  }

  get springMeshes(): SpringMesh[] {
    return [...this.#springMeshes];
  }

  get softBodies(): SoftBody[] {
    return this.#inner.softBodies.map(handleOf<SoftBody>);
  }

  get emitters(): Emitter[] {
    return this.#inner.emitters.map(handleOf<Emitter>);
  }

  /** The first body, disc, rope or soft body along a ray. It does not hit a body that it starts inside. */
  raycast(options: queries.RaycastOptions): queries.RayHit | null {
    return queries.raycast(this.#inner, options);
  }

  /** The first body or disc that a shape meets as it moves. One that it starts inside is hit at distance 0. */
  shapecast(options: queries.ShapecastOptions): queries.Hit | null {
    return queries.shapecast(this.#inner, options);
  }

  /** The bodies and discs that a shape overlaps, in order of creation. */
  overlap(options: queries.OverlapOptions): (Body | Particle)[] {
    return queries.overlap(this.#inner, options);
  }

  /** The nearest point on any body or disc. Inside one, the distance is negative. */
  closestPoint(options: queries.ClosestPointOptions): queries.Hit | null {
    return queries.closestPoint(this.#inner, options);
  }

  /** Calls the listener after each step in which the event happens. Returns a function that ends that. */
  on<K extends keyof WorldEvents>(event: K, listener: (event: WorldEvents[K]) => void): () => void {
    const checked = callable<typeof listener>('on: listener', listener);
    return this.#inner.on(event, (happening) => checked(planarEvent(happening)));
  }

  /** Takes exactly one `timeStep`. If a field throws, or a value overflows, the step is undone and the error thrown. */
  step(): void {
    this.#inner.step();
  }

  /**
   * Takes as many whole steps as a frame of this many seconds has earned, and returns their number. Time past
   * `maxSteps` is dropped, so that a tab that was hidden carries on from where it was.
   */
  advance(seconds: number): number {
    return this.#inner.advance(seconds);
  }

  /** The whole world as it is now. Give an old snapshot to use its memory again; it then stands for the present. */
  snapshot(reused?: Snapshot): Snapshot {
    return this.#inner.snapshot(reused);
  }

  /**
   * Puts the world back to the last bit. What was added since is removed, and what was removed is back, with the same
   * handles. Listeners and `userData` stay as they are.
   */
  restore(snapshot: Snapshot): void {
    this.#inner.restore(snapshot);
  }

  /** The world in the stored format, which later releases also read. `JSON.stringify(world)` calls it. */
  toJSON(): StoredWorld {
    return save(this, PLANE);
  }

  /** A new world from what `toJSON` gave, or from its text. */
  static fromJSON(data: StoredWorld | string, options: LoadOptions<FieldFunction> = {}): World {
    return load((settings) => new World(settings), PLANE, data, options);
  }

  /** @internal Makes a spring mesh of particles and springs that are already there. */
  gather(members: Members): SpringMesh {
    return new SpringMesh(this.#inner, this.#springMeshes, members);
  }

  /** 13 hexadecimal digits that depend on the time, and on every bit of every position and velocity. */
  hash(): string {
    return this.#inner.hash();
  }

  /** Pinned particles and bodies that are not dynamic count for nothing, apart from their gravitation. */
  energy(): Energy {
    return this.#inner.energy();
  }

  /** kg·m/s. */
  momentum(): Vec2 {
    return flatten(this.#inner.momentum());
  }

  /** kg·m²/s, about the origin. */
  angularMomentum(): number {
    return this.#inner.angularMomentum().z;
  }
}

forward(World.prototype, 'world', AS_IS, ['time', 'alpha', ...SETTINGS]);
