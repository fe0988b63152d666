// A substep of one constraint graph's bodies is velocity Verlet: half a kick, constraints, the drift, half a kick, constraints. The
// bodies' f64 state is the truth. The contact solver works on f32 copies, and only its changes come back.

import { List } from '../../core/collections';
import { minus, plus, scaled, Vec3, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { BATCH_GRAIN, BODY_GRAIN, byColor, GATHERED_GRAIN, inParallel, Task } from '../../core/parallel';
import { space } from '../../core/plane';
import { accumulateForces } from '../../forces/on-bodies';
import { Body } from '../../state/body';
import { drift, fromSolver, placeKinematics, solverSpin } from '../../state/motion';
import { Pass } from '../../state/pass';
import { rigid, solverBodyOf } from '../../state/rigid-system';
import { SolverBody } from '../../state/solver-body';
import { noteIterations } from '../../state/stats';
import { ConstraintGraph } from '../contacts/graph';
import { findUnconverged, toleranceFor, unconverged } from '../contacts/iterate';
import { PUSHES, REPEATS, SPARES_OVERLAPS, solveBatches } from '../contacts/solver';
import { FEW_SUBSTEPS, warmUp } from '../contacts/warm-start';
import { dropBackstops, findBackstops } from '../joints/backstops';
import { SoftBatch } from '../joints/batch';
import { colorJoints, prepareJointBatches, updateJointBatches } from '../joints/coloring';
import { endSubstep } from '../joints/loads';
import { solveHingeBatches } from '../joints/planar';
import { solveJointBatches } from '../joints/soft';
import { beginPass, solveJoints } from '../joints/solver';
import { noteGearSlip } from '../joints/transmissions';
import { stepWheels, WheelStage } from '../wheels/substep';
import { driftGathered, gatherBodies, kickGathered, scatterBodies } from './gather';
import { limitWarmStart } from './heavy-loads';
import { firstKick, secondKick } from './kicks';
import { renewContacts } from './rolling';

/** @inline */
function addVelocities(body: Body, solverBody: SolverBody, velocity: Vec3, spin: Vec3): void {
  const work = Vector.scratch();
  body.velocity.add(work.widen(velocity));
  body.spin.add(work.widen(fromSolver(body, solverBody, spin)));
}

/** Each half kick comes with half of the warm start, so that a body at rest stays at rest throughout. @inline */
function warmHalf(body: Body, solverBody: SolverBody): void {
  addVelocities(body, solverBody, scaled(solverBody.warmVelocity, 0.5), scaled(solverBody.warmSpin, 0.5));
}

/** `ahead` is the time of the drift that follows, or 0. @inline */
function loadVelocities(body: Body, solverBody: SolverBody, ahead: f64): void {
  solverBody.velocity = solverBody.loadedVelocity = body.velocity.narrow();
  solverBody.spin = solverBody.loadedSpin = solverSpin(body, solverBody, ahead);
}

/** @inline */
function storeVelocities(body: Body, solverBody: SolverBody): void {
  const velocity = minus(solverBody.velocity, solverBody.loadedVelocity);
  const spin = minus(solverBody.spin, solverBody.loadedSpin);
  solverBody.gainedVelocity = plus(solverBody.gainedVelocity, velocity);
  solverBody.gainedSpin = plus(solverBody.gainedSpin, spin);
  addVelocities(body, solverBody, velocity, spin);
}

function loadAll(graph: ConstraintGraph, ahead: f64): void {
  for (let i = 0; i < graph.bodies.count; i++) loadVelocities(graph.bodies[i], solverBodyOf(graph.bodies[i]), ahead);
}

function beginPasses(graph: ConstraintGraph, h: f64, pass: Pass): void {
  for (let i = 0; i < graph.articulations.count; i++) {
    beginPass(graph.articulations[i], h, pass);
    if (graph.hasContacts) findBackstops(graph.articulations[i]);
    else dropBackstops(graph.articulations[i]);
  }
}

/** Lets the contacts and the wheels see roughly what the joints will do. */
export function prepareJoints(graph: ConstraintGraph): void {
  for (let i = 0; i < graph.articulations.count && (graph.hasContacts || graph.hasVehicles); i++)
    solveJoints(graph.articulations[i], 1);
}

export function holdJoints(graph: ConstraintGraph): void {
  for (let i = 0; i < graph.articulations.count; i++) solveJoints(graph.articulations[i]);
}

function solveSoftJoints(start: i32, end: i32, batches: List<SoftBatch>, _h: f64, flags: i32): f64 {
  if (space.isPlanar) solveHingeBatches(batches, start, end, (flags & PUSHES) !== 0, (flags & REPEATS) !== 0);
  else solveJointBatches(batches, start, end, (flags & PUSHES) !== 0, (flags & REPEATS) !== 0);
  return 0;
}

function solveContacts(graph: ConstraintGraph, h: f64, pushes: bool): void {
  let batches = graph.batches;
  for (let iterations = 1; batches.count > 0 || iterations === 1; iterations++) {
    const flags = (pushes ? PUSHES : 0) | (iterations > 1 ? REPEATS : 0) | (graph.isRebounding ? SPARES_OVERLAPS : 0);
    const joints = graph.jointBatches;
    if (joints.count > 0) byColor(solveSoftJoints, joints.count, BATCH_GRAIN, joints, h, flags);
    if (batches.count === 0) return;
    noteIterations(iterations);
    if (!(byColor(solveBatches, batches.count, BATCH_GRAIN, batches, h, flags) > toleranceFor(h))) return;
    findUnconverged(iterations > 1 ? batches : graph.repeatable, iterations, h);
    batches = unconverged;
    if (graph.articulations.count === 0 || batches.count === 0) continue;
    for (let i = 0; i < graph.bodies.count; i++) storeVelocities(graph.bodies[i], solverBodyOf(graph.bodies[i]));
    holdJoints(graph);
    loadAll(graph, pushes ? h : 0);
  }
}

/** @inline */
function forBodies(task: Task<ConstraintGraph>, graph: ConstraintGraph, h: f64): void {
  inParallel(task, graph.bodies.count, BODY_GRAIN, graph, h);
}

function kickRange(start: i32, end: i32, graph: ConstraintGraph, h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) {
    const body = graph.bodies[i];
    const solverBody = solverBodyOf(body);
    firstKick(body, h);
    warmHalf(body, solverBody);
    if (!graph.isMixed) loadVelocities(body, solverBody, h);
  }
  return 0;
}

/** Takes the solver's changes. Where nothing else comes between, the drift and the second half kick follow at once. */
function moveRange(start: i32, end: i32, graph: ConstraintGraph, h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) {
    const body = graph.bodies[i];
    const solverBody = solverBodyOf(body);
    storeVelocities(body, solverBody);
    if (graph.isMixed) continue;
    drift(body, solverBody, h);
    if (body.isInFluid) accumulateForces(body);
    secondKick(body, h);
    warmHalf(body, solverBody);
    loadVelocities(body, solverBody, 0);
  }
  return 0;
}

function relaxRange(start: i32, end: i32, graph: ConstraintGraph, _h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) {
    const body = graph.bodies[i];
    const solverBody = solverBodyOf(body);
    storeVelocities(body, solverBody);
    addGains(solverBody);
  }
  return 0;
}

export function kickBodies(graph: ConstraintGraph, h: f64): void {
  warmUp(graph, h);
  if (graph.bearsHeavyLoad) limitWarmStart(graph);
  forBodies(kickRange, graph, h);
  if (graph.hasVehicles) stepWheels(graph, WheelStage.Kick, h);
  beginPasses(graph, h, Pass.Move);
}

/**
 * Solves the joints and contacts, and drifts. The joints have the last word: a contact takes up an error softly, but mending
 * a taut chain would throw its load.
 */
export function moveBodies(graph: ConstraintGraph, h: f64): void {
  const plain = !graph.isMixed;
  prepareJoints(graph);
  if (graph.hasVehicles) stepWheels(graph, WheelStage.Solve, h);
  if (!plain) loadAll(graph, h);
  solveContacts(graph, h, true);
  forBodies(moveRange, graph, h);
  holdJoints(graph);
  for (let i = 0; i < graph.articulations.count; i++) noteGearSlip(graph.articulations[i], h);
  if (graph.hasVehicles) stepWheels(graph, WheelStage.Roll, h);
  for (let i = 0; i < graph.bodies.count && !plain; i++) drift(graph.bodies[i], solverBodyOf(graph.bodies[i]), h);
}

/** Half way through a substep, makes the warm start the whole of the contacts' impulses, of which the body has had half. */
function foldGains(body: Body): void {
  const solverBody = solverBodyOf(body);
  addVelocities(body, solverBody, scaled(solverBody.gainedVelocity, -0.5), scaled(solverBody.gainedSpin, -0.5));
  addGains(solverBody);
}

/** @inline */
function addGains(solverBody: SolverBody): void {
  solverBody.warmVelocity = plus(solverBody.warmVelocity, solverBody.gainedVelocity);
  solverBody.warmSpin = plus(solverBody.warmSpin, solverBody.gainedSpin);
  solverBody.gainedVelocity = solverBody.gainedSpin = zero();
}

/** With `hasForces`, the forces at the new positions have been found already. */
export function kickBodiesAgain(graph: ConstraintGraph, h: f64, hasForces: bool): void {
  if (!graph.isMixed) return;
  if (graph.renewsContacts) {
    for (let i = 0; i < graph.bodies.count; i++) foldGains(graph.bodies[i]);
    rigid.hasTravel = true;
    renewContacts(graph, h);
  }
  for (let i = 0; i < graph.bodies.count; i++) {
    const body = graph.bodies[i];
    if (body.isInFluid && !hasForces) accumulateForces(body);
    secondKick(body, h);
    warmHalf(body, solverBodyOf(body));
  }
  if (graph.hasVehicles) stepWheels(graph, WheelStage.KickAgain, h);
  beginPasses(graph, h, Pass.Relax);
}

export function relaxBodies(graph: ConstraintGraph, h: f64): void {
  prepareJoints(graph);
  if (graph.isMixed) loadAll(graph, 0);
  solveContacts(graph, h, false);
  forBodies(relaxRange, graph, h);
  holdJoints(graph);
  for (let i = 0; i < graph.articulations.count; i++) endSubstep(graph.articulations[i], h);
}

/** Readies a graph for `count` substeps. Returns whether it must not keep its bodies gathered after them. */
export function beginTick(graph: ConstraintGraph, h: f64, count: i32): bool {
  graph.isRebounding = false;
  colorJoints(graph);
  const hasNewJoints = graph.jointBatches.count > 0 && graph.jointBatches[0].h === 0;
  if (hasNewJoints) prepareJointBatches(graph);
  else updateJointBatches(graph);
  warmUp(graph, h, hasNewJoints || count > FEW_SUBSTEPS);
  if (graph.renewsContacts) renewContacts(graph, h);
  return count > FEW_SUBSTEPS;
}

/** A tick of a graph whose bodies have nothing to do with other kinds of thing. They may meet these kinematic bodies. */
export function advanceBodies(graph: ConstraintGraph, kinematics: List<Body>, endsFrame: bool): void {
  const count = 1 << graph.level;
  const h = rigid.tick / count;
  const isFine = beginTick(graph, h, count);
  if (!graph.isMixed) gatherBodies(graph);
  for (let i = 1; i <= count; i++) {
    kickBodies(graph, h);
    inParallel(kickGathered, graph.gathered.count, GATHERED_GRAIN, graph);
    moveBodies(graph, h);
    placeKinematics(kinematics, rigid.now + (rigid.tick * i) / count);
    inParallel(driftGathered, graph.gathered.count, GATHERED_GRAIN, graph, h);
    kickBodiesAgain(graph, h, false);
    relaxBodies(graph, h);
  }
  scatterBodies(graph, isFine || endsFrame);
  placeKinematics(kinematics, rigid.now);
}
