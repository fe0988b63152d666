// A contact has to be predicted, but a sensor stops nothing, so it is tested afterwards along the path that was taken.
// That path is split into legs at each impact and at the end of each tick.

import { List } from '../../core/collections';
import { Rotation } from '../../core/math/rotation';
import { length, minus, plus, plusScaled, scaled, splat } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { sort } from '../../core/sort';
import { STRAY_TURN } from '../../core/tolerances';
import { highBound, lowBound } from '../../geometry/bounds';
import { shapeCast } from '../../geometry/collision/shape-cast';
import { nextSensor, Shape } from '../../geometry/shapes/shape';
import { Body } from '../../state/body';
import { deviation, fromSolver, spinFreely, sweepOf } from '../../state/motion';
import { Pair } from '../../state/pair';
import { rigid, solverBodyOf } from '../../state/rigid-system';
import { world } from '../../state/world';
import { marginFor } from '../bodies/broad-phase';
import { fallOf, sweepOfSecond } from '../bodies/narrow-phase';
import { isInOrder, mayPair, revisePair } from '../bodies/pairs';
import { findEntry, reportEntry } from './cast';

const MOST_INTERVALS: f64 = 32;

/** A body's angular speed if it has tumbled too far in the time `now` to treat its spin as constant, or else 0. */
function tumbleRate(body: Body, now: f64): f64 {
  const rate = body.isDynamic && body.isAnisotropic ? body.spin.length() : 0;
  return rate * now > STRAY_TURN ? rate : 0;
}

/** A body's parabola, extrapolated to the start of the tick. */
@unmanaged
class Leg {
  @embed position: Vector;
  @embed velocity: Vector;
  @embed acceleration: Vector;

  /**
   * `now` is the time into the tick of the body's current state. At 0 the leg is the one that it is about to follow to
   * an impact. A tumbling body gets the constant spin that it had at the time `middle`.
   */
  set(body: Body, now: f64, middle: f64, rotation: Rotation, spin: Vector): void {
    const solverBody = solverBodyOf(body);
    const span = now - solverBody.impactTime;
    this.acceleration.setScaled(body.acceleration, fallOf(body));
    this.velocity.setBlend(body.velocity, 1, this.acceleration, -now);
    spin.copy(body.spin);
    if (body.isDynamic && span > 1e-6 * now) {
      // Contacts and joints have acted, so use the mean velocities over the leg.
      this.velocity.widen(minus(solverBody.shift, solverBody.pathStart));
      this.velocity.setBlend(this.velocity, 1 / span, this.acceleration, span / 2 - now);
      spin.widen(fromSolver(body, solverBody, minus(solverBody.turn, solverBody.pathTurn))).scale(1 / span);
    }
    this.position.setBlend(body.position, 1, this.velocity, -now).addScaled(this.acceleration, (-now * now) / 2);
    rotation.copy(body.rotation);
    if (tumbleRate(body, now) > 0) {
      spinFreely(body, middle - now, rotation, spin);
      rotation.turn(spin, -middle);
    } else if (now > 0 && spin.lengthSquared() > 0) {
      rotation.turn(spin, -now);
    }
  }
}

const legA = scratch<Leg>();
const legB = scratch<Leg>();
/** For two bodies whose boxes were not expected to overlap. */
const temporaryPair = scratch<Pair>();

/** Call before a body is advanced to an impact at a time into the tick. */
export function senseFlight(body: Body, time: f64): void {
  for (let i = 0; i < body.pairs.count && world.reportsTouches; i++) {
    if (body.pairs[i].senses) sense(body.pairs[i], 0, time);
  }
}

/** Once the bodies have taken a tick. Only those that are listed may have left their planned paths. */
export function senseTick(bodies: List<Body>): void {
  const time = rigid.tick;
  const pairs = rigid.sensorPairs;
  for (let i = 0; i < pairs.count; i++) sense(pairs[i], time, time);
  const strays = scratch<List<Body>>();
  strays.count = 0;
  for (let i = 0; i < bodies.count; i++) {
    const body = bodies[i];
    if (body.isDynamic && deviation(body, time) > marginFor(body.shape.thickness)) strays.push(body);
  }
  sort(strays);
  for (let i = 0; i < strays.count; i++) senseStray(strays[i], time);
}

/** An impulse from a joint, a particle or a cloth can throw a body out of its box and through a sensor in one tick. */
function senseStray(body: Body, time: f64): void {
  const solverBody = solverBodyOf(body);
  const path = minus(solverBody.shift, solverBody.pathStart);
  const center = plusScaled(body.position.narrow(), path, -0.5);
  const half = plus(f32x4.abs(scaled(path, 0.5)), splat(body.shape.reach));
  senseAll(body, rigid.movingTree.query<Body>(lowBound(center, half), highBound(center, half)), time);
  senseAll(body, rigid.staticTree.query<Body>(lowBound(center, half), highBound(center, half)), time);
}

function senseAll(body: Body, others: List<Body>, time: f64): void {
  for (let i = 0; i < others.count; i++) {
    const other = others[i];
    if (other === body || !(body.senses || other.senses) || !mayPair(body, other)) continue;
    temporaryPair.a = isInOrder(body, other) ? body : other;
    temporaryPair.b = temporaryPair.a === body ? other : body;
    temporaryPair.sensedIn = 0;
    revisePair(temporaryPair);
    sense(temporaryPair, time, time);
  }
}

/** Casts from the last impact of either body to `end`, unless they have touched in this step or are too far apart. */
function sense(pair: Pair, now: f64, end: f64): void {
  const from = max(solverBodyOf(pair.a).impactTime, solverBodyOf(pair.b).impactTime);
  if (from > end) return;
  const turn = max(tumbleRate(pair.a, now), tumbleRate(pair.b, now)) * (end - from);
  const count = min(1 + floor(turn / STRAY_TURN), MOST_INTERVALS);
  const span = (end - from) / count;
  for (let i = 0; i < count && pair.sensedIn !== world.stepCount; i++)
    senseInterval(pair, now, from + i * span, end - (count - 1 - i) * span);
}

/** Casts over an interval in which both angular velocities can be taken as constant. */
function senseInterval(pair: Pair, now: f64, from: f64, end: f64): void {
  const a = pair.a;
  const b = pair.b;
  legA.set(a, now, (from + end) / 2, shapeCast.rotationA, shapeCast.spinA);
  legB.set(b, now, (from + end) / 2, shapeCast.rotationB, shapeCast.spinB);

  shapeCast.offset.setDifference(legB.position, legA.position);
  shapeCast.velocity.setDifference(legB.velocity, legA.velocity);
  shapeCast.acceleration.setDifference(legB.acceleration, legA.acceleration);
  shapeCast.trustsGuess = false;
  shapeCast.size = pair.size;
  if (a.shape.sensor !== null || b.shape.sensor !== null) {
    senseParts(pair, from, end);
    return;
  }
  aimCast(pair, a.shape, b.shape, end);
  const speed = shapeCast.velocity.length() + shapeCast.acceleration.length() * end;
  const travel = <f32>((speed + length(shapeCast.sweepA) + length(shapeCast.sweepB)) * (end - from));
  pair.leeway -= travel;
  if (pair.leeway > 0) return;
  const distance = findEntry(from);
  // Half of the distance is reserved for whatever moves a body between legs.
  pair.leeway = distance / 2 - travel;
  if (distance > 0) return;
  pair.sensedIn = world.stepCount;
  reportPair(pair);
}

/** Each sensor part has touches of its own. One may be reported several times in a step. */
function senseParts(pair: Pair, from: f64, end: f64): void {
  for (let ofA: Shape | null = pair.a.shape; ofA; ofA = nextSensor(ofA)) {
    for (let ofB: Shape | null = pair.b.shape; ofB; ofB = nextSensor(ofB)) {
      const shapeA = changetype<Shape>(ofA);
      const areSolid = shapeA === pair.a.shape && ofB === pair.b.shape && !(pair.a.sensor || pair.b.sensor);
      if (areSolid || shapeA.isAllSensors || ofB.isAllSensors) continue;
      aimCast(pair, shapeA, ofB, end);
      if (findEntry(from) === 0) reportPair(pair);
    }
  }
}

/** Each shape is its body's own, or one of its sensor parts. */
function aimCast(pair: Pair, shapeA: Shape, shapeB: Shape, end: f64): void {
  const spinA = shapeCast.spinA.narrow();
  shapeCast.shapeA = shapeA.wrapped;
  shapeCast.shapeB = shapeB;
  shapeCast.sweepA = shapeA === pair.a.shape ? sweepOf(pair.a, spinA) : scaled(spinA, shapeA.reach);
  shapeCast.sweepB = shapeB === pair.b.shape ? sweepOfSecond(pair.b) : scaled(shapeCast.spinB.narrow(), shapeB.reach);
  shapeCast.end = end;
}

function reportPair(pair: Pair): void {
  const time = shapeCast.end;
  const center = Vector.scratch()
    .setBlend(legA.position, 1, legA.velocity, time)
    .addScaled(legA.acceleration, (time * time) / 2);
  const event = reportEntry(pair.a, pair.b, center);
  if (pair.a.shape.wrapping) event.pieceA = -1;
  if (pair.isSwapped) event.reverse();
}
