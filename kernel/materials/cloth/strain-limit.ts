// Fabric stretches until its yarns are straight, and then hardly at all. A few Gauss–Seidel iterations hold the edges
// near that limit. They also remove the error that collects beside a pin, where a large force turns from warp to weft
// and the second solve undoes part of the first. Stiffening inside the threads' matrix would do neither safely: that
// error switches it on and off, which pumps energy into a load.

import { Records, strideOf } from '../../core/collections';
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
  plusTimes,
  positive,
  scaled,
  seconds,
  splat,
  thirds,
  times,
  Wide,
  xyz,
  zero,
} from '../../core/math/simd';
import { inParallel, VERTEX_GRAIN } from '../../core/parallel';
import { MENDING_RATE } from '../../core/tolerances';
import { Deformable } from '../../state/deformables/deformable';
import { EdgeBatch } from '../../state/deformables/edge-batch';
import { drawTogether, spanOf } from '../../state/deformables/vertex';

const MOST_ITERATIONS = 32;
/** Later iterations loosen the limit, or small corrections to long edges would overstrain their short neighbours. */
const EASING: f32 = 0.04;
/** Scans for which an edge stays in the active set after it was last found past half its strain limit. */
const ACTIVE_SCANS = 4;
/** An edge under this fraction of a mean cell is always active: a small correction to a neighbour strains it far. */
const SHORT_EDGE: f64 = 0.2;

/** More iterations than this will have strained edges outside the active set. */
const FEW_ITERATIONS = 4;
const MOST_SCANS = 3;

/** Only substeps with `scansAll` rebuild the active set from every edge. */
export function limitStrain(body: Deformable, h: f32, scansAll: bool): void {
  for (let scans = 0; scans < MOST_SCANS; scans++) {
    if (scansAll) findStrained(body, h);
    if (limitStrained(body, h) <= FEW_ITERATIONS || !scansAll) return;
  }
}

function findStrained(body: Deformable, h: f32): void {
  inParallel(watchRange, body.edgeBatchCount, VERTEX_GRAIN / 4, body, h);
  body.strainedCount = 0;
  for (let i = 0; i < body.edgeBatchCount; i++)
    if (body.edgeBatches[i].watch > 0) body.strained[body.strainedCount++] = body.edgeBatches[i];
}

function watchRange(start: i32, end: i32, body: Deformable, h: f64, _flags: i32): f64 {
  const ratio: f32 = 1 + <f32>body.strainLimit / 2;
  const short = splat(<f32>(SHORT_EDGE * sqrt(body.unitMass / body.density)));
  for (let i = start; i < end; i++) {
    const batch = body.edgeBatches[i];
    const isShort = v128.any_true(v128.and(f32x4.lt(batch.rest, short), f32x4.gt(batch.axial, zero())));
    batch.watch =
      isShort || limitBatch(body, batch, ratio, splat(<f32>h), false) ? ACTIVE_SCANS : max(batch.watch - 1, 0);
  }
  return 0;
}

/** Returns the number of iterations that it took. */
function limitStrained(body: Deformable, h: f32): i32 {
  for (let iteration = 0; iteration < MOST_ITERATIONS; iteration++) {
    const ratio: f32 = 1 + <f32>body.strainLimit * (1 + <f32>max(iteration - 1, 0) * EASING);
    let moved = false;
    for (let i = 0; i < body.strainedCount; i++) {
      const batch = body.strained[iteration & 1 ? body.strainedCount - 1 - i : i];
      if (limitBatch(body, batch, ratio, splat(h), true)) moved = true;
    }
    if (!moved) return iteration;
  }
  return MOST_ITERATIONS;
}

function lengthsOf(batch: EdgeBatch, next: EdgeBatch): Wide {
  const a = minus(next.a.position, batch.a.position);
  const b = minus(next.b.position, batch.b.position);
  const c = minus(next.c.position, batch.c.position);
  const d = minus(next.d.position, batch.d.position);
  const x = firsts(a, b, c, d);
  const y = seconds(a, b, c, d);
  const z = thirds(a, b, c, d);
  return f32x4.sqrt(dots(x, y, z, x, y, z));
}

/** Returns whether an edge's length is off its rest length by more than the ratio, and with `enforce` corrects it. */
function limitBatch(body: Deformable, batch: EdgeBatch, ratio: f32, h: Wide, enforce: bool): bool {
  const next = changetype<Records<EdgeBatch>>(batch)[1];
  const a = spanOf(batch.a, next.a, h);
  const b = spanOf(batch.b, next.b, h);
  const c = spanOf(batch.c, next.c, h);
  const d = spanOf(batch.d, next.d, h);
  const x = firsts(a, b, c, d);
  const y = seconds(a, b, c, d);
  const z = thirds(a, b, c, d);
  const square = dots(x, y, z, x, y, z);
  const longest = times(batch.rest, splat(ratio));
  const shortest = scaled(batch.rest, 1 / ratio);
  const isOff = v128.or(f32x4.gt(square, times(longest, longest)), f32x4.lt(square, times(shortest, shortest)));
  if (!v128.any_true(v128.and(isOff, f32x4.gt(batch.axial, zero())))) return false;
  const lengths = f32x4.sqrt(square);
  let excess = minus(lengths, f32x4.min(f32x4.max(lengths, over(batch.rest, splat(ratio))), longest));
  const leverage = times(lengths, fourths(a, b, c, d));
  // Skip idle lanes, edges between two pins and edges of no length.
  const canMove = v128.and(f32x4.gt(batch.axial, zero()), f32x4.gt(leverage, times(batch.rest, splat(1e-9))));
  let active = v128.and(canMove, f32x4.gt(f32x4.abs(excess), times(batch.rest, splat(0.002))));
  if (!v128.any_true(active)) return false;
  if (!enforce) return true;
  if (!body.isSettling) {
    // An edge that is already too long is shortened gradually. All at once, it would fling a heavy load.
    const now = lengthsOf(batch, next);
    const deferred = positive(minus(minusTimes(now, longest, times(h, splat(<f32>MENDING_RATE))), longest));
    excess = minus(excess, f32x4.min(deferred, positive(excess)));
    active = v128.and(active, f32x4.gt(f32x4.abs(excess), times(batch.rest, splat(0.002))));
    if (!v128.any_true(active)) return false;
  }
  const scale = v128.and(active, over(excess, times(leverage, h)));
  const index = <i32>((changetype<usize>(batch) - changetype<usize>(body.edgeBatches)) / strideOf<EdgeBatch>());
  body.burdens[index] = plusTimes(body.burdens[index], scale, over(lengths, h));
  drawTogether(batch.a, next.a, times(xyz(a), allX(scale)));
  drawTogether(batch.b, next.b, times(xyz(b), allY(scale)));
  drawTogether(batch.c, next.c, times(xyz(c), allZ(scale)));
  drawTogether(batch.d, next.d, times(xyz(d), allW(scale)));
  return true;
}
