// The impulses of one impact, in f64. First the touching points are brought to rest against each other; then each gives
// back its impulse times the restitution (Poisson's law). Friction acts throughout.
import { dot } from '../math/simd';
import { Vector } from '../math/vector';
import { Records } from '../memory/collections';
import { IMPACT_TOLERANCE, SLOP } from '../tolerances';
import { Body } from './body';
import { Assembly } from './joints/assembly';
import { beginImpact, endImpact } from './joints/impact';
import { solveJoints } from './joints/solver';
import { Manifold } from './manifold';
import { Pair } from './pair';
import { moverOf, rigid } from './system';

const MOST_SWEEPS = 100;

@unmanaged
class Blow {
  @embed armA: Vector;
  @embed armB: Vector;
  /** Of `a` against `b`, before the impact. */
  @embed before: Vector;
  @embed friction: Vector;
  push: f64;
  leastPush: f64;
  mass: f64;
  slideMass: f64;
}

const blows = changetype<Records<Blow>>(memory.data(4 * offsetof<Blow>(), 16));
const normal = changetype<Vector>(memory.data(24, 8));

function relativeVelocity(pair: Pair, blow: Blow, out: Vector): Vector {
  return pair.a.velocityAt(blow.armA, out).subtract(pair.b.velocityAt(blow.armB, Vector.scratch()));
}

function exchange(pair: Pair, blow: Blow, impulse: Vector, factor: f64): void {
  pair.a.push(blow.armA, impulse, factor);
  pair.b.push(blow.armB, impulse, -factor);
}

function holdJointsOf(body: Body, begins: bool): void {
  const assembly = body.assembly;
  if (!assembly) return;
  rigid.impactEffort += assembly.joints.count;
  if (begins) beginImpact(assembly);
  solveJoints(assembly);
}

/** The dynamic bodies stand at `time` into the tick. */
export function strike(pair: Pair, manifold: Manifold, time: f64): void {
  normal.widen(manifold.normal).normalize();
  holdJointsOf(pair.a, true);
  holdJointsOf(pair.b, true);
  const count = gatherBlows(pair, manifold, <f32>time);
  settle(pair, count);
  if (pair.restitution > 0) {
    for (let k = 0; k < count; k++) {
      const blow = blows[k];
      exchange(pair, blow, normal, pair.restitution * blow.push);
      blow.leastPush = blow.push *= 1 + <f64>pair.restitution;
    }
    settle(pair, count);
    withholdGain(pair, count);
  }
  if (pair.a.assembly) endImpact(changetype<Assembly>(pair.a.assembly));
  if (pair.b.assembly) endImpact(changetype<Assembly>(pair.b.assembly));
  pair.isJammed = false;
  for (let k = 0; k < count; k++) {
    const approach = blows[k].before.dot(normal);
    if (approach < 0 && relativeVelocity(pair, blows[k], Vector.scratch()).dot(normal) < approach / 10)
      pair.isJammed = true;
  }
  tell(pair, count);
}

/** Takes the points that touch at this moment, or all but do. */
function gatherBlows(pair: Pair, manifold: Manifold, time: f32): i32 {
  const a = pair.a;
  const b = pair.b;
  const driver = a.isDynamic ? b : a;
  const lead: f32 = driver.isDynamic ? 0 : time;
  let count = 0;
  let least = f32.MAX_VALUE;
  for (let pass = 0; pass < 2; pass++) {
    for (let k = 0; k < manifold.count; k++) {
      // A kinematic body has not been flown along.
      const arm = driver === a ? manifold.armsA[k] : manifold.armsB[k];
      const driven = dot(manifold.normal, driver.velocityAt(Vector.scratch().widen(arm), Vector.scratch()).narrow());
      const gap = manifold.gapNow(k, moverOf(a), moverOf(b)) + (driver === a ? lead : -lead) * driven;
      least = min(least, gap);
      if (pass === 1 && gap <= max<f32>(least, 0) + (SLOP * pair.size) / 4) setBlow(blows[count++], pair, manifold, k);
    }
  }
  return count;
}

function setBlow(blow: Blow, pair: Pair, manifold: Manifold, point: i32): void {
  const a = pair.a;
  const b = pair.b;
  blow.armA.widen(manifold.armsA[point]);
  blow.armB.widen(manifold.armsB[point]);
  // Angular momentum is kept only if both are struck at one point. A ball's own is always right.
  if (a.isDynamic && b.isDynamic && !b.shape.isBall) blow.armB.copy(blow.armA).add(a.position).subtract(b.position);
  else if (a.isDynamic && b.isDynamic && !a.shape.isBall)
    blow.armA.copy(blow.armB).add(b.position).subtract(a.position);
  relativeVelocity(pair, blow, blow.before);
  blow.friction.clear();
  blow.push = blow.leastPush = 0;
  blow.mass = 1 / (a.mobilityAlong(blow.armA, normal) + b.mobilityAlong(blow.armB, normal));
  blow.slideMass = 1 / (a.mostMobility(blow.armA) + b.mostMobility(blow.armB));
}

function settle(pair: Pair, count: i32): void {
  const work = Vector.scratch();
  let approach: f64 = 0;
  for (let k = 0; k < count; k++) approach = max(approach, -blows[k].before.dot(normal));
  let largest = Infinity;
  for (let sweep = 0; sweep < MOST_SWEEPS && largest > IMPACT_TOLERANCE * approach; sweep++) {
    largest = 0;
    for (let k = 0; k < count; k++) {
      const blow = blows[k];
      const push = max(blow.leastPush, blow.push - blow.mass * relativeVelocity(pair, blow, work).dot(normal));
      largest = max(largest, abs(push - blow.push) / blow.mass);
      exchange(pair, blow, normal, push - blow.push);
      blow.push = push;
    }
    for (let k = 0; k < count && pair.friction > 0; k++) {
      const blow = blows[k];
      const slip = relativeVelocity(pair, blow, work);
      const friction = slip.addScaled(normal, -slip.dot(normal)).scale(-blow.slideMass).add(blow.friction);
      const most = pair.friction * blow.push;
      if (friction.lengthSquared() > most * most) friction.scale(most / friction.length());
      exchange(pair, blow, friction.subtract(blow.friction), 1);
      blow.friction.add(friction);
      largest = max(largest, friction.length() / blow.slideMass);
    }
    holdJointsOf(pair.a, false);
    holdJointsOf(pair.b, false);
  }
}

/** With friction off the line of centres, restitution can make energy. The impulses are then cut back until it does not. */
function withholdGain(pair: Pair, count: i32): void {
  const impulse = Vector.scratch();
  const after = Vector.scratch();
  let workBefore: f64 = 0;
  let workAfter: f64 = 0;
  for (let k = 0; k < count; k++) {
    const blow = blows[k];
    impulse.setBlend(blow.friction, 1, normal, blow.push);
    workBefore += impulse.dot(blow.before);
    workAfter += impulse.dot(relativeVelocity(pair, blow, after));
  }
  if (!(workBefore + workAfter > 0 && workBefore < 0)) return;
  const share = (2 * workBefore) / (workBefore - workAfter);
  for (let k = 0; k < count; k++) {
    const blow = blows[k];
    exchange(pair, blow, impulse.setBlend(blow.friction, 1, normal, blow.push), share - 1);
    blow.push *= share;
  }
  holdJointsOf(pair.a, false);
  holdJointsOf(pair.b, false);
}

function tell(pair: Pair, count: i32): void {
  const body = pair.a.isDynamic ? pair.a : pair.b;
  const middle = Vector.scratch().clear();
  let total: f64 = 0;
  for (let k = 0; k < count; k++) {
    total += blows[k].push;
    middle.addScaled(body === pair.a ? blows[k].armA : blows[k].armB, blows[k].push);
  }
  pair.impulse += <f32>total;
  if (pair.hasPoint || !(total > 0)) return;
  pair.hasPoint = true;
  pair.point.setBlend(body.position, 1, middle, 1 / total);
  pair.normal = normal.narrow();
}
