// The forces in a rope's edges. An edge pulls by Hooke's law, but pushes with no more than it takes to buckle.
//
// Backward Euler takes them at the end of the substep, and so damps every motion by ω·h a radian. Here a smooth motion
// loses only in proportion to (ω·h)³, and one that is too fast for the substep still dies at once.
//
// - The direction is θ·next + (1 − θ)·last, of the edge's vectors a substep on and a substep ago. At θ = ½ turning does
//   no work, however the tension varies, and any greater θ takes energy out. So θ rises with the roughness of the
//   edge's motion, up to backward Euler's 1.
// - The tension is that at the length l + h·(l′ − trend)/2, where the trend is a running mean of the earlier rates l′.
//   That is Houbolt's method.

import { lengthSquared, minus, splat, unit, xOf, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { EVIDENT_STRAIN, MENDING_RATE } from '../../core/tolerances';
import { ropeContacts } from '../../solver/surfaces/rope-contact';
import { Deformable } from '../../state/deformables/deformable';
import { CREEP_MEMORY } from '../../state/deformables/rope-node';
import { spanOf } from '../../state/deformables/vertex';
import { depenetrationSpeed, world } from '../../state/world';
import { ropeRows, termsOf } from './rows';

/** An edge that begins a substep with this much compressive strain is taken to be slack. */
const SLACK_STRAIN: f64 = 0.001;
/** No load strains an inextensible edge this far. */
const MENDED_STRAIN: f64 = 0.005;
/** A load stores a little energy in an inextensible rope, which is not counted. This θ loses more than that gives back. */
const LOADED_THETA: f64 = 0.65;

/** The share of the usual mending that goes on against such a load as rests on the rope. More would throw that up. */
const LOADED_MENDING: f64 = 0.05;

/** In speeds at which overlaps part. */
const FASTEST_CREEP: f64 = 6;

function leastTheta(rope: Deformable): f64 {
  if (!rope.isInextensible) return 0.5;
  // Mending an overlong edge does work on the whole rope, which backward Euler takes out again.
  for (let i = 0; i + 1 < rope.vertexCount; i++) {
    const batch = rope.edgeBatches[i];
    const longest = (1 + MENDED_STRAIN) * xOf(batch.rest);
    const edge = minus(rope.vertices[i + 1].position, rope.vertices[i].position);
    if (xOf(batch.axial) > 0 && lengthSquared(edge) > longest * longest) return 1;
  }
  return rope.swingingRate > 0 ? LOADED_THETA : 0.5;
}

/** Call before the substep's kick, while the velocities are still those of the last drift. */
export function updateTrends(rope: Deformable): void {
  const least = leastTheta(rope);
  const work = Vector.scratch();
  for (let i = 0; i + 1 < rope.vertexCount; i++) {
    const node = rope.nodes[i];
    const motion = minus(rope.vertices[i + 1].velocity, rope.vertices[i].velocity);
    const changeSquared = node.motion.subtract(work.widen(motion)).lengthSquared();
    const speedSquared = node.motion.copy(work).lengthSquared();
    node.theta = changeSquared < speedSquared ? max(least, 0.5 + (0.5 * changeSquared) / speedSquared) : 1;
    if (rope.isInextensible) continue;
    work.widen(spanOf(rope.vertices[i], rope.vertices[i + 1], splat(<f32>-rope.lag))).normalize();
    node.stretchTrend = (node.stretchTrend + work.dotNarrow(motion)) / 2;
  }
}

/** Returns whether the rope resists bending. */
export function measureRope(rope: Deformable, h: f64): bool {
  let flexes = zero();
  const nodes = rope.nodes;
  const vertices = rope.vertices;
  const last = rope.vertexCount - 1;
  const work = Vector.scratch();
  // Even a limp rope pushes with about its own weight, so that it folds instead of shrinking.
  const weight = h * h * rope.vertexCount * max(world.gravity.length(), rope.size);
  for (let i = 0; i < last; i++) {
    const node = nodes[i];
    const batch = rope.edgeBatches[i];
    const rest = <f64>xOf(batch.rest);
    const from = vertices[i];
    const to = vertices[i + 1];
    const edge = minus(to.position, from.position);
    const motion = minus(to.velocity, from.velocity);
    const isWrapped = node.wrapAngle > 0;
    work.widen(edge);
    node.direction.widen(motion).scale(h).add(work);
    if (isWrapped) node.direction.copy(node.wrapPath);
    const stretch = (isWrapped ? node.wrapLength : work.length()) - rest;
    if (isWrapped) node.theta = 1;
    let strained = node.direction.length() - rest;
    work.addScaled(node.motion, -2 * rope.lag);
    node.reach = max(node.direction.setBlend(node.direction, node.theta, work, 1 - node.theta).normalize(), rest);

    if (ropeContacts.count > 0 && ropeRows[i].frame.w !== 1) ropeRows[i].frame.apply(node.direction, node.direction);
    node.axial = xOf(batch.axial);
    // An edge that cannot stretch, or is only now coming taut, keeps backward Euler along itself, so a jerk cannot bounce.
    if (stretch > 0 && xOf(batch.axial) < rope.stiffnessShare * xOf(batch.stiffest) && !rope.isSettling && !isWrapped) {
      strained = (stretch + strained - h * node.stretchTrend) / 2;
      node.axial /= 2;
    } else {
      node.stretchTrend = 0;
    }
    node.hookean = xOf(batch.axial) * (strained - ignoredStretch(rope, i, stretch, h));
    node.buckling = weight + 3 * rest * xOf(batch.stabilizer);
    node.isSlack = stretch < -SLACK_STRAIN * rest && node.hookean < -node.buckling;
    const strainTension = node.hookean - rest * xOf(batch.axial) * EVIDENT_STRAIN;
    node.across = max<f64>(abs(xOf(batch.pull)), strainTension) / node.reach;
    flexes = v128.or(flexes, batch.flex);
  }
  return xOf(flexes) > 0;
}

/** Adds the transverse force that the bending moments at each edge's two ends leave. */
export function addBending(rope: Deformable): void {
  const moment = Vector.scratch().clear();
  const shear = Vector.scratch();
  for (let i = 0; i + 1 < rope.vertexCount; i++) {
    const node = rope.nodes[i];
    shear.copy(moment);
    const flex: f64 = i + 2 < rope.vertexCount ? xOf(rope.edgeBatches[i + 1].flex) : 0;
    moment.setDifference(rope.nodes[i + 1].direction, node.direction).scale(flex);
    shear.subtract(moment).scale(1 / node.reach);
    shear.addScaled(node.direction, -shear.dot(node.direction));
    termsOf(i).load.add(shear);
    termsOf(i + 1).load.subtract(shear);
  }
}

/** A load that rests on the rope lengthens an edge by this much after every solve. Mended slowly, that would add up. */
function pressedStretch(rope: Deformable, edge: i32, h: f64): f64 {
  const node = rope.nodes[edge];
  const change = Vector.scratch()
    .copy(node.motion)
    .add(node.lastVelocity)
    .subtract(rope.nodes[edge + 1].lastVelocity);
  return h * min(max(change.dot(node.direction), 0), h * min(rope.surfaceTree.load, rope.surfaceTree.likelyLoad));
}

/** The same for a holder that something else pulls. It is bounded, or one that came loose from a wedge would be flung. */
function drawnStretch(rope: Deformable, edge: i32, h: f64): f64 {
  const creep = Vector.scratch().setDifference(rope.nodes[edge + 1].creep, rope.nodes[edge].creep);
  const speed = h * creep.dotNarrow(unit(minus(rope.vertices[edge + 1].position, rope.vertices[edge].position)));
  return h * min(max(speed, 0), FASTEST_CREEP * depenetrationSpeed(rope.size));
}

/** The part of an edge's stretch that produces no force in this substep. */
function ignoredStretch(rope: Deformable, edge: i32, stretch: f64, h: f64): f64 {
  // No motion can undo stretch from f32 rounding. Pulling against it would shake a rope loose from static friction.
  const real = max(0, abs(stretch) - f32.EPSILON * rope.size);
  if (stretch < 0 || rope.isSettling || !rope.isInextensible) return stretch - copysign(real, stretch);
  // Stretch that the tension does not account for was left by a contact or by the user. Closed at once, it would fling
  // a heavy load.
  const batch = rope.edgeBatches[edge];
  const pressed = rope.surfaceTree.load > 0 ? pressedStretch(rope, edge, h) : 0;
  const accounted = 2 * <f64>abs(xOf(batch.pull) / max(xOf(batch.axial), f32.MIN_NORMAL_VALUE));
  const rest = <f64>xOf(batch.rest);
  const mended = h * MENDING_RATE * (min(stretch, 0.1 * rest) + 0.05 * rest);
  const drawn = rope.hasHadHolder ? drawnStretch(rope, edge, h) : 0;
  // That mean lags, so it accounts for several substeps of stretch. Mending those too would keep the load hopping.
  const unaccounted = real - accounted - 1.5 * CREEP_MEMORY * drawn;
  const underLoad = pressed + drawn + min(LOADED_MENDING * mended, max(unaccounted, 0));
  return stretch - min(real, accounted + max(min(mended, unaccounted - 4.5 * CREEP_MEMORY * drawn), underLoad));
}

/**
 * Stores the tensions, and returns whether the matrix was consistent with them. An edge may have gone slack or taut,
 * and a jerk can raise its tension a thousandfold, which with too little geometric stiffness throws the vertices
 * sideways.
 */
export function updateTensions(rope: Deformable, mayRelease: bool): bool {
  const relative = Vector.scratch();
  let isConverged = true;
  for (let i = 0; i + 1 < rope.vertexCount; i++) {
    const node = rope.nodes[i];
    const lengthening = node.direction.dot(relative.setDifference(ropeRows[i + 1].shift, ropeRows[i].shift));
    const hookean = node.hookean + node.axial * lengthening;
    const pull = node.isSlack ? -node.buckling : hookean;
    // Hysteresis keeps edges that only pass on a slack edge's push from alternating between slack and taut.
    const changes = node.isSlack ? hookean > -node.buckling : mayRelease && hookean < -2 * node.buckling;
    if (changes) node.isSlack = !node.isSlack;
    rope.edgeBatches[i].pull = f32x4.splat(<f32>pull);

    const across = changes ? 0 : abs(pull) / node.reach;
    if (changes || across > 1.25 * node.across + 0.25) isConverged = false;
    node.across = max(node.across, across);
  }
  return isConverged;
}
