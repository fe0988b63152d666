import { type Polygon, readPolygon } from './shapes.ts';
import { isOnOutline, locate, type PolygonLocation, sheetOf } from './sheet.ts';
import { Space, type VectorLike } from './space.ts';
import { slackOf } from './tolerances.ts';

/** In 3D, a point off the polygon's plane is outside. A polygon with no area has only a boundary. */
export function locateInPolygon(point: VectorLike, polygon: Polygon): PolygonLocation {
  return place(new Space('locateInPolygon'), point, polygon);
}

/** Whether the point is inside or on the boundary. */
export function pointInPolygon(point: VectorLike, polygon: Polygon): boolean {
  return place(new Space('pointInPolygon'), point, polygon) !== 'outside';
}

function place(space: Space, given: VectorLike, polygon: Polygon): PolygonLocation {
  const point = space.vector('point', given);
  const corners = readPolygon(space, polygon);
  const sheet = sheetOf(space, corners);
  const slack = slackOf([point, ...corners]);
  const offsets = corners.map((corner) => corner.subtract(point));
  if (!sheet) return isOnOutline(offsets, slack) ? 'boundary' : 'outside';
  // A polygon that is slightly warped is as thick as its corners are uneven.
  const heights = offsets.map((offset) => offset.dot(sheet.normal));
  if (heights.every((height) => height > slack) || heights.every((height) => height < -slack)) return 'outside';
  return locate(point, corners, sheet.normal, slack);
}
