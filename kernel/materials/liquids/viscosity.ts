// Backward Euler on the cells' mean velocities, with no slip at walls and no stress at the surface. Things are inside the solve. It
// follows the pressure, which has by then cancelled the weight of a liquid at rest.

import { midpoint } from '../../core/math/nearest';
import { dot, lengthSquared, minus, plus, plusScaled, scaled, splat, unit, Vec3 } from '../../core/math/simd';
import { space } from '../../core/plane';
import { Collider, ColliderKind } from '../../state/collider';
import { Cell, Liquid, Wall } from '../../state/liquid';
import { Mass } from '../../state/mass';
import { coupleWall, followWalls, mergeAll, nextCoupling } from './boundary';
import { allSides, cellAt, forCells, outwardAt } from './cells';
import { solveWithThings } from './coupled-solve';
import { couplings } from './couplings';
import { addRows, noRow, rowOf } from './multigrid';
import { isPinned } from './things';

/** A wall is no nearer than this many cells. */
const NEAREST_WALL: f32 = 0.1;

/** The mass that a wall's face may tie to even the lightest thing, in cells. */
const LEAST_HOLD: f32 = 5;

/** ν·h / cellSize². */
export function diffusionOf(liquid: Liquid, h: f64): f32 {
  return <f32>min((liquid.viscosity * h) / (liquid.density * liquid.cellSize * liquid.cellSize), 1e5);
}

export function velocityOf(cell: Cell): Vec3 {
  return plus(cell.flow.mean, cell.change.mean);
}

function fullnessOf(cell: Cell): f32 {
  return max<f32>(min<f32>(cell.density, 1), 0.02);
}

function fillViscousRows(start: i32, end: i32, liquid: Liquid, h: f64, _flags: i32): f64 {
  const diffusion = diffusionOf(liquid, h);
  for (let i = start; i < end; i++) {
    const cell = liquid.cells[i];
    const row = rowOf(cell);
    if (row === noRow) continue;
    for (let sides = allSides(); sides; sides &= sides - 1) {
      const side = ctz(sides);
      const beside = cell.next[side];
      if (beside === cell || rowOf(beside) === noRow) continue;
      row.next[side] = rowOf(beside);
      row.links.sides[side] = diffusion * min(fullnessOf(cell), fullnessOf(beside));
    }
    row.anchor = fullnessOf(cell) / cell.inverseVolume;
    row.solution = velocityOf(cell);
    row.residual = scaled(row.solution, row.anchor);
  }
  return 0;
}

function applyViscosity(start: i32, end: i32, liquid: Liquid, _h: f64, _flags: i32): f64 {
  for (let i = start; i < end; i++) {
    const cell = liquid.cells[i];
    const row = rowOf(cell);
    for (let sides = row === noRow ? 0 : allSides(); sides; sides &= sides - 1) {
      const side = ctz(sides);
      const beside = row.next[side] === noRow ? row : row.next[side];
      // At a wall that holds it, the flow stays the wall's.
      if (cell.isWet && cell.conductance.sides[side] === 0) continue;
      cell.change.sides[side] += dot(midpoint(row.value, beside.value), outwardAt(side | 4));
    }
  }
  return 0;
}

/** In cells' masses. With far more than its own mass tied to a thing, f32 would lose the impulse on it. */
function mostHoldOn(thing: Collider | null, liquid: Liquid): f32 {
  if (isPinned(thing)) return Infinity;
  const mass = changetype<Mass>(thing);
  return mass.kind === ColliderKind.Deformable || mass.pinned
    ? LEAST_HOLD
    : max(LEAST_HOLD, <f32>(mass.mass / liquid.cellMass));
}

function holdAtWall(liquid: Liquid, wall: Wall, diffusion: f32): void {
  const cell = wall.cell;
  if (rowOf(cell) === noRow) return;
  const weight = min((diffusion * fullnessOf(cell)) / max(wall.distance, NEAREST_WALL), mostHoldOn(wall.thing, liquid));
  rowOf(cell).anchor += weight;
  for (let axis = 0, axes = space.isPlanar ? 2 : 3; axis < axes; axis++) {
    const first = nextCoupling(liquid, wall);
    coupleWall(liquid, wall, outwardAt(axis + 4));
    // With the liquid at rest. The solve adds the pull of its true velocity.
    mergeAll(first, weight * <f32>liquid.cellMass, 0);
    for (let i = first; i < couplings.count; i++) {
      const coupling = couplings[i];
      coupling.cell = cell;
      coupling.side = -1;
      coupling.lane = axis;
      coupling.area *= weight;
    }
  }
}

export function diffuse(liquid: Liquid, h: f64, tolerance: f32): void {
  const walls = liquid.walls;
  const cells = liquid.cells;
  const diffusion = diffusionOf(liquid, h);
  addRows(liquid, true);
  forCells(fillViscousRows, liquid, h);
  // A nozzle holds back the thread that hangs from it.
  for (let i = 0; i < liquid.sources.count; i++) {
    const source = liquid.sources[i];
    const velocity = source.velocity.narrow();
    const row = rowOf(cellAt(liquid, plusScaled(liquid.fromWorld(source.position), unit(velocity), 0.25)));
    if (row === noRow || lengthSquared(velocity) === 0) continue;
    const weight = diffusion * <f32>(1 + (8 * source.radius) / liquid.cellSize);
    row.anchor += weight;
    row.residual = plusScaled(row.residual, velocity, weight);
  }
  followWalls(-1);
  const first = couplings.count;
  for (let i = 0; i < walls.count; i++) holdAtWall(liquid, walls[i], diffusion);
  solveWithThings(liquid, first, splat(tolerance), true);
  followWalls(1);
  for (let i = 0; i < cells.count; i++) {
    const row = rowOf(cells[i]);
    if (row !== noRow) row.value = minus(row.solution, velocityOf(cells[i]));
  }
  forCells(applyViscosity, liquid);
}
