// Contacts are found for the path that a body is expected to take. These deal with one that a contact, a joint or a
// force has sent another way.

import { List } from '../../core/collections';
import { length, minus, plusScaled, splat } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { sort } from '../../core/sort';
import { CONTACT_TURN, STRAY_DISTANCE, STRAY_TURN } from '../../core/tolerances';
import { marginFor } from '../../detect/bodies/broad-phase';
import { castAtScenery } from '../../detect/bodies/scenery-cast';
import { Body } from '../../state/body';
import { islands } from '../../state/island';
import { deviation, sweepSize } from '../../state/motion';
import { rigid, solverBodyOf } from '../../state/rigid-system';
import { SolverBody } from '../../state/solver-body';
import { isResting, ungathered } from './gather';
import { replan } from './renewal';

/** How far off its planned path a body may end the frame. */
export function strayDistanceOf(body: Body, isInHeap: bool): f32 {
  const thickness = body.shape.thickness;
  return marginFor(thickness) + (isInHeap ? STRAY_DISTANCE * thickness : 0);
}

/** Before each tick but a frame's first. */
export function replanStrays(): void {
  const strays = scratch<List<Body>>();
  strays.count = 0;
  for (let i = 0; i < ungathered.count; i++) {
    const body = ungathered[i];
    const solverBody = solverBodyOf(body);
    if (isResting(solverBody)) continue;
    const shape = body.shape;
    if (shape.isPlane) continue;
    const isInHeap = solverBody.graph > 0 && islands[solverBody.island].isHeap;
    const turn = !solverBody.hasContacts || isInHeap || solverBody.isOnMesh ? STRAY_TURN : CONTACT_TURN;
    const hasTurned = sweepSize(body, minus(solverBody.turn, solverBody.plannedTurn)) > turn * shape.reach;
    // Two bodies push each other at one point only while that is fresh, and angular momentum depends on it.
    const hasSlid = solverBody.colors !== 0 && !isInHeap && length(solverBody.shift) > CONTACT_TURN * shape.reach;
    if (hasTurned || hasSlid || deviation(body, rigid.horizon) > strayDistanceOf(body, isInHeap)) strays.push(body);
  }
  replan(sort(strays));
}

/** At the end of a tick. @inline */
export function endPath(body: Body): void {
  const solverBody = solverBodyOf(body);
  const isDisturbed =
    solverBody.impactTime > 0 || (body.shape.tree !== null && deviation(body, rigid.tick) > body.shape.thickness / 4);
  if (body.isDynamic) stopStray(body, isDisturbed);
}

/** Starts a straight path at a time into the tick. @inline */
export function beginPath(solverBody: SolverBody, time: f64): void {
  solverBody.pathStart = solverBody.shift;
  solverBody.pathTurn = solverBody.turn;
  solverBody.impactTime = time;
  solverBody.isSpinHeld = false;
}

/**
 * The last line of defence, at the end of each straight path. A body whose centre has come to a static one is put back
 * there. It keeps its velocity, and strikes that body in the next tick. The centre of a ring may rightly pass a post, so
 * a shape that is not one piece about its centre is only looked at if it has been disturbed.
 */
export function stopStray(body: Body, isDisturbed: bool): void {
  const solverBody = solverBodyOf(body);
  const path = minus(solverBody.shift, solverBody.pathStart);
  const radius = body.shape.thickness / 4;
  if (!body.sensor && (solverBody.isCrushed || (length(path) > radius && (isDisturbed || body.shape.isCentered)))) {
    const move = Vector.scratch().widen(path);
    const back = castAtScenery(body, Vector.scratch().setDifference(body.position, move), move, radius) - 1;
    body.position.addScaled(move, back);
    solverBody.shift = plusScaled(solverBody.shift, path, <f32>back);
    if (back < 0) solverBody.plannedVelocity = splat(f32.MAX_VALUE);
  }
}
