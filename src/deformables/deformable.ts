import { anything, flag, limited, listOf, nonNegative, type Rule, vertexRule } from '../input/options.ts';
import type { Archive } from '../kernel/archive.ts';
import type { Context, Recall } from '../kernel/context.ts';
import type { DeformableRecord } from '../kernel/generated/bindings.ts';
import { perSpace, type Space } from '../kernel/space.ts';
import { noLongerThan } from '../kernel/vector.ts';
import { Vec3 } from '../math/vec3.ts';
import type { Particle } from '../particles/particle.ts';
import type { Spatial } from '../rigid/body.ts';
import { COLLIDER_RULES, Collider, type ColliderOptions, surfaceNumber } from '../rigid/collider.ts';
import type { Dimension } from '../rigid/dimension.ts';
import { Holds } from './holds.ts';
import { Output } from './output.ts';
import type { Launch, Structure } from './structure.ts';
import type { Surface } from './surface.ts';
import { upload } from './upload.ts';

export interface DeformableOptions<D extends Dimension = Spatial> extends ColliderOptions {
  /** The vertices to hold where they are. Default: none. */
  pins?: Iterable<number>;
  /** m/s. Default: at rest. */
  velocity?: D['vectorLike'];
  /** rad/s, about the centre of mass. Default: none. */
  angularVelocity?: D['spinLike'];
  /** The decay rate of velocity, in 1/s. Default 0. */
  damping?: number;
  /** Whether its parts collide with each other. Default true. */
  selfCollision?: boolean;
  userData?: unknown;
}

// Vertices are f32, in which the fourth power of an edge's length has to stay in range.
const SMALLEST_SIZE = 1e-4;
const LARGEST_SIZE = 1e7;
const FARTHEST = 1e15;

/** @internal The pins are checked once the number of vertices is known. */
export const deformableRules = /* @__PURE__ */ perSpace(({ vector, spin }: Space) => ({
  pins: anything,
  velocity: noLongerThan(LARGEST_SIZE, vector),
  angularVelocity: noLongerThan(LARGEST_SIZE, spin),
  damping: nonNegative,
  ...COLLIDER_RULES,
  selfCollision: flag,
  userData: anything,
}));

export function checkSize(name: string, size: number): void {
  limited(name, size, LARGEST_SIZE, SMALLEST_SIZE);
}

/** @internal What a subclass has worked out from its options. */
export interface Plan {
  call: string;
  /** What messages call it before it exists. */
  noun: string;
  structure: Structure;
  /** The caller's positions. */
  source: Float64Array;
  /** The caller's number for each of the kernel's triangles, where they differ. */
  numbers?: Uint32Array;
  settings: Launch &
    ColliderOptions &
    Omit<Partial<DeformableRecord>, 'surface'> & { pins?: unknown; userData?: unknown };
  /** The options that give it its shape and material, with their defaults filled in. */
  made?: object;
  /** Adds to the kernel's record what `structure` cannot say. Returns a skin if the caller's vertices are on one. */
  finish?: (record: DeformableRecord, holds: Holds) => Grips | undefined;
}

/** @internal The caller's hold on the vertices, by their welded numbers. −1 is one that no triangle uses. */
export interface Grips extends Pick<Holds, 'pin' | 'free' | 'attach' | 'isHeld' | 'remember' | 'list'> {
  locate(own: number): Vec3;
  move(own: number, to: Vec3): void;
  exchange(archive: Archive): void;
}

/** @internal */
export interface Anatomy {
  made: Plan['made'];
  numbers: Plan['numbers'];
  vertexOf: Int32Array;
  holds: Holds;
  skin: Grips | undefined;
}

/** What rope, cloth and soft bodies have in common. Vertices go by the caller's numbers; those welded at a seam act as one. */
export abstract class Deformable<D extends Dimension = Spatial> extends Collider<DeformableRecord, D['vector']> {
  #vertexOf: Int32Array;
  #source: Float64Array;
  #vertexRule: Rule<number>;
  readonly #holds: Holds = new Holds(this);
  readonly #skin: Grips | undefined;
  readonly #made: object | undefined;
  #numbers: Uint32Array | undefined;
  readonly #outputs: Map<string, Output> = new Map();
  #callersVertices: Int32Array | undefined;

  /** @internal */
  constructor(context: Context, { call, noun, structure, source, numbers, settings, made, finish }: Plan) {
    const { pins = [], userData: _userData, surface, velocity, angularVelocity, ...fields } = settings;
    const farthest = source.reduce((most, coordinate) => Math.max(most, Math.abs(coordinate)), 0);
    limited(`${call}: a vertex's distance from the origin`, farthest, FARTHEST);
    const rule = vertexRule(noun, structure.vertexOf.length);
    const pinned = listOf(rule)(`${call}: pins`, pins);
    surfaceNumber(context, surface);
    super(
      context,
      upload(context, structure, { velocity, angularVelocity }, { selfCollision: true, ...fields }),
      settings,
    );
    this.#vertexOf = structure.vertexOf;
    this.#source = source;
    this.#made = made;
    this.#numbers = numbers;
    this.#vertexRule = rule;
    context.kernel.finishDeformable(this.address);
    this.#skin = finish?.(this.read(call), this.#holds);
    for (const vertex of pinned) this.pin(vertex);
  }

  abstract override get kind(): 'rope' | 'cloth' | 'softBody';

  get vertexCount(): number {
    return this.#vertexOf.length;
  }

  /** The coordinates of each vertex in m: x, y, z, or x, y in 2D. It is the same array until `cutAlong`, and every step refreshes it. */
  get positions(): Float32Array {
    return this.output('positions', this.context.kernel.writePositions, this.#source);
  }

  /** kg. */
  get mass(): number {
    return this.read('mass').mass;
  }

  /** The centre of mass in m. Like `vertex()`, it keeps its precision far from the origin. */
  get center(): D['vector'] {
    return this.showVector(this.context.heap.vector(this.context.kernel.locateCenter(this.read('center').address)));
  }

  /** Whether it has come to rest and costs nothing. Any change that could move it wakes it. */
  get sleeping(): boolean {
    return this.read('sleeping').isAsleep;
  }

  /** @internal */
  protected revise(): void {
    this.read('revise');
    this.context.kernel.stir(this.address);
  }

  /** 1/s. */
  get damping(): number {
    return this.read('damping').damping;
  }
  set damping(value: number) {
    this.write('damping', nonNegative, value);
    this.context.kernel.stir(this.address);
  }

  get selfCollision(): boolean {
    return this.read('selfCollision').selfCollision;
  }
  set selfCollision(value: boolean) {
    this.write('selfCollision', flag, value);
    this.context.kernel.stir(this.address);
  }

  /** The position of one vertex, in m. */
  vertex(vertex: number): D['vector'] {
    this.read('vertex');
    this.ownVertex('vertex', vertex);
    return this.showVector(this.#locate(vertex));
  }

  #locate(vertex: number): Vec3 {
    const { heap, kernel } = this.context;
    const own = this.#vertexOf[vertex];
    if (own < 0) return Vec3.from(this.#source.subarray(3 * vertex, 3 * vertex + 3));
    return this.#skin?.locate(own) ?? heap.vector(kernel.locateVertex(this.address, own));
  }

  /** The number of the vertex that is now nearest to a point. */
  nearestVertex(point: D['vectorLike']): number {
    this.read('nearestVertex');
    const place = this.context.space.vector(this.memberName('nearestVertex: point'), point);
    const distances = Array.from(this.#vertexOf, (own, i) => (own < 0 ? Infinity : this.#locate(i).distanceTo(place)));
    return distances.reduce((best, distance, i) => (distance < distances[best] ? i : best), 0);
  }

  /** Holds a vertex where it is. */
  pin(vertex: number): void {
    this.edit('pin');
    (this.#skin ?? this.#holds).pin(this.ownVertex('pin', vertex));
  }

  /** Lets go of a vertex that is pinned or attached. */
  unpin(vertex: number): void {
    this.edit('unpin');
    (this.#skin ?? this.#holds).free(this.ownVertex('unpin', vertex));
  }

  /** Whether a vertex is pinned or attached. On a soft body's mesh, whether the node that bears it is. */
  isHeld(vertex: number): boolean {
    this.read('isHeld');
    return (this.#skin ?? this.#holds).isHeld(this.ownVertex('isHeld', vertex));
  }

  /** Puts a vertex at a point. A pinned one travels there during the next step, and drags the rest along. */
  moveVertex(vertex: number, to: D['vectorLike']): void {
    const { address } = this.edit('moveVertex');
    const own = this.ownVertex('moveVertex', vertex);
    const name = this.memberName('moveVertex: to');
    const point = this.context.space.vector(name, to);
    const reach = point.distanceTo(this.#locate(vertex));
    limited(`${name}'s distance from the vertex`, reach, LARGEST_SIZE);
    if (own >= 0 && this.#skin) this.#skin.move(own, point);
    else if (own >= 0) this.context.kernel.moveVertex(address, own, point.x, point.y, point.z);
    this.context.touch();
  }

  /** Ties a vertex to a particle or a body at their present offset, so that each pulls on the other. */
  attach(vertex: number, to: Particle<D> | D['body']): void {
    this.edit('attach');
    (this.#skin ?? this.#holds).attach(this.ownVertex('attach', vertex), this.memberName('attach: to'), to);
  }

  /** @internal Takes on the vertices of a cloth that has been cut, or restored to before a cut. */
  protected renumber({ vertexOf, source, numbers }: Surface): void {
    this.#vertexOf = vertexOf;
    this.#source = source;
    this.#numbers = numbers;
    this.#vertexRule = vertexRule('cloth', vertexOf.length);
    this.#callersVertices = undefined;
    for (const [member, output] of this.#outputs) output.resize(vertexOf, member === 'positions' ? source : undefined);
  }

  /** @internal What saving and loading need to know of it. */
  get anatomy(): Anatomy {
    return { made: this.#made, numbers: this.#numbers, vertexOf: this.#vertexOf, holds: this.#holds, skin: this.#skin };
  }

  /** @internal The kernel's number for an argument that is one of the caller's vertices. */
  protected ownVertex(member: string, vertex: unknown, argument: string = 'vertex'): number {
    return this.#vertexOf[this.#vertexRule(this.memberName(`${member}: ${argument}`), vertex)];
  }

  /** @internal The first of the caller's numbers for one of the kernel's vertices. */
  callersVertex(own: number): number {
    if (!this.#callersVertices) {
      this.#callersVertices = new Int32Array(this.vertexCount);
      for (let vertex = this.vertexCount; vertex--; ) this.#callersVertices[this.#vertexOf[vertex]] = vertex;
    }
    return this.#callersVertices[own];
  }

  /** @internal */
  protected output(member: string, write: (address: number) => number, unused?: Float64Array): Float32Array {
    const { address } = this.read(member);
    let output = this.#outputs.get(member);
    if (!output) {
      output = new Output(this.context, this.#vertexOf, write.bind(null, address), unused);
      this.#outputs.set(member, output);
      this.refreshes(output);
    }
    return output.array;
  }

  /** @internal */
  override remember(recalls: Recall[]): void {
    super.remember(recalls);
    this.#holds.remember(recalls);
    this.#skin?.remember(recalls);
  }

  /** @internal */
  override exchange(archive: Archive): void {
    super.exchange(archive);
    this.#skin?.exchange(archive);
  }

  /** @internal */
  protected release(address: number): void {
    this.#holds.release();
    this.context.kernel.removeDeformable(address);
  }
}
