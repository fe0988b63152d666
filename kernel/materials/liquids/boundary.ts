// What walls ask of the pressure, and how it reaches the things that they belong to.

import { Span } from '../../core/collections';
import { clamped } from '../../core/math/nearest';
import { across, dot, length, lengthSquared, minus, Vec3, wOf, zero } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { Body } from '../../state/body';
import { Collider, ColliderKind } from '../../state/collider';
import { Deformable } from '../../state/deformables/deformable';
import { Cell, Liquid, Wall } from '../../state/liquid';
import { outwardAt, signOf } from './cells';
import { addCoupling, couplings, merge, pushAlong } from './couplings';
import { immerse, isFixed } from './immersion';
import { findSeams, seep } from './seepage';
import { MOST_CONDUCTANCE } from './survey';
import { isLight, isPinned } from './things';
import { surplusOf } from './walls';

/** Adds a row for a body or a ball, or one for each corner of a triangle. Returns the wall's speed along the direction. */
export function coupleWall(liquid: Liquid, wall: Wall, direction: Vec3): f32 {
  if (isFixed(wall.thing, liquid)) return 0;
  const thing = changetype<Collider>(wall.thing);
  const isTriangle = thing.kind === ColliderKind.Deformable;
  let speed: f32 = 0;
  for (let i = 0, end = isTriangle ? 3 : 1; i < end; i++) {
    const share = isTriangle ? changetype<Span<f32>>(wall)[i] : <f32>1;
    if (share === 0) continue;
    const vertex = isTriangle ? changetype<Span<i32>>(changetype<Deformable>(thing).triangles[wall.triangle])[i] : 0;
    const coupling = addCoupling(immerse(thing, vertex, liquid), isTriangle ? zero() : wall.place, direction);
    coupling.area = share;
    speed += share * coupling.rate;
  }
  return speed;
}

/** The index of the first row that `coupleWall` will add. Readying a body adds the rows of its supports. */
export function nextCoupling(liquid: Liquid, wall: Wall): i32 {
  const thing = wall.thing;
  if (thing !== null && thing.kind === ColliderKind.Body && !isFixed(thing, liquid)) immerse(thing, 0, liquid);
  return couplings.count;
}

/** Ties the rows from `first` on to a mass of liquid with this speed. */
export function mergeAll(first: i32, mass: f32, speed: f32): void {
  for (let i = first; i < couplings.count; i++) merge(couplings[i], mass * couplings[i].area, speed);
}

/** Has a cell's pressure act on the rows from `first` on. The half cell of liquid before them moves with them. */
function press(liquid: Liquid, first: i32, cell: Cell, side: i32, speed: f32): void {
  const mass = <f32>liquid.cellMass / 2;
  mergeAll(first, mass, speed);
  for (let i = first; i < couplings.count; i++) {
    couplings[i].cell = cell;
    couplings[i].side = side;
    const record = couplings[i].record;
    record.wetted.sides[side] += 1;
  }
}

/**
 * Liquid that slides along a slanting wall passes out through the treads of the staircase and in through its risers. This is the
 * velocity across a face that it keeps for that. It is taken from the last substep, which would keep slow waves going and propel a
 * free body. So it is only for walls that cannot yield, and fades out as the Froude number falls. Uphill the staircase stands for
 * the friction and turbulence without which a stream would shoot out of the bowl that it is poured into.
 */
function slipAt(liquid: Liquid, wall: Wall): f32 {
  if (wall.alignment === 0 || wall.alignment > 0.9999 || !isPinned(wall.thing)) return 0;
  const mean = wall.cell.mean;
  const own = changetype<Body>(wall.thing).velocityAt(Vector.scratch().widen(wall.place), Vector.scratch());
  const slip = across(minus(mean, own.narrow()), wall.normal);
  if (dot(slip, wall.cell.kick) <= 0) return 0;
  const head = max<f32>(wOf(mean), 0) + liquid.pull * liquid.spacing + 1e-9;
  return dot(slip, outwardAt(wall.side | 4)) * clamped((2 * lengthSquared(slip)) / head);
}

/** Sets the boundary condition at each wall. */
export function meetWalls(liquid: Liquid, h: f32): void {
  const walls = liquid.walls;
  for (let i = 0; i < walls.count; i++) {
    const wall = walls[i];
    const cell = wall.cell;
    const side = wall.side;
    if (!cell.isBorne) continue;
    const outward = outwardAt(side);
    const fall = dot(cell.kick, outward);
    const isFloor = fall > length(cell.kick) / 2;
    if (cell.isWet) {
      const flow = cell.flow.sides[side] - slipAt(liquid, wall);
      const first = nextCoupling(liquid, wall);
      const approach = signOf(side) * flow - coupleWall(liquid, wall, outward);
      // A wall cannot pull. Liquid that had no pressure there and is not reaching it has a free surface instead.
      const depth = min<f32>(cell.density, 1) * (0.5 + wall.distance) - 0.5;
      const gap: f32 = cell.meetsAir ? 0 : wall.distance - depth;
      const pressure = wOf(cell.mean) + (fall / h) * wall.distance * liquid.spacing;
      if (!liquid.isFresh && pressure <= 0 && approach * h < gap * liquid.spacing) {
        couplings.count = first;
        cell.conductance.sides[side] = 1 / max(depth, 1 / MOST_CONDUCTANCE);
        continue;
      }
      cell.change.sides[side] = -flow;
      press(liquid, first, cell, side, signOf(side) * flow);
      if (cell.isCut) findSeams(liquid, i, isFloor);
    } else if (fall < -length(cell.kick) / 2 || isLight(wall.thing, liquid)) continue;
    if (!wall.thing) continue;
    // The faces are a staircase. The weight of what lies between that and the true wall makes up Archimedes' force.
    const first = nextCoupling(liquid, wall);
    coupleWall(liquid, wall, cell.kick);
    const mass = <f32>liquid.cellMass * surplusOf(wall) * min<f32>(cell.density, 1);
    for (let j = first; j < couplings.count; j++) pushAlong(couplings[j], mass * couplings[j].area);
  }
  seep(liquid);
}

/** Adds the velocities of the walls that move to the flows at their faces, or with a `sign` of −1 takes them out again. */
export function followWalls(sign: f32): void {
  for (let i = 0; i < couplings.count; i++) {
    const coupling = couplings[i];
    const cell = coupling.cell;
    if (cell !== null && coupling.side >= 0)
      cell.change.sides[coupling.side] += sign * signOf(coupling.side) * coupling.area * coupling.rate;
  }
}
