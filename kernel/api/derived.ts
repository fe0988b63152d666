// What a step works out anew before it reads it. Leaving that out of a world's bytes makes them several times smaller.
// Whatever is not named here is kept, so a new field needs no mention.

import { clearRecord, List } from '../core/collections';
import { release } from '../core/heap';
import { allBatches, allGraphs, batchesInUse, graphs } from '../solver/contacts/graph';
import { allJointBatches, resetJointBatches } from '../solver/joints/coloring';
import { Articulation, ArticulationNode } from '../state/articulation';
import { Block, Joint, mostRowsOf } from '../state/joint';
import { rigid } from '../state/rigid-system';
import { world } from '../state/world';
import { forgetGrids } from './liquids';

/** Zeroes or releases it. Lists that hold the rest of it are only emptied, so the memory must be restored afterwards. */
export function forgetDerived(): void {
  world.events.count = 0;
  forgetGrids();
  rigid.staticTree.tree.leaves.count = rigid.movingTree.tree.leaves.count = 0;
  releaseAll(allGraphs);
  releaseAll(allBatches);
  releaseAll(allJointBatches);
  graphs.count = batchesInUse.count = 0;
  resetJointBatches();
  for (let i = 0; i < rigid.solverBodies.count; i++) clearRecord(rigid.solverBodies[i]);
  for (let i = 0; i < world.joints.count; i++) forgetJacobians(world.joints[i]);
  for (let i = 0; i < world.bodies.count; i++) {
    const articulation = world.bodies[i].articulation;
    if (articulation !== null && world.bodies[i].node === 0) forgetMatrix(articulation);
  }
}

function releaseAll<T>(list: List<T>): void {
  for (let i = 0; i < list.count; i++) release(list[i]);
  list.count = 0;
}

function forgetJacobians(joint: Joint): void {
  for (let i = 0; i < mostRowsOf(joint.kind); i++) {
    const row = joint.rows[i];
    row.a.clear();
    row.b.clear();
    row.error = row.errorAhead = row.residual = 0;
  }
}

function forgetMatrix(articulation: Articulation): void {
  for (let i = 0; i < articulation.blocks.count; i++)
    memory.fill(changetype<usize>(articulation.blocks[i]), 0, offsetof<Block>('column'));
  for (let i = 0; i < articulation.nodes.count; i++)
    memory.fill(changetype<usize>(articulation.nodes[i]), 0, offsetof<ArticulationNode>('body'));
}
