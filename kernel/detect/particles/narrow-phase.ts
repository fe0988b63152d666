import { noise } from '../../core/math/hash';
import { dot, plusScaled, scaled, wOf, xyz } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { confine } from '../../core/plane';
import { SLOP } from '../../core/tolerances';
import { isHiddenFace, isTrueNormal } from '../../geometry/collision/seams';
import { supportPlaneAlong, supportPlaneAt } from '../../geometry/collision/support-plane';
import { Convex } from '../../geometry/shapes/convex';
import { Placement } from '../../geometry/shapes/placement';
import { ConvexKind, Part } from '../../geometry/shapes/shape';
import { Body } from '../../state/body';
import { Particle } from '../../state/particle';
import { ParticleContact } from '../../state/particle-contact';
import { EventKind, leastImpactSpeed, report, world } from '../../state/world';
import { isBeyondReach } from '../bodies/reach';
import { startVelocity } from '../bodies/touches';

const placed = scratch<Placement>();

const convex = scratch<Convex>();

/** The gap of a contact that cannot act: one with a seam of a mesh, or with a body behind a wall. */
const OUT_OF_REACH: f64 = 1e200;

/** Takes the normal from where the two first touch between the times `from` and `to`, or else come closest. */
export function measureContact(contact: ParticleContact, from: f64, to: f64): void {
  const body = contact.body;
  if (body) sweepBody(contact, body, from, to);
  else sweepBalls(contact, from, to);
}

function sweepBody(contact: ParticleContact, body: Body, from: f64, to: f64): void {
  const a = contact.a;
  const b = contact.b;
  const normal = contact.normal;
  const offset = Vector.scratch().setDifference(a.position, body.position);
  if (b.carrier) {
    contact.reachAt(from);
    b.acceleration.setScaled(body.acceleration, body.isSupported ? 0 : 1);
  }
  if (body.shape.isPlane) {
    contact.gap = body.rotation.apply(normal.set(0, 1, 0), normal).dot(offset) - a.radius;
  } else {
    sweepPiece(contact, body, offset, from, to);
  }
  if (body.isOneWay && isPassing(contact, body)) {
    contact.gap = OUT_OF_REACH;
    contact.side = 0;
  }
  if (b.carrier === null || body.pairs.count === 0 || contact.moveForce.lengthSquared() > 0) return;
  const closing = contact.closing();
  if (contact.gap > max(closing, 0) * to) return;
  const time = contact.gap > 0 ? contact.gap / closing : from;
  if (isBeyondReach(body, offset.setBlend(a.position, 1, a.velocity, time), a.radius, time)) contact.gap = OUT_OF_REACH;
}

/** Whether the particle comes at a one-way body from another side, or is still on its way through. */
function isPassing(contact: ParticleContact, body: Body): bool {
  const isInside = contact.gap < -2 * SLOP * contact.a.radius - 10 * touchingGap(contact.a);
  return !body.isSolidTowards(contact.normal.narrow()) || (isInside && contact.moveForce.lengthSquared() === 0);
}

function sweepPiece(contact: ParticleContact, body: Body, offset: Vector, from: f64, to: f64): void {
  const a = contact.a;
  const normal = contact.normal;
  const mesh = body.shape.mesh;
  const radius = mesh ? max<f64>(a.radius, mesh.skin) : a.radius;
  const velocity = Vector.scratch().setDifference(a.velocity, contact.b.presentVelocity);
  const start = normal.setScaled(velocity, from).narrow();
  body.seenFrom(a.position, placed).piece(contact.piece, convex);
  const move = normal.setScaled(velocity, to - from).narrow();
  const nearest = supportPlaneAt(convex, start);
  if (!mesh) {
    normal.widen(supportPlaneAlong(convex, start, nearest, move, <f32>radius)).normalize();
    contact.gap = heightOver(body, body.shape.parts[contact.piece], offset, normal) - radius;
    return;
  }
  const facing = dot(nearest, convex.y);
  const foot = plusScaled(start, nearest, -min<f32>(<f32>radius, wOf(nearest)));
  if (abs(facing) < 0.9999) contact.side = 0;
  else if (contact.side === 0 && !isHiddenFace(placed, contact.piece, convex, nearest, foot, nearest))
    contact.side = copysign<f32>(1, facing);
  const isThrough = contact.side * facing < 0;
  const supportPlane = isThrough
    ? scaled(convex.y, contact.side)
    : xyz(supportPlaneAlong(convex, start, nearest, move, <f32>radius));
  normal.widen(supportPlane).normalize();
  const acts =
    isTrueNormal(placed, contact.piece, convex, supportPlane) &&
    (contact.side !== 0 || !isHiddenFace(placed, contact.piece, convex, supportPlane, start, velocity.narrow()));
  contact.gap = acts ? -normal.dot(velocity.widen(convex.support(supportPlane))) - radius : OUT_OF_REACH;
}

/** Every pair takes this in every substep, so it keeps its vectors in registers. */
function sweepBalls(contact: ParticleContact, from: f64, to: f64): void {
  const a = contact.a;
  const b = contact.b;
  const reach = a.radius + b.radius;
  const offsetX = a.position.x - b.position.x;
  const offsetY = a.position.y - b.position.y;
  const offsetZ = a.position.z - b.position.z;
  let x = offsetX;
  let y = offsetY;
  let z = offsetZ;
  if (to > 0) {
    const speedX = a.velocity.x - b.velocity.x;
    const speedY = a.velocity.y - b.velocity.y;
    const speedZ = a.velocity.z - b.velocity.z;
    x += speedX * from;
    y += speedY * from;
    z += speedZ * from;
    const approach = -(x * speedX + y * speedY + z * speedZ);
    const excess = x * x + y * y + z * z - reach * reach;
    const speedSquared = speedX * speedX + speedY * speedY + speedZ * speedZ;
    const discriminant = approach * approach - speedSquared * excess;
    const first = discriminant > 0 ? excess / (approach + sqrt(discriminant)) : approach / speedSquared;
    const time = approach > 0 && excess > 0 ? min(first, to - from) : 0;
    x += speedX * time;
    y += speedY * time;
    z += speedZ * time;
  }
  const distance = sqrt(x * x + y * y + z * z);
  const normal = contact.normal;
  if (distance > 0) {
    const inverse = 1 / distance;
    normal.set(x * inverse, y * inverse, z * inverse);
  } else {
    // Coincident centres part in a direction of their own, so that a crowd spreads in all of them.
    const seed = contact.seed;
    confine(normal.set(noise(seed, 0), noise(seed, 1), noise(seed, 2))).normalize();
  }
  contact.gap = normal.x * offsetX + normal.y * offsetY + normal.z * offsetZ - reach;
}

/** Of a point over a part's furthest reach along a normal. Spheres and boxes keep full precision, however large. */
function heightOver(body: Body, part: Part, offset: Vector, normal: Vector): f64 {
  const own = body.rotation.undo(normal, Vector.scratch());
  if (part.kind > ConvexKind.Box) return -normal.dot(own.widen(convex.support(normal.narrow())));
  const height = normal.dot(offset) - own.dot(part.position) - part.radius;
  const half = part.halfExtents;
  part.rotation.undo(own, own);
  return height - (half.x * abs(own.x) + half.y * abs(own.y) + half.z * abs(own.z));
}

/** A gap this small, next to the particle's size and its distance from the origin, is a touch. */
export function touchingGap(particle: Particle): f64 {
  const position = particle.position;
  return 1e-6 * particle.radius + 1e-12 * (abs(position.x) + abs(position.y) + abs(position.z));
}

/**
 * Tells the listeners once a step, and adds up the impulse along the normal. They met after `time` at this velocity, and at
 * `speed` if that is known.
 */
export function reportContact(contact: ParticleContact, impulse: f64, time: f64, speed: f64 = 0): void {
  const hasListeners = world.reportsTouches || world.reportsImpacts;
  if (!hasListeners && contact.body === null) return;
  const since = world.stepCount - contact.reported;
  contact.reported = world.stepCount;
  contact.stepImpulse = since === 0 ? contact.stepImpulse + impulse : impulse;
  if (!hasListeners) return;
  if (since !== 0) {
    contact.event = world.events.count;
    const point = Vector.scratch().setBlend(contact.a.position, 1, contact.normal, -contact.a.radius);
    point.addScaled(contact.a.velocity, time);
    report(EventKind.Touch, contact.a, contact.other).describe(point, contact.normal, 0, -1, contact.piece);
  }
  const event = world.events[contact.event];
  event.impulse = contact.stepImpulse;
  if (speed === 0 && since > 1) {
    const before = contact.body ? startVelocity(changetype<Body>(contact.body)) : contact.b.savedVelocity;
    speed = contact.normal.dot(before) - contact.normal.dot(contact.a.savedVelocity);
  }
  if (speed > leastImpactSpeed()) event.speed = max(event.speed, speed);
}
