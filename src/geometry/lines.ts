import type { Vec2 } from '../math/vec2.ts';
import type { Vec3 } from '../math/vec3.ts';
import { across, reject, settle } from './measure.ts';
import { type Axis, type Line, type Plane, readLine, readPlane } from './shapes.ts';
import { Space, type Vector, type VectorFor } from './space.ts';
import { ROUNDING, slackOf } from './tolerances.ts';

/** Two flat things that do not cross. A line that lies in a plane is `'coincident'` with it. */
export type Aligned = { readonly type: 'parallel'; readonly distance: number } | { readonly type: 'coincident' };

/** Each `along` is the signed distance of `point` from that line's `origin` or `from`. */
export type LineIntersection =
  { readonly type: 'point'; readonly point: Vec2; readonly alongA: number; readonly alongB: number } | Aligned;

export type LinePlaneIntersection<V = Vector> =
  { readonly type: 'point'; readonly point: V; readonly along: number } | Aligned;

/** `origin` is the line's nearest point to `a.point`, and `direction` is `a.normal` × `b.normal` with length 1. */
export type PlaneIntersection = { readonly type: 'line'; readonly origin: Vec3; readonly direction: Vec3 } | Aligned;

/** Where a line meets a plane. `wobble` is the angle by which rounding may have turned one against the other. */
export function meetPlane(
  { origin, direction }: Axis,
  { point, normal }: { point: Vec3; normal: Vec3 },
  wobble: number = ROUNDING,
): LinePlaneIntersection<Vec3> {
  const offset = origin.subtract(point);
  const [height, slope] = [offset.dot(normal), direction.dot(normal)];
  const slack = slackOf([origin, point]);
  if (Math.abs(slope) <= wobble) {
    const isCoincident = Math.abs(height) <= slack + wobble * Math.abs(offset.dot(direction));
    return isCoincident ? { type: 'coincident' } : { type: 'parallel', distance: Math.abs(height) };
  }
  // Subtracting from zero, unlike negating, never gives -0.
  const along = 0 - height / slope;
  return { type: 'point', point: settle(origin.addScaled(direction, along), point, normal), along };
}

/** In 2D. */
export function intersectLines(a: Line, b: Line): LineIntersection {
  const space = new Space<Vec2>('intersectLines', 2);
  const [first, second] = [readLine(space, 'a', a), readLine(space, 'b', b)];
  const wall = { point: second.origin, normal: across(second.direction) };
  const meeting = meetPlane(first, wall, first.wobble + second.wobble);
  if (meeting.type !== 'point') return meeting;
  const alongB = first.origin.subtract(second.origin).addScaled(first.direction, meeting.along).dot(second.direction);
  return { type: 'point', point: space.out(meeting.point), alongA: meeting.along, alongB };
}

export function intersectLinePlane<const L extends Line, const S extends Plane>(
  line: L,
  plane: S,
): LinePlaneIntersection<VectorFor<L | S>> {
  const space = new Space<VectorFor<L | S>>('intersectLinePlane');
  const axis = readLine(space, 'line', line);
  const meeting = meetPlane(axis, readPlane(space, 'plane', plane), axis.wobble);
  return meeting.type === 'point' ? { ...meeting, point: space.out(meeting.point) } : meeting;
}

/** In 3D. */
export function intersectPlanes(a: Plane, b: Plane): PlaneIntersection {
  const space = new Space<Vec3>('intersectPlanes', 3);
  const [first, second] = [readPlane(space, 'a', a), readPlane(space, 'b', b)];
  // The steepest way across the first plane towards the second. When they are nearly parallel, one rejection leaves
  // mostly rounding error, which points anywhere.
  const steepest = reject(reject(second.normal, first.normal), first.normal);
  const way = steepest.length() > ROUNDING ? steepest.normalize() : first.normal.perpendicular();
  const meeting = meetPlane({ origin: first.point, direction: way }, second);
  if (meeting.type !== 'point') return meeting;
  return { type: 'line', origin: meeting.point, direction: first.normal.cross(way) };
}
