// A rope is one thread, and takes the step that `threads.ts` describes. It has a solver of its own, in f64, because its
// contacts sit inside the matrix: bent round a peg under a heavy load, a rope whose contacts came afterwards would be
// straightened through the peg and pushed out again in every substep, and gain energy each time.
import { Matrix } from '../math/matrix';
import { minus, plusScaled, splat, xOf } from '../math/simd';
import { Factored } from '../math/symmetric';
import { Vector } from '../math/vector';
import { EVIDENT_STRAIN } from '../tolerances';
import { addSupports, keepSupports, reviewSupports } from './contact/supports';
import { Deformable } from './deformable';

/** A vertex of a rope, and the edge to the next. Forces are h² times newtons, per unit mass. */
@unmanaged
export class Knot extends Factored {
  @embed direction: Vector;
  @embed moment: Vector;
  /** The edge's force on this vertex at the predicted positions. */
  @embed force: Vector;
  length: f64;
  pull: f64;
  axial: f64;
  across: f64;

  // The equation is (held + coupling + the last knot's coupling)·shift − each coupling · that neighbour's shift = load.
  @embed held: Matrix;
  @embed coupling: Matrix;
  @embed load: Vector;
  /** The displacement from the predicted position. */
  @embed shift: Vector;

  /** How hard a body pressed on the vertex and on the edge in the last substep, and the velocity that resulted. */
  vertexPress: f64;
  edgePress: f64;
  @embed lastVelocity: Vector;
}

/** Solves in which contacts may come and go. After those they may only come, so that they cannot go round in circles. */
const FREE_ROUNDS = 8;
const MOST_ROUNDS = 24;
/** In 1/s. */
const MENDING_RATE: f64 = 30;

export function solveRope(rope: Deformable, h: f64): void {
  measure(rope, <f32>h);
  for (let round = 1; ; round++) {
    assemble(rope);
    addSupports(rope);
    eliminate(rope);
    substitute(rope);
    const tensionsStand = reviewTensions(rope);
    if ((reviewSupports(rope, round < FREE_ROUNDS) && tensionsStand) || round === MOST_ROUNDS) break;
  }
  const work = Vector.scratch();
  for (let i = 0; i < rope.vertexCount; i++) {
    rope.vertices[i].push(work.setScaled(rope.knots[i].shift, 1 / h).narrow());
  }
  keepSupports(rope);
}

/**
 * Keeps the tensions found, and returns whether the matrix allowed for them. A jerk can raise them a thousandfold in
 * one substep, and would throw the vertices sideways by more than the linear step is good for.
 */
function reviewTensions(rope: Deformable): bool {
  const relative = Vector.scratch();
  let stands = true;
  for (let i = 0; i + 1 < rope.vertexCount; i++) {
    const knot = rope.knots[i];
    const rest = <f64>xOf(rope.rungs[i].rest);
    const lengthening = knot.direction.dot(relative.setDifference(rope.knots[i + 1].shift, knot.shift));
    const pull = knot.pull + knot.axial * lengthening;
    rope.rungs[i].pull = splat(<f32>pull);
    const across = abs(pull) / max(knot.length, rest);
    if (across > 2 * knot.across + 0.25) stands = false;
    knot.across = max(knot.across, across);
  }
  return stands;
}

function measure(rope: Deformable, h: f32): void {
  const knots = rope.knots;
  const last = rope.vertexCount - 1;
  const work = Vector.scratch();
  for (let i = 0; i < last; i++) {
    const knot = knots[i];
    const edge = minus(rope.vertices[i + 1].position, rope.vertices[i].position);
    const motion = minus(rope.vertices[i + 1].velocity, rope.vertices[i].velocity);
    knot.length = knot.direction.widen(plusScaled(edge, motion, h)).normalize();
    knot.length -= forgiven(rope, i, work.widen(edge).length(), h);
    if (i > 0) knot.moment.setDifference(knot.direction, knots[i - 1].direction).scale(xOf(rope.rungs[i].flex));
  }
  for (let i = 0; i < last; i++) {
    const knot = knots[i];
    const rung = rope.rungs[i];
    const rest = <f64>xOf(rung.rest);
    const inverse = 1 / max(knot.length, rest);
    knot.axial = xOf(rung.axial);
    knot.pull = knot.axial * (knot.length - rest);
    const load = max<f64>(abs(xOf(rung.pull)), knot.pull - knot.axial * rest * EVIDENT_STRAIN);
    knot.across = load * inverse;
    const shear = knot.force.setDifference(knot.moment, knots[i + 1].moment).scale(inverse);
    shear.addScaled(knot.direction, knot.pull - shear.dot(knot.direction));
  }
}

/**
 * Stretch that an edge's tension does not account for was left by a contact or by the user. Closed at once, it would
 * fling a heavy load, so all but a little of it is overlooked in each substep.
 */
function forgiven(rope: Deformable, edge: i32, length: f64, h: f64): f64 {
  if (rope.isSettling) return 0;
  const rung = rope.rungs[edge];
  const stretch = length - xOf(rung.rest);
  const accounted = 2 * <f64>abs(xOf(rung.pull) / xOf(rung.axial)) + h * MENDING_RATE * (abs(stretch) + 0.05 * length);
  // Rounding to f32 is stretch too, which no motion can undo. Pulling at it would shake a rope out of friction's grip.
  const real = max(0, abs(stretch) - f32.EPSILON * rope.size);
  return stretch - copysign(min(real, accounted), stretch);
}

function assemble(rope: Deformable): void {
  for (let i = 0; i < rope.vertexCount; i++) {
    const knot = rope.knots[i];
    knot.held.setDiagonal(1 / <f64>rope.vertices[i].inverseInertia);
    knot.coupling.setDiagonal(xOf(rope.rungs[i].brace)).addAxial(knot.direction, knot.axial, knot.across);
    knot.load.copy(knot.force);
    if (i > 0) knot.load.subtract(rope.knots[i - 1].force);
  }
}

function eliminate(rope: Deformable): void {
  const passed = Matrix.scratch().setDiagonal(0);
  const passedLoad = Vector.scratch().clear();
  for (let i = 0; i < rope.vertexCount; i++) {
    const knot = rope.knots[i];
    const coupling = knot.coupling;
    passed.add(knot.held).add(coupling);
    knot.factor(passed.x, passed.y, passed.z);
    passOn(passed.x, knot, coupling.x);
    passOn(passed.y, knot, coupling.y);
    passOn(passed.z, knot, coupling.z);
    coupling.times(knot.solve(knot.shift.copy(knot.load).add(passedLoad)), passedLoad);
  }
}

/** A row of the Schur complement K − K·D⁻¹·K. */
function passOn(out: Vector, knot: Knot, row: Vector): void {
  out.setDifference(row, knot.coupling.times(knot.solve(out.copy(row)), out));
}

function substitute(rope: Deformable): void {
  const work = Vector.scratch();
  for (let i = rope.vertexCount - 2; i >= 0; i--) {
    const knot = rope.knots[i];
    knot.shift.add(knot.solve(knot.coupling.times(rope.knots[i + 1].shift, work)));
  }
}
