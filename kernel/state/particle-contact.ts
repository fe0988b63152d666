import { Vector } from '../core/math/vector';
import { Body } from './body';
import { Mass } from './mass';
import { PointConstraint } from './point-constraint';

/** A particle near another, or near a piece of a body; `b` is then the ground, or an anchor if the body can move. */
@unmanaged
export class ParticleContact extends PointConstraint {
  body: Body | null;
  piece: i32;
  /** The side of a triangle that the particle was last seen right over, or 0. One pressed through is not let go. */
  side: f32;
  /** The serial numbers of `a` and of the other. */
  key: u64;
  /** 0 with a particle, 1 with a body that can move, and 2 with a static one, which so has the last word. */
  rank: i32;
  /** Its place in its solver set. */
  seed: i32;
  nextInIsland: ParticleContact | null;
  /** Towards `a`. */
  @embed normal: Vector;
  /** The distance between the surfaces along the normal, at the particles' present positions. */
  gap: f64;
  /** The fastest that the two may approach in this pass. */
  allowance: f64;
  /** The time into the substep at which they are due to strike each other, or infinity. */
  moment: f64;
  /** The speed at which the second pass is to part them. */
  rebound: f64;
  friction: f64;
  restitution: f64;
  /** The last step in which it was reported, and that event's index. */
  reported: i32;
  event: i32;
  /** With a body, the impulse along the normal in that step. */
  stepImpulse: f64;

  /** The particle or body that `a` is near. */
  get other(): Mass {
    const body = this.body;
    return body ? changetype<Mass>(body) : this.b;
  }

  precedes(other: ParticleContact): bool {
    if (this.rank !== other.rank) return this.rank < other.rank;
    return this.key !== other.key ? this.key < other.key : this.piece < other.piece;
  }

  /** How fast the gap closes, in m/s. */
  closing(): f64 {
    return this.normal.dot(this.b.presentVelocity) - this.normal.dot(this.a.velocity);
  }

  /** The velocity of the other's surface against `a`. */
  slip(out: Vector): Vector {
    const body = this.body;
    out.setDifference(this.b.presentVelocity, this.a.velocity);
    return body !== null && body.isConveyor
      ? out.add(Vector.scratch().widen(body.slideAcross(this.normal.narrow())))
      : out;
  }

  /** An approach slower than this is only what one substep of force adds to a resting contact, and does not bounce. */
  restingSpeed(h: f64, isInCrowd: bool): f64 {
    // A heap turns weight into every direction.
    const turned = isInCrowd ? (1 - this.restitution) * this.a.acceleration.length() : 0;
    return 1.5 * h * (abs(this.normal.dot(this.a.acceleration)) + abs(this.normal.dot(this.b.acceleration)) + turned);
  }

  /**
   * Puts the anchor where the particle is at a time into the substep. A particle does not turn, so the body is pushed
   * through its centre, which keeps angular momentum.
   */
  reachAt(time: f64): void {
    const body = changetype<Body>(this.body);
    this.b.arm
      .setDifference(this.a.position, body.position)
      .addScaled(this.a.velocity, time)
      .addScaled(body.velocity, -time);
    this.b.inverseEffectiveMass = body.maxInverseMass(this.b.arm);
  }

  /** The speed along the normal that a unit impulse along it adds to the gap. */
  inverseNormalMass(): f64 {
    return this.a.inverseEffectiveMass + this.b.inverseMassAlong(this.normal, this.b.inverseEffectiveMass);
  }

  /** Gives an impulse the normal part `push`, and cuts its tangential part down to Coulomb's cone. */
  limit(impulse: Vector, push: f64): Vector {
    impulse.addScaled(this.normal, -impulse.dot(this.normal));
    const grip = this.friction * push;
    const slipSquared = impulse.lengthSquared();
    return impulse.setBlend(impulse, slipSquared > grip * grip ? grip / sqrt(slipSquared) : 1, this.normal, push);
  }
}
