// A vertex's contacts do not see the moves made by an attached body or particle, by depenetration or by untangling.
// Those moves are cast against the static and kinematic bodies directly.

import { List } from '../core/collections';
import { dot, minus, plus, scaled, splat, Vec3, wOf, xyz, zero } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { highBound, lowBound } from '../geometry/bounds';
import { MOST_TURNS, turnAside } from '../geometry/collision/crossing';
import { supportPlaneAlong, supportPlaneAt } from '../geometry/collision/support-plane';
import { Convex } from '../geometry/shapes/convex';
import { Placement } from '../geometry/shapes/placement';
import { Body } from '../state/body';
import { Deformable } from '../state/deformables/deformable';
import { isTiedInside } from '../state/deformables/pins';
import { Vertex } from '../state/deformables/vertex';
import { rigid } from '../state/rigid-system';

/** The fraction of a vertex's clearance that such a move preserves. Its contacts maintain the rest. */
const LEAST_CLEARANCE: f32 = 0.25;

const placed = scratch<Placement>();
const convex = scratch<Convex>();

/** Moves a vertex, and leaves its velocity alone. */
export function shiftVertex(body: Deformable, vertex: Vertex, move: Vec3): void {
  if (!v128.any_true(f32x4.ne(move, zero()))) return;
  const deflection = turnFromBodies(body, body.positionOf(vertex, Vector.scratch()), move, 0);
  vertex.position = plus(vertex.position, plus(move, deflection));
}

/**
 * The correction that keeps a move from a world point clear of bodies, which have meanwhile moved for a time `h`. Dynamic
 * ones count only with `heedsDynamic`.
 */
export function turnFromBodies(body: Deformable, start: Vector, move: Vec3, h: f64, heedsDynamic: bool = false): Vec3 {
  let total = zero();
  for (let round = 0; round <= MOST_TURNS; round++) {
    const middle = scaled(plus(move, total), 0.5);
    const center = plus(start.narrow(), middle);
    const half = plus(f32x4.abs(middle), splat(<f32>body.clearance));
    const low = lowBound(center, half);
    const high = highBound(center, half);
    let deflection = deflectFromAll(
      body,
      rigid.movingTree.query<Body>(low, high),
      start,
      plus(move, total),
      h,
      heedsDynamic,
    );
    deflection = plus(
      deflection,
      deflectFromAll(
        body,
        rigid.staticTree.query<Body>(low, high),
        start,
        plus(plus(move, total), deflection),
        h,
        false,
      ),
    );
    if (!v128.any_true(f32x4.ne(deflection, zero()))) break;
    total = plus(total, deflection);
  }
  return total;
}

function deflectFromAll(
  body: Deformable,
  obstacles: List<Body>,
  start: Vector,
  move: Vec3,
  h: f64,
  heedsDynamic: bool,
): Vec3 {
  let deflection = zero();
  for (let i = 0; i < obstacles.count; i++) {
    const obstacle = obstacles[i];
    if (
      (obstacle.isDynamic && !heedsDynamic) ||
      obstacle.isOneWay ||
      !obstacle.stops(body) ||
      isTiedInside(body, obstacle, obstacle.shape.reach)
    )
      continue;
    const mesh = obstacle.shape.mesh;
    const skin = max(LEAST_CLEARANCE * <f32>body.clearance, mesh ? mesh.skin : 0);
    // Work relative to a kinematic body, which carries the start along.
    const arm = Vector.scratch().setDifference(start, obstacle.position);
    const carried = obstacle.velocityAt(arm, Vector.scratch()).scale(h);
    const path = minus(move, carried.narrow());
    const middle = scaled(plus(path, deflection), 0.5);
    const pieces = obstacle
      .seenFrom(carried.add(start), placed)
      .piecesNear(middle, plus(f32x4.abs(middle), splat(skin)));
    for (let j = 0; j < pieces.count; j++) {
      placed.piece(<i32>pieces[j] - 1, convex);
      const left = plus(path, deflection);
      deflection = plus(
        deflection,
        mesh !== null && !mesh.isGround ? turnAside(convex, zero(), left, skin) : deflectFromConvex(left, skin),
      );
    }
  }
  return deflection;
}

/** The correction that ends a move from the origin no closer to the piece than `skin`, or than it began if less. */
function deflectFromConvex(move: Vec3, skin: f32): Vec3 {
  const nearest = supportPlaneAt(convex, zero());
  const least = min(wOf(nearest), skin);
  if (wOf(nearest) + dot(nearest, move) >= least) return zero();
  const supportPlane = supportPlaneAlong(convex, zero(), nearest, move, least);
  return scaled(xyz(supportPlane), max<f32>(least - wOf(supportPlane) - dot(supportPlane, move), 0));
}
