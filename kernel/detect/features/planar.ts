// Feature pairs of ropes and soft polygons in 2D, where a vertex meets an edge as it would a triangle in 3D. A soft
// polygon's first vertices run anticlockwise round it, and each of its sides is also a degenerate triangle.

import { Records } from '../../core/collections';
import { Deformable } from '../../state/deformables/deformable';
import { Slabs } from '../../state/deformables/surface-tree';
import { tryFeaturePair } from './list';

/** Tries a vertex against the edges that `owner` owns. */
export function pairWithSides(
  first: Deformable,
  owner: i32,
  slabs: Records<Slabs>,
  second: Deformable,
  vertex: i32,
  path: Slabs,
): void {
  for (let e = first.firstEdge[owner]; e < first.firstEdge[owner + 1]; e++) {
    const end = first.edgeEnds[e];
    if (end === owner || (first === second && end === vertex)) continue;
    const low = f32x4.min(slabs[owner].low, slabs[end].low);
    const high = f32x4.max(slabs[owner].high, slabs[end].high);
    if (path.meets(low, high)) tryFeaturePair(first, second, owner, end, end, vertex, false);
  }
}
