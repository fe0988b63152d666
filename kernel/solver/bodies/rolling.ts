// The contact solver keeps a body's arms and inertia for a tick or more. On a top or a rolling coin that lag feeds the
// nutation, and the body soon falls. A weighted ball rocks ever higher, since its restoring torque comes late.
// So their contacts are found again after each drift: the solve before a drift then has
// the Jacobians of the substep's start, and the solve after it those of its end, as in RATTLE.

import { cross, length, zero } from '../../core/math/simd';
import { space } from '../../core/plane';
import { HEAVY_RATIO } from '../../core/tolerances';
import { Body } from '../../state/body';
import { ALL_AXES } from '../../state/locks';
import { after } from '../../state/manifold';
import { takeInertia } from '../../state/motion';
import { solverBodyOf } from '../../state/rigid-system';
import { addToBatches, openLanes } from '../contacts/coloring';
import { ConstraintGraph } from '../contacts/graph';
import { warmUp } from '../contacts/warm-start';
import { renew } from './renewal';

/** The most radians that one turns in a substep. */
const GYROSCOPE_PHASE: f64 = 0.1;
/** The same for a wall that swings a body round. The body creeps along it by a dozen times the square of this, as a share of its speed. */
const ROTOR_PHASE: f32 = 0.002;
/** The sine of the steepest slope of an axis that counts as lying. */
const LYING: f64 = 0.4;
/** The least spin² · radius over gravity. A disc rolls stably from a third on, and a log that lies is a top only at a great spin. */
const SLOWEST_DISC: f64 = 0.2;
const SLOWEST_LYING_LOG: f64 = 30;
/** In rad/s. A normal that turns more slowly lags too little in a frame to matter. */
const SLOWEST_ROTOR: f32 = 0.5;

export function needsRenewedContacts(body: Body): bool {
  if (
    body.articulation !== null ||
    body.pairs.count === 0 ||
    !(isGyroscope(body) || mayRock(body) || swingOfSupport(body) > SLOWEST_ROTOR)
  )
    return false;
  // In a heap, its neighbours disturb it far more than the lag does.
  let neighbors = 0;
  for (let i = 0; i < body.pairs.count; i++) if (body.pairs[i].other(body).isDynamic) neighbors++;
  return neighbors <= 1;
}

/** The substep rate that such a body wants. */
export function rateOfRenewal(body: Body): f32 {
  return max(<f32>(body.spin.length() / GYROSCOPE_PHASE), swingOfSupport(body) / ROTOR_PHASE);
}

/** How fast something far heavier that it lies on turns their normal, as the wall of a rotor ride does. A normal that lags would let go of it. */
function swingOfSupport(body: Body): f32 {
  let swing: f32 = 0;
  // It turns with that, which is quicker to see.
  if (body.spin.lengthSquared() < SLOWEST_ROTOR * SLOWEST_ROTOR || body.pairs.count > 3) return 0;
  for (let i = 0; i < body.pairs.count; i++) {
    const pair = body.pairs[i];
    const other = pair.other(body);
    const manifold = pair.manifold;
    if (manifold === null || (other.isDynamic && other.mass < HEAVY_RATIO * body.mass) || other.shape.isBall) continue;
    swing = max(swing, length(cross(other.spin.narrow(), manifold.normal)));
  }
  return swing;
}

/** Whether it has a curved surface that is not about its centre of mass, and stands on too few points to be firm. */
function mayRock(body: Body): bool {
  if (body.shape.isCentered || !body.shape.isCurved || body.rotationLocks === ALL_AXES) return false;
  let points = 0;
  for (let i = 0; i < body.pairs.count; i++)
    for (let manifold = body.pairs[i].manifold; manifold; manifold = after(manifold))
      points += popcnt(i32x4.bitmask(f32x4.gt(manifold.forces, zero())));
  return body.isSupported ? points < (space.isPlanar ? 2 : 3) : body.isStirred;
}

/** Whether it spins about its axis of symmetry fast enough for that to stand up to gravity.  */
function isGyroscope(body: Body): bool {
  if (!body.isAnisotropic || body.rotationLocks !== 0) return false;
  const spin = body.spin.dot(body.axisA);
  const isSymmetric = abs(body.excessC) < 0.1 * abs(body.excessA);
  const gravity = body.acceleration.length();
  const isLying = abs(body.axisA.dot(body.acceleration)) < LYING * gravity;
  const slowest = body.excessA <= 0 ? SLOWEST_DISC : isLying ? SLOWEST_LYING_LOG : 1;
  return isSymmetric && spin * spin * body.shape.reach > slowest * gravity;
}

/** At the start of a tick and after each drift, for a graph that has such bodies. */
export function renewContacts(graph: ConstraintGraph, h: f64): void {
  for (let i = 0; i < graph.bodies.count; i++) {
    const body = graph.bodies[i];
    // After an impact it is on its way to that, along a path that it never really took.
    if (!body.renewsContacts || solverBodyOf(body).impactTime > 0) continue;
    for (let j = 0; j < body.pairs.count; j++) openLanes(body.pairs[j].manifold);
    takeInertia(body);
    for (let j = 0; j < body.pairs.count; j++) {
      const pair = body.pairs[j];
      if (!pair.isInGraph || solverBodyOf(pair.other(body)).impactTime > 0) continue;
      // The cast's steady spin would soon carry a top's tip away from where it stands.
      renew(pair, 0, pair.load > 0 ? h : Infinity);
      pair.leeway = 0;
      addToBatches(pair);
    }
  }
  warmUp(graph, h);
}
