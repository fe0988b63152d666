import { Vector } from '../../core/math/vector';
import { ORBIT_PHASE, RIGID_RATE_MEMORY, STACK_REBOUND } from '../../core/tolerances';
import { Articulation } from '../../state/articulation';
import { Body } from '../../state/body';
import { JointKind } from '../../state/joint';
import { world } from '../../state/world';
import { hangsSoftly } from './articulations';
import { geometricRateSquared } from './geometric-stiffness';
import { rateOfSpring } from './springs';
import { ropeTo } from './transmissions';

/** The ω·h at which transverse vibration needs no damping, with room for the load to grow. */
const TRANSVERSE_PHASE: f64 = 0.4;

/** Radians of a swing a substep for one body on a hinge, which cannot whip. Its period is then out by 0.02%, and its energy wobbles by 0.1%. */
const SIMPLE_PHASE: f64 = 0.06;
/** The most radians that a jointed body turns in a substep. */
const FASTEST_TURN: f64 = 1;
/** The direct solver would close soft joints with a jolt, so it takes them back only after this many frames of flight. */
const CLOSING_FRAMES = 12;

/** What needs more substeps a second than this is better off with the direct solver, for this many frames. */
const FASTEST_SOFT_RATE: f32 = 1920;
const OVERLOAD_FRAMES = 30;
/** Past this many loops, fill-in makes the direct solver dearer still. */
const FILLING_LOOPS: f32 = 256;
/** A large net starts with this many substeps in √(radius / gravity), since stiffening it under load would jolt it. */
const NET_RATE_BY_SIZE: f32 = 64;
/** What a frame keeps of a net's substep rate. Stiffness follows the rate, so one that followed the load would pump the net's bounce. */
const NET_RATE_MEMORY: f32 = 0.999;

/** The angular rate at which an arm swings, or soon may by falling. */
function swingOf(body: Body, arm: Vector, mayFall: bool): f64 {
  const length = arm.length();
  if (!body.isDynamic || length < 1e-3 * body.shape.reach) return 0;
  const falling = mayFall ? body.acceleration.length() / max<f64>(length, body.shape.reach) : 0;
  return max(Vector.scratch().setCross(body.spin, arm).length() / length, sqrt(falling));
}

/** The same for a rope from a point of the world. */
function swingBelow(body: Body, arm: Vector, ground: Vector): f64 {
  const rope = ropeTo(body, arm, ground, 0, Vector.scratch());
  const square = rope.lengthSquared();
  return rope.setCross(rope, body.velocity).length() / square;
}

/** The substep rate that resolves each joint's swing, and the transverse vibration under its load. */
export function rateOfArticulation(articulation: Articulation): f64 {
  let substepRate: f64 = 0;
  const mayFall = !articulation.isLimp;
  const first = articulation.joints[0];
  const isSimple =
    articulation.joints.count === 1 && articulation.loops === 0 && first.kind === JointKind.Hinge && !first.hasMotor;
  const phase = isSimple ? SIMPLE_PHASE : ORBIT_PHASE;
  for (let i = 0; i < articulation.joints.count; i++) {
    const joint = articulation.joints[i];
    let swing = max(swingOf(joint.a, joint.armA, mayFall), swingOf(joint.b, joint.armB, mayFall));
    if (joint.kind === JointKind.Distance && joint.axes[0].coordinate > 0) {
      swing = max(swing, joint.a.velocity.distanceTo(joint.b.velocity) / joint.axes[0].coordinate);
    } else if (joint.kind === JointKind.Pulley) {
      swing = max(
        swing,
        max(swingBelow(joint.a, joint.armA, joint.groundA), swingBelow(joint.b, joint.armB, joint.groundB)),
      );
    }
    for (let k = 0; k < joint.axisCount && joint.hasSpring; k++)
      substepRate = max(substepRate, rateOfSpring(joint.axes[k]));
    substepRate = max(
      substepRate,
      max(swing / phase, sqrt(geometricRateSquared(joint, joint.load)) / TRANSVERSE_PHASE),
    );
  }
  return substepRate;
}

/** The substep rate without which a joint would lose count of its turns. */
export function rateOfSpins(articulation: Articulation): f64 {
  let square: f64 = 0;
  for (let i = 0; i < articulation.nodes.count; i++)
    square = max(square, articulation.nodes[i].body.spin.lengthSquared());
  return sqrt(square) / FASTEST_TURN;
}

/** Whether it has a contact with anything else, and so shares that one's substeps, even if it bears no load yet. */
function isAboutToTouch(articulation: Articulation): bool {
  for (let i = 0; i < articulation.nodes.count; i++) {
    const body = articulation.nodes[i].body;
    for (let j = 0; j < body.pairs.count; j++)
      if (body.pairs[j].manifold !== null && body.pairs[j].other(body).articulation !== articulation) return true;
  }
  return false;
}

/**
 * Whether its load may change suddenly: by an edit, an impulse or a force of the user's, a gust, a moving hook or a heavier body. Soft
 * joints would ring with that, where exact ones take it as an inelastic impact.
 */
function mayBeJerked(articulation: Articulation): bool {
  for (let i = 0; i < articulation.nodes.count; i++) {
    const body = articulation.nodes[i].body;
    if (body.isStirred || body.isInFluid || body.force.lengthSquared() > 0) return true;
    for (let j = 0; j < body.joints.count; j++) if (outweighs(body.joints[j].other(body), body)) return true;
    for (let j = 0; j < body.pairs.count; j++) if (outweighs(body.pairs[j].other(body), body)) return true;
  }
  return false;
}

function outweighs(other: Body, link: Body): bool {
  if (other.articulation === link.articulation || other.sensor) return false;
  return other.isDynamic ? other.mass > link.mass : other.isAwake;
}

/** At the start of a frame: chooses the solver, and returns the substep rate that the soft one requires. */
export function chooseJointSolver(articulation: Articulation): f32 {
  const strain = sqrt(articulation.neededRateSquare);
  // A ragdoll's jerk is over before more substeps could help, so only a load that lasts counts.
  const needed = articulation.isLimp ? min(strain, 2 * articulation.lastNeededRate) : strain;
  articulation.lastNeededRate = strain;

  const last = articulation.softRate;
  const memory = articulation.isHung ? NET_RATE_MEMORY : RIGID_RATE_MEMORY;
  articulation.clearFrames = articulation.touches ? 0 : articulation.clearFrames + 1;
  const isInContact =
    articulation.touches ||
    (articulation.isLimp && isAboutToTouch(articulation)) ||
    (articulation.isSoft && articulation.clearFrames < CLOSING_FRAMES);
  const fillIn = sqrt(max<f32>(<f32>articulation.loops / FILLING_LOOPS, 1));
  // It has to fall well below that to go back, or it would change solvers with every bounce.
  const fastest = FASTEST_SOFT_RATE * fillIn * (articulation.isSoft ? 1 : <f32>0.4);
  // A large net has to put up with soft joints. The rest take them only where they are as good, which needs free choice of the substeps.
  const isOverloaded =
    articulation.isHung &&
    (needed > fastest ||
      (!articulation.isLargeNet && (articulation.isNew || world.substeps > 0 || mayBeJerked(articulation))));
  // A chain that has just been made has no load to settle yet. A net may have, as it falls taut.
  const frames = articulation.isNew && !articulation.hasLoops ? 1 : OVERLOAD_FRAMES;
  articulation.isNew = false;
  articulation.overloadedFrames = isOverloaded ? frames : max(articulation.overloadedFrames - 1, 0);
  articulation.isSoft =
    articulation.blocks.count === 0 || hangsSoftly(articulation) || (articulation.isLimp && isInContact);
  const first = articulation.nodes[0].body;
  const least: f32 = articulation.isLargeNet
    ? NET_RATE_BY_SIZE * sqrt(<f32>first.acceleration.length() / first.shape.reach)
    : 0;
  articulation.softRate = articulation.isSoft
    ? max(max(max(needed, least), last * memory), min(last, STACK_REBOUND * needed))
    : 0;
  articulation.neededRateSquare = 0;
  return articulation.softRate;
}
