// Keeps a surface tree's boxes round the lines that its vertices are expected to follow. A vertex gets a new line when it strays
// from the old one, and only the stars that it belongs to are searched again. So what lies still costs next to nothing.

import { List } from '../../core/collections';
import {
  cross,
  lengthSquared,
  minus,
  plus,
  plusScaled,
  scaled,
  splat,
  unit,
  Vec3,
  withW,
  xyz,
  zero,
} from '../../core/math/simd';
import { inParallel, VERTEX_GRAIN } from '../../core/parallel';
import { space } from '../../core/plane';
import { CLOTH_SKIN, FEATURE_MARGIN, FRAME_TIME, LONGEST_SWEEP, SOLID_SKIN } from '../../core/tolerances';
import { Deformable } from '../../state/deformables/deformable';
import { sumAreas } from '../../state/deformables/normals';
import { findFeaturePairs } from './search';
import { beginUntangling, forgetTangles } from './tangles';

/** Which vertices get new lines. */
enum Renewal {
  Strays,
  Moving,
  All,
}

/** Makes the surface trees and the feature pairs of an island's deformables good for a substep, which leaves `left` of the step from its start. */
export function watch(bodies: List<Deformable>, h: f32, left: f32): void {
  let isFitted = true;
  let hasExpired = false;
  let beginsStep = false;
  for (let i = 0; i < bodies.count; i++) {
    const tree = bodies[i].surfaceTree;
    isFitted = isFitted && tree.isFitted;
    hasExpired = hasExpired || !tree.isFitted || tree.age + h > tree.horizon;
    beginsStep = beginsStep || tree.horizon === 0;
  }
  let horizon = min(left, <f32>FRAME_TIME);
  let needsLines = hasExpired;
  for (let i = 0; i < bodies.count; i++) {
    if (hasExpired) horizon = min(horizon, sweepTime(bodies[i]));
    else needsLines = needsLines || hasStrayed(bodies[i], h);
  }
  if (!needsLines) return;
  for (let i = 0; i < bodies.count; i++) {
    const body = bodies[i];
    if (hasExpired) body.surfaceTree.age = 0;
    if (hasExpired) body.surfaceTree.horizon = max(horizon, h) * <f32>1.01;
    findLines(body, h, hasExpired, !isFitted || (hasExpired && body.drift.distanceTo(bodies[0].drift) > 0));
    const count = body.surfaceTree.bvh.nodes.count;
    if (inParallel(fitNodes, count, VERTEX_GRAIN / 2, body, 0, 1) > 0) fitNodes(0, count, body, 0, 0);
    body.surfaceTree.seeksTangles = beginsStep && forgetTangles(body);
  }
  for (let i = 0; i < bodies.count; i++) findFeaturePairs(bodies[i], isFitted);
  for (let i = 0; i < bodies.count; i++) {
    bodies[i].surfaceTree.isFitted = true;
    if (beginsStep) beginUntangling(bodies[i]);
  }
}

/** A box that is swept much further than its size gathers needless pairs. */
function sweepTime(body: Deformable): f32 {
  let fastest = zero();
  for (let i = 0, count = body.vertexCount; i < count; i++)
    fastest = i32x4.max_s(fastest, f32x4.abs(body.vertices[i].velocity));
  return (LONGEST_SWEEP * body.surfaceTree.cell) / sqrt(lengthSquared(fastest));
}

/** How far a vertex will be from its line after the substep, along each axis. */
function miss(body: Deformable, index: i32, h: f32): Vec3 {
  const leaf = body.surfaceTree.leaves[index];
  return xyz(
    f32x4.abs(
      minus(body.vertices[index].predicted(splat(h)), plusScaled(leaf.start, leaf.course, body.surfaceTree.age + h)),
    ),
  );
}

function hasStrayed(body: Deformable, h: f32): bool {
  let farthest = zero();
  for (let i = 0, count = body.vertexCount; i < count; i++) farthest = i32x4.max_s(farthest, miss(body, i, h));
  return v128.any_true(f32x4.gt(farthest, splat(body.surfaceTree.leeway)));
}

function findLines(body: Deformable, h: f32, hasExpired: bool, renewsAll: bool): void {
  const surfaceTree = body.surfaceTree;
  const clearance = <f32>body.clearance;

  surfaceTree.skin = body.isRope
    ? clearance
    : body.elements
      ? SOLID_SKIN * surfaceTree.cell
      : min(clearance / 2, CLOTH_SKIN * surfaceTree.cell);
  // A cloth that strays into its skin has crossed nothing yet, so that serves as part of the margin.
  const spare: f32 = body.isRope ? 0 : surfaceTree.skin;
  surfaceTree.margin = FEATURE_MARGIN * surfaceTree.cell - spare / 2;
  surfaceTree.leeway = surfaceTree.margin + spare;
  if (body.elements) sumAreas(body);
  inParallel(
    renewLines,
    body.vertexCount,
    VERTEX_GRAIN / 2,
    body,
    h,
    renewsAll ? Renewal.All : hasExpired ? Renewal.Moving : Renewal.Strays,
  );
}

function renewLines(from: i32, to: i32, body: Deformable, h: f64, renewal: Renewal): f64 {
  const surfaceTree = body.surfaceTree;
  // Those that are well on their way to straying are taken along.
  const leeway = splat(surfaceTree.leeway - surfaceTree.margin * 0.4);
  const crawl = surfaceTree.leeway / <f32>(4 * FRAME_TIME);
  for (let i = from; i < to; i++) {
    const leaf = surfaceTree.leaves[i];
    const vertex = body.vertices[i];
    leaf.hasStrayed =
      renewal === Renewal.All ||
      (renewal === Renewal.Moving && (leaf.isTangled || v128.any_true(leaf.course))) ||
      v128.any_true(f32x4.gt(miss(body, i, <f32>h), leeway));
    if (!leaf.hasStrayed) continue;
    leaf.course = lengthSquared(vertex.velocity) > crawl * crawl ? vertex.velocity : zero();
    leaf.start = minus(vertex.position, scaled(leaf.course, surfaceTree.age));
    const end = plusScaled(leaf.start, leaf.course, surfaceTree.horizon);
    const room = splat(leaf.scale * surfaceTree.room);
    leaf.low = minus(f32x4.min(vertex.position, end), room);
    leaf.high = plus(f32x4.max(vertex.position, end), room);
    if (body.elements) leaf.normal = unit(body.areas[i]);
  }
  return 0;
}

/** Returns 1 if branches may reach past the range. A second pass, without the leaves, must then follow. */
function fitNodes(start: i32, end: i32, body: Deformable, _h: f64, fitsLeaves: i32): f64 {
  const nodes = body.surfaceTree.bvh.nodes;
  const spreads = body.surfaceTree.spreads;
  for (let n = end - 1; n >= start; n--) {
    const node = nodes[n];
    const spread = spreads[n];
    if (node.item) {
      if (fitsLeaves) fitLeaf(body, n, <i32>node.item - 1);
      continue;
    }
    if (node.skip > end) continue;
    const right = nodes[n + 1].skip;
    spread.isRefitted = spreads[n + 1].isRefitted || spreads[right].isRefitted;
    if (!spread.isRefitted) continue;
    node.low = f32x4.min(nodes[n + 1].low, nodes[right].low);
    node.high = f32x4.max(nodes[n + 1].high, nodes[right].high);
    spread.lowNormal = f32x4.min(spreads[n + 1].lowNormal, spreads[right].lowNormal);
    spread.highNormal = f32x4.max(spreads[n + 1].highNormal, spreads[right].highNormal);
  }
  return <f64>(end < nodes.count);
}

function fitLeaf(body: Deformable, node: i32, owner: i32): void {
  const surfaceTree = body.surfaceTree;
  const spread = surfaceTree.spreads[node];
  const own = surfaceTree.leaves[owner];
  let low = own.low;
  let high = own.high;
  let isRefitted = <i32>own.hasStrayed;
  let isTorn = false;
  for (let e = body.firstEdge[owner], last = body.firstEdge[owner + 1]; e < last; e++) {
    const leaf = surfaceTree.leaves[body.edgeEnds[e]];
    isRefitted |= <i32>leaf.hasStrayed;
    isTorn = isTorn || leaf === own;
    low = f32x4.min(low, leaf.low);
    high = f32x4.max(high, leaf.high);
  }
  spread.isRefitted = isRefitted !== 0;
  if (!isRefitted) return;
  surfaceTree.bvh.nodes[node].low = low;
  surfaceTree.bvh.nodes[node].high = high;

  const vertices = body.vertices;

  low = splat(2);
  high = splat(-2);
  if ((body.isRope || space.isPlanar) && owner < body.edgeCount)
    low = high = unit(minus(vertices[owner + 1].position, vertices[owner].position));
  // A star with no triangle, as on a border, takes a neighbour's normal. With none it would pass for flat in any fold.
  const borrows = body.firstTriangle[owner] === body.firstTriangle[owner + 1] && own.face > 0;
  const last = borrows ? own.face : body.firstTriangle[owner + 1];
  for (let t = borrows ? last - 1 : body.firstTriangle[owner]; t < last; t++) {
    const triangle = body.triangles[t];
    const corner = vertices[triangle.a].position;
    const normal = unit(
      cross(minus(vertices[triangle.b].position, corner), minus(vertices[triangle.c].position, corner)),
    );
    low = f32x4.min(low, normal);
    high = f32x4.max(high, normal);
  }
  own.axesX = plus(low, high);
  own.hasAxes = false;
  spread.lowNormal = withW(low, <f32>own.piece);
  // The two sides of a tear can overlap without either of them bending.
  spread.highNormal = withW(high, isTorn ? f32.MAX_VALUE : <f32>own.piece);
}
