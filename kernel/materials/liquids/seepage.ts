// Liquid seeps between a body and what it lies against, where there is no room for a cell. Without its pressure there, a cork
// would be held to the floor like a suction cup. A seam is a wet cell that has walls of both.

import { copyRecord } from '../../core/collections';
import { dot, greatestLane, length, plus, scaled, sumOfLanes, times, Vec3, zero } from '../../core/math/simd';
import { space } from '../../core/plane';
import { Body } from '../../state/body';
import { ColliderKind } from '../../state/collider';
import { Cell, Liquid } from '../../state/liquid';
import { outwardAt, sidesWhere } from './cells';
import { addCoupling, couplings, pushAlong } from './couplings';
import { immerse, isFixed } from './immersion';

/**
 * Looks at the other walls of the cell that has this one. On a floor, the pressures round a body's foot act on the area that they
 * enclose, which is the sum of r·n over that outline, divided by its dimensions.
 */
export function findSeams(liquid: Liquid, index: i32, isFloor: bool): void {
  const walls = liquid.walls;
  const backing = walls[index];
  const cell = backing.cell;
  for (let i = max(index - 5, 0); i < min(index + 6, walls.count); i++) {
    const wall = walls[i];
    const thing = wall.thing;
    if (wall.cell !== cell || !thing || thing === backing.thing || ((wall.side ^ backing.side) & 3) === 0) continue;
    if (thing.kind !== ColliderKind.Body || changetype<Body>(thing).pinned || isFixed(thing, liquid)) continue;
    const record = immerse(thing, 0, liquid);
    const area = -dot(wall.place, outwardAt(wall.side)) / (liquid.spacing * (space.isPlanar ? 1 : 2));
    record.seams |= 1 << backing.side;
    if (!isFloor || !(area > 0)) continue;
    const coupling = addCoupling(record, scaled(wall.place, space.isPlanar ? 0.5 : 0.667), outwardAt(backing.side ^ 4));
    coupling.area = area;
    coupling.cell = cell;
    coupling.side = FOOT;
    record.foot.sides[wall.side] += area;
  }
}

/** For the `side` of a coupling that is at no face. */
const FOOT = -1;
const FLANK = -2;

/** Once all the walls have been met. */
export function seep(liquid: Liquid): void {
  const count = couplings.count;
  for (let i = 0; i < count; i++) {
    const coupling = couplings[i];
    const cell = coupling.cell;
    if (!cell || coupling.side !== FOOT) continue;
    // In a corner only some of its sides are wet. One that is stands for the side opposite, and the widest axis for all.
    const record = coupling.record;
    const foot = record.foot;
    const areas = plus(foot.low, foot.high);
    const isWhole = f32x4.gt(times(foot.low, foot.high), zero());
    const widest = greatestLane(plus(areas, v128.andnot(areas, isWhole)));
    coupling.area *= (space.isPlanar ? widest : widest * 2) / sumOfLanes(areas);
    record.wetted.sides[sideOf(coupling.direction)] += coupling.area;
    pushAlong(coupling, (<f32>liquid.cellMass * coupling.area * length(cell.kick)) / 2);
  }
  // What is still hidden bears the pressures of the side opposite, and the head between them.
  for (let i = 0; i < count; i++) {
    const record = couplings[i].record;
    const side = couplings[i].side;
    if (!couplings[i].cell || side < 0 || !(record.seams & (1 << side))) continue;
    const hidden: f32 = 1 - record.wetted.sides[side ^ 4] / record.wetted.sides[side];
    if (hidden <= 0) continue;
    const flank = couplings.add();
    copyRecord(flank, couplings[i]);
    flank.area = -hidden;
    flank.side = FLANK;
    flank.mass = flank.impulse = 0;
    const cell = changetype<Cell>(flank.cell);
    const displaced = <f32>(liquid.density * changetype<Body>(record.thing).volume) / record.wetted.sides[side];
    pushAlong(flank, -hidden * displaced * dot(cell.kick, flank.direction));
  }
}

function sideOf(outward: Vec3): i32 {
  return ctz(sidesWhere(f32x4.lt(outward, zero()), f32x4.gt(outward, zero())));
}
