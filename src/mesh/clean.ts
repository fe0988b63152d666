import { type HookeanError, refusal } from '../input/error.ts';
import { arrangeTriangles } from './arrange.ts';
import { firstCopies } from './copies.ts';
import { copyEdges, type EdgeTable } from './edges.ts';
import { breakTies, sortByLevels } from './levels.ts';
import { distinct, gatherPoints, lookUp, selectTriangles } from './lists.ts';
import { area, atSafeScale, diagonal, distance, longestSide } from './measure.ts';
import { comparePoints } from './order.ts';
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
  edges: EdgeTable;
  /**
   * The welded vertex for each of the caller's. One that only dropped triangles use follows the nearest kept corner of
   * those triangles. -1 if there is none, or if no triangle uses it.
   */
  vertexOf: Int32Array;
  /** The kept triangles, wound like `triangles`, in the caller's own vertex numbers and order. */
  indices: Uint32Array;
  /** The caller's number for each of `triangles`. Of repeats, it is the first. A grid is in the caller's order, and has none. */
  numbers?: Uint32Array;
  /** A flat copy of the caller's positions. */
  source: Float64Array;
  /** The option that would make it again. */
  made: object;
}

export type CleanTriangles = Omit<CleanMesh, 'source' | 'made'>;

/** Lengths below this share of the bounding box's diagonal are noise: about ten roundings of a 32-bit float. */
const RESOLUTION = 1e-6;

/**
 * Checks a caller's mesh, welds its seams, drops repeated triangles and those with no area, and winds each piece one
 * way. `name` gives the call and the option, as in `addCloth: mesh`.
 */
export function cleanMesh(name: string, mesh: unknown): CleanMesh {
  const { source, corners } = readMesh(name, mesh);
  const clean = cleanTriangles(name, source, corners);
  const indices = clean.indices === corners ? corners.slice() : clean.indices;
  return {
    ...clean,
    edges: copyEdges(clean.edges),
    indices,
    source,
    made: { mesh: { positions: source, indices: corners } },
  };
}

/**
 * The same for a mesh that has been checked. `indices` is `corners` itself if no triangle was dropped or reversed, and
 * `edges` last only until edges are next found.
 */
export function cleanTriangles(name: string, source: Float64Array, corners: Uint32Array): CleanTriangles {
  const vertexCount = source.length / 3;
  const used = distinct(corners, vertexCount);
  const scaled = atSafeScale(source, used);

  // Triangles that are flat at any scale go first, so that a stray one far away cannot coarsen the tolerance.
  const coarsest = RESOLUTION * diagonal(scaled, used);
  const areAllTall = allTaller(scaled, corners, coarsest);
  const candidates = areAllTall
    ? corners
    : selectTriangles(corners, (a, b, c) => isTall(scaled, a, b, c, RESOLUTION, 0));
  if (candidates.length === 0) throw noArea(name);
  const live = candidates === corners ? used : distinct(candidates, vertexCount);
  const tolerance = live === used ? coarsest : RESOLUTION * diagonal(scaled, live);
  // A connected surface has half as many vertices as triangles. With more than twice that, many are likely to be copies.
  const firsts = 3 * used.length > corners.length ? firstCopies(scaled, used) : used;
  let leveled = sortByLevels(scaled, firsts === used ? used : distinct(firsts, vertexCount), tolerance);
  const groups = weld(scaled, leveled.vertices, tolerance, leveled.ties);
  if (firsts !== used) joinCopies(used, firsts, groups);
  const leader = chooseLeaders(scaled, groups, live);
  const kept =
    areAllTall && leveled.ties.length === 0
      ? corners
      : selectTriangles(candidates, (a, b, c) => isTall(scaled, leader[a], leader[b], leader[c], 0, tolerance));
  if (kept.length === 0) throw noArea(name);

  // A vertex that is gone must not join two levels, or the order would depend on how the surface was listed.
  if (kept !== corners || leveled.ties.length > 0) {
    const keptLeaders = lookUp(leader, kept === corners ? used : distinct(kept, vertexCount));
    leveled = sortByLevels(scaled, distinct(keptLeaders, vertexCount), tolerance);
  }
  const welded = breakTies(scaled, leveled);
  const number = placesIn(welded, vertexCount);
  const follows = kept === corners ? number : followKept(scaled, corners, leader, welded, number);
  const vertexOf = new Int32Array(lookUp(follows, leader).buffer);
  const { triangles, edges, indices, numbers: places } = arrangeTriangles(scaled, welded, kept, vertexOf);
  const numbers = kept === corners ? places : lookUp(placesOfKept(corners, kept), places);
  return { points: gatherPoints(source, welded), triangles, edges, vertexOf, indices, numbers };
}

/** Where each triangle of a selection stands in the whole list. */
function placesOfKept(corners: Uint32Array, kept: Uint32Array): Uint32Array {
  const places = new Uint32Array(kept.length / 3);
  for (let from = 0, at = 0; at < kept.length; from += 3) {
    if (corners[from] !== kept[at] || corners[from + 1] !== kept[at + 1] || corners[from + 2] !== kept[at + 2])
      continue;
    places[at / 3] = from / 3;
    at += 3;
  }
  return places;
}

function noArea(name: string): HookeanError {
  return refusal(`${name} has no triangle with area, but it needs at least one`);
}

function allTaller(positions: Float64Array, corners: Uint32Array, height: number): boolean {
  for (let at = 0; at < corners.length; at += 3) {
    if (!isTall(positions, corners[at], corners[at + 1], corners[at + 2], 0, height)) return false;
  }
  return true;
}

/** Whether a triangle's least altitude is more than a share of its longest side, and more than a height. */
function isTall(positions: Float64Array, a: number, b: number, c: number, share: number, height: number): boolean {
  const ux = positions[3 * b] - positions[3 * a];
  const uy = positions[3 * b + 1] - positions[3 * a + 1];
  const uz = positions[3 * b + 2] - positions[3 * a + 2];
  const vx = positions[3 * c] - positions[3 * a];
  const vy = positions[3 * c + 1] - positions[3 * a + 1];
  const vz = positions[3 * c + 2] - positions[3 * a + 2];
  const x = uy * vz - uz * vy;
  const y = uz * vx - ux * vz;
  const z = ux * vy - uy * vx;
  // This is well over the square of any side, so it settles all but the thinnest without a square root.
  const bound = 4 * (ux * ux + uy * uy + uz * uz + vx * vx + vy * vy + vz * vz);
  if (x * x + y * y + z * z > (share * share * bound + height * height) * bound) return true;
  return tallerThan(positions, a, b, c, Math.max(share * longestSide(positions, a, b, c), height));
}

function tallerThan(positions: Float64Array, a: number, b: number, c: number, height: number): boolean {
  // Measuring from the same corner, however the triangle is listed, rounds a borderline case the same way.
  const lower = comparePoints(positions, a, b) < 0 ? a : b;
  const first = comparePoints(positions, lower, c) < 0 ? lower : c;
  const size = area(positions, first, first === b ? a : b, first === c ? a : c);
  return 2 * size > height * longestSide(positions, a, b, c);
}

function joinCopies(used: Uint32Array, firsts: Uint32Array, groups: Uint32Array): void {
  for (let i = 0; i < used.length; i++) groups[used[i]] = groups[firsts[i]];
}

/** Replaces each vertex's group by the vertex that stands for it: the lowest by coordinates among the `candidates`, if any. */
function chooseLeaders(positions: Float64Array, groups: Uint32Array, candidates: Uint32Array): Uint32Array {
  const best = lowestOfGroups(positions, groups, candidates);
  for (let vertex = 0; vertex < groups.length; vertex++) {
    if (best[groups[vertex]] >= 0) groups[vertex] = best[groups[vertex]];
  }
  return groups;
}

function lowestOfGroups(positions: Float64Array, groups: Uint32Array, candidates: Uint32Array): Int32Array {
  const best = new Int32Array(groups.length).fill(-1);
  for (let i = 0; i < candidates.length; i++) {
    const vertex = candidates[i];
    const group = groups[vertex];
    if (best[group] < 0 || comparePoints(positions, vertex, best[group]) < 0) best[group] = vertex;
  }
  return best;
}

/** The place of each vertex in a list, or −1. */
function placesIn(listed: Uint32Array, vertexCount: number): Int32Array {
  const places = new Int32Array(vertexCount).fill(-1);
  for (let i = 0; i < listed.length; i++) places[listed[i]] = i;
  return places;
}

/** The welded vertex that each leader follows, given the `number` of each that is kept. */
function followKept(
  positions: Float64Array,
  corners: Uint32Array,
  leader: Uint32Array,
  welded: Uint32Array,
  number: Int32Array,
): Int32Array {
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
  return follows;
}
