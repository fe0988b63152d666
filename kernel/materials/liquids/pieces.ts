// The convex pieces of the obstacles near a cell, and casts against them.

import { List, Pool } from '../../core/collections';
import { recordsOf } from '../../core/hoisting';
import { dot, minus, negated, plus, scaled, splat, Vec3, withW, wOf, xyz } from '../../core/math/simd';
import { space } from '../../core/plane';
import { boxesOverlap } from '../../geometry/bounds';
import { FirstHit } from '../../geometry/collision/first-hit';
import { SupportPlane, supportPlaneAlong, supportPlaneAt } from '../../geometry/collision/support-plane';
import { Convex } from '../../geometry/shapes/convex';
import { ConvexKind } from '../../geometry/shapes/shape';
import { ColliderKind } from '../../state/collider';
import { Liquid } from '../../state/liquid';
import { Mass } from '../../state/mass';
import { Obstacle, obstacles, obstacleTree } from './obstacles';
import { reachOf } from './things';

@unmanaged
export class Piece extends Convex {
  obstacle: Obstacle;
  /** A support plane, with the height of the point that it was found for. */
  plane: SupportPlane;
  point: Vec3;

  /** To the point that it was found for. Beyond a limit it may be too small, but not under that. */
  distanceWithin(limit: f32): f32 {
    const least = wOf(this.plane);
    return this.kind === ConvexKind.Triangle && least < limit ? wOf(supportPlaneAt(this, this.point)) : least;
  }

  /** No more than the distance to another point. */
  heightOf(point: Vec3): f32 {
    return wOf(this.plane) + dot(this.plane, minus(point, this.point));
  }

  /** Of a triangle, whether its box is clear of a segment's. @inline */
  liesBeside(start: Vec3, end: Vec3, clearance: f32): bool {
    const a = this.a;
    const b = this.b;
    const c = this.c;
    const low = minus(f32x4.pmin(a, f32x4.pmin(b, c)), splat(clearance));
    const high = plus(f32x4.pmax(a, f32x4.pmax(b, c)), splat(clearance));
    return !boxesOverlap(low, high, f32x4.pmin(start, end), f32x4.pmax(start, end));
  }

  /** Of a triangle, the support plane that it lies in. */
  faceTowards(point: Vec3): SupportPlane {
    const height = dot(this.y, minus(point, this.a));
    const face = withW(this.y, height);
    return height < 0 && !this.isGround ? negated(face) : face;
  }
}

/** For the cell in hand. */
export const nearPieces = scratch<Pool<Piece>>();

/** So many cells, which mostly lie in a row, are first tried against the obstacles together. */
export const RUN_OF_CELLS = 16;

/** The obstacles whose boxes come within a margin of that of a run of cells, each as its index + 1. Both are in cells. */
export function obstaclesNear(liquid: Liquid, low: Vec3, high: Vec3, margin: f32): List<usize> {
  return obstacleTree[0].collect(
    scaled(minus(low, splat(margin)), liquid.spacing),
    scaled(plus(high, splat(margin)), liquid.spacing),
    scratch<List<usize>>(),
  );
}

/** The tree is quicker than a list of more obstacles than this. */
const LONGEST_LIST = 16;

/** The pieces that may reach into a box about a point, in place of what a pool holds. `known` are the obstacles near a larger box. */
export function piecesNear(point: Vec3, half: Vec3, pieces: Pool<Piece>, known: List<usize> | null): Pool<Piece> {
  const low = minus(point, half);
  const high = plus(point, half);
  const found = known !== null && known.count <= LONGEST_LIST ? known : obstacleTree[0].query(low, high);
  pieces.count = 0;
  for (let i = 0; i < found.count; i++) {
    const obstacle = obstacles[<i32>found[i] - 1];
    if (boxesOverlap(low, high, obstacle.low, obstacle.high)) addPieces(obstacle, point, half, pieces);
  }
  return pieces;
}

/** By the box along its own axes, which is far closer than the tree's once it has turned. @inline */
function missesShape(obstacle: Obstacle, point: Vec3, half: Vec3): bool {
  const shape = obstacle.shape;
  if (shape.tree || shape.isPlane) return false;
  const offset = f32x4.abs(minus(obstacle.localize(point), shape.middle));
  return v128.any_true(xyz(f32x4.gt(offset, plus(shape.half, obstacle.inwardExtents(half)))));
}

function addPieces(obstacle: Obstacle, point: Vec3, half: Vec3, pieces: Pool<Piece>): void {
  const thing = obstacle.thing;
  const frame = obstacle.after;
  const reach = plus(half, splat(obstacle.travel));
  const isBody = thing.kind === ColliderKind.Body;
  if (isBody && missesShape(obstacle, point, reach)) return;
  const numbers = isBody ? obstacle.piecesNear(point, reach) : null;
  for (let i = 0, count = numbers ? numbers.count : 1; i < count; i++) {
    const piece = pieces.add();
    piece.obstacle = obstacle;
    piece.isGround = false;
    if (numbers) obstacle.piece(<i32>numbers[i] - 1, piece);
    else if (thing.kind === ColliderKind.Deformable) {
      piece.setTriangle(
        frame.origin,
        plus(frame.origin, frame.x),
        plus(frame.origin, space.isPlanar ? frame.x : frame.y),
      );
    } else {
      piece.kind = ConvexKind.Sphere;
      piece.radius = reachOf(changetype<Mass>(thing));
      piece.origin = frame.origin;
    }
    piece.point = point;
    // On a smooth mesh, a triangle's own plane rules out the most, and costs the least.
    piece.plane = piece.kind === ConvexKind.Triangle ? piece.faceTowards(point) : supportPlaneAt(piece, point);
    if (!(wOf(piece.plane) < dot(f32x4.abs(piece.plane), half) + obstacle.travel)) pieces.count--;
  }
}

@unmanaged
class Hit extends FirstHit {
  /** Where the obstacle has taken the segment's start. */
  start: Vec3;
  obstacle: Obstacle;
}

export const hit = scratch<Hit>();

/** Whether a segment comes within a clearance of a piece, in that piece's own frame. The first such place is left in `hit`. */
export function castSegment(pieces: Pool<Piece>, start: Vec3, end: Vec3, clearance: f32): bool {
  hit.share = 2;
  const records = recordsOf(pieces);
  for (let i = 0, count = pieces.count; i < count; i++) {
    const piece = records[i];
    const from = piece.obstacle.carry(start);
    if (piece.heightOf(end) >= clearance && piece.heightOf(from) >= clearance) continue;
    if (piece.kind === ConvexKind.Triangle && !piece.isGround && piece.liesBeside(from, end, clearance)) continue;
    const move = minus(end, from);
    const closest = supportPlaneAt(piece, from);
    if (dot(closest, move) >= clearance - wOf(closest)) continue;
    if (!hit.takeIfEarlier(supportPlaneAlong(piece, from, closest, move, clearance), move, clearance)) continue;
    hit.start = from;
    hit.obstacle = piece.obstacle;
  }
  return hit.share < 2;
}
