// A convex piece in f64. Contacts make do with f32 about a nearby point, but a query may set a millimetre against a
// kilometre, or come from a million times its target's size away.

import { Frame } from '../../core/math/frame';
import { Rotation } from '../../core/math/rotation';
import { dot, plus, splat, Vec3, wOf } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { ConvexKind, Hull, Mesh, Shape } from '../shapes/shape';

/** A core shape, inflated by a radius. A 2D capsule is a capsule here, and any other polygon a hull. */
@unmanaged
export class ExactConvex {
  kind: ConvexKind;
  hull: Hull;
  @embed position: Vector;
  @embed rotation: Rotation;
  /** Whether `rotation` changes nothing, as for most pieces in their own shape's frame. */
  isUpright: bool;
  /** Otherwise, its own axes. GJK rotates many directions, and a matrix does that faster than a quaternion. */
  @embed axisX: Vector;
  @embed axisY: Vector;
  @embed axisZ: Vector;
  /** Half extents of the core's local bounding box. */
  @embed half: Vector;
  radius: f64;
  thickness: f64;
  /** What a hull's vertices are multiplied by. */
  scale: f64;
  /** A triangle's corners, which need no position or rotation. */
  @embed a: Vector;
  @embed b: Vector;
  @embed c: Vector;

  /** Becomes a piece of a shape, in that shape's frame. */
  set(shape: Shape, index: i32): ExactConvex {
    if (shape.mesh) return this.setTriangle(changetype<Mesh>(shape.mesh), index);
    const part = shape.parts[index];
    this.kind = <ConvexKind>part.kind;
    this.hull = changetype<Hull>(part.hull);
    this.position.copy(part.position);
    this.setRotation(part.rotation);
    this.radius = part.radius;
    this.thickness = part.thickness;
    this.scale = 1;
    if (part.hull) this.half.widen(part.core);
    else this.half.copy(part.halfExtents);
    if (this.kind !== ConvexKind.Polygon) return this;
    this.kind = part.radius > 0 ? ConvexKind.Capsule : ConvexKind.Hull;
    this.half.z = 0;
    return this;
  }

  private setTriangle(mesh: Mesh, index: i32): ExactConvex {
    this.kind = ConvexKind.Triangle;
    this.radius = mesh.radius;
    this.position.copy(this.a.widen(mesh.cornerAt(3 * index)));
    this.b.widen(mesh.cornerAt(3 * index + 1));
    this.c.widen(mesh.cornerAt(3 * index + 2));
    return this;
  }

  setRotation(q: Rotation): void {
    this.rotation.copy(q);
    this.isUpright = this.kind === ConvexKind.Sphere || abs(q.x) + abs(q.y) + abs(q.z) === 0;
    if (this.isUpright) return;
    const x = q.x;
    const y = q.y;
    const z = q.z;
    const w = q.w;
    this.axisX.set(1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y));
    this.axisY.set(2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x));
    this.axisZ.set(2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y));
  }

  /** A rope's segment is a triangle with its far end twice, and a radius. */
  get isRope(): bool {
    return this.kind === ConvexKind.Triangle && this.radius > 0;
  }

  /** An approximate bounding radius about `position`. */
  get size(): f64 {
    if (this.kind === ConvexKind.Triangle) return max(this.a.distanceTo(this.b), this.a.distanceTo(this.c));
    return this.half.length() + this.radius;
  }

  /** Moves the surface inward by this fraction of the thickness. */
  shrink(share: f64): void {
    const depth = share * this.thickness;
    if (this.radius > depth) this.radius -= depth;
    else if (this.kind === ConvexKind.Hull) this.scale -= 2 * share;
    else this.half.set(this.half.x - depth, this.half.y - depth, this.half.z - depth);
  }

  /** Transforms a point from the parent frame to the local frame. */
  localize(point: Vector, out: Vector): Vector {
    return this.inward(out.setDifference(point, this.position), out);
  }

  /** Rotates a direction from the parent frame to the local frame. `outward` is the inverse. */
  inward(direction: Vector, out: Vector): Vector {
    if (this.isUpright) return out.copy(direction);
    return out.set(direction.dot(this.axisX), direction.dot(this.axisY), direction.dot(this.axisZ));
  }

  outward(direction: Vector, out: Vector): Vector {
    if (this.isUpright) return out.copy(direction);
    const z = direction.z;
    return out.setBlend(this.axisX, direction.x, this.axisY, direction.y).addScaled(this.axisZ, z);
  }

  /** The core's support point: the furthest along a direction. */
  support(direction: Vector, out: Vector): Vector {
    const kind = this.kind;
    if (kind === ConvexKind.Sphere) return out.copy(this.position);
    if (kind === ConvexKind.Triangle) {
      const toA = direction.dot(this.a);
      const toB = direction.dot(this.b);
      const toC = direction.dot(this.c);
      return out.copy(toA >= max(toB, toC) ? this.a : toB >= toC ? this.b : this.c);
    }
    const half = this.half;
    if (kind === ConvexKind.Capsule && !this.isUpright)
      return out.setBlend(this.position, 1, this.axisY, copysign(half.y, direction.dot(this.axisY)));
    if (kind === ConvexKind.Box && this.isUpright) return setCorner(out, half, direction).add(this.position);
    const local = this.inward(direction, out);
    if (kind === ConvexKind.Hull) {
      this.setFurthestVertex(local);
    } else if (kind === ConvexKind.Cylinder) {
      const sideways = sqrt(local.x * local.x + local.z * local.z);
      const factor = sideways > 0 ? half.x / sideways : 0;
      local.set(local.x * factor, copysign(half.y, local.y), local.z * factor);
    } else {
      setCorner(local, half, local);
    }
    return this.outward(local, out).add(this.position);
  }

  /** Half extents of the bounding box about `position`, in the parent frame. */
  extents(): Vec3 {
    const frame = scratch<Frame>();
    frame.setRotation(this.rotation);
    return plus(frame.outwardExtents(this.half.narrow()), splat(<f32>(this.radius + 1e-6 * this.size)));
  }

  private setFurthestVertex(direction: Vector): void {
    const vertices = this.hull.vertices;
    let best = 0;
    let most = -Infinity;
    for (let i = 0, count = this.hull.vertexCount; i < count; i++) {
      const reach = direction.dotNarrow(vertices[i]);
      if (!(reach > most)) continue;
      best = i;
      most = reach;
    }
    direction.widen(vertices[best]).scale(this.scale);
  }

  /** The height of a local point above the plane of one of the hull's faces. */
  heightAbove(face: i32, point: Vector): f64 {
    return point.dotNarrow(this.hull.planes[face]) - wOf(this.hull.planes[face]);
  }

  /** A bound on the error from storing a face's plane in f32. */
  roundingOf(face: i32): f64 {
    return 2 * f32.EPSILON * dot(f32x4.abs(this.hull.planes[face]), this.half.narrow());
  }
}

function setCorner(out: Vector, half: Vector, direction: Vector): Vector {
  return out.set(copysign(half.x, direction.x), copysign(half.y, direction.y), copysign(half.z, direction.z));
}

/** The piece being tested, and the query's own piece or point. */
export const piece = scratch<ExactConvex>();
export const probe = scratch<ExactConvex>();
