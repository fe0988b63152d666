import { Body } from './collision/body';
import { Tree } from './collision/tree';
import { Patch } from './deformables/contact/patches';
import { Support } from './deformables/contact/supports';
import { Deformable } from './deformables/deformable';
import { FieldSample } from './forces/field';
import { Force } from './forces/force';
import { Vector } from './math/vector';
import { List, Pool } from './memory/collections';
import { Link } from './particles/link';
import { Particle } from './particles/particle';
import { PARTING_TIME, WALKING_PACE } from './tolerances';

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
}

/** Something that happened in a step, and the addresses of the records it happened to. */
@shared
@unmanaged
export class Event {
  kind: i32;
  a: i32;
  b: i32;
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
  /** Counts the steps begun, undone ones too. */
  stepCount: i32;
  /** The last number given to a particle or body. */
  serial: u32;

  // The TypeScript layer sets these when it changes something, and the next step clears them.
  /** A spring, a rod or a mass has changed, or a setting that decides which links are stiff. */
  linksChanged: bool;
  /** A particle has been put somewhere else, or a link given a length. */
  linksDisturbed: bool;
  pinsMoved: bool;
  /** A particle has been added, removed or resized, or its surface has changed. */
  pairsChanged: bool;
  bodiesChanged: bool;
  /** A force acts on other things than before. */
  forcesChanged: bool;
  /** Something that could move a sleeper has changed. */
  surroundingsChanged: bool;

  particles: List<Particle>;
  links: List<Link>;
  forces: List<Force>;
  bodies: List<Body>;
  bodyTree: Tree;
  deformables: List<Deformable>;
  /** Those that are attached to a particle. */
  attached: List<Deformable>;
  events: Pool<Event>;
  // Working room.
  samples: Pool<FieldSample>;
  supports: Pool<Support>;
  patches: Pool<Patch>;
}

export const world = changetype<World>(memory.data(offsetof<World>(), 16));

export function report<A, B>(kind: EventKind, a: A, b: B): void {
  const event = world.events.add();
  event.kind = kind;
  event.a = <i32>changetype<usize>(a);
  event.b = <i32>changetype<usize>(b);
}

/** The speed in m/s at which something of this size leaves an overlap. It is moved, and gains no velocity. */
export function partingSpeed(size: f64): f64 {
  return max(max(PARTING_TIME * world.gravity.length(), WALKING_PACE), size);
}
