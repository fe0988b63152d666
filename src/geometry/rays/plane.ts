import { type Aligned, meetPlane } from '../lines.ts';
import { type Plane, type Ray, readPlane, readRay } from '../shapes.ts';
import { Space, type Vector, type VectorFor } from '../space.ts';
import { slackOf } from '../tolerances.ts';
import { type RayPoint, rayPointIn } from './result.ts';

export type PlaneRaycast<V = Vector> =
  /** `normal` faces the ray, and `isFront` tells whether it is the plane's own. */
  ({ readonly type: 'hit'; readonly isFront: boolean } & RayPoint<V>) | { readonly type: 'miss' } | Aligned;

/** From either side. A ray that starts on the plane hits it at distance 0. */
export function raycastPlane<const R extends Ray, const S extends Plane>(
  ray: R,
  plane: S,
): PlaneRaycast<VectorFor<R | S>> {
  const space = new Space<VectorFor<R | S>>('raycastPlane');
  const line = readRay(space, ray);
  const wall = readPlane(space, 'plane', plane);
  const meeting = meetPlane(line, wall);
  if (meeting.type !== 'point') return meeting;
  const slope = line.direction.dot(wall.normal);
  const leeway = slackOf([line.origin, wall.point]) / Math.abs(slope);
  if (meeting.along < -leeway || meeting.along > line.maxDistance + leeway) return { type: 'miss' };
  const isFront = slope < 0;
  const normal = isFront ? wall.normal : wall.normal.negate();
  const [distance, point] =
    meeting.along <= leeway ? [0, line.origin] : [Math.min(meeting.along, line.maxDistance), meeting.point];
  return { type: 'hit', ...rayPointIn(space, { distance, point, normal }), isFront };
}
