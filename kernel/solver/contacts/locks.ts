// Locked translations and conveyors in a batch. They are rare, so a batch keeps only flags for them.

import { Span } from '../../core/collections';
import { minus, plus, plusTimes, splat, times, Vec3, Wide, zero } from '../../core/math/simd';
import { WideVector } from '../../core/math/wide';
import { LOCKED_SHARE } from '../../core/tolerances';
import { Body } from '../../state/body';
import { Pair } from '../../state/pair';
import { BatchLanes, laneMask } from './batch';

/** Where `b`'s bits begin in a batch's `locks`. */
export const LOCKS_OF_B = 12;

export function noteLocksAndConveyors(batch: BatchLanes): void {
  batch.locks = 0;
  batch.hasConveyor = false;
  for (let lane = 0; lane < 4; lane++) {
    if (!batch.manifoldOf[lane].hasLockOrConveyor) continue;
    const pair = changetype<Pair>(batch.pairOf[lane]);
    batch.locks |= (spreadLocks(pair.a) | (spreadLocks(pair.b) << LOCKS_OF_B)) << lane;
    if (pair.hasConveyor) batch.hasConveyor = true;
  }
}

/** Its locks as the first lane's. */
function spreadLocks(body: Body): i32 {
  const locks = body.isDynamic ? body.positionLocks : 0;
  return (locks & 1) | ((locks & 2) << 3) | ((locks & 4) << 6);
}

/** Clears the lanes that are locked, of one component. `locks` begins with that component's bits. */
export function held(locks: i32, component: Wide): Wide {
  return v128.andnot(component, laneMask(locks));
}

export function holdLanes(locks: i32, vectors: WideVector): WideVector {
  return vectors.set(held(locks, vectors.x), held(locks >> 4, vectors.y), held(locks >> 8, vectors.z));
}

/** The sum of the inverse masses, as far as the locks let the bodies move along a unit direction. */
export function inverseMassesAlong(batch: BatchLanes, x: Wide, y: Wide, z: Wide): Wide {
  if (batch.locks === 0) return plus(batch.inverseMassA, batch.inverseMassB);
  const ofA = times(batch.inverseMassA, freeShares(batch.locks, x, y, z));
  return plusTimes(ofA, batch.inverseMassB, freeShares(batch.locks >> LOCKS_OF_B, x, y, z));
}

function freeShares(locks: i32, x: Wide, y: Wide, z: Wide): Wide {
  const locked = holdLanes(~locks, WideVector.scratch().set(x, y, z));
  return f32x4.pmax(minus(splat(1), locked.dot(locked)), splat(LOCKED_SHARE));
}

/** What conveyors add to each lane's slip. */
export function conveyorSlip(batch: BatchLanes): WideVector {
  const slips = scratch<Span<Vec3>>(64);
  for (let lane = 0; lane < 4; lane++) {
    const pair = batch.pairOf[lane];
    slips[lane] = pair ? pair.slideAcross(batch.manifoldOf[lane].normal) : zero();
  }
  return WideVector.scratch().gather(slips[0], slips[1], slips[2], slips[3]);
}
