// A rope's contacts, as terms of its matrix: a stiff spring along the normal while it presses, and across it a damper
// that gives Coulomb's force at the speed of sliding. The slowest sliding is sticking.
import { minus, plus, plusScaled, scaled, Vec3 } from '../../math/simd';
import { Vector } from '../../math/vector';
import { world } from '../../world';
import { Deformable } from '../deformable';
import { driftAt, meeting, noteTouch } from './meeting';

/** In units of a mean vertex's mass: far stiffer than the rope, and still well within f64. */
const STIFFNESS: f64 = 1e8;
/** The share of the clearance by which an overlap is undone in one substep. */
const RECOVERY: f32 = 0.002;
/** Sliding slower than this many rope lengths a second is sticking. */
const CREEP: f64 = 1e-6;

/** A point of a rope that is near a body: a vertex, or part way along the edge after it. */
@unmanaged
export class Support {
  body: usize;
  vertex: i32;
  share: f64;
  @embed normal: Vector;
  /** Where the predicted velocities would take it in the substep. */
  @embed move: Vector;
  /** The gap that would be left then. */
  gap: f64;
  friction: f64;
  isActive: bool;
  /** The normal force, as h² times newtons per unit mass, and the distance that it slides under it. */
  press: f64;
  slip: f64;
  /** The unit direction in which it is known to slide, or zero. That way the force is constant, not a damper's. */
  @embed heading: Vector;
}

export function addSupport(vertex: i32, share: f32, normal: Vec3, gap: f32): void {
  const rope = meeting.cloth;
  const knot = rope.knots[vertex];
  const support = world.supports.add();
  support.body = meeting.other;
  support.vertex = vertex;
  support.share = share;
  support.friction = meeting.friction;
  support.normal.widen(normal).normalize();
  const velocity = plusScaled(
    scaled(rope.vertices[vertex].velocity, 1 - share),
    rope.vertices[vertex + 1].velocity,
    share,
  );
  const drift = driftAt(rope.vertices[vertex].position);
  support.move.widen(plus(velocity, drift)).scale(meeting.h);
  support.gap = max(gap, -RECOVERY * meeting.clearance) + support.move.dot(support.normal);
  support.press = share > 0 ? knot.edgePress : knot.vertexPress;
  support.isActive = support.gap < 0 || (support.press > 0 && gap < RECOVERY * meeting.clearance);
  const slide = Vector.scratch().setBlend(knot.lastVelocity, 1 - share, rope.knots[vertex + 1].lastVelocity, share);
  slide.add(Vector.scratch().widen(minus(drift, rope.drift.narrow())));
  noteSlip(support, slide.scale(meeting.h));
}

function creep(): f64 {
  return CREEP * meeting.cloth.size * meeting.h;
}

function noteSlip(support: Support, move: Vector): void {
  const slip = support.heading.setBlend(move, 1, support.normal, -move.dot(support.normal)).normalize();
  support.slip = max(slip, creep());
  if (slip <= creep()) support.heading.clear();
}

/** Adds a damper or spring with these rates along and across a direction, at the support's point. */
function hold(rope: Deformable, support: Support, direction: Vector, along: f64, across: f64): void {
  const share = support.share;
  rope.knots[support.vertex].held.addAxial(direction, along * (1 - share), across * (1 - share));
  if (share === 0) return;
  rope.knots[support.vertex + 1].held.addAxial(direction, along * share, across * share);
  // The edge may still turn about the point.
  const turning = -share * (1 - share);
  rope.knots[support.vertex].coupling.addAxial(direction, along * turning, across * turning);
}

export function addSupports(rope: Deformable): void {
  const load = Vector.scratch();
  for (let i = 0; i < world.supports.count; i++) {
    const support = world.supports[i];
    if (!support.isActive) continue;
    const normal = support.normal;
    const grip = min(STIFFNESS, (support.friction * support.press) / support.slip);
    hold(rope, support, normal, STIFFNESS, grip);
    hold(rope, support, support.heading, -grip, 0);
    load.setBlend(support.move, -grip, normal, grip * support.move.dot(normal) - STIFFNESS * support.gap);
    load.addScaled(support.heading, grip * (support.move.dot(support.heading) - support.slip));
    rope.knots[support.vertex].load.addScaled(load, 1 - support.share);
    rope.knots[support.vertex + 1].load.addScaled(load, support.share);
  }
}

/** Lets go of what pulled and takes on what was crossed. Returns whether the solution can stand. */
export function reviewSupports(rope: Deformable, mayLetGo: bool): bool {
  const shift = Vector.scratch();
  let stands = true;
  for (let i = 0; i < world.supports.count; i++) {
    const support = world.supports[i];
    const share = support.share;
    shift.setBlend(rope.knots[support.vertex].shift, 1 - share, rope.knots[support.vertex + 1].shift, share);
    const depth = -support.gap - shift.dot(support.normal);
    const press = support.isActive ? max(0, STIFFNESS * depth) : 0;
    if (depth > 0 && !support.isActive) stands = false;
    if (mayLetGo && ((support.isActive && depth <= 0) || support.friction * abs(press - support.press) > 0.1 * press))
      stands = false;
    support.isActive = depth > 0 || (support.isActive && !mayLetGo);
    if (support.isActive && !mayLetGo) {
      // One that cannot let go only stops the approach. Otherwise it could draw its point in across the gap.
      const held = support.move.dot(support.normal);
      if (support.gap > held) stands = false;
      support.gap = min(support.gap, held);
    }
    if (!reviewSlip(support, shift.add(support.move), mayLetGo)) stands = false;
    support.press = press;
  }
  return stands;
}

/** Returns whether the friction was right for this move. A damper alone can never push, so it is what stands last. */
function reviewSlip(support: Support, move: Vector, mayLetGo: bool): bool {
  const grips = support.friction * support.press > 0;
  const wasSliding = support.heading.lengthSquared() > 0;
  const turnedBack = grips && wasSliding && move.dot(support.heading) <= 0;
  noteSlip(support, turnedBack ? move.clear() : move);
  if (!mayLetGo) support.heading.clear();
  return !grips || !(turnedBack || (!wasSliding && support.heading.lengthSquared() > 0));
}

/** Remembers the contacts for the next substep to start from. */
export function keepSupports(rope: Deformable): void {
  for (let i = 0; i < rope.vertexCount; i++) {
    const knot = rope.knots[i];
    knot.vertexPress = knot.edgePress = 0;
    rope.velocityOf(rope.vertices[i], knot.lastVelocity);
  }
  for (let i = 0; i < world.supports.count; i++) {
    const support = world.supports[i];
    if (support.press === 0) continue;
    const knot = rope.knots[support.vertex];
    if (support.share > 0) knot.edgePress = max(knot.edgePress, support.press);
    else knot.vertexPress = max(knot.vertexPress, support.press);
    rope.isTouching = true;
    const point = rope.vertices[support.vertex].position;
    noteTouch(rope, support.body, point, support.normal.narrow(), <f32>(support.press / meeting.h));
  }
}
