// Shapes are plain data. One with optional fields refuses names it does not know, since a misspelt one would pass
// unseen. The others ignore extra fields, so that a caller's own objects pass as they are.
import { invalid } from '../input/error.ts';
import { anything, nonNegative, readOptions, unlessInfinite } from '../input/options.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Space, VectorLike } from './space.ts';
import { ROUNDING, slackOf } from './tolerances.ts';

export interface Segment {
  /** m. */
  readonly from: VectorLike;
  /** m. */
  readonly to: VectorLike;
}

/** Endless both ways: through a point in a direction of any length but 0, or through two different points. */
export type Line = { readonly origin: VectorLike; readonly direction: VectorLike } | Segment;

export interface Ray {
  /** m. */
  readonly origin: VectorLike;
  /** Of any length but 0. */
  readonly direction: VectorLike;
  /** m. Default: no limit. */
  readonly maxDistance?: number;
}

/** In 2D, a line. */
export interface Plane {
  /** Any point on it, in m. */
  readonly point: VectorLike;
  /** Of any length but 0. It points to the front. */
  readonly normal: VectorLike;
}

/** In 2D, a circle. */
export interface Sphere {
  /** m. */
  readonly center: VectorLike;
  /** m. */
  readonly radius: number;
}

export type Circle = Sphere;

/** Everything within `radius` of a segment. */
export interface Capsule extends Segment {
  /** m. */
  readonly radius: number;
}

/** Corners in m, in either winding. */
export interface Triangle {
  readonly a: VectorLike;
  readonly b: VectorLike;
  readonly c: VectorLike;
}

/** Three or more points in one plane, in either winding. Where the outline crosses itself, the even-odd rule holds. */
export type Polygon = readonly VectorLike[];

/** A line or a ray, with a unit direction. */
export interface Axis {
  readonly origin: Vec3;
  readonly direction: Vec3;
}

export function readFields(space: Space, argument: string, value: unknown, form: string): Record<string, unknown> {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw invalid(space.name(argument), value, `it must be ${form}`);
  }
  return value as Record<string, unknown>;
}

export function readSegment(space: Space, argument: string, value: unknown): [from: Vec3, to: Vec3] {
  const { from, to } = readFields(space, argument, value, '{ from, to }');
  return [space.vector(`${argument}.from`, from), space.vector(`${argument}.to`, to)];
}

/** `wobble` is the angle by which rounding may have turned it. */
export function readLine(space: Space, argument: string, value: unknown): Axis & { readonly wobble: number } {
  const fields = readFields(space, argument, value, '{ origin, direction } or { from, to }');
  if (fields.from === undefined && fields.to === undefined) {
    const origin = space.vector(`${argument}.origin`, fields.origin);
    return { origin, direction: space.direction(`${argument}.direction`, fields.direction), wobble: ROUNDING };
  }
  const [from, to] = readSegment(space, argument, value);
  const length = from.distanceTo(to);
  if (length === 0) throw invalid(space.name(`${argument}.to`), fields.to, `it must differ from ${argument}.from`);
  return { origin: from, direction: to.subtract(from).normalize(), wobble: slackOf([from, to]) / length };
}

export function readRay(space: Space, value: unknown): Axis & { readonly maxDistance: number } {
  const rules = { origin: anything, direction: anything, maxDistance: unlessInfinite(nonNegative) };
  const { origin, direction, maxDistance = Infinity } = readOptions(space.name('ray'), value, rules);
  return {
    origin: space.vector('ray.origin', origin),
    direction: space.direction('ray.direction', direction),
    maxDistance,
  };
}

export function readPlane(space: Space, argument: string, value: unknown): { point: Vec3; normal: Vec3 } {
  const { point, normal } = readFields(space, argument, value, '{ point, normal }');
  return { point: space.vector(`${argument}.point`, point), normal: space.direction(`${argument}.normal`, normal) };
}

export function readSphere(space: Space, argument: string, value: unknown): { center: Vec3; radius: number } {
  const { center, radius } = readFields(space, argument, value, '{ center, radius }');
  return {
    center: space.vector(`${argument}.center`, center),
    radius: nonNegative(space.name(`${argument}.radius`), radius),
  };
}

export function readTriangle(space: Space, value: unknown): Vec3[] {
  const fields = readFields(space, 'triangle', value, '{ a, b, c }');
  return ['a', 'b', 'c'].map((corner) => space.vector(`triangle.${corner}`, fields[corner]));
}

export function readPolygon(space: Space, value: unknown): Vec3[] {
  if (!Array.isArray(value) || value.length < 3) {
    throw invalid(space.name('polygon'), value, 'it must be an array of 3 or more points');
  }
  return Array.from(value, (point, index) => space.vector(`polygon[${index}]`, point));
}
