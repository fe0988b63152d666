// Fills an outline with four-sided cells, three to each of its triangles. Triangles themselves would lock as a material
// comes near to keeping its area, because there are twice as many of them as vertices.
import { HookeanError } from '../../input/error.ts';
import type { Vec2 } from '../../math/vec2.ts';
import { areaOf, around, findCrossing, isConvex, perimeterOf } from '../shapes/outline.ts';
import { rimOf } from './rim.ts';
import { triangulate } from './triangulate.ts';

export const MOST_CELLS = 10_000;
/** The share of the outline's area that the cells may miss or add. */
const AREA_ERROR = 0.02;

export interface Quads {
  /** The first `rimCount` run anticlockwise round the outside. */
  points: Vec2[];
  rimCount: number;
  /** Anticlockwise. */
  cells: number[][];
}

/** About `wanted` cells, or as many more as the outline's thin parts and details need. */
export function fillOutline(name: string, outline: readonly Vec2[], wanted: number): Quads {
  const area = areaOf(outline);
  const perimeter = perimeterOf(outline);
  // An equilateral triangle's area is √3/4 of its side squared.
  const cellsAtUnitSpacing = 4 * Math.sqrt(3) * area;
  let spacing = Math.min(Math.sqrt(cellsAtUnitSpacing / wanted), (4 * area) / perimeter);
  for (; Math.max(cellsAtUnitSpacing / spacing, 3 * perimeter) / spacing < 1.01 * MOST_CELLS; spacing *= 0.8) {
    const rim = rimOf(outline, spacing);
    const corners = rim.filter((_, i) => i % 2 === 0);
    if (Math.abs(areaOf(rim) - area) > AREA_ERROR * area || findCrossing(rim) || findCrossing(corners)) continue;
    const quads = quarter(rim, corners, spacing);
    const cells = quads.cells.map((cell) => cell.map((vertex) => quads.points[vertex]));
    const filled = cells.reduce((sum, cell) => sum + areaOf(cell), 0);
    if (cells.every(isConvex) && Math.abs(filled - areaOf(rim)) < 1e-9 * area) return quads;
  }
  throw new HookeanError(
    'limit',
    `${name} is so thin or intricate that it needs more than the limit of ${MOST_CELLS} cells`,
  );
}

function quarter(rim: Vec2[], corners: Vec2[], spacing: number): Quads {
  const mesh = triangulate(corners, spacing);
  const points = [...rim, ...mesh.points.slice(corners.length)];
  const numberOf = (corner: number): number => corner + Math.min(corner, corners.length);
  const keyOf = (a: number, b: number): number => Math.min(a, b) * mesh.points.length + Math.max(a, b);
  const middles = new Map(corners.map((_, i) => [keyOf(i, (i + 1) % corners.length), 2 * i + 1]));
  const middleOf = (a: number, b: number): number => {
    const middle = middles.get(keyOf(a, b)) ?? points.push(mesh.points[a].lerp(mesh.points[b], 0.5)) - 1;
    middles.set(keyOf(a, b), middle);
    return middle;
  };
  const cells = mesh.triangles.flatMap((triangle) => {
    const sides = triangle.map((corner, k) => middleOf(corner, around(triangle, k + 1)));
    const center = points.push(points[sides[0]].lerp(points[sides[1]], 0.5).lerp(points[sides[2]], 1 / 3)) - 1;
    return triangle.map((corner, k) => [numberOf(corner), sides[k], center, around(sides, k - 1)]);
  });
  return { points, rimCount: rim.length, cells };
}
