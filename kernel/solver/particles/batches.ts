// Many contacts that only particles give way to, solved four to a vector.
//
// The lanes are f32 and work on changes of velocity. The impulses that they find are then applied in f64, which keeps
// momentum. An impulse is held as the change of relative velocity that it makes.

import { clearRecord, Pool, Span, strideOf } from '../../core/collections';
import {
  allW,
  allX,
  allY,
  allZ,
  dot,
  dots,
  firsts,
  fourths,
  greater,
  greatestLane,
  lengthSquared,
  minus,
  negated,
  over,
  plus,
  plusScaled,
  positive,
  seconds,
  splat,
  sumOfLanes,
  thirds,
  times,
  Vec3,
  Wide,
  zero,
} from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { WideVector } from '../../core/math/wide';
import { CONTACT_TOLERANCE } from '../../core/tolerances';
import { Particle } from '../../state/particle';
import { ParticleContact } from '../../state/particle-contact';
import { Pass } from '../../state/pass';
import { rigid } from '../../state/rigid-system';
import { set } from '../../state/solver-set';
import { noteIterations } from '../../state/stats';
import { world } from '../../state/world';
import { warmStartShare } from './contacts';

/** A particle's change of velocity in the pass. */
@unmanaged
class Motion {
  change: Vec3;
  /** As the last iteration but one left it. */
  former: Vec3;
  particle: Particle;
  /** The colours of its contacts. No two in a batch share a particle that can move. */
  colors: u32;
}

@unmanaged
class Lane {
  a: Motion;
  b: Motion;
  contact: ParticleContact;
}

@unmanaged
class ParticleBatch {
  @embed normal: WideVector;
  /** Of `b` against `a`, before the pass. */
  @embed slip: WideVector;
  @embed impulse: WideVector;
  /** What the last iteration added to that. */
  @embed search: WideVector;
  allowance: Wide;
  friction: Wide;
  /** The share of a change of relative velocity that falls to `a`. */
  share: Wide;
  @embed first: Lane;
  @embed second: Lane;
  @embed third: Lane;
  @embed fourth: Lane;
  count: i32;

  lane(index: i32): Lane {
    return changetype<Lane>(
      changetype<usize>(this.first) + <usize>index * (changetype<usize>(this.second) - changetype<usize>(this.first)),
    );
  }
}

const motions = scratch<Pool<Motion>>();
const batches = scratch<Pool<ParticleBatch>>();
/** For each colour, 1 + the index of its batch that has a free lane, or 0. */
const openBatches = scratch<Span<i32>>(33 * 4);

/** Gauss–Seidel with nonsmooth nonlinear conjugate gradients, as for the rest of the constraints. */
export function solveInBatches(h: f64, pass: Pass, most: i32): void {
  const contacts = set.activeContacts;

  let idle = 0;
  while (
    idle < contacts.count &&
    contacts[idle].forceOf(pass).lengthSquared() === 0 &&
    contacts[idle].closing() <= contacts[idle].allowance
  )
    idle++;
  if (idle === contacts.count) return;

  // The first motion is that of whatever cannot move.
  motions.reserve(2 * contacts.count + 1);
  motions.count = batches.count = 0;
  clearRecord(motions.add());
  memory.fill(changetype<usize>(openBatches), 0, 33 * 4);
  let work: f32 = 0;
  for (let i = 0; i < contacts.count; i++) work += addLane(contacts[i], contacts[i].forceOf(pass), h);
  limitWarmStart(work);

  // A substep of several ticks may leave no more error of position than one of a tick.
  const tolerance = CONTACT_TOLERANCE * world.gravity.length() * min(h, (rigid.tick * rigid.tick) / h);
  let momentum: f32 = 0;
  let lastSize: f32 = 0;
  for (let iterations = 1; iterations <= most; iterations++) {
    noteIterations(iterations);
    for (let i = 1; i < motions.count; i++) {
      const motion = motions[i];
      const change = motion.change;
      motion.change = plusScaled(change, minus(change, motion.former), momentum);
      motion.former = change;
    }
    let sizes = zero();
    let largest = zero();
    for (let i = 0; i < batches.count; i++) {
      const size = solveBatch(batches[i], splat(momentum));
      sizes = plus(sizes, size);
      largest = greater(largest, size);
    }
    if (!(sqrt(greatestLane(largest)) > tolerance)) break;
    const size = sumOfLanes(sizes);
    momentum = size < lastSize ? size / lastSize : 0;
    lastSize = size;
  }

  for (let i = 0; i < batches.count; i++) {
    const batch = batches[i];
    for (let k = 0; k < batch.count; k++) {
      const contact = batch.lane(k).contact;
      const impulse = batch.impulse.lane(k);
      const force = contact.forceOf(pass).widen(impulse);
      if (!v128.any_true(f32x4.ne(impulse, zero()))) continue;
      contact.exchange(force.scale(2 / (h * (contact.a.inverseEffectiveMass + contact.b.inverseEffectiveMass))), h / 2);
    }
  }
}

function limitWarmStart(work: f32): void {
  let twiceEnergy: f32 = 0;
  for (let i = 1; i < motions.count; i++)
    twiceEnergy += lengthSquared(motions[i].change) / <f32>motions[i].particle.inverseEffectiveMass;
  const share = <f32>warmStartShare(work, twiceEnergy);
  if (share === 1) return;
  const factor = splat(share);
  for (let i = 1; i < motions.count; i++) motions[i].change = times(motions[i].change, factor);
  for (let i = 0; i < batches.count; i++) batches[i].impulse.setScaled(batches[i].impulse, factor);
}

function motionOf(particle: Particle): Motion {
  if (particle.inverseEffectiveMass === 0) return motions[0];
  if (<u32>particle.motion >= <u32>motions.count || motions[particle.motion].particle !== particle) {
    particle.motion = motions.count;
    clearRecord(motions.add()).particle = particle;
  }
  return motions[particle.motion];
}

/**
 * Colours greedily, applies the warm start, and returns its work. Batches stay in the order in which they were opened, close to the
 * contacts' own.
 */
function addLane(contact: ParticleContact, force: Vector, h: f64): f32 {
  const a = motionOf(contact.a);
  const b = motionOf(contact.b);
  const color = <i32>ctz(~(a.colors | b.colors));
  a.colors |= 1 << color;
  b.colors |= 1 << color;
  motions[0].colors = 0;
  if (openBatches[color] === 0) {
    const added = batches.add();
    for (let k = 0; k < <i32>strideOf<ParticleBatch>() / 16; k++) changetype<Span<v128>>(added).set(k, zero());
    for (let k = 0; k < 4; k++) added.lane(k).a = added.lane(k).b = motions[0];
    openBatches[color] = batches.count;
  }
  const batch = batches[openBatches[color] - 1];
  const index = batch.count;
  const lane = batch.lane(index);
  const at = changetype<usize>(batch) + 4 * index;
  // A contact that finds no free colour has a batch to itself.
  if (++batch.count === 4 || color === 32) openBatches[color] = 0;
  lane.a = a;
  lane.b = b;
  lane.contact = contact;
  const inverseEffectiveMass = contact.a.inverseEffectiveMass + contact.b.inverseEffectiveMass;
  const share = <f32>(contact.a.inverseEffectiveMass / inverseEffectiveMass);
  const impulse = Vector.scratch()
    .setScaled(force, (h / 2) * inverseEffectiveMass)
    .narrow();
  const normal = contact.normal.narrow();
  const slip = contact.body
    ? contact.slip(Vector.scratch()).narrow()
    : contact.b.velocity.narrowFrom(contact.a.velocity);
  batch.normal.setLane(index, normal);
  batch.slip.setLane(index, slip);
  batch.impulse.setLane(index, impulse);
  store<f32>(at, <f32>contact.allowance, offsetof<ParticleBatch>('allowance'));
  store<f32>(at, <f32>contact.friction, offsetof<ParticleBatch>('friction'));
  store<f32>(at, share, offsetof<ParticleBatch>('share'));
  a.change = plusScaled(a.change, impulse, share);
  b.change = plusScaled(b.change, impulse, share - 1);
  return dot(impulse, plusScaled(slip, normal, -(<f32>contact.allowance))) / <f32>inverseEffectiveMass;
}

function relativeChange(lane: Lane): Vec3 {
  return minus(lane.b.change, lane.a.change);
}

function give(lane: Lane, impulse: Vec3, share: Wide): void {
  const toA = times(impulse, share);
  lane.a.change = plus(lane.a.change, toA);
  lane.b.change = plus(lane.b.change, minus(toA, impulse));
}

/** Steps on along the search direction, as the motions already have, and solves. Returns the squares of the changes. */
function solveBatch(batch: ParticleBatch, momentum: Wide): Wide {
  const impulse = batch.impulse;
  const normal = batch.normal;
  const search = batch.search;
  const wanted = WideVector.scratch();
  impulse.add(search.setScaled(search, momentum));
  wanted.gather(
    relativeChange(batch.first),
    relativeChange(batch.second),
    relativeChange(batch.third),
    relativeChange(batch.fourth),
  );
  const closing = wanted.add(batch.slip).add(impulse).dot(normal);
  const push = positive(minus(closing, batch.allowance));
  const sliding = f32x4.sqrt(wanted.addScaled(normal, negated(closing)).dot(wanted));
  // Coulomb's cone. Where nothing slides the ratio is NaN or infinite, and the minimum is 1.
  wanted.setScaled(wanted, f32x4.pmin(splat(1), over(times(push, batch.friction), sliding))).addScaled(normal, push);
  const x = minus(wanted.x, impulse.x);
  const y = minus(wanted.y, impulse.y);
  const z = minus(wanted.z, impulse.z);
  impulse.copy(wanted);
  search.set(plus(search.x, x), plus(search.y, y), plus(search.z, z));
  const share = batch.share;
  give(batch.first, firsts(x, y, z, zero()), allX(share));
  give(batch.second, seconds(x, y, z, zero()), allY(share));
  give(batch.third, thirds(x, y, z, zero()), allZ(share));
  give(batch.fourth, fourths(x, y, z, zero()), allW(share));
  return dots(x, y, z, x, y, z);
}
