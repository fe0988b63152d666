// Particles and bodies that overlap are moved apart without gaining velocity: pushing would add up along a crowd into an
// explosion. The pairs share their overlaps by mass, each shift is then limited, and what cannot move has the last word.

import { dot, length, minus, plusScaled, scaled, Vec3, zero } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { freePart, freeShare } from '../state/locks';
import { Mass } from '../state/mass';
import { world } from '../state/world';

/** Shifts two masses until they overlap by no more than their shifts have undone. `normal` points from `b` to `a`. */
export function shareOverlap(a: Mass, b: Mass, normal: Vec3, overlap: f32): void {
  const depth = overlap - dot(normal, minus(a.correction, b.correction));
  if (!(depth > 0)) return;
  const freeA = freeShare(a.positionLocks, normal);
  const freeB = freeShare(b.positionLocks, normal);
  const share = <f32>((a.inverseMass * freeA) / (a.inverseMass * freeA + b.inverseMass * freeB));
  if (share > 0) a.correction = plusScaled(a.correction, freePart(a.positionLocks, normal), (depth * share) / freeA);
  if (share < 1)
    b.correction = plusScaled(b.correction, freePart(b.positionLocks, normal), (depth * (share - 1)) / freeB);
}

export function limitCorrection(mass: Mass, most: f32): void {
  const size = length(mass.correction);
  if (size > most) mass.correction = scaled(mass.correction, most / size);
}

export function applyCorrection(mass: Mass): void {
  mass.carryBy(Vector.scratch().widen(mass.correction), world.gravity);
  mass.correction = zero();
}
