// Turns a surface and a fabric into masses and stiffnesses, such that the fabric's constants hold at any resolution.
//
// A four-sided cell is woven: its sides are yarns, it shears freely of them, and it bends along them. A lone triangle
// has three yarns, which brace it against shear, and bends at hinges with its neighbours.

import { type FlipTest, flipEdges } from '../mesh/delaunay.ts';
import { findEdges, nextSide, previousSide } from '../mesh/edges.ts';
import { area, cosineAt, distance, longestExtent } from '../mesh/measure.ts';
import { tracePaths } from '../mesh/paths.ts';
import { quadSides } from '../mesh/quads.ts';
import type { Fabric } from './fabrics.ts';
import { arrangeRows } from './rows.ts';
import type { Elements, Structure } from './structure.ts';
import type { Surface } from './surface.ts';
import { zigzagOf } from './zigzag.ts';

/** No vertex is lighter than this share of the mean, or a sliver's tip would whip about. */
const LIGHTEST = 0.02;
/** As explicit forces, hinges need the substep of a wave in a sheet this many times stiffer. */
const HINGE_HASTE = 150;
/** At a wave rate of this times √zigzag, turns make up about 40% of the yarns' compliance. */
const ZIGZAG_HASTE = 2;
/** The share of a lone triangle's stiffness that its sides take by their cotangent weights, and not equally. */
const COTANGENT_SHARE = 0.75;
/** A triangle's bend counts up to this many times stretch × height². A stiffer sheet is several cells thick: a solid. */
const THICKEST = 16;
/** Cells a second: the fastest wave that a cloth's substep follows. */
const FASTEST_WAVE = 2500;
/** Entries in a mean row of the hinges' matrix: the most that cost less than more substeps, and the most at all. */
const CHEAP_WIDTH = 50;
const GREATEST_WIDTH = 200;

/** An edge is flipped if the cosines of the angles opposite it sum to less than this. At 0 either diagonal is as good. */
const LEAST_COSINES = -0.05;
/** A flip that would take more than this share of two triangles' area cuts across a crease. */
const CREASE = 0.02;

/** No yarns along the sides of an obtuse triangle can hold its height. So they follow the Delaunay triangles of the same vertices. */
function withDelaunayEdges(surface: Surface): Surface {
  const { points, triangles } = surface;
  const corners = Array.from({ length: triangles.length / 3 }, (_, t) => [...triangles.subarray(3 * t, 3 * t + 3)]);
  const needsFlip: FlipTest = (a, b, c, d) =>
    cosineAt(points, c, a, b) + cosineAt(points, d, a, b) < LEAST_COSINES &&
    area(points, a, d, c) + area(points, b, c, d) > (1 - CREASE) * (area(points, a, b, c) + area(points, b, a, d));
  if (!flipEdges(corners, points.length / 3, needsFlip)) return surface;
  const flipped = Uint32Array.from(corners.flat());
  return { ...surface, triangles: flipped, edges: findEdges(flipped, points.length / 3) };
}

/** A tear takes yarns and triangles away together, so in a cloth that `mayTear` each yarn is one of the surface's own edges. */
export function weave(surface: Surface, fabric: Fabric, mayTear: boolean): Structure {
  const mesh = mayTear || surface.diagonals.length > 0 ? surface : withDelaunayEdges(surface);
  const { points, triangles, vertexOf } = mesh;
  const { ends, edgeOf, twinOf } = mesh.edges;
  const lengths = Float64Array.from({ length: ends.length / 2 }, (_, e) =>
    distance(points, ends[2 * e], ends[2 * e + 1]),
  );
  const areaAt = (side: number): number =>
    area(points, triangles[side], triangles[nextSide(side)], triangles[previousSide(side)]);

  // The width of cloth that each edge stands for, as a yarn of woven cells and of lone triangles.
  const wovenWidths = new Float64Array(lengths.length);
  const bracedWidths = new Float64Array(lengths.length);
  const areas = new Float64Array(points.length / 3);
  const isWoven = new Uint8Array(triangles.length / 3);
  const cells: Elements = { vertices: [], stiffnesses: [] };
  const cellSizes: number[] = [];
  for (const diagonal of surface.diagonals) {
    const cellArea = areaAt(diagonal) + areaAt(twinOf[diagonal]);
    isWoven[Math.floor(diagonal / 3)] = isWoven[Math.floor(twinOf[diagonal] / 3)] = 1;
    for (const side of quadSides(diagonal, twinOf[diagonal])) {
      wovenWidths[edgeOf[side]] += cellArea / (2 * lengths[edgeOf[side]]);
      areas[triangles[side]] += cellArea / 4;
      cells.vertices.push(triangles[side]);
    }
    cells.stiffnesses.push(fabric.shear * cellArea);
    cellSizes.push(Math.sqrt(cellArea));
  }

  const hinges: Elements = { vertices: [], stiffnesses: [] };
  const heights: number[] = [];
  for (let side = 0; side < triangles.length; side++) {
    if (isWoven[Math.floor(side / 3)]) continue;
    const length = lengths[edgeOf[side]];
    const share = yarnShare(length, lengths[edgeOf[nextSide(side)]], lengths[edgeOf[previousSide(side)]]);
    bracedWidths[edgeOf[side]] += (3 * share * areaAt(side)) / length;
    areas[triangles[side]] += areaAt(side) / 3;
    cellSizes.push(Math.sqrt(2 * areaAt(side)));
    if (fabric.bend === 0) continue;
    // Hinges keep to the surface's own edges, along which two rows of pins clamp it.
    const twin = surface.edges.twinOf[side];
    const [from, to, tip] = [side, nextSide(side), previousSide(side)].map((corner) => surface.triangles[corner]);
    const beyond = twin < 0 ? tip : surface.triangles[previousSide(twin)];
    hinges.vertices.push(from, to, tip, beyond);
    const [base, own] = [distance(points, from, to), area(points, from, to, tip)];
    const height = (2 * own) / base;
    heights.push(height);
    // The fold over the width that it stands for is a curvature.
    const width = twin < 0 ? Infinity : (own + area(points, to, from, beyond)) / base;
    const bend = Math.min(fabric.bend, THICKEST * fabric.stretch * height * height);
    hinges.stiffnesses.push((bend * own) / (width * width));
  }

  const yarns: number[] = [];
  const stiffnesses: number[] = [];
  const rigidities: number[] = [];
  for (let edge = 0; edge < lengths.length; edge++) {
    const width = wovenWidths[edge] + bracedWidths[edge];
    if (width === 0) continue;
    yarns.push(ends[2 * edge], ends[2 * edge + 1]);
    stiffnesses.push((fabric.stretch * width) / lengths[edge]);
    rigidities.push(fabric.bend * wovenWidths[edge]);
  }

  const masses = spreadMass(areas, fabric.density);
  const threads = tracePaths(points, yarns);
  const isBraced = cells.vertices.length === 0;
  const turning = zigzagOf(mesh, threads, stiffnesses, masses);
  // A garment's threads turn with its curves, where they bear little tension. It is not worth substeps that would still be too few.
  const zigzag = isBraced || ZIGZAG_HASTE * Math.sqrt(turning) < FASTEST_WAVE ? turning : 0;
  const typicalCell = Float64Array.from(cellSizes).sort()[cellSizes.length >> 1];
  const flexure = Math.sqrt(fabric.bend / fabric.density);
  const shearRate = Math.max(Math.sqrt(fabric.shear / fabric.density) / typicalCell, ZIGZAG_HASTE * Math.sqrt(zigzag));
  const bendRate = flexure / (typicalCell * typicalCell);
  // The thinnest tenth of the triangles may be softened, so that a few slivers do not set the substep rate. Nor do
  // the stray triangles of a woven cloth.
  const height = Float64Array.from(heights).sort()[Math.floor(heights.length / 10)] ?? Infinity;
  const hingeRate = isBraced ? (Math.sqrt(HINGE_HASTE) * flexure) / (height * height) : bendRate;
  const widest = hingeRate > FASTEST_WAVE ? GREATEST_WIDTH : hingeRate > shearRate ? CHEAP_WIDTH : 0;
  const rows = arrangeRows(hinges.vertices, areas.length, widest);
  return {
    points,
    masses,
    stiffnesses,
    rigidities,
    restLength: 0,
    threads,
    zigzag,
    cells,
    hinges,
    rows,
    edges: surface.edges.ends,
    triangles: surface.triangles,
    isFlipped: mesh !== surface,
    vertexOf,
    size: longestExtent(points),
    waveRate: Math.max(shearRate, rows.entryCount > 0 ? bendRate : hingeRate),
  };
}

/**
 * A side's share of its triangle's stiffness, from its length and the others'. With cotangent weights
 * (Pinkall and Polthier 1993), an even strain balances at every vertex however uneven the mesh. But those leave a side
 * opposite a right or obtuse angle with nothing to brace the triangle.
 */
function yarnShare(own: number, second: number, third: number): number {
  const weight = (a: number, b: number, c: number): number => a * a * Math.max(b * b + c * c - a * a, 0);
  const mine = weight(own, second, third);
  const share = mine / (mine + weight(second, third, own) + weight(third, own, second));
  return COTANGENT_SHARE * share + (1 - COTANGENT_SHARE) / 3;
}

function spreadMass(areas: Float64Array, density: number): Float64Array {
  const sum = (values: Float64Array): number => values.reduce((total, value) => total + value);
  const whole = sum(areas);
  const raised = areas.map((share) => Math.max(share, (LIGHTEST * whole) / areas.length));
  const scale = (density * whole) / sum(raised);
  return raised.map((share) => share * scale);
}
