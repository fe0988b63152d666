import { Vec3 } from '../core/math/simd';

/**
 * An awake body as the contact solver sees it: in f32, and with the inertia that it had when its contacts were found.
 * It is seven cache lines long, so that what the solver gathers always lies in one.
 */
@unmanaged
export class SolverBody {
  // Each turning comes just before its travel, so that a planar solver can load both at once.
  spin: Vec3;
  velocity: Vec3;
  /** The integrals of those since the frame began. Gaps follow them, with no new collision detection. */
  turn: Vec3;
  shift: Vec3;
  /** What its contacts added to its velocities in the last substep. Adding that again is the whole warm start. */
  warmSpin: Vec3;
  warmVelocity: Vec3;
  /** Its velocities as they were loaded. */
  loadedVelocity: Vec3;
  loadedSpin: Vec3;
  /** What they have added to that in this substep. */
  gainedVelocity: Vec3;
  gainedSpin: Vec3;
  /** Its inverse inertia: xx, xy and xz, with its inverse mass in the spare lane; then yy, yz and zz. */
  inverseInertiaX: Vec3;
  inverseInertiaYZ: Vec3;
  // The passes between ticks read only this cache line, and the first.
  /** The velocities that its contacts were found for, and `turn` as it was then. */
  plannedVelocity: Vec3;
  plannedSpin: Vec3;
  plannedTurn: Vec3;
  /** The radius that holds the body, and the speed below which it gets nowhere in a frame. */
  reach: f32;
  restingSpeed: f32;

  /** 1 + its place among the graph's gathered bodies, or 0. */
  gatheredAt: i32;
  /** In a heap or on a mesh: how far it may be from its planned path at the frame's end, and still need no new contacts. Otherwise 0. */
  strayDistance: f32;
  /** Its axis A when its inertia was taken. */
  axis: Vec3;
  /** `shift` and `turn` at the start of its present straight path. */
  pathStart: Vec3;
  pathTurn: Vec3;
  /** `turn` as it was when it began to stand for its body. */
  gatheredTurn: Vec3;
  /** The colours that its contacts have taken: those with other dynamic bodies, and those with immovable ones. */
  colors: u64;
  groundColors: u64;
  /** The index of its constraint graph, or 0, and of its island. */
  graph: i32;
  island: i32;
  /** A copy of its `islandNode`, which lies nearer to hand; 0 if it is kinematic. */
  node: i32;
  /** The time into the tick of its last impact. */
  impactTime: f64;
  /** The time from where the body stands until that impact, while its spin is held. */
  untilImpact: f32;
  // What it brings to its island in this frame. The fields are those of `Island`.
  work: f32;
  gravity: f32;
  loadedCount: f32;
  stackSquares: f32;
  stackRate: f32;
  lastStackRate: f32;
  requiredRate: f32;
  wantedRate: f32;
  rememberedRate: f32;
  noise: f32;
  /** The tick in which it entered the island graph. */
  enteredIn: u32;
  /** The tick in which its path was last planned. */
  plannedIn: u32;
  touches: bool;
  isOnMesh: bool;
  /** Whether it got one as the frame began. */
  hasNewBox: bool;
  /** Whether it is the first body of an articulation that the direct solver has, or the soft one. */
  isJointed: bool;
  hasSoftJoints: bool;
  hasCentralForce: bool;
  isHeld: bool;
  isDriven: bool;

  /** It has been found deep in something immovable in this frame. */
  isCrushed: bool;
  /** Whether its spin is held steady up to its last impact. */
  isSpinHeld: bool;
  /** Of a jointed body: how its axis A has swung from `axis`, as twice the Gibbs vector. It is 0 while the body is gathered. */
  swing: Vec3;

  get hasContacts(): bool {
    return (this.colors | this.groundColors) !== 0;
  }
}
