import { List } from '../../core/collections';
import { Frame } from '../../core/math/frame';
import { dot, minus, negated, plus, splat, Vec3 } from '../../core/math/simd';
import { space } from '../../core/plane';
import { boxesOverlap } from '../bounds';
import { Convex } from './convex';
import { Placement } from './placement';
import { Mesh } from './shape';

/** A triangle's corners, from some point and along the mesh's own axes. */
@unmanaged
export class Corners {
  a: Vec3;
  b: Vec3;
  c: Vec3;

  /** `from` is measured from the placement's pivot. A heightfield's cell is worked out once for all three. @inline */
  load(placement: Placement, triangle: i32, from: Vec3): Corners {
    const mesh = changetype<Mesh>(placement.shape.mesh);
    const grid = mesh.grid;
    const pivot = placement.pivot;
    if (grid) {
      const half = triangle & 1;
      const row = <i32>(<u32>(triangle >> 1) / <u32>(grid.columns - 1));
      const column = (triangle >> 1) - row * (grid.columns - 1);
      this.a = minus(minus(grid.sampleAt(column, row + half), pivot), from);
      this.b = minus(minus(grid.sampleAt(column + half, row + 1), pivot), from);
      this.c = minus(minus(grid.sampleAt(column + 1, row), pivot), from);
    } else {
      this.a = minus(minus(mesh.vertices[mesh.corners[3 * triangle]], pivot), from);
      this.b = minus(minus(mesh.vertices[mesh.corners[3 * triangle + 1]], pivot), from);
      this.c = minus(minus(mesh.vertices[mesh.corners[3 * triangle + 2]], pivot), from);
    }
    return this;
  }

  /** The furthest that any is along a direction. */
  reachAlong(direction: Vec3): f32 {
    return max(dot(this.a, direction), max(dot(this.b, direction), dot(this.c, direction)));
  }
}

/** With fewer triangles than this, the test below would spare too little. */
const FEWEST_CULLED = 6;

/**
 * A wide, tilted piece has a bounding box that reaches far below its underside, as a car's does on a hill. This drops the
 * triangles that lie beyond one of the faces of its own box, once that is moved by `shift` and grown by `room`.
 */
export function dropTrianglesBeside(
  piece: Convex,
  shift: Vec3,
  room: Vec3,
  mesh: Placement,
  triangles: List<usize>,
): List<usize> {
  if (triangles.count < FEWEST_CULLED || mesh.shape.mesh === null || space.isPlanar) return triangles;
  const own = scratch<Frame>();
  own.x = piece.inward(mesh.x);
  own.y = piece.inward(mesh.y);
  own.z = piece.inward(mesh.z);
  const center = mesh.inward(minus(plus(piece.origin, shift), mesh.origin));
  const half = plus(plus(piece.core, f32x4.abs(piece.inward(shift))), plus(room, splat(piece.radius)));
  let kept = 0;
  for (let i = 0; i < triangles.count; i++) {
    const corners = scratch<Corners>().load(mesh, <i32>triangles[i] - 1, center);
    const a = own.outward(corners.a);
    const b = own.outward(corners.b);
    const c = own.outward(corners.c);
    if (boxesOverlap(f32x4.pmin(a, f32x4.pmin(b, c)), f32x4.pmax(a, f32x4.pmax(b, c)), negated(half), half))
      triangles[kept++] = triangles[i];
  }
  triangles.count = kept;
  return triangles;
}
