// What each liquid does before and after its substeps.

import { copyRecord } from '../core/collections';
import { length, minus, withW, wOf, zero } from '../core/math/simd';
import { wake } from '../detect/wake';
import { expectForces } from '../materials/liquids/expected-forces';
import { finishImmersion, sleepersInLiquid } from '../materials/liquids/immersion';
import { beginLiquid, finishLiquid } from '../materials/liquids/step';
import { thingsNear } from '../materials/liquids/things';
import { Body } from '../state/body';
import { ColliderKind } from '../state/collider';
import { Liquid } from '../state/liquid';
import { system } from '../state/particle-system';
import { rigid } from '../state/rigid-system';
import { EventKind, report, world } from '../state/world';
import { noteAwake } from './sleep';
import { patienceFor } from './stillness';

/** Before the other things move. */
export function beginLiquids(): void {
  sleepersInLiquid.count = 0;
  for (let i = 0; i < world.liquids.count; i++) {
    const liquid = world.liquids[i];
    if (liquid.isAsleep && isApproached(liquid)) wake(liquid);
    if (liquid.isAsleep) continue;
    liquid.saved.resize(liquid.markers.count);
    liquid.saved.copy(liquid.markers);
    copyRecord(liquid.savedRecord, liquid);
    liquid.isSaved = true;
    for (let j = 0; j < liquid.sources.count; j++) liquid.sources[j].savedTried = liquid.sources[j].tried;
    liquid.isStill = liquid.stillTime >= patienceFor(length(minus(liquid.high, liquid.low)), liquid.pull);
    beginLiquid(liquid);
  }
}

/** Returns false if a marker has overflowed. */
export function endLiquids(): bool {
  for (let i = 0; i < world.liquids.count; i++)
    if (world.liquids[i].isSaved && !finishLiquid(world.liquids[i])) return false;
  if (world.wetThings.count > 0) finishImmersion();
  return true;
}

/** Whether anything near it is awake. */
function isApproached(liquid: Liquid): bool {
  if (liquid.markers.count === 0 || rigid.awake.count + system.awake.count + world.deformables.count === 0)
    return false;
  const things = thingsNear(liquid, 0);
  for (let i = 0; i < things.count; i++) {
    const thing = things[i];
    if (thing.kind === ColliderKind.Body ? changetype<Body>(thing).isAwake : !thing.isAsleep) return true;
  }
  return false;
}

export function restoreLiquids(): void {
  for (let i = 0; i < world.liquids.count; i++) {
    const liquid = world.liquids[i];
    if (!liquid.isSaved) continue;
    liquid.markers.count = liquid.saved.count;
    liquid.markers.copy(liquid.saved);
    liquid.savedRecord.surveyCount = liquid.surveyCount;
    copyRecord(liquid, liquid.savedRecord);
    liquid.isSurveyed = false;
    for (let j = 0; j < liquid.sources.count; j++) liquid.sources[j].tried = liquid.sources[j].savedTried;
  }
}

export function commitLiquids(): void {
  expectForces();
  for (let i = 0; i < sleepersInLiquid.count; i++) wake(sleepersInLiquid[i]);
  for (let i = 0; i < world.liquids.count; i++) if (world.liquids[i].isSaved) noteAwake(world.liquids[i]);
}

/** After the islands. What floats in a liquid sleeps first, since only the liquid keeps it in place. */
export function considerLiquids(): void {
  for (let i = 0; i < world.liquids.count; i++) {
    const liquid = world.liquids[i];
    if (liquid.isSaved && world.sleep && liquid.isStill && liquid.stillTime > 0 && !isApproached(liquid)) {
      for (let j = 0; j < liquid.markers.count; j++)
        liquid.markers[j].velocity = withW(zero(), wOf(liquid.markers[j].velocity));
      liquid.isAsleep = liquid.isKnownAsleep = true;
      liquid.isSurveyed = false;
      report(EventKind.Sleep, liquid, 0);
    }
    liquid.isSaved = false;
  }
}
