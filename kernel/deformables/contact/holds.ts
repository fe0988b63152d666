// Finds the planes with which a mesh holds one vertex of a rope or cloth, and the edges and triangles that it owns.

import { isHiddenFace, isTrueNormal } from '../../collision/seams';
import { tangentAlong, tangentAt } from '../../collision/surface';
import { Tree } from '../../collision/tree';
import { isInterior, midpoint, nearestOnEdge, nearestShareToEdge, nearestWeights, weighted } from '../../math/nearest';
import { dot, length, minus, plus, plusScaled, scaled, splat, Vec3, withW, wOf, xyz, zero } from '../../math/simd';
import { Pool } from '../../memory/collections';
import { rigid } from '../../rigid/system';
import { Mesh } from '../../shapes/shape';
import { driftAt, meeting, placed, solid } from './meeting';

/** The cosine of the angle within which two planes of one element are one. */
const SAME_PLANE: f32 = 0.97;

/** A plane that a weighted mean of three vertices keeps clear of. For one vertex, all three are that one. */
@unmanaged
export class Hold {
  weights: Vec3;
  /** The normal, and the distance from the origin. */
  plane: v128;
  a: i32;
  b: i32;
  c: i32;
  /** As it was found. */
  height: f32;
}

@unmanaged
class Finder {
  shift: Vec3;
  holds: Pool<Hold>;
  /** Where the holds of this vertex begin. */
  first: i32;
  /** The mesh's triangle that is being looked at. */
  piece: i32;
  /** Nothing further off than this is wanted. */
  reach: f32;
  /** The least height of all, whether or not it gave a hold. */
  least: f32;
}

const finder = changetype<Finder>(memory.data(offsetof<Finder>(), 16));

/** Nearer to a large triangle than its skin, rounding would not tell the sides apart. */
export function meshClearance(): f32 {
  return max(<f32>meeting.cloth.clearance, changetype<Mesh>(placed.shape.mesh).skin);
}

/** Adds the holds, with their planes moved by `shift`, and returns how far things may move while they stand. */
export function findHolds(holds: Pool<Hold>, owner: i32, travel: f32, shift: Vec3): f32 {
  const cloth = meeting.cloth;
  const clearance = meshClearance();
  const position = xyz(cloth.vertices[owner].position);
  finder.reach = clearance + max(travel * 2, max(cloth.longestEdge / 2, clearance));
  const far = distanceToBoxes(position) - cloth.longestEdge - clearance;
  if (far > finder.reach) return far / 2;

  finder.holds = holds;
  finder.first = holds.count;
  finder.shift = shift;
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
    placed.piece(finder.piece, solid);
    lookAtTriangle(owner);
  }
  return max(clearance, finder.least - clearance) / 2;
}

/** No more than the distance to the mesh. */
function distanceToBoxes(point: Vec3): f32 {
  const search = rigid.pieceSearch.begin(changetype<Tree>(placed.shape.tree), placed.localize(point), zero(), zero());
  let least = f32.MAX_VALUE;
  // A rough figure will do, so only what is far nearer is looked for.
  while (search.next(least * 0.5) && least > 0) least = search.distance;
  return least * 0.5;
}

function lookAtTriangle(owner: i32): void {
  const cloth = meeting.cloth;
  const vertex = cloth.vertices[owner];
  const start = xyz(vertex.position);
  const nearest = tangentAt(solid, start);
  if (wOf(nearest) > finder.reach + cloth.longestEdge) return;
  const move = scaled(plus(vertex.velocity, driftAt(start)), meeting.h);
  finder.least = min(finder.least, wOf(nearest));
  const tangent = tangentAlong(solid, start, nearest, move, meshClearance());
  if (!isHiddenFace(placed, finder.piece, solid, tangent, start, move))
    offer(owner, owner, owner, f32x4(1, 0, 0, 0), start, tangent);
  for (let e = cloth.firstEdge[owner]; e < cloth.firstEdge[owner + 1]; e++) {
    const other = cloth.edgeEnds[e];
    const edge = minus(xyz(cloth.vertices[other].position), start);
    // Distance along the edge is convex, so it has no least value between its ends if it starts by rising.
    if (dot(nearest, edge) >= 0 || wOf(nearest) + dot(nearest, edge) > finder.reach) continue;
    offerEdge(owner, other, start, edge, solid.a, solid.b);
    offerEdge(owner, other, start, edge, solid.b, solid.c);
    offerEdge(owner, other, start, edge, solid.c, solid.a);
  }
  for (let t = cloth.firstTriangle[owner]; t < cloth.firstTriangle[owner + 1]; t++) {
    offerCorner(owner, cloth.triangles[t].b, cloth.triangles[t].c, solid.a);
    offerCorner(owner, cloth.triangles[t].b, cloth.triangles[t].c, solid.b);
    offerCorner(owner, cloth.triangles[t].b, cloth.triangles[t].c, solid.c);
  }
}

function offerEdge(from: i32, to: i32, start: Vec3, edge: Vec3, sideStart: Vec3, sideEnd: Vec3): void {
  const side = minus(sideEnd, sideStart);
  const share = nearestShareToEdge(minus(start, sideStart), edge, side);
  if (share === 0 || share === 1) return;
  const point = plusScaled(start, edge, share);
  offerLine(
    from,
    to,
    to,
    f32x4(1 - share, share, 0, 0),
    point,
    nearestOnEdge(minus(point, sideStart), f32x4.neg(side)),
  );
}

function offerCorner(a: i32, b: i32, c: i32, corner: Vec3): void {
  const vertices = meeting.cloth.vertices;
  const toA = xyz(minus(vertices[a].position, corner));
  const toB = xyz(minus(vertices[b].position, corner));
  const toC = xyz(minus(vertices[c].position, corner));
  const weights = nearestWeights(toA, toB, toC);
  if (!isInterior(weights)) return;
  const line = weighted(toA, toB, toC, weights);
  offerLine(a, b, c, weights, plus(corner, line), line);
}

/** `line` runs to the point from the mesh. */
function offerLine(a: i32, b: i32, c: i32, weights: Vec3, point: Vec3, line: Vec3): void {
  const height = length(line);
  finder.least = min(finder.least, height);
  if (height > 0) offer(a, b, c, weights, point, withW(scaled(line, <f32>1 / height), height));
}

function offer(a: i32, b: i32, c: i32, weights: Vec3, point: Vec3, tangent: v128): void {
  const height = wOf(tangent);
  if (height > finder.reach || !isTrueNormal(placed, finder.piece, solid, xyz(tangent))) return;
  const holds = finder.holds;
  let at = finder.first;
  for (; at < holds.count; at++) {
    const hold = holds[at];
    const isAlike = hold.a === a && hold.b === b && hold.c === c && dot(hold.plane, tangent) > SAME_PLANE;
    if (isAlike && length(minus(hold.weights, weights)) < 0.3) break;
  }
  if (at < holds.count && holds[at].height <= height) return;
  const hold = at < holds.count ? holds[at] : holds.add();
  hold.weights = weights;
  hold.plane = withW(tangent, dot(tangent, plus(point, finder.shift)) - height);
  hold.a = a;
  hold.b = b;
  hold.c = c;
  hold.height = height;
}
