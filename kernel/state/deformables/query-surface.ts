import { Span } from '../../core/collections';
import { Vec3 } from '../../core/math/simd';
import { Tree } from '../../geometry/tree';

/** A deformable's visible surface, as queries see it. */
@unmanaged
export class Surface {
  /** The bounding box, in the world. */
  low: Vec3;
  high: Vec3;
  /** The step after which the box was computed, and whether the deformable was asleep then. */
  boundIn: i32;
  wasAsleep: bool;
  /** The greatest sum of the absolute weights of a skin point, or 0 if not yet known. A point inside its cell has 1. */
  overhang: f32;

  /** Whether the points and the tree are as up to date as the box. */
  isFitted: bool;
  /** The vertices that the user sees, in the deformable's frame, and the user's first index for each. */
  points: Span<Vec3>;
  outputs: Span<i32>;
  /** Three for each triangle or segment that has not torn, and its index among them all. */
  corners: Span<i32>;
  numbers: Span<i32>;
  /** Over those, each as its place + 1. */
  tree: Tree | null;
}
