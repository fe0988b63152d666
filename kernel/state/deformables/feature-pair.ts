import { Span } from '../../core/collections';
import { allW, allX, allY, allZ, plus, plusTimes, times, Vec3 } from '../../core/math/simd';
import { Deformable } from './deformable';
import { Leaf } from './surface-tree';
import { Vertex } from './vertex';

/** @inline */
export function sumOf(weights: v128, a: Vec3, b: Vec3, c: Vec3, d: Vec3): Vec3 {
  return plus(
    plusTimes(times(a, allX(weights)), b, allY(weights)),
    plusTimes(times(c, allZ(weights)), d, allW(weights)),
  );
}

/** A weighted sum of four vertices. */
@unmanaged
export class Stencil {
  weights: v128;
  normal: Vec3;
  a: Vertex;
  b: Vertex;
  c: Vertex;
  d: Vertex;

  sum(a: Vec3, b: Vec3, c: Vec3, d: Vec3): Vec3 {
    return sumOf(this.weights, a, b, c, d);
  }

  get position(): Vec3 {
    return this.sum(this.a.position, this.b.position, this.c.position, this.d.position);
  }

  get velocity(): Vec3 {
    return this.sum(this.a.velocity, this.b.velocity, this.c.velocity, this.d.velocity);
  }
}

/**
 * A vertex–triangle pair (triangle abc, vertex d) or an edge–edge pair (ab, cd). The second feature's weights are
 * negative, and the normal points from it to the first.
 */
@unmanaged
export class FeaturePair extends Stencil {
  /** Its last contact's impulse per second. It warm starts the next, so a pile is not solved afresh in each substep. */
  force: Vec3;
  first: Deformable;
  second: Deformable;
  /** The surface tree leaves of the four vertices. */
  leafA: Leaf;
  leafB: Leaf;
  leafC: Leaf;
  leafD: Leaf;
  /** The last `contactPass` in which the pair had a contact. */
  round: u32;
  /** Substeps for which the pair is too far apart to need testing. */
  wait: i32;

  isEdges: bool;
  /** Whether the closest points are in the interior of both features. */
  isInteriorPair: bool;

  /** Signed along the normal; negative once the features have crossed. */
  distance: f32;
  /** The part of that distance along the normal of the triangle, or across both edges. */
  height: f32;
  /** The separation that the contact maintains. */
  gap: f32;
}

@unmanaged
class Counter {
  count: u32;
}

/** Has a new `count` for each pass over the contacts between deformables and other things that move, to mark what each has visited. */
export const contactPass = scratch<Counter>();

/** Up to four pairs, to be measured at once. */
@unmanaged
export class PairBatch {
  lanes: v128;
  count: i32;

  get pairs(): Span<FeaturePair> {
    return changetype<Span<FeaturePair>>(this);
  }

  /** Returns the new count. */
  add(pair: FeaturePair): i32 {
    this.pairs.set(this.count, pair);
    return ++this.count;
  }
}
