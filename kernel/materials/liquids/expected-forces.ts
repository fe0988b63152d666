// The steady forces under which things in a liquid take their next step. `immersion.ts` has the other half.

import { Pool } from '../../core/collections';
import { length, minus, plusScaled, scaled, zero } from '../../core/math/simd';
import { confined } from '../../core/plane';
import { ColliderKind } from '../../state/collider';
import { Deformable } from '../../state/deformables/deformable';
import { Immersed } from '../../state/immersed';
import { Mass } from '../../state/mass';
import { dry, immersedVertices, world } from '../../state/world';

/** The share of its error that the expected force makes up in a step. At 1, a splash would be repeated in the next step. */
const LEARNING: f32 = 0.7;

/** A deformable's is less, because the solve does not know how its vertices hold each other. */
const DEFORMABLE_LEARNING: f32 = 0.3;

/** For a cloth, in units of gravity; and for a soft body, as a share of its mass. */
const MOST_ACCELERATION: f32 = 4;
const MOST_SHARE: f32 = 0.7;

/**
 * A vertex passes its load on to its neighbours, and could not bear it alone, so it is given inertia without weight. A cloth's own
 * solver takes that too, and it is enough to bound the acceleration. A soft body's does not, so it can be no more than the
 * body really has: the next expected force would overshoot.
 */
function addInertia(body: Deformable): void {
  const records = changetype<Pool<Immersed>>(body.immersed);
  const gravity = max<f32>(<f32>world.gravity.length(), 1);
  let load: f32 = 0;
  for (let i = 0; i < records.count; i++) load += length(records[i].force);
  const isCloth = !body.isRope && !body.elements;
  const acceleration = isCloth ? MOST_ACCELERATION * gravity : max(gravity, load / (MOST_SHARE * <f32>body.mass));
  for (let i = 0; i < records.count; i++)
    records[i].addedMass = body.isRope ? 0 : length(records[i].force) / acceleration;
}

/** Once the step has succeeded. A thing that no liquid has pushed is dry. */
export function expectForces(): void {
  const rate = <f32>(1 / world.timeStep);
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
    }
    if (thing.kind === ColliderKind.Particle) changetype<Mass>(thing).hasForces = false;
    if (!isWet) dry(thing);
    else if (isDeformable) addInertia(changetype<Deformable>(thing));
  }
}
