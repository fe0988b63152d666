// The outlines of ropes and soft polygons in the plane, where a vertex meets an edge as it would a triangle in space.
// A soft polygon's first vertices run anticlockwise round it, and each of its sides is also a triangle of no area.

import { boxesOverlap } from '../collision/bounds';
import { offer } from '../deformables/contact/clash-list';
import { Clash } from '../deformables/contact/clashes';
import { Deformable } from '../deformables/deformable';
import { minus, plus, scaled, Vec3 } from '../math/simd';
import { Span } from '../memory/collections';
import { STRIP_DRAG } from './fluids';
import { isOverSide, rightOf } from './plane';

/** Sets the outward normal of each vertex of a soft polygon's outline. */
export function sumSides(body: Deformable): void {
  const vertices = body.vertices;
  for (let i = 0, count = body.edgeCount; i < count; i++) {
    body.areas[i] = rightOf(minus(vertices[(i + 1) % count].position, vertices[(i + count - 1) % count].position));
  }
}

/** A side's outward normal, as long as twice the area of a triangle on which the air would press as hard. */
export function exposedSide(body: Deformable, corners: Span<i32>): Vec3 {
  const side = rightOf(minus(body.vertices[corners[1]].position, body.vertices[corners[0]].position));
  // The side that closes the outline runs backwards.
  return scaled(side, corners[1] === corners[0] + 1 ? STRIP_DRAG * 2 : STRIP_DRAG * -2);
}

/** Offers the clashes of a vertex with the edges that another owns. The bounds are the vertex's, in the first's frame. */
export function meetSides(first: Deformable, owner: i32, second: Deformable, vertex: i32, low: Vec3, high: Vec3): void {
  const stars = first.outline.stars;
  for (let e = first.firstEdge[owner]; e < first.firstEdge[owner + 1]; e++) {
    const end = first.edgeEnds[e];
    if (end === owner || (first === second && end === vertex)) continue;
    const least = f32x4.min(stars[owner].low, stars[end].low);
    const most = f32x4.max(stars[owner].high, stars[end].high);
    if (boxesOverlap(low, high, least, most)) offer(first, second, owner, end, end, vertex, false);
  }
}

/** Notes whether such a vertex lies over its edge, and returns a normal of that. Even an edge of no length gets one. */
export function faceSide(clash: Clash, edge: Vec3): Vec3 {
  clash.isSquare = isOverSide(clash.weights);
  return rightOf(plus(edge, f32x4(1e-12, 0, 0, 0)));
}
