// What each body does before and after a step, a frame and a tick.

import { clearRecord, List } from '../core/collections';
import { Rotation } from '../core/math/rotation';
import { plus, sumOfLanes, withW, zero } from '../core/math/simd';
import { BODY_GRAIN, inParallel } from '../core/parallel';
import { LARGEST_BODY_SPEED, LARGEST_STATE, RATE_MEMORY } from '../core/tolerances';
import { findPairs, fitBox, treeOf } from '../detect/bodies/broad-phase';
import { reportTouches } from '../detect/bodies/touches';
import { senseTick } from '../detect/sensors/bodies';
import { saveBody, wake } from '../detect/wake';
import { accumulateForces } from '../forces/on-bodies';
import { findContacts } from '../solver/bodies/contacts';
import { depenetrateBodies } from '../solver/bodies/depenetration';
import { listUngathered, ungathered } from '../solver/bodies/gather';
import { beginPath, endPath } from '../solver/bodies/strays';
import { storeAllImpulses } from '../solver/contacts/coloring';
import { isPressed, resetGraphs } from '../solver/contacts/graph';
import { directArticulationOf, prepareArticulation } from '../solver/joints/articulations';
import { resetJointBatches, storeAllJointBatches } from '../solver/joints/coloring';
import { takeUpJolt } from '../solver/joints/impact';
import { recordForces, reportBrokenJoints } from '../solver/joints/loads';
import { settleJoints } from '../solver/joints/projection';
import { tuneSprings } from '../solver/joints/tuning';
import { endVehicle, restoreVehicles, wakeVehicles } from '../solver/wheels/frame';
import { Articulation } from '../state/articulation';
import { Body, BodyType } from '../state/body';
import { islands } from '../state/island';
import { after } from '../state/manifold';
import { placeKinematics, sweepSize } from '../state/motion';
import { Pair } from '../state/pair';
import { rigid, solverBodyOf } from '../state/rigid-system';
import { stats } from '../state/stats';
import { substepsAt } from '../state/substep-demand';
import { vehicles } from '../state/vehicle';
import { world } from '../state/world';
import { wakeHangers } from './edits';
import { noteAwake } from './sleep';

export function saveBodies(): void {
  inParallel(saveRange, rigid.awake.count, 8 * BODY_GRAIN, rigid.awake);
}

function saveRange(start: i32, end: i32, awake: List<Body>, _h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) {
    const body = awake[i];
    saveBody(body);
    if (!body.hasArrived) continue;
    body.velocity.clear();
    body.spin.clear();
  }
  return 0;
}

export function restoreBodies(): void {
  for (let i = 0; i < rigid.awake.count; i++) {
    const body = rigid.awake[i];
    body.position.copy(body.savedPosition);
    body.velocity.copy(body.savedVelocity);
    body.rotation.copy(body.savedRotation);
    body.spin.copy(body.savedSpin);
    body.orient();
    body.lastShift = body.lastTurn = body.low = body.high = zero();
    body.substepRate = body.boxSlack = 0;
    body.wantedRate = 0;
    const articulation = body.articulation;
    if (articulation) articulation.neededRateSquare = 0;
    clearRecord(solverBodyOf(body));
    for (let j = 0; j < body.pairs.count; j++) restorePair(body.pairs[j]);
  }
  clearRecord(rigid.solverBodies[0]);
  for (let i = 0; i < world.joints.count; i++) world.joints[i].restore();
  rigid.isInFrame = false;
  rigid.renewed.count = 0;
  restoreVehicles();
}

function restorePair(pair: Pair): void {
  pair.leeway = pair.impulse = 0;
  if (!isFinite(pair.load)) pair.load = 0;
  pair.hasPoint = false;
  pair.axis = zero();
  for (let manifold = pair.manifold; manifold; manifold = after(manifold)) {
    manifold.batch = 0;
    manifold.impulse = 0;
    if (!isFinite(sumOfLanes(plus(manifold.forces, plus(manifold.friction, manifold.torque))))) {
      manifold.forces = manifold.friction = manifold.torque = zero();
    }
  }
}

/** Aims the kinematic bodies, and puts right the joints that an edit has pulled apart. */
export function beginBodies(): void {
  rigid.kinematics.count = 0;
  if (inParallel(beginRange, rigid.awake.count, 4 * BODY_GRAIN, rigid.awake) === 0) return;
  for (let i = 0; i < rigid.awake.count; i++) {
    const body = rigid.awake[i];
    if (body.forces.count > 0) accumulateForces(body);
    const articulation = body.articulation;
    if (articulation !== null && body.node === 0) prepareArticulation(articulation);
    if (body.type !== BodyType.Kinematic) continue;
    rigid.kinematics.push(body);
    for (let j = 0; j < body.joints.count; j++) wake(body.joints[j].other(body));
    if (body.hasTarget) aimAtTarget(body);
    // A deformable may take its whole step at once.
    if (!fitBox(body, world.timeStep, false)) continue;
    treeOf(body).move(body);
    findPairs(body);
  }
  if (rigid.kinematics.count > 0) wakeHangers();
  if (world.joints.count > 0) settleJoints();
  for (let i = 0; i < rigid.awake.count && world.joints.count > 0; i++) {
    const articulation = directArticulationOf(rigid.awake[i]);
    if (articulation !== null && !articulation.isTuned) tuneSprings(articulation);
    if (articulation !== null && rigid.awake[i].isStirred) takeUpJolt(articulation);
  }
}

/** Finds the forces on the bodies that only gravity and the user act on. Returns 1 if any body needs more than that. */
function beginRange(start: i32, end: i32, awake: List<Body>, _h: f64, _flags: i32): f64 {
  let needsMore = false;
  for (let i = start; i < end; i++) {
    const body = awake[i];
    if (body.forces.count === 0) accumulateForces(body);
    if (body.forces.count > 0 || body.articulation !== null || !body.isDynamic) needsMore = true;
  }
  return <f64>needsMore;
}

function aimAtTarget(body: Body): void {
  body.velocity.setDifference(body.target, body.position).scale(1 / world.timeStep);
  const turn = Rotation.scratch().setInverse(body.rotation);
  turn
    .setProduct(body.targetRotation, turn)
    .toTurn(body.spin)
    .scale(1 / world.timeStep);
}

export function beginFrame(): void {
  rigid.hasTravel = rigid.hasOverlaps = false;
  resetGraphs();
  resetJointBatches();
  wakeVehicles();
  findContacts();
}

/** Returns false if a body has overflowed. One that is still gathered has got nowhere, and its path goes on. */
export function endTick(endsFrame: bool): bool {
  placeKinematics(rigid.kinematics, rigid.now + rigid.tick);
  listUngathered();
  if (inParallel(endPaths, ungathered.count, 4 * BODY_GRAIN, ungathered) > 0) return false;
  if (world.reportsTouches) senseTick(ungathered);
  for (let i = 0; i < ungathered.count && !endsFrame; i++) beginPath(solverBodyOf(ungathered[i]), 0);
  return true;
}

function endPaths(start: i32, end: i32, bodies: List<Body>, _h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) {
    if (hasOverflowed(bodies[i])) return 1;
    endPath(bodies[i]);
  }
  return 0;
}

export function endFrame(): void {
  for (let i = 0; i < rigid.sensorPairs.count && !world.reportsTouches; i++)
    if (rigid.sensorPairs[i].isSensor) rigid.sensorPairs[i].leeway = 0;
  storeAllImpulses();
  storeAllJointBatches();
  inParallel(endFrameOfRange, rigid.awake.count, 2 * BODY_GRAIN, rigid.awake);
  for (let i = 0; i < vehicles.count; i++)
    if (vehicles[i].chassis.isAwake && vehicles[i].chassis.isDynamic) endVehicle(vehicles[i]);
  if (rigid.hasOverlaps) depenetrateBodies();
  rigid.isInFrame = false;
}

function endFrameOfRange(start: i32, end: i32, awake: List<Body>, _h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) {
    const body = awake[i];
    const solverBody = solverBodyOf(body);
    if (body.articulation !== null && body.node === 0) recordForces(changetype<Articulation>(body.articulation));
    body.lastShift = withW(solverBody.shift, sweepSize(body, solverBody.turn));
    body.lastTurn = solverBody.turn;
    body.isSupported = body.articulation !== null || body.hasRod || isPressed(body);
    solverBody.shift = solverBody.turn = zero();
    if (!body.isDynamic) continue;

    const island = islands[solverBody.island];
    body.substepRate = min(island.wantedRate, <f32>(substepsAt(island.level) / rigid.tick));
    body.stackRate = island.stackRate;
  }
  return 0;
}

function hasOverflowed(body: Body): bool {
  const speed = body.velocity.lengthSquared() + body.spin.lengthSquared();
  return !(speed < LARGEST_BODY_SPEED * LARGEST_BODY_SPEED && body.position.lengthSquared() < LARGEST_STATE);
}

/** What is left to do once the whole step has succeeded. */
export function commitBodies(): void {
  reportBrokenJoints();
  reportTouches();
  const hasWoken = inParallel(commitRange, rigid.awake.count, 4 * BODY_GRAIN, rigid.awake) > 0;
  if (!hasWoken) stats.awake += rigid.awake.count - rigid.kinematics.count;
  for (let i = 0; i < rigid.awake.count && hasWoken; i++) if (rigid.awake[i].isDynamic) noteAwake(rigid.awake[i]);
}

/** Returns 1 if any of the bodies has just woken. */
function commitRange(start: i32, end: i32, awake: List<Body>, _h: f64, _flags: i32): f64 {
  let hasWoken = false;
  for (let i = start; i < end; i++) {
    const body = awake[i];
    if (body.force.lengthSquared() + body.givenTorque.lengthSquared() > 0) body.stillTime = 0;
    if (body.isDynamic) {
      body.holdLocks();
      body.awakeIn = world.stepCount;
      if (body.isKnownAsleep) hasWoken = true;
    }
    body.wantedRate *= RATE_MEMORY;
    body.isPlaced = body.isStirred = false;
    body.force.clear();
    body.givenTorque.clear();
    body.hasArrived = body.hasTarget;
    if (!body.hasTarget) continue;
    body.hasTarget = false;
    body.position.copy(body.target);
    body.rotation.copy(body.targetRotation);
  }
  return <f64>hasWoken;
}
