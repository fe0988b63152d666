// A substep of a deformable is a leapfrog step: a kick from the forces, impulses from the material and the contacts,
// then a drift.

import { List, Records } from '../core/collections';
import { length, splat, zero } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { inParallel, VERTEX_GRAIN } from '../core/parallel';
import { MOST_SURFACE_CONTACTS, SETTLED } from '../core/tolerances';
import { watch } from '../detect/features/refit';
import { loosenTangles } from '../detect/features/tangles';
import { kickVertices } from '../forces/on-deformables';
import { solveFabric } from '../materials/cloth/fabric';
import { restoreMasses, scaleKick, scaleMasses } from '../materials/cloth/mass-scaling';
import { updateTrends } from '../materials/rope/edges';
import { solveRope } from '../materials/rope/solver';
import { solveSolid } from '../materials/solids/solver';
import { restoreSpin, takeSpin } from '../solver/edges/spin';
import { tune } from '../solver/edges/tune';
import { forgetImpulses, keep, open } from '../solver/edges/warm-start';
import { followHolders, handBack, isBounce, joinHolders } from '../solver/surfaces/attachments';
import { surfaceContacts } from '../solver/surfaces/contact';
import { context } from '../solver/surfaces/context';
import { collideFeaturePairs } from '../solver/surfaces/feature-pairs';
import { exchangeAll } from '../solver/surfaces/holders';
import { finishSurfaceContacts, iterateContacts } from '../solver/surfaces/iterate';
import { noteStarts, stopAtMeshes } from '../solver/surfaces/mesh-cache';
import { collideWithMoving } from '../solver/surfaces/moving';
import { commitProxies } from '../solver/surfaces/proxies';
import { collideWithBodies, gatherRopeContacts } from '../solver/surfaces/scenery';
import { Deformable, meanVelocity } from '../state/deformables/deformable';
import { contactPass } from '../state/deformables/feature-pair';
import { drivePins } from '../state/deformables/pins';
import { Vertex } from '../state/deformables/vertex';
import { nextStamp, world } from '../state/world';
import { loadedRate, needsMassScaling } from './deformable-rate';
import { rebound } from './rebound';

/** Seconds for which spin is not looked for after none was found. */
const SPIN_PAUSE: f32 = 0.1;

function isLast(h: f64, left: f64): bool {
  return left < 1.5 * h;
}

/** On the last substep of a step, `acceleration` holds the mean velocity from before it until `advanceVertices`. */
function beginSubstep(body: Deformable, h: f64, left: f64): void {
  if (isLast(h, left)) body.acceleration.widen(meanVelocity(body));
  if (body.isRope) updateTrends(body);
}

function kick(body: Deformable, time: f64, h: f64): void {
  const isScaled = needsMassScaling(body);
  if (isScaled) scaleMasses(body, <f32>h);
  else if (body.isMassScaled) restoreMasses(body);
  body.isMassScaled = isScaled;
  kickVertices(body, time, body.lag + h / 2);
  if (isScaled) scaleKick(body);
}

/** The impulses of the material. A rope's contacts with what cannot move are part of that. */
function solveMaterial(body: Deformable, h: f64, left: f64): void {
  // In a heap, a warm start from the contacts would keep the folds quivering. Only a load makes it worth that.
  const isHeap = body.surfaceTree.featurePairs.count > 0 && !body.elements && loadedRate(body) < body.substepRate / 2;
  body.wasTouching = (body.isTouching || body.surfaceTree.isEngaged) && !isHeap;
  const isHeld = body.pins.count > 0 || body.isTouching || body.surfaceTree.isEngaged;
  body.spinPause = max<f32>(body.spinPause - <f32>h, 0);
  // Torn pieces would share each other's spin, and the air's lift has a torque of its own.
  const maySpin = body.spinPause === 0 && body.lift === 0 && body.tearCount === 0;
  body.isTouching = body.surfaceTree.isEngaged = false;
  const isLoaded = isHeld || body.isRope || body.hasGas || body.isMassScaled;
  if (!body.elements) tune(body, h, max(max(body.substepRate, body.swingingRate), loadedRate(body)), isLoaded);
  drivePins(body, left);
  if (body.elements) {
    solveSolid(body, h);
    return;
  }

  const spins = maySpin && takeSpin(body, <f32>h, isHeld);
  if (maySpin && !spins) body.spinPause = SPIN_PAUSE;
  if (body.isRope) {
    gatherRopeContacts(body, <f32>h);
    solveRope(body, h);
  } else {
    solveFabric(body, h, left);
    if (body.wasTouching) open(body, body.contactWarmStart, -1);
  }
  if (spins) restoreSpin(body, <f32>h);
}

/** Once all the contacts have been solved. */
function closeContacts(body: Deformable): void {
  if (body.wasTouching && !body.elements && !body.isRope) keep(body, body.contactWarmStart);
}

function driftRange(start: i32, end: i32, vertices: Records<Vertex>, h: f64, _flags: i32): f64 {
  const step = splat(<f32>h);
  for (let i = start; i < end; i++) vertices[i].position = vertices[i].predicted(step);
  return 0;
}

function advanceVertices(body: Deformable, h: f64, left: f64): void {
  inParallel(driftRange, body.vertexCount, VERTEX_GRAIN, body.vertices, h);
  body.origin.addScaled(body.drift, h);
  if (body.isSettling) settle(body, <f32>h);
  if (isLast(h, left)) {
    const duration = body.lag + h / 2;
    const after = Vector.scratch().widen(meanVelocity(body)).add(body.drift);
    const before = body.acceleration.add(body.drift);
    const isSmooth = !body.isSettling && !isBounce(before, after, world.gravity.length() * duration);
    body.acceleration.setDifference(after, before).scale(isSmooth ? 1 / duration : 0);
    // What it gets from another would count twice in their momentum.
    const size = body.acceleration.length();
    if (body.surfaceTree.isPushed && size > world.gravity.length())
      body.acceleration.scale(world.gravity.length() / size);
  }
  body.lag = h / 2;
}

function settle(body: Deformable, h: f32): void {
  body.isUnsettled = false;
  for (let i = 0; i < body.vertexCount; i++) {
    if (!body.pinOf[i] && length(body.vertices[i].velocity) * h > SETTLED * body.surfaceTree.cell)
      body.isUnsettled = true;
  }
  stop(body);
}

export function stop(body: Deformable): void {
  body.drift.clear();
  forgetImpulses(body);
  for (let i = 0; i < body.vertexCount; i++) body.vertices[i].velocity = zero();
}

const MOST_ROUNDS = 6;

/** Everything that changes the velocities in a substep, of which `left` is the start's distance from the step's end. */
export function solveDeformables(bodies: List<Deformable>, time: f64, h: f64, left: f64): void {
  context.defers = false;
  contactPass.count = nextStamp();
  for (let i = 0; i < bodies.count; i++) noteStarts(bodies[i]);
  const first = bodies[0];
  if (first.selfCollision || first.surfaceTree.isCoupled) {
    watch(bodies, <f32>h, <f32>left);
    for (let i = 0; i < bodies.count; i++) loosenTangles(bodies[i], <f32>h);
  } else {
    first.surfaceTree.featurePairs.count = 0;
    first.surfaceTree.isFitted = false;
  }
  for (let i = 0; i < bodies.count; i++) {
    const body = bodies[i];
    if (body.elements !== null && body.wasTouching) rebound(body);
    beginSubstep(body, h, left);
    kick(body, time, h);
    joinHolders(body);
    solveMaterial(body, h, left);
    handBack(body, h);
  }
  collide(bodies, <f32>h);
  for (let i = 0; i < bodies.count; i++) {
    const body = bodies[i];
    closeContacts(body);
    handBack(body, h);
    body.surfaceTree.load = max(body.surfaceTree.load, body.surfaceTree.impulse / h);
    body.surfaceTree.impulse = body.surfaceTree.contactTravel = 0;
    body.surfaceTree.age += <f32>h;
  }
}

/** What cannot move comes last in each iteration, so that nothing is pressed into the ground. */
function collide(bodies: List<Deformable>, h: f32): void {
  context.defers = true;
  context.gathers = false;

  for (let i = 0; i < bodies.count; i++) exchangeAll(bodies[i]);
  for (let i = 0; i < bodies.count; i++) collideWithMoving(bodies[i], h);
  for (let i = 0; i < bodies.count; i++) collideFeaturePairs(bodies[i], h, true);
  for (let i = 0; i < bodies.count; i++) if (bodies[i].surfaceTree.isEngaged) collideWithBodies(bodies[i], h);
  // An impact can pass through several layers in one substep.
  let largestPush: f32 = 0;
  for (let round = 1, count = 0; count < surfaceContacts.count; round++) {
    const change = iterateContacts();
    largestPush = max(largestPush, change * h);
    count = surfaceContacts.count;
    for (let i = 0; i < bodies.count && round < MOST_ROUNDS && count < MOST_SURFACE_CONTACTS; i++) {
      if (bodies[i].surfaceTree.isEngaged && change * h > bodies[i].surfaceTree.skin / 4)
        collideFeaturePairs(bodies[i], h, false);
    }
  }
  finishSurfaceContacts();
  commitProxies();
  context.defers = false;
  // It can also send a vertex at ground that had seemed out of reach.
  for (let i = 0; i < bodies.count; i++) {
    finishContacts(bodies[i], h, !bodies[i].surfaceTree.isEngaged || largestPush > bodies[i].surfaceTree.skin / 4);
  }
}

/** The last word of what cannot move. */
function finishContacts(body: Deformable, h: f32, isUnsolved: bool): void {
  exchangeAll(body);
  if (isUnsolved) collideWithBodies(body, h);
  stopAtMeshes(body, h);
  exchangeAll(body);
}

export function driftDeformables(bodies: List<Deformable>, h: f64, left: f64): void {
  for (let i = 0; i < bodies.count; i++) {
    if (followHolders(bodies[i], h)) {
      finishContacts(bodies[i], <f32>h, true);
      handBack(bodies[i], h);
    }
    advanceVertices(bodies[i], h, left);
  }
}
