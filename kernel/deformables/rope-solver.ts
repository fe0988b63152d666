// A rope is one thread, and takes the step that `threads.ts` describes. It has a solver of its own, in f64, because its
// contacts sit inside the matrix: bent round a peg under a heavy load, a rope whose contacts came afterwards would be
// straightened through the peg and pushed out again in every substep, and gain energy each time.
import { Matrix } from '../math/matrix';
import { xOf } from '../math/simd';
import { Factored } from '../math/symmetric';
import { Vector } from '../math/vector';
import { addSupports, keepSupports, reviewSupports } from './contact/supports';
import { Deformable } from './deformable';
import { snaps } from './overload';
import { edgeForce, measureRope, reviewTensions } from './rope-edges';

/** A vertex of a rope, and the edge to the next. Forces are h² times newtons, per unit mass. */
@unmanaged
export class Knot extends Factored {
  @embed direction: Vector;
  @embed moment: Vector;
  /** What the moments at the edge's two ends leave as a force across it. */
  @embed shear: Vector;
  /** Its predicted length, or its length at rest if that is more. */
  reach: f64;
  /** The tension that its predicted length would give, and the most that it can push with. */
  hookean: f64;
  buckling: f64;
  isSlack: bool;
  /** Its stiffness sideways: tension over length. */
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

/**
 * Solves in which contacts and taut edges may come and go. After those they may only come, so that they cannot go round
 * in circles.
 */
const FREE_ROUNDS = 8;
const MOST_ROUNDS = 24;

export function solveRope(rope: Deformable, h: f64): void {
  findShifts(rope, h);
  // Solved again, a rope that snaps does not first stop its load.
  if (snaps(rope, h)) findShifts(rope, h);
  const work = Vector.scratch();
  for (let i = 0; i < rope.vertexCount; i++) {
    rope.vertices[i].push(work.setScaled(rope.knots[i].shift, 1 / h).narrow());
  }
  keepSupports(rope);
}

function findShifts(rope: Deformable, h: f64): void {
  measureRope(rope, h);
  for (let round = 1; ; round++) {
    assemble(rope);
    addSupports(rope);
    eliminate(rope);
    substitute(rope);
    const tensionsStand = reviewTensions(rope, round < FREE_ROUNDS);
    if ((reviewSupports(rope, round < FREE_ROUNDS) && tensionsStand) || round === MOST_ROUNDS) break;
  }
}

function assemble(rope: Deformable): void {
  const force = Vector.scratch().clear();
  for (let i = 0; i < rope.vertexCount; i++) {
    const knot = rope.knots[i];
    const rung = rope.rungs[i];
    knot.held.setDiagonal(1 / <f64>rope.vertices[i].inverseInertia);
    knot.coupling
      .setDiagonal(xOf(rung.brace))
      .addAxial(knot.direction, knot.isSlack ? 0 : xOf(rung.axial), knot.across);
    knot.load.setScaled(force, -1).add(edgeForce(knot, force));
  }
}

function eliminate(rope: Deformable): void {
  const passed = Matrix.scratch().setDiagonal(0);
  const passedLoad = Vector.scratch().clear();
  for (let i = 0; i < rope.vertexCount; i++) {
    const knot = rope.knots[i];
    knot.eliminate(passed.add(knot.held), knot.coupling);
    knot.coupling.times(knot.solve(knot.shift.copy(knot.load).add(passedLoad)), passedLoad);
  }
}

function substitute(rope: Deformable): void {
  const work = Vector.scratch();
  for (let i = rope.vertexCount - 2; i >= 0; i--) {
    const knot = rope.knots[i];
    knot.shift.add(knot.solve(knot.coupling.times(rope.knots[i + 1].shift, work)));
  }
}
