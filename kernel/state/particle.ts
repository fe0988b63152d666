import { Vector } from '../core/math/vector';
import { CALM_FALL, CALM_TRAVEL } from '../core/tolerances';
import { Body } from './body';
import { Mass } from './mass';

@shared
@unmanaged
export class Particle extends Mass {
  /** The mass of the rope and cloth vertices attached to it. */
  load: f64;
  radius: f64;
  /** The time into the substep of its last impact or 0, and the round in which that came. */
  lastImpact: f64;
  impactRound: i32;
  /** Its place among the motions of the batches, if it has one there. */
  motion: i32;
  /** The time into the substep of its next impact, or infinity; and whether any that are due will bounce. */
  nextImpact: f64;
  willBounce: bool;
  /** The body that it is an anchor on, with its arm from that body's centre in the world and in the body's own frame. */
  carrier: Body | null;
  @embed arm: Vector;
  @embed ownArm: Vector;

  hasStiffLink: bool;
  /** Whether its box overlaps that of a sensor. */
  isNearSensor: bool;
  /** Whether it lay deep inside many other balls when it was last paired. */
  isPacked: bool;
  /** Whether a rod joins it to another particle. */
  hasRod: bool;
  /** The length of its longest link at rest. */
  linkLength: f64;
  /** The tree that has its box, if any has: one for points and two for balls. */
  treeNumber: i32;
  /** The speed that its box was made for. */
  boxSpeed: f32;
  /** Its place among the particles that are awake. */
  awakeIndex: i32;
  /** The user has moved or changed it, so its box is out of date; and its pairs are. */
  needsBox: bool;
  needsPairs: bool;
  /** The last pass in which its pairs were found anew. */
  pairedIn: u32;

  /** The state that the substep began with. */
  @embed startPosition: Vector;
  @embed startVelocity: Vector;
  /** The change of velocity over the last substep, per second. */
  @embed netAcceleration: Vector;
  lastSubstep: f64;

  /** Where and when in the substep the present leg of its path began. Kept only for the listeners. */
  @embed legStart: Vector;
  legTime: f64;
  /** 1 + the index of its latest in `system.overlaps`, or 0. */
  lastOverlap: i32;

  /** From its position to where its last impact in the substep came, if it has had one. */
  @embed toImpact: Vector;

  // Working room that belongs to whichever pass is running.
  @embed sum: Vector;

  degree: i32;
  /** 1 + the place of the first of its stiff links, while chains are laid out. */
  firstLink: i32;

  /** What it stands for in an island: itself, or the body that it is an anchor on. */
  get owner(): Mass {
    const body = this.carrier;
    return body ? changetype<Mass>(body) : this;
  }

  get isBall(): bool {
    return this.radius > 0;
  }

  /** Its position as the user sees it: a pinned one that has been moved is already at its target. */
  get shownPosition(): Vector {
    return this.pinned ? this.target : this.position;
  }

  /** What an impulse has to move. */
  get inverseInertia(): f64 {
    return this.load > 0 && !this.pinned ? 1 / (this.mass + this.load) : this.inverseMass;
  }

  get presentVelocity(): Vector {
    const body = this.carrier;
    return body ? body.velocityAt(this.arm, this.velocity) : this.velocity;
  }

  /** Where it was when the step began. */
  savedPlace(out: Vector): Vector {
    const body = this.carrier;
    if (!body) return out.copy(this.savedPosition);
    return body.isAwake ? body.savedRotation.apply(this.ownArm, out).add(body.savedPosition) : out.copy(this.position);
  }

  /** Whether it travels little enough in a time for that to be one substep. The more it bounces, the more slow bounces count. */
  isCalmFor(time: f64): bool {
    return (
      this.velocity.length() * time < CALM_TRAVEL * this.radius * (1 - this.restitution) &&
      this.acceleration.length() * time * time < CALM_FALL * this.radius
    );
  }

  /** Puts a pinned particle at its target, at rest. */
  arrive(): void {
    this.position.copy(this.target);
    this.velocity.clear();
  }

  /** Applies an impulse, which moves a particle by the inverse effective mass given. */
  push(impulse: Vector, factor: f64, inverseEffectiveMass: f64): void {
    const body = this.carrier;
    if (body) body.push(this.arm, impulse, factor);
    else this.velocity.addScaled(impulse, factor * inverseEffectiveMass);
  }

  /** An anchor's inverse effective mass along a unit direction, or the one given for a particle. */
  inverseMassAlong(direction: Vector, inverseEffectiveMass: f64): f64 {
    const body = this.carrier;
    return body ? body.inverseMassAlong(this.arm, direction) : inverseEffectiveMass;
  }

  /** Brings the anchor of a link to where its body is now. */
  follow(): void {
    const body = this.carrier;
    if (!body) return;
    this.position.copy(body.rotation.apply(this.ownArm, this.arm)).add(body.position);
    this.pinned = body.pinned;
    this.inverseEffectiveMass = this.inverseMass = body.maxInverseMass(this.arm);
  }
}

/** The immovable other side of a contact with a static body. */
export const ground = persistent<Particle>();
