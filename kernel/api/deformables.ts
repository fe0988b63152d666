// The TypeScript layer works out a body's topology and stiffnesses, and hands them over through these. Rest shapes are
// measured here, from the f32 vertices, so that a new body is free of stress to the last bit.

import { clearRecord, List, Pool, Records, Span, strideOf } from '../core/collections';
import { allocate, create, release } from '../core/heap';
import { layout } from '../core/layout';
import { dot, length, minus, plus, splat, unit, Vec3 } from '../core/math/simd';
import { STIFFEST_EDGE } from '../core/tolerances';
import { addSurface, removeSurface } from '../detect/queries/surface';
import { wake } from '../detect/wake';
import { shapeHinge } from '../materials/cloth/hinges';
import { dropMeshCaches } from '../solver/surfaces/mesh-cache';
import { Collider, ColliderKind } from '../state/collider';
import { Hinge, HingeRow, Panels, Tuning } from '../state/deformables/cloth';
import { Deformable, Triangle } from '../state/deformables/deformable';
import { EdgeBatch, vertexAt } from '../state/deformables/edge-batch';
import { MeshCache } from '../state/deformables/mesh-cache';
import { Pin } from '../state/deformables/pin';
import { RopeNode } from '../state/deformables/rope-node';
import { Touch } from '../state/deformables/touch';
import { CHUNK_SIZE, Chunk, Vertex } from '../state/deformables/vertex';
import { addCollider, removeCollider, world } from '../state/world';
import { dismissHolders } from './pins';
import { addSurfaceTree, removeSurfaceTree } from './surface-tree';

/** Vertices after the real ones, so that every SIMD lane has one. */
const SPARES = 4;

function layOut(body: Deformable, start: usize): u64 {
  const count = body.vertexCount + SPARES;
  layout.next = start;
  body.savedRecord = layout.take<Deformable>(1, strideOf<Deformable>());
  const stateStart = layout.next;
  body.vertices = layout.take<Records<Vertex>>(count, strideOf<Vertex>());
  body.materialWarmStart = layout.take<Span<Vec3>>(count, 16);
  body.contactWarmStart = layout.take<Span<Vec3>>(count, 16);
  body.edgeBatches = layout.take<Records<EdgeBatch>>(body.edgeBatchCount + 1, strideOf<EdgeBatch>());
  body.burdens = layout.take<Span<v128>>(body.edgeBatchCount, 16);
  body.panels = layout.take<Records<Panels>>(body.panelCount, strideOf<Panels>());
  body.nodes = layout.take<Records<RopeNode>>(body.isRope ? count : 0, strideOf<RopeNode>());
  body.strained = layout.take<Span<EdgeBatch>>(body.edgeBatchCount + 1, 4);
  body.edgeStates = layout.take<Span<u8>>(body.edgeCount + 1, 1);
  body.stateSize = <usize>(layout.next - stateStart);
  body.savedVertices = layout.take<Records<Vertex>>(1, body.stateSize);
  body.hinges = layout.take<Records<Hinge>>(body.hingeCount, strideOf<Hinge>());
  body.tuning = layout.take<Tuning>(1, strideOf<Tuning>());
  body.rows = layout.take<Records<HingeRow>>(body.rowCount, strideOf<HingeRow>());
  body.entries = layout.take<Span<f64>>(body.entryCount, 8);
  body.masses = layout.take<Span<f32>>(count, 4);
  body.pinOf = layout.take<Span<i32>>(count, 4);
  body.stillPositions = layout.take<Span<Vec3>>(count, 16);
  body.air = layout.take<Span<Vec3>>(count, 16);
  body.areas = layout.take<Span<Vec3>>(count, 16);
  body.supportPlanes = layout.take<Span<v128>>(count, 16);
  body.hasContact = layout.take<Span<bool>>(count, 1);
  body.chunks = layout.take<Records<Chunk>>(count / CHUNK_SIZE + 2, strideOf<Chunk>());
  body.panelColorEnds = layout.take<Span<i32>>(body.panelCount, 4);
  body.firstEdge = layout.take<Span<i32>>(count, 4);
  body.edgeEnds = layout.take<Span<i32>>(body.edgeCount, 4);
  body.firstTriangle = layout.take<Span<i32>>(count, 4);
  body.triangles = layout.take<Records<Triangle>>(body.triangleCount, strideOf<Triangle>());
  body.vertexOf = layout.take<Span<i32>>(body.outputCount, 4);
  body.output = layout.take<Span<f32>>(body.outputCount + 1, 12);
  return layout.next;
}

const blueprint = persistent<Deformable>();

/** The record in which the caller sets the next body's counts and properties. */
export function deformableBlueprint(): Deformable {
  return clearRecord(blueprint);
}

/** Makes the body that the blueprint describes, with every lane idle. */
export function addDeformable(): Deformable {
  blueprint.block = allocate(layOut(blueprint, 0));
  layOut(blueprint, blueprint.block);
  blueprint.pins = create<Pool<Pin>>();
  blueprint.touches = create<Pool<Touch>>();
  blueprint.meshCaches = create<List<MeshCache>>();
  const body = addCollider(world.deformables, ColliderKind.Deformable);
  const own = offsetof<Collider>();
  memory.copy(changetype<usize>(body) + own, changetype<usize>(blueprint) + own, offsetof<Deformable>() - own);

  for (let i = body.vertexCount; i < body.vertexCount + SPARES; i++) setVertex(body, i, 0, 0, 0, 1);
  const spare = changetype<i32>(body.vertices[body.vertexCount]);
  for (let i = 0; i <= body.edgeBatchCount; i++) {
    v128.store(changetype<usize>(body.edgeBatches[i]), i32x4.splat(spare));
    body.edgeBatches[i].rest = splat(1);
  }
  for (let i = 0; i < body.panelCount; i++) {
    const panels = body.panels[i];
    panels.corners0 = panels.corners1 = panels.corners2 = panels.corners3 = i32x4.splat(spare);
  }
  return body;
}

export function removeDeformable(body: Deformable): void {
  wake(body);
  dismissHolders(body);
  dropMeshCaches(body, true);
  removeSurfaceTree(body);
  removeSurface(body);
  release(body.elements);
  body.meshCaches.dispose();
  body.pins.dispose();
  body.touches.dispose();
  release(body.block);
  removeCollider(world.deformables, body);
}

/** The position is in the body's frame, and the mass in units of `unitMass`. */
export function setVertex(body: Deformable, index: i32, x: f32, y: f32, z: f32, mass: f32): void {
  body.vertices[index].position = f32x4(x, y, z, 1 / mass);
  body.masses[index] = mass;
}

export function setVertexVelocity(body: Deformable, index: i32, x: f32, y: f32, z: f32): void {
  body.vertices[index].velocity = f32x4(x, y, z, 0);
}

export function setOutput(body: Deformable, index: i32, vertex: i32): void {
  body.vertexOf[index] = vertex;
}

function withLane(wide: v128, lane: i32, value: f32): v128 {
  return v128.bitselect(splat(value), wide, i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(lane)));
}

export function setBundle(body: Deformable, first: i32, height: i32, colorEnd: i32): void {
  body.edgeBatches[first].colorEnd = colorEnd;
  body.edgeBatches[first].height = height;
}

export function setPanelColor(body: Deformable, first: i32, end: i32): void {
  body.panelColorEnds[first] = end;
}

export function setThreadVertex(body: Deformable, batch: i32, lane: i32, vertex: i32): void {
  changetype<Span<Vertex>>(body.edgeBatches[batch]).set(lane, body.vertices[vertex]);
}

function edgeAfter(body: Deformable, batch: i32, lane: i32): Vec3 {
  return minus(vertexAt(body.edgeBatches[batch + 1], lane).position, vertexAt(body.edgeBatches[batch], lane).position);
}

/** Joins a batch's vertex to the next batch's, with a stiffness in N/m. A `rest` of 0 means their current distance. */
export function setThreadEdge(body: Deformable, index: i32, lane: i32, stiffness: f64, rest: f32): void {
  const batch = body.edgeBatches[index];
  const inverseEffectiveMass = max(
    vertexAt(batch, lane).inverseInertia,
    vertexAt(body.edgeBatches[index + 1], lane).inverseInertia,
  );
  batch.rest = withLane(batch.rest, lane, rest > 0 ? rest : max<f32>(length(edgeAfter(body, index, lane)), 1e-15));
  batch.stiffness = withLane(batch.stiffness, lane, <f32>min(stiffness / body.unitMass, 1e30));
  batch.stiffest = withLane(batch.stiffest, lane, STIFFEST_EDGE / inverseEffectiveMass);
}

/** Sets the bending moment per radian at an interior vertex of a thread, in the bundle that begins at `first`. */
export function setThreadBend(body: Deformable, first: i32, index: i32, lane: i32, bend: f64): void {
  const batch = body.edgeBatches[index];
  batch.bend = withLane(batch.bend, lane, <f32>min(bend / body.unitMass, 1e30));
  const curvature = length(minus(unit(edgeAfter(body, index, lane)), unit(edgeAfter(body, index - 1, lane))));
  // A rope is straight at rest however it is laid out. So is a thread whose bend is only rounding.
  if (body.isRope || curvature < 1e-3) return;
  batch.curvature = withLane(batch.curvature, lane, curvature);
  body.edgeBatches[first].isCurved = true;
}

/** Sets the cell with corners a, b, c, d in order, whose energy is half `stiffness` times its shear squared. */
export function setPanel(body: Deformable, index: i32, a: i32, b: i32, c: i32, d: i32, stiffness: f64): void {
  const panels = body.panels[index >> 2];
  const lane = index & 3;
  const vertices = body.vertices;
  panels.corners[lane] = vertices[a];
  panels.corners[lane + 4] = vertices[b];
  panels.corners[lane + 8] = vertices[c];
  panels.corners[lane + 12] = vertices[d];
  const p = minus(vertices[c].position, vertices[a].position);
  const q = minus(vertices[d].position, vertices[b].position);
  const scale = <f64>length(minus(p, q)) * length(plus(p, q));
  // A cell too thin for f32 to tell its sides apart has no shear to measure.
  if (scale === 0) return;
  panels.rest = withLane(panels.rest, lane, dot(p, p) - dot(q, q));
  panels.stiffness = withLane(panels.stiffness, lane, <f32>min(stiffness / (body.unitMass * scale * scale), 1e30));
}

/** Sets a row of the bending matrix. Rows must come in order. */
export function setRow(body: Deformable, index: i32, vertex: i32, first: i32): void {
  const row = body.rows[index];
  row.vertex = body.vertices[vertex];
  row.index = index;
  row.first = first;
  row.offset = (index > 0 ? body.rows[index - 1].offset + index : 0) - first;
}

/** The four corners are row indices. */
export function setHinge(body: Deformable, index: i32, start: i32, end: i32, left: i32, right: i32, bend: f64): void {
  const hinge = body.hinges[index];
  hinge.start = body.rows[start];
  hinge.end = body.rows[end];
  hinge.left = body.rows[left];
  hinge.right = body.rows[right];
  shapeHinge(hinge, <f32>min(bend / body.unitMass, 1e30));
}

/** Edges come in order of their lower vertex. */
export function setEdge(body: Deformable, index: i32, lower: i32, upper: i32): void {
  body.edgeEnds[index] = upper;
  body.firstEdge[lower + 1] = index + 1;
}

/** Triangles come in order of their lowest vertex, which is `a`. */
export function setTriangle(body: Deformable, index: i32, a: i32, b: i32, c: i32): void {
  const triangle = body.triangles[index];
  triangle.a = a;
  triangle.b = b;
  triangle.c = c;
  body.firstTriangle[a + 1] = index + 1;
}

/** Gives the vertices that own no edge or triangle their empty ranges. */
export function finishDeformable(body: Deformable): void {
  for (let i = 1; i <= body.vertexCount; i++) {
    body.firstEdge[i] = max(body.firstEdge[i], body.firstEdge[i - 1]);
    body.firstTriangle[i] = max(body.firstTriangle[i], body.firstTriangle[i - 1]);
  }
  addSurfaceTree(body);
  addSurface(body);
}
