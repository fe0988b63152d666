// Rays at ropes, cloths and the skins of soft bodies.

import { tangentAlong, tangentAt } from '../collision/surface';
import { solidB } from '../collision/sweep';
import { Deformable } from '../deformables/deformable';
import { locateVertex } from '../deformables/output';
import { PARTED } from '../deformables/tearing';
import { midpoint } from '../math/nearest';
import {
  across,
  cross,
  dot,
  length,
  lengthSquared,
  minus,
  perpendicular,
  scaled,
  unit,
  Vec3,
  wOf,
  zero,
} from '../math/simd';
import { Vector } from '../math/vector';
import { rightOf } from '../planar/plane';
import { SolidKind } from '../shapes/shape';
import { shownOf } from '../solids/skin';
import { world } from '../world';
import { query } from './query';

/** The ray is followed from where it passes the frame's origin, so that the vertices' numbers stay small. */
export function shootAtDeformable(target: Deformable): void {
  const body = shownOf(target);
  const viewer = Vector.scratch().setDifference(body.origin, query.position);
  const start = viewer.dot(query.direction);
  viewer.setBlend(query.position, 1, query.direction, start);
  const points = body.areas;
  for (let i = 0; i < body.vertexCount; i++) points[i] = locateVertex(body, i).narrowFrom(viewer);
  const direction = query.direction.narrow();
  for (let i = 0; i < body.triangleCount; i++) shootAtTriangle(target, body, i, start, direction);
  for (let i = 0; body.isRope && i < body.vertexCount - 1; i++)
    if (!(body.edgeStates[i] & PARTED)) shootAtSegment(body, i, start, direction);
}

/** Two triangles work out the same number for the edge that they share, so no ray slips between them. */
function sideOf(from: Vec3, to: Vec3, direction: Vec3): f32 {
  return dot(direction, cross(from, to));
}

function shootAtTriangle(target: Deformable, cloth: Deformable, index: i32, start: f64, direction: Vec3): void {
  const triangle = cloth.triangles[index];
  const a = cloth.areas[triangle.a];
  const b = cloth.areas[triangle.b];
  const c = cloth.areas[triangle.c];
  if (world.isPlanar) {
    // The triangle is a side of an outline.
    const normal = unit(rightOf(minus(b, a)));
    const slope = dot(normal, direction);
    const toA = dot(rightOf(direction), a);
    const toB = dot(rightOf(direction), b);
    if (slope === 0 || min(toA, toB) > 0 || max(toA, toB) < 0) return;
    const end = abs(toA) <= abs(toB) ? triangle.a : triangle.b;
    offer(target, end, start + dot(normal, a) / slope, scaled(normal, -copysign<f32>(1, slope)));
    return;
  }
  const flatA = across(a, direction);
  const flatB = across(b, direction);
  const flatC = across(c, direction);
  const ofA = sideOf(flatB, flatC, direction);
  const ofB = sideOf(flatC, flatA, direction);
  const ofC = sideOf(flatA, flatB, direction);
  const sum = ofA + ofB + ofC;
  if (sum === 0 || (min(ofA, min(ofB, ofC)) < 0 && max(ofA, max(ofB, ofC)) > 0)) return;
  const along = (ofA * dot(a, direction) + ofB * dot(b, direction) + ofC * dot(c, direction)) / sum;
  const nearest = abs(ofA) >= max(abs(ofB), abs(ofC)) ? triangle.a : abs(ofB) >= abs(ofC) ? triangle.b : triangle.c;
  offer(target, nearest, start + along, scaled(unit(cross(minus(b, a), minus(c, a))), -copysign<f32>(1, sum)));
}

function shootAtSegment(rope: Deformable, index: i32, start: f64, direction: Vec3): void {
  const from = rope.areas[index];
  const to = rope.areas[index + 1];
  const middle = midpoint(from, to);
  const radius = <f32>rope.clearance;
  const half = length(minus(to, from)) / 2;
  const reach = half + radius;
  if (lengthSquared(across(middle, direction)) > reach * reach) return;
  const capsule = solidB;
  capsule.kind = SolidKind.Capsule;
  capsule.radius = radius;
  capsule.core = f32x4(0, half, 0, 0);
  capsule.y = half > 0 ? unit(minus(to, from)) : f32x4(0, 1, 0, 0);
  capsule.x = perpendicular(capsule.y);
  capsule.z = cross(capsule.x, capsule.y);
  const entry = dot(middle, direction) - reach * 2;
  capsule.origin = minus(middle, scaled(direction, entry));
  const tangent = tangentAlong(capsule, zero(), tangentAt(capsule, zero()), scaled(direction, reach * 4), 0);
  const along = wOf(tangent) / -dot(tangent, direction);
  const point = scaled(direction, along);
  if (!(along > 0 && wOf(tangentAt(capsule, point)) < radius * 0.01)) return;
  offer(rope, dot(minus(point, capsule.origin), capsule.y) > 0 ? index + 1 : index, start + entry + along, tangent);
}

function offer(body: Deformable, vertex: i32, distance: f64, normal: Vec3): void {
  if (distance < 0 || distance > query.distance) return;
  query.hitAlong(changetype<usize>(body), distance, normal);
  query.vertex = 0;
  while (body.vertexOf[query.vertex] !== vertex) query.vertex++;
}
