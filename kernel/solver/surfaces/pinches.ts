// Cloth pinched between two bodies is so much lighter than they are that the solver would need thousands of iterations
// to pass a load through it. So the contacts on its two sides are also solved as a block, with impulses that cancel in
// the cloth and move only the bodies. The solution is the same, and it converges as fast as if the bodies touched each
// other.

import { List } from '../../core/collections';
import { across, dot, lengthSquared, minus, plus, plusScaled, scaled, Vec3 } from '../../core/math/simd';
import { SurfaceContact, surfaceContacts } from './contact';
import { context } from './context';
import { ProxyBody } from './proxies';

/** The cosine of the angle within which two normals are opposed. */
const OPPOSED: f32 = 0.9;
/** The fraction of an overlap that a substep resolves. */
const BAUMGARTE: f32 = 0.02;

export const pinches = scratch<List<SurfaceContact>>();

function backingAt(contact: SurfaceContact, corner: i32): SurfaceContact {
  return surfaceContacts[contact.leafAt(corner).backing - 1];
}

/** Lists the proxies' contacts whose vertices all have an opposing contact with something heavier. */
export function findPinches(): void {
  for (let i = 0; i < surfaceContacts.count; i++) {
    for (let corner = 0; corner < 3 && !surfaceContacts[i].isFeaturePair; corner++)
      surfaceContacts[i].leafAt(corner).backing = 0;
  }
  for (let i = 0; i < surfaceContacts.count; i++) {
    const contact = surfaceContacts[i];
    if (contact.isFeaturePair || contact.weightAt(0) < 1) continue;
    const leaf = contact.leafAt(0);
    if (leaf.backing === 0 || heaviness(contact) > heaviness(backingAt(contact, 0))) leaf.backing = i + 1;
  }
  for (let i = 0; i < surfaceContacts.count; i++) {
    const contact = surfaceContacts[i];
    let isPinched = contact.proxy !== null && !contact.isGrounded;
    for (let corner = 0; corner < 3 && isPinched; corner++) {
      if (contact.weightAt(corner) === 0) continue;
      isPinched = contact.leafAt(corner).backing > 0 && isBehind(backingAt(contact, corner), contact);
    }
    if (!isPinched) continue;
    pinches.push(contact);
    changetype<ProxyBody>(contact.proxy).isPinched = true;
  }
}

function isBehind(backing: SurfaceContact, contact: SurfaceContact): bool {
  return backing.other !== contact.other && dot(backing.normal, contact.normal) < -OPPOSED;
}

function heaviness(contact: SurfaceContact): f32 {
  return f32x4.extract_lane(contact.shares, 3);
}

/** Clamps a change so that a contact's accumulated impulse stays within the friction cone. */
function clampToCone(contact: SurfaceContact, change: Vec3): Vec3 {
  const impulse = plus(contact.impulse, change);
  return minus(contact.limit(max<f32>(dot(impulse, contact.normal), 0), impulse), contact.impulse);
}

/** Returns the square of the velocity change. */
export function solvePinch(contact: SurfaceContact): f32 {
  // Moving the cloth out of one body only puts it in the other, so the bodies have to separate.
  let motion = plusScaled(
    contact.motion,
    contact.normal,
    -min(BAUMGARTE * contact.overlap, context.maxPushOut) / context.h,
  );
  let inverseEffectiveMass = contact.proxyInverseMass;
  for (let corner = 0; corner < 3; corner++) {
    const weight = contact.weightAt(corner);
    if (weight === 0) continue;
    // Each side closes along its own normal. Along the other's, which may be tilted, sliding would count as approach.
    const backing = backingAt(contact, corner);
    const behind = backing.motion;
    const separatingSpeed = plusScaled(across(behind, contact.normal), contact.normal, -dot(behind, backing.normal));
    motion = plusScaled(motion, separatingSpeed, -weight);
    inverseEffectiveMass += weight * backing.proxyInverseMass;
  }
  let change = clampToCone(contact, scaled(motion, -1 / inverseEffectiveMass));
  if (lengthSquared(change) === 0) return 0;
  for (let round = 0; ; round++) {
    for (let corner = 0; corner < 3; corner++) {
      const weight = contact.weightAt(corner);
      if (weight > 0) change = scaled(clampToCone(backingAt(contact, corner), scaled(change, -weight)), -1 / weight);
    }
    // Any impulse that one side cannot match would fling the cloth out.
    if (lengthSquared(minus(clampToCone(contact, change), change)) <= 1e-6 * lengthSquared(change)) break;
    if (round === 1) return 0;
    change = scaled(contact.normal, dot(change, contact.normal));
  }
  contact.impulse = plus(contact.impulse, change);
  contact.passed += dot(change, contact.normal);
  contact.pushProxy(change);
  for (let corner = 0; corner < 3; corner++) {
    const share = scaled(change, -contact.weightAt(corner));
    if (contact.weightAt(corner) === 0) continue;
    const backing = backingAt(contact, corner);
    backing.impulse = plus(backing.impulse, share);
    backing.passed += dot(share, backing.normal);
    backing.pushProxy(share);
  }
  return lengthSquared(scaled(change, inverseEffectiveMass));
}
