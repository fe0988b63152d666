import type { Scene } from '../harness/types.ts';
import { fixed } from '../layout/scenery.ts';
import type { Driving } from '../vehicles/fleet.ts';
import { drivingOn, hills } from '../vehicles/scene.ts';

export function load(): Scene<Driving> {
  return drivingOn('a mesh', fixed(hills(), [0, 0, 0]));
}
