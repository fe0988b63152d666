// Distances to shapes by closed forms and by brute force, with three.js for triangles.
import { type Body, type Shape, Vec3 } from 'hookean';
import { Triangle, Vector3 } from 'three';
import { highest, lowest } from './motion.ts';
import { pointsOf } from './sheets.ts';

function beyond(gaps: number[]): number {
  return highest(gaps) < 0 ? highest(gaps) : Math.hypot(...gaps.map((gap) => Math.max(gap, 0)));
}

function fromTriangles(
  { positions, indices }: { positions: ArrayLike<number>; indices: ArrayLike<number> },
  point: Vector3,
): number {
  const triangle = new Triangle();
  const line = new Vector3();
  const normal = new Vector3();
  let least = Infinity;
  let facing = 0;
  for (let i = 0; i < indices.length; i += 3) {
    triangle.a.fromArray(positions, 3 * indices[i]);
    triangle.b.fromArray(positions, 3 * indices[i + 1]);
    triangle.c.fromArray(positions, 3 * indices[i + 2]);
    const distance = triangle.closestPointToPoint(point, line).sub(point).length();
    if (distance > least + 1e-12) continue;
    // Of triangles that tie at an edge, the one that faces the point most squarely tells the side.
    const side = -triangle.getNormal(normal).dot(line);
    if (distance < least - 1e-12 || Math.abs(side) > Math.abs(facing)) facing = side;
    least = Math.min(least, distance);
  }
  return facing < 0 ? -least : least;
}

function localGap(shape: Shape, p: Vec3): number {
  switch (shape.type) {
    case 'plane':
      return p.y;
    case 'sphere':
      return p.length() - shape.radius;
    case 'capsule':
      return Math.hypot(p.x, Math.max(Math.abs(p.y) - shape.height / 2, 0), p.z) - shape.radius;
    case 'cylinder':
      return beyond([Math.hypot(p.x, p.z) - shape.radius, Math.abs(p.y) - shape.height / 2]);
    case 'box':
      return beyond((['x', 'y', 'z'] as const).map((axis) => Math.abs(p[axis]) - shape.size[axis] / 2));
    case 'compound':
      return lowest(
        shape.parts.map((part) => localGap(part.shape, part.rotation.conjugate().rotate(p.subtract(part.position)))),
      );
    default:
      return fromTriangles(shape, new Vector3().copy(p));
  }
}

/** The distance from a body's surface to a point; negative inside, or behind the nearest triangle. */
export function clearance(body: Body, point: Vec3): number {
  return localGap(body.shape, body.rotation.conjugate().rotate(point.subtract(body.position)));
}

/** The same, for a shape whose triangles stop things from both sides. */
export function gapTo(body: Body, point: Vec3): number {
  return 'indices' in body.shape ? Math.abs(clearance(body, point)) : clearance(body, point);
}

/** The way out of a body, at a point that is clear of it. */
export function outwardAt(body: Body, point: Vec3): Vec3 {
  const slope = (axis: Vec3) => gapTo(body, point.addScaled(axis, 1e-7)) - gapTo(body, point.addScaled(axis, -1e-7));
  return Vec3.from([Vec3.X, Vec3.Y, Vec3.Z].map(slope)).normalize();
}

/** How far a ball goes before it touches a body, by steps that are each known to be clear. Infinity for a miss. */
export function march(body: Body, from: Vec3, direction: Vec3, radius: number, limit = 20): number {
  for (let distance = 0; distance < limit; ) {
    const gap = gapTo(body, from.addScaled(direction, distance)) - radius;
    if (gap < 1e-8) return distance;
    distance += gap;
  }
  return Infinity;
}

function localReach(shape: Shape, d: Vec3): number {
  switch (shape.type) {
    case 'plane':
      return Infinity;
    case 'sphere':
      return shape.radius;
    case 'capsule':
      return shape.radius + (Math.abs(d.y) * shape.height) / 2;
    case 'cylinder':
      return shape.radius * Math.hypot(d.x, d.z) + (Math.abs(d.y) * shape.height) / 2;
    case 'box':
      return shape.size.dot(d.max(d.negate())) / 2;
    case 'compound':
      return highest(
        shape.parts.map((part) => part.position.dot(d) + localReach(part.shape, part.rotation.conjugate().rotate(d))),
      );
    default:
      return highest(pointsOf(shape.positions).map((point) => point.dot(d)));
  }
}

/** The largest coordinate of any point of a body along a unit vector. */
export function reachOf(body: Body, direction: Vec3): number {
  return body.position.dot(direction) + localReach(body.shape, body.rotation.conjugate().rotate(direction));
}

export function bottomOf(body: Body): number {
  return -reachOf(body, Vec3.Y.negate());
}

/** A unit vector, with every direction as likely as any other. */
export function randomDirection(random: () => number): Vec3 {
  const [y, turn] = [2 * random() - 1, 2 * Math.PI * random()];
  return new Vec3(Math.sqrt(1 - y * y) * Math.cos(turn), y, Math.sqrt(1 - y * y) * Math.sin(turn));
}
