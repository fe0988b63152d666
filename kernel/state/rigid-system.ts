import { clearRecord, List, Pool } from '../core/collections';
import { create } from '../core/heap';
import { Body, nobody } from './body';
import { BroadPhaseTree } from './broad-phase-tree';
import { Collider } from './collider';
import { ManifoldPoint } from './manifold';
import { Pair } from './pair';
import { SolverBody } from './solver-body';

/**
 * What the rigid solver derives from the world and keeps between steps. Contacts are found for a frame of about 1/60 s,
 * impacts are taken in each of its four ticks, and each island cuts a tick into its own number of substeps.
 */
@unmanaged
export class RigidSystem {
  // In seconds since the step began.
  now: f64;
  frameStart: f64;
  frameEnd: f64;
  tick: f64;

  staticTree: BroadPhaseTree;
  movingTree: BroadPhaseTree;
  /** Dynamic bodies that are awake, and kinematic ones that move. The one at i has slot i + 1. */
  awake: List<Body>;
  /** Whether that list is out of the order of creation. */
  isShuffled: bool;
  kinematics: List<Body>;
  solverBodies: Pool<SolverBody>;
  /** Those that the TypeScript layer has changed since the last step. */
  revised: List<Body>;

  pairCount: i32;
  /** The pairs that have had a manifold in this frame. */
  contacts: List<Pair>;
  /** Those that may bounce or strike hard in this frame. */
  impactPairs: List<Pair>;
  /** The pairs with a sensor and an awake body. */
  sensorPairs: List<Pair>;
  /** Those with manifolds that have yet to join the island graph and the solver's batches. */
  renewed: List<Pair>;
  /** Whether the frame's contacts have been found. */
  isInFrame: bool;
  /** Whether any body may have moved since the frame began. */
  hasTravel: bool;
  /** Whether a joint has broken in this step. */
  hasBrokenJoint: bool;
  /** Whether any of its contacts may be depenetrating. */
  hasOverlaps: bool;
  /** Counts the frames, the ticks, and the passes that mark bodies. */
  frameCount: u32;
  tickCount: u32;
  stamp: u32;

  /** The joints solved for this tick's impacts. */
  impactEffort: i32;

  // Working room.

  bodies: List<Body>;

  /** Seconds from now to the end of the frame. */
  get horizon(): f64 {
    return this.frameEnd - this.now;
  }
}

export const rigid = persistent<RigidSystem>();

/** The points that the narrow phase has found for the pair in hand. */
export const candidates = scratch<Pool<ManifoldPoint>>();

export function solverBodyOf(body: Body): SolverBody {
  return rigid.solverBodies[body.slot];
}

export function createRigidSystem(): void {
  rigid.staticTree = BroadPhaseTree.create();
  rigid.movingTree = BroadPhaseTree.create();
  rigid.awake = create<List<Body>>();
  rigid.kinematics = create<List<Body>>();
  if (offsetof<SolverBody>() !== 7 * 64) ERROR('A solver body must fill its cache lines');
  rigid.solverBodies = create<Pool<SolverBody>>();
  clearRecord(rigid.solverBodies.add());
  rigid.revised = create<List<Body>>();
  rigid.impactPairs = create<List<Pair>>();
  rigid.sensorPairs = create<List<Pair>>();
  rigid.renewed = create<List<Pair>>();

  rigid.bodies = create<List<Body>>();
  rigid.contacts = create<List<Pair>>();
  nobody.rotation.w = 1;
  nobody.pinned = true;
}

export function noteRevised(body: Body): void {
  if (body.revisedAt > 0) return;
  rigid.revised.push(body);
  body.revisedAt = rigid.revised.count;
}

/** Whether its island has been advanced past the start of the present tick. */
export function isAhead(thing: Collider): bool {
  // No step has so many ticks that this could be a count from before the last wrap.
  return thing.advancedTo - rigid.tickCount - 1 < 1 << 20;
}
