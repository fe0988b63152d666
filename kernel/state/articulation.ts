// An articulation is a set of dynamic bodies connected by joints. It is solved as a whole by a direct method, or where
// that would cost too much, softly and with the contacts.

import { List, Pool } from '../core/collections';
import { Rotation } from '../core/math/rotation';
import { Six } from '../core/math/six';
import { NET_LOOPS } from '../core/tolerances';
import { Body } from './body';
import { Block, Joint } from './joint';
import { Manifold } from './manifold';
import { Pair } from './pair';
import { Pass } from './pass';

@unmanaged
export class ArticulationNode {
  @embed change: Six;
  @embed inversePivots: Six;
  /** The body's rotation after the drift. */
  @embed ahead: Rotation;
  body: Body;
  /** The range of the node's blocks: the diagonal one, then one for each later neighbour, in elimination order. */
  first: i32;
  end: i32;
}

/** A contact point as a limit in the direct solver. The Jacobian `a` is of the articulation's body, and `b` of the other. */
@unmanaged
export class Backstop {
  @embed a: Six;
  @embed b: Six;
  body: Body;
  other: Body;
  pair: Pair;
  manifold: Manifold;
  isActive: bool;
  /** The speed at which the two may still approach. */
  slack: f64;
  penalty: f64;
  impulse: f64;
  applied: f64;
  residual: f64;
}

@unmanaged
export class Articulation {
  /** In the order of elimination. */
  nodes: Pool<ArticulationNode>;
  blocks: Pool<Block>;
  joints: List<Joint>;
  backstops: Pool<Backstop>;
  /** The total mass, and the longest joint arm or body radius. */
  mass: f64;
  size: f64;
  /** The most by which its gears could multiply an inertia. */
  gearing: f64;
  hasGears: bool;
  /** Whether any two of its bodies, or one and the ground, are joined by more than one path. */
  hasLoops: bool;
  /** The pass under way. */
  pass: Pass;
  h: f64;
  /** Whether the rows match the bodies' current poses. */
  isMeasured: bool;
  /**
   * The Baumgarte factor: the fraction of its error that each row corrects in a substep. All rows share it, or
   * redundant rows would fight.
   */
  baumgarte: f64;
  /** Whether the matrix's factors match the rows. */
  isFactored: bool;
  /** Whether any of its bodies had a loaded contact in the last frame. */
  touches: bool;
  /** Whether it is a net or a long chain of like masses that hangs from something; and whether it is a free tree of like masses, such as a ragdoll. */
  isHung: bool;
  isLimp: bool;
  /** Whether the soft solver has it in this frame. */
  isSoft: bool;
  /** Whether it has yet to take a frame. The direct solver's first one finds the loads, which the soft one would have to sag to find. */
  isNew: bool;
  /** The frames since it last touched anything. */
  clearFrames: i32;
  /** How many more frames a net stays with the direct solver, since its load was last too much for the soft one. */
  overloadedFrames: i32;
  /** For the soft solver: the square of the substep rate that this frame's loads have needed, the rate that the last one's did, and the rate that it takes. */
  neededRateSquare: f32;
  lastNeededRate: f32;
  softRate: f32;

  /** During projection after an edit: whether the bodies that the user has placed must stay there. */
  keepsPlaced: bool;
  /** One of its bodies or joints has been edited since the last step. */
  isDisturbed: bool;
  /** Whether the inertias of its position motors are up to date. */
  isTuned: bool;
  /** Its rows have been found to contradict each other since it was last edited. */
  hasConflict: bool;
  /** What its island lost in the last step, in J. Strained joints and contacts may hold that, and give it back in this one. */
  lostEnergy: f64;
  /** The last step in which its soft joints may hold or give back such energy. */
  strainedUntil: i32;
  /** Marks it for whichever pass is running. */
  stamp: u32;

  /** Its joints beyond those of a tree that hangs from the ground. */
  get loops(): i32 {
    return this.joints.count - this.nodes.count;
  }

  get isLargeNet(): bool {
    return this.loops >= NET_LOOPS;
  }

  save(): void {
    this.isMeasured = false;
    for (let i = 0; i < this.joints.count; i++) this.joints[i].save();
  }
}

/** Of a joint that has one. */
export function articulationOf(joint: Joint): Articulation {
  return changetype<Articulation>((joint.a.isDynamic ? joint.a : joint.b).articulation);
}
