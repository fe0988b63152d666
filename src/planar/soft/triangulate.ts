// Fills an outline with triangles that are as near to equilateral as it allows.

import { Vec2 } from '../../math/vec2.ts';
import { flipEdges } from '../../mesh/delaunay.ts';
import { clipEars } from '../shapes/ears.ts';
import { around, turnOf } from '../shapes/outline.ts';

/** Inner points keep this share of the spacing from the outline. */
const CLEARANCE = 0.55;
const SMOOTHINGS = 4;

export interface Triangulation {
  /** The outline's corners come first. */
  points: Vec2[];
  /** Anticlockwise. */
  triangles: number[][];
}

export function triangulate(corners: readonly Vec2[], spacing: number): Triangulation {
  const mesh = { points: [...corners], triangles: clipEars(corners) };
  const low = corners.reduce((least, corner) => least.min(corner));
  const high = corners.reduce((most, corner) => most.max(corner));
  const middle = low.lerp(high, 0.5);
  const pitch = (spacing * Math.sqrt(3)) / 2;
  const rows = Math.ceil((high.y - low.y) / pitch / 2);
  const columns = Math.ceil((high.x - low.x) / spacing / 2);
  for (let row = -rows; row <= rows; row++) {
    for (let column = -columns; column <= columns; column++) {
      const point = middle.add([(column + (row & 1) / 2) * spacing, row * pitch]);
      if (distanceFrom(corners, point) > CLEARANCE * spacing) insert(mesh, point);
    }
  }
  flipToDelaunay(mesh);
  for (let round = 0; round < SMOOTHINGS; round++) {
    smoothen(mesh, corners.length);
    flipToDelaunay(mesh);
  }
  return mesh;
}

function distanceFrom(corners: readonly Vec2[], { x, y }: Vec2): number {
  let least = Infinity;
  for (const [i, from] of corners.entries()) {
    const to = around(corners, i + 1);
    const [alongX, alongY, offX, offY] = [to.x - from.x, to.y - from.y, x - from.x, y - from.y];
    const share = Math.min(Math.max((offX * alongX + offY * alongY) / (alongX * alongX + alongY * alongY), 0), 1);
    const [missX, missY] = [offX - share * alongX, offY - share * alongY];
    least = Math.min(least, missX * missX + missY * missY);
  }
  return Math.sqrt(least);
}

/** Splits the triangle that holds the point, if there is one. */
function insert({ points, triangles }: Triangulation, point: Vec2): void {
  const index = triangles.findIndex((triangle) =>
    triangle.every((corner, k) => turnOf(points[corner], points[around(triangle, k + 1)], point) >= 0),
  );
  if (index < 0) return;
  const [a, b, c] = triangles[index];
  const added = points.push(point) - 1;
  triangles[index] = [a, b, added];
  triangles.push([b, c, added], [c, a, added]);
}

/** Whether d is inside the circle through the anticlockwise a, b and c by more than rounding. */
function isInCircle(a: Vec2, b: Vec2, c: Vec2, d: Vec2): boolean {
  const terms = [
    d.distanceSquaredTo(a) * turnOf(d, b, c),
    d.distanceSquaredTo(b) * turnOf(d, c, a),
    d.distanceSquaredTo(c) * turnOf(d, a, b),
  ];
  return terms[0] + terms[1] + terms[2] > 1e-9 * Math.max(...terms.map(Math.abs));
}

function flipToDelaunay({ points, triangles }: Triangulation): void {
  flipEdges(triangles, points.length, (a, b, c, d) => isInCircle(points[a], points[b], points[c], points[d]));
}

/** Moves each inner point to the middle of its neighbours, unless that would turn a triangle over. */
function smoothen({ points, triangles }: Triangulation, firstInner: number): void {
  const facing: number[][][] = points.map(() => []);
  for (const triangle of triangles) {
    for (const [k, corner] of triangle.entries())
      facing[corner].push([around(triangle, k + 1), around(triangle, k + 2)]);
  }
  for (let i = firstInner; i < points.length; i++) {
    const middle = facing[i].reduce((sum, [next]) => sum.addScaled(points[next], 1 / facing[i].length), Vec2.ZERO);
    if (facing[i].every(([b, c]) => turnOf(middle, points[b], points[c]) > 0)) points[i] = middle;
  }
}
