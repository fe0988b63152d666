import type { Scene } from '../harness/types.ts';
import { fixed } from '../layout/scenery.ts';
import type { Driving } from '../vehicles/fleet.ts';
import { drivingOn, hills, SIDE } from '../vehicles/scene.ts';

export function load(): Scene<Driving> {
  const heights = hills().positions.filter((_, i) => i % 3 === 1);
  return drivingOn(
    'a heightfield',
    fixed({ type: 'heightfield', heights, columns: SIDE + 1, rows: SIDE + 1, size: [SIDE, SIDE] }, [0, 0, 0]),
  );
}
