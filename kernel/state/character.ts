import { List } from '../core/collections';
import { Vec3 } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { Body } from './body';
import { Collider } from './collider';
import { Vertex } from './deformables/vertex';
import { world } from './world';

/** A point of a deformable, as a weighted mean of three vertices. */
@unmanaged
export class Patch {
  weights: Vec3;
  a: Vertex;
  b: Vertex;
  c: Vertex;
}

/**
 * The controller of a character. Its `body` is a dynamic capsule that cannot turn, and is all that contacts, sensors,
 * events and queries know of it.
 */
@shared
@unmanaged
export class Character {
  body: Body;
  /** This record as the step found it. */
  saved: Character;
  radius: f64;
  /** From the feet to the top of the head, and what that is to be once there is room. */
  height: f64;
  targetHeight: f64;
  stepHeight: f64;
  maxSlope: f64;
  friction: f64;
  airControl: f64;
  /** A unit vector against gravity, or against the last that there was. */
  @embed up: Vector;
  /** The velocity that it is told to walk at, and what that was in its last frame on the ground. */
  @embed walk: Vector;
  @embed lastWalk: Vector;
  /** The velocity of the ground that it last stood on. */
  @embed carry: Vector;
  /** The part of its walking velocity that walls took away in the last frame. It has that back as soon as they end. */
  @embed blocked: Vector;
  /** As the last frame left it. A difference is an impulse from outside. */
  @embed lastVelocity: Vector;
  /** The fastest that it has fallen since it left the ground. */
  fallSpeed: f64;
  isGrounded: bool;
  /** It has been told to jump since the last frame. */
  isTakingOff: bool;
  /** Whether air control acts. One that was thrown, or left the ground standing still, flies freely until it is told to walk. */
  steers: bool;

  // These last for one frame.
  /** Whether its legs do work. */
  isWorking: bool;
  /** The body that it stands on, and a dynamic one that it steps onto. */
  support: Body | null;
  stepped: Body | null;
  /** Whether its legs hold it on the ground; and the ground, if it stands still and friction does. */
  isOnFirmGround: bool;
  gripped: Collider | null;
  /** Its velocity over the ground, which the mover has found to be clear. */
  course: Vec3;
  /** Where its feet are in the frame of a body that it grips, or from the `patch` of a deformable. */
  @embed foothold: Vector;
  @embed patch: Patch;
  groundPoint: Vec3;
  groundNormal: Vec3;
  groundPiece: i32;
  /** The upward speed that it was given, and how far it is to be lowered at the end. */
  rise: f32;
  drop: f32;

  /** Half the length of the capsule's axis. It is never quite a ball, so that its shape keeps one kind. */
  get core(): f32 {
    return <f32>max(this.height / 2 - this.radius, 1e-5 * this.radius);
  }

  /** The upward speed off the ground past which it has been thrown. Slower than this, it is held to the ground. */
  get launchSpeed(): f32 {
    return <f32>sqrt(this.radius * max(world.gravity.length(), this.radius));
  }

  /** Whether something other than a step has given it a jolt. */
  get isJolted(): bool {
    return this.body.velocity.distanceTo(this.lastVelocity) > LANDING_SPEED * this.launchSpeed;
  }
}

/** It has landed once its speed along the ground's normal is under this share of its `launchSpeed`. */
export const LANDING_SPEED: f32 = 0.2;

/** In order of creation. */
export const characters = persistent<List<Character>>();

export function characterOf(body: Body): Character | null {
  return changetype<Character | null>(body.character);
}
