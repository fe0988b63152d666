// Tells the listeners which bodies touch, and which have struck each other.

import { dot, minus, plus, scaled, Vec3, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { PRECISION, SLOP } from '../../core/tolerances';
import { Body } from '../../state/body';
import { characterOf } from '../../state/character';
import { after, Manifold } from '../../state/manifold';
import { Pair } from '../../state/pair';
import { rigid } from '../../state/rigid-system';
import { EventKind, leastImpactSpeed, report, world } from '../../state/world';

/** The manifold's point that is nearest to touching. */
function nearestPoint(manifold: Manifold): i32 {
  let nearest = 0;
  for (let k = 1; k < manifold.count; k++) if (manifold.gapOf[k] < manifold.gapOf[nearest]) nearest = k;
  return nearest;
}

/** The middle of the points that are about as near as that. */
function middleOf(pair: Pair, manifold: Manifold): Vector {
  const level = manifold.leastGap() + SLOP * pair.size;
  let middle = zero();
  let count: f32 = 0;
  for (let k = 0; k < manifold.count; k++) {
    if (manifold.gapOf[k] > level) continue;
    middle = plus(middle, manifold.armsA[k]);
    count++;
  }
  return Vector.scratch()
    .widen(scaled(middle, <f32>1 / count))
    .add(pair.a.position);
}

/** Has the pair's touch be at a place, between the pieces at one point of a manifold. */
export function setPlace(pair: Pair, manifold: Manifold, point: i32, place: Vector): void {
  pair.point.copy(place);
  pair.normal = manifold.normal;
  pair.pieceA = pair.pieceAt(manifold, point, 0);
  pair.pieceB = pair.pieceAt(manifold, point, 1);
}

/** For a manifold that has pushed in this step and is about to go. */
export function keepPlace(pair: Pair, manifold: Manifold): void {
  if (!pair.hasPoint) setPlace(pair, manifold, nearestPoint(manifold), middleOf(pair, manifold));
  pair.hasPoint = true;
}

/** Once a step. A touch lasts until the bodies are clearly apart, so that a quiver makes no events. */
export function reportTouches(): void {
  for (let i = 0; i < rigid.awake.count && (world.reportsTouches || world.reportsImpacts); i++) {
    const body = rigid.awake[i];
    for (let j = 0; j < body.pairs.count; j++) {
      const pair = body.pairs[j];
      if (body !== pair.a && pair.a.isAwake) continue;
      if (world.reportsTouches) reportTouch(pair);
      if (world.reportsImpacts) reportSlowImpacts(pair);
    }
  }
}

function reportTouch(pair: Pair): void {
  let nearest = pair.manifold;
  for (let other = nearest; other; other = after(other)) {
    if (other.leastGap() < changetype<Manifold>(nearest).leastGap()) nearest = other;
  }
  const isNear = nearest !== null && nearest.leastGap() <= (pair.isTouching ? SLOP : PRECISION) * pair.size;
  pair.isTouching = isNear || pair.hasPoint || pair.impulse > 0;
  if (!pair.isTouching) return;
  if (nearest !== null && !pair.hasPoint) setPlace(pair, nearest, nearestPoint(nearest), middleOf(pair, nearest));
  const event = report(EventKind.Touch, pair.a, pair.b);
  event.describe(pair.point, Vector.scratch().widen(pair.normal), pair.impulse, pair.pieceA, pair.pieceB);
  if (pair.isSwapped) event.reverse();
}

/** Of an impact between the pieces at one point of a manifold. */
export function reportImpact(
  pair: Pair,
  manifold: Manifold,
  point: i32,
  place: Vector,
  impulse: f64,
  speed: f64,
): void {
  if (speed <= leastImpactSpeed()) return;
  const event = report(EventKind.Impact, pair.a, pair.b);
  const normal = Vector.scratch().widen(manifold.normal);
  event.describe(place, normal, impulse, pair.pieceAt(manifold, point, 0), pair.pieceAt(manifold, point, 1)).speed =
    speed;
  if (pair.isSwapped) event.reverse();
  manifold.isStruck = true;
}

/** The contact solver takes a slow hit without a bounce, so that has to be found from what the step has done. */
function reportSlowImpacts(pair: Pair): void {
  const carried = pair.approach;
  pair.approach = 0;
  if (isWalkingInto(pair.a, pair.b) || isWalkingInto(pair.b, pair.a)) return;
  for (let manifold = pair.manifold; manifold; manifold = after(manifold)) {
    const isReported = manifold.isStruck || manifold.isYielding;
    manifold.isYielding = false;
    if (manifold.impulse > 0 && !isReported) reportSlowImpact(pair, manifold, carried);
  }
}

/** Whether a body is a character on its feet, whose controller reports what it walks into. */
function isWalkingInto(body: Body, other: Body): bool {
  const character = characterOf(body);
  return character !== null && character.isGrounded && (!other.isDynamic || other.character !== 0);
}

/** `carried` is the speed of an impact that began in the last step. */
function reportSlowImpact(pair: Pair, manifold: Manifold, carried: f32): void {
  const a = pair.a;
  const b = pair.b;
  const step = <f32>world.timeStep;
  const velocity = startVelocity(a).narrowFrom(startVelocity(b));
  let point = 0;
  let before: f32 = 0;
  for (let k = 0; k < manifold.count; k++) {
    const approach = -manifold.widening(k, velocity, startSpin(a), startSpin(b));
    if (approach <= before || (manifold.forceOf[k] === 0 && manifold.gapOf[k] > SLOP * pair.size)) continue;
    before = approach;
    point = k;
  }
  if (before <= max<f32>(<f32>leastImpactSpeed(), (PRECISION * pair.size) / step)) return;
  const pull = pullAcross(pair, manifold.normal);
  const travel = dot(manifold.normal, minus(stepShift(b), stepShift(a)));
  const speed = max(sqrt(before * before + pull * max<f32>(travel, 0) * 2), carried);
  const left = -manifold.widening(point, a.velocity.narrowFrom(b.velocity), a.spin.narrow(), b.spin.narrow());
  if (left > before / 2) {
    pair.approach = speed;
    return;
  }
  // The impulse has also borne a weight, and the last of it may fall in the next step. Both are known from the mass that it felt.
  const mass = manifold.impulse / (before + pull * step - left);
  reportImpact(pair, manifold, point, middleOf(pair, manifold), mass * (speed - min<f32>(left, 0)), speed);
  manifold.isYielding = left > leastImpactSpeed();
}

/** The acceleration with which the two would approach but for this contact. The lower one falls too, unless it is held up. */
function pullAcross(pair: Pair, normal: Vec3): f32 {
  const ofA = -(<f32>pair.a.acceleration.dotNarrow(normal));
  const ofB = <f32>pair.b.acceleration.dotNarrow(normal);
  const lower = ofA > ofB ? pair.b : pair.a;
  return max<f32>(max(ofA, ofB) + (lower.isSupported ? 0 : min(ofA, ofB)), 0);
}

/** A kinematic body has one velocity for the whole step. */
export function startVelocity(body: Body): Vector {
  return body.isDynamic && body.isAwake ? body.savedVelocity : body.velocity;
}

function startSpin(body: Body): Vec3 {
  return (body.isDynamic && body.isAwake ? body.savedSpin : body.spin).narrow();
}

function stepShift(body: Body): Vec3 {
  return body.isAwake ? body.position.narrowFrom(body.savedPosition) : zero();
}
