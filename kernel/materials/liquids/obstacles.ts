// What is in a liquid's way, in metres from its origin: bodies, balls, and the triangles of deformables.

import { List, Pool, Span } from '../../core/collections';
import { Frame } from '../../core/math/frame';
import { mix, mixPoint } from '../../core/math/hash';
import { midpoint, nearestWeights } from '../../core/math/nearest';
import { Rotation } from '../../core/math/rotation';
import {
  cross,
  dot,
  length,
  lengthSquared,
  minus,
  negated,
  plus,
  plusScaled,
  scaled,
  splat,
  unit,
  Vec3,
  xyz,
} from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { rightOf, space } from '../../core/plane';
import { boxesOverlap, HORIZON, highBound, lowBound } from '../../geometry/bounds';
import { Placement } from '../../geometry/shapes/placement';
import { Tree } from '../../geometry/tree';
import { Body, nobody } from '../../state/body';
import { Collider, ColliderKind } from '../../state/collider';
import { Deformable } from '../../state/deformables/deformable';
import { Liquid, Wall } from '../../state/liquid';
import { Mass } from '../../state/mass';
import { highestPlace, lowestPlace } from './cells';
import { isSmall, reachOf, thingsNear } from './things';

/** It is placed as it is at the end of a span of time. */
@unmanaged
export class Obstacle extends Placement {
  /** Its centre and axes then. A triangle's are its first corner, two edges and its normal. */
  @embed after: Frame;
  /** The same at the span's start, with the dual axes. */
  @embed before: Frame;
  thing: Collider;
  triangle: i32;
  /** The furthest that a point of it moves. */
  travel: f32;
  /** The box of all its places. */
  low: Vec3;
  high: Vec3;

  /** Where it takes a point that moves with it. */
  carry(point: Vec3): Vec3 {
    if (this.travel === 0) return point;
    return plus(this.after.origin, this.after.outward(this.before.inward(minus(point, this.before.origin))));
  }
}

export const obstacles = persistent<Pool<Obstacle>>();
export const obstacleTree = persistent<Span<Tree>>(4);
/** Ropes, and the bodies and balls that are too narrow to be obstacles. */
export const smallThings = persistent<List<Collider>>();

export function hasObstacles(): bool {
  return obstacles.count > 0;
}

/**
 * `from` and `to` are shares of the way that the things have come in this step. Markers may go `margin` cells past their box.
 * Returns a hash of which obstacles there are, and where.
 */
export function placeObstacles(liquid: Liquid, from: f64, to: f64, margin: f32): u64 {
  const things = thingsNear(liquid, margin * liquid.spacing);
  const tree = obstacleTree[0];
  // The walls of a tank often lie along the bounds, which do their work for less.
  const low = scaled(f32x4.pmax(minus(liquid.least, splat(margin + 1)), lowestPlace(liquid)), liquid.spacing);
  const high = scaled(f32x4.pmin(plus(liquid.most, splat(margin + 1)), highestPlace(liquid)), liquid.spacing);
  let digest: u64 = 1;
  obstacles.count = smallThings.count = 0;
  tree.clear();
  for (let i = 0; i < things.count; i++) {
    const thing = things[i];
    if (isSmall(thing, liquid)) {
      smallThings.push(thing);
      continue;
    }
    const count = thing.kind === ColliderKind.Deformable ? changetype<Deformable>(thing).triangleCount : 1;
    for (let j = 0; j < count; j++) {
      const obstacle = obstacles.add();
      obstacle.thing = thing;
      obstacle.triangle = j;
      place(obstacle, liquid, from, obstacle.before);
      const box = place(obstacle, liquid, to, obstacle.after);
      const half = plus(box[1], splat(invertStart(obstacle)));
      const frame = obstacle.after;
      const isClear =
        thing.kind === ColliderKind.Body && changetype<Body>(thing).shape.isPlane
          ? dot(frame.y, minus(midpoint(low, high), obstacle.origin)) > dot(f32x4.abs(frame.y), minus(high, low)) / 2
          : !boxesOverlap(low, high, minus(box[0], half), plus(box[0], half));
      // A torn triangle has no normal.
      if (isClear || lengthSquared(frame.z) === 0) {
        obstacles.count--;
        continue;
      }
      obstacle.low = lowBound(box[0], half);
      obstacle.high = highBound(box[0], half);
      tree.add(obstacle.low, obstacle.high, obstacles.count);
      digest = mixPoint(mixPoint(mixPoint(mix(digest, thing.serial), frame.origin), frame.x), frame.y);
    }
  }
  tree.build();
  return digest;
}

/** Sets a frame to its pose at a share of the step, and returns the middle and the half extents of its box. */
function place(obstacle: Obstacle, liquid: Liquid, share: f64, frame: Frame): Span<Vec3> {
  const box = scratch<Span<Vec3>>(32);
  const thing = obstacle.thing;
  if (thing.kind === ColliderKind.Deformable) {
    const body = changetype<Deformable>(thing);
    const triangle = body.triangles[obstacle.triangle];
    const a = vertexPlace(body, triangle.a, liquid, share);
    const b = vertexPlace(body, triangle.b, liquid, share);
    const c = vertexPlace(body, triangle.c, liquid, share);
    frame.origin = a;
    frame.x = minus(b, a);
    frame.y = space.isPlanar ? unit(rightOf(frame.x)) : minus(c, a);
    frame.z = unit(cross(frame.x, frame.y));
    const least = f32x4.pmin(a, f32x4.pmin(b, c));
    box[0] = midpoint(least, f32x4.pmax(a, f32x4.pmax(b, c)));
    box[1] = minus(box[0], least);
    return box;
  }
  const body = changetype<Body>(thing);
  const isBody = thing.kind === ColliderKind.Body;
  const back = (isBody ? body.isAwake : !thing.isAsleep) ? 1 - share : 0;
  const offset = Vector.scratch().setDifference(body.position, liquid.origin);
  const rotation = Rotation.scratch().copy(isBody ? body.rotation : nobody.rotation);
  if (back > 0) offset.addScaled(Vector.scratch().setDifference(body.savedPosition, body.position), back);
  if (back > 0 && isBody) {
    const turn = Rotation.scratch().setInverse(rotation);
    rotation.turn(turn.setProduct(body.savedRotation, turn).toTurn(Vector.scratch()), back);
  }
  frame.setRotation(rotation);
  box[0] = frame.origin = offset.narrow();
  box[1] = splat(reachOf(body));
  if (!isBody) return box;
  const shape = body.shape;
  obstacle.set(shape, offset, rotation);
  box[0] = plus(box[0], frame.outward(shape.middle));
  box[1] = shape.isPlane ? splat(HORIZON) : frame.outwardExtents(shape.half);
  return box;
}

function vertexPlace(body: Deformable, index: i32, liquid: Liquid, share: f64): Vec3 {
  const now = xyz(plus(body.vertices[index].position, body.origin.narrowFrom(liquid.origin)));
  if (!body.isStepping) return now;
  const before = xyz(plus(body.savedVertices[index].position, body.savedRecord.origin.narrowFrom(liquid.origin)));
  return plusScaled(now, minus(before, now), <f32>(1 - share));
}

/** Finds its `travel` and returns that, and gives `before` its dual axes. */
function invertStart(obstacle: Obstacle): f32 {
  const before = obstacle.before;
  const after = obstacle.after;
  const x = before.x;
  const y = before.y;
  const z = before.z;
  const thing = obstacle.thing;
  const reach = thing.kind === ColliderKind.Body ? min<f32>(reachOf(changetype<Mass>(thing)), 1e4) : <f32>1;
  const swing = length(minus(after.x, x)) + length(minus(after.y, y));
  const volume = dot(cross(x, y), z);
  before.x = scaled(cross(y, z), 1 / volume);
  before.y = scaled(cross(z, x), 1 / volume);
  before.z = scaled(cross(x, y), 1 / volume);
  obstacle.travel = volume > 0 ? length(minus(after.origin, before.origin)) + swing * reach : 0;
  return obstacle.travel;
}

/** Sets the thing and the place of a wall that is at a point of an obstacle. */
export function locateWall(wall: Wall, obstacle: Obstacle, point: Vec3): void {
  const frame = obstacle.after;
  const corner = minus(frame.origin, point);
  wall.thing = obstacle.thing;
  wall.triangle = obstacle.triangle;
  wall.place =
    obstacle.thing.kind === ColliderKind.Deformable
      ? nearestWeights(corner, plus(corner, frame.x), plus(corner, space.isPlanar ? frame.x : frame.y))
      : negated(corner);
}
