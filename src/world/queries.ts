import { Deformable } from '../deformables/deformable.ts';
import type { Emitter } from '../emitters/emitter.ts';
import { callable, flag, nonNegative, optionsReader, type Rule, unlessInfinite } from '../input/options.ts';
import type { Coordinates } from '../input/read.ts';
import type { Context } from '../kernel/context.ts';
import { QueryRecord } from '../kernel/generated/bindings.ts';
import { rotationRule } from '../kernel/space.ts';
import { listOfKinds, type Thing, type ThingKind } from '../kernel/thing.ts';

import { Quat } from '../math/quat.ts';
import { Vec3 } from '../math/vec3.ts';
import { BaseBody } from '../rigid/base-body.ts';
import type { Spatial } from '../rigid/body.ts';
import { ALL_BITS, bits, type Collider } from '../rigid/collider.ts';
import type { Dimension } from '../rigid/dimension.ts';
import { centerOf, placeCenter } from '../rigid/kernel-shape.ts';
import { type Geometry, pieceOf } from '../shapes/geometry.ts';
import type { Collidable, Kinds, RayTarget, SpatialKinds } from './kinds.ts';
import { Probes, withRecentPrimitives } from './probes.ts';

const OFFSETS = QueryRecord.offsets;

export interface QueryOptions<
  D extends Dimension = Spatial,
  K extends Kinds = SpatialKinds,
  Target = Collidable<D, K>,
> {
  /** Only things with a bit of their `group` in it are found. Default: every bit. */
  mask?: number;
  /** Things to pass over. */
  ignore?: Iterable<RayTarget<D, K> | K['springMesh'] | Emitter<D>>;
  /** Whether sensors are found. Default false. */
  sensors?: boolean;
  /** Whether a thing is found. It is asked about those that the query comes near, and may only read. Default: all are. */
  filter?: (target: Target) => boolean;
}

export interface RaycastOptions<D extends Dimension = Spatial, K extends Kinds = SpatialKinds>
  extends QueryOptions<D, K, RayTarget<D, K>> {
  /** m. */
  origin: D['vectorLike'];
  /** Of any length but 0. */
  direction: D['vectorLike'];
  /** m. Default: no limit. */
  maxDistance?: number;
}

interface ProbeOptions<D extends Dimension> {
  /** Convex or compound; in 2D, any but a chain or a plane. */
  shape: D['shapeOptions'];
  /** m. Default: the origin. */
  position?: D['vectorLike'];
}

export type OverlapOptions<D extends Dimension = Spatial, K extends Kinds = SpatialKinds> = QueryOptions<D, K> &
  ProbeOptions<D> &
  D['rotationOption'];

export type ShapecastOptions<D extends Dimension = Spatial, K extends Kinds = SpatialKinds> = OverlapOptions<D, K> &
  Pick<RaycastOptions<D, K>, 'direction' | 'maxDistance'> & {
    /** The gap in m at which it stops. Default 0. */
    margin?: number;
  };

export interface ClosestPointOptions<D extends Dimension = Spatial, K extends Kinds = SpatialKinds>
  extends QueryOptions<D, K> {
  /** m. */
  point: D['vectorLike'];
  /** m. Default: no limit. */
  maxDistance?: number;
}

export interface Hit<Target = Collidable<Spatial, SpatialKinds>, D extends Dimension = Spatial> {
  readonly target: Target;
  /** On the target's surface, in m. */
  readonly point: D['vector'];
  /** A unit vector out of the target. */
  readonly normal: D['vector'];
  /** m. */
  readonly distance: number;
  /** Of a compound, the index in its `parts`. */
  readonly part: number | null;
  /** Of a mesh, a heightfield, a cloth or a 3D soft body, the index of the triangle as it was given. Of a chain, the segment's. */
  readonly triangle: number | null;
  /** Of a rope, a cloth or a soft body, the nearest vertex of the segment or triangle that was hit. */
  readonly vertex: number | undefined;
}

export type RayHit<D extends Dimension = Spatial, K extends Kinds = SpatialKinds> = Hit<RayTarget<D, K>, D>;

type Test = (target: Thing) => unknown;

interface Filter {
  filter?: Test;
  mask?: number;
  ignore?: Collider[];
  sensors?: boolean;
}

const maxDistance = unlessInfinite(nonNegative);

const NO_PIECE = { part: null, triangle: null };
const IGNORABLE: ThingKind[] = [
  'body',
  'character',
  'vehicle',
  'particle',
  'rope',
  'cloth',
  'softBody',
  'springMesh',
  'emitter',
  'liquid',
];

function readersOf(context: Context, shape: Rule<Geometry>) {
  const { coordinates, unit: direction } = context.space;
  const filter = {
    mask: bits,
    ignore: listOfKinds<Collider>(context, IGNORABLE),
    sensors: flag,
    filter: callable<Test>,
  };
  const pose = { shape, position: coordinates, ...rotationRule(context.space) };
  const ray = { origin: coordinates, direction, maxDistance, ...filter };
  return {
    raycast: optionsReader('raycast', ray, ['origin', 'direction']),
    raycastAll: optionsReader('raycastAll', ray, ['origin', 'direction']),
    closestPoint: optionsReader('closestPoint', { point: coordinates, maxDistance, ...filter }, ['point']),
    shapecast: optionsReader('shapecast', { ...pose, direction, maxDistance, margin: nonNegative, ...filter }, [
      'shape',
      'direction',
    ]),
    overlap: optionsReader('overlap', { ...pose, ...filter }, ['shape']),
  };
}

/** @internal Asks the kernel what lies where. */
export class Queries<D extends Dimension, K extends Kinds> {
  readonly #context: Context;
  readonly #readers: ReturnType<typeof readersOf>;
  readonly #query: QueryRecord;
  readonly #probes: Probes;

  constructor(context: Context, probe: Rule<Geometry>) {
    this.#context = context;
    this.#readers = readersOf(context, withRecentPrimitives(probe));
    this.#query = new QueryRecord(context.heap, context.kernel.queryAddress());
    this.#probes = new Probes(context, this.#query);
  }

  raycast(options: unknown): RayHit<D, K> | null {
    const given = this.#readers.raycast(options);
    this.#begin('raycast', given, given.origin).direction = given.direction;
    this.#ask(this.#context.kernel.castRay, given);
    return this.#hit();
  }

  raycastAll(options: unknown): RayHit<D, K>[] {
    const given = this.#readers.raycastAll(options);
    const context = this.#context;
    const hits: RayHit<D, K>[] = [];
    this.#begin('raycastAll', given, given.origin).direction = given.direction;
    context.takeHit = () => hits.push(this.#hit() as RayHit<D, K>);
    this.#ask(context.kernel.castRayThrough, given);
    context.takeHit = undefined;
    return hits.sort((a, b) => a.distance - b.distance || a.target.id - b.target.id);
  }

  closestPoint(options: unknown): Hit<Collidable<D, K>, D> | null {
    const given = this.#readers.closestPoint(options);
    this.#begin('closestPoint', given, given.point);
    this.#ask(this.#context.kernel.findNearest, given);
    return this.#hit();
  }

  shapecast(options: unknown): Hit<Collidable<D, K>, D> | null {
    const given = this.#readers.shapecast(options);
    this.#beginWithShape('shapecast', given).direction = given.direction;
    this.#ask(this.#context.kernel.castShape, given, this.#probes.addressOf(given.shape));
    return this.#hit();
  }

  overlap<Target extends Thing>(options: unknown): Target[] {
    const given = this.#readers.overlap(options);
    const { kernel, heap, things } = this.#context;
    const query = this.#beginWithShape('overlap', given);
    const count = this.#ask(kernel.findOverlaps, given, this.#probes.addressOf(given.shape));
    const { overlaps } = query;
    const found: Target[] = [];
    for (let i = 0; i < count; i++) found.push(things.get(heap.view.getInt32(overlaps + 4 * i, true)) as Target);
    return found;
  }

  /** A filter that throws unwinds the kernel. That does no harm, because a query changes nothing. */
  #ask<T>(run: (probe: number) => T, { filter, margin }: Filter & { margin?: number }, probe: number = 0): T {
    const query = this.#query;
    if (!filter && !margin) return run(probe);
    this.#context.filter = filter;
    query.hasFilter = filter !== undefined;
    query.margin = margin ?? 0;
    try {
      return run(probe);
    } finally {
      this.#context.filter = undefined;
      query.hasFilter = false;
      query.margin = 0;
    }
  }

  #beginWithShape(
    call: string,
    given: Filter & { shape: Geometry; position?: Coordinates; rotation?: Quat; angle?: Quat },
  ): QueryRecord {
    const { position = Vec3.ZERO, rotation = given.angle ?? Quat.IDENTITY } = given;
    const query = this.#begin(call, given, placeCenter(centerOf(given.shape), position, rotation));
    query.rotation = rotation;
    return query;
  }

  #begin(call: string, given: Filter & { maxDistance?: number }, position: Coordinates): QueryRecord {
    const query = this.#query;
    this.#context.requireIdle(call);
    this.#context.kernel.beginQuery();
    query.position = position;
    query.distance = given.maxDistance ?? Infinity;
    query.mask = given.mask ?? ALL_BITS;
    query.sensors = given.sensors ?? false;
    if (given.ignore) for (const thing of given.ignore) thing.ignoreIn(query.stamp);
    return query;
  }

  #hit<Target>(): Hit<Target, D> | null {
    const { things, space, heap } = this.#context;
    const query = this.#query;
    const target = things.get(query.target);
    if (!target) return null;
    const { piece } = query;
    let { part, triangle } = piece >= 0 && target instanceof BaseBody ? pieceOf(target.preparedShape, piece) : NO_PIECE;
    let vertex: number | undefined;
    if (piece >= 0 && target instanceof Deformable) {
      vertex = query.vertex;
      if (space.dimensions === 3 && target.kind !== 'rope') triangle = target.anatomy.numbers?.[piece] ?? piece;
    }
    return Object.freeze({
      target: target as Target,
      point: space.vectorAt<D['vector']>(heap, query.address + OFFSETS.point),
      normal: space.vectorAt<D['vector']>(heap, query.address + OFFSETS.normal),
      distance: query.distance,
      part,
      triangle,
      vertex,
    });
  }
}
