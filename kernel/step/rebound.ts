// A soft body bounces by its own elasticity, but loses most of its energy to viscosity, to friction as it bulges and to
// stopping its outer vertices. So as it leaves a static or kinematic body, it gets back as much of that loss as
// restitution calls for. What it still holds as strain, wobble or spin has not been lost, so no energy is gained.

import { Deformable } from '../state/deformables/deformable';
import { elementsOf } from '../state/deformables/elements';
import { set } from '../state/solver-set';
import { world } from '../state/world';
import { meanVelocity } from './deformable-substep';
import { wholeEnergy } from './energy-limiter';

/** A contact that lasts longer than this over the viscosity, which is four times a shear wave's crossing, is no impact. */
const LONGEST_IMPACT: f64 = 2;

/** Call in the substep after one in which a soft body has stopped touching. */
export function rebound(body: Deformable): void {
  const elements = elementsOf(body);
  for (let i = 0; i < body.touches.count && body.pins.count === 0 && elements.pieceCount === 1; i++) {
    const touch = body.touches[i];
    if (touch.rebound <= 0 || (world.time + set.elapsed - touch.time) * elements.viscosity > LONGEST_IMPACT) continue;
    const ownSpeed = touch.normal.dot(body.drift) + touch.normal.dotNarrow(meanVelocity(body));
    const speed = ownSpeed - touch.otherSpeed;

    const lost = (touch.energy - wholeEnergy(body)) / body.mass + ownSpeed * touch.otherSpeed;
    const gain = min(touch.rebound, sqrt(speed * speed + 2 * lost)) - speed;
    if (!(speed > 0 && gain > 0)) continue;
    body.drift.addScaled(touch.normal, gain);
    touch.impulse += gain * body.mass;
    touch.resultant.addScaled(touch.normal, gain * body.mass);
    touch.total.addScaled(touch.normal, gain * body.mass);
  }
}
