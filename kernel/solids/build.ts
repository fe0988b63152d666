// The TypeScript layer works out a soft body's cells and skin, and hands them over through these.
import { Deformable, Triangle } from '../deformables/deformable';
import { Vertex } from '../deformables/vertex';
import { Vec3, withW } from '../math/simd';
import { Records, Span, strideOf } from '../memory/collections';
import { allocate } from '../memory/heap';
import { layout } from '../memory/layout';
import { Cell, Mode, measureCell, sums } from './cell';
import { Flesh, resetTrial } from './flesh';
import { Piece } from './piece';
import { SkinPoint } from './skin';

/** Gives a body its flesh, and a skin if that has any points. The limits on the counts keep the sizes within 32 bits. */
export function addFlesh(body: Deformable, cellCount: i32, pieceCount: i32, points: i32, triangles: i32): Flesh {
  const count = body.vertexCount;
  const stateSize = strideOf<Flesh>() + strideOf<Piece>() * pieceCount;
  const bytes =
    stateSize * 2 +
    strideOf<Deformable>() +
    (strideOf<Cell>() + 7 * strideOf<Mode>()) * cellCount +
    (strideOf<SkinPoint>() + strideOf<Vertex>() + 32) * points +
    strideOf<Triangle>() * triangles +
    80 * count;
  layout.next = allocate(bytes);
  const flesh = layout.take<Flesh>(1, strideOf<Flesh>());
  body.flesh = flesh;
  flesh.haste = 1;
  flesh.pieceCount = pieceCount;
  flesh.pieces = layout.take<Records<Piece>>(pieceCount, strideOf<Piece>());
  flesh.stateSize = stateSize;
  layout.take<Flesh>(1, stateSize);
  flesh.cellCount = cellCount;
  flesh.cells = layout.take<Records<Cell>>(cellCount, strideOf<Cell>());
  // There is no mode 0, so each cell's begin one place early.
  for (let i = 0; i < cellCount; i++) {
    flesh.cells[i].modes = changetype<Records<Mode>>(layout.take<usize>(7, strideOf<Mode>()) - strideOf<Mode>());
  }
  flesh.trial = layout.take<Span<Vec3>>(count, 16);
  flesh.strides = layout.take<Span<Vec3>>(count, 16);
  flesh.forces = layout.take<Span<Vec3>>(count, 16);
  flesh.impulses = layout.take<Span<Vec3>>(count, 16);
  flesh.heldFor = layout.take<Span<i32>>(count, 4);
  resetTrial(body);
  if (points === 0) return flesh;

  const skin = layout.take<Deformable>(1, strideOf<Deformable>());
  flesh.skin = skin;
  flesh.points = layout.take<Records<SkinPoint>>(points, strideOf<SkinPoint>());
  skin.vertexCount = points;
  skin.vertices = layout.take<Records<Vertex>>(points, strideOf<Vertex>());
  skin.areas = layout.take<Span<Vec3>>(points, 16);
  skin.pinOf = layout.take<Span<i32>>(points, 4);
  skin.triangleCount = triangles;
  skin.triangles = layout.take<Records<Triangle>>(triangles, strideOf<Triangle>());
  skin.outputCount = body.outputCount;
  skin.vertexOf = body.vertexOf;
  skin.output = body.output;
  return flesh;
}

export function setPiece(flesh: Flesh, index: i32, start: i32, end: i32, firstCell: i32, cellCount: i32): void {
  const piece = flesh.pieces[index];
  piece.x = f32x4(1, 0, 0, 0);
  piece.y = f32x4(0, 1, 0, 0);
  piece.z = f32x4(0, 0, 1, 0);
  piece.start = start;
  piece.end = end;
  piece.firstCell = firstCell;
  piece.cellCount = cellCount;
}

export function setCorner(flesh: Flesh, cell: i32, corner: i32, vertex: i32): void {
  flesh.cells[cell].corners.set(corner, vertex);
}

/** After the cell's corners. Its rest shape is measured here, from the f32 vertices. The stiffness is per unit mass. */
export function setMode(flesh: Flesh, index: i32, number: i32, x: f32, y: f32, z: f32, stiffness: f32): void {
  const cell = flesh.cells[index];
  measureCell(cell, flesh.trial);
  cell.modes[number].gradient = f32x4(x, y, z, 0);
  cell.modes[number].rest = withW(sums[number], stiffness);
}

export function setCell(flesh: Flesh, index: i32, volume: f32, rigidity: f32): void {
  flesh.cells[index].volume = volume;
  flesh.cells[index].rigidity = rigidity;
}

export function setWeight(flesh: Flesh, point: i32, cell: i32, corner: i32, weight: f32): void {
  flesh.points[point].cell = flesh.cells[cell];
  flesh.points[point].weights.set(corner, weight);
}

export function setSkinTriangle(flesh: Flesh, index: i32, a: i32, b: i32, c: i32): void {
  const triangle = changetype<Deformable>(flesh.skin).triangles[index];
  triangle.a = a;
  triangle.b = b;
  triangle.c = c;
}
