// Solids block the lines between cells' centres that they cross, as in Guendelman, Selle, Losasso and Fedkiw 2005, so a wall holds
// however thin it is. The true distance to each wall corrects the volume of the cell before it.

import { List, Pool, Span } from '../../core/collections';
import { hoisted, recordsOf } from '../../core/hoisting';
import {
  dot,
  lengthSquared,
  minus,
  plus,
  plusScaled,
  scaled,
  splat,
  Vec3,
  withSignsOf,
  xyz,
} from '../../core/math/simd';
import { inParallel, PARTICLE_GRAIN } from '../../core/parallel';
import { space } from '../../core/plane';
import { ColliderKind } from '../../state/collider';
import { Cell, Liquid, Wall } from '../../state/liquid';
import { freePart } from '../../state/locks';
import { air, allSides, findCell, homes, outermostSides, outwardAt } from './cells';
import { hasObstacles, locateWall, Obstacle } from './obstacles';
import { castSegment, hit, nearPieces, obstaclesNear, Piece, piecesNear, RUN_OF_CELLS } from './pieces';

/** In cells. A centre that is this near to a solid counts as inside it. */
const SKIN: f32 = 0.004;

export function findWalls(liquid: Liquid): void {
  const cells = recordsOf(liquid.cells);
  const count = liquid.cells.count;
  const size = liquid.spacing;
  const last = hoisted(liquid.lastCell);
  const closed = hoisted(~liquid.openSides & allSides());
  const limit = liquid.limit;
  let near: List<usize> | null = null;
  liquid.walls.count = 0;
  for (let i = 0; i < count; i++) {
    const cell = cells[i];
    const bounded = outermostSides(cell.center, last) & closed;
    const center = scaled(cell.center, size);
    let pieces: Pool<Piece> | null = null;
    let closest: f32 = Infinity;
    let isSolid = false;
    let hasTriangles = false;
    if (i % RUN_OF_CELLS === 0) near = hasObstacles() ? obstaclesNearRun(liquid, i) : null;
    if (near !== null && near.count > 0) {
      pieces = piecesNear(center, splat(1.02 * size), nearPieces, near);
      for (let j = 0; j < pieces.count; j++) {
        const distance = pieces[j].distanceWithin(max<f32>(min<f32>(closest, 1.1), 1.1 * SKIN) * size) / size;
        closest = min(closest, distance);
        if (isTriangle(pieces[j].obstacle)) hasTriangles = true;
        else if (distance < 1.1 * SKIN) isSolid = true;
      }
    }
    cell.isCut = closest < 1.1;
    cell.clearance = closest;
    cell.isSolid = isSolid;
    for (let sides = cell.isCut ? allSides() : bounded; sides; sides &= sides - 1) {
      const side = ctz(sides);
      if (cell.isSolid) {
        cell.next[side] = cell;
        continue;
      }
      const outward = outwardAt(side);
      const isBounded = (bounded & (1 << side)) !== 0;
      const room: f32 = !isBounded ? 1 : side < 4 ? 0.5 : dot(minus(limit, cell.center), outward);
      const end = plusScaled(center, outward, room * size);
      if (
        closest < room + SKIN &&
        isBlocked(changetype<Pool<Piece>>(pieces), center, end, size, hasTriangles && side < 4 && !isBounded)
      ) {
        const along = dot(hit.normal, outward);
        const wall = addWall(liquid, cell, side, min<f32>(hit.share * room + SKIN, 1), along * along);
        wall.normal = hit.normal;
        locateWall(wall, hit.obstacle, plusScaled(center, outward, size / 2));
      } else if (isBounded) addWall(liquid, cell, side, room, 1);
    }
  }
  if (!hasObstacles()) return;
  // A line that grazes a solid may be blocked from only one end.
  for (let i = 0; i < count; i++) {
    const cell = cells[i];
    for (let sides = cell.isCut ? allSides() : 0; sides; sides &= sides - 1) {
      const side = ctz(sides);
      const beside = cell.next[side];
      if (beside === cell || beside === air || beside.next[side ^ 4] === cell) continue;
      const face = scaled(plusScaled(cell.center, outwardAt(side), 0.5), size);
      const pieces = piecesNear(face, splat(size), nearPieces, null);
      let closest = 0;
      let least: f32 = Infinity;
      for (let j = 0; j < pieces.count; j++) {
        const distance = pieces[j].distanceWithin(least);
        if (distance >= least) continue;
        least = distance;
        closest = j;
      }
      const wall = addWall(liquid, cell, side, beside.isSolid ? 1 : 0.5, 0);
      if (pieces.count > 0) locateWall(wall, pieces[closest].obstacle, face);
    }
  }
  inParallel(rehome, liquid.markers.count, PARTICLE_GRAIN, liquid);
}

function isTriangle(obstacle: Obstacle): bool {
  return obstacle.thing.kind === ColliderKind.Deformable;
}

/**
 * A line is tried against deformables from its lower end, whichever cell asks. Then both sides of a cloth press on the same
 * triangle. A vertex that felt only one of them would give way like a free surface.
 */
function isBlocked(pieces: Pool<Piece>, start: Vec3, end: Vec3, size: f32, isReversed: bool): bool {
  if (isReversed && castSegment(pieces, end, start, SKIN * size) && isTriangle(hit.obstacle)) {
    hit.share = max<f32>(1 - hit.share - 2 * SKIN, 0);
    return true;
  }
  return castSegment(pieces, start, end, SKIN * size) && !(isReversed && isTriangle(hit.obstacle));
}

function obstaclesNearRun(liquid: Liquid, first: i32): List<usize> {
  const cells = recordsOf(liquid.cells);
  let low = cells[first].center;
  let high = low;
  for (let i = first + 1, end = min(first + RUN_OF_CELLS, liquid.cells.count); i < end; i++) {
    low = f32x4.pmin(low, cells[i].center);
    high = f32x4.pmax(high, cells[i].center);
  }
  return obstaclesNear(liquid, low, high, 1.1);
}

function addWall(liquid: Liquid, cell: Cell, side: i32, distance: f32, alignment: f32): Wall {
  const wall = liquid.walls.add();
  wall.cell = cell;
  wall.side = side;
  wall.distance = distance;
  wall.alignment = alignment;
  wall.thing = null;

  cell.next[side] = cell;
  cell.inverseVolume /= 1 + surplusOf(wall);
  return wall;
}

/** The volume in cells between a wall and the face that stands for it. Each axis counts a slanting wall by its alignment. */
export function surplusOf(wall: Wall): f32 {
  return (wall.distance - 0.5) * wall.alignment;
}

/** The first nine are in the plane. */
function offsetOfNeighbor(index: i32): Vec3 {
  return f32x4(<f32>((index % 3) - 1), <f32>(((index / 3) % 3) - 1), <f32>(((index / 9 + 1) % 3) - 1), 0);
}

/** A marker that cannot see its cell's centre belongs to the nearest centre that it can see. */
function rehome(start: i32, end: i32, liquid: Liquid, _h: f64, _flags: i32): f64 {
  const cells = recordsOf(liquid.cells);
  const indices = changetype<Span<i32>>(homes.data);
  const size = liquid.spacing;
  const corners = space.isPlanar ? 4 : 8;
  const neighbors = space.isPlanar ? 9 : 27;
  let last = air;
  let pieces: Pool<Piece> | null = null;
  for (let i = start; i < end; i++) {
    const cell = cells[indices[i]];
    if (!cell.isCut) continue;
    const position = liquid.markers[i].position;
    if (!cell.isSolid && lengthSquared(minus(position, cell.center)) < cell.clearance * cell.clearance) continue;
    if (cell !== last) pieces = piecesNear(scaled(cell.center, size), splat(1.02 * size), nearPieces, null);
    last = cell;
    const toward = withSignsOf(minus(position, cell.center), splat(1));
    let least: f32 = Infinity;
    // The centres round it come first. From the tip of a wedge it may see none of those, and then all its cell's neighbours are tried.
    for (let k = 0; k < corners + neighbors && (k !== corners || least === Infinity); k++) {
      const center = plus(cell.center, xyz(k < corners ? freePart(~k, toward) : offsetOfNeighbor(k - corners)));
      const square = lengthSquared(minus(center, position));
      if (square >= least) continue;
      const index = k === 0 ? indices[i] : findCell(liquid, center);
      if (index < 0 || cells[index].isSolid) continue;
      if (castSegment(changetype<Pool<Piece>>(pieces), scaled(position, size), scaled(center, size), SKIN * size))
        continue;
      indices[i] = index;
      least = square;
      if (k === 0) break;
    }
  }
  return 0;
}
