// A rope or cloth against a mesh. Searching a mesh is dear, so each vertex keeps the planes that hold it and its edges and
// triangles, until they have moved far enough for those to be out of date. A cloth at rest does no searching.

import { MOST_TURNS, turnAside } from '../../collision/crossing';
import { weighted } from '../../math/nearest';
import { Rotation } from '../../math/rotation';
import { dot, length, minus, negated, plus, plusScaled, scaled, splat, Vec3, withW, wOf, xyz } from '../../math/simd';
import { Vector } from '../../math/vector';
import { copyRecord, Pool, Records, strideOf } from '../../memory/collections';
import { allocate, create, release } from '../../memory/heap';
import { Body } from '../../rigid/body';
import { SolidKind } from '../../shapes/shape';
import { world } from '../../world';
import { Deformable } from '../deformable';
import { Vertex } from '../vertex';
import { collidePoint } from './features';
import { findHolds, Hold, meshClearance } from './holds';
import { driftAt, meeting, placed, solid } from './meeting';
import { solvePatches } from './sweeps';
import { collideVertex } from './vertices';

@unmanaged
class Site {
  /** Where the vertex was in the last substep. */
  last: Vec3;
  /** Where it was before this substep's contacts moved it, in the deformable's own frame. */
  start: Vec3;
  /** How far it has moved since, and will in this one. */
  moved: f32;
  travel: f32;
  /** How much further it and the ends of its edges may move. */
  leeway: f32;
  /** How many of the holds are its own. */
  count: i32;
}

/** Positions in it are in the deformable's frame as that once stood against the body. */
@unmanaged
export class Drape {
  @embed base: Vector;
  @embed rotation: Rotation;
  serial: u32;
  /** The body, which is good only in the round of contacts that it was last met in. */
  body: Body;
  round: u32;
  /** The round that the sites' starts are from. */
  startRound: u32;
  usedIn: i32;
  sites: Records<Site>;
  holds: Pool<Hold>;
  formerHolds: Pool<Hold>;
}

/** Frees the drapes that the last step did not use, or all of them. */
export function dropDrapes(cloth: Deformable, dropsAll: bool): void {
  for (let i = cloth.drapes.count - 1; i >= 0; i--) {
    const drape = cloth.drapes[i];
    if (!dropsAll && drape.usedIn === world.stepCount - 1) continue;
    cloth.drapes.swapRemove(i);
    drape.holds.dispose();
    drape.formerHolds.dispose();
    release(drape.sites);
    release(drape);
  }
}

function drapeOn(cloth: Deformable, body: Body): Drape {
  for (let i = 0; i < cloth.drapes.count; i++) if (cloth.drapes[i].serial === body.serial) return cloth.drapes[i];
  const drape = create<Drape>();
  drape.serial = body.serial;
  drape.sites = changetype<Records<Site>>(allocate(<u64>cloth.vertexCount * strideOf<Site>()));
  drape.holds = create<Pool<Hold>>();
  drape.formerHolds = create<Pool<Hold>>();
  cloth.drapes.push(drape);
  return drape;
}

/** What takes a position in the deformable's frame to the drape's. It starts afresh if that is no longer a small shift. */
function align(drape: Drape, cloth: Deformable, body: Body): Vec3 {
  const offset = Vector.scratch().setDifference(cloth.origin, body.position);
  const isTurned = memory.compare(changetype<usize>(drape.rotation), changetype<usize>(body.rotation), 32) !== 0;
  if (isTurned || offset.distanceTo(drape.base) > cloth.size) {
    drape.base.copy(offset);
    drape.rotation.copy(body.rotation);
    for (let i = 0; i < cloth.vertexCount; i++) drape.sites[i].leeway = 0;
  }
  return offset.narrowFrom(drape.base);
}

export function collideWithMesh(cloth: Deformable, body: Body): void {
  const drape = drapeOn(cloth, body);
  const shift = align(drape, cloth, body);
  drape.usedIn = world.stepCount;
  drape.body = body;
  drape.round = meeting.round;
  for (let i = 0; i < cloth.vertexCount; i++) {
    const site = drape.sites[i];
    const vertex = cloth.vertices[i];
    const position = plus(vertex.position, shift);
    site.moved = length(minus(position, site.last));
    site.travel = length(plus(vertex.velocity, driftAt(vertex.position))) * meeting.h;
    site.last = position;
    cloth.isPatched[i] = false;
  }
  renewHolds(drape, cloth, shift);
  const clearance = meeting.clearance;
  meeting.clearance *= meshClearance() / <f32>cloth.clearance;
  applyHolds(drape, cloth, shift);
  meeting.clearance = clearance;
}

/** Before anything moves it in a substep, whose round is the next. */
export function noteStarts(cloth: Deformable): void {
  for (let d = 0; d < cloth.drapes.count; d++) {
    const drape = cloth.drapes[d];
    drape.startRound = meeting.round + 1;
    for (let i = 0; i < cloth.vertexCount; i++) drape.sites[i].start = xyz(cloth.vertices[i].position);
  }
}

/** Once all the contacts are solved, keeps the paths of the vertices that are held from crossing the meshes. */
export function stopAtMeshes(cloth: Deformable, h: f32): void {
  for (let d = 0; d < cloth.drapes.count; d++) {
    const drape = cloth.drapes[d];
    if (drape.round !== meeting.round || drape.startRound !== meeting.round) continue;
    meeting.begin(cloth, h).withBody(drape.body);
    drape.body.seenFrom(cloth.origin, placed);
    for (let i = 0; i < cloth.vertexCount; i++) {
      const site = drape.sites[i];
      if (site.count > 0 && !cloth.pinOf[i]) stopVertex(cloth.vertices[i], site.start, meshClearance());
    }
  }
}

function stopVertex(vertex: Vertex, start: Vec3, clearance: f32): void {
  const h = meeting.h;
  for (let round = 0, isClear = false; round <= MOST_TURNS && !isClear; round++) {
    const move = xyz(plusScaled(minus(vertex.position, start), plus(vertex.velocity, driftAt(start)), h));
    if (length(move) < clearance / 8) return;
    const pieces = placed.piecesNear(plusScaled(start, move, 0.5), plusScaled(splat(clearance), f32x4.abs(move), 0.5));
    isClear = true;
    for (let i = 0; i < pieces.count && isClear; i++) {
      const turn = turnAside(
        placed.piece(<i32>pieces[i] - 1, solid),
        start,
        move,
        clearance * (meeting.cloth.isRope ? 0.25 : 1),
      );
      isClear = !v128.any_true(turn);
      if (!isClear) vertex.push(scaled(round === MOST_TURNS ? negated(move) : turn, 1 / h));
    }
  }
}

function renewHolds(drape: Drape, cloth: Deformable, shift: Vec3): void {
  const former = drape.holds;
  const holds = drape.formerHolds;
  drape.holds = holds;
  drape.formerHolds = former;
  holds.count = 0;
  for (let i = 0, next = 0; i < cloth.vertexCount; i++) {
    const site = drape.sites[i];
    let moved = site.moved;
    let travel = site.travel;
    for (let e = cloth.firstEdge[i]; e < cloth.firstEdge[i + 1]; e++) {
      moved = max(moved, drape.sites[cloth.edgeEnds[e]].moved);
      travel = max(travel, drape.sites[cloth.edgeEnds[e]].travel);
    }
    const first = holds.count;
    site.leeway -= moved;
    if (travel < site.leeway) for (let k = 0; k < site.count; k++) copyRecord(holds.add(), former[next + k]);
    else site.leeway = findHolds(holds, i, travel, shift);
    next += site.count;
    site.count = holds.count - first;
  }
}

/** The planes of edges and triangles go first, so that each vertex knows by its turn whether it is part of one. */
function applyHolds(drape: Drape, cloth: Deformable, shift: Vec3): void {
  const holds = drape.holds;
  const vertices = cloth.vertices;
  solid.kind = SolidKind.Plane;
  for (let pass = 0; pass < 2; pass++) {
    for (let i = 0; i < holds.count; i++) {
      const hold = holds[i];
      const isVertex = hold.a === hold.b;
      if (isVertex !== (pass === 1)) continue;
      const point = weighted(
        vertices[hold.a].position,
        vertices[hold.b].position,
        vertices[hold.c].position,
        hold.weights,
      );
      const tangent = withW(hold.plane, dot(hold.plane, plus(point, shift)) - wOf(hold.plane));
      meeting.travel =
        max(drape.sites[hold.a].travel, max(drape.sites[hold.b].travel, drape.sites[hold.c].travel)) + meeting.margin;
      if (!isVertex) {
        // Pushing one point of a patch speeds up its neighbours.
        meeting.travel += meeting.clearance / 4;
        collidePoint(hold.a, hold.b, hold.c, hold.weights, tangent);
      } else if (wOf(tangent) < 1.25 * meeting.clearance + meeting.travel) {
        // In a crease, a vertex has to satisfy both sides at once.
        if (drape.sites[hold.a].count > 1) cloth.isPatched[hold.a] = true;
        collideVertex(hold.a, tangent);
      }
    }
  }
  if (!meeting.defers) solvePatches();
}
