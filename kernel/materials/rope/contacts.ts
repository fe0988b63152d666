// A rope's contacts, as terms of its matrix: a stiff penalty spring along the normal while active, and a tangential
// damper that gives Coulomb's force at the current slip speed. Sticking is very slow sliding.

import { scaled, xOf, xyz } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { context } from '../../solver/surfaces/context';
import { noteSlip, RopeContact, ropeContacts } from '../../solver/surfaces/rope-contact';
import { noteTouch } from '../../solver/surfaces/touches';
import { Deformable } from '../../state/deformables/deformable';
import { ropeRows, termsOf } from './rows';

/** In units of a mean vertex's mass: far stiffer than the rope, and still well within f64. */
const STIFFNESS: f64 = 1e8;

/** Adds a spring or damper at the contact point, with these coefficients along and across a direction. */
function addPenalty(contact: RopeContact, direction: Vector, along: f64, across: f64): void {
  const share = contact.share;
  termsOf(contact.vertex).diagonal.addAxial(direction, along * (1 - share), across * (1 - share));
  if (share === 0) return;
  termsOf(contact.vertex + 1).diagonal.addAxial(direction, along * share, across * share);
  // The edge may still turn about the point.
  const turning = -share * (1 - share);
  termsOf(contact.vertex).coupling.addAxial(direction, along * turning, across * turning);
}

/** Finds each vertex's frame and turns the contacts into it. */
export function prepareRopeContacts(rope: Deformable): void {
  ropeRows[0].frame.set(0, 0, 0, 1);
  for (let i = 1; i < rope.vertexCount; i++) {
    const last = rope.nodes[i - 1];
    if (last.wrapAngle > 0) ropeRows[i].frame.setProduct(ropeRows[i - 1].frame, last.wrapTurn);
    else ropeRows[i].frame.copy(ropeRows[i - 1].frame);
  }
  for (let i = 0; i < ropeContacts.count; i++) {
    const contact = ropeContacts[i];
    const frame = ropeRows[contact.vertex].frame;
    frame.apply(contact.normal, contact.normal);
    frame.apply(contact.move, contact.move);
    frame.apply(contact.heading, contact.heading);
  }
  for (let i = 0; i < ropeContacts.count; i++) {
    const contact = ropeContacts[i];
    if (contact.share === 0 && isHidden(contact, ropeContacts[rope.nodes[contact.vertex].nearestContact - 1])) {
      contact.isActive = false;
      contact.gap = f32.MAX_VALUE;
    }
  }
}

/**
 * Whether a vertex's contact is with a point that lies flush with its nearest surface, or behind it, such as the corner
 * of the next tile of a floor. The two would make a wedge.
 */
function isHidden(contact: RopeContact, nearest: RopeContact): bool {
  const slop = 0.01 * nearest.height;
  const rise = nearest.move.dot(nearest.normal) - contact.move.dot(nearest.normal);
  return (
    contact !== nearest &&
    slop > 0 &&
    nearest.height - contact.height * contact.normal.dot(nearest.normal) + rise < slop
  );
}

export function addRopeContacts(rope: Deformable): void {
  const load = Vector.scratch();
  for (let i = 0; i < ropeContacts.count; i++) {
    const contact = ropeContacts[i];
    if (!contact.isActive) continue;
    const normal = contact.normal;
    const grip = min(STIFFNESS, (contact.friction * contact.press) / contact.slip);
    const stiffness = contact.lead > 0 ? 0 : STIFFNESS;
    addPenalty(contact, normal, stiffness, grip);
    if (contact.lead > 0) {
      // Each tangent swings about its own point of contact, which is its geometric stiffness.
      const pull = abs(xOf(rope.edgeBatches[contact.vertex].pull));
      termsOf(contact.vertex).diagonal.addAxial(normal, pull / contact.lead, 0);
      termsOf(contact.vertex + 1).diagonal.addAxial(normal, pull / contact.trail, 0);
    }
    addPenalty(contact, contact.heading, -grip, 0);
    load.setBlend(contact.move, -grip, normal, grip * contact.move.dot(normal) - stiffness * contact.gap);
    load.addScaled(contact.heading, grip * (contact.move.dot(contact.heading) - contact.slip));
    termsOf(contact.vertex).load.addScaled(load, 1 - contact.share);
    termsOf(contact.vertex + 1).load.addScaled(load, contact.share);
  }
}

/** Updates the active set: drops contacts that pulled and adds those that penetrate. Returns whether it converged. */
export function updateRopeContacts(rope: Deformable, mayRelease: bool): bool {
  const shift = Vector.scratch();
  let isConverged = true;
  for (let i = 0; i < ropeContacts.count; i++) {
    const contact = ropeContacts[i];
    const share = contact.share;
    shift.setBlend(ropeRows[contact.vertex].shift, 1 - share, ropeRows[contact.vertex + 1].shift, share);
    const wrapping = xOf(rope.edgeBatches[contact.vertex].pull) * rope.nodes[contact.vertex].wrapAngle;
    const depth = contact.lead > 0 ? wrapping / STIFFNESS : -contact.gap - shift.dot(contact.normal);
    const press = contact.isActive ? max(0, STIFFNESS * depth) : 0;
    if (depth > 0 && !contact.isActive) isConverged = false;
    if (mayRelease && ((contact.isActive && depth <= 0) || contact.friction * abs(press - contact.press) > 0.1 * press))
      isConverged = false;
    contact.isActive = depth > 0 || (contact.isActive && !mayRelease);
    if (contact.isActive && !mayRelease) {
      // A contact that cannot be released only stops the approach. Otherwise it could pull its point in across the gap.
      const held = contact.move.dot(contact.normal);
      if (contact.gap > held) isConverged = false;
      contact.gap = min(contact.gap, held);
    }
    if (!updateSlip(contact, shift.add(contact.move), mayRelease)) isConverged = false;
    contact.press = press;
  }
  return isConverged;
}

/** Returns whether the friction suited this move. The last iterations use only a damper, which cannot add energy. */
function updateSlip(contact: RopeContact, move: Vector, mayRelease: bool): bool {
  const grips = contact.friction * contact.press > 0;
  const wasSliding = contact.heading.lengthSquared() > 0;
  const turnedBack = grips && wasSliding && move.dot(contact.heading) <= 0;
  noteSlip(contact, turnedBack ? move.clear() : move);
  if (!mayRelease) contact.heading.clear();
  return !grips || !(turnedBack || (!wasSliding && contact.heading.lengthSquared() > 0));
}

/** Stores the contacts' forces for the next substep's warm start, and reports the touches. */
export function storeRopeContacts(rope: Deformable): void {
  for (let i = 0; i < rope.vertexCount; i++) {
    const node = rope.nodes[i];
    node.vertexPress = node.edgePress = 0;
    rope.velocityOf(rope.vertices[i], node.lastVelocity);
  }
  for (let i = 0; i < ropeContacts.count; i++) {
    const contact = ropeContacts[i];
    if (contact.press === 0) continue;
    const node = rope.nodes[contact.vertex];
    if (contact.share > 0) node.edgePress = max(node.edgePress, contact.press);
    else node.vertexPress = max(node.vertexPress, contact.press);
    rope.isTouching = true;
    const point = rope.vertices[contact.vertex].position;
    const normal = xyz(contact.outward);
    noteTouch(rope, contact.body, contact.piece, point, normal, scaled(normal, <f32>(contact.press / context.h)));
  }
}
