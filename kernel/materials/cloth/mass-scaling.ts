// Mass scaling, as in explicit finite elements. Warp, weft, shear and contacts are solved in turn, so a force F that
// passes from one to the next moves a vertex by F·h²/m in between. Under a heavy load, that would take thousands of
// substeps to keep small. The vertices that bear it are given inertia instead, but no weight. Most lie beside a pin, where
// they hardly move, or under the load, which far outweighs them.

import { Span } from '../../core/collections';
import { dots, minus, plusScaled, splat, times, Wide, zero } from '../../core/math/simd';
import { laneOf } from '../../core/math/wide';
import { Deformable, numberOf } from '../../state/deformables/deformable';
import { vertexAt } from '../../state/deformables/edge-batch';
import { setInverseInertia } from '../../state/deformables/pins';
import { Vertex } from '../../state/deformables/vertex';
import { immersedVertices, world } from '../../state/world';

/** The furthest that a thread should move a vertex in a substep, in cells. */
const SPLITTING_ERROR: f32 = 0.02;
/** However long the substep, a vertex gets no more inertia than the thread's force over this many times gravity. */
const LEAST_ACCELERATION: f32 = 60;
/** The share of the whole load that one vertex is taken to bear at most. */
const MOST_LOAD: f32 = 0.25;
/** The share of its shortfall that a vertex gains in a substep, and the most that it gains of its own inertia. */
const GROWTH: f32 = 0.25;
const MOST_GROWTH: f32 = 0.75;
/** The share of its inertia that a vertex loses in a substep. */
const DECAY: f32 = 0.02;

/** Call before the kick, with `scaleKick` after it. */
export function scaleMasses(cloth: Deformable, h: f32): void {
  const error = max(SPLITTING_ERROR * cloth.surfaceTree.cell, LEAST_ACCELERATION * <f32>world.gravity.length() * h * h);
  // No more than the load accounts for, or pins that cannot all be met would add inertia without end.
  const leastInverse = error / (MOST_LOAD * <f32>cloth.surfaceTree.load * h * h);
  const immersed = immersedVertices(cloth);
  const perSpeed = splat(h / (cloth.warmShare * error));
  for (let i = 0; i < cloth.firstSpoke; i++) {
    const batch = cloth.edgeBatches[i];
    const speed = f32x4.sqrt(dots(batch.startX, batch.startY, batch.startZ, batch.startX, batch.startY, batch.startZ));
    const shortfall = scratch<Span<Wide>>(16);
    shortfall[0] = minus(times(speed, perSpeed), splat(1));
    for (let lanes = i32x4.bitmask(f32x4.gt(shortfall[0], zero())); lanes; lanes &= lanes - 1) {
      const lane = ctz(lanes);
      const vertex = vertexAt(batch, lane);
      if (vertex.inverseInertia > leastInverse)
        addInertia(cloth, vertex, min(GROWTH * laneOf(changetype<usize>(shortfall), lane), MOST_GROWTH));
    }
  }
  for (let i = 0; i < cloth.vertexCount; i++) {
    const vertex = cloth.vertices[i];
    cloth.supportPlanes[i] = vertex.velocity;
    // A liquid asks for inertia of its own.
    const least = cloth.masses[i] + (immersed ? immersed[i].addedMass / <f32>cloth.unitMass : 0);
    if (!cloth.pinOf[i]) setInverseInertia(cloth, i, min(vertex.inverseInertia * (1 + DECAY), <f32>1 / least));
  }
}

/** The vertex is slowed so as to keep its kinetic energy. The pins take up the momentum. */
function addInertia(cloth: Deformable, vertex: Vertex, growth: f32): void {
  const index = numberOf(cloth, vertex);
  if (index >= cloth.vertexCount || cloth.pinOf[index]) return;
  const kept: f32 = 1 / (1 + growth);
  const anchorage = cloth.surfaceTree.anchorage;
  setInverseInertia(cloth, index, vertex.inverseInertia * kept);
  vertex.velocity = plusScaled(anchorage, minus(vertex.velocity, anchorage), sqrt(kept));
}

/** The forces were turned into velocity by the vertices' true masses. */
export function scaleKick(cloth: Deformable): void {
  for (let i = 0; i < cloth.vertexCount; i++) {
    const vertex = cloth.vertices[i];
    const before = cloth.supportPlanes[i];
    if (!cloth.pinOf[i])
      vertex.velocity = plusScaled(before, minus(vertex.velocity, before), cloth.masses[i] * vertex.inverseInertia);
  }
}

export function restoreMasses(cloth: Deformable): void {
  for (let i = 0; i < cloth.vertexCount; i++)
    if (!cloth.pinOf[i]) setInverseInertia(cloth, i, <f32>1 / cloth.masses[i]);
  // The hinges may have been factored with the added inertia.
  cloth.tuning.h = 0;
}
