// Forms the islands from the island graph, chooses the substeps of their bodies, and hands their contacts to the solver.

import { clearRecord } from '../core/collections';
import { length, wOf, zero } from '../core/math/simd';
import {
  CROWD,
  CROWD_RATE_BY_SIZE,
  JOINT_WORK,
  MOST_ITERATIONS,
  MOST_LEVELS,
  MOST_NEEDED_LEVEL,
  PRECISION,
  RATE_BY_SIZE,
  RIGID_RATE_MEMORY,
  STACK_REBOUND,
} from '../core/tolerances';
import { readAhead } from '../detect/bodies/locality';
import { isResting, scatterBody } from '../solver/bodies/gather';
import { strayDistanceOf } from '../solver/bodies/strays';
import { addToBatches, openLanes, vacateLanes } from '../solver/contacts/coloring';
import { addGraph, ConstraintGraph, graphs } from '../solver/contacts/graph';
import { renumberLanes } from '../solver/contacts/iterate';
import { dropJointBatches } from '../solver/joints/coloring';
import { Articulation } from '../state/articulation';
import { Body } from '../state/body';
import { Collider } from '../state/collider';
import { Island, islandAt, islands, progress, tallies, tallyOf } from '../state/island';
import { Link } from '../state/link';
import { system } from '../state/particle-system';
import { isAhead, rigid, solverBodyOf } from '../state/rigid-system';
import { SolverBody } from '../state/solver-body';
import { accurateRateLimit, iterationLimit, substepsAt } from '../state/substep-demand';
import { world } from '../state/world';

/** An iteration over bodies gains far less for its cost than one over particles, since their substeps do the same job. */
const ITERATION_COST: f32 = 16;

function islandFor(node: i32): Island {
  const tally = tallyOf(node);
  if (tally.island === 0) {
    clearRecord(islands.add()).advancedTo = rigid.tickCount;
    tally.island = islands.count;
  }
  return islands[tally.island - 1];
}

function addMember(thing: Collider, work: f32): Island {
  const island = islandFor(thing.islandNode);
  thing.nextInIsland = island.first;
  island.first = thing;
  island.work += work;
  if (thing.approachedIn === world.stepCount) island.isApproached = true;
  if (isAhead(thing)) island.advancedTo = thing.advancedTo;
  return island;
}

/** Each list is filled backwards, so that it ends up in order. */
function formIslands(): void {
  islands.count = progress.particleContacts = 0;
  for (let i = 0; i < tallies.count; i++) tallies[i].island = 0;
  for (let i = world.deformables.count - 1; i >= 0; i--) {
    const body = world.deformables[i];
    if (body.isAsleep) continue;
    const island = addMember(body, <f32>body.vertexCount);
    island.isCoupled = island.hasDeformables = true;
    if (body.surfaceTree.isNearParticle) island.hasParticles = true;
  }
  for (let i = system.awake.count - 1; i >= 0; i--) {
    const island = addMember(system.awake[i], 1);
    island.isCoupled = island.hasParticles = true;
  }
  for (let i = rigid.awake.count - 1; i >= 0; i--)
    if (rigid.solverBodies[i + 1].node > 0) addBodyMember(rigid.awake[i], rigid.solverBodies[i + 1]);
  for (let i = world.links.count - 1; i >= 0; i--) addLinkMember(world.links[i]);
  for (let i = system.contacts.count - 1; i >= 0 && system.awake.count > 0; i--) {
    const contact = system.contacts[i];
    if (contact.a.isAsleep) continue;
    const island = islandAt(contact.a.islandNode);
    contact.nextInIsland = island.firstContact;
    island.firstContact = contact;
    progress.particleContacts++;
  }
  progress.isStale = false;
}

function addBodyMember(body: Body, solverBody: SolverBody): void {
  const island = addMember(body, solverBody.work);
  solverBody.island = tallyOf(body.islandNode).island - 1;
  island.bodyCount += 1;
  island.sizeRateSquare += solverBody.gravity / solverBody.reach;
  island.loadedCount += solverBody.loadedCount;
  island.stackSquares += solverBody.stackSquares;
  island.stackRate += solverBody.stackRate;
  island.lastStackRate = max(island.lastStackRate, solverBody.lastStackRate);
  island.requiredRate = max(island.requiredRate, solverBody.requiredRate);
  island.wantedRate = max(island.wantedRate, solverBody.wantedRate);
  island.rememberedRate = max(island.rememberedRate, solverBody.rememberedRate);
  island.noise = max(island.noise, solverBody.noise);
  const mass = <f32>1 / wOf(solverBody.inverseInertiaX);
  island.mass += mass;
  island.heaviest = max(island.heaviest, mass);
  island.largestInverseMass = max(island.largestInverseMass, wOf(solverBody.inverseInertiaX));
  island.isApproached = true;
  if (solverBody.touches) island.touches = true;

  if (solverBody.isJointed) island.hasJoints = true;
  if (solverBody.hasSoftJoints) island.hasSoftJoints = true;
  if (body.renewsContacts) island.renewsContacts = true;
  if (body.vehicle) island.hasVehicles = true;
  if (solverBody.hasCentralForce) island.isCoupled = true;
}

/** A link between two bodies that are not dynamic is an island of its own, which only finds its tension. */
function addLinkMember(link: Link): void {
  const a = link.a.owner;
  const b = link.b.owner;
  if (a.isAsleep || b.isAsleep) return;
  const node = max(a.islandNode, b.islandNode);
  const island = node > 0 ? islandAt(node) : clearRecord(islands.add());
  if (node === 0) island.advancedTo = rigid.tickCount;
  link.nextInIsland = island.firstLink;
  island.firstLink = link;
  island.work += link.isStiff ? JOINT_WORK : 1;
  island.isCoupled = true;
}

/** The least level that reaches a substep rate. */
function levelFor(substepRate: f64): i32 {
  if (!(substepRate * rigid.tick > 1)) return 0;
  const count = <i32>min(ceil(substepRate * rigid.tick - 0.01), substepsAt(MOST_LEVELS));
  return count > 1 ? 32 - clz(count - 1) : 0;
}

/** A contact does not give under its body's own weight, so such a body rests just the same at any substep. */
function isLoneAndStill(island: Island): bool {
  const body = changetype<Body>(island.first);
  if (island.bodyCount > 1 || island.hasOwnGraph) return false;
  const moved = length(body.lastShift) + wOf(body.lastShift);
  return (
    moved < PRECISION * body.shape.thickness && body.isSupported && !body.isStirred && isResting(solverBodyOf(body))
  );
}

/** Small things move in less time, stacks have to stand and corks must not explode, so those rates are required. */
function chooseLevel(island: Island): void {
  const inTimeScale = island.work > CROWD ? CROWD_RATE_BY_SIZE : RATE_BY_SIZE;
  const bySize: f32 =
    island.touches && !isLoneAndStill(island) ? inTimeScale * sqrt(island.sizeRateSquare / island.bodyCount) : 0;
  const forStacks = sqrt(island.stackSquares / max<f32>(island.loadedCount, 1));
  const lately = island.stackRate / island.bodyCount;
  island.stackRate = max(max(lately, forStacks), min(island.lastStackRate, STACK_REBOUND * forStacks));

  const required = max(min(levelFor(bySize), MOST_NEEDED_LEVEL), levelFor(max(island.stackRate, island.requiredRate)));
  const last = island.rememberedRate / RIGID_RATE_MEMORY;
  island.wantedRate = max(max(island.wantedRate, island.rememberedRate), min(last, STACK_REBOUND * island.wantedRate));
  let wanted = levelFor(island.wantedRate);
  // A level rounds up, and must not pass the limit by that.
  if (wanted > required) wanted = min(wanted, levelFor(accurateRateLimit(island.work) * 1.02) - 1);
  island.level = world.substeps > 0 ? 0 : max(required, wanted);
  island.maxIterations = iterationLimit(
    island.work * ITERATION_COST * max(substepsAt(island.level) / 4, 1),
    1,
    MOST_ITERATIONS,
  );
}

/** Makes the islands and the constraint graphs agree with the island graph, by the least change that will do. */
export function updateIslands(): void {
  if (progress.isStale) {
    formIslands();
    if (rigid.awake.count > 0) assignGraphs();
    renumberLanes();
  }
  for (let i = 0; i < rigid.renewed.count; i++) {
    readAhead(rigid.renewed, i, rigid.renewed.count);
    if (rigid.renewed[i].manifold) addToBatches(rigid.renewed[i]);
  }
  rigid.renewed.count = progress.pairs = 0;
}

function assignGraphs(): void {
  const stamp = ++rigid.stamp;
  const awake = rigid.awake;
  for (let i = 0; i < awake.count; i++) {
    const solverBody = rigid.solverBodies[i + 1];
    if (solverBody.node === 0) continue;
    const island = islands[solverBody.island];
    if (island.graph === 0) chooseGraph(island, solverBody.graph);
    if (solverBody.graph > 0 && solverBody.graph !== island.graph) leaveGraph(awake[i], stamp);
  }
  for (let i = 1; i < graphs.count; i++) if (graphs[i].leftIn === stamp) dropLeavers(graphs[i], stamp);
  for (let i = 0; i < awake.count; i++) {
    const solverBody = rigid.solverBodies[i + 1];
    if (solverBody.graph === 0 && solverBody.node > 0)
      enterGraph(awake[i], solverBody, islands[solverBody.island].graph);
  }
}

/** An island that needs its own keeps that of its first body, if that had one. */
function chooseGraph(island: Island, former: i32): void {
  chooseLevel(island);
  if (!island.touches || island.work > CROWD || island.hasSoftJoints) island.renewsContacts = false;
  if (!island.hasOwnGraph) island.graph = 1 + island.level;
  else island.graph = former > 1 + MOST_LEVELS ? former : addGraph(rigid.tick / substepsAt(island.level));
  graphs[island.graph].isMixed = island.isCoupled || island.hasJoints || island.renewsContacts || island.hasVehicles;
  graphs[island.graph].bearsHeavyLoad = island.bearsHeavyLoad;
  graphs[island.graph].hasVehicles = island.hasVehicles;
  graphs[island.graph].renewsContacts = island.renewsContacts;
}

function leaveGraph(body: Body, stamp: u32): void {
  const solverBody = solverBodyOf(body);
  for (let i = 0; i < body.pairs.count; i++) {
    const pair = body.pairs[i];
    const manifold = pair.manifold;
    if (manifold === null) continue;
    scatterBody(pair.a);
    scatterBody(pair.b);
    openLanes(manifold);
    vacateLanes(manifold);
    rigid.renewed.push(pair);
  }
  scatterBody(body);
  graphs[solverBody.graph].leftIn = body.stamp = stamp;
  solverBody.graph = 0;
  solverBody.colors = solverBody.groundColors = 0;
  solverBody.warmVelocity = solverBody.warmSpin = zero();
}

function dropLeavers(graph: ConstraintGraph, stamp: u32): void {
  const bodies = graph.bodies;
  let kept = 0;
  for (let i = 0; i < bodies.count; i++) if (bodies[i].stamp !== stamp) bodies[kept++] = bodies[i];
  bodies.count = kept;
  // They only ever leave with their whole island.
  graph.articulations.count = graph.softArticulations.count = 0;
  dropJointBatches(graph);
}

function enterGraph(body: Body, solverBody: SolverBody, index: i32): void {
  const graph = graphs[index];
  solverBody.graph = index;
  const isInHeap = islands[solverBody.island].isHeap;
  solverBody.strayDistance = (isInHeap || solverBody.isOnMesh) && !body.isSensed ? strayDistanceOf(body, isInHeap) : 0;
  graph.bodies.push(body);
  if (solverBody.isJointed) graph.articulations.push(changetype<Articulation>(body.articulation));
  if (!solverBody.hasSoftJoints) return;
  graph.softArticulations.push(changetype<Articulation>(body.articulation));
  dropJointBatches(graph);
}
