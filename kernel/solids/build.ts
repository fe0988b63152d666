// The TypeScript layer works out a soft body's cells and skin, and hands them over through these.
import { Deformable, Triangle } from '../deformables/deformable';
import { Vertex } from '../deformables/vertex';
import { Vec3, withW, xyz } from '../math/simd';
import { Records, Span, strideOf } from '../memory/collections';
import { allocate } from '../memory/heap';
import { Cell, Mode, measureCell, sums } from './cell';
import { Flesh } from './flesh';
import { SkinPoint } from './skin';
import { Piece } from './solver';

/** The next free byte of the block that is being laid out. */
const next = changetype<Span<usize>>(memory.data(4, 4));

function take(count: i32, stride: usize): usize {
  const address = next[0];
  next[0] = address + ((<usize>count * stride + 15) & ~15);
  return address;
}

/** Gives a body its flesh, and a skin if that has any points. The limits on the counts keep the sizes within 32 bits. */
export function addFlesh(body: Deformable, cellCount: i32, pieceCount: i32, points: i32, triangles: i32): Flesh {
  const count = body.vertexCount;
  const bytes =
    strideOf<Flesh>() +
    strideOf<Deformable>() +
    (strideOf<Cell>() + 7 * strideOf<Mode>()) * cellCount +
    strideOf<Piece>() * pieceCount +
    (strideOf<SkinPoint>() + strideOf<Vertex>() + 32) * points +
    strideOf<Triangle>() * triangles +
    80 * count;
  next[0] = allocate(bytes);
  const flesh = changetype<Flesh>(take(1, strideOf<Flesh>()));
  body.flesh = flesh;
  flesh.cellCount = cellCount;
  flesh.cells = changetype<Records<Cell>>(take(cellCount, strideOf<Cell>()));
  // There is no mode 0, so each cell's begin one place early.
  for (let i = 0; i < cellCount; i++) {
    flesh.cells[i].modes = changetype<Records<Mode>>(take(7, strideOf<Mode>()) - strideOf<Mode>());
  }
  flesh.pieceCount = pieceCount;
  flesh.pieces = changetype<Records<Piece>>(take(pieceCount, strideOf<Piece>()));
  flesh.trial = changetype<Span<Vec3>>(take(count, 16));
  flesh.strides = changetype<Span<Vec3>>(take(count, 16));
  flesh.forces = changetype<Span<Vec3>>(take(count, 16));
  flesh.impulses = changetype<Span<Vec3>>(take(count, 16));
  flesh.heldFor = changetype<Span<i32>>(take(count, 4));
  for (let i = 0; i < count; i++) flesh.trial[i] = xyz(body.vertices[i].position);
  if (points === 0) return flesh;

  const skin = changetype<Deformable>(take(1, strideOf<Deformable>()));
  flesh.skin = skin;
  flesh.points = changetype<Records<SkinPoint>>(take(points, strideOf<SkinPoint>()));
  skin.vertexCount = points;
  skin.vertices = changetype<Records<Vertex>>(take(points, strideOf<Vertex>()));
  skin.areas = changetype<Span<Vec3>>(take(points, 16));
  skin.pinOf = changetype<Span<i32>>(take(points, 4));
  skin.triangleCount = triangles;
  skin.triangles = changetype<Records<Triangle>>(take(triangles, strideOf<Triangle>()));
  skin.outputCount = body.outputCount;
  skin.vertexOf = body.vertexOf;
  skin.output = body.output;
  return flesh;
}

export function setPiece(flesh: Flesh, index: i32, start: i32, end: i32, firstCell: i32, cellCount: i32): void {
  const piece = flesh.pieces[index];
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
