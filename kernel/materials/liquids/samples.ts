// The level and the pressure between the cells' centres, and rays.

import { midpoint } from '../../core/math/nearest';
import {
  dot,
  length,
  lengthSquared,
  minus,
  plus,
  plusScaled,
  scaled,
  splat,
  Vec3,
  wOf,
  xOf,
  yOf,
  zero,
  zOf,
} from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { query } from '../../detect/queries/query';
import { Cell, Liquid } from '../../state/liquid';
import { freePart } from '../../state/locks';
import { world } from '../../state/world';
import { air, allSides, cellAt, clampedTo, isBetween, outwardAt } from './cells';
import { survey } from './survey';

/** A ray is tried at points this many cells apart. */
const RAY_STRIDE: f32 = 0.5;

/** Makes sure that the cells are those of the present markers. */
export function resurvey(liquid: Liquid): void {
  if (!liquid.isSurveyed) survey(liquid, 1);
}

/** The depth under the surface in cells, which is true near it. Cells in solids are left out. */
export function levelAt(liquid: Liquid, place: Vec3): f32 {
  if (!isBetween(place, splat(-0.5), liquid.limit)) return -1;
  const inside = clampedTo(place, zero(), liquid.lastCell);
  const base = f32x4.floor(inside);
  let sum: f32 = -1e-6;
  let total: f32 = 1e-6;
  for (let corner = 0; corner < 8; corner++) {
    const center = plus(base, freePart(~corner, splat(1)));
    const tents = minus(splat(1), f32x4.abs(minus(inside, center)));
    const weight = xOf(tents) * yOf(tents) * zOf(tents);
    const cell = cellAt(liquid, center);
    if (cell.isSolid) continue;
    sum += weight * cell.level;
    total += weight;
  }
  return sum / total;
}

/** The nearest wet one of the eight cells around a place, or `air`. */
export function wetCellNear(liquid: Liquid, place: Vec3): Cell {
  let best = air;
  let least: f32 = Infinity;
  for (let corner = 0; corner < 8; corner++) {
    const cell = cellAt(liquid, plus(f32x4.floor(place), freePart(~corner, splat(1))));
    const square = lengthSquared(minus(cell.center, place));
    if (!cell.isWet || square >= least) continue;
    best = cell;
    least = square;
  }
  return best;
}

/** In Pa above the air, as the last step left it. */
export function pressureAt(liquid: Liquid, x: f64, y: f64, z: f64): f64 {
  resurvey(liquid);
  const place = liquid.fromWorld(Vector.scratch().set(x, y, z));
  const cell = wetCellNear(liquid, place);
  if (!cell.isWet || levelAt(liquid, clampedTo(place, splat(-0.5), liquid.limit)) <= 0) return 0;
  const own = wOf(cell.mean);
  let pressure = own;
  for (let sides = allSides(); sides; sides &= sides - 1) {
    const side = ctz(sides);
    const beside = cell.next[side];
    const weight = dot(world.gravity.narrow(), outwardAt(side)) * liquid.spacing;
    const rise =
      beside === cell ? weight : ((beside.isWet ? wOf(beside.mean) : 0) - own) * cell.conductance.sides[side];
    pressure += rise * max<f32>(dot(minus(place, cell.center), outwardAt(side)), 0);
  }
  return liquid.density * pressure;
}

/** Records the first place past a distance in m at which the query's ray enters the liquid, if that is the nearest so far. */
export function castAtLiquid(liquid: Liquid, passed: f64): bool {
  const direction = query.direction.narrow();
  const work = Vector.scratch();
  // From afar, f32 would not find the cells.
  const radius = (length(minus(liquid.most, liquid.least)) / 2 + 2) * liquid.cellSize;
  const ahead = liquid.toWorld(midpoint(liquid.least, liquid.most), work).subtract(query.position).dot(query.direction);
  const start = max(ahead - radius, passed);
  const span = <f32>((min(ahead + radius, query.distance) - start) / liquid.cellSize);
  const from = liquid.fromWorld(work.setBlend(query.position, 1, query.direction, start));
  let wasDry = false;
  for (let along: f32 = 0; along < span + RAY_STRIDE; along += RAY_STRIDE) {
    const place = plusScaled(from, direction, along);
    const isNear = isBetween(place, minus(liquid.least, splat(1)), plus(liquid.most, splat(1)));
    if (isNear) resurvey(liquid);
    const isDry = !isNear || levelAt(liquid, place) <= 0;
    if (wasDry && !isDry) {
      for (let stride = RAY_STRIDE / 2; stride > 1e-4; stride /= 2)
        if (levelAt(liquid, plusScaled(from, direction, along - stride)) > 0) along -= stride;
      if (along > span) return false;
      query.hitAlong(
        changetype<usize>(liquid),
        -1,
        start + along * liquid.cellSize,
        work.widen(normalAt(liquid, plusScaled(from, direction, along), direction)),
      );
      return true;
    }
    wasDry = isDry;
  }
  return false;
}

function normalAt(liquid: Liquid, place: Vec3, direction: Vec3): Vec3 {
  let normal = scaled(direction, -1e-6);
  for (let sides = allSides(); sides; sides &= sides - 1) {
    const outward = outwardAt(ctz(sides));
    normal = plusScaled(normal, outward, -levelAt(liquid, plusScaled(place, outward, 0.02)));
  }
  return normal;
}
