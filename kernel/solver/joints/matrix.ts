// An articulation's matrix: the bodies' mass matrix, plus k·JᵀJ for each active row with penalty stiffness k. It is
// sparse and symmetric, in 6×6 blocks, and is factored in place by Gaussian elimination.

import { clearRecord, Records } from '../../core/collections';
import { Six } from '../../core/math/six';
import { Vector } from '../../core/math/vector';
import { Articulation, ArticulationNode } from '../../state/articulation';
import { Block } from '../../state/joint';
import { worldAxis } from '../../state/locks';

/** A body that the user has placed gets this multiple of its articulation's mass, so that it stays put. */
const PLACED_MASS: f64 = 1e10;

/** Leaves only the bodies' inertia in the matrix. */
export function resetMatrix(articulation: Articulation): void {
  const blocks = articulation.blocks;
  for (let i = 0; i < blocks.count; i++) for (let r = 0; r < 6; r++) clearRecord(blocks[i].rows[r]);
  const axis = Vector.scratch();
  for (let i = 0; i < articulation.nodes.count; i++) {
    const body = articulation.nodes[i].body;
    const rows = blocks[articulation.nodes[i].first].rows;
    const weight = articulation.keepsPlaced && body.isPlaced ? (PLACED_MASS * articulation.mass) / body.mass : 1;
    for (let k = 0; k < 3; k++) {
      rows[k].put(k, weight * body.mass);
      body.momentumFrom(worldAxis(k, axis), rows[3 + k].angular).scale(weight);
    }
  }
}

export function factor(articulation: Articulation): void {
  for (let i = 0; i < articulation.nodes.count; i++) {
    eliminateWithin(articulation, articulation.nodes[i]);
    updateNeighbors(articulation, articulation.nodes[i]);
  }
}

function eliminateWithin(articulation: Articulation, node: ArticulationNode): void {
  const blocks = articulation.blocks;
  const own = blocks[node.first].rows;
  const body = node.body;
  for (let k = 0; k < 6; k++) {
    // Joints only add to a body's inertia, so a smaller pivot is rounding error.
    const pivot = max(own[k].at(k), k < 3 ? body.mass : min(body.momentA, min(body.momentB, body.momentC)));
    const inverse = (body.locks >> k) & 1 ? 0 : 1 / pivot;
    node.inversePivots.put(k, inverse);
    for (let r = k + 1; r < 6; r++) {
      const share = -inverse * own[k].at(r);
      for (let b = node.first; b < node.end && share !== 0; b++) blocks[b].rows[r].addScaled(blocks[b].rows[k], share);
    }
  }
}

/** Eliminates a node from the equations of its later neighbours: the Schur complement update. */
function updateNeighbors(articulation: Articulation, node: ArticulationNode): void {
  const blocks = articulation.blocks;
  for (let p = node.first + 1; p < node.end; p++) {
    let target = articulation.nodes[blocks[p].column].first;
    for (let q = p; q < node.end; q++) {
      while (blocks[target].column !== blocks[q].column) target++;
      for (let k = 0; k < 6; k++)
        blocks[target].addProduct(blocks[p].rows[k], blocks[q].rows[k], -node.inversePivots.at(k));
    }
  }
}

/** Forward and back substitution. Replaces each node's `change`, an impulse, with the resulting change of velocity. */
export function substitute(articulation: Articulation): void {
  const blocks = changetype<Records<Block>>(articulation.blocks.data);
  const nodes = changetype<Records<ArticulationNode>>(articulation.nodes.data);
  const count = articulation.nodes.count;
  for (let i = 0; i < count; i++) {
    const node = nodes[i];
    substituteForward(node.change, blocks[node.first], node.inversePivots);
    for (let b = node.first + 1; b < node.end; b++)
      blocks[b].takeTransposed(node.change, nodes[blocks[b].column].change);
  }
  for (let i = count - 1; i >= 0; i--) {
    const node = nodes[i];
    const known = scratch<Six>();
    known.clear();
    for (let b = node.first + 1; b < node.end; b++) {
      const other = nodes[blocks[b].column].change;
      for (let k = 0; k < 6; k++) known.put(k, known.at(k) + blocks[b].rows[k].dot(other));
    }
    substituteBack(node.change, known, blocks[node.first], node.inversePivots);
  }
}

/** Through a node's own block, and its pivots. */
function substituteForward(change: Six, own: Block, inverse: Six): void {
  const a = change.at(0) * inverse.at(0);
  const b = (change.at(1) - a * own.row0.at(1)) * inverse.at(1);
  const c = (change.at(2) - a * own.row0.at(2) - b * own.row1.at(2)) * inverse.at(2);
  const d = (change.at(3) - a * own.row0.at(3) - b * own.row1.at(3) - c * own.row2.at(3)) * inverse.at(3);
  const e =
    (change.at(4) - a * own.row0.at(4) - b * own.row1.at(4) - c * own.row2.at(4) - d * own.row3.at(4)) * inverse.at(4);
  const f =
    change.at(5) -
    a * own.row0.at(5) -
    b * own.row1.at(5) -
    c * own.row2.at(5) -
    d * own.row3.at(5) -
    e * own.row4.at(5);
  change.linear.set(a, b, c);
  change.angular.set(d, e, f * inverse.at(5));
}

/** `known` is what the later nodes add to its equations. */
function substituteBack(change: Six, known: Six, own: Block, inverse: Six): void {
  for (let k = 5; k >= 0; k--) {
    const row = own.rows[k];
    let sum = known.at(k);
    for (let r = 5; r > k; r--) sum += row.at(r) * change.at(r);
    change.put(k, change.at(k) - sum * inverse.at(k));
  }
}
