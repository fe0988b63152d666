import { Pool } from '../../core/collections';
import { minus, plus, plusScaled, scaled, Vec3 } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { context, slipAt } from './context';

/** Sliding slower than this many rope lengths a second is sticking. */
const CREEP: f64 = 1e-6;

/** The fraction of the clearance by which an overlap is resolved in one substep. */
const RECOVERY: f32 = 0.002;

/** A rope's contact with a body: at a vertex, or a fraction `share` along the edge after it. */
@unmanaged
export class RopeContact {
  body: usize;
  piece: i32;
  vertex: i32;
  share: f64;
  @embed normal: Vector;
  /** The point's predicted displacement in the substep, relative to the body. */
  @embed move: Vector;
  /** The gap left after that displacement. */
  gap: f64;
  friction: f64;
  isActive: bool;
  /** The normal force, as h² times newtons per unit mass, and the slip distance in the substep. */
  press: f64;
  slip: f64;
  /** The unit direction of slip if known, or zero. Along it the friction force is constant, not a damper's. */
  @embed heading: Vector;
}

/** The contacts of the rope being solved. */
export const ropeContacts = scratch<Pool<RopeContact>>();

export function addRopeContact(vertex: i32, share: f32, normal: Vec3, gap: f32): void {
  const rope = context.cloth;
  const node = rope.nodes[vertex];
  const contact = ropeContacts.add();
  contact.body = context.other;
  contact.piece = context.piece;
  contact.vertex = vertex;
  contact.share = share;
  contact.friction = context.friction;
  contact.normal.widen(normal).normalize();
  const velocity = plusScaled(
    scaled(rope.vertices[vertex].velocity, 1 - share),
    rope.vertices[vertex + 1].velocity,
    share,
  );
  const drift = slipAt(rope.vertices[vertex].position, normal);
  contact.move.widen(plus(velocity, drift)).scale(context.h);
  contact.gap = max(gap, -RECOVERY * context.clearance) + contact.move.dot(contact.normal);
  contact.press = share > 0 ? node.edgePress : node.vertexPress;
  contact.isActive = contact.gap < 0 || (contact.press > 0 && gap < RECOVERY * context.clearance);
  const slide = Vector.scratch().setBlend(node.lastVelocity, 1 - share, rope.nodes[vertex + 1].lastVelocity, share);
  slide.add(Vector.scratch().widen(minus(drift, rope.drift.narrow())));
  noteSlip(contact, slide.scale(context.h));
}

function creep(): f64 {
  return CREEP * context.cloth.size * context.h;
}

export function noteSlip(contact: RopeContact, move: Vector): void {
  const slip = contact.heading.setBlend(move, 1, contact.normal, -move.dot(contact.normal)).normalize();
  contact.slip = max(slip, creep());
  if (slip <= creep()) contact.heading.clear();
}
