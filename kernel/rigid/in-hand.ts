// The motions of the movers of the pack in hand. They lie at fixed addresses, which no engine checks against the memory's
// bounds, and each function here reads a field of the pack only once. Inlined, V8 would spill all that they share.
import { firsts, fourths, minus, minusTimes, plusTimes, seconds, thirds, Wide, zero } from '../math/simd';
import { WideVector } from '../math/wide';
import { Span } from '../memory/collections';
import { Pack, PackPoint } from './pack';
import { rigid } from './system';

export const travelA = changetype<WideVector>(memory.data(48, 16));
export const travelB = changetype<WideVector>(memory.data(48, 16));
export const turningA = changetype<WideVector>(memory.data(48, 16));
export const turningB = changetype<WideVector>(memory.data(48, 16));

/** What `give` adds to `a` and takes from `b`, and its moments about each. */
export const impulse = changetype<WideVector>(memory.data(48, 16));
export const momentA = changetype<WideVector>(memory.data(48, 16));
export const momentB = changetype<WideVector>(memory.data(48, 16));

/** @inline */
function gather(turning: WideVector, travel: WideVector, offsets: Span<usize>, base: usize): void {
  const a = base + offsets[0];
  const b = base + offsets[1];
  const c = base + offsets[2];
  const d = base + offsets[3];
  turning.gather(v128.load(a), v128.load(b), v128.load(c), v128.load(d));
  travel.gather(v128.load(a, 16), v128.load(b, 16), v128.load(c, 16), v128.load(d, 16));
}

/** `field` is the offset in a mover of a turning, which its travel follows. */
export function loadMotions(pack: Pack, field: usize): void {
  const base = rigid.movers.data + field;
  gather(turningA, travelA, pack.offsetsA, base);
  gather(turningB, travelB, pack.offsetsB, base);
}

/** @inline */
function scatter(vectors: WideVector, a: usize, b: usize, c: usize, d: usize): void {
  const x = vectors.x;
  const y = vectors.y;
  const z = vectors.z;
  v128.store(a, firsts(x, y, z, zero()));
  v128.store(b, seconds(x, y, z, zero()));
  v128.store(c, thirds(x, y, z, zero()));
  v128.store(d, fourths(x, y, z, zero()));
}

/** @inline */
function scatterBoth(turning: WideVector, travel: WideVector, offsets: Span<usize>, base: usize): void {
  const a = base + offsets[0];
  const b = base + offsets[1];
  const c = base + offsets[2];
  const d = base + offsets[3];
  scatter(turning, a, b, c, d);
  scatter(travel, a + 16, b + 16, c + 16, d + 16);
}

export function storeMotions(pack: Pack, field: usize): void {
  const base = rigid.movers.data + field;
  scatterBoth(turningA, travelA, pack.offsetsA, base);
  scatterBoth(turningB, travelB, pack.offsetsB, base);
}

/** What the turning adds to a point's parting. @inline */
export function turningAt(point: PackPoint): Wide {
  return minus(point.leverA.dot(turningA), point.leverB.dot(turningB));
}

export function give(pack: Pack): void {
  const a = pack.inverseMassA;
  const b = pack.inverseMassB;
  const x = impulse.x;
  const y = impulse.y;
  const z = impulse.z;
  travelA.set(plusTimes(travelA.x, x, a), plusTimes(travelA.y, y, a), plusTimes(travelA.z, z, a));
  travelB.set(minusTimes(travelB.x, x, b), minusTimes(travelB.y, y, b), minusTimes(travelB.z, z, b));
  turningA.add(pack.mobilityA.times(momentA, momentA));
  turningB.setDifference(turningB, pack.mobilityB.times(momentB, momentB));
}
