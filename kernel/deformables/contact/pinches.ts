// Cloth between two bodies is so much lighter than they are that sweeps would need thousands of turns to pass a load through
// it. So the contacts on its two sides are also changed together, by impulses that cancel in the cloth and move only the
// bodies. The solution is the same one, and it is reached as fast as if the bodies touched each other.
import { across, dot, lengthSquared, minus, plus, plusScaled, scaled, Vec3 } from '../../math/simd';
import { world } from '../../world';
import { meeting } from './meeting';
import { Patch } from './patches';

/** The cosine of the angle within which two normals are opposed. */
const OPPOSED: f32 = 0.9;
/** The share of an overlap that a substep undoes. */
const PUSH: f32 = 0.02;

function backingAt(patch: Patch, corner: i32): Patch {
  return changetype<Patch>(patch.starAt(corner).backing);
}

/** Lists the riders' contacts whose vertices all have something heavier behind them. */
export function findPinches(): void {
  const patches = world.patches;
  for (let i = 0; i < patches.count; i++) {
    for (let corner = 0; corner < 3 && !patches[i].isClash; corner++) patches[i].starAt(corner).backing = null;
  }
  for (let i = 0; i < patches.count; i++) {
    const patch = patches[i];
    if (patch.isClash || patch.weightAt(0) < 1) continue;
    const star = patch.starAt(0);
    const backing = star.backing;
    if (backing === null || heaviness(patch) > heaviness(backing)) star.backing = patch;
  }
  for (let i = 0; i < patches.count; i++) {
    const patch = patches[i];
    let isPinched = patch.rider !== null && !patch.isBedded;
    for (let corner = 0; corner < 3 && isPinched; corner++) {
      const backing = patch.starAt(corner).backing;
      if (patch.weightAt(corner) === 0) continue;
      isPinched = backing !== null && backing.other !== patch.other && dot(backing.normal, patch.normal) < -OPPOSED;
    }
    if (isPinched) world.pinches.push(patch);
  }
}

function heaviness(patch: Patch): f32 {
  return f32x4.extract_lane(patch.shares, 3);
}

/** The part of a change that keeps a contact's impulse within friction's cone. */
function allowed(patch: Patch, change: Vec3): Vec3 {
  const impulse = plus(patch.impulse, change);
  return minus(patch.limit(max<f32>(dot(impulse, patch.normal), 0), impulse), patch.impulse);
}

/** Returns the square of the speed that it changed. */
export function solvePinch(patch: Patch): f32 {
  // Moving the cloth out of one body only puts it in the other, so the bodies have to part.
  let motion = plusScaled(patch.motion, patch.normal, -min(PUSH * patch.overlap, meeting.parting) / meeting.h);
  let mobility = patch.riderMobility;
  for (let corner = 0; corner < 3; corner++) {
    const weight = patch.weightAt(corner);
    if (weight === 0) continue;
    // Each side closes along its own normal. Along the other's, which may lean, mere sliding would count.
    const backing = backingAt(patch, corner);
    const behind = backing.motion;
    const parting = plusScaled(across(behind, patch.normal), patch.normal, -dot(behind, backing.normal));
    motion = plusScaled(motion, parting, -weight);
    mobility += weight * backing.riderMobility;
  }
  let change = allowed(patch, scaled(motion, -1 / mobility));
  for (let round = 0; ; round++) {
    for (let corner = 0; corner < 3; corner++) {
      const weight = patch.weightAt(corner);
      if (weight > 0) change = scaled(allowed(backingAt(patch, corner), scaled(change, -weight)), -1 / weight);
    }
    // What one side cannot hold would be flung out on the cloth.
    if (lengthSquared(minus(allowed(patch, change), change)) <= 1e-6 * lengthSquared(change)) break;
    if (round === 1) return 0;
    change = scaled(patch.normal, dot(change, patch.normal));
  }
  patch.impulse = plus(patch.impulse, change);
  patch.passed += dot(change, patch.normal);
  patch.pushRider(change);
  for (let corner = 0; corner < 3; corner++) {
    const share = scaled(change, -patch.weightAt(corner));
    if (patch.weightAt(corner) === 0) continue;
    const backing = backingAt(patch, corner);
    backing.impulse = plus(backing.impulse, share);
    backing.passed += dot(share, backing.normal);
    backing.pushRider(share);
  }
  return lengthSquared(scaled(change, mobility));
}
