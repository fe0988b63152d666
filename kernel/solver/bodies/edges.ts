// Bodies, contacts and joints as the nodes and edges of the island graph. What each asks of its island is taken once in a
// frame, so an island comes out the same however often the islands are formed.

import { List } from '../../core/collections';
import { length, zero } from '../../core/math/simd';
import { BODY_GRAIN, inParallel } from '../../core/parallel';
import {
  BODY_WORK,
  CONTACT_SAG,
  FACE_WORK,
  JOINT_SAG,
  JOINT_WORK,
  RIGID_RATE_MEMORY,
  SETTLING_TIME,
  SLOP,
  SPRING_PHASE,
  STABLE_PHASE,
  TUMBLE_TOLERANCE,
} from '../../core/tolerances';
import { Body } from '../../state/body';
import { addEdge, addNodeRange, progress, tallies } from '../../state/island';
import { JointKind } from '../../state/joint';
import { Manifold } from '../../state/manifold';
import { Pair } from '../../state/pair';
import { rigid, solverBodyOf } from '../../state/rigid-system';
import { SolverBody } from '../../state/solver-body';
import { Vehicle, vehicles } from '../../state/vehicle';
import { world } from '../../state/world';
import { ratePair } from '../contacts/rate';
import { chooseJointSolver, rateOfArticulation, rateOfSpins } from '../joints/rate';
import { beginVehicle, linkWheels } from '../wheels/frame';
import { needsRenewedContacts, rateOfRenewal } from './rolling';

/** A pair asks for the same substeps until its load has changed by this share. */
const STEADY_LOAD: f32 = 0.02;

/** Adds the bodies that have woken and the contacts that have been found since it was last called in this frame. */
export function linkContacts(): void {
  const awake = rigid.awake;
  const first = progress.bodies;
  if (first < awake.count)
    inParallel(addBodyNodes, awake.count - first, 2 * BODY_GRAIN, awake, 0, addNodeRange(awake.count - first) - first);
  for (let i = first; i < awake.count && vehicles.count > 0; i++)
    if (awake[i].vehicle !== 0 && awake[i].isDynamic) beginVehicle(changetype<Vehicle>(awake[i].vehicle));
  for (let i = first; i < awake.count && world.joints.count > 0; i++) linkJoints(awake[i]);
  for (let i = first; i < awake.count && vehicles.count > 0; i++)
    if (awake[i].vehicle !== 0 && awake[i].isDynamic) linkWheels(changetype<Vehicle>(awake[i].vehicle));
  progress.bodies = awake.count;
  for (let i = progress.pairs; i < rigid.renewed.count; i++) {
    const pair = rigid.renewed[i];
    if (pair.manifold !== null && !pair.isInGraph) linkPair(pair);
  }
  progress.pairs = rigid.renewed.count;
}

/** Those from `progress.bodies` on. A body's node is its index plus `offset`, and that of a kinematic one goes unused. */
function addBodyNodes(start: i32, end: i32, awake: List<Body>, _h: f64, offset: i32): f64 {
  for (let i = progress.bodies + start; i < progress.bodies + end; i++) addBodyNode(awake[i], i + offset);
  return 0;
}

function addBodyNode(body: Body, node: i32): void {
  const solverBody = solverBodyOf(body);
  const reach = body.shape.reach;
  solverBody.reach = reach;
  solverBody.restingSpeed = (SLOP * body.shape.thickness) / <f32>(rigid.frameEnd - rigid.frameStart);
  solverBody.colors = solverBody.groundColors = 0;
  solverBody.warmVelocity = solverBody.warmSpin = zero();
  solverBody.node = 0;
  if (!body.isDynamic) return;
  solverBody.isJointed = solverBody.hasSoftJoints = false;
  solverBody.hasCentralForce = body.hasCentralForce;
  solverBody.lastStackRate = body.stackRate;
  body.islandNode = solverBody.node = node;
  tallies[body.islandNode].bodyCount = 1;
  // A change of substep changes how far contacts give, which would stir a stack that is about to sleep.
  const memory: f32 = body.stillTime > 0 && body.stillTime < SETTLING_TIME ? 1 : RIGID_RATE_MEMORY;
  solverBody.work = BODY_WORK;
  solverBody.gravity = <f32>body.acceleration.length();
  solverBody.loadedCount = solverBody.stackSquares = 0;
  solverBody.stackRate = body.stackRate * memory;
  solverBody.requiredRate = <f32>(body.fluidRate / STABLE_PHASE);
  solverBody.wantedRate = <f32>(body.fluidRate / SPRING_PHASE);
  body.renewsContacts = needsRenewedContacts(body);
  if (body.renewsContacts) solverBody.wantedRate = max(solverBody.wantedRate, rateOfRenewal(body));
  solverBody.rememberedRate = body.substepRate * memory;
  solverBody.noise =
    length(solverBody.velocity) * 1e-6 +
    length(solverBody.spin) * reach * (body.renewsContacts || body.shape.isBall ? <f32>1e-6 : TUMBLE_TOLERANCE);
  solverBody.enteredIn = rigid.tickCount;
  solverBody.touches = solverBody.isOnMesh = solverBody.isDriven = false;
  solverBody.isHeld = body.positionLocks !== 0 || (solverBody.gravity === 0 && world.gravity.lengthSquared() > 0);
}

function linkJoints(body: Body): void {
  const articulation = body.articulation;
  if (!articulation) return;
  addEdge(body.islandNode, articulation.nodes[0].body.islandNode);
  if (body.node > 0) return;
  const solverBody = solverBodyOf(body);
  solverBody.requiredRate = max(solverBody.requiredRate, chooseJointSolver(articulation));
  const isSoftAndHung = articulation.isSoft && articulation.isHung;
  solverBody.work += (isSoftAndHung ? 2 * BODY_WORK : JOINT_WORK) * <f32>articulation.joints.count;
  if (isSoftAndHung)
    solverBody.wantedRate = max(solverBody.wantedRate, articulation.softRate * sqrt(JOINT_SAG / CONTACT_SAG));
  solverBody.isJointed = !articulation.isSoft;
  solverBody.hasSoftJoints = articulation.isSoft;
  solverBody.requiredRate = max(solverBody.requiredRate, <f32>rateOfSpins(articulation));
  // A tree in contact has no energy of its own to keep. Joints in a loop strain each other unless their swing is resolved.
  if (!articulation.isSoft && (!articulation.touches || articulation.joints.count >= articulation.nodes.count))
    solverBody.wantedRate = max(solverBody.wantedRate, <f32>rateOfArticulation(articulation));
  for (let i = 0; i < articulation.joints.count; i++) {
    const joint = articulation.joints[i];
    noteGround(solverBody, joint.a, joint.b);
    if (joint.kind === JointKind.Pulley) solverBody.isHeld = true;
    if (joint.isRunning) solverBody.isDriven = true;
  }
}

export function noteGround(solverBody: SolverBody, a: Body, b: Body): void {
  if (a.isDynamic && b.isDynamic) return;
  solverBody.isHeld = true;
  if ((a.isDynamic ? b : a).isAwake) solverBody.isDriven = true;
}

function linkPair(pair: Pair): void {
  const a = pair.a;
  const b = pair.b;
  const solverBody = solverBodyOf(a.isDynamic ? a : b);
  const merges = a.isDynamic && b.isDynamic && addEdge(solverBody.node, solverBodyOf(b).node);
  pair.isInGraph = true;
  noteGround(solverBody, a, b);
  if (pair.hasConveyor) solverBody.isDriven = true;
  // One more contact within an island is no reason to form the islands again.
  if (solverBody.touches && !merges && solverBody.enteredIn !== rigid.tickCount) return;
  solverBody.touches = progress.isStale = true;
  solverBody.work += changetype<Manifold>(pair.manifold).count > 2 ? FACE_WORK : BODY_WORK;
  if (b.shape.mesh !== null && !b.isDynamic) solverBody.isOnMesh = true;
  if (pair.load > 0 || pair.lastingLoad === 0) solverBody.loadedCount += 1;
  if (!(abs(pair.load - pair.ratedLoad) <= STEADY_LOAD * pair.load)) ratePair(pair, solverBody.gravity);
  solverBody.stackSquares += pair.requiredSquare;
  if (pair.wantedSquare > solverBody.wantedRate * solverBody.wantedRate)
    solverBody.wantedRate = sqrt(pair.wantedSquare);
}
