// A net of rods that swings freely is integrated explicitly, in microsteps (the "small steps" of Macklin and others 2019). One costs
// a twentieth of an iteration. Each rod is a damped spring, as stiff as the microstep allows. The work is in f32, with time counted in microsteps.

import { clearRecord, Pool, Records } from '../../core/collections';
import { length, minus, plus, plusScaled, scaled, Vec3 } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { ROD_CORRECTION } from '../../core/tolerances';
import { Link } from '../../state/link';
import { Particle } from '../../state/particle';
import { set } from '../../state/solver-set';

/** Rods with this many loops are a net. It takes microsteps while one of them turns by this many radians a second. */
const FEWEST_LOOPS = 8;
const SLOWEST_TURN: f64 = 1;
/** The strain of one rod under the whole net's weight, and the radians that one may turn in a microstep. */
const WEIGHT_STRAIN: f64 = 0.001;
const MICROSTEP_TURN: f64 = 0.01;
/** In a second. A net that needs more than the most, such as one with a heavy load, is solved. */
const FEWEST_MICROSTEPS: f64 = 24000;
const MOST_MICROSTEPS: f64 = 120000;
/** The time by which a rod's force leads its stretch. */
const DAMPING: f32 = 0.25;

@unmanaged
class Knot {
  /** From where it began the substep. */
  shift: Vec3;
  velocity: Vec3;
  acceleration: Vec3;
}

@unmanaged
class Strand {
  /** From `a` to `b` as the substep began. */
  span: Vec3;
  a: Knot;
  b: Knot;
  /** Its stiffness over each end's mass. */
  shareA: f32;
  shareB: f32;
  restLength: f32;
  /** Now, and summed over the microsteps. */
  stretch: f32;
  stretchSum: f32;
}

/** The first stands for all the pins. */
const knots = scratch<Pool<Knot>>();
const strands = scratch<Pool<Strand>>();

/** For a set that `swingsCoarsely`. Takes the place of both passes of the constraint solver, or returns false. */
export function advanceNet(h: f64): bool {
  const count = microstepsFor(h);
  if (count === 0) return false;
  gather(h / count, count);
  for (let step = 0; step < count; step++) takeMicrostep();
  scatter(h, count);
  return true;
}

/** The inverse of the stiffness that is safely stable, by Gershgorin's bound. */
function complianceOf(rod: Link): f64 {
  return max(rod.a.inverseEffectiveMass * rod.a.degree, rod.b.inverseEffectiveMass * rod.b.degree);
}

/** Counts the rods at each particle. Returns 0 if they are better solved. */
function microstepsFor(h: f64): i32 {
  const rods = set.stiffLinks;
  for (let i = 0; i < set.activeContacts.count; i++) {
    const contact = set.activeContacts[i];
    if (contact.gap <= 2 * h * (contact.a.velocity.length() + contact.b.presentVelocity.length())) return 0;
  }
  let loops = rods.count;
  let weight: f64 = 0;
  for (let i = 0; i < set.particles.count; i++) {
    const particle = set.particles[i];
    particle.degree = 0;
    loops -= <i32>!particle.pinned;
    weight += particle.mass * particle.acceleration.length();
  }
  if (loops < FEWEST_LOOPS) return 0;
  for (let i = 0; i < rods.count; i++) {
    rods[i].a.degree++;
    rods[i].b.degree++;
  }
  let turn: f64 = 0;
  let square: f64 = 0;
  for (let i = 0; i < rods.count; i++) {
    const rod = rods[i];
    const size = rod.restLength;
    rod.measure();
    if (rod.broken || !(abs(rod.length - size) < 2 * ROD_CORRECTION * size && size > 1e-12 && size < 1e12)) return 0;
    turn = max(turn, rod.a.velocity.distanceTo(rod.b.velocity) / size);
    square = max(square, (weight * complianceOf(rod)) / (WEIGHT_STRAIN * size));
  }
  const rate = max(max(sqrt(square), turn / MICROSTEP_TURN), FEWEST_MICROSTEPS);
  return turn > SLOWEST_TURN && rate < MOST_MICROSTEPS ? <i32>ceil(rate * h) : 0;
}

function knotOf(end: Particle): Knot {
  return knots[end.pinned ? 0 : end.mark];
}

function gather(microstep: f64, count: i32): void {
  knots.resize(set.particles.count + 1);
  clearRecord(knots[0]);
  for (let i = 1; i < knots.count; i++) {
    const particle = set.particles[i - 1];
    const knot = knots[i];
    particle.mark = i;
    knot.velocity = scaled(particle.startVelocity.narrow(), <f32>microstep);
    knot.shift = scaled(knot.velocity, -0.5);
    // The first kick has left the mean velocity of free flight.
    knot.acceleration = scaled(particle.velocity.narrowFrom(particle.startVelocity), <f32>((2 * microstep) / count));
  }
  strands.resize(set.stiffLinks.count);
  for (let i = 0; i < strands.count; i++) {
    const rod = set.stiffLinks[i];
    const strand = strands[i];
    strand.span = rod.b.position.narrowFrom(rod.a.position);
    strand.a = knotOf(rod.a);
    strand.b = knotOf(rod.b);
    strand.shareA = <f32>(rod.a.inverseEffectiveMass / complianceOf(rod));
    strand.shareB = <f32>(rod.b.inverseEffectiveMass / complianceOf(rod));
    strand.restLength = <f32>rod.restLength;
    strand.stretch = <f32>(rod.length - rod.restLength);
    strand.stretchSum = 0;
  }
}

/** Leapfrog, with positions at the middle of the microstep. */
function takeMicrostep(): void {
  for (let i = 1, count = knots.count, all = changetype<Records<Knot>>(knots.data); i < count; i++) {
    const knot = all[i];
    const velocity = knot.velocity;
    knot.shift = plus(knot.shift, velocity);
    knot.velocity = plus(velocity, knot.acceleration);
  }
  for (let i = 0, count = strands.count, all = changetype<Records<Strand>>(strands.data); i < count; i++) {
    const strand = all[i];
    const a = strand.a;
    const b = strand.b;
    const span = plus(strand.span, minus(b.shift, a.shift));
    const size = length(span);
    const stretch = size - strand.restLength;
    const pull = scaled(span, (stretch + DAMPING * (stretch - strand.stretch)) / size);
    strand.stretch = stretch;
    strand.stretchSum += stretch;
    a.velocity = plusScaled(a.velocity, pull, strand.shareA);
    b.velocity = plusScaled(b.velocity, pull, -strand.shareB);
  }
}

/** Hands over the mean and final velocities, as the two passes would have. */
function scatter(h: f64, count: i32): void {
  const work = Vector.scratch();
  for (let i = 1; i < knots.count; i++) {
    const particle = set.particles[i - 1];
    const knot = knots[i];
    if (particle.degree === 0 || particle.pinned) continue;
    const shift = plusScaled(knot.shift, knot.velocity, 0.5);
    // What the rods add in the second half kick, from which drag takes its own share.
    work
      .widen(minus(scaled(knot.velocity, <f32>count), shift))
      .scale(1 / h)
      .subtract(particle.velocity)
      .add(particle.startVelocity);
    particle.carry.addScaled(
      work,
      (2 * particle.response * particle.inverseMass) / (h * particle.inverseEffectiveMass),
    );
    particle.velocity.widen(shift).scale(1 / h);
  }
  for (let i = 0; i < strands.count; i++) {
    const rod = set.stiffLinks[i];
    const tension = (count * <f64>strands[i].stretchSum) / (h * h * complianceOf(rod));
    rod.relaxForce.copy(rod.moveForce.setScaled(rod.direction, tension));
  }
}
