// The surface mesh, by surface nets (Gibson 1998): a quad, or in 2D a segment, across each line from a wet centre to a dry one or
// to a wall, and a vertex in each cube of centres that those touch. Spray shows as drops.

import { clearRecord, List, Pool, Span } from '../../core/collections';
import {
  allW,
  cross,
  minus,
  negated,
  over,
  plus,
  plusScaled,
  plusTimes,
  positive,
  splat,
  unit,
  Vec3,
  withW,
  wOf,
  xyz,
  yzx,
  zero,
} from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { rightOf, space } from '../../core/plane';
import { KeyTable } from '../../core/table';
import { Cell, Liquid } from '../../state/liquid';
import { allSides, keyOf, outwardAt } from './cells';
import { resurvey } from './samples';

@shared
@unmanaged
export class LiquidSurface {
  vertexCount: i32;
  indexCount: i32;
  /** The addresses of the `SurfaceVertex` records, and of the indices. */
  vertices: i32;
  indices: i32;
}

@unmanaged
class SurfaceVertex {
  /** The weighted sum of the crossings in its cube, and then its place. The spare lane tells whether it is smoothed. */
  position: Vec3;
  /** The weights for each axis, and then its normal. */
  normal: Vec3;
}

const vertices = scratch<Pool<SurfaceVertex>>();
const indices = scratch<List<i32>>();
const cubes = scratch<KeyTable>();

/** A dry cell's markers are under the surface of a full neighbour. Without one they are a film, a thread or a drop. */
function isShown(cell: Cell): bool {
  const fullest = cell.level + 1.5 - cell.density;
  return cell.isWet || (cell.count > 0 && !cell.isSolid && fullest < 0.8);
}

/** Until the next call to the kernel. */
export function surfaceOf(liquid: Liquid): LiquidSurface {
  resurvey(liquid);
  const cells = liquid.cells;
  vertices.count = indices.count = 0;
  cubes.reset(cells.count);
  for (let i = 0; i < cells.count; i++) {
    const cell = cells[i];
    for (let sides = isShown(cell) ? allSides() : 0; sides; sides &= sides - 1) {
      const side = ctz(sides);
      const beside = cell.next[side];
      if (isShown(beside)) continue;
      const distance: f32 = cell.isWet ? 1 / cell.conductance.sides[side] : min<f32>(0.3 + 1.5 * cell.density, 0.7);
      addFace(liquid, cell, side, distance, cell.isWet && cell.level - beside.level > 0.95, !cell.isWet);
    }
  }
  for (let i = 0; i < liquid.walls.count; i++) {
    const wall = liquid.walls[i];
    if (isShown(wall.cell))
      addFace(liquid, wall.cell, wall.side, wall.distance, wall.cell.isWet && wall.alignment > 0.95, true);
  }
  for (let i = 0; i < vertices.count; i++) {
    const vertex = vertices[i];
    const isFixed = wOf(vertex.position) > 0;
    vertex.position = withW(over(vertex.position, vertex.normal), isFixed ? 0 : 1);
    vertex.normal = zero();
  }
  const corners = space.isPlanar ? 2 : 3;
  smooth(corners);
  for (let i = 0; i < indices.count; i += corners) {
    const first = vertices[indices[i]].position;
    const edge = minus(vertices[indices[i + 1]].position, first);
    const area = space.isPlanar ? rightOf(edge) : cross(edge, minus(vertices[indices[i + 2]].position, first));
    for (let j = i; j < i + corners; j++) vertices[indices[j]].normal = plus(vertices[indices[j]].normal, area);
  }
  for (let i = 0; i < vertices.count; i++) {
    const vertex = vertices[i];
    vertex.position = liquid.toWorld(vertex.position, Vector.scratch()).narrow();
    vertex.normal = unit(plus(vertex.normal, f32x4(0, 1e-9, 0, 0)));
  }
  const surface = scratch<LiquidSurface>();
  surface.vertexCount = vertices.count;
  surface.indexCount = indices.count;
  surface.vertices = <i32>vertices.data;
  surface.indices = <i32>indices.data;
  return surface;
}

/** A crossing that is square to its line fixes that coordinate of its vertices, which keeps the edges of a tank sharp. */
function addFace(liquid: Liquid, cell: Cell, side: i32, distance: f32, isSquare: bool, isFixed: bool): void {
  const outward = outwardAt(side);
  const crossing = withW(plusScaled(cell.center, outward, distance), <f32>isFixed);
  const weights = plusScaled(splat(1), f32x4.abs(outward), isSquare ? 1000 : 0);
  // These two and the outward direction are right-handed.
  const u = space.isPlanar ? negated(rightOf(outward)) : yzx(yzx(outward));
  const v = space.isPlanar ? zero() : yzx(f32x4.abs(outward));
  const corners = scratch<Span<i32>>(16);
  for (let i = 0, end = space.isPlanar ? 2 : 4; i < end; i++) {
    const toward = plusScaled(plusScaled(outward, u, i === 1 || i === 2 ? 1 : -1), v, i < 2 ? -1 : 1);
    const index = cubes.insert(keyOf(liquid.strides, plus(cell.center, positive(toward))));
    if (index === vertices.count) clearRecord(vertices.add());
    const vertex = vertices[index];
    vertex.position = plusTimes(vertex.position, crossing, weights);
    vertex.normal = plus(vertex.normal, weights);
    corners[i] = index;
  }
  // The corners 0, 1, 2, 0, 2, 3, in two bits each.
  for (let i = 0, end = space.isPlanar ? 2 : 6; i < end; i++) indices.push(corners[(0xe24 >> (2 * i)) & 3]);
}

/** Takes the vertices of the free surface to the mean of the triangles around them, which hides the noise of single markers. */
function smooth(corners: i32): void {
  for (let i = 0; i < indices.count; i += corners) {
    let sum = zero();
    for (let j = i; j < i + corners; j++) sum = plus(sum, withW(vertices[indices[j]].position, 1));
    for (let j = i; j < i + corners; j++) vertices[indices[j]].normal = plus(vertices[indices[j]].normal, sum);
  }
  for (let i = 0; i < vertices.count; i++) {
    const vertex = vertices[i];
    const mean = over(vertex.normal, allW(vertex.normal));
    vertex.position = xyz(plusTimes(vertex.position, minus(mean, vertex.position), allW(vertex.position)));
    vertex.normal = zero();
  }
}
