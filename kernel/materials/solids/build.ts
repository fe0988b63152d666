// The TypeScript layer works out a soft body's cells and skin, and hands them over through these.

import { Records, Span, strideOf } from '../../core/collections';
import { allocate } from '../../core/heap';
import { layout } from '../../core/layout';
import { Vec3, withW } from '../../core/math/simd';
import { Cell, Mode, measureCell, Piece, PlasticStrain, SkinPoint, sums } from '../../state/deformables/cell';
import { Deformable, Triangle } from '../../state/deformables/deformable';
import { FiniteElements, resetTrial } from '../../state/deformables/elements';
import { Vertex } from '../../state/deformables/vertex';

/** Adds a body's finite elements, and a skin if there are points. The limits on counts keep sizes within 32 bits. */
export function addElements(
  body: Deformable,
  cellCount: i32,
  pieceCount: i32,
  points: i32,
  triangles: i32,
  isPlastic: bool,
): FiniteElements {
  const count = body.vertexCount;
  const stateSize =
    strideOf<FiniteElements>() +
    strideOf<Piece>() * pieceCount +
    (isPlastic ? strideOf<PlasticStrain>() * cellCount : 0);
  const bytes =
    stateSize * 2 +
    strideOf<Deformable>() +
    (strideOf<Cell>() + 7 * strideOf<Mode>()) * cellCount +
    (strideOf<SkinPoint>() + strideOf<Vertex>() + 32) * points +
    strideOf<Triangle>() * triangles +
    80 * count;
  layout.next = allocate(bytes);
  const elements = layout.take<FiniteElements>(1, strideOf<FiniteElements>());
  body.elements = elements;
  elements.stiffening = 1;
  elements.pieceCount = pieceCount;
  elements.pieces = layout.take<Records<Piece>>(pieceCount, strideOf<Piece>());
  if (isPlastic) elements.plasticStrains = layout.take<Records<PlasticStrain>>(cellCount, strideOf<PlasticStrain>());
  elements.stateSize = stateSize;
  layout.take<FiniteElements>(1, stateSize);
  elements.cellCount = cellCount;
  elements.cells = layout.take<Records<Cell>>(cellCount, strideOf<Cell>());
  // There is no mode 0, so each cell's array begins one record early.
  for (let i = 0; i < cellCount; i++) {
    elements.cells[i].modes = changetype<Records<Mode>>(layout.take<usize>(7, strideOf<Mode>()) - strideOf<Mode>());
  }
  elements.trial = layout.take<Span<Vec3>>(count, 16);
  elements.strides = layout.take<Span<Vec3>>(count, 16);
  elements.forces = layout.take<Span<Vec3>>(count, 16);
  elements.impulses = layout.take<Span<Vec3>>(count, 16);
  elements.heldFor = layout.take<Span<i32>>(count, 4);
  resetTrial(body);
  if (points === 0) return elements;

  const skin = layout.take<Deformable>(1, strideOf<Deformable>());
  elements.skin = skin;
  elements.points = layout.take<Records<SkinPoint>>(points, strideOf<SkinPoint>());
  skin.vertexCount = points;
  skin.vertices = layout.take<Records<Vertex>>(points, strideOf<Vertex>());
  skin.areas = layout.take<Span<Vec3>>(points, 16);
  skin.pinOf = layout.take<Span<i32>>(points, 4);
  skin.triangleCount = triangles;
  skin.triangles = layout.take<Records<Triangle>>(triangles, strideOf<Triangle>());
  skin.outputCount = body.outputCount;
  skin.vertexOf = body.vertexOf;
  skin.output = body.output;
  return elements;
}

export function setPiece(
  elements: FiniteElements,
  index: i32,
  start: i32,
  end: i32,
  firstCell: i32,
  cellCount: i32,
): void {
  const piece = elements.pieces[index];
  piece.x = f32x4(1, 0, 0, 0);
  piece.y = f32x4(0, 1, 0, 0);
  piece.z = f32x4(0, 0, 1, 0);
  piece.start = start;
  piece.end = end;
  piece.firstCell = firstCell;
  piece.cellCount = cellCount;
}

/** Call for the cells in their order. */
export function setCorner(elements: FiniteElements, cell: i32, corner: i32, vertex: i32): void {
  elements.cells[cell].corners.set(corner, vertex);
  // Until the first substep, this scratch holds 1 + each vertex's first cell.
  const firstCells = changetype<Span<i32>>(elements.strides);
  if (!firstCells[vertex]) firstCells[vertex] = cell + 1;
  elements.bandwidth = max(elements.bandwidth, cell + 1 - firstCells[vertex]);
}

/** Call after `setCorner`. The rest shape is measured here, from the f32 vertices. The stiffness is per unit mass. */
export function setMode(
  elements: FiniteElements,
  index: i32,
  number: i32,
  x: f32,
  y: f32,
  z: f32,
  stiffness: f32,
): void {
  const cell = elements.cells[index];
  measureCell(cell, elements.trial);
  cell.modes[number].gradient = f32x4(x, y, z, 0);
  cell.modes[number].rest = withW(sums[number], stiffness);
}

export function setCell(elements: FiniteElements, index: i32, volume: f32, rigidity: f32): void {
  elements.cells[index].volume = volume;
  elements.cells[index].rigidity = rigidity;
}

export function setWeight(elements: FiniteElements, point: i32, cell: i32, corner: i32, weight: f32): void {
  elements.points[point].cell = elements.cells[cell];
  elements.points[point].weights.set(corner, weight);
}

export function setSkinTriangle(elements: FiniteElements, index: i32, a: i32, b: i32, c: i32): void {
  const triangle = changetype<Deformable>(elements.skin).triangles[index];
  triangle.a = a;
  triangle.b = b;
  triangle.c = c;
}
