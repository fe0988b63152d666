import type { Vec3 } from '../math/vec3.ts';
import { alongAxes, type Box, fromAxes, readBox } from './box.ts';
import { awayFromSegment, clamp, fractionAlong, reject, settle } from './measure.ts';
import {
  type Line,
  type Plane,
  type Ray,
  readLine,
  readPlane,
  readRay,
  readSegment,
  readTriangle,
  type Segment,
  type Triangle,
} from './shapes.ts';
import { locate, sheetOf, type Weights, weightsOf } from './sheet.ts';
import { Space, type Vector, type VectorFor, type VectorLike } from './space.ts';
import { slackOf } from './tolerances.ts';

export interface Closest<V = Vector> {
  /** The shape's nearest point. */
  readonly point: V;
  readonly distance: number;
  readonly distanceSquared: number;
}

export interface ClosestOnLine<V = Vector> extends Closest<V> {
  /** The signed distance of `point` from `origin` or `from`. */
  readonly along: number;
}

export interface ClosestOnRay<V = Vector> extends ClosestOnLine<V> {
  /** `'end'` is at `maxDistance`. */
  readonly type: 'start' | 'interior' | 'end';
}

export interface ClosestOnSegment<V = Vector> extends Closest<V> {
  /** `'degenerate'`: the segment is a point. */
  readonly type: 'start' | 'interior' | 'end' | 'degenerate';
  /** 0 at `from` and 1 at `to`. */
  readonly fraction: number;
}

export interface ClosestOnPlane<V = Vector> extends Closest<V> {
  /** Where the given point is. */
  readonly type: 'front' | 'behind' | 'on';
  /** Positive in front. */
  readonly signedDistance: number;
}

export interface ClosestOnTriangle<V = Vector> extends Closest<V> {
  /** `'degenerate'`: the corners lie on one line, and count as a segment. */
  readonly type: 'face' | 'edge' | 'vertex' | 'degenerate';
  /** Barycentric: `point` is the corners summed with these. */
  readonly weights: Weights;
}

/** `normal` is a unit vector out of the box. */
export type ClosestOnBox<V = Vector> = Closest<V> & { readonly normal: V } & (
    | { readonly type: 'outside' | 'boundary' }
    /** A box is solid, so `point` is the given one. The nearest way out is `depth` along `normal`, at `surface`. */
    | { readonly type: 'inside'; readonly surface: V; readonly depth: number }
  );

/** `away` is worked out from differences, so it keeps digits that `point` loses far from the origin. */
function closest<V extends Vector>(space: Space<V>, point: Vec3, away: Vec3): Closest<V> {
  return { point: space.out(point), distance: away.length(), distanceSquared: away.lengthSquared() };
}

function between(space: Space, a: VectorLike, b: VectorLike): Vec3 {
  return space.vector('a', a).subtract(space.vector('b', b));
}

export function distance(a: VectorLike, b: VectorLike): number {
  return between(new Space('distance'), a, b).length();
}

export function distanceSquared(a: VectorLike, b: VectorLike): number {
  return between(new Space('distanceSquared'), a, b).lengthSquared();
}

export function closestPointOnLine<const P extends VectorLike, const S extends Line>(
  point: P,
  line: S,
): ClosestOnLine<VectorFor<P | S>> {
  const space = new Space<VectorFor<P | S>>('closestPointOnLine');
  const given = space.vector('point', point);
  const { origin, direction } = readLine(space, 'line', line);
  const offset = given.subtract(origin);
  const along = offset.dot(direction);
  return { ...closest(space, origin.addScaled(direction, along), reject(offset, direction)), along };
}

export function closestPointOnRay<const P extends VectorLike, const S extends Ray>(
  point: P,
  ray: S,
): ClosestOnRay<VectorFor<P | S>> {
  const space = new Space<VectorFor<P | S>>('closestPointOnRay');
  const given = space.vector('point', point);
  const { origin, direction, maxDistance } = readRay(space, ray);
  const offset = given.subtract(origin);
  const along = clamp(offset.dot(direction), 0, maxDistance);
  const type = along === 0 ? 'start' : along === maxDistance ? 'end' : 'interior';
  return { type, ...closest(space, origin.addScaled(direction, along), offset.addScaled(direction, -along)), along };
}

export function closestPointOnSegment<const P extends VectorLike, const S extends Segment>(
  point: P,
  segment: S,
): ClosestOnSegment<VectorFor<P | S>> {
  const space = new Space<VectorFor<P | S>>('closestPointOnSegment');
  const given = space.vector('point', point);
  const [from, to] = readSegment(space, 'segment', segment);
  const [offset, span] = [given.subtract(from), to.subtract(from)];
  const fraction = fractionAlong(offset, span);
  const part = fraction === 0 ? 'start' : fraction === 1 ? 'end' : 'interior';
  const type = span.length() <= slackOf([from]) ? 'degenerate' : part;
  return { type, ...closest(space, from.lerp(to, fraction), offset.addScaled(span, -fraction)), fraction };
}

/** The point's projection on the plane. */
export function closestPointOnPlane<const P extends VectorLike, const S extends Plane>(
  point: P,
  plane: S,
): ClosestOnPlane<VectorFor<P | S>> {
  const space = new Space<VectorFor<P | S>>('closestPointOnPlane');
  const given = space.vector('point', point);
  const { point: anchor, normal } = readPlane(space, 'plane', plane);
  const signedDistance = given.subtract(anchor).dot(normal);
  const side = signedDistance > 0 ? 'front' : 'behind';
  const type = Math.abs(signedDistance) <= slackOf([given, anchor]) ? 'on' : side;
  const away = normal.multiply(signedDistance);
  return { type, ...closest(space, settle(given.subtract(away), anchor, normal), away), signedDistance };
}

export function closestPointOnTriangle<const P extends VectorLike, const S extends Triangle>(
  point: P,
  triangle: S,
): ClosestOnTriangle<VectorFor<P | S>> {
  const space = new Space<VectorFor<P | S>>('closestPointOnTriangle');
  const given = space.vector('point', point);
  const corners = readTriangle(space, triangle);
  const sheet = sheetOf(space, corners);
  if (sheet && locate(given, corners, sheet.normal, 0) === 'inside') {
    const away = given.subtract(corners[0]).project(sheet.normal);
    return { type: 'face', ...closest(space, given.subtract(away), away), weights: weightsOf(given, sheet) };
  }
  const edges = corners.map((from, index) => {
    const next = (index + 1) % 3;
    const [offset, span] = [given.subtract(from), corners[next].subtract(from)];
    const away = awayFromSegment(offset, span);
    // The height is the same for every edge, and from far above it would drown the differences between them.
    const rank = (sheet ? reject(away, sheet.normal) : away).length();
    return { index, next, away, rank, fraction: fractionAlong(offset, span) };
  });
  const { index, next, away, fraction } = edges.reduce((best, edge) => (edge.rank < best.rank ? edge : best));
  const weights: [number, number, number] = [0, 0, 0];
  weights[index] = 1 - fraction;
  weights[next] = fraction;
  const type = !sheet ? 'degenerate' : fraction === 0 || fraction === 1 ? 'vertex' : 'edge';
  return { type, ...closest(space, corners[index].lerp(corners[next], fraction), away), weights };
}

export function closestPointOnBox<const P extends VectorLike, const S extends Box>(
  point: P,
  box: S,
): ClosestOnBox<VectorFor<P | S>> {
  const space = new Space<VectorFor<P | S>>('closestPointOnBox');
  const given = space.vector('point', point);
  const frame = readBox(space, box);
  const { center, axes, half } = frame;
  const slack = slackOf([given, center], frame.reach);
  const local = alongAxes(frame, given.subtract(center));
  const held = local.map((value, axis) => clamp(value, -half[axis], half[axis]));
  const excess = local.map((value, axis) => value - held[axis]);
  const away = fromAxes(frame, excess);
  if (away.length() > slack) {
    const nearest = center.add(fromAxes(frame, held));
    return { type: 'outside', ...closest(space, nearest, away), normal: space.out(away.normalize()) };
  }
  // A box with no extent in z is a rectangle, which is left by its edges.
  const depths = held.map((value, axis) => (axis === 2 && half[2] === 0 ? Infinity : half[axis] - Math.abs(value)));
  const depth = Math.min(...depths);
  const axis = depths.indexOf(depth);
  const normal = axes[axis].multiply(held[axis] < 0 ? -1 : 1);
  const within = { point: space.out(given), distance: 0, distanceSquared: 0, normal: space.out(normal) };
  if (depth <= slack) return { type: 'boundary', ...within };
  return { type: 'inside', ...within, surface: space.out(given.addScaled(normal, depth)), depth };
}
