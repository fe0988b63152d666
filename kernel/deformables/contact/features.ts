// Where an edge or a triangle meets a body between its vertices.

import { Tangent, tangentAt } from '../../collision/surface';
import {
  cross,
  dot,
  length,
  minus,
  plus,
  plusScaled,
  scaled,
  unit,
  Vec3,
  withW,
  wOf,
  xyz,
  yOf,
  zero,
} from '../../math/simd';
import { Span } from '../../memory/collections';
import { forgiveOverlap, meeting, solid } from './meeting';
import { addBodyPatch, canGive } from './patches';
import { CHUNK_SIZE } from './proximity';
import { touchRider } from './riding';
import { addSupport } from './supports';

/** The slope at which the other corners of a face are looked for. */
const TILT: f32 = 0.2;

/** The edges and triangles of one vertex against the solid. With `byChunks`, only near chunks have their tangents. */
export function collideFeatures(owner: i32, byChunks: bool): void {
  const cloth = meeting.cloth;
  const tangents = cloth.tangents;
  // The squared distance to a point is at most a third of the longest edge's square less inside a triangle than at its
  // nearest vertex, so only those with a vertex this near can touch.
  const fromCore = solid.radius + meeting.edgeClearance + meeting.travel;
  const near = sqrt<f32>(fromCore * fromCore + (cloth.longestEdge * cloth.longestEdge) / 3) - solid.radius;
  const ownerIsClose = wOf(tangents[owner]) < near;
  for (let e = cloth.firstEdge[owner], end = cloth.firstEdge[owner + 1]; e < end; e++) {
    const other = cloth.edgeEnds[e];
    if ((ownerIsClose || wOf(tangents[other]) < near) && (!byChunks || isNear(other))) collideEdge(owner, other);
  }
  for (let t = cloth.firstTriangle[owner], end = cloth.firstTriangle[owner + 1]; t < end; t++) {
    const b = cloth.triangles[t].b;
    const c = cloth.triangles[t].c;
    const isClose = ownerIsClose || wOf(tangents[b]) < near || wOf(tangents[c]) < near;
    if (isClose && (!byChunks || (isNear(b) && isNear(c)))) collideTriangle(owner, b, c);
  }
}

function isNear(vertex: i32): bool {
  return meeting.cloth.chunks[<u32>vertex / CHUNK_SIZE].isNear;
}

/**
 * Distance along an edge is convex, so the tangents at two points either side of its least value meet below that value.
 * Their meeting is the next point to try, and their blend that lies along the edge is the contact's plane.
 */
function collideEdge(from: i32, to: i32): void {
  const cloth = meeting.cloth;
  const a = cloth.vertices[from];
  const b = cloth.vertices[to];
  const edge = minus(b.position, a.position);
  let before = cloth.tangents[from];
  let after = cloth.tangents[to];
  let falling = dot(before, edge);
  let rising = dot(after, edge);
  if (!(falling < 0 && rising > 0)) return;

  const reach = meeting.edgeClearance + meeting.travel;
  // From here on each tangent's height is that of the edge's start.
  after = withW(after, wOf(after) - rising);
  let share: f32 = 0;
  for (let round = 0; ; round++) {
    share = min<f32>(max<f32>((wOf(before) - wOf(after)) / (rising - falling), 0), 1);
    if (wOf(before) + share * falling > reach) return;
    if (round === 3) break;
    const tangent = tangentAt(solid, plusScaled(a.position, edge, share));
    const slope = dot(tangent, edge);
    if (slope < 0) {
      before = withW(tangent, wOf(tangent) - share * slope);
      falling = slope;
    } else {
      after = withW(tangent, wOf(tangent) - share * slope);
      rising = slope;
    }
  }
  const blend = plusScaled(scaled(before, rising), after, -falling);
  const size = length(blend);
  if (!(size > 1e-3 * (rising - falling))) return;
  collidePoint(from, to, to, f32x4(1 - share, share, 0, 0), scaled(blend, 1 / size));
}

/**
 * The inside of a triangle can only meet the corner of the body's core that reaches furthest towards it. A small body may
 * have nothing else to stand on, though, and would rock from one corner to the next; so it is given the others near that.
 */
function collideTriangle(i: i32, j: i32, k: i32): void {
  const cloth = meeting.cloth;
  const start = cloth.vertices[i].position;
  const ab = minus(cloth.vertices[j].position, start);
  const ac = minus(cloth.vertices[k].position, start);
  // That corner is seen in a different direction from each vertex. Over a flat face all three see the same.
  const tangents = cloth.tangents;
  if (!meeting.isSmall) {
    if (dot(tangents[i], ab) >= 0 && dot(tangents[i], ac) >= 0) return;
    if (dot(tangents[j], ab) <= 0 && dot(tangents[j], minus(ac, ab)) >= 0) return;
    if (dot(tangents[k], ac) <= 0 && dot(tangents[k], minus(ab, ac)) >= 0) return;
  }

  const area = xyz(cross(ab, ac));
  const areaSquared = dot(area, area);
  if (!(areaSquared > 0)) return;
  const normal = scaled(area, copysign<f32>(1 / sqrt(areaSquared), dot(area, minus(start, solid.origin))));
  const corners = changetype<Span<Vec3>>(memory.data(5 * 16, 16));
  let tilt = zero();
  for (let n = 0; n < (meeting.isSmall ? 5 : 1); n++) {
    const corner = minus(solid.support(plus(normal, tilt)), start);
    tilt = cross(normal, n === 0 ? scaled(unit(plusScaled(ab, ac, 0.4)), TILT) : tilt);
    corners[n] = corner;
    let isNew = true;
    for (let m = 0; m < n; m++) isNew = isNew && length(minus(corners[m], corner)) > meeting.clearance / 4;
    const towardsB = dot(cross(corner, ac), area) / areaSquared;
    const towardsC = dot(cross(ab, corner), area) / areaSquared;
    if (!isNew || towardsB < 0 || towardsC < 0 || towardsB + towardsC > 1) continue;
    const point = plusScaled(plusScaled(start, ab, towardsB), ac, towardsC);
    collidePoint(i, j, k, f32x4(1 - towardsB - towardsC, towardsB, towardsC, 0), tangentAt(solid, point));
  }
}

/** A contact at a weighted mean of three vertices. */
export function collidePoint(i: i32, j: i32, k: i32, weights: Vec3, tangent: Tangent): void {
  const cloth = meeting.cloth;
  const vertices = cloth.vertices;
  const gap = wOf(tangent) - meeting.edgeClearance;
  if (gap > meeting.travel) return;
  if (meeting.rider) {
    touchRider(vertices[i], vertices[j], vertices[k], weights, tangent);
    return;
  }
  if (!canGive(vertices[i], vertices[j], vertices[k], weights)) return;
  if (meeting.gathers) {
    if (yOf(weights) > 0) addSupport(i, yOf(weights), tangent, gap);
    return;
  }
  addBodyPatch(vertices[i], vertices[j], vertices[k], weights, tangent, forgiveOverlap(gap));
  cloth.isPatched[i] = cloth.isPatched[j] = cloth.isPatched[k] = true;
}
