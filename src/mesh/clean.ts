import { type HookeanError, refusal } from '../input/error.ts';
import { arrangeTriangles } from './arrange.ts';
import { distinct, gatherPoints, selectTriangles } from './lists.ts';
import { area, diagonal, distance, longestSide, nearUnitScale } from './measure.ts';
import { comparePoints, sortPoints } from './order.ts';
import { readMesh } from './read-mesh.ts';
import { weld } from './weld.ts';

export type { MeshInput } from './read-mesh.ts';

/**
 * A mesh fit to simulate. `points` and `triangles` depend only on the surface, not on how the caller listed it, so the
 * same surface always moves the same way.
 */
export interface CleanMesh {
  /** x, y, z of the welded vertices that kept triangles use, in the caller's units, sorted by x, then y, then z. */
  points: Float64Array;
  /** Three welded vertices to a triangle, the lowest first, sorted and consistently wound. */
  triangles: Uint32Array;
  /**
   * The welded vertex for each of the caller's. One that only dropped triangles use follows the nearest kept corner of
   * those triangles. -1 if there is none, or if no triangle uses it.
   */
  vertexOf: Int32Array;
  /** The kept triangles, wound like `triangles`, in the caller's own vertex numbers and order. */
  indices: Uint32Array;
  /** A flat copy of the caller's positions. */
  source: Float64Array;
  /** The option that would make it again. */
  made: object;
}

/** Lengths below this share of the bounding box's diagonal are noise: about ten roundings of a 32-bit float. */
const RESOLUTION = 1e-6;

/**
 * Checks a caller's mesh, welds its seams, drops repeated triangles and those with no area, and winds each piece one
 * way. `name` gives the call and the option, as in `addCloth: mesh`.
 */
export function cleanMesh(name: string, mesh: unknown): CleanMesh {
  const { source, corners } = readMesh(name, mesh);
  const vertexCount = source.length / 3;
  const used = distinct(corners, vertexCount);
  const scaled = nearUnitScale(source, used);

  // Triangles that are flat at any scale go first, so that a stray one far away cannot coarsen the tolerance.
  const candidates = selectTriangles(corners, (a, b, c) =>
    tallerThan(scaled, a, b, c, RESOLUTION * longestSide(scaled, a, b, c)),
  );
  if (candidates.length === 0) throw noArea(name);
  const tolerance = RESOLUTION * diagonal(scaled, candidates);
  const leader = chooseLeaders(scaled, weld(scaled, used, tolerance), candidates);
  const kept = selectTriangles(candidates, (a, b, c) => tallerThan(scaled, leader[a], leader[b], leader[c], tolerance));
  if (kept.length === 0) throw noArea(name);

  const keptLeaders = kept.map((vertex) => leader[vertex]);
  const welded = sortPoints(scaled, distinct(keptLeaders, vertexCount), tolerance);
  const vertexOf = numberVertices(scaled, corners, leader, welded);
  const { triangles, indices } = arrangeTriangles(gatherPoints(scaled, welded), kept, vertexOf);
  const made = { mesh: { positions: source, indices: corners } };
  return { points: gatherPoints(source, welded), triangles, vertexOf, indices, source, made };
}

function noArea(name: string): HookeanError {
  return refusal(`${name} has no triangle with area, but it needs at least one`);
}

/** Whether a triangle's least altitude is more than `height`. */
function tallerThan(positions: Float64Array, a: number, b: number, c: number, height: number): boolean {
  // Measuring from the same corner, however the triangle is listed, rounds a borderline case the same way.
  const lower = comparePoints(positions, a, b) < 0 ? a : b;
  const first = comparePoints(positions, lower, c) < 0 ? lower : c;
  const size = area(positions, first, first === b ? a : b, first === c ? a : c);
  return 2 * size > height * longestSide(positions, a, b, c);
}

/** For each vertex, the one that stands for its group: the lowest by coordinates among the `candidates`, if any. */
function chooseLeaders(positions: Float64Array, groups: Uint32Array, candidates: Uint32Array): Uint32Array {
  const best = new Int32Array(groups.length).fill(-1);
  for (let i = 0; i < candidates.length; i++) {
    const vertex = candidates[i];
    const group = groups[vertex];
    if (best[group] < 0 || comparePoints(positions, vertex, best[group]) < 0) best[group] = vertex;
  }
  return groups.map((group) => (best[group] < 0 ? group : best[group]));
}

/** Builds `vertexOf`, given the kept leaders in their welded order. */
function numberVertices(
  positions: Float64Array,
  corners: Uint32Array,
  leader: Uint32Array,
  welded: Uint32Array,
): Int32Array {
  const number = new Int32Array(leader.length).fill(-1);
  for (let i = 0; i < welded.length; i++) number[welded[i]] = i;
  const follows = number.slice();
  for (let corner = 0; corner < corners.length; corner++) {
    const vertex = leader[corners[corner]];
    if (number[vertex] >= 0) continue;
    const first = corner - (corner % 3);
    for (let other = first; other < first + 3; other++) {
      const offer = number[leader[corners[other]]];
      if (offer < 0) continue;
      const held = follows[vertex];
      const gain =
        held < 0 ? 1 : distance(positions, vertex, welded[held]) - distance(positions, vertex, welded[offer]);
      if (gain > 0 || (gain === 0 && offer < held)) follows[vertex] = offer;
    }
  }
  return number.map((_, vertex) => follows[leader[vertex]]);
}
