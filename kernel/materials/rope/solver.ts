// A rope is one thread, and has the matrix that `threads.ts` describes. It has a solver of its own, in f64, because its
// contacts sit inside the matrix: bent round a peg under a heavy load, a rope whose contacts came afterwards would be
// straightened through the peg and pushed out again in every substep, and gain energy each time.

import { Matrix } from '../../core/math/matrix';
import { xOf } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { Deformable } from '../../state/deformables/deformable';
import { breakOverloaded } from './breaking';
import { addRopeContacts, prepareRopeContacts, storeRopeContacts, updateRopeContacts } from './contacts';
import { edgeForce, measureRope, updateTensions } from './edges';

/**
 * Iterations in which contacts and taut edges may leave the active set. After those they may only join it, so that it
 * cannot cycle.
 */
const RELEASE_ITERATIONS = 8;
const MOST_ITERATIONS = 24;

export function solveRope(rope: Deformable, h: f64): void {
  prepareRopeContacts(rope);
  solveDisplacements(rope, h);
  // Solve again after a break, or the rope would stop its load before it snapped.
  if (breakOverloaded(rope, h)) solveDisplacements(rope, h);
  const work = Vector.scratch();
  for (let i = 0; i < rope.vertexCount; i++) {
    rope.vertices[i].push(
      rope.nodes[i].frame
        .undo(rope.nodes[i].shift, work)
        .scale(1 / h)
        .narrow(),
    );
  }
  storeRopeContacts(rope);
}

function solveDisplacements(rope: Deformable, h: f64): void {
  measureRope(rope, h);
  for (let iteration = 1; ; iteration++) {
    assemble(rope);
    addRopeContacts(rope);
    eliminate(rope);
    substitute(rope);
    const tensionsConverged = updateTensions(rope, iteration < RELEASE_ITERATIONS);
    if (
      (updateRopeContacts(rope, iteration < RELEASE_ITERATIONS) && tensionsConverged) ||
      iteration === MOST_ITERATIONS
    )
      break;
  }
}

function assemble(rope: Deformable): void {
  const force = Vector.scratch().clear();
  for (let i = 0; i < rope.vertexCount; i++) {
    const node = rope.nodes[i];
    const batch = rope.edgeBatches[i];
    node.diagonal.setDiagonal(1 / <f64>rope.vertices[i].inverseInertia);
    node.coupling
      .setDiagonal(xOf(batch.stabilizer))
      .addAxial(node.direction, node.isSlack ? 0 : node.axial, node.across * node.theta);
    node.load.setScaled(force, -1).add(edgeForce(node, force));
  }
}

function eliminate(rope: Deformable): void {
  const passed = Matrix.scratch().setDiagonal(0);
  const passedLoad = Vector.scratch().clear();
  for (let i = 0; i < rope.vertexCount; i++) {
    const node = rope.nodes[i];
    node.eliminate(passed.add(node.diagonal), node.coupling);
    node.coupling.times(node.solve(node.shift.copy(node.load).add(passedLoad)), passedLoad);
  }
}

function substitute(rope: Deformable): void {
  const work = Vector.scratch();
  for (let i = rope.vertexCount - 2; i >= 0; i--) {
    const node = rope.nodes[i];
    node.shift.add(node.solve(node.coupling.times(rope.nodes[i + 1].shift, work)));
  }
}
