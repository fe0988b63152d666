import { enlist, List, Pool } from '../core/collections';
import { release } from '../core/heap';
import { lock, unlock } from '../core/job';
import { Vector } from '../core/math/vector';
import { DEPENETRATION_SPEED, DEPENETRATION_TIME } from '../core/tolerances';
import { Tree } from '../geometry/tree';
import { Body } from './body';
import { Collider, ColliderKind } from './collider';
import { Deformable } from './deformables/deformable';
import { Emitter } from './emitter';
import { Force, ForceKind, hasForce } from './force';
import { Immersed } from './immersed';
import { Joint } from './joint';
import { Link } from './link';
import { Liquid } from './liquid';
import { Particle } from './particle';
import { system } from './particle-system';

export enum Integrator {
  Verlet,
  Euler,
  SemiImplicitEuler,
  RungeKutta4,
  Yoshida4,
}

export enum EventKind {
  Touch,
  Break,
  Sleep,
  Wake,
  Tear,
  Impact,
}

/** Something that happened in a step, and the addresses of the records it happened to. */
@shared
@unmanaged
export class Event {
  kind: i32;
  a: i32;
  b: i32;
  /** Of a touch: where, the direction from `b` to `a`, and the impulse that way. */
  @embed point: Vector;
  @embed normal: Vector;
  impulse: f64;
  /** At which they struck each other, or 0; in a list of contacts, that of their slip. */
  speed: f64;
  /** Of each that is a body, or −1. */
  pieceA: i32;
  pieceB: i32;

  /** Sets all but the speed. */
  describe(point: Vector, normal: Vector, impulse: f64, pieceA: i32, pieceB: i32): Event {
    this.point.copy(point);
    this.normal.copy(normal);
    this.impulse = impulse;
    this.speed = 0;
    this.pieceA = pieceA;
    this.pieceB = pieceB;
    return this;
  }

  /** The same as `b` sees it. */
  reverse(): Event {
    const thing = this.a;
    const piece = this.pieceA;
    this.a = this.b;
    this.b = thing;
    this.pieceA = this.pieceB;
    this.pieceB = piece;
    this.normal.scale(-1);
    return this;
  }
}

/** One instance of the module is one world. */
@shared
@unmanaged
export class World {
  @embed gravity: Vector;
  timeStep: f64;
  time: f64;
  /** What rounding has dropped from `time`. */
  timeRemainder: f64;
  /** 0 leaves the choice to the engine. */
  substeps: i32;
  integrator: i32;
  sleep: bool;
  reportsTouches: bool;
  reportsImpacts: bool;
  /** Counts the steps begun, undone ones too. */
  stepCount: i32;
  /** Counts the solver sets, and the passes that mark vertices. */
  stamp: u32;
  /** The last number given to a thing or a link. */
  serial: u32;

  // The TypeScript layer sets these when it changes something, and the next step clears them.
  /** Some particle or body has `linksChanged` or `linksDisturbed`, or a pin has been moved. */
  linksEdited: bool;
  /** A force acts on other things than before. */
  forcesChanged: bool;
  /** A force on everything has changed; or a setting or a contact rule has. */
  loadsChanged: bool;
  settingsChanged: bool;
  /** A removal has put one of the lists out of order. */
  isShuffled: bool;
  /** A particle or a vertex has come, gone, or been moved or resized. The next query clears this too. */
  placesChanged: bool;

  particles: List<Particle>;
  links: List<Link>;
  forces: List<Force>;
  /** Those that act on everything. A thing that no other force names has this as its `forces`. */
  commonForces: List<Force>;
  bodies: List<Body>;
  joints: List<Joint>;
  deformables: List<Deformable>;
  /** Over their boxes. */
  deformableTree: Tree;
  emitters: List<Emitter>;
  liquids: List<Liquid>;
  /** The things that have `immersed` records. */
  wetThings: List<Collider>;
  events: Pool<Event>;
}

export const world = persistent<World>();

export function report<A, B>(kind: EventKind, a: A, b: B): Event {
  const event = world.events.add();
  event.kind = kind;
  event.a = <i32>changetype<usize>(a);
  event.b = <i32>changetype<usize>(b);
  return event;
}

/** A slower approach is no impact: it is what gravity gives a resting thing in a step. */
export function leastImpactSpeed(): f64 {
  return world.gravity.length() * world.timeStep;
}

/** The speed in m/s at which something of this size leaves an overlap. It is moved, and gains no velocity. */
export function depenetrationSpeed(size: f64): f64 {
  return max(max(DEPENETRATION_TIME * world.gravity.length(), DEPENETRATION_SPEED), size);
}

/** Adds a thing of any kind to the world's list of them. */
export function addCollider<T>(list: List<T>, kind: ColliderKind): T {
  const thing = enlist(list);
  thing.kind = kind;
  thing.serial = ++world.serial;
  thing.forces = world.commonForces;
  if (hasForce(world.commonForces, ForceKind.Gravitation)) world.forcesChanged = true;
  return thing;
}

/** Its places in forces' lists must be gone first. */
export function removeCollider<T>(list: List<T>, thing: T): void {
  if (hasForce(thing.forces, ForceKind.Gravitation)) world.forcesChanged = true;
  if (thing.forces !== world.commonForces) thing.forces.dispose();
  dry(changetype<Collider>(thing));
  list.swapRemove(thing.index).index = thing.index;
  world.isShuffled = thing.isRemoved = true;
  if (system.contacts.count === 0 || thing.serial > system.lastSerial) {
    release(thing);
    return;
  }
  thing.nextInIsland = system.removed;
  system.removed = thing;
}

/** A mark that nothing has yet. */
export function nextStamp(): u32 {
  lock();
  const stamp = ++world.stamp;
  unlock();
  return stamp;
}

/** Frees what liquids keep of a thing. */
export function dry(thing: Collider): void {
  const records = thing.immersed;
  if (!records) return;
  records.dispose();
  thing.immersed = null;
  let index = world.wetThings.count - 1;
  while (world.wetThings[index] !== thing) index--;
  world.wetThings.swapRemove(index);
}

/** A deformable's records, unless a cut has changed its vertices since they were made. */
export function immersedVertices(body: Deformable): Pool<Immersed> | null {
  const records = body.immersed;
  return records !== null && records.count === body.vertexCount ? records : null;
}
