import { Body } from '../collision/body';
import { reachAlong, tangentAlong, tangentAt } from '../collision/surface';
import { noise } from '../math/hash';
import { Vector } from '../math/vector';
import { EventKind, report, world } from '../world';
import { Coupling } from './coupling';
import { Particle } from './particle';

/** A particle near another, or near a body; `b` is then the ground. */
@unmanaged
export class Contact extends Coupling {
  body: Body | null;
  /** The two serial numbers. They name the pair even after one of its records is gone. */
  key: u64;
  /** Towards `a`. */
  @embed normal: Vector;
  /** The distance between the surfaces along the normal, at the particles' present positions. */
  gap: f64;
  /** The fastest that the two may approach in this pass. */
  allowance: f64;
  friction: f64;
  restitution: f64;
  /** The last step in which it was reported. */
  reported: i32;

  /** How fast the gap closes, in m/s. */
  closing(): f64 {
    return this.normal.dot(this.b.velocity) - this.normal.dot(this.a.velocity);
  }

  /** An approach slower than this is only what one substep of force adds to a resting contact, and does not bounce. */
  restingSpeed(h: f64): f64 {
    return 1.5 * h * (abs(this.normal.dot(this.a.acceleration)) + abs(this.normal.dot(this.b.acceleration)));
  }

  /** Takes the normal from where the two first touch between the times `from` and `to`, or else come closest. */
  sweep(from: f64, to: f64): void {
    const body = this.body;
    if (body) this.sweepBody(body, from, to);
    else this.sweepBalls(from, to);
  }

  private sweepBody(body: Body, from: f64, to: f64): void {
    const a = this.a;
    const offset = Vector.scratch().setDifference(a.position, body.position);
    if (body.isPlane) {
      this.normal.copy(body.axisY);
    } else {
      const start = this.normal.setBlend(offset, 1, a.velocity, from).narrow();
      const move = this.normal.setScaled(a.velocity, to - from).narrow();
      this.normal.widen(tangentAlong(body, start, tangentAt(body, start), move, <f32>a.radius)).normalize();
    }
    this.gap = this.normal.dot(offset) - reachAlong(body, this.normal) - a.radius;
  }

  private sweepBalls(from: f64, to: f64): void {
    const offset = Vector.scratch().setDifference(this.a.position, this.b.position);
    const velocity = Vector.scratch().setDifference(this.a.velocity, this.b.velocity);
    const reach = this.a.radius + this.b.radius;
    const normal = this.normal.setBlend(offset, 1, velocity, from);
    const approach = -normal.dot(velocity);
    const excess = normal.lengthSquared() - reach * reach;
    if (approach > 0 && excess > 0) {
      const speedSquared = velocity.lengthSquared();
      const discriminant = approach * approach - speedSquared * excess;
      const time = discriminant > 0 ? excess / (approach + sqrt(discriminant)) : approach / speedSquared;
      normal.addScaled(velocity, min(time, to - from));
    }
    if (normal.normalize() === 0) {
      // Coincident centres part in a direction of their own, so that a crowd spreads in all of them.
      const seed = <u32>this.key * 3;
      const other = <u32>(this.key >> 32);
      normal.set(noise(other, seed), noise(other, seed + 1), noise(other, seed + 2)).normalize();
    }
    this.gap = normal.dot(offset) - reach;
  }

  /** Tells the listeners, once a step. */
  touch(): void {
    if (!world.reportsTouches || this.reported === world.stepCount) return;
    this.reported = world.stepCount;
    report(EventKind.Touch, this.a, this.body ? changetype<usize>(this.body) : changetype<usize>(this.b));
  }

  /** Gives an impulse the normal part `push`, and cuts its tangential part down to Coulomb's cone. */
  limit(impulse: Vector, push: f64): Vector {
    impulse.addScaled(this.normal, -impulse.dot(this.normal));
    const grip = this.friction * push;
    const slipSquared = impulse.lengthSquared();
    return impulse.setBlend(impulse, slipSquared > grip * grip ? grip / sqrt(slipSquared) : 1, this.normal, push);
  }
}

/** A gap this small, next to the particle's size and its distance from the origin, is a touch. */
export function touchingGap(particle: Particle): f64 {
  const position = particle.position;
  return 1e-6 * particle.radius + 1e-12 * (abs(position.x) + abs(position.y) + abs(position.z));
}
