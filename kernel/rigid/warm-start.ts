// A substep starts from the contact impulses of the last. Their sum on each body is kept, so that costs nothing for each
// contact unless a pack or the substep has changed.

import { scaled, splat, zero } from '../math/simd';
import { List } from '../memory/collections';
import { warmPlanar } from '../planar/contact-solver';
import { PlanarPack } from '../planar/pack';
import { world } from '../world';
import { Clock } from './clock';
import { measureGaps, warm } from './contact-solver';
import { Pack } from './pack';
import { prepare } from './packing';
import { moverOf, rigid } from './system';

/** Makes a clock's packs and warm starts ready for substeps of this length. */
export function warmUp(clock: Clock, h: f64): void {
  const ratio = h / clock.h;
  if (!clock.isCold && abs(ratio - 1) < 1e-6) return;
  for (let i = 0; i < clock.bodies.count; i++) {
    const mover = moverOf(clock.bodies[i]);
    mover.warmVelocity = mover.warmSpin = zero();
  }
  warmPacks(clock.packs, <f32>h, <f32>ratio);
  warmPacks(clock.groundPacks, <f32>h, <f32>ratio);
  clock.h = h;
  clock.isCold = false;
}

function warmPacks(packs: List<Pack>, h: f32, ratio: f32): void {
  for (let i = 0; i < packs.count; i++) {
    const pack = packs[i];
    if (world.isPlanar) {
      warmPlanar(changetype<PlanarPack>(pack), h, ratio);
      continue;
    }
    if (pack.isOpen) {
      prepare(pack, h);
      if (rigid.hasTravel) measureGaps(pack);
    } else if (ratio !== 1) {
      rescale(pack, ratio);
    }
    warm(pack);
  }
}

function rescale(pack: Pack, ratio: f32): void {
  pack.friction.setScaled(pack.friction, splat(ratio));
  pack.torque.setScaled(pack.torque, splat(ratio));
  for (let k = 0; k < pack.pointCount; k++) {
    const point = pack.points[k];
    point.impulse = scaled(point.impulse, ratio);
  }
}
