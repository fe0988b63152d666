import { HookeanError } from '../input/error.ts';
import { anything, either, LARGEST, nonNegative, positive, readOptions, unlessInfinite } from '../input/options.ts';
import type { Context, Recall } from '../kernel/context.ts';
import { ParticleRecord } from '../kernel/generated/bindings.ts';
import type { Heap } from '../kernel/heap.ts';
import type { Vec2Like } from '../math/vec2.ts';
import { COLLIDER_RULES, type ColliderOptions } from '../rigid/collider.ts';
import type { World } from '../world/world.ts';
import { Spring } from './links.ts';
import { type Grid, type Mesh, readGrid, readNetwork, readVertices } from './network.ts';
import { Particle } from './particle.ts';
import { spanOf } from './shapes/outline.ts';
import { readPoint } from './values.ts';

/** Give either `grid` or `mesh`. */
export interface SpringMeshOptions extends ColliderOptions {
  /** Rows and columns of vertices. */
  grid?: Grid;
  /** Your own vertices, in m, in place of `grid`. */
  mesh?: Mesh;
  /** kg, of the whole, shared equally. Default: 1 for each particle. */
  mass?: number;
  /** N/m, of each spring. Default: its whole weight would stretch one by 2% of its size; without gravity, 100. */
  stiffness?: number;
  /** N·s/m, of each spring. Default 0. */
  springDamping?: number;
  /** The pull or push in N at which a spring breaks. Default: never. */
  breakForce?: number;
  /** m, of each particle. Default 0. */
  radius?: number;
  /** m/s. Default: at rest. */
  velocity?: Vec2Like;
  /** The decay rate of velocity, in 1/s. Default 0. */
  damping?: number;
  /** The vertices to hold where they are. Default: none. */
  pins?: Iterable<number>;
  userData?: unknown;
}

const RULES = {
  grid: readGrid,
  mesh: readNetwork,
  mass: positive,
  stiffness: nonNegative,
  springDamping: nonNegative,
  breakForce: unlessInfinite(positive),
  radius: nonNegative,
  velocity: readPoint,
  damping: nonNegative,
  ...COLLIDER_RULES,
  pins: anything,
  userData: anything,
};

const STRETCH = 0.02;

// Asked for a vector, this record gives its offset. Reading through a real one would make garbage in every step.
const offsets = new ParticleRecord({ vector: (address: number) => address } as unknown as Heap, 0);
const [POSITION, TARGET] = [offsets.position, offsets.target] as unknown as number[];

/** @internal What a spring mesh is made of. */
export interface Members {
  particles: Particle[];
  springs: Spring[];
  indices: number[];
  positions: number[];
  userData: unknown;
}

/** @internal Adds the particles and springs that `addSpringMesh` asks for. */
export function addMembers(world: World, options: unknown): Members {
  const given = readOptions('addSpringMesh', options, RULES);
  const {
    grid,
    mesh,
    mass: _mass,
    stiffness: _stiffness,
    springDamping,
    breakForce,
    pins = [],
    userData,
    ...each
  } = given;
  const { points, edges } = either('addSpringMesh', 'grid or mesh', grid, mesh);
  const pinned = new Set(readVertices('addSpringMesh: pins', pins, points.length));
  for (const point of points) readPoint('addSpringMesh: a vertex', point);
  const whole = given.mass ?? points.length;
  const mass = positive("addSpringMesh: each particle's mass", whole / points.length);
  const stiffness =
    given.stiffness ?? Math.min((whole * world.gravity.length()) / (STRETCH * spanOf(points)) || 100, LARGEST);

  const particles = points.map(
    (position, i) => new Particle(world, { ...each, position, mass, pinned: pinned.has(i) }),
  );
  const settings = { stiffness, damping: springDamping, breakForce };
  const springs = edges.map(([a, b]) => new Spring(world, particles[a], particles[b], settings));
  return { particles, springs, indices: edges.flat(), positions: points.flatMap((point) => point.toArray()), userData };
}

/** Particles and springs that were made in one call. Each is also in the world's own lists, and can be changed or removed. */
export class SpringMesh {
  /** Yours to use; the engine never looks at it. */
  // biome-ignore lint/suspicious/noExplicitAny: users read their own values back without a cast
  userData: any;
  /** By vertex. */
  readonly particles: readonly Particle[];
  readonly springs: readonly Spring[];
  /** Two vertices to each spring. One that has broken or been removed has its first vertex twice. */
  readonly indices: Uint32Array;
  readonly #context: Context;
  readonly #positions: Float32Array;
  #version: number = -1;
  readonly #list: Set<SpringMesh>;

  /** @internal It keeps itself in `list` until it is removed. */
  constructor(
    { context }: World,
    list: Set<SpringMesh>,
    { particles, springs, indices, positions, userData }: Members,
  ) {
    this.springs = Object.freeze(springs);
    this.particles = Object.freeze(particles);
    this.indices = Uint32Array.from(indices);
    for (const [i, { inner }] of this.springs.entries()) {
      inner.dependents.add({ lose: () => this.indices.copyWithin(2 * i + 1, 2 * i, 2 * i + 1) });
    }
    this.userData = userData;
    this.#context = context;
    this.#positions = Float32Array.from(positions);
    context.outputs.add(this);
    this.#list = list.add(this);
  }

  /** @internal */
  remember(recalls: Recall[]): void {
    const [indices, positions] = [this.indices.slice(), this.#positions.slice()];
    recalls.push(() => {
      this.indices.set(indices);
      this.#positions.set(positions);
      this.#context.outputs.add(this);
    });
  }

  /** @internal */
  refresh(): void {
    if (this.#version === this.#context.version) return;
    this.#version = this.#context.version;
    const array = this.#positions;
    const { view } = this.#context.heap;
    for (let i = 0; i < this.particles.length; i++) {
      const { inner } = this.particles[i];
      if (inner.removed) continue;
      const address = inner.address + (inner.pinned ? TARGET : POSITION);
      array[2 * i] = view.getFloat64(address, true);
      array[2 * i + 1] = view.getFloat64(address + 8, true);
    }
  }

  /** x, y of each vertex in m. It is always the same array, and every step refreshes it. */
  get positions(): Float32Array {
    if (this.removed) throw new HookeanError('removed', 'spring mesh.positions: the spring mesh has been removed');
    this.refresh();
    return this.#positions;
  }

  get removed(): boolean {
    return !this.#list.has(this);
  }

  /** Takes its particles out of the world, and with them their springs. A second call does nothing. */
  remove(): void {
    if (this.removed) return;
    this.#context.requireIdle('spring mesh.remove');
    for (const particle of this.particles) particle.remove();
    this.#context.outputs.delete(this);
    this.#list.delete(this);
  }
}
