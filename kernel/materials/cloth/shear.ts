// Shear of a quad cell. Its diagonals p and q measure it as γ = (|p|² − |q|²) / (4·|u|·|v|), the cosine between its two
// mid-lines u and v. Unlike a pair of diagonal springs, that does not resist stretch along the threads.

import { Span } from '../../core/collections';
import {
  allW,
  allX,
  allY,
  allZ,
  dots,
  firsts,
  fourths,
  minus,
  minusTimes,
  over,
  plus,
  plusTimes,
  seconds,
  splat,
  thirds,
  times,
  Vec3,
  Wide,
  xyz,
} from '../../core/math/simd';
import { inParallel } from '../../core/parallel';
import { Deformable } from '../../state/deformables/deformable';
import { drawTogether, spanOf, Vertex } from '../../state/deformables/vertex';

const PANEL_GRAIN = 96;

function diagonal(corners: Span<Vertex>, from: i32, h: Wide): Vec3 {
  return spanOf(corners[from], corners[from + 8], h);
}

/** Shortens one cell's diagonal p and lengthens q. @inline */
function skew(corners: Span<Vertex>, lane: i32, p: Vec3, q: Vec3, impulse: Vec3): void {
  drawTogether(corners[lane], corners[lane + 8], times(p, impulse));
  drawTogether(corners[lane + 12], corners[lane + 4], times(q, impulse));
}

/** One backward Euler step for each cell on its own. */
export function solveShear(body: Deformable, h: f32): void {
  for (let first = 0; first < body.panelCount; first = body.panelColorEnds[first])
    inParallel(solvePanels, body.panelColorEnds[first] - first, PANEL_GRAIN, body, h, first);
}

function solvePanels(start: i32, end: i32, body: Deformable, substep: f64, base: i32): f64 {
  const step = <f32>substep;
  const h = splat(step);
  const warmShare = splat(body.warmShare);
  // Under uniform stress a cell's neighbours cancel its impulse, but in a Gauss–Seidel pass on average only half have
  // been solved. That acts as a known compliance, which is subtracted from the material's.
  const iterationCompliance = splat((1 - body.warmShare) / 2);
  const all = body.panels;
  for (let i = base + start; i < base + end; i++) {
    const panels = all[i];
    const corners = panels.corners;
    const p0 = diagonal(corners, 0, h);
    const p1 = diagonal(corners, 1, h);
    const p2 = diagonal(corners, 2, h);
    const p3 = diagonal(corners, 3, h);
    const px = firsts(p0, p1, p2, p3);
    const py = seconds(p0, p1, p2, p3);
    const pz = thirds(p0, p1, p2, p3);
    const pp = dots(px, py, pz, px, py, pz);
    const q0 = diagonal(corners, 4, h);
    const q1 = diagonal(corners, 5, h);
    const q2 = diagonal(corners, 6, h);
    const q3 = diagonal(corners, 7, h);
    const qx = firsts(q0, q1, q2, q3);
    const qy = seconds(q0, q1, q2, q3);
    const qz = thirds(q0, q1, q2, q3);
    const qq = dots(qx, qy, qz, qx, qy, qz);

    const inverseEffectiveMass = plusTimes(times(pp, fourths(p0, p1, p2, p3)), qq, fourths(q0, q1, q2, q3));
    const gain = times(panels.stiffness, splat(2 * step));
    const error = minus(minus(pp, qq), panels.rest);
    const coupling = times(times(gain, splat(2 * step)), inverseEffectiveMass);
    const compliance = f32x4.max(minusTimes(splat(1), coupling, iterationCompliance), splat(0.1));
    const impulse = over(minusTimes(times(gain, error), panels.start, compliance), plus(compliance, coupling));
    panels.start = times(plus(panels.start, impulse), warmShare);
    skew(corners, 0, p0, q0, xyz(allX(impulse)));
    skew(corners, 1, p1, q1, xyz(allY(impulse)));
    skew(corners, 2, p2, q2, xyz(allZ(impulse)));
    skew(corners, 3, p3, q3, xyz(allW(impulse)));
  }
  return 0;
}
