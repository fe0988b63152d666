// A vertex against a static or kinematic body, or a pinned particle.

import { across, dot, minus, plus, plusScaled, scaled, Vec3, wOf, xyz } from '../../core/math/simd';
import { PINNED } from '../../core/tolerances';
import { SupportPlane, supportPlaneAlong } from '../../geometry/collision/support-plane';
import { contactPass } from '../../state/deformables/feature-pair';
import { Pin } from '../../state/deformables/pin';
import { Vertex } from '../../state/deformables/vertex';
import { world } from '../../state/world';
import { addBodyContact } from './contact';
import { context, convex, conveyanceAcross, driftAt, reportLift } from './context';
import { isEmbedded } from './embedding';
import { attachmentAt } from './holders';
import { addRopeContact } from './rope-contact';
import { noteTouch } from './touches';

/** Within this share of its clearance a vertex is touching, so it cannot come to another part of the surface first. */
const TOUCHING: f32 = 1.0 / 64;

export function collideVertex(index: i32, nearest: SupportPlane): void {
  const cloth = context.cloth;
  const vertex = cloth.vertices[index];
  if (vertex.inverseInertia <= PINNED) return;
  const h = context.h;
  const clearance = context.clearance;
  const pin = cloth.pinOf[index] ? attachmentAt(cloth, index) : null;
  const isShared = context.defers && cloth.surfaceTree.leaves[index].sharedIn === contactPass.count;
  const isIterated = isShared || pin !== null || cloth.hasContact[index];
  const drifting = plus(vertex.velocity, driftAt(vertex.position));
  let depth = clearance - wOf(nearest);
  let supportPlane = nearest;
  if (depth < -TOUCHING * clearance) {
    if (dot(nearest, drifting) * h < depth)
      supportPlane = supportPlaneAlong(convex, vertex.position, nearest, scaled(drifting, h), clearance);
    else if (!isIterated && !context.gathers) return;
  }
  const normal = xyz(supportPlane);
  if (!context.stops(normal, wOf(nearest))) return;
  const velocity = minus(drifting, conveyanceAcross(normal));
  if (depth > TOUCHING * clearance && isEmbedded(vertex, vertex, vertex, normal, depth)) depth = 0;
  // Whether a resting vertex is in or out is a matter of rounding, so this has no branch.
  const lift = min(max<f32>(depth, 0), context.maxPushOut);
  reportLift(cloth, lift);
  if (!context.gathers) vertex.position = plusScaled(vertex.position, normal, lift);

  const gap = max<f32>(wOf(supportPlane) - clearance, 0);
  const closing = -dot(normal, velocity);
  const hits = closing * h > gap;
  if (
    context.restitution > 0 &&
    hits &&
    !isShared &&
    (pin === null || isSoleAttachment(pin)) &&
    context.cloth.elements === null &&
    arrivedWithSpeed(index, normal)
  ) {
    // Moving the start back puts the bounce at its time of impact within the substep.
    const change = deflection(normal, velocity, (1 + context.restitution) * closing);
    deflect(vertex, normal, change);
    vertex.position = plusScaled(vertex.position, change, -gap / closing);
  } else if (context.gathers) {
    addRopeContact(index, 0, normal, depth > 0 ? -depth : gap);
  } else if (isIterated) {
    addBodyContact(vertex, vertex, vertex, f32x4(1, 0, 0, 0), normal, gap);
  } else if (hits) {
    deflect(vertex, normal, deflection(normal, velocity, closing - gap / h));
  }
}

/** Whether the vertex carries the whole mass of its holder. */
function isSoleAttachment(pin: Pin): bool {
  return pin.body === null && pin.share === 1;
}

/** The velocity change of `push` along the normal, with Coulomb friction against the slip. */
function deflection(normal: Vec3, velocity: Vec3, push: f32): Vec3 {
  const slide = across(velocity, normal);
  const slipSquared = dot(slide, slide);
  const grip = context.friction * push;
  return plusScaled(scaled(normal, push), slide, -min<f32>(grip / sqrt(slipSquared + f32.MIN_NORMAL_VALUE), 1));
}

function deflect(vertex: Vertex, normal: Vec3, change: Vec3): void {
  vertex.push(change);
  context.cloth.isTouching = true;
  noteTouch(
    context.cloth,
    context.other,
    context.piece,
    vertex.position,
    normal,
    scaled(change, 1 / vertex.inverseInertia),
  );
}

/** Tension presses a resting vertex in anew each substep. Only one arriving faster than a step's free fall bounces. */
function arrivedWithSpeed(index: i32, normal: Vec3): bool {
  const saved = context.cloth.savedVertices[index];
  const closing = -dot(normal, plus(saved.velocity, driftAt(saved.position)));
  return closing > <f32>(world.gravity.length() * world.timeStep);
}
