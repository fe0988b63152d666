// Shape casts one leg of a path already travelled against a sensor. Nothing here acts on a body.
import { plus, scaled, Vec3, withW, wOf, xyz, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { PRECISION } from '../../core/tolerances';
import { clipFeatures } from '../../geometry/collision/clip';
import { convexA, convexB, shapeCast } from '../../geometry/collision/shape-cast';
import { Event, EventKind, report } from '../../state/world';

/** Restarts of conservative advancement, which takes short steps past a shape that spins close by. */
const MOST_ROUNDS = 64;

/** The earliest touch in a shape cast. */
@unmanaged
class Entry {
  /** The arm is from shape A's centre, and the normal points towards A. */
  arm: Vec3;
  normal: Vec3;
  pieceA: i32;
  pieceB: i32;
  isFound: bool;
}

const entry = scratch<Entry>();

/**
 * Casts from a time to `shapeCast.end`. If the shapes touch, returns 0 and leaves the time of impact in
 * `shapeCast.end`. Otherwise returns a positive lower bound on their distance at the start.
 */
export function findEntry(from: f64): f32 {
  const margin = shapeCast.size / 4;
  entry.isFound = false;
  shapeCast.place(from);
  if (!shapeCast.shapeA.tree && !shapeCast.shapeB.tree) return castPieces(0, 0, from);
  let distance = margin;
  const pieces = shapeCast.piecesOfA(margin);
  for (let i = 0; i < pieces.count; i++) {
    const pieceA = <i32>pieces[i] - 1;
    const others = shapeCast.piecesOfB(pieceA, from, margin);
    for (let j = 0; j < others.count; j++) {
      if (entry.isFound && shapeCast.end === from) return 0;
      if (!shapeCast.mayMeet(pieceA, <i32>others[j] - 1, from, margin)) continue;
      distance = min(distance, castPieces(pieceA, <i32>others[j] - 1, from));
    }
  }
  return distance;
}

function castPieces(pieceA: i32, pieceB: i32, from: f64): f32 {
  const tolerance = PRECISION * shapeCast.size;
  shapeCast.choose(pieceA, pieceB, from, zero());
  const distance = wOf(shapeCast.separation);
  for (let round = 0; round < MOST_ROUNDS && wOf(shapeCast.separation) > tolerance; round++) {
    if (!shapeCast.advance(0)) return distance;
  }
  entry.isFound = true;
  entry.pieceA = shapeCast.shapeA.firstPiece + pieceA;
  entry.pieceB = shapeCast.shapeB.firstPiece + pieceB;
  entry.normal = xyz(shapeCast.separation);
  entry.arm = touchingPoint(tolerance);
  shapeCast.end = shapeCast.time;
  return 0;
}

/** The chosen pieces' closest point, or the mean of the equally close ones where an edge or a face lands flat. */
function touchingPoint(tolerance: f32): Vec3 {
  const points = clipFeatures(convexA, convexB, shapeCast.separation, tolerance);
  let least = f32.MAX_VALUE;
  for (let i = 0; i < points.count; i++) least = min(least, wOf(points.corners[i]));
  let sum = zero();
  for (let i = 0; i < points.count; i++) {
    if (wOf(points.corners[i]) <= least + tolerance) sum = plus(sum, withW(points.corners[i], 1));
  }
  return xyz(scaled(sum, 1 / wOf(sum)));
}

/** Reports the touch that `findEntry` found. `center` is shape A's centre at that time. */
export function reportEntry<A, B>(a: A, b: B, center: Vector): Event {
  const point = Vector.scratch().widen(entry.arm).add(center);
  return report(EventKind.Touch, a, b).describe(
    point,
    Vector.scratch().widen(entry.normal),
    0,
    entry.pieceA,
    entry.pieceB,
  );
}
