// An articulation's matrix: the bodies' mass matrix, plus k·JᵀJ for each active row with penalty stiffness k. It is
// sparse and symmetric, in 6×6 blocks, and is factored in place by Gaussian elimination.

import { clearRecord } from '../../core/collections';
import { Vector } from '../../core/math/vector';
import { Articulation, ArticulationNode } from '../../state/articulation';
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
  const blocks = articulation.blocks;
  const nodes = articulation.nodes;
  for (let i = 0; i < nodes.count; i++) {
    const node = nodes[i];
    const change = node.change;
    for (let k = 0; k < 6; k++) {
      const own = blocks[node.first].rows[k];
      const share = -change.at(k) * node.inversePivots.at(k);
      for (let r = k + 1; r < 6; r++) change.put(r, change.at(r) + share * own.at(r));
      for (let b = node.first + 1; b < node.end; b++)
        nodes[blocks[b].column].change.addScaled(blocks[b].rows[k], share);
    }
  }
  for (let i = nodes.count - 1; i >= 0; i--) {
    const node = nodes[i];
    const change = node.change;
    for (let k = 5; k >= 0; k--) {
      const own = blocks[node.first].rows[k];
      let left = change.at(k);
      for (let r = k + 1; r < 6; r++) left -= own.at(r) * change.at(r);
      for (let b = node.first + 1; b < node.end; b++) left -= blocks[b].rows[k].dot(nodes[blocks[b].column].change);
      change.put(k, left * node.inversePivots.at(k));
    }
  }
}
