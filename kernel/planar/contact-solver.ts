// The contact solver's sweeps in the plane. A mover's velocity and spin fit in one vector, and a manifold's two points are
// solved together exactly.
import {
  firsts,
  fourths,
  minus,
  minusTimes,
  negated,
  plus,
  plusTimes,
  positive,
  seconds,
  thirds,
  times,
  Wide,
  zero,
} from '../math/simd';
import { crossed, WideVector } from '../math/wide';
import { List, Span } from '../memory/collections';
import { impulseFor } from '../rigid/contact-solver';
import { Mover, rigid } from '../rigid/system';
import { Line, PlanarPack, preparePlanar, rescalePlanar } from './pack';

/** The address of the first mover's z of a turning. A spare lane follows it, and then x and y of the travel. */
function motionsAt(turning: usize): usize {
  return rigid.movers.data + turning + 8;
}

/** Gives x and y of the travel, and the turning as z. @inline */
function gatherMotion(out: WideVector, offsets: Span<usize>, base: usize): WideVector {
  const a = v128.load(base + offsets[0]);
  const b = v128.load(base + offsets[1]);
  const c = v128.load(base + offsets[2]);
  const d = v128.load(base + offsets[3]);
  return out.set(thirds(a, b, c, d), fourths(a, b, c, d), firsts(a, b, c, d));
}

/** @inline */
function scatterMotion(x: Wide, y: Wide, turn: Wide, offsets: Span<usize>, base: usize): void {
  const a = base + offsets[0];
  const b = base + offsets[1];
  const c = base + offsets[2];
  const d = base + offsets[3];
  v128.store(a, firsts(turn, zero(), x, y));
  v128.store(b, seconds(turn, zero(), x, y));
  v128.store(c, thirds(turn, zero(), x, y));
  v128.store(d, fourths(turn, zero(), x, y));
}

// The motions of the pack in hand.
const ofA = changetype<WideVector>(memory.data(48, 16));
const ofB = changetype<WideVector>(memory.data(48, 16));

/** What turning adds to the parting along a line. @inline */
function turningOf(line: Line, turnA: Wide, turnB: Wide): Wide {
  return crossed(line.leverA, line.leverB, turnB, turnA);
}

/** Brings the gaps up to date with the bodies' travel. @inline */
function measurePlanarGaps(pack: PlanarPack): void {
  const base = motionsAt(offsetof<Mover>('turn'));
  const a = gatherMotion(ofA, pack.offsetsA, base);
  const b = gatherMotion(ofB, pack.offsetsB, base);
  const lift = plusTimes(times(minus(a.x, b.x), pack.normalX), minus(a.y, b.y), pack.normalY);
  pack.gap0 = plus(plus(pack.baseGap0, lift), turningOf(pack.point0, a.z, b.z));
  pack.gap1 = plus(plus(pack.baseGap1, lift), turningOf(pack.point1, a.z, b.z));
}

/** Stores the motions in hand, after impulses along the normal and the surface, and angular ones on each body. @inline */
function give(pack: PlanarPack, push: Wide, slide: Wide, onA: Wide, onB: Wide, base: usize): void {
  const x = crossed(pack.normalX, pack.normalY, slide, push);
  const y = plusTimes(times(pack.normalY, push), pack.normalX, slide);
  const a = pack.inverseMassA;
  const b = pack.inverseMassB;
  const turnA = plusTimes(ofA.z, onA, pack.mobilityA);
  const turnB = minusTimes(ofB.z, onB, pack.mobilityB);
  scatterMotion(plusTimes(ofA.x, x, a), plusTimes(ofA.y, y, a), turnA, pack.offsetsA, base);
  scatterMotion(minusTimes(ofB.x, x, b), minusTimes(ofB.y, y, b), turnB, pack.offsetsB, base);
}

/** Makes a pack ready for a substep `h`, which is `ratio` times the last, and adds its impulses to the warm starts. */
export function warmPlanar(pack: PlanarPack, h: f32, ratio: f32): void {
  if (pack.isOpen) {
    preparePlanar(pack, h);
    if (rigid.hasTravel) measurePlanarGaps(pack);
  } else if (ratio !== 1) {
    rescalePlanar(pack, ratio);
  }
  const base = motionsAt(offsetof<Mover>('warmSpin'));
  const p0 = pack.point0;
  const p1 = pack.point1;
  const slide = pack.friction.impulse;
  const onA = plusTimes(plusTimes(pack.torque, p0.leverA, p0.impulse), p1.leverA, p1.impulse);
  const onB = plusTimes(plusTimes(pack.torque, p0.leverB, p0.impulse), p1.leverB, p1.impulse);
  gatherMotion(ofA, pack.offsetsA, base);
  gatherMotion(ofB, pack.offsetsB, base);
  const push = plus(p0.impulse, p1.impulse);
  give(
    pack,
    push,
    slide,
    plusTimes(onA, pack.friction.leverA, slide),
    plusTimes(onB, pack.friction.leverB, slide),
    base,
  );
}

/** Returns the largest changes of speed. */
export function sweepPlanar(packs: List<PlanarPack>, h: Wide, rate: Wide, pushes: bool, isRepeat: bool): Wide {
  const base = motionsAt(offsetof<Mover>('spin'));
  let largest = zero();
  for (let i = 0; i < packs.count; i++) {
    const pack = packs[i];
    if (!pushes && !isRepeat) measurePlanarGaps(pack);
    const a = gatherMotion(ofA, pack.offsetsA, base);
    const b = gatherMotion(ofB, pack.offsetsB, base);
    const x = minus(a.x, b.x);
    const y = minus(a.y, b.y);
    const parting = plusTimes(times(x, pack.normalX), y, pack.normalY);
    const p0 = pack.point0;
    const p1 = pack.point1;
    const speed0 = plus(parting, turningOf(p0, a.z, b.z));
    const speed1 = plus(parting, turningOf(p1, a.z, b.z));
    const wanted0 = impulseFor(pack, speed0, p0.impulse, p0.mass, pack.gap0, h, rate, pushes);
    const wanted1 = impulseFor(pack, speed1, p1.impulse, p1.mass, pack.gap1, h, rate, pushes);
    const alone0 = plusTimes(wanted0, pack.relief0, p1.impulse);
    const alone1 = plusTimes(wanted1, pack.relief1, p0.impulse);
    // From the second's impulse if both were to press, one round finds the solution whichever of them do.
    const guess = positive(times(minusTimes(alone1, pack.relief1, alone0), pack.coupling));
    const i0 = positive(minusTimes(alone0, pack.relief0, guess));
    const i1 = positive(minusTimes(alone1, pack.relief1, i0));
    const d0 = minus(i0, p0.impulse);
    const d1 = minus(i1, p1.impulse);
    p0.impulse = i0;
    p1.impulse = i1;
    const push = plus(d0, d1);
    let onA = plusTimes(times(p0.leverA, d0), p1.leverA, d1);
    let onB = plusTimes(times(p0.leverB, d0), p1.leverB, d1);
    let slide = zero();
    if (!pushes) {
      const load = plus(i0, i1);
      pack.total = plus(pack.total, isRepeat ? minus(load, pack.load) : load);
      pack.load = load;
      const friction = pack.friction;
      const spinA = plusTimes(a.z, onA, pack.mobilityA);
      const spinB = minusTimes(b.z, onB, pack.mobilityB);
      const slip = plus(crossed(pack.normalX, pack.normalY, x, y), turningOf(friction, spinA, spinB));
      const wanted = minusTimes(friction.impulse, slip, friction.mass);
      const held = within(wanted, times(pack.grip, load));
      slide = minus(held, friction.impulse);
      friction.impulse = held;
      onA = plusTimes(onA, friction.leverA, slide);
      onB = plusTimes(onB, friction.leverB, slide);
      if (pack.hasTorque) {
        // Rolling friction acts once a body no longer slides.
        const rolling = minus(plusTimes(a.z, onA, pack.mobilityA), minusTimes(b.z, onB, pack.mobilityB));
        const most = v128.and(times(pack.rollingArm, load), f32x4.eq(held, wanted));
        const torque = minus(within(minusTimes(pack.torque, rolling, pack.rollMass), most), pack.torque);
        pack.torque = plus(pack.torque, torque);
        onA = plus(onA, torque);
        onB = plus(onB, torque);
      }
    }
    const change = i32x4.max_s(f32x4.abs(push), f32x4.abs(slide));
    largest = i32x4.max_s(largest, times(change, plus(pack.inverseMassA, pack.inverseMassB)));
    give(pack, push, slide, onA, onB, base);
  }
  return largest;
}

function within(value: Wide, limit: Wide): Wide {
  return f32x4.max(negated(limit), f32x4.min(value, limit));
}
