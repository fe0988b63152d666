import { yOf, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { space } from '../../core/plane';
import { boxesOverlap } from '../../geometry/bounds';
import { piece } from '../../geometry/exact/convex';
import { Ray } from '../../geometry/exact/ray';
import { Mesh, Shape } from '../../geometry/shapes/shape';
import { Tree } from '../../geometry/tree';
import { searchPieces } from './query';

// Whether a point is in the solid that a heightfield or a soft body has behind its triangles.

const outward = scratch<Ray>();

/** Whether a shape is a heightfield, and a point of its frame lies under it. This uses `piece` and the search for pieces. */
export function isUnderground(shape: Shape, point: Vector): bool {
  const mesh = shape.mesh;
  if (mesh === null || !mesh.isGround) return false;
  outward.origin.copy(point);
  outward.direction.set(0, 1, 0);
  outward.setAxes();
  const search = searchPieces(shape, point, outward.direction, zero());
  for (let item = search.next(Infinity); item; item = search.next(Infinity)) {
    piece.set(shape, <i32>item - 1);
    if (outward.crosses(piece.a, piece.b, piece.c)) return outward.enter > 0;
  }
  return false;
}

/** The same, for a point that is no lower than the lowest of the ground. Queries do not look for it from further down. */
export function isInGround(shape: Shape, point: Vector): bool {
  return point.y >= yOf(shape.middle) - yOf(shape.half) && isUnderground(shape, point);
}

/**
 * Whether a shape is a soft body's surface, and a point of its frame lies inside: whether a ray from it crosses more
 * triangles one way than the other. A ray can leave by a hole in the skin or count an edge twice, so the majority of three
 * decides. This too uses `piece` and the search for pieces.
 */
export function isEnclosed(shape: Shape, point: Vector): bool {
  const mesh = shape.mesh;
  return mesh !== null && mesh.isFilled && isSurrounded(shape, point);
}

/** The same for any mesh, taken to be closed. */
export function isSurrounded(shape: Shape, point: Vector): bool {
  const mesh = changetype<Mesh>(shape.mesh);
  const root = changetype<Tree>(shape.tree).nodes[0];
  if (!boxesOverlap(root.low, root.high, point.narrow(), point.narrow())) return false;
  let votes = 0;
  outward.origin.copy(point);
  for (let i = 0; i < 3; i++) {
    // They are about 120° apart, and follow no rows of a grid.
    outward.direction.set(i === 0 ? 0.93 : i === 1 ? -0.67 : -0.29, i === 0 ? 0.23 : i === 1 ? 0.71 : -0.89, 0);
    if (!space.isPlanar) outward.direction.z = 0.41 * <f64>i - 0.37;
    outward.direction.normalize();
    outward.setAxes();
    let winding = 0;
    const search = searchPieces(shape, point, outward.direction, zero());
    for (let item = search.next(Infinity); item; item = search.next(Infinity)) {
      const index = <i32>item - 1;
      piece.set(shape, index);
      if (!outward.crosses(piece.a, piece.b, piece.c)) continue;
      // Each side of a 2D outline runs from its lower vertex, so the one that closes it runs backwards.
      const isBackwards = space.isPlanar && mesh.corners[3 * index + 1] > mesh.corners[3 * index] + 1;
      winding += outward.isFront === isBackwards ? 1 : -1;
    }
    votes += <i32>(winding !== 0);
  }
  return votes >= 2;
}

/** Whether a point lies in the solid behind a shape's triangles. */
export function isBuried(shape: Shape, point: Vector): bool {
  return shape.mesh !== null && (isInGround(shape, point) || isEnclosed(shape, point));
}
