// The pressure solve takes each cell to be full or empty, so the markers' momentum is out by a few percent in an impact. That shows
// only while the liquid is held by nothing fixed, and the error is then taken out where the pressure has acted.

import { length, minus, plus, plusScaled, scaled, Vec3, xyz, zero } from '../../core/math/simd';
import { confined } from '../../core/plane';
import { Collider, ColliderKind } from '../../state/collider';
import { Cell, Liquid } from '../../state/liquid';
import { Mass } from '../../state/mass';

/** A deformable counts as fixed, since it is given inertia that it does not have. */
function isLoose(thing: Collider | null): bool {
  return thing !== null && thing.kind !== ColliderKind.Deformable && !thing.isAsleep && !changetype<Mass>(thing).pinned;
}

function isHeld(liquid: Liquid): bool {
  for (let i = 0; i < liquid.walls.count; i++) {
    const wall = liquid.walls[i];
    if ((wall.cell.isWet || wall.cell.count > 0) && !isLoose(wall.thing)) return true;
  }
  for (let i = 0; i < liquid.sources.count; i++) if (liquid.sources[i].velocity.lengthSquared() > 0) return true;
  return false;
}

/** Once the cells have their kicks. What things take is still to be subtracted. */
export function expectMomentum(liquid: Liquid, h: f32): void {
  liquid.isFree = !isHeld(liquid);
  let sum = zero();
  for (let i = 0; i < liquid.cells.count && liquid.isFree; i++) {
    const cell = liquid.cells[i];
    sum = plusScaled(sum, plusScaled(cell.kick, cell.mean, cell.isBorne ? -liquid.settling * h : 0), <f32>cell.count);
  }
  liquid.momentum = scaled(sum, <f32>liquid.markerMass);
}

/** The sum of what its markers' velocities have gained. */
function gainOf(liquid: Liquid, cell: Cell): Vec3 {
  let sum = zero();
  for (let i = cell.first; i < cell.first + cell.count; i++)
    sum = plus(sum, minus(liquid.markers[i].velocity, liquid.sorted[i].velocity));
  return sum;
}

/** How much of that is not the forces'. */
function effortOf(cell: Cell, gain: Vec3): f32 {
  return length(plusScaled(gain, cell.kick, -(<f32>cell.count)));
}

/** Once the markers have moved, and their spray has given things this impulse. */
export function restoreMomentum(liquid: Liquid, given: Vec3): void {
  if (!liquid.isFree) return;
  const cells = liquid.cells;
  let error = scaled(minus(liquid.momentum, given), <f32>(1 / liquid.markerMass));
  let effort: f32 = 0;
  for (let i = 0; i < cells.count; i++) {
    if (cells[i].isStopped) return;
    const gain = gainOf(liquid, cells[i]);
    error = minus(error, gain);
    effort += effortOf(cells[i], gain);
  }
  // An error that is as large as the effort is too much for those cells alone.
  const correction = scaled(xyz(confined(error)), 1 / (effort + length(error) + 1e-30));
  const evenShare = length(error) / <f32>liquid.markers.count;
  for (let i = 0; i < cells.count; i++) {
    const cell = cells[i];
    const share = evenShare + effortOf(cell, gainOf(liquid, cell)) / <f32>cell.count;
    for (let j = cell.first; j < cell.first + cell.count; j++)
      liquid.markers[j].velocity = plusScaled(liquid.markers[j].velocity, correction, share);
  }
}
