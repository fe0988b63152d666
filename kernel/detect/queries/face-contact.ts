// What a cast takes from the contacts' own methods, in f32: the middle of the area in which two pieces meet, and the way
// out of an overlap.

import { plus, plusScaled, scaled, withW, wOf, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { SLOP } from '../../core/tolerances';
import { clipFeatures } from '../../geometry/collision/clip';
import { separation } from '../../geometry/collision/separation';
import { convexA, convexB, placedA, placedB } from '../../geometry/collision/shape-cast';
import { Shape } from '../../geometry/shapes/shape';
import { candidates } from './candidates';
import { query } from './query';

/** Of the hit just recorded, in the candidate's frame. The two are `gap` apart. For an overlap it also sets the query's normal. */
export function middleOfPatch(shape: Shape, part: i32, index: i32, overlaps: bool, gap: f64): Vector {
  const viewer = Vector.scratch()
    .setBlend(query.position, 1, query.direction, query.distance)
    .subtract(candidates.position);
  const work = Vector.scratch();
  const a = placedA.set(shape, work.clear(), query.rotation).piece(part, convexA);
  const b = placedB.set(candidates.shape, work.setScaled(viewer, -1), candidates.rotation).piece(index, convexB);
  const size = shape.thickness / 10;
  const plane = overlaps ? separation(a, b, size, zero()) : withW(query.normal.narrow(), <f32>gap);
  if (overlaps) query.normal.widen(plane).normalize();
  const points = clipFeatures(a, b, plane, SLOP * size);
  let middle = zero();
  let count: f32 = 0;
  for (let i = 0; i < points.count; i++) {
    const point = points.corners[i];
    if (wOf(point) > wOf(plane) + 2 * SLOP * size) continue;
    middle = plus(middle, plusScaled(point, plane, -wOf(point)));
    count++;
  }
  return candidates.rotation.undo(work.widen(scaled(middle, <f32>1 / count)).add(viewer), work);
}
