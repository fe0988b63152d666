import { type Rule, readOptions } from '../input/options.ts';
import type { Vec2, Vec2Like } from '../math/vec2.ts';
import type * as inner from '../world/queries.ts';
import type { World } from '../world/world.ts';
import type { Body } from './body.ts';
import { handleOf, passed, type Thing } from './handle.ts';
import type { Particle } from './particle.ts';
import { readSolidShape, type ShapeOptions, standInOf } from './shapes/shape.ts';
import { readTargets, type Solid, type Target } from './targets.ts';
import { directionInPlane, flatten, inPlane, turnInPlane } from './values.ts';

export interface QueryOptions extends Omit<inner.QueryOptions, 'ignore'> {
  /** Things to pass over. */
  ignore?: Iterable<Target>;
}

export interface RaycastOptions extends QueryOptions {
  /** m. */
  origin: Vec2Like;
  /** Of any length but 0. */
  direction: Vec2Like;
  /** m. Default: no limit. */
  maxDistance?: number;
}

export interface OverlapOptions extends QueryOptions {
  /** Any but a chain or a plane. */
  shape: ShapeOptions;
  /** m. Default: the origin. */
  position?: Vec2Like;
  /** rad. Default 0. */
  angle?: number;
}

export interface ShapecastOptions extends OverlapOptions, Omit<RaycastOptions, 'origin'> {}

export interface ClosestPointOptions extends QueryOptions, Pick<RaycastOptions, 'maxDistance'> {
  /** m. */
  point: Vec2Like;
}

export interface Hit<Struck = Body | Particle> {
  readonly target: Struck;
  /** On the target's outline, in m. */
  readonly point: Vec2;
  /** A unit vector out of the target. */
  readonly normal: Vec2;
  /** m. */
  readonly distance: number;
}

export interface RayHit extends Hit<Solid> {
  /** Of a rope or a soft body, the nearer end of the edge that was hit. */
  readonly vertex: number | undefined;
}

const FILTER = { ...passed('mask'), ignore: readTargets as Rule<never>, ...passed('sensors') };
const RAY = { direction: directionInPlane, ...passed('maxDistance'), ...FILTER };
const POSE = { shape: readSolidShape, position: inPlane, angle: turnInPlane };

function shown<H>(hit: inner.Hit<Thing['inner']> | null): H | null {
  if (!hit) return null;
  return Object.freeze({
    ...hit,
    target: handleOf(hit.target),
    point: flatten(hit.point),
    normal: flatten(hit.normal),
  }) as H;
}

/** @internal */
export function raycast(world: World, options: unknown): RayHit | null {
  return shown(world.raycast(readOptions('raycast', options, { origin: inPlane, ...RAY }, ['origin', 'direction'])));
}

/** @internal */
export function shapecast(world: World, options: unknown): Hit | null {
  const { shape, angle, ...rest } = readOptions('shapecast', options, { ...POSE, ...RAY }, ['shape', 'direction']);
  return shown(world.shapecast({ ...rest, shape: standInOf(shape), rotation: angle }));
}

/** @internal */
export function overlap(world: World, options: unknown): (Body | Particle)[] {
  const { shape, angle, ...rest } = readOptions('overlap', options, { ...POSE, ...FILTER }, ['shape']);
  return world.overlap({ ...rest, shape: standInOf(shape), rotation: angle }).map(handleOf<Body | Particle>);
}

/** @internal */
export function closestPoint(world: World, options: unknown): Hit | null {
  const rules = { point: inPlane, ...passed('maxDistance'), ...FILTER };
  return shown(world.closestPoint(readOptions('closestPoint', options, rules, ['point'])));
}
