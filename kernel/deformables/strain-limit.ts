// Fabric gives until its yarns are straight, and then hardly at all. A few sweeps hold the edges that are near that limit.
// They also take out the error that collects beside a pin, where a great force turns from warp to weft and the second
// of their solves undoes part of the first. Stiffening inside the threads' matrix would do neither safely: that error
// switches it on and off, which pumps energy into a load.
import {
  allW,
  allX,
  allY,
  allZ,
  dots,
  firsts,
  fourths,
  length,
  minus,
  minusTimes,
  over,
  plusTimes,
  positive,
  seconds,
  splat,
  thirds,
  times,
  Wide,
  xyz,
  zero,
} from '../math/simd';
import { Records, strideOf } from '../memory/collections';
import { MENDING_RATE } from '../tolerances';
import { Deformable } from './deformable';
import { Rung } from './rung';
import { drawTogether, spanOf, Vertex } from './vertex';

const MOST_SWEEPS = 32;
/** Later sweeps ask for less, or the last touches to long edges would be taken out of their short neighbours. */
const EASING: f32 = 0.04;
/** Looks for which an edge stays under watch after it was last found past half its strain limit. */
const WATCH = 4;
/** An edge under this share of a mean cell is always watched, since a small touch to a neighbour strains it far. */
const SHORT_EDGE: f64 = 0.2;

/** Sweeps beyond this many have pushed on edges that are not yet watched. */
const FEW_SWEEPS = 4;
const MOST_LOOKS = 3;

/** Only some substeps look at every edge. */
export function limitStrain(body: Deformable, h: f32, looksAtAll: bool): void {
  for (let looks = 0; looks < MOST_LOOKS; looks++) {
    if (looksAtAll) findStrained(body, h);
    if (sweepStrained(body, h) <= FEW_SWEEPS || !looksAtAll) return;
  }
}

function findStrained(body: Deformable, h: f32): void {
  const ratio: f32 = 1 + <f32>body.strainLimit / 2;
  const short = splat(<f32>(SHORT_EDGE * sqrt(body.unitMass / body.density)));
  body.strainedCount = 0;
  for (let i = 0; i < body.rungCount; i++) {
    const rung = body.rungs[i];
    const isShort = v128.any_true(v128.and(f32x4.lt(rung.rest, short), f32x4.gt(rung.axial, zero())));
    rung.watch = isShort || limitRung(body, rung, ratio, splat(h), false) ? WATCH : max(rung.watch - 1, 0);
    if (rung.watch > 0) body.strained[body.strainedCount++] = rung;
  }
}

/** Returns the number of sweeps that it took. */
function sweepStrained(body: Deformable, h: f32): i32 {
  for (let sweep = 0; sweep < MOST_SWEEPS; sweep++) {
    const ratio: f32 = 1 + <f32>body.strainLimit * (1 + <f32>max(sweep - 1, 0) * EASING);
    let moved = false;
    for (let i = 0; i < body.strainedCount; i++) {
      const rung = body.strained[sweep & 1 ? body.strainedCount - 1 - i : i];
      if (limitRung(body, rung, ratio, splat(h), true)) moved = true;
    }
    if (!moved) return sweep;
  }
  return MOST_SWEEPS;
}

function lengthOf(from: Vertex, to: Vertex): f32 {
  return length(minus(to.position, from.position));
}

/** Returns whether an edge is longer or shorter than at rest by more than the ratio, and with `enforce` mends that. */
function limitRung(body: Deformable, rung: Rung, ratio: f32, h: Wide, enforce: bool): bool {
  const next = changetype<Records<Rung>>(rung)[1];
  const a = spanOf(rung.a, next.a, h);
  const b = spanOf(rung.b, next.b, h);
  const c = spanOf(rung.c, next.c, h);
  const d = spanOf(rung.d, next.d, h);
  const x = firsts(a, b, c, d);
  const y = seconds(a, b, c, d);
  const z = thirds(a, b, c, d);
  const lengths = f32x4.sqrt(dots(x, y, z, x, y, z));
  const longest = times(rung.rest, splat(ratio));
  let excess = minus(lengths, f32x4.min(f32x4.max(lengths, over(rung.rest, splat(ratio))), longest));
  const leverage = times(lengths, fourths(a, b, c, d));
  // Idle lanes, edges between two pins and edges of no length are past help.
  const canMove = v128.and(f32x4.gt(rung.axial, zero()), f32x4.gt(leverage, times(rung.rest, splat(1e-9))));
  let active = v128.and(canMove, f32x4.gt(f32x4.abs(excess), times(rung.rest, splat(0.002))));
  if (!v128.any_true(active)) return false;
  if (!enforce) return true;
  if (!body.isSettling) {
    // An edge that is already too long is taken in by degrees. All at once, it would fling a heavy load.
    const now = f32x4(
      lengthOf(rung.a, next.a),
      lengthOf(rung.b, next.b),
      lengthOf(rung.c, next.c),
      lengthOf(rung.d, next.d),
    );
    const spared = positive(minus(minusTimes(now, longest, times(h, splat(<f32>MENDING_RATE))), longest));
    excess = minus(excess, f32x4.min(spared, positive(excess)));
    active = v128.and(active, f32x4.gt(f32x4.abs(excess), times(rung.rest, splat(0.002))));
    if (!v128.any_true(active)) return false;
  }
  const scale = v128.and(active, over(excess, times(leverage, h)));
  const index = <i32>((changetype<usize>(rung) - changetype<usize>(body.rungs)) / strideOf<Rung>());
  body.burdens[index] = plusTimes(body.burdens[index], scale, over(lengths, h));
  drawTogether(rung.a, next.a, times(xyz(a), allX(scale)));
  drawTogether(rung.b, next.b, times(xyz(b), allY(scale)));
  drawTogether(rung.c, next.c, times(xyz(c), allZ(scale)));
  drawTogether(rung.d, next.d, times(xyz(d), allW(scale)));
  return true;
}
