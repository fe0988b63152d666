// Shear, warp, weft and contacts are solved in turn, and each would mistake the others' forces for motion. So every
// vertex is warm started with a fraction of their impulses from the last substep, and each stage takes its own part
// back.

import { Records, Span, strideOf } from '../../core/collections';
import { minus, plusScaled, scaled, Vec3, zero } from '../../core/math/simd';
import { inParallel, VERTEX_GRAIN } from '../../core/parallel';
import { Deformable } from '../../state/deformables/deformable';
import { RopeNode } from '../../state/deformables/rope-node';
import { Vertex } from '../../state/deformables/vertex';

export function applyWarmStart(body: Deformable, start: Span<Vec3>): void {
  const vertices = body.vertices;
  for (let i = 0, count = body.vertexCount; i < count; i++) vertices[i].push(start[i]);
}

/** Applies a warm start, or with −1 removes it, and overwrites it with the velocities without it, for `keep` to use. */
export function open(body: Deformable, start: Span<Vec3>, sign: f32): void {
  inParallel(openRange, body.vertexCount, VERTEX_GRAIN, body.vertices, sign, changetype<i32>(start));
}

function openRange(first: i32, end: i32, vertices: Records<Vertex>, sign: f64, address: i32): f64 {
  const start = changetype<Span<Vec3>>(address);
  for (let i = first; i < end; i++) {
    const before = vertices[i].velocity;
    const after = plusScaled(before, start[i], <f32>sign);
    vertices[i].velocity = after;
    start[i] = sign > 0 ? before : after;
  }
  return 0;
}

/** Stores the next warm start: a fraction of the velocity gained since `open`. */
export function keep(body: Deformable, start: Span<Vec3>): void {
  inParallel(keepRange, body.vertexCount, VERTEX_GRAIN, body.vertices, body.warmShare, changetype<i32>(start));
}

function keepRange(first: i32, end: i32, vertices: Records<Vertex>, share: f64, address: i32): f64 {
  const start = changetype<Span<Vec3>>(address);
  for (let i = first; i < end; i++) start[i] = scaled(minus(vertices[i].velocity, start[i]), <f32>share);
  return 0;
}

/** Clears the warm start. */
export function forgetImpulses(body: Deformable): void {
  for (let i = 0; i < body.vertexCount; i++) body.materialWarmStart[i] = body.contactWarmStart[i] = zero();
  if (body.isRope) memory.fill(changetype<usize>(body.nodes), 0, <usize>(body.vertexCount + 1) * strideOf<RopeNode>());
  for (let i = 0; i < body.panelCount; i++) body.panels[i].start = zero();
  for (let i = 0; i < body.edgeBatchCount; i++) {
    const batch = body.edgeBatches[i];
    batch.startX = batch.startY = batch.startZ = batch.pull = zero();
    body.burdens[i] = zero();
  }
}
