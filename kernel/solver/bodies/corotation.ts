// Two bodies that turn as one, as in a drum or on a turntable, touch where they did. Their manifolds are turned with them, and only
// their motion in the turning frame uses up the pair's leeway.

import { cross, dot, length, lengthSquared, minus, plus, plusScaled, splat, Vec3, xyz } from '../../core/math/simd';
import { CONTACT_TURN } from '../../core/tolerances';
import { after } from '../../state/manifold';
import { Pair } from '../../state/pair';
import { rigid, solverBodyOf } from '../../state/rigid-system';

/** The share of the common turn that counts all the same, since gravity does not turn with them. */
const COUNTED_TURN: f32 = 0.1;

/** @inline */
function changeOver(turn: Vec3, vector: Vec3): Vec3 {
  const first = cross(turn, vector);
  return plusScaled(first, cross(turn, first), 0.5);
}

function turned(turn: Vec3, vector: Vec3): Vec3 {
  return plus(vector, changeOver(turn, vector));
}

/** At the start of a frame. `leeway` is what the pair had before the last. Returns whether its manifolds will do for this one. */
export function turnWithBodies(pair: Pair, leeway: f32): bool {
  const a = pair.a;
  const b = pair.b;
  if (!a.isAwake || !b.isAwake) return false;
  // A ball may turn as it likes.
  const carrier = b.shape.isBall ? a : b;
  const rider = b.shape.isBall ? b : a;
  const reach: f32 = rider.shape.isBall ? 0 : rider.shape.reach;
  const turn = carrier.lastTurn;
  const offset = a.position.narrowFrom(b.position);
  const shift = xyz(minus(a.lastShift, b.lastShift));
  const start = minus(offset, shift);
  const carried = changeOver(turn, start);
  const moved = length(minus(shift, carried)) + length(minus(rider.lastTurn, turn)) * reach;
  const left = leeway - moved - COUNTED_TURN * length(turn) * pair.size;
  const spin = solverBodyOf(carrier).spin;
  const speed =
    length(minus(minus(a.course, b.course), cross(spin, offset))) +
    length(minus(solverBodyOf(rider).spin, spin)) * reach;
  if (!(speed * <f32>rigid.horizon < left) || lengthSquared(turn) > CONTACT_TURN * CONTACT_TURN) return false;
  pair.leeway = left;
  for (let manifold = pair.manifold; manifold; manifold = after(manifold)) {
    const change = changeOver(turn, manifold.normal);
    // The solver followed the gaps along a fixed normal, which is right only to first order.
    manifold.gaps = plus(manifold.gaps, splat(dot(change, offset) + dot(manifold.normal, cross(turn, start))));
    manifold.normal = plus(manifold.normal, change);
    manifold.slid = minus(turned(turn, minus(manifold.slid, shift)), minus(carried, shift));
    manifold.friction = turned(turn, manifold.friction);
    for (let k = 0; k < manifold.count; k++) {
      manifold.armsA.set(k, turned(turn, manifold.armsA[k]));
      manifold.armsB.set(k, turned(turn, manifold.armsB[k]));
    }
  }
  return true;
}
