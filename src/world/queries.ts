import type { Cloth } from '../deformables/cloth.ts';
import { Deformable } from '../deformables/deformable.ts';
import type { Rope } from '../deformables/rope.ts';
import { invalid } from '../input/error.ts';
import { flag, listOf, nonNegative, type Rule, readOptions, unlessInfinite } from '../input/options.ts';
import type { Context } from '../kernel/context.ts';
import { QueryRecord } from '../kernel/generated/bindings.ts';
import { member } from '../kernel/thing.ts';
import { vector } from '../kernel/vector.ts';
import { Quat, type QuatLike, readQuat } from '../math/quat.ts';
import { readDirection, Vec3, type Vec3Like } from '../math/vec3.ts';
import type { Particle } from '../particles/particle.ts';
import type { Body } from '../rigid/body.ts';
import { ALL_BITS, bits, Collider } from '../rigid/collider.ts';
import { centerOf, KernelShape } from '../rigid/kernel-shape.ts';
import type { Geometry } from '../shapes/geometry.ts';
import { readShape, type ShapeOptions } from '../shapes/shape.ts';
import type { SoftBody } from '../solids/soft-body.ts';

export interface QueryOptions {
  /** Only things with a bit of their `group` in it are found. Default: every bit. */
  mask?: number;
  /** Things to pass over. */
  ignore?: Iterable<Body | Particle | Rope | Cloth | SoftBody>;
  /** Whether sensors are found. Default false. */
  sensors?: boolean;
}

export interface RaycastOptions extends QueryOptions {
  /** m. */
  origin: Vec3Like;
  /** Of any length but 0. */
  direction: Vec3Like;
  /** m. Default: no limit. */
  maxDistance?: number;
}

export interface OverlapOptions extends QueryOptions {
  /** Convex or compound. */
  shape: ShapeOptions;
  /** m. Default: the origin. */
  position?: Vec3Like;
  /** Default: none. */
  rotation?: QuatLike;
}

export interface ShapecastOptions extends OverlapOptions, Omit<RaycastOptions, 'origin'> {}

export interface ClosestPointOptions extends QueryOptions {
  /** m. */
  point: Vec3Like;
  /** m. Default: no limit. */
  maxDistance?: number;
}

export interface Hit<Target = Body | Particle> {
  readonly target: Target;
  /** On the target's surface, in m. */
  readonly point: Vec3;
  /** A unit vector out of the target. */
  readonly normal: Vec3;
  /** m. */
  readonly distance: number;
}

export interface RayHit extends Hit<Body | Particle | Rope | Cloth | SoftBody> {
  /** Of a rope, a cloth or a soft body, the nearest vertex of the segment or triangle that was hit. */
  readonly vertex: number | undefined;
}

interface Filter {
  mask?: number;
  ignore?: (Collider | Deformable)[];
  sensors?: boolean;
}

const maxDistance = unlessInfinite(nonNegative);

function probeShape(name: string, value: unknown): Geometry {
  const geometry = readShape(name, value);
  if (geometry.surface || !geometry.solid)
    throw invalid(`${name}.type`, geometry.shape.type, 'it must be convex or compound');
  return geometry;
}

const POSE_RULES = { shape: probeShape, position: vector, rotation: readQuat };

/** Asks the kernel what lies where. */
export class Queries {
  readonly #context: Context;
  readonly #filterRules: { [K in keyof Filter]-?: Rule<NonNullable<Filter[K]>> };

  constructor(context: Context) {
    this.#context = context;
    const isTarget = (value: unknown): value is Collider | Deformable =>
      value instanceof Collider || value instanceof Deformable;
    const target = member(context, 'a body, a particle, a rope, a cloth or a soft body', isTarget);
    this.#filterRules = { mask: bits, ignore: listOf(target), sensors: flag };
  }

  raycast(options: unknown): RayHit | null {
    const rules = { origin: vector, direction: readDirection, maxDistance, ...this.#filterRules };
    const given = readOptions('raycast', options, rules, ['origin', 'direction']);
    const query = this.#begin('raycast', given, given.origin);
    query.direction = given.direction;
    this.#context.kernel.castRay();
    const hit = this.#hitOf<RayHit['target']>(query);
    return hit && Object.freeze({ ...hit, vertex: hit.target instanceof Deformable ? query.vertex : undefined });
  }

  closestPoint(options: unknown): Hit | null {
    const given = readOptions('closestPoint', options, { point: vector, maxDistance, ...this.#filterRules }, ['point']);
    const query = this.#begin('closestPoint', given, given.point);
    this.#context.kernel.findNearest();
    return this.#hitOf(query);
  }

  shapecast(options: unknown): Hit | null {
    const rules = { ...POSE_RULES, direction: readDirection, maxDistance, ...this.#filterRules };
    const given = readOptions('shapecast', options, rules, ['shape', 'direction']);
    return this.#withShape('shapecast', given, (query, shape) => {
      query.direction = given.direction;
      this.#context.kernel.castShape(shape);
      return this.#hitOf(query);
    });
  }

  overlap(options: unknown): (Body | Particle)[] {
    const given = readOptions('overlap', options, { ...POSE_RULES, ...this.#filterRules }, ['shape']);
    const { kernel, things } = this.#context;
    const length = this.#withShape('overlap', given, (_, shape) => kernel.findOverlaps(shape));
    const found = Array.from({ length }, (_, i) => things.get(kernel.overlapAt(i)) as Body | Particle);
    return found.sort((a, b) => a.serial - b.serial);
  }

  #withShape<T>(
    call: string,
    given: Filter & { shape: Geometry; position?: Vec3; rotation?: Quat },
    ask: (query: QueryRecord, shape: number) => T,
  ): T {
    const { position = Vec3.ZERO, rotation = Quat.IDENTITY } = given;
    const query = this.#begin(call, given, position.add(rotation.rotate(centerOf(given.shape))));
    query.rotation = rotation;
    const shape = KernelShape.acquire(this.#context, given.shape);
    try {
      return ask(query, shape.address);
    } finally {
      shape.release();
    }
  }

  #begin(call: string, given: Filter & { maxDistance?: number }, position: Vec3): QueryRecord {
    const { kernel, heap } = this.#context;
    this.#context.requireIdle(call);
    const query = new QueryRecord(heap, kernel.beginQuery());
    query.position = position;
    query.distance = given.maxDistance ?? Infinity;
    query.mask = given.mask ?? ALL_BITS;
    query.sensors = given.sensors ?? false;
    for (const thing of given.ignore ?? []) thing.ignoreIn(query.stamp);
    return query;
  }

  #hitOf<Target = Body | Particle>(query: QueryRecord): Hit<Target> | null {
    const target = this.#context.things.get(query.target) as Target | undefined;
    return target
      ? Object.freeze({ target, point: query.point, normal: query.normal, distance: query.distance })
      : null;
  }
}
