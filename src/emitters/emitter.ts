import { invalid } from '../input/error.ts';
import {
  anything,
  count,
  fraction,
  limited,
  nonNegative,
  positive,
  readOptions,
  unlessInfinite,
} from '../input/options.ts';
import type { Context } from '../kernel/context.ts';
import { Column, EmitterRecord } from '../kernel/generated/bindings.ts';
import { perSpace, type Space } from '../kernel/space.ts';
import { noLongerThan } from '../kernel/vector.ts';
import type { Spatial } from '../rigid/body.ts';
import { bits, COLLIDER_RULES, Collider, type ColliderOptions } from '../rigid/collider.ts';
import type { Dimension } from '../rigid/dimension.ts';
import { ColumnOutput } from './column.ts';

/** The numbers that are both options and writable properties of an emitter. */
export interface EmitterSettings {
  /** Particles a second. 0 leaves only bursts. Default 100. */
  rate: number;
  /** s, or `Infinity`. Default 2. */
  lifetime: number;
  /** The most that a particle's direction differs from that of `velocity`, from 0 to π rad. Default 0. */
  spread: number;
  /** The share by which a particle's speed may be more or less, from 0 to 1. Default 0. */
  speedVariation: number;
  /** The same for its lifetime. Default 0. */
  lifetimeVariation: number;
  /** Of each particle, in kg. Default 1. */
  mass: number;
  /** m. Wind and buoyancy need one. Default 0. */
  radius: number;
  /** The decay rate of velocity, in 1/s. Default 0. */
  damping: number;
  /** A 32-bit whole number. Default: a different one for each emitter, and the same in every run. */
  seed: number;
}

export interface EmitterOptions<D extends Dimension = Spatial> extends Partial<EmitterSettings>, ColliderOptions {
  /** m. Default: the origin. */
  position?: D['vectorLike'];
  /** Of a new particle, in m/s. Default: at rest. */
  velocity?: D['vectorLike'];
  /** The most particles alive at once. It fixes the length of the arrays. Default: they grow, up to 4,000,000. */
  capacity?: number;
  userData?: unknown;
}

const MOST_PARTICLES = 4_000_000;
/** What an emitter with no `capacity` has room for at first, beyond its steady stream. */
const SPARE_ROOM = 1024;
/** Particles are f32, in which the square of a length or a speed has to stay in range. */
const LARGEST = 1e15;

function bounded(name: string, value: unknown): number {
  return limited(name, nonNegative(name, value), LARGEST);
}

function halfAngle(name: string, value: unknown): number {
  const angle = nonNegative(name, value);
  if (angle > Math.PI) throw invalid(name, value, 'it must be from 0 to π, in radians');
  return angle;
}

const SETTINGS = {
  rate: bounded,
  lifetime: unlessInfinite(positive),
  spread: halfAngle,
  speedVariation: fraction,
  lifetimeVariation: fraction,
  mass: positive,
  radius: bounded,
  damping: nonNegative,
  seed: bits,
};

const rulesIn = /* @__PURE__ */ perSpace(({ vector }: Space) => ({
  position: noLongerThan(LARGEST, vector),
  velocity: noLongerThan(LARGEST, vector),
  ...SETTINGS,
  capacity: count(1, MOST_PARTICLES),
  ...COLLIDER_RULES,
  userData: anything,
}));

type Stream = Pick<EmitterSettings, 'rate' | 'lifetime' | 'lifetimeVariation'>;

/** The most that a stream keeps alive. One that never ends grows until it is full, so it counts for nothing. */
function steadyCount(call: string, { rate, lifetime, lifetimeVariation }: Stream): number {
  if (lifetime === Infinity) return 0;
  limited(`${call}: rate × lifetime`, rate * lifetime, MOST_PARTICLES);
  return Math.ceil(rate * lifetime * (1 + lifetimeVariation));
}

// biome-ignore lint/correctness/noUnusedVariables: merged declarations must have the same parameters
export interface Emitter<D extends Dimension = Spatial> extends EmitterSettings {}

/**
 * A source of short-lived particles by the hundred thousand. They feel every force and bounce off bodies, but push
 * nothing. The first `count` entries of each array are alive, and a particle's place in them changes as others die.
 */
// biome-ignore lint/suspicious/noUnsafeDeclarationMerging: the constructor defines each of the settings
export class Emitter<D extends Dimension = Spatial> extends Collider<EmitterRecord> {
  readonly #columns: ColumnOutput[] = [];

  /** @internal */
  constructor(context: Context, options: unknown) {
    const given = readOptions('addEmitter', options, rulesIn(context.space));
    const { surface: _surface, userData: _userData, ...fields } = given;
    const values = { rate: 100, lifetime: 2, lifetimeVariation: 0, mass: 1, capacity: MOST_PARTICLES, ...fields };
    const room = given.capacity ?? Math.min(steadyCount('addEmitter', values) + SPARE_ROOM, MOST_PARTICLES);
    const record = new EmitterRecord(context.heap, context.kernel.addEmitter());
    super(context, record, given);
    Object.assign(record, values, { room });
    this.expose(SETTINGS, (name, rule, value) => {
      const { rate, lifetime, lifetimeVariation } = this.edit(name);
      const stream = { rate, lifetime, lifetimeVariation, [name]: rule(this.memberName(name), value) };
      if (!given.capacity) steadyCount(this.memberName(name), stream);
      this.write(name, rule, value);
    });
  }

  get kind(): 'emitter' {
    return 'emitter';
  }

  /** @internal It finds its contacts anew in every step. */
  protected revise(): void {}

  /** m. When a stream is given a new one, the next step's births are spread along the way there. */
  get position(): D['vector'] {
    return this.showVector(this.read('position').position);
  }
  set position(value: D['vectorLike']) {
    this.write('position', rulesIn(this.context.space).position, value);
  }

  /** Of a new particle, in m/s. */
  get velocity(): D['vector'] {
    return this.showVector(this.read('velocity').velocity);
  }
  set velocity(value: D['vectorLike']) {
    this.write('velocity', rulesIn(this.context.space).velocity, value);
  }

  /** The most particles alive at once. While it is full, births are skipped. */
  get capacity(): number {
    return this.read('capacity').capacity;
  }

  /** How many particles are alive. */
  get count(): number {
    return this.context.kernel.countEmitted(this.read('count').address);
  }

  /** The coordinates of each particle in m: x, y, z, or x, y in 2D. Every step refreshes it, as it does the other arrays once they have been read. */
  get positions(): Float32Array {
    return this.#column('positions', Column.Positions);
  }

  /** The same for each one's velocity, in m/s. */
  get velocities(): Float32Array {
    return this.#column('velocities', Column.Velocities);
  }

  /** The seconds since each was born. */
  get ages(): Float32Array {
    return this.#column('ages', Column.Ages);
  }

  /** The age at which each will die. */
  get lifetimes(): Float32Array {
    return this.#column('lifetimes', Column.Lifetimes);
  }

  /** Each one's place in the order of birth, from 0. It stays with the particle, so it can pick a colour or a size. */
  get ids(): Uint32Array {
    return this.#column('ids', Column.Ids);
  }

  /** Emits this many particles at once, and returns how many of them there was room for. */
  burst(particles: number): number {
    const { address } = this.edit('burst');
    const made = this.context.kernel.burst(address, count(0, MOST_PARTICLES)('emitter.burst: count', particles));
    this.context.touch();
    return made;
  }

  #column<Values>(member: string, column: number): Values {
    const { room } = this.read(member);
    const { kernel } = this.context;
    if (!this.#columns[column]) {
      this.#columns[column] = new ColumnOutput(this, column, room, kernel.countEmitted, kernel.writeColumn);
      this.refreshes(this.#columns[column]);
    }
    return this.#columns[column].array as Values;
  }

  /** @internal */
  protected release(address: number): void {
    this.context.kernel.removeEmitter(address);
  }
}
