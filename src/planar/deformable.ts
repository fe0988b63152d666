import type { Deformable as Inner, DeformableOptions as InnerOptions } from '../deformables/deformable.ts';
import type { Vec2, Vec2Like } from '../math/vec2.ts';
import type { Body } from './body.ts';
import { COLLIDER_OPTIONS, Collider } from './collider.ts';
import { AS_IS, forward, type Planar, passed, VECTOR } from './handle.ts';
import { particleOrBody } from './links.ts';
import { Pairs } from './pairs.ts';
import type { Particle } from './particle.ts';
import { aboutZ, flatten, inPlane, readPoint } from './values.ts';

export type DeformableOptions = Planar<
  InnerOptions,
  {
    /** m/s. Default: at rest. */
    velocity?: Vec2Like;
    /** rad/s, about the centre of mass. Default 0. */
    angularVelocity?: number;
  }
>;

/** @internal */
export const DEFORMABLE_RULES = {
  ...passed('pins'),
  velocity: inPlane,
  angularVelocity: aboutZ,
  ...passed(...COLLIDER_OPTIONS, 'selfCollision', 'userData'),
};

/** What ropes and soft bodies have in common. */
export abstract class Deformable<T extends Inner = Inner> extends Collider<T> {
  readonly #noun: string;
  #positions: Pairs | undefined;
  declare readonly vertexCount: number;
  /** kg. */
  declare readonly mass: number;
  /** The centre of mass in m. Like `vertex()`, it keeps its precision far from the origin. */
  declare readonly center: Vec2;
  /** Whether it has come to rest and costs nothing. Any change that could move it wakes it. */
  declare readonly sleeping: boolean;
  declare selfCollision: boolean;

  /** @internal */
  constructor(inner: T, noun: string) {
    super(inner);
    this.#noun = noun;
  }

  /** x, y of each vertex in m. It is always the same array, and every step refreshes it. */
  get positions(): Float32Array {
    this.#positions ??= new Pairs(
      this.inner,
      () => this.inner.positions,
      () => this.vertexCount,
    );
    return this.#positions.array;
  }

  /** The position of one vertex, in m. */
  vertex(vertex: number): Vec2 {
    return flatten(this.inner.vertex(vertex));
  }

  /** The number of the vertex that is now nearest to a point. */
  nearestVertex(point: Vec2Like): number {
    this.inner.read('nearestVertex');
    const place = readPoint(`${this.#noun}.nearestVertex: point`, point);
    const distances = Array.from({ length: this.vertexCount }, (_, i) => this.vertex(i).distanceTo(place));
    return distances.reduce((best, distance, i) => (distance < distances[best] ? i : best), 0);
  }

  /** Holds a vertex where it is. */
  pin(vertex: number): void {
    this.inner.pin(vertex);
  }

  /** Lets go of a vertex that is pinned or attached. */
  unpin(vertex: number): void {
    this.inner.unpin(vertex);
  }

  /** Puts a vertex at a point. A pinned one travels there during the next step, and drags the rest along. */
  moveVertex(vertex: number, to: Vec2Like): void {
    this.inner.moveVertex(vertex, inPlane(`${this.#noun}.moveVertex: to`, to));
  }

  /** Ties a vertex to a particle or a body at their present offset, so that each pulls on the other. */
  attach(vertex: number, to: Particle | Body): void {
    this.inner.attach(vertex, particleOrBody(`${this.#noun}.attach: to`, to));
  }
}

forward(Deformable.prototype, 'deformable', AS_IS, ['vertexCount', 'mass', 'sleeping', 'selfCollision']);
forward(Deformable.prototype, 'deformable', VECTOR, ['center']);
