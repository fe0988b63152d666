import { Pool } from '../../core/collections';
import { plus, Vec3 } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { context, slipAt } from './context';

/** Sliding slower than this many rope lengths a second is sticking. */
const CREEP: f64 = 1e-6;

/** The fraction of the clearance by which an overlap is resolved in one substep. */
const RECOVERY: f32 = 0.002;

/** A rope's contact with a body: at a vertex, or a fraction `share` along the edge after it. */
@unmanaged
export class RopeContact {
  /** The normal in the world. The vectors below are turned into the vertex's frame for the solve. */
  outward: Vec3;
  body: usize;
  piece: i32;
  vertex: i32;
  share: f64;
  @embed normal: Vector;
  /** The point's predicted displacement in the substep, relative to the body. */
  @embed move: Vector;
  /** The height of the rope's centre line over the surface. */
  height: f64;
  /** Of an edge that bends round the body, the lengths of its two tangents; otherwise 0. Such a contact is only friction. */
  lead: f64;
  trail: f64;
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

export function addRopeContact(vertex: i32, share: f32, normal: Vec3, gap: f32): RopeContact {
  const rope = context.cloth;
  const node = rope.nodes[vertex];
  const contact = ropeContacts.add();
  contact.body = context.other;
  contact.piece = context.piece;
  contact.vertex = vertex;
  contact.share = share;
  contact.friction = context.friction;
  contact.normal.widen(normal).normalize();
  contact.outward = normal;
  contact.lead = 0;
  contact.height = context.clearance + gap;
  if (share === 0 && (node.nearestContact === 0 || contact.height < ropeContacts[node.nearestContact - 1].height))
    node.nearestContact = ropeContacts.count;

  const slide = Vector.scratch().clear();
  const work = Vector.scratch();
  contact.move.clear();
  for (let end = 0; end < (share > 0 ? 2 : 1); end++) {
    const drift = slipAt(rope.vertices[vertex + end].position, normal);
    const weight = context.h * (end ? share : 1 - share);
    const isTurned = end === 1 && node.wrapAngle > 0;
    work.widen(plus(rope.vertices[vertex + end].velocity, drift));
    contact.move.addScaled(isTurned ? node.wrapTurn.apply(work, work) : work, weight);
    work
      .widen(drift)
      .subtract(rope.drift)
      .add(rope.nodes[vertex + end].lastVelocity);
    slide.addScaled(isTurned ? node.wrapTurn.apply(work, work) : work, weight);
  }
  contact.gap = max(gap, -RECOVERY * context.clearance) + contact.move.dot(contact.normal);
  contact.press = share > 0 ? node.edgePress : node.vertexPress;
  contact.isActive = contact.gap < 0 || (contact.press > 0 && gap < RECOVERY * context.clearance);
  noteSlip(contact, slide);
  return contact;
}

function creep(): f64 {
  return CREEP * context.cloth.size * context.h;
}

export function noteSlip(contact: RopeContact, move: Vector): void {
  const slip = contact.heading.setBlend(move, 1, contact.normal, -move.dot(contact.normal)).normalize();
  contact.slip = max(slip, creep());
  if (slip <= creep()) contact.heading.clear();
}
