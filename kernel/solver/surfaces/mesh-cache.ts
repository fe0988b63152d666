// A rope or cloth against a mesh. Searching a mesh is expensive, so each vertex caches the contact planes for itself,
// its edges and its triangles, until they have moved far enough for those to expire. A cloth at rest does no searching.

import { copyRecord, Pool, Records, strideOf } from '../../core/collections';
import { allocate, create, release } from '../../core/heap';
import { weighted } from '../../core/math/nearest';
import {
  cross,
  dot,
  length,
  minus,
  negated,
  plus,
  plusScaled,
  scaled,
  splat,
  unit,
  Vec3,
  withW,
  wOf,
  xyz,
} from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { MOST_TURNS, turnAside } from '../../geometry/collision/crossing';
import { ConvexKind } from '../../geometry/shapes/shape';
import { Body } from '../../state/body';
import { Deformable } from '../../state/deformables/deformable';
import { contactPass } from '../../state/deformables/feature-pair';
import { CachedPlane, MeshCache, Site } from '../../state/deformables/mesh-cache';
import { Vertex } from '../../state/deformables/vertex';
import { world } from '../../state/world';
import { surfaceContacts } from './contact';
import { context, convex, driftAt, placed } from './context';
import { collidePoint } from './features';
import { solveSurfaceContacts } from './iterate';
import { cacheFrame, findPlanes, meshClearance } from './mesh-planes';
import { isTiedToOther } from './moving';
import { collideVertex } from './vertices';

/** Frees the mesh caches that the last step did not use, or all of them. */
export function dropMeshCaches(cloth: Deformable, dropsAll: bool): void {
  for (let i = cloth.meshCaches.count - 1; i >= 0; i--) {
    const cache = cloth.meshCaches[i];
    if (dropsAll || cache.usedIn !== world.stepCount - 1) dropMeshCache(cloth, i);
  }
}

/** For a body whose shape changes. */
export function dropMeshCachesOf(cloth: Deformable, body: Body): void {
  for (let i = cloth.meshCaches.count - 1; i >= 0; i--)
    if (cloth.meshCaches[i].serial === body.serial) dropMeshCache(cloth, i);
}

function dropMeshCache(cloth: Deformable, index: i32): void {
  const cache = cloth.meshCaches[index];
  cloth.meshCaches.swapRemove(index);
  cache.planes.dispose();
  cache.formerPlanes.dispose();
  release(cache.sites);
  release(cache);
}

function meshCacheFor(cloth: Deformable, body: Body): MeshCache {
  for (let i = 0; i < cloth.meshCaches.count; i++)
    if (cloth.meshCaches[i].serial === body.serial) return cloth.meshCaches[i];
  const cache = create<MeshCache>();
  cache.serial = body.serial;
  cache.sites = changetype<Records<Site>>(allocate(<u64>cloth.vertexCount * strideOf<Site>()));
  cache.planes = create<Pool<CachedPlane>>();
  cache.formerPlanes = create<Pool<CachedPlane>>();
  cloth.meshCaches.push(cache);
  return cache;
}

/**
 * Sets `cacheFrame`, and resets the cache if that is far off or scenery has turned. A dynamic body turns a little in
 * every substep, so its cache turns with it.
 */
function align(cache: MeshCache, cloth: Deformable, body: Body): void {
  const offset = Vector.scratch().setDifference(cloth.origin, body.position);
  const isTurned = memory.compare(changetype<usize>(cache.rotation), changetype<usize>(body.rotation), 32) !== 0;
  const base = Vector.scratch().copy(cache.base);
  const follows = isTurned && body.isDynamic && cache.usedIn >= world.stepCount - 1 && cache.round > 0;
  if (follows) turn(cache, body, base);
  const isStale = (isTurned && !follows) || offset.distanceTo(base) > cloth.size;
  cacheFrame.x = f32x4(1, 0, 0, 0);
  cacheFrame.y = f32x4(0, 1, 0, 0);
  cacheFrame.z = f32x4(0, 0, 1, 0);
  if (isStale) {
    base.copy(offset);
    cache.base.copy(offset);
    cache.rotation.copy(body.rotation);
    for (let i = 0; i < cloth.vertexCount; i++) cache.sites[i].leeway = 0;
  } else if (follows) {
    cacheFrame.x = turn(cache, body, Vector.scratch().set(1, 0, 0)).narrow();
    cacheFrame.y = turn(cache, body, Vector.scratch().set(0, 1, 0)).narrow();
    cacheFrame.z = cross(cacheFrame.x, cacheFrame.y);
  }
  cacheFrame.origin = base.narrowFrom(offset);
}

/** Turns a vector as the body has turned since the cache was reset. */
function turn(cache: MeshCache, body: Body, vector: Vector): Vector {
  return body.rotation.apply(cache.rotation.undo(vector, vector), vector);
}

export function collideWithMesh(cloth: Deformable, body: Body): void {
  const cache = meshCacheFor(cloth, body);
  align(cache, cloth, body);
  cache.usedIn = world.stepCount;
  cache.body = body;
  cache.round = contactPass.count;
  for (let i = 0; i < cloth.vertexCount; i++) {
    const site = cache.sites[i];
    const vertex = cloth.vertices[i];
    const position = cacheFrame.inward(minus(vertex.position, cacheFrame.origin));
    site.moved = length(minus(position, site.last));
    site.travel = length(plus(vertex.velocity, driftAt(vertex.position))) * context.h;
    site.last = position;
    cloth.hasContact[i] = false;
  }
  renewPlanes(cache, cloth);
  const clearance = context.clearance;
  context.clearance *= meshClearance() / <f32>cloth.clearance;
  applyPlanes(cache, cloth);
  context.clearance = clearance;
}

/** Records the vertices' positions before anything moves them in a substep, for its contact pass. */
export function noteStarts(cloth: Deformable): void {
  for (let d = 0; d < cloth.meshCaches.count; d++) {
    const cache = cloth.meshCaches[d];
    cache.startRound = contactPass.count;
    for (let i = 0; i < cloth.vertexCount; i++) cache.sites[i].start = xyz(cloth.vertices[i].position);
  }
}

/** Once all contacts are solved, stops the paths of vertices with cached planes from crossing the meshes. */
export function stopAtMeshes(cloth: Deformable, h: f32): void {
  for (let d = 0; d < cloth.meshCaches.count; d++) {
    const cache = cloth.meshCaches[d];
    if (cache.round !== contactPass.count || cache.startRound !== contactPass.count || cache.body.isDynamic) continue;
    context.begin(cloth, h).withBody(cache.body);
    cache.body.seenFrom(cloth.origin, placed);

    for (let i = 0; i < cloth.vertexCount; i++) {
      const site = cache.sites[i];
      if (site.count > 0 && !cloth.pinOf[i]) stopVertex(cloth.vertices[i], site.start, meshClearance());
    }
  }
}

function stopVertex(vertex: Vertex, start: Vec3, clearance: f32): void {
  const h = context.h;
  for (let round = 0, isClear = false; round <= MOST_TURNS && !isClear; round++) {
    const move = xyz(plusScaled(minus(vertex.position, start), plus(vertex.velocity, driftAt(start)), h));
    if (length(move) < clearance / 8) return;
    const pieces = placed.piecesNear(plusScaled(start, move, 0.5), plusScaled(splat(clearance), f32x4.abs(move), 0.5));
    isClear = true;
    for (let i = 0; i < pieces.count && isClear; i++) {
      const turn = turnAside(
        placed.piece(<i32>pieces[i] - 1, convex),
        start,
        move,
        clearance * (context.cloth.isRope ? 0.25 : 1),
      );
      isClear = !v128.any_true(turn) || !context.stops(unit(turn), 0);
      if (!isClear) vertex.push(scaled(round === MOST_TURNS ? negated(move) : turn, 1 / h));
    }
  }
}

function renewPlanes(cache: MeshCache, cloth: Deformable): void {
  const former = cache.planes;
  const planes = cache.formerPlanes;
  cache.planes = planes;
  cache.formerPlanes = former;
  planes.count = 0;
  for (let i = 0, next = 0; i < cloth.vertexCount; i++) {
    const site = cache.sites[i];
    let moved = site.moved;
    let travel = site.travel;
    for (let e = cloth.firstEdge[i]; e < cloth.firstEdge[i + 1]; e++) {
      moved = max(moved, cache.sites[cloth.edgeEnds[e]].moved);
      travel = max(travel, cache.sites[cloth.edgeEnds[e]].travel);
    }
    const first = planes.count;
    // A load can press a vertex through a dynamic mesh's triangle. A new search would then take the wrong side for its own.
    let isBehind = false;
    for (let k = 0; k < site.count && context.proxy !== null && site.leeway !== 0; k++) {
      const cached = former[next + k];
      if (cached.a === cached.b && dot(cached.plane, site.last) < wOf(cached.plane)) isBehind = true;
    }
    site.leeway -= moved;
    if (travel < site.leeway || isBehind)
      for (let k = 0; k < site.count; k++) copyRecord(planes.add(), former[next + k]);
    else site.leeway = findPlanes(planes, i, travel);
    next += site.count;
    site.count = planes.count - first;
  }
}

/** The planes of edges and triangles go first, so that `hasContact` is set by the time each vertex is tested. */
function applyPlanes(cache: MeshCache, cloth: Deformable): void {
  const planes = cache.planes;
  const vertices = cloth.vertices;
  convex.kind = ConvexKind.Plane;
  for (let pass = 0; pass < 2; pass++) {
    for (let i = 0; i < planes.count; i++) {
      const cached = planes[i];
      const isVertex = cached.a === cached.b;
      if (isVertex !== (pass === 1)) continue;
      context.piece = cached.triangle;
      const point = weighted(
        vertices[cached.a].position,
        vertices[cached.b].position,
        vertices[cached.c].position,
        cached.weights,
      );
      const normal = cacheFrame.outward(cached.plane);
      const supportPlane = withW(normal, dot(normal, minus(point, cacheFrame.origin)) - wOf(cached.plane));
      context.travel =
        max(cache.sites[cached.a].travel, max(cache.sites[cached.b].travel, cache.sites[cached.c].travel)) +
        context.margin;
      if (context.proxy) {
        context.travel += context.clearance / 4;
        const count = surfaceContacts.count;
        if (!isTiedToOther(cloth, cached.a) && !isTiedToOther(cloth, cached.b) && !isTiedToOther(cloth, cached.c))
          collidePoint(cached.a, cached.b, cached.c, cached.weights, supportPlane);
        if (surfaceContacts.count > count)
          cloth.surfaceTree.contactTravel = max(cloth.surfaceTree.contactTravel, context.travel);
      } else if (!isVertex) {
        // Pushing one point of the cloth speeds up its neighbours.
        context.travel += context.clearance / 4;
        collidePoint(cached.a, cached.b, cached.c, cached.weights, supportPlane);
      } else if (wOf(supportPlane) < 1.25 * context.clearance + context.travel) {
        // In a crease, a vertex has to satisfy both sides at once.
        if (cache.sites[cached.a].count > 1) cloth.hasContact[cached.a] = true;
        collideVertex(cached.a, supportPlane);
      }
    }
  }
  if (!context.defers) solveSurfaceContacts();
}
