// One implicit step along each thread, solved exactly, four threads at a time.
//
// The unknowns are the vertices' displacements δ from their predicted positions. The matrix is block tridiagonal: mass,
// plus for each edge K = h²·(k·nnᵀ + (T/L)·(I − nnᵀ)). The right side is h² times the elastic force at the predicted
// positions. Thomas's algorithm solves it in linear time, so stiffness does not depend on how fine the thread is.

import { Pool, Records } from '../../core/collections';
import {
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
  Wide,
  zero,
} from '../../core/math/simd';
import { inParallel } from '../../core/parallel';
import { EVIDENT_STRAIN } from '../../core/tolerances';
import { Deformable } from '../../state/deformables/deformable';
import { EdgeBatch, Elimination } from '../../state/deformables/edge-batch';

/** Keeps the direction of an edge of no length finite. */
const TINY: f32 = 1e-30;
/** In edge batches. */
const BUNDLE_GRAIN = 192;

export function solveThreads(body: Deformable, h: f64, start: i32, end: i32): void {
  for (let first = start; first < end; first = body.edgeBatches[first].colorEnd)
    inParallel(solveBundles, body.edgeBatches[first].colorEnd - first, BUNDLE_GRAIN, body, h, first);
}

/** Those that begin within a range of batches, counted from the first of their colour. */
function solveBundles(start: i32, end: i32, body: Deformable, h: f64, base: i32): f64 {
  const eliminations = scratch<Pool<Elimination>>();
  // With so many edges at a hub vertex, any warm start would oscillate.
  const warmShare = splat(base < body.firstSpoke ? body.warmShare : 0);
  for (let first = base; first < base + end; first += body.edgeBatches[first].height) {
    if (first < base + start) continue;
    const edgeBatches = changetype<Records<EdgeBatch>>(body.edgeBatches[first]);
    eliminations.reserve(edgeBatches[0].height + 2);
    const rows = changetype<Records<Elimination>>(eliminations.data);
    measure(edgeBatches, rows, splat(<f32>h));
    eliminate(edgeBatches, rows, splat(<f32>h));
    substitute(edgeBatches, rows, splat(<f32>(1 / h)), warmShare);
  }
  return 0;
}

/** Finds the edges and the bending moments at the predicted positions. */
function measure(edgeBatches: Records<EdgeBatch>, rows: Records<Elimination>, h: Wide): void {
  const height = edgeBatches[0].height;
  const isCurved = edgeBatches[0].isCurved;
  let lastX = zero();
  let lastY = zero();
  let lastZ = zero();
  let lastNx = zero();
  let lastNy = zero();
  let lastNz = zero();
  // Row 0 is a spare, for the edge that would lead up to the first batch.
  for (let i = 0; i <= height; i++) {
    // The batch after the last is another bundle's, which may be moving.
    const batch = edgeBatches[min(i, height - 1)];
    const a = batch.a.predicted(h);
    const b = batch.b.predicted(h);
    const c = batch.c.predicted(h);
    const d = batch.d.predicted(h);
    const x = firsts(a, b, c, d);
    const y = seconds(a, b, c, d);
    const z = thirds(a, b, c, d);
    rows[i + 1].mass = over(splat(1), fourths(a, b, c, d));

    const row = rows[i];
    const dx = minus(x, lastX);
    const dy = minus(y, lastY);
    const dz = minus(z, lastZ);
    const distance = f32x4.sqrt(plus(dots(dx, dy, dz, dx, dy, dz), splat(TINY)));
    const inverse = over(splat(1), distance);
    const nx = times(dx, inverse);
    const ny = times(dy, inverse);
    const nz = times(dz, inverse);
    row.nx = nx;
    row.ny = ny;
    row.nz = nz;
    row.length = distance;

    const before = edgeBatches[max(i - 1, 0)];
    const cx = minus(nx, lastNx);
    const cy = minus(ny, lastNy);
    const cz = minus(nz, lastNz);
    let flex = before.flex;
    if (isCurved) {
      const curvature = f32x4.sqrt(plus(dots(cx, cy, cz, cx, cy, cz), splat(1e-12)));
      flex = minusTimes(flex, flex, over(before.curvature, curvature));
    }
    row.mx = times(cx, flex);
    row.my = times(cy, flex);
    row.mz = times(cz, flex);
    lastX = x;
    lastY = y;
    lastZ = z;
    lastNx = nx;
    lastNy = ny;
    lastNz = nz;
  }
  const end = rows[height + 1];
  end.mx = end.my = end.mz = zero();
}

/** The forward elimination of Thomas's algorithm. */
function eliminate(edgeBatches: Records<EdgeBatch>, rows: Records<Elimination>, h: Wide): void {
  // The Schur complement S and the right-hand side b that the eliminated vertices pass on to this batch.
  let sxx = zero();
  let syx = zero();
  let syy = zero();
  let szx = zero();
  let szy = zero();
  let szz = zero();
  let bx = zero();
  let by = zero();
  let bz = zero();
  for (let i = 0, height = edgeBatches[0].height; i < height; i++) {
    const batch = edgeBatches[i];
    const row = rows[i + 1];
    const next = rows[i + 2];
    const nx = row.nx;
    const ny = row.ny;
    const nz = row.nz;
    const rest = batch.rest;

    const axial = batch.axial;
    const pull = times(axial, minus(row.length, rest));
    // Geometric stiffness: tension stiffens a thread sideways; without this term a loaded rope explodes.
    const strainTension = minusTimes(pull, times(axial, rest), splat(EVIDENT_STRAIN));
    const load = f32x4.max(f32x4.abs(batch.pull), strainTension);
    const inverse = over(splat(1), f32x4.max(row.length, rest));
    const sideways = times(load, inverse);
    const across = plus(sideways, batch.stabilizer);
    batch.pull = pull;

    // The edge's force on this vertex: its tension, and the shear that the moments at its two ends leave.
    const tx = times(minus(row.mx, next.mx), inverse);
    const ty = times(minus(row.my, next.my), inverse);
    const tz = times(minus(row.mz, next.mz), inverse);
    const along = minus(pull, dots(nx, ny, nz, tx, ty, tz));
    const fx = plusTimes(tx, nx, along);
    const fy = plusTimes(ty, ny, along);
    const fz = plusTimes(tz, nz, along);

    const excess = minus(axial, sideways);
    const ex = times(excess, nx);
    const ey = times(excess, ny);
    const kxx = plusTimes(across, ex, nx);
    const kyx = times(ex, ny);
    const kzx = times(ex, nz);
    const kyy = plusTimes(across, ey, ny);
    const kzy = times(ey, nz);
    const kzz = plusTimes(across, times(excess, nz), nz);

    // D = m + S + K, as L·P·Lᵀ. Cofactors would be cheaper, but lose every digit of the mass next to a stiff axis.
    const dyx = plus(syx, kyx);
    const dzx = plus(szx, kzx);
    const px = over(splat(1), plus(sxx, plus(row.mass, kxx)));
    const lyx = times(dyx, px);
    const lzx = times(dzx, px);
    const py = over(splat(1), minusTimes(plus(syy, plus(row.mass, kyy)), lyx, dyx));
    const dzy = minusTimes(plus(szy, kzy), lzx, dyx);
    const lzy = times(dzy, py);
    const pz = over(splat(1), minusTimes(minusTimes(plus(szz, plus(row.mass, kzz)), lzx, dzx), lzy, dzy));
    row.lyx = lyx;
    row.lzx = lzx;
    row.lzy = lzy;

    // Each row of L⁻¹·K takes its part of the Schur complement K − K·D⁻¹·K, and of the load K·D⁻¹·b passed on.
    const takeBack = times(row.mass, h);
    const cx = plus(bx, minusTimes(fx, takeBack, batch.startX));
    const xx = times(kxx, px);
    const xy = times(kyx, px);
    const xz = times(kzx, px);
    row.xx = xx;
    row.xy = xy;
    row.xz = xz;
    row.bx = times(cx, px);
    const cy = minusTimes(plus(by, minusTimes(fy, takeBack, batch.startY)), lyx, cx);
    const cz = minusTimes(minusTimes(plus(bz, minusTimes(fz, takeBack, batch.startZ)), lzx, cx), lzy, cy);
    sxx = minusTimes(kxx, kxx, xx);
    syx = minusTimes(kyx, kyx, xx);
    szx = minusTimes(kzx, kzx, xx);
    syy = minusTimes(kyy, kyx, xy);
    szy = minusTimes(kzy, kzx, xy);
    szz = minusTimes(kzz, kzx, xz);
    bx = minus(times(xx, cx), fx);
    by = minus(times(xy, cx), fy);
    bz = minus(times(xz, cx), fz);

    const ux = minusTimes(kyx, lyx, kxx);
    const uy = minusTimes(kyy, lyx, kyx);
    const uz = minusTimes(kzy, lyx, kzx);
    const wx = minusTimes(minusTimes(kzx, lzx, kxx), lzy, ux);
    const wy = minusTimes(minusTimes(kzy, lzx, kyx), lzy, uy);
    const wz = minusTimes(minusTimes(kzz, lzx, kzx), lzy, uz);
    const yx = times(ux, py);
    const yy = times(uy, py);
    const yz = times(uz, py);
    row.yx = yx;
    row.yy = yy;
    row.yz = yz;
    row.by = times(cy, py);
    sxx = minusTimes(sxx, ux, yx);
    syx = minusTimes(syx, uy, yx);
    szx = minusTimes(szx, uz, yx);
    syy = minusTimes(syy, uy, yy);
    szy = minusTimes(szy, uz, yy);
    szz = minusTimes(szz, uz, yz);
    bx = plusTimes(bx, yx, cy);
    by = plusTimes(by, yy, cy);
    bz = plusTimes(bz, yz, cy);

    const zx = times(wx, pz);
    const zy = times(wy, pz);
    const zz = times(wz, pz);
    row.zx = zx;
    row.zy = zy;
    row.zz = zz;
    row.bz = times(cz, pz);
    sxx = minusTimes(sxx, wx, zx);
    syx = minusTimes(syx, wy, zx);
    szx = minusTimes(szx, wz, zx);
    syy = minusTimes(syy, wy, zy);
    szy = minusTimes(szy, wz, zy);
    szz = minusTimes(szz, wz, zz);
    bx = plusTimes(bx, zx, cz);
    by = plusTimes(by, zy, cz);
    bz = plusTimes(bz, zz, cz);
  }
}

/** The back substitution, which turns displacements into velocity and stores each edge's tension. */
function substitute(
  edgeBatches: Records<EdgeBatch>,
  rows: Records<Elimination>,
  inverseStep: Wide,
  warmShare: Wide,
): void {
  let nextX = zero();
  let nextY = zero();
  let nextZ = zero();
  for (let i = edgeBatches[0].height - 1; i >= 0; i--) {
    const batch = edgeBatches[i];
    const row = rows[i + 1];
    const z = plus(row.bz, dots(row.zx, row.zy, row.zz, nextX, nextY, nextZ));
    const y = minusTimes(plus(row.by, dots(row.yx, row.yy, row.yz, nextX, nextY, nextZ)), row.lzy, z);
    const partial = minusTimes(plus(row.bx, dots(row.xx, row.xy, row.xz, nextX, nextY, nextZ)), row.lzx, z);
    const x = minusTimes(partial, row.lyx, y);
    const lengthening = dots(row.nx, row.ny, row.nz, minus(nextX, x), minus(nextY, y), minus(nextZ, z));
    batch.pull = plusTimes(batch.pull, batch.axial, lengthening);
    nextX = x;
    nextY = y;
    nextZ = z;

    const vx = times(x, inverseStep);
    const vy = times(y, inverseStep);
    const vz = times(z, inverseStep);
    batch.startX = times(plus(batch.startX, vx), warmShare);
    batch.startY = times(plus(batch.startY, vy), warmShare);
    batch.startZ = times(plus(batch.startZ, vz), warmShare);
    batch.a.push(firsts(vx, vy, vz, zero()));
    batch.b.push(seconds(vx, vy, vz, zero()));
    batch.c.push(thirds(vx, vy, vz, zero()));
    batch.d.push(fourths(vx, vy, vz, zero()));
  }
}
