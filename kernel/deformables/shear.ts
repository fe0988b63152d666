// Shear of a four-sided cell. Its diagonals p and q measure it as γ = (|p|² − |q|²) / (4·|u|·|v|), the cosine between
// its two mid-lines u and v. Unlike a pair of diagonal springs, that does not resist stretch along the threads.
import {
  allW,
  dots,
  firsts,
  fourths,
  minus,
  minusTimes,
  over,
  plusTimes,
  seconds,
  splat,
  thirds,
  times,
  Vec3,
  Wide,
  zero,
} from '../math/simd';
import { Span } from '../memory/collections';
import { Deformable, Vertex } from './deformable';

/** Four cells that share no vertex. */
@unmanaged
export class Panels {
  /** The first corner of each, then the second, and so on round. */
  corners0: v128;
  corners1: v128;
  corners2: v128;
  corners3: v128;
  /** |p|² − |q|² at rest. */
  rest: Wide;
  /** The energy, per unit mass, is half this times the square of the change in that. */
  stiffness: Wide;

  get corners(): Span<Vertex> {
    return changetype<Span<Vertex>>(this);
  }
}

/** The diagonal from one corner to the opposite one, with the sum of their inverse inertias in the spare lane. */
function diagonal(corners: Span<Vertex>, from: i32, h: Wide): Vec3 {
  return plusTimes(corners[from + 8].predicted(h), corners[from].predicted(h), f32x4(-1, -1, -1, 1));
}

function squeeze(corners: Span<Vertex>, from: i32, impulse: Vec3): void {
  const start = corners[from];
  const end = corners[from + 8];
  start.velocity = plusTimes(start.velocity, impulse, allW(start.position));
  end.velocity = minusTimes(end.velocity, impulse, allW(end.position));
}

function squeezeAll(corners: Span<Vertex>, from: i32, x: Wide, y: Wide, z: Wide): void {
  squeeze(corners, from, firsts(x, y, z, zero()));
  squeeze(corners, from + 1, seconds(x, y, z, zero()));
  squeeze(corners, from + 2, thirds(x, y, z, zero()));
  squeeze(corners, from + 3, fourths(x, y, z, zero()));
}

/** One backward Euler step for each cell on its own. */
export function solveShear(body: Deformable, step: f32): void {
  const h = splat(step);
  const all = body.panels;
  for (let i = 0, count = body.panelCount; i < count; i++) {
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

    const mobility = plusTimes(times(pp, fourths(p0, p1, p2, p3)), qq, fourths(q0, q1, q2, q3));
    const gain = times(panels.stiffness, splat(2 * step));
    const error = minus(minus(pp, qq), panels.rest);
    const impulse = over(times(gain, error), plusTimes(splat(1), times(gain, splat(2 * step)), mobility));
    const opposite = f32x4.neg(impulse);
    squeezeAll(corners, 0, times(px, impulse), times(py, impulse), times(pz, impulse));
    squeezeAll(corners, 4, times(qx, opposite), times(qy, opposite), times(qz, opposite));
  }
}
