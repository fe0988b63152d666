// Finds the ground of each wheel, once in a frame. A wheel is a sphere with its sides cut off at the tyre's width. It is lowered
// along its suspension at the place that it will have reached at the frame's end, and stops on a tangent plane.

import { List, Pool } from '../../core/collections';
import { Frame } from '../../core/math/frame';
import {
  anyAxis,
  cross,
  dot,
  length,
  minus,
  minusTimes,
  plus,
  plusScaled,
  positive,
  scaled,
  splat,
  Vec3,
  withW,
  wOf,
  xyz,
  zero,
} from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { PRECISION } from '../../core/tolerances';
import { HORIZON } from '../../geometry/bounds';
import { separation } from '../../geometry/collision/separation';
import { SupportPlane, supportPlaneAt } from '../../geometry/collision/support-plane';
import { Convex } from '../../geometry/shapes/convex';
import { Corners } from '../../geometry/shapes/corners';
import { Placement } from '../../geometry/shapes/placement';
import { ConvexKind } from '../../geometry/shapes/shape';
import { Body } from '../../state/body';
import { rigid } from '../../state/rigid-system';
import { Vehicle, Wheel } from '../../state/vehicle';

/** A wheel looks this many radii beyond full droop, for what the frame's prediction may miss. */
export const CAST_MARGIN: f32 = 0.1;
/** The cosine of the angle from the suspension past which a surface is a wall. */
export const STEEPEST: f32 = 0.3;
const MOST_ADVANCES = 12;
/**
 * Wheels pass through a loose body of less than this share of the chassis's mass. Under a tyre it would tumble out from under
 * its tangent plane within the frame, and be flung.
 */
const LIGHTEST: f64 = 1.0 / 2000;

/** One wheel, as the chassis's centre sees it. */
@unmanaged
class WheelCast {
  /** The hub at full droop, and unit vectors up the suspension and along the axle. */
  hub: Vec3;
  up: Vec3;
  axle: Vec3;
  /** The compression that it sets out from. */
  start: f32;
  radius: f32;
  halfWidth: f32;
  wheel: Wheel;
  ground: Body;
}

const cast = scratch<WheelCast>();
const placed = scratch<Placement>();

/** Sets each wheel's `ground`, `plane` and `reached`. The chassis's box holds its wheels, so its pairs are all that they can meet. */
export function castWheels(vehicle: Vehicle): void {
  const chassis = vehicle.chassis;
  const frame = scratch<Frame>();
  const horizon = <f32>rigid.horizon;
  frame.setRotation(chassis.rotation);
  cast.up = frame.y;
  for (let i = 0; i < 4 * vehicle.batchCount; i++) {
    const wheel = vehicle.wheels[i];
    wheel.ground = wheel.wall = null;
    wheel.piece = -1;
    wheel.plane = withW(frame.y, -HORIZON);
    wheel.reached = -HORIZON;
  }
  for (let i = 0; i < chassis.pairs.count; i++) {
    const ground = chassis.pairs[i].other(chassis);
    const isLoose = ground.isDynamic && ground.joints.count + ground.linkCount + ground.attachmentCount === 0;
    if (chassis.pairs[i].isSensor || ground.character !== 0 || (isLoose && ground.mass < LIGHTEST * chassis.mass))
      continue;
    let velocity = chassis.velocity.narrow();
    let spin = chassis.spin.narrow();
    if (ground.isAwake) {
      const arm = Vector.scratch().setDifference(chassis.position, ground.position);
      velocity = chassis.velocity.narrowFrom(ground.velocityAt(arm, Vector.scratch()));
      spin = chassis.spin.narrowFrom(ground.spin);
    }
    ground.seenFrom(chassis.position, placed);
    cast.ground = ground;
    for (let j = 0; j < vehicle.wheelCount; j++) {
      const wheel = vehicle.wheels[j];
      const hub = frame.outward(wheel.hub.narrow());
      const move = scaled(plus(velocity, cross(spin, hub)), horizon);
      const lift = dot(move, frame.y);
      cast.wheel = wheel;
      cast.hub = plus(hub, move);
      cast.axle = plusScaled(scaled(frame.x, <f32>wheel.heading.z), frame.z, -(<f32>wheel.heading.x));
      cast.radius = <f32>wheel.radius;
      cast.halfWidth = <f32>wheel.width / 2;
      // The cast covers the travel both at the start of the frame and at its end.
      cast.start = <f32>wheel.length + max<f32>(-lift, 0);
      if (wheel.ground === null) wheel.reached = -max<f32>(lift, 0) - CAST_MARGIN * cast.radius;
      castAtPieces();
    }
  }
  // A wheel with no ground leans on a wall, as if that were only just not too steep. So a vehicle on its side lies on its wheels.
  for (let i = 0; i < vehicle.wheelCount; i++) {
    const wheel = vehicle.wheels[i];
    if (wheel.ground !== null || wheel.wall === null) continue;
    wheel.ground = wheel.wall;
    wheel.plane = wheel.wallPlane;
    wheel.reached = wheel.wallDepth / STEEPEST;
  }
}

function castAtPieces(): void {
  if (placed.shape.tree === null) {
    castAtPiece(0);
    return;
  }
  const half = (cast.start - cast.wheel.reached) / 2;
  const middle = plusScaled(cast.hub, cast.up, cast.start - half);
  // The bounding box of a disc, thickened along its axle.
  const disc = f32x4.sqrt(positive(minusTimes(splat(1), cast.axle, cast.axle)));
  const tyre = f32x4.pmin(
    splat(cast.radius),
    plusScaled(scaled(disc, cast.radius), f32x4.abs(cast.axle), cast.halfWidth),
  );
  const pieces = placed.piecesNear(middle, plusScaled(tyre, f32x4.abs(cast.up), abs(half)));
  if (placed.shape.mesh) castAtTriangles(pieces);
  else for (let i = 0; i < pieces.count; i++) castAtPiece(<i32>pieces[i] - 1);
}

/** The triangle under the hub comes first. Most of the others then lie wholly behind the plane that it has given. */
function castAtTriangles(pieces: List<usize>): void {
  const wheel = cast.wheel;
  const triangles = scratch<Pool<Corners>>();
  const hub = placed.inward(minus(cast.hub, placed.origin));
  const up = placed.inward(cast.up);
  let first = -1;
  triangles.resize(pieces.count);
  for (let i = 0; i < pieces.count; i++) {
    const corners = triangles[i].load(placed, <i32>pieces[i] - 1, hub);
    if (first < 0 && surrounds(corners, zero(), up)) first = i;
  }
  if (first >= 0) castAtTriangle(<i32>pieces[first] - 1, triangles[first], up);
  const normal = placed.inward(xyz(wheel.plane));
  const tread = wheel.reached * dot(normal, up) - cast.radius * (1 - PRECISION);
  for (let i = 0; i < pieces.count; i++)
    if (i !== first && triangles[i].reachAlong(normal) > tread) castAtTriangle(<i32>pieces[i] - 1, triangles[i], up);
}

/** Whether a line passes through a triangle, from either side. */
function surrounds(corners: Corners, point: Vec3, direction: Vec3): bool {
  const a = minus(corners.a, point);
  const b = minus(corners.b, point);
  const c = minus(corners.c, point);
  const sides = f32x4(dot(cross(a, b), direction), dot(cross(b, c), direction), dot(cross(c, a), direction), 0);
  const signs = i32x4.bitmask(sides);
  return signs === 0 || signs === 7;
}

/** A touch on its face has a closed form, and no other touch can come before that. `up` is along the mesh's axes. */
function castAtTriangle(index: i32, corners: Corners, up: Vec3): void {
  const face = cross(minus(corners.b, corners.a), minus(corners.c, corners.a));
  const normal = scaled(face, copysign<f32>(1, dot(face, up)) / length(face));
  const cosine = dot(normal, up);
  const height = cast.radius + dot(normal, corners.a);
  if (cosine >= STEEPEST && height <= cast.start * cosine) {
    if (!(height > cast.wheel.reached * cosine)) return;
    const compression = height / cosine;
    const outward = placed.outward(normal);
    if (surrounds(corners, scaled(up, compression), normal) && isOnTread(outward)) {
      land(index, outward, compression);
      return;
    }
  }
  castAtPiece(index);
}

function isOnTread(normal: Vec3): bool {
  return abs(dot(normal, cast.axle)) * cast.radius <= cast.halfWidth;
}

function land(piece: i32, normal: Vec3, compression: f32): void {
  const wheel = cast.wheel;
  if (!cast.ground.isSolidTowards(normal)) return;
  wheel.ground = cast.ground;
  wheel.piece = piece;
  wheel.reached = compression;
  wheel.plane = withW(normal, dot(normal, plusScaled(cast.hub, cast.up, compression)));
}

/**
 * The gap is a convex function of the compression, so Newton's method closes in on the first touch from above, even from a
 * start inside the piece. If the sphere would touch beyond the tyre's side, the cylinder between its two rims goes on.
 */
function castAtPiece(index: i32): void {
  const wheel = cast.wheel;
  const piece = placed.piece(index, scratch<Convex>());
  let compression = cast.start;
  let isOnRim = false;
  for (let i = 1; i <= MOST_ADVANCES; i++) {
    const center = plusScaled(cast.hub, cast.up, compression);
    const plane = isOnRim ? separationOfRims(center, piece) : supportPlaneAt(piece, center);
    const gap = isOnRim ? wOf(plane) : wOf(plane) - cast.radius;
    const cosine = dot(plane, cast.up);
    if (cosine < STEEPEST && wheel.ground === null && !cast.ground.isOneWay) noteWall(piece);
    if (cosine < STEEPEST || (i === 1 && gap < 0 && cast.ground.isOneWay)) return;
    compression -= gap / cosine;
    if (!(compression > wheel.reached)) return;
    const hasArrived = abs(gap) <= PRECISION * cast.radius || (!isOnRim && isOnFace(piece, plane, compression));
    if (i === MOST_ADVANCES || (hasArrived && (isOnRim || isOnTread(plane)))) {
      land(index, plane, compression);
      return;
    }
    if (hasArrived) isOnRim = true;
  }
}

function noteWall(piece: Convex): void {
  const wheel = cast.wheel;
  const least = wheel.wall ? wheel.wallDepth : -CAST_MARGIN * cast.radius;
  let plane = supportPlaneAt(piece, cast.hub);
  let depth = cast.radius - wOf(plane);
  if (depth > least && !isOnTread(plane)) {
    plane = separationOfRims(cast.hub, piece);
    depth = -wOf(plane);
  }
  if (!(depth > least && abs(dot(plane, cast.up)) < STEEPEST)) return;
  wheel.wall = cast.ground;
  wheel.wallDepth = depth;
  wheel.wallPlane = withW(plane, dot(plane, cast.hub) + depth);
}

/** A quick test of whether the point at which the sphere touches a support plane is on the piece itself. */
function isOnFace(piece: Convex, normal: Vec3, compression: f32): bool {
  if (piece.kind !== ConvexKind.Box) return piece.kind === ConvexKind.Plane;
  const point = plusScaled(plusScaled(minus(cast.hub, piece.origin), cast.up, compression), normal, -cast.radius);
  const outside = minus(f32x4.abs(piece.inward(point)), piece.core);
  return !anyAxis(f32x4.gt(outside, splat(PRECISION * cast.radius)));
}

function separationOfRims(center: Vec3, piece: Convex): SupportPlane {
  const tyre = scratch<Convex>();
  const rim = sqrt(cast.radius * cast.radius - cast.halfWidth * cast.halfWidth);
  tyre.kind = ConvexKind.Cylinder;
  tyre.core = f32x4(rim, cast.halfWidth, rim, 0);
  tyre.origin = center;
  tyre.x = cast.up;
  tyre.y = cast.axle;
  tyre.z = cross(cast.up, cast.axle);
  return separation(tyre, piece, cast.radius, zero());
}
