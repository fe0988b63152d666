// A body that only gravity and contacts act on is gathered into its f32 solver body for a whole tick, or while it rests or keeps its place in a heap for
// the whole frame, and its f64 state takes the sum at the end. One in free flight is not, because its parabola is to be
// exact. Nor is one that tumbles.
//
// Meanwhile, `gainedVelocity` holds what gravity adds in a substep, and the warm start includes that. `gainedSpin` holds the
// shift that it was gathered with, and the loaded velocities those that the last substep began with.

import { List, Records, Span } from '../../core/collections';
import { length, lengthSquared, minus, plus, plusScaled, plusTimes, scaled, splat, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { BODY_GRAIN, inParallel } from '../../core/parallel';
import { STRAY_TURN } from '../../core/tolerances';
import { Body } from '../../state/body';
import { rigid, solverBodyOf } from '../../state/rigid-system';
import { SolverBody } from '../../state/solver-body';
import { ConstraintGraph, graphs } from '../contacts/graph';

/** Radians a tick up to which a body in a heap does not count as tumbling. */
const SLOW_TURN: f64 = 0.03;

/** Whether even at its whole speed, and that which its contacts were found for, it would get nowhere in the frame. */
export function isResting(solverBody: SolverBody): bool {
  const speed = length(solverBody.velocity) + length(solverBody.plannedVelocity);
  const spin = length(solverBody.spin) + length(solverBody.plannedSpin);
  return speed + spin * solverBody.reach < solverBody.restingSpeed;
}

/** Whether a body in a heap has kept so near to its planned path that nothing need look at it between ticks. */
function keepsToPlan(solverBody: SolverBody): bool {
  const reach = solverBody.reach;
  const swerve =
    length(minus(solverBody.velocity, solverBody.plannedVelocity)) +
    length(minus(solverBody.spin, solverBody.plannedSpin)) * reach;
  return (
    swerve * <f32>rigid.horizon < solverBody.strayDistance &&
    lengthSquared(minus(solverBody.turn, solverBody.plannedTurn)) < STRAY_TURN * STRAY_TURN &&
    !solverBody.isCrushed
  );
}

function staysInSolverBody(body: Body, solverBody: SolverBody): bool {
  const isSlowInHeap =
    solverBody.strayDistance > 0 && body.spin.lengthSquared() * rigid.tick * rigid.tick < SLOW_TURN * SLOW_TURN;
  if (
    !(solverBody.hasContacts || body.articulation !== null) ||
    body.isInFluid ||
    (body.isAnisotropic && !isResting(solverBody) && !isSlowInHeap)
  )
    return false;
  return body.linearDrag + body.stillDrag + body.spinDrag + body.torque.lengthSquared() === 0;
}

export function gatherBodies(graph: ConstraintGraph): void {
  const bodies = graph.bodies;
  inParallel(gatherRange, bodies.count, 4 * BODY_GRAIN, graph);
  let kept = 0;
  for (let i = 0; i < bodies.count; i++) {
    const body = bodies[i];
    const solverBody = solverBodyOf(body);
    if (solverBody.gatheredAt === 0) bodies[kept++] = body;
    else {
      graph.gathered.push(body.slot);
      solverBody.gatheredAt = graph.gathered.count;
    }
  }
  bodies.count = kept;
}

/** Leaves the lists as they are. */
function gatherRange(start: i32, end: i32, graph: ConstraintGraph, _h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) {
    const body = graph.bodies[i];
    const solverBody = solverBodyOf(body);
    if (!staysInSolverBody(body, solverBody)) continue;
    solverBody.gatheredAt = 1;
    solverBody.velocity = body.velocity.narrow();
    solverBody.spin = body.spin.narrow();
    solverBody.gainedVelocity = scaled(body.acceleration.narrow(), <f32>graph.h);
    solverBody.loadedVelocity = minus(solverBody.velocity, plus(solverBody.warmVelocity, solverBody.gainedVelocity));
    solverBody.loadedSpin = minus(solverBody.spin, solverBody.warmSpin);
    solverBody.gainedSpin = solverBody.shift;
    solverBody.gatheredTurn = solverBody.turn;
    if (body.isAnisotropic) solverBody.swing = zero();
  }
  return 0;
}

/** The first half kick of a substep: half of all that the last one added. */
export function kickGathered(start: i32, end: i32, graph: ConstraintGraph, _h: f64, _flags: i32): f64 {
  const slots = changetype<Span<i32>>(graph.gathered.data);
  const solverBodies = changetype<Records<SolverBody>>(rigid.solverBodies.data);
  for (let i = start; i < end; i++) {
    const solverBody = solverBodies[slots[i]];
    const spin = solverBody.spin;
    const velocity = solverBody.velocity;
    const spinGain = minus(spin, solverBody.loadedSpin);
    const gain = minus(velocity, solverBody.loadedVelocity);
    solverBody.spin = plusScaled(spin, spinGain, 0.5);
    solverBody.velocity = plusScaled(velocity, gain, 0.5);
    solverBody.warmSpin = spinGain;
    solverBody.warmVelocity = gain;
    solverBody.loadedSpin = spin;
    solverBody.loadedVelocity = velocity;
  }
  return 0;
}

/** The drift and the second half kick. */
export function driftGathered(start: i32, end: i32, graph: ConstraintGraph, h: f64, _flags: i32): f64 {
  const slots = changetype<Span<i32>>(graph.gathered.data);
  const solverBodies = changetype<Records<SolverBody>>(rigid.solverBodies.data);
  const step = splat(<f32>h);
  for (let i = start; i < end; i++) {
    const solverBody = solverBodies[slots[i]];
    const spin = solverBody.spin;
    const velocity = solverBody.velocity;
    solverBody.spin = plusScaled(spin, solverBody.warmSpin, 0.5);
    solverBody.velocity = plusScaled(velocity, solverBody.warmVelocity, 0.5);
    solverBody.turn = plusTimes(solverBody.turn, spin, step);
    solverBody.shift = plusTimes(solverBody.shift, velocity, step);
  }
  return 0;
}

/** At the end of a tick. Those that rest or keep to their plan stay gathered, unless `takesAll`. */
export function scatterBodies(graph: ConstraintGraph, takesAll: bool): void {
  const slots = graph.gathered;
  inParallel(scatterRange, slots.count, 2 * BODY_GRAIN, slots, 0, <i32>takesAll);
  let kept = 0;
  for (let i = 0; i < slots.count; i++) {
    const slot = slots[i];
    if (slot < 0) graph.bodies.push(rigid.awake[-slot - 1]);
    else {
      slots[kept++] = slot;
      if (kept <= i) rigid.solverBodies[slot].gatheredAt = kept;
    }
  }
  slots.count = kept;
}

/** Negates the slots of those that it scatters. */
function scatterRange(start: i32, end: i32, slots: List<i32>, _h: f64, takesAll: i32): f64 {
  for (let i = start; i < end; i++) {
    const solverBody = rigid.solverBodies[slots[i]];
    if (!takesAll && solverBody.impactTime === 0 && (isResting(solverBody) || keepsToPlan(solverBody))) continue;
    scatter(rigid.awake[slots[i] - 1], solverBody);
    slots[i] = -slots[i];
  }
  return 0;
}

/** The awake bodies that the last tick did not leave gathered, in no particular order. The stages between ticks look only at those. */
export const ungathered = scratch<List<Body>>();

export function listUngathered(): void {
  ungathered.count = 0;
  for (let i = 0; i < graphs.count; i++) {
    const bodies = i === 0 ? rigid.kinematics : graphs[i].bodies;
    for (let j = 0; j < bodies.count; j++) ungathered.push(bodies[j]);
  }
}

/** Brings a body's f64 state up to date, before anything but the contact solver uses it. @inline */
export function scatterBody(body: Body): void {
  if (solverBodyOf(body).gatheredAt > 0) scatterOne(body);
}

function scatterOne(body: Body): void {
  const solverBody = solverBodyOf(body);
  const graph = graphs[solverBody.graph];
  rigid.solverBodies[graph.gathered.swapRemove(solverBody.gatheredAt - 1)].gatheredAt = solverBody.gatheredAt;
  graph.bodies.push(body);
  scatter(body, solverBody);
}

/** Between substeps: sets a gathered body's warm start to what its contacts alone added in the last. @inline */
export function noteWarmStart(solverBody: SolverBody): void {
  solverBody.warmVelocity = minus(minus(solverBody.velocity, solverBody.loadedVelocity), solverBody.gainedVelocity);
  solverBody.warmSpin = minus(solverBody.spin, solverBody.loadedSpin);
}

function scatter(body: Body, solverBody: SolverBody): void {
  const work = Vector.scratch();
  solverBody.gatheredAt = 0;
  noteWarmStart(solverBody);
  body.velocity.add(work.widen(minus(solverBody.velocity, body.velocity.narrow())));
  body.spin.add(work.widen(minus(solverBody.spin, body.spin.narrow())));
  body.position.add(work.widen(minus(solverBody.shift, solverBody.gainedSpin)));
  body.rotation.turn(work.widen(minus(solverBody.turn, solverBody.gatheredTurn)), 1);
  if (body.isAnisotropic) {
    body.momentumFrom(body.spin, work);
    body.orient();
    body.spinFrom(work, body.spin);
  }
  solverBody.gainedVelocity = solverBody.gainedSpin = zero();
}
