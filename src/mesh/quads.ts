import { type EdgeTable, nextSide, previousSide } from './edges.ts';
import { coarse, cosineAt } from './measure.ts';

/** Corners further from square than this, about 28°, are those of a triangle mesh: an equilateral one has 0.5. */
const MOST_SKEW = 0.47;
/** Rows of triangles that are as tall as they are wide all pair up, at 0.45, but into cells whose sides zigzag. */
const MOST_MEDIAN_SKEW = 0.4;
/** The share of its triangles that pair up in a mesh of four-sided cells. */
const FEWEST_PAIRED = 0.8;

/**
 * Finds the four-sided cells that a loader has cut in two, the squarest first. Each is given by one side along its
 * diagonal.
 */
export function findQuads(points: Float64Array, triangles: Uint32Array, { twinOf }: EdgeTable): number[] {
  const candidates: { side: number; skew: number }[] = [];
  for (let side = 0; side < triangles.length; side++) {
    if (twinOf[side] < side) continue;
    const corners = quadSides(side, twinOf[side]).map((border) => triangles[border]);
    let skew = 0;
    for (let k = 0; k < 4; k++) {
      skew = Math.max(skew, Math.abs(cosineAt(points, corners[k], corners[(k + 1) % 4], corners[(k + 3) % 4])));
    }
    if (skew < MOST_SKEW) candidates.push({ side, skew: coarse(skew) });
  }
  candidates.sort((a, b) => a.skew - b.skew);
  const taken = new Uint8Array(triangles.length / 3);
  const diagonals: number[] = [];

  for (const { side } of candidates) {
    const first = Math.floor(side / 3);
    const second = Math.floor(twinOf[side] / 3);
    if (taken[first] || taken[second]) continue;
    taken[first] = taken[second] = 1;
    diagonals.push(side);
  }
  // A triangle mesh has some square pairs by chance. Woven, they would be weak spots in it.
  if (
    2 * diagonals.length < FEWEST_PAIRED * taken.length ||
    candidates[diagonals.length >> 1].skew > coarse(MOST_MEDIAN_SKEW)
  )
    return [];
  return diagonals.sort((a, b) => a - b);
}

/** The four sides round a cell, in order, from the two along its diagonal. */
export function quadSides(side: number, twin: number): number[] {
  return [nextSide(side), previousSide(side), nextSide(twin), previousSide(twin)];
}
