import type { Scene } from '../harness/types.ts';
import { ground } from '../layout/scenery.ts';
import type { Driving } from '../vehicles/fleet.ts';
import { drivingOn, SIDE } from '../vehicles/scene.ts';

export function load(): Scene<Driving> {
  return drivingOn('one box', ground(SIDE).bodies[0]);
}
