import { invalid } from '../input/error.ts';
import { Vec3 } from '../math/vec3.ts';
import { awayFromSegment, reject } from './measure.ts';
import type { Space } from './space.ts';
import { slackOf, WARP } from './tolerances.ts';

/** A triangle or a polygon that has some area. */
export interface Sheet {
  readonly corners: readonly Vec3[];
  /** A unit vector, to either side. */
  readonly normal: Vec3;
  /** How far rounding may have tilted the plane over this step. A sliver's is uncertain about its long side. */
  tiltOver(step: Vec3): number;
}

export type PolygonLocation = 'inside' | 'outside' | 'boundary';

function longest(vectors: readonly Vec3[]): Vec3 {
  return vectors.reduce((best, v) => (v.length() > best.length() ? v : best));
}

/** Undefined if the corners lie on one line. Their widest spread gives the plane, as a bow tie's signed area is 0. */
export function sheetOf(space: Space, corners: readonly Vec3[]): Sheet | undefined {
  const offsets = corners.map((corner) => corner.subtract(corners[0]));
  const span = longest(offsets);
  const along = span.normalize();
  const width = longest(offsets.map((offset) => reject(offset, along)));
  const slack = slackOf(corners);
  if (width.length() <= slack) return undefined;
  const sideways = width.normalize();
  const normal = along.cross(sideways).normalize();
  const size = span.length();
  for (const [index, offset] of offsets.entries()) {
    if (Math.abs(offset.dot(normal)) <= WARP * size + slack) continue;
    throw invalid(space.name(`polygon[${index}]`), corners[index].toArray(), 'the points must lie in one plane');
  }
  const tiltOver = (step: Vec3): number =>
    Math.abs(step.dot(along)) * (slack / size) + Math.abs(step.dot(sideways)) * (slack / width.length());
  return { corners, normal, tiltOver };
}

/** Whether the origin is within `slack` of a closed outline. */
export function isOnOutline(outline: readonly Vec3[], slack: number): boolean {
  return outline.some((from, index) => {
    const to = outline[(index + 1) % outline.length];
    return awayFromSegment(from.negate(), to.subtract(from)).length() <= slack;
  });
}

/**
 * Where `point` appears to be against the corners, looking along a unit vector. A corner lands on the same spot for
 * every polygon that shares it, so no ray slips between two (after Woop, Benthin and Wald 2013).
 */
export function locate(point: Vec3, corners: readonly Vec3[], view: Vec3, slack: number): PolygonLocation {
  const right = view.perpendicular();
  const up = view.cross(right);
  const outline = corners.map((corner) => {
    const offset = corner.subtract(point);
    return new Vec3(offset.dot(right), offset.dot(up), 0);
  });
  if (isOnOutline(outline, slack)) return 'boundary';
  let isInside = false;
  for (const [index, a] of outline.entries()) {
    const b = outline[(index + 1) % outline.length];
    if (a.y > 0 !== b.y > 0 && a.x + (b.x - a.x) * (a.y / (a.y - b.y)) > 0) isInside = !isInside;
  }
  return isInside ? 'inside' : 'outside';
}

export type Weights = readonly [a: number, b: number, c: number];

/** The barycentric coordinates of a point that lies over a triangle. */
export function weightsOf(point: Vec3, { corners, normal }: Sheet): Weights {
  const offsets = corners.map((corner) => reject(corner.subtract(point), normal));
  const areas = offsets.map((_, i) => Math.abs(offsets[(i + 1) % 3].cross(offsets[(i + 2) % 3]).dot(normal)));
  const total = areas[0] + areas[1] + areas[2];
  return total > 0 ? [areas[0] / total, areas[1] / total, areas[2] / total] : [1, 0, 0];
}
