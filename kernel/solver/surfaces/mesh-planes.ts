// Finds a mesh's contact planes for one vertex of a rope or cloth, and for the edges and triangles that it owns.

import { Pool } from '../../core/collections';
import { Frame } from '../../core/math/frame';
import {
  isInterior,
  midpoint,
  nearestOnEdge,
  nearestShareToEdge,
  nearestWeights,
  weighted,
} from '../../core/math/nearest';
import { dot, length, minus, plus, plusScaled, scaled, splat, Vec3, withW, wOf, xyz, zero } from '../../core/math/simd';
import { isHiddenFace, isTrueNormal } from '../../geometry/collision/seams';
import { supportPlaneAlong, supportPlaneAt } from '../../geometry/collision/support-plane';
import { Search } from '../../geometry/search';
import { Mesh } from '../../geometry/shapes/shape';
import { Tree } from '../../geometry/tree';
import { CachedPlane } from '../../state/deformables/mesh-cache';
import { context, convex, driftAt, placed } from './context';

/** The cosine of the angle within which two planes of one feature are merged. */
const SAME_PLANE: f32 = 0.97;

@unmanaged
class Finder {
  planes: Pool<CachedPlane>;
  /** The index of this vertex's first cached plane. */
  first: i32;
  /** The mesh triangle being tested. */
  piece: i32;
  /** The search radius. */
  reach: f32;
  /** The least height found, whether or not it gave a cached plane. */
  least: f32;
}

const finder = scratch<Finder>();
/** The frame of the mesh cache in use, as the deformable sees it. */
export const cacheFrame = scratch<Frame>();

/** Closer to a large triangle than the mesh's skin, f32 could not tell the sides apart. */
export function meshClearance(): f32 {
  const cloth = context.cloth;
  // A moving mesh's contacts are only iterated, and a triangle has no inside from which to push a point back.
  const least = context.proxy && cloth.elements ? cloth.surfaceTree.skin : <f32>cloth.clearance;
  return max(least, changetype<Mesh>(placed.shape.mesh).skin);
}

/** Adds the contact planes, in the frame of the cache, and returns how far the vertices may move before those expire. */
export function findPlanes(planes: Pool<CachedPlane>, owner: i32, travel: f32): f32 {
  const cloth = context.cloth;
  const clearance = meshClearance();
  const position = xyz(cloth.vertices[owner].position);
  finder.reach = clearance + max(travel * 2, max(cloth.longestEdge / 2, clearance));
  const far = distanceToBoxes(position) - cloth.longestEdge - clearance;
  if (far > finder.reach) return far / 2;

  finder.planes = planes;
  finder.first = planes.count;

  finder.least = finder.reach;
  let low = position;
  let high = position;
  for (let e = cloth.firstEdge[owner]; e < cloth.firstEdge[owner + 1]; e++) {
    low = f32x4.min(low, cloth.vertices[cloth.edgeEnds[e]].position);
    high = f32x4.max(high, cloth.vertices[cloth.edgeEnds[e]].position);
  }
  const pieces = placed.piecesNear(midpoint(low, high), plus(scaled(minus(high, low), 0.5), splat(finder.reach)));
  for (let i = 0; i < pieces.count; i++) {
    finder.piece = <i32>pieces[i] - 1;
    placed.piece(finder.piece, convex);
    testTriangle(owner);
  }
  return max(clearance, finder.least - clearance) / 2;
}

/** A lower bound on the distance to the mesh. */
function distanceToBoxes(point: Vec3): f32 {
  const search = Search.scratch().begin(changetype<Tree>(placed.shape.tree), placed.localize(point), zero(), zero());
  let least = f32.MAX_VALUE;
  // A rough bound will do, so only boxes that are much nearer are visited.
  while (search.next(least * 0.5) && least > 0) least = search.distance;
  return least * 0.5;
}

function testTriangle(owner: i32): void {
  const cloth = context.cloth;
  const vertex = cloth.vertices[owner];
  const start = xyz(vertex.position);
  const nearest = supportPlaneAt(convex, start);
  if (wOf(nearest) > finder.reach + cloth.longestEdge) return;
  const move = scaled(plus(vertex.velocity, driftAt(start)), context.h);
  finder.least = min(finder.least, wOf(nearest));
  const supportPlane = supportPlaneAlong(convex, start, nearest, move, meshClearance());
  if (!isHiddenFace(placed, finder.piece, convex, supportPlane, start, move))
    tryPlane(owner, owner, owner, f32x4(1, 0, 0, 0), start, supportPlane);
  for (let e = cloth.firstEdge[owner]; e < cloth.firstEdge[owner + 1]; e++) {
    const other = cloth.edgeEnds[e];
    const edge = minus(xyz(cloth.vertices[other].position), start);
    // Distance along the edge is convex, so it has no interior minimum if it starts by rising.
    if (dot(nearest, edge) >= 0 || wOf(nearest) + dot(nearest, edge) > finder.reach) continue;
    tryEdge(owner, other, start, edge, convex.a, convex.b);
    tryEdge(owner, other, start, edge, convex.b, convex.c);
    tryEdge(owner, other, start, edge, convex.c, convex.a);
  }
  for (let t = cloth.firstTriangle[owner]; t < cloth.firstTriangle[owner + 1]; t++) {
    tryCorner(owner, cloth.triangles[t].b, cloth.triangles[t].c, convex.a);
    tryCorner(owner, cloth.triangles[t].b, cloth.triangles[t].c, convex.b);
    tryCorner(owner, cloth.triangles[t].b, cloth.triangles[t].c, convex.c);
  }
}

function tryEdge(from: i32, to: i32, start: Vec3, edge: Vec3, sideStart: Vec3, sideEnd: Vec3): void {
  const side = minus(sideEnd, sideStart);
  const share = nearestShareToEdge(minus(start, sideStart), edge, side);
  if (share === 0 || share === 1) return;
  const point = plusScaled(start, edge, share);
  tryLine(from, to, to, f32x4(1 - share, share, 0, 0), point, nearestOnEdge(minus(point, sideStart), f32x4.neg(side)));
}

function tryCorner(a: i32, b: i32, c: i32, corner: Vec3): void {
  const vertices = context.cloth.vertices;
  const toA = xyz(minus(vertices[a].position, corner));
  const toB = xyz(minus(vertices[b].position, corner));
  const toC = xyz(minus(vertices[c].position, corner));
  const weights = nearestWeights(toA, toB, toC);
  if (!isInterior(weights)) return;
  const line = weighted(toA, toB, toC, weights);
  tryLine(a, b, c, weights, plus(corner, line), line);
}

/** `line` runs from the mesh to the point. */
function tryLine(a: i32, b: i32, c: i32, weights: Vec3, point: Vec3, line: Vec3): void {
  const height = length(line);
  finder.least = min(finder.least, height);
  if (height > 0) tryPlane(a, b, c, weights, point, withW(scaled(line, <f32>1 / height), height));
}

function tryPlane(a: i32, b: i32, c: i32, weights: Vec3, point: Vec3, supportPlane: v128): void {
  const height = wOf(supportPlane);
  if (height > finder.reach || !isTrueNormal(placed, finder.piece, convex, xyz(supportPlane))) return;
  const planes = finder.planes;
  const normal = cacheFrame.inward(supportPlane);
  let at = finder.first;
  for (; at < planes.count; at++) {
    const cached = planes[at];
    const isAlike = cached.a === a && cached.b === b && cached.c === c && dot(cached.plane, normal) > SAME_PLANE;
    if (isAlike && length(minus(cached.weights, weights)) < 0.3) break;
  }
  if (at < planes.count && planes[at].height <= height) return;
  const cached = at < planes.count ? planes[at] : planes.add();
  cached.weights = weights;
  cached.plane = withW(normal, dot(supportPlane, minus(point, cacheFrame.origin)) - height);
  cached.a = a;
  cached.b = b;
  cached.c = c;
  cached.height = height;
  cached.triangle = finder.piece;
}
