import type { Vec3 } from '../../math/vec3.ts';
import { clamp, reject } from '../measure.ts';
import { type Axis, type Polygon, type Ray, readPolygon, readRay, readTriangle, type Triangle } from '../shapes.ts';
import { locate, type Sheet, sheetOf, type Weights, weightsOf } from '../sheet.ts';
import { Space, type Vector, type VectorFor } from '../space.ts';
import { slackOf } from '../tolerances.ts';
import { castInPlane } from './outline.ts';
import { type Raycast, raycastIn } from './result.ts';

/**
 * A ray in the polygon's plane, as every ray is in 2D, meets its edges as it would a solid, and `isCoplanar` is true.
 * Any other passes through from either side: `normal` faces it, and `exit` is the same point.
 */
export type PolygonRaycast<V = Vector, Extra = unknown> =
  | (Extract<Raycast<V>, { type: 'hit' }> & { readonly isCoplanar: boolean } & Extra)
  | Exclude<Raycast<V>, { type: 'hit' }>
  /** The ray runs beside the plane, or the corners lie on one line. */
  | { readonly type: 'parallel' | 'degenerate' };

/** `weights` are barycentric: `point` is the corners summed with them. */
export type TriangleRaycast<V = Vector> = PolygonRaycast<V, { readonly weights: Weights }>;

function pierce({ origin, direction }: Axis, sheet: Sheet, maxDistance: number, slack: number): Raycast<Vec3> {
  const { corners } = sheet;
  if (locate(origin, corners, direction, slack) === 'outside') return { type: 'miss' };
  const start = origin.subtract(corners[0]);
  const [height, slope] = [start.dot(sheet.normal), direction.dot(sheet.normal)];
  // At a grazing angle the plane is met anywhere along the ray, but the polygon only between its corners.
  const depths = corners.map((corner) => corner.subtract(origin).dot(direction)).sort((a, b) => a - b);
  const along = clamp(Math.abs(height) <= slack ? 0 : -height / slope, depths[0], depths[depths.length - 1]);
  if (along < -slack || along > maxDistance + slack) return { type: 'miss' };
  const distance = clamp(along, 0, maxDistance);
  const point = corners[0].add(start.addScaled(direction, distance).projectOnPlane(sheet.normal));
  const normal = slope > 0 ? sheet.normal.negate() : sheet.normal;
  return { type: 'hit', distance, point, normal, exit: { distance, point, normal: normal.negate() } };
}

function castAtCorners<V extends Vector, Extra>(
  space: Space<V>,
  line: Axis & { readonly maxDistance: number },
  corners: readonly Vec3[],
  describe: (point: Vec3, sheet: Sheet) => Extra,
): PolygonRaycast<V, Extra> {
  const sheet = sheetOf(space, corners);
  if (!sheet) return { type: 'degenerate' };
  const { origin, direction, maxDistance } = line;
  const slack = slackOf([...corners, origin]);
  const isCoplanar = Math.abs(direction.dot(sheet.normal)) <= sheet.tiltOver(direction);
  const passing = reject(origin.subtract(corners[0]), direction);
  if (isCoplanar && Math.abs(passing.dot(sheet.normal)) > 2 * slack + sheet.tiltOver(passing))
    return { type: 'parallel' };
  const cast = (isCoplanar ? castInPlane : pierce)(line, sheet, maxDistance, slack);
  const result = raycastIn(space, cast);
  if (result.type !== 'hit') return result;
  return { ...result, isCoplanar, ...describe((cast as typeof cast & { type: 'hit' }).point, sheet) };
}

export function raycastPolygon<const R extends Ray, const S extends Polygon>(
  ray: R,
  polygon: S,
): PolygonRaycast<VectorFor<R | S>> {
  const space = new Space<VectorFor<R | S>>('raycastPolygon');
  return castAtCorners(space, readRay(space, ray), readPolygon(space, polygon), () => ({}));
}

export function raycastTriangle<const R extends Ray, const S extends Triangle>(
  ray: R,
  triangle: S,
): TriangleRaycast<VectorFor<R | S>> {
  const space = new Space<VectorFor<R | S>>('raycastTriangle');
  const weigh = (point: Vec3, sheet: Sheet): { weights: Weights } => ({ weights: weightsOf(point, sheet) });
  return castAtCorners(space, readRay(space, ray), readTriangle(space, triangle), weigh);
}
