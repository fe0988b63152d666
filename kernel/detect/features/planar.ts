// Feature pairs of ropes and soft polygons in 2D, where a vertex meets an edge as it would a triangle in 3D. A soft
// polygon's first vertices run anticlockwise round it, and each of its sides is also a degenerate triangle.

import { Deformable } from '../../state/deformables/deformable';
import { tryFeaturePair } from './list';

/** Tries a vertex against the edges that `owner` owns. */
export function pairWithSides(first: Deformable, owner: i32, second: Deformable, vertex: i32): void {
  const leaves = first.surfaceTree.leaves;
  for (let e = first.firstEdge[owner]; e < first.firstEdge[owner + 1]; e++) {
    const end = first.edgeEnds[e];
    if (end === owner || (first === second && end === vertex)) continue;
    const low = f32x4.min(leaves[owner].slabs.low, leaves[end].slabs.low);
    const high = f32x4.max(leaves[owner].slabs.high, leaves[end].slabs.high);
    if (second.surfaceTree.leaves[vertex].slabs.meets(low, high))
      tryFeaturePair(first, second, owner, end, end, vertex, false);
  }
}
