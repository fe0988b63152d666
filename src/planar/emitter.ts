import { type EmitterSettings, Emitter as Inner, type EmitterOptions as InnerOptions } from '../emitters/emitter.ts';
import { readOptions } from '../input/options.ts';
import type { Vec2, Vec2Like } from '../math/vec2.ts';
import type { World } from '../world/world.ts';
import { COLLIDER_OPTIONS, Collider } from './collider.ts';
import { AS_IS, forward, type Planar, passed } from './handle.ts';
import { Pairs } from './pairs.ts';
import { flatten, inPlane } from './values.ts';

export type EmitterOptions = Planar<
  InnerOptions,
  {
    /** m. Default: the origin. */
    position?: Vec2Like;
    /** Of a new particle, in m/s. Default: at rest. */
    velocity?: Vec2Like;
  }
>;

const SETTINGS = [
  'rate',
  'lifetime',
  'spread',
  'speedVariation',
  'lifetimeVariation',
  'mass',
  'radius',
  'seed',
  'capacity',
] as const;
const RULES = { position: inPlane, velocity: inPlane, ...passed(...SETTINGS, ...COLLIDER_OPTIONS, 'userData') };

export interface Emitter extends EmitterSettings {}

/**
 * A source of short-lived particles by the hundred thousand, in a fan. They feel every force and bounce off bodies, but
 * push nothing. The first `count` entries of each array are alive, and a particle's place in them changes as others die.
 */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: each of the settings is forwarded below
export class Emitter extends Collider<Inner> {
  #positions: Pairs | undefined;
  #velocities: Pairs | undefined;
  /** The most particles alive at once. While it is full, births are skipped. */
  declare readonly capacity: number;
  /** How many particles are alive. */
  declare readonly count: number;
  /** The seconds since each was born. */
  declare readonly ages: Float32Array;
  /** The age at which each will die. */
  declare readonly lifetimes: Float32Array;
  /** Each one's place in the order of birth, from 0. It stays with the particle, so it can pick a colour or a size. */
  declare readonly ids: Uint32Array;

  /** @internal */
  constructor({ context }: World, options: unknown) {
    super(context.add('addEmitter', () => new Inner(context, readOptions('addEmitter', options, RULES), true)));
  }

  /** m. When a stream is given a new one, the next step's births are spread along the way there. */
  get position(): Vec2 {
    return flatten(this.inner.position);
  }
  set position(value: Vec2Like) {
    this.inner.position = inPlane('emitter.position', value);
  }

  /** Of a new particle, in m/s. */
  get velocity(): Vec2 {
    return flatten(this.inner.velocity);
  }
  set velocity(value: Vec2Like) {
    this.inner.velocity = inPlane('emitter.velocity', value);
  }

  /** x, y of each particle in m. Every step refreshes it, as it does the other arrays once they have been read. */
  get positions(): Float32Array {
    this.#positions ??= new Pairs(
      this.inner,
      () => this.inner.positions,
      () => this.count,
    );
    return this.#positions.array;
  }

  /** x, y of each in m/s. */
  get velocities(): Float32Array {
    this.#velocities ??= new Pairs(
      this.inner,
      () => this.inner.velocities,
      () => this.count,
    );
    return this.#velocities.array;
  }

  /** Emits this many particles at once, and returns how many of them there was room for. */
  burst(particles: number): number {
    return this.inner.burst(particles);
  }
}

forward(Emitter.prototype, 'emitter', AS_IS, [...SETTINGS, 'count', 'ages', 'lifetimes', 'ids']);
