// The impulses of one impact, in f64, by Poisson's law. Compression stops the contact points' approach; then each point
// adds its impulse times the restitution. Friction acts throughout.

import { Pool } from '../../core/collections';
import { dot, negated, Vec3, xOf } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { HEAP_TOLERANCE, IMPACT_TOLERANCE, SLOP } from '../../core/tolerances';
import { reportImpact, setPlace } from '../../detect/bodies/touches';
import { Articulation } from '../../state/articulation';
import { Body } from '../../state/body';
import { after, Manifold } from '../../state/manifold';
import { Pair } from '../../state/pair';
import { rigid, solverBodyOf } from '../../state/rigid-system';
import { world } from '../../state/world';
import { directArticulationOf } from '../joints/articulations';
import { beginImpact, endImpact } from '../joints/impact';
import { solveJoints } from '../joints/solver';

const MOST_ITERATIONS = 100;
/** A contact backs a body if the cosine between its normal and the impulse is over this. */
const BACKING: f32 = 0.5;

@unmanaged
class ImpactPoint {
  pair: Pair;
  @embed normal: Vector;
  grip: f64;
  @embed armA: Vector;
  @embed armB: Vector;
  /** The velocity of `a` relative to `b`, before the impact. */
  @embed before: Vector;
  @embed friction: Vector;
  push: f64;
  leastImpulse: f64;
  mass: f64;
  tangentMass: f64;
}

const impactPoints = scratch<Pool<ImpactPoint>>();

function relativeVelocity(impact: ImpactPoint, out: Vector): Vector {
  const pair = impact.pair;
  pair.a.velocityAt(impact.armA, out).subtract(pair.b.velocityAt(impact.armB, Vector.scratch()));
  return pair.hasConveyor ? out.add(Vector.scratch().widen(pair.slideAcross(impact.normal.narrow()))) : out;
}

function applyImpulse(impact: ImpactPoint, impulse: Vector, factor: f64): void {
  impact.pair.a.push(impact.armA, impulse, factor);
  impact.pair.b.push(impact.armB, impulse, -factor);
}

function solveJointsOf(body: Body, begins: bool): void {
  const articulation = directArticulationOf(body);
  if (!articulation) return;
  rigid.impactEffort += articulation.joints.count;
  if (begins) beginImpact(articulation);
  solveJoints(articulation);
}

/** The dynamic bodies have been advanced to `time` into the tick. */
export function applyImpact(pair: Pair, manifold: Manifold, time: f64): void {
  solveJointsOf(pair.a, true);
  solveJointsOf(pair.b, true);
  impactPoints.count = 0;
  gatherImpactPoints(pair, manifold, <f32>time);
  const count = impactPoints.count;
  if (manifold.restitution > 0) {
    gatherSupports(pair.a, manifold.normal, <f32>time);
    gatherSupports(pair.b, negated(manifold.normal), <f32>time);
  }
  solveImpulses(pair, manifold);
  if (manifold.restitution > 0) {
    for (let k = 0; k < count; k++) {
      const impact = impactPoints[k];
      applyImpulse(impact, impact.normal, manifold.restitution * impact.push);
      impact.leastImpulse = impact.push *= 1 + <f64>manifold.restitution;
    }
    solveImpulses(pair, manifold);
    limitEnergyGain(pair);
  }
  if (directArticulationOf(pair.a)) endImpact(changetype<Articulation>(pair.a.articulation));
  if (directArticulationOf(pair.b)) endImpact(changetype<Articulation>(pair.b.articulation));
  pair.isJammed = false;
  for (let k = 0; k < count; k++) {
    const normal = impactPoints[k].normal;
    const approach = impactPoints[k].before.dot(normal);
    if (approach < 0 && relativeVelocity(impactPoints[k], Vector.scratch()).dot(normal) < approach / 10)
      pair.isJammed = true;
  }
  recordImpact(pair, manifold, count);
  for (let k = count; k < impactPoints.count; k++) impactPoints[k].pair.impulse += <f32>impactPoints[k].push;
}

/**
 * A board that lies on the ground is as firm as that to a ball, but struck by each in turn it would take all of the bounce. So
 * the contacts that hold a body against the impulse along `direction` are solved with it, unless they bounce themselves.
 */
function gatherSupports(body: Body, direction: Vec3, time: f32): void {
  for (let i = 0; i < body.pairs.count && body.isDynamic && body.isSupported; i++) {
    const pair = body.pairs[i];
    if (pair.other(body).isDynamic || pair.restitution > 0 || !(pair.load > 0)) continue;
    for (let manifold = pair.manifold; manifold; manifold = after(manifold)) {
      const along = dot(manifold.normal, direction);
      if ((body === pair.a ? -along : along) > BACKING && manifold.leastGap() < SLOP * pair.size)
        gatherImpactPoints(pair, manifold, time);
    }
  }
}

/** Collects the manifold points that touch at this time, or nearly do. */
function gatherImpactPoints(pair: Pair, manifold: Manifold, time: f32): void {
  const a = pair.a;
  const b = pair.b;
  const driver = a.isDynamic ? b : a;
  const lead: f32 = driver.isDynamic ? 0 : time;

  let least = f32.MAX_VALUE;
  for (let pass = 0; pass < 2; pass++) {
    for (let k = 0; k < manifold.count; k++) {
      // A kinematic body has not been advanced to the time of impact.
      const arm = driver === a ? manifold.armsA[k] : manifold.armsB[k];
      const driven = dot(manifold.normal, driver.velocityAt(Vector.scratch().widen(arm), Vector.scratch()).narrow());
      const gap = manifold.gapNow(k, solverBodyOf(a), solverBodyOf(b)) + (driver === a ? lead : -lead) * driven;
      least = min(least, gap);
      if (pass === 1 && gap <= max<f32>(least, 0) + (SLOP * pair.size) / 4)
        setImpactPoint(impactPoints.add(), pair, manifold, k);
    }
  }
}

function setImpactPoint(impact: ImpactPoint, pair: Pair, manifold: Manifold, point: i32): void {
  const a = pair.a;
  const b = pair.b;
  const normal = impact.normal.widen(manifold.normal);
  normal.normalize();
  impact.pair = pair;
  impact.grip = xOf(manifold.grip);
  impact.armA.widen(manifold.armsA[point]);
  impact.armB.widen(manifold.armsB[point]);
  // Angular momentum is conserved only if both impulses act at one point. A sphere's own arm is always right.
  if (a.isDynamic && b.isDynamic && !b.shape.isBall) impact.armB.copy(impact.armA).add(a.position).subtract(b.position);
  else if (a.isDynamic && b.isDynamic && !a.shape.isBall)
    impact.armA.copy(impact.armB).add(b.position).subtract(a.position);
  relativeVelocity(impact, impact.before);

  impact.friction.clear();
  impact.push = impact.leastImpulse = 0;
  impact.mass = 1 / (a.inverseMassAlong(impact.armA, normal) + b.inverseMassAlong(impact.armB, normal));
  impact.tangentMass = 1 / (a.maxInverseMass(impact.armA) + b.maxInverseMass(impact.armB));
}

function solveImpulses(pair: Pair, manifold: Manifold): void {
  const count = impactPoints.count;
  const work = Vector.scratch();
  let approach: f64 = 0;
  for (let k = 0; k < count; k++) approach = max(approach, -impactPoints[k].before.dot(impactPoints[k].normal));
  const tolerance = manifold.restitution === 0 && pair.isInHeap ? HEAP_TOLERANCE : IMPACT_TOLERANCE;
  let largest = Infinity;
  for (let iteration = 0; iteration < MOST_ITERATIONS && largest > tolerance * approach; iteration++) {
    largest = 0;
    for (let k = 0; k < count; k++) {
      const impact = impactPoints[k];
      const normal = impact.normal;
      const push = max(impact.leastImpulse, impact.push - impact.mass * relativeVelocity(impact, work).dot(normal));
      largest = max(largest, abs(push - impact.push) / impact.mass);
      applyImpulse(impact, normal, push - impact.push);
      impact.push = push;
    }
    for (let k = 0; k < count; k++) {
      const impact = impactPoints[k];
      if (impact.grip === 0) continue;
      const normal = impact.normal;
      const slip = relativeVelocity(impact, work);
      const friction = slip.addScaled(normal, -slip.dot(normal)).scale(-impact.tangentMass).add(impact.friction);
      const most = impact.grip * impact.push;
      if (friction.lengthSquared() > most * most) friction.scale(most / friction.length());
      applyImpulse(impact, friction.subtract(impact.friction), 1);
      impact.friction.add(friction);
      largest = max(largest, friction.length() / impact.tangentMass);
    }
    solveJointsOf(pair.a, false);
    solveJointsOf(pair.b, false);
  }
}

/** With off-centre friction, restitution can add energy. The impulses are then scaled back until it does not. */
function limitEnergyGain(pair: Pair): void {
  const count = impactPoints.count;
  const impulse = Vector.scratch();
  const final = Vector.scratch();
  let workBefore: f64 = 0;
  let workAfter: f64 = 0;
  for (let k = 0; k < count; k++) {
    const impact = impactPoints[k];
    impulse.setBlend(impact.friction, 1, impact.normal, impact.push);
    workBefore += impulse.dot(impact.before);
    workAfter += impulse.dot(relativeVelocity(impact, final));
  }
  if (!(workBefore + workAfter > 0 && workBefore < 0)) return;
  const share = (2 * workBefore) / (workBefore - workAfter);
  for (let k = 0; k < count; k++) {
    const impact = impactPoints[k];
    applyImpulse(impact, impulse.setBlend(impact.friction, 1, impact.normal, impact.push), share - 1);
    impact.push *= share;
  }
  solveJointsOf(pair.a, false);
  solveJointsOf(pair.b, false);
}

function recordImpact(pair: Pair, manifold: Manifold, count: i32): void {
  const body = pair.a.isDynamic ? pair.a : pair.b;
  const middle = Vector.scratch().clear();
  let total: f64 = 0;
  let speed: f64 = 0;
  for (let k = 0; k < count; k++) {
    total += impactPoints[k].push;
    speed = max(speed, -impactPoints[k].before.dot(impactPoints[k].normal));
    middle.addScaled(body === pair.a ? impactPoints[k].armA : impactPoints[k].armB, impactPoints[k].push);
  }
  pair.impulse += <f32>total;
  if (!(total > 0)) return;
  const first = firstPoint(pair, manifold);
  middle.setBlend(body.position, 1, middle, 1 / total);
  if (world.reportsImpacts) reportImpact(pair, manifold, first, middle, total, speed);
  if (pair.hasPoint) return;
  pair.hasPoint = true;
  setPlace(pair, manifold, first, middle);
}

/** The manifold's point that is deepest now. */
function firstPoint(pair: Pair, manifold: Manifold): i32 {
  const a = solverBodyOf(pair.a);
  const b = solverBodyOf(pair.b);
  let first = 0;
  for (let k = 1; k < manifold.count; k++) if (manifold.gapNow(k, a, b) < manifold.gapNow(first, a, b)) first = k;
  return first;
}
