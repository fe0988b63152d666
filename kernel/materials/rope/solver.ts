// A rope is one thread, and has the matrix that `threads.ts` describes. It has a solver of its own, in f64, because its
// contacts sit inside the matrix: bent round a peg under a heavy load, a rope whose contacts came afterwards would be
// straightened through the peg and pushed out again in every substep, and gain energy each time.

import { scaled, xOf } from '../../core/math/simd';
import { eliminateVertex, thomas } from '../../core/math/thomas';
import { Vector } from '../../core/math/vector';
import { ropeContacts } from '../../solver/surfaces/rope-contact';
import { Deformable } from '../../state/deformables/deformable';
import { breakOverloaded } from './breaking';
import { addRopeContacts, prepareRopeContacts, storeRopeContacts, updateRopeContacts } from './contacts';
import { addBending, measureRope, updateTensions } from './edges';
import { ropeRows } from './rows';

/**
 * Iterations in which contacts and taut edges may leave the active set. After those they may only join it, so that it
 * cannot cycle.
 */
const RELEASE_ITERATIONS = 8;
const MOST_ITERATIONS = 24;

export function solveRope(rope: Deformable, h: f64): void {
  const count = rope.vertexCount;
  const hasContacts = ropeContacts.count > 0;
  ropeRows.resize(count + 1);
  for (let i = 0; i <= count; i++) ropeRows[i].hasTerms = false;
  if (hasContacts) prepareRopeContacts(rope);
  solveDisplacements(rope, h);
  // Solve again after a break, or the rope would stop its load before it snapped.
  if (breakOverloaded(rope, h)) solveDisplacements(rope, h);
  const vertices = rope.vertices;
  const rate = <f32>(1 / h);
  for (let i = 0; i < count; i++) {
    const row = ropeRows[i];
    if (hasContacts) row.frame.undo(row.shift, row.shift);
    vertices[i].push(scaled(row.shift.narrow(), rate));
  }
  storeRopeContacts(rope);
}

function solveDisplacements(rope: Deformable, h: f64): void {
  const isStiff = measureRope(rope, h);
  for (let iteration = 1; ; iteration++) {
    if (isStiff) addBending(rope);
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

/** The forward elimination of Thomas's algorithm, which uses up the rows' terms. */
function eliminate(rope: Deformable): void {
  // The Schur complement and the load that the eliminated vertices pass on.
  const inertia = thomas.inertia.setDiagonal(0);
  const load = Vector.scratch().clear();
  const coupling = thomas.coupling;
  const force = Vector.scratch();

  const nodes = rope.nodes;
  const vertices = rope.vertices;
  const edgeBatches = rope.edgeBatches;
  for (let i = 0, count = rope.vertexCount; i < count; i++) {
    const node = nodes[i];
    const row = ropeRows[i];
    const stabilizer = <f64>xOf(edgeBatches[i].stabilizer);
    coupling.setAxial(
      node.direction,
      stabilizer + (node.isSlack ? 0 : node.axial),
      stabilizer + node.across * node.theta,
    );
    load.add(force.setScaled(node.direction, node.isSlack ? -node.buckling : node.hookean));
    if (row.hasTerms) {
      inertia.add(row.diagonal);
      coupling.add(row.coupling);
      load.add(row.load);
      row.hasTerms = false;
    }
    eliminateVertex(1 / <f64>vertices[i].inverseInertia, row.gain);
    row.shift.copy(thomas.factors.solve(load));
    coupling.times(load, load).subtract(force);
  }
}

function substitute(rope: Deformable): void {
  const shift = Vector.scratch().clear();
  for (let i = rope.vertexCount - 1; i >= 0; i--) {
    const row = ropeRows[i];
    shift.copy(row.shift.add(row.gain.transposeTimes(shift, shift)));
  }
}
