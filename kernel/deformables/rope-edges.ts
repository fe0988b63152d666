// The forces in a rope's edges. An edge pulls by Hooke's law, but pushes with no more than it takes to buckle.
import { minus, plusScaled, Vec3, xOf, xyz } from '../math/simd';
import { Vector } from '../math/vector';
import { EVIDENT_STRAIN, MENDING_RATE } from '../tolerances';
import { world } from '../world';
import { Deformable } from './deformable';
import { Knot } from './rope-solver';

/** An edge that begins a substep this much short of its length is taken to be slack. */
const SLACK_STRAIN: f64 = 0.001;

export function measureRope(rope: Deformable, h: f64): void {
  const knots = rope.knots;
  const last = rope.vertexCount - 1;
  const work = Vector.scratch();
  // Even a limp rope pushes with about its own weight, so that it folds instead of shrinking.
  const weight = h * h * rope.vertexCount * max(world.gravity.length(), rope.size);
  for (let i = 0; i < last; i++) {
    const knot = knots[i];
    const rung = rope.rungs[i];
    const rest = <f64>xOf(rung.rest);
    const edge = minus(rope.vertices[i + 1].position, rope.vertices[i].position);
    const motion = minus(rope.vertices[i + 1].velocity, rope.vertices[i].velocity);
    const stretch = work.widen(edge).length() - rest;
    const length = knot.direction.widen(plusScaled(edge, motion, <f32>h)).normalize();
    knot.reach = max(length, rest);
    knot.hookean = xOf(rung.axial) * (length - rest - forgiven(rope, i, stretch, h));
    knot.buckling = weight + 3 * rest * xOf(rung.brace);
    knot.isSlack = stretch < -SLACK_STRAIN * rest && knot.hookean < -knot.buckling;
    const evident = knot.hookean - rest * xOf(rung.axial) * EVIDENT_STRAIN;
    knot.across = max<f64>(abs(xOf(rung.pull)), evident) / knot.reach;
    if (i > 0) knot.moment.setDifference(knot.direction, knots[i - 1].direction).scale(xOf(rung.flex));
  }
  for (let i = 0; i < last; i++) {
    const knot = knots[i];
    const shear = knot.shear.setDifference(knot.moment, knots[i + 1].moment).scale(1 / knot.reach);
    shear.addScaled(knot.direction, -shear.dot(knot.direction));
  }
}

/** The part of an edge's stretch that the substep overlooks. */
function forgiven(rope: Deformable, edge: i32, stretch: f64, h: f64): f64 {
  // Rounding to f32 is stretch that no motion can undo. Pulling at it would shake a rope out of friction's grip.
  const real = max(0, abs(stretch) - f32.EPSILON * rope.size);
  if (stretch < 0 || rope.isSettling || !rope.isInextensible) return stretch - copysign(real, stretch);
  // Stretch that the tension does not account for was left by a contact or by the user. Closed at once, it would fling
  // a heavy load.
  const rung = rope.rungs[edge];
  const accounted = 2 * <f64>abs(xOf(rung.pull) / max(xOf(rung.axial), f32.MIN_NORMAL_VALUE));
  return stretch - min(real, accounted + h * MENDING_RATE * (stretch + 0.05 * xOf(rung.rest)));
}

/** The edge's force on its first vertex at the predicted positions. */
export function edgeForce(knot: Knot, out: Vector): Vector {
  return out.setBlend(knot.shear, 1, knot.direction, knot.isSlack ? -knot.buckling : knot.hookean);
}

/**
 * Keeps the tensions found, and returns whether the matrix allowed for them. An edge may have gone slack or taut, and a
 * jerk can raise its tension a thousandfold, which would throw the vertices further sideways than a linear step can.
 */
export function reviewTensions(rope: Deformable, mayLetGo: bool): bool {
  const relative = Vector.scratch();
  let stands = true;
  for (let i = 0; i + 1 < rope.vertexCount; i++) {
    const knot = rope.knots[i];
    const lengthening = knot.direction.dot(relative.setDifference(rope.knots[i + 1].shift, knot.shift));
    const hookean = knot.hookean + xOf(rope.rungs[i].axial) * lengthening;
    const pull = knot.isSlack ? -knot.buckling : hookean;
    // The margin keeps the edges that only pass on a slack one's push from going slack and taut by turns.
    const changes = knot.isSlack ? hookean > -knot.buckling : mayLetGo && hookean < -2 * knot.buckling;
    if (changes) knot.isSlack = !knot.isSlack;
    rope.rungs[i].pull = f32x4.splat(<f32>pull);
    const across = changes ? 0 : abs(pull) / knot.reach;
    if (changes || across > 2 * knot.across + 0.25) stands = false;
    knot.across = max(knot.across, across);
  }
  return stands;
}

/** The line from the vertex before to the one after, as far as a tear has left them joined. */
export function alongRope(rope: Deformable, vertex: i32): Vec3 {
  const before = vertex > 0 && rope.edgeEnds[vertex - 1] === vertex ? vertex - 1 : vertex;
  const after = vertex < rope.edgeCount ? rope.edgeEnds[vertex] : vertex;
  return xyz(minus(rope.vertices[after].position, rope.vertices[before].position));
}
