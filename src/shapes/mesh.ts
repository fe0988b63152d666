import { Vec3 } from '../math/vec3.ts';
import { type CleanTriangles, cleanTriangles } from '../mesh/clean.ts';
import { type EdgeTable, workingEdges } from '../mesh/edges.ts';
import { gatherTriangles, lookUp, selectTriangles, startAtLowest } from '../mesh/lists.ts';
import { sameRow, sortRows } from '../mesh/order.ts';
import { readMesh } from '../mesh/read-mesh.ts';
import { workspace } from '../mesh/workspace.ts';
import { enclosedSolid } from './enclosed.ts';
import type { Geometry } from './geometry.ts';
import { checkCoordinates, checkSpan } from './sizes.ts';
import { connect } from './surface.ts';

const balances = /* @__PURE__ */ workspace(Int32Array);

export function readMeshShape(name: string, options: object): Geometry {
  const { source: positions, corners: indices } = readMesh(name, options);
  checkCoordinates(`${name}.positions`, positions);
  const clean = cleanTriangles(name, positions, indices);
  checkSpan(`${name}.positions`, clean.points);
  return {
    shape: Object.freeze({ type: 'mesh', positions, indices }),
    parts: [],
    surface: connect(clean.points, clean.triangles, clean.edges),
    numbers: clean.numbers,
    ...weigh(clean, indices),
  };
}

function weigh(clean: CleanTriangles, indices: Uint32Array): Pick<Geometry, 'solid' | 'opening'> {
  const { points, triangles, edges } = clean;
  const open = openEdges(triangles, edges);
  if (open.length === 0) return { solid: enclosedSolid(points, triangles, edges) };

  const [from, to] = [0, 1].map((end) => 3 * edges.ends[2 * open[0] + end]);
  const point = Vec3.from(points.subarray(from, from + 3)).lerp(points.subarray(to, to + 3), 0.5);

  // Cleaning can open a closed mesh. It drops the flat triangles that seal a T-junction, and leaves one wall where two
  // solids share a face.
  if (clean.indices !== indices) {
    const listed = asListed(clean, indices);
    const listedEdges = workingEdges(listed, points.length / 3, true);
    const solid = openEdges(listed, listedEdges).length === 0 && enclosedSolid(points, listed, listedEdges);
    if (solid) return { solid };
  }

  return { opening: { edgeCount: open.length, point } };
}

/** The edges that are run along more often one way than the other. Solids that touch along an edge have none. */
function openEdges(triangles: Uint32Array, { ends, edgeOf, twinOf }: EdgeTable): number[] {
  const balance = balances(ends.length / 2).fill(0);
  const lone = loneSides(twinOf);
  for (const side of lone) balance[edgeOf[side]] += triangles[side] === ends[2 * edgeOf[side]] ? 1 : -1;
  const open: number[] = [];
  for (const side of lone) {
    if (balance[edgeOf[side]] !== 0) open.push(edgeOf[side]);
    balance[edgeOf[side]] = 0;
  }
  return open;
}

function loneSides(twinOf: Int32Array): number[] {
  const sides: number[] = [];
  for (let side = 0; side < twinOf.length; side++) if (twinOf[side] < 0) sides.push(side);
  return sides;
}

/** The caller's triangles on the welded vertices, in their own winding, without those that collapse or repeat. */
function asListed({ points, vertexOf }: CleanTriangles, indices: Uint32Array): Uint32Array {
  const whole = selectTriangles(indices, (a, b, c) => {
    const p = vertexOf[a];
    const q = vertexOf[b];
    const r = vertexOf[c];
    return Math.min(p, q, r) >= 0 && p !== q && q !== r && r !== p;
  });
  const triangles = lookUp(vertexOf, whole);
  // Starting each from its lowest corner makes repeats equal.
  startAtLowest(triangles);
  const order = sortRows(triangles, 3, points.length / 3);
  const firsts = order.filter((triangle, i) => i === 0 || !sameRow(triangles, 3, triangle, order[i - 1]));
  return gatherTriangles(triangles, firsts);
}
