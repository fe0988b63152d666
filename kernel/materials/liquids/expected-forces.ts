// The steady forces under which things in a liquid take their next step. `immersion.ts` has the other half.

import { length, minus, plusScaled, scaled, zero } from '../../core/math/simd';
import { confined } from '../../core/plane';
import { ColliderKind } from '../../state/collider';
import { Deformable } from '../../state/deformables/deformable';
import { Mass } from '../../state/mass';
import { dry, immersedVertices, world } from '../../state/world';

/** The share of its error that the expected force makes up in a step. At 1, a splash would be repeated in the next step. */
const LEARNING: f32 = 0.7;

/** A deformable's is less, because the solve does not know how its vertices hold each other. */
const DEFORMABLE_LEARNING: f32 = 0.3;

/**
 * A vertex passes its load on to its neighbours, and could not bear it alone. It is given inertia without weight, so that the load
 * would accelerate it by no more than this many times gravity. A cloth's own solver takes that inertia too.
 */
const MOST_ACCELERATION: f32 = 4;

/** Once the step has succeeded. A thing that no liquid has pushed is dry. */
export function expectForces(): void {
  const rate = <f32>(1 / world.timeStep);
  const mostAcceleration = MOST_ACCELERATION * max<f32>(<f32>world.gravity.length(), 1);
  for (let i = world.wetThings.count - 1; i >= 0; i--) {
    const thing = world.wetThings[i];
    if (thing.isAsleep) continue;
    const isDeformable = thing.kind === ColliderKind.Deformable;
    const records = isDeformable ? immersedVertices(changetype<Deformable>(thing)) : thing.immersed;
    const learning = isDeformable ? DEFORMABLE_LEARNING : LEARNING;
    let isWet = false;
    for (let j = 0; records !== null && j < records.count; j++) {
      const record = records[j];
      if (record.touchedIn !== world.stepCount) record.impulse = record.angularImpulse = zero();
      if (v128.any_true(record.impulse)) isWet = true;
      record.force = confined(plusScaled(record.force, minus(scaled(record.impulse, rate), record.force), learning));
      record.torque = isDeformable
        ? zero()
        : plusScaled(record.torque, minus(scaled(record.angularImpulse, rate), record.torque), learning);
      record.addedMass = length(record.force) / mostAcceleration;
    }
    if (thing.kind === ColliderKind.Particle) changetype<Mass>(thing).hasForces = false;
    if (!isWet) dry(thing);
  }
}
