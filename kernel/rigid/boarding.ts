// A body that only gravity and contacts act on can spend a whole tick in its mover, and its f64 state takes the sum at the
// end. One in free flight does not, because its parabola is to be exact. Nor does one that tumbles.

import { minus, plus, plusScaled, plusTimes, scaled, splat, zero } from '../math/simd';
import { Vector } from '../math/vector';
import { Span } from '../memory/collections';
import { Body } from './body';
import { Clock } from './clock';
import { Mover, moverOf, rigid } from './system';
import { warmUp } from './warm-start';

// Meanwhile, `gainedVelocity` holds what gravity adds in a substep, and the warm start includes that. `gainedSpin` holds the
// shift that the tick began with, and the loaded velocities those that the last substep did.

function staysInMover(body: Body, isCalm: bool): bool {
  if (moverOf(body).colors === 0 || body.isInFluid || (body.isLopsided && !isCalm)) return false;
  return body.linearDrag + body.stillDrag + body.spinDrag + body.torque.lengthSquared() === 0;
}

/** Takes those bodies off the clock's list, by moving them to its end. */
export function board(clock: Clock, h: f64, isCalm: bool): void {
  const bodies = clock.bodies;
  const movers = rigid.boarded;
  warmUp(clock, h);
  movers.reserve(bodies.count);
  let kept = 0;
  for (let i = 0; i < bodies.count; i++) {
    const body = bodies[i];
    if (!staysInMover(body, isCalm)) {
      bodies[i] = bodies[kept];
      bodies[kept++] = body;
      continue;
    }
    const mover = moverOf(body);
    movers.push(mover);
    mover.velocity = body.velocity.narrow();
    mover.spin = body.spin.narrow();
    mover.gainedVelocity = scaled(body.acceleration.narrow(), <f32>h);
    mover.warmVelocity = plus(mover.warmVelocity, mover.gainedVelocity);
    mover.gainedSpin = mover.shift;
    mover.boardedTurn = mover.turn;
  }
  bodies.count = kept;
}

/** The first half kick of a substep: half of all that the last one added. */
export function kickBoarded(isFirst: bool): void {
  const movers = changetype<Span<Mover>>(rigid.boarded.data);
  for (let i = 0, count = rigid.boarded.count; i < count; i++) {
    const mover = movers[i];
    const spin = mover.spin;
    const velocity = mover.velocity;
    const spinGain = isFirst ? mover.warmSpin : minus(spin, mover.loadedSpin);
    const gain = isFirst ? mover.warmVelocity : minus(velocity, mover.loadedVelocity);
    mover.spin = plusScaled(spin, spinGain, 0.5);
    mover.velocity = plusScaled(velocity, gain, 0.5);
    mover.warmSpin = spinGain;
    mover.warmVelocity = gain;
    mover.loadedSpin = spin;
    mover.loadedVelocity = velocity;
  }
}

/** The drift and the second half kick. */
export function driftBoarded(h: f64): void {
  const movers = changetype<Span<Mover>>(rigid.boarded.data);
  const step = splat(<f32>h);
  for (let i = 0, count = rigid.boarded.count; i < count; i++) {
    const mover = movers[i];
    const spin = mover.spin;
    const velocity = mover.velocity;
    mover.spin = plusScaled(spin, mover.warmSpin, 0.5);
    mover.velocity = plusScaled(velocity, mover.warmVelocity, 0.5);
    mover.turn = plusTimes(mover.turn, spin, step);
    mover.shift = plusTimes(mover.shift, velocity, step);
  }
}

/** Puts them back on the list, where they have got to. */
export function alight(clock: Clock): void {
  const bodies = clock.bodies;
  const first = bodies.count;
  const work = Vector.scratch();
  bodies.count += rigid.boarded.count;
  rigid.boarded.count = 0;
  for (let i = first; i < bodies.count; i++) {
    const body = bodies[i];
    const mover = moverOf(body);
    mover.warmVelocity = minus(minus(mover.velocity, mover.loadedVelocity), mover.gainedVelocity);
    mover.warmSpin = minus(mover.spin, mover.loadedSpin);
    body.velocity.add(work.widen(minus(mover.velocity, body.velocity.narrow())));
    body.spin.add(work.widen(minus(mover.spin, body.spin.narrow())));
    body.position.add(work.widen(minus(mover.shift, mover.gainedSpin)));
    body.rotation.turn(work.widen(minus(mover.turn, mover.boardedTurn)), 1);
    if (body.isLopsided) {
      body.momentumFrom(body.spin, work);
      body.orient();
      body.spinFrom(work, body.spin);
    }
    mover.gainedVelocity = mover.gainedSpin = zero();
  }
}
