// Barnes–Hut gravitation between point masses, or stars. Neighbouring stars share one tree walk (Barnes 1990), and sum
// its interaction list four at a time in f32, in units of their own box. A star for which f32 will not do sums it in
// f64.

import { List, Pool, Span } from '../core/collections';
import {
  dots,
  greatestLane,
  minus,
  over,
  plus,
  plusTimes,
  splat,
  sumOfLanes,
  times,
  Wide,
  xOf,
  yOf,
  zero,
} from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { WideVector } from '../core/math/wide';
import { NEAREST_IN_GROUP, WIDEST_FROM_GROUP } from '../core/tolerances';
import { potentialAt, pullOverDistance } from './inverse-square';
import { halves, high, low, Source } from './star-tree';
import { Stars } from './stars';

/** The most stars that share a walk. More would lengthen the interaction list by more than they save. */
const GROUP_SIZE = 64;
/** In units of a group's box. A source there pulls nothing, and the cube of its distance is still finite. */
const NOWHERE: f32 = 1e12;

@unmanaged
export class WideSource extends WideVector {
  mass: Wide;
}

const center = scratch<Source>();
const pull = scratch<Vector>();
const narrowed = scratch<Pool<WideSource>>();
const fastest = scratch<Span<f64>>(8);

export const ENERGY = 1;

/**
 * For the groups that begin within a range of the tree's order: sets the pulls and returns the highest ω² over G or, for
 * the `ENERGY`, returns the potential energy over G, at half the opening angle.
 */
export function sumGroups(start: i32, end: i32, stars: Stars, _h: f64, flags: i32): f64 {
  const isEnergy = flags === ENERGY;
  const tree = stars.tree;
  fastest.set(0, 0);
  const whole = tree.cells[0];
  let energy: f64 = 0;
  for (let c = 0; c < tree.cells.count && tree.cells[c].index < end; c++) {
    const group = tree.cells[c];
    if (group.end > start && group.end - group.index > GROUP_SIZE) continue;
    const cell = c;
    c = group.skip - 1;
    if (group.index < start) continue;
    tree.measure(group.index, group.end, center);
    const size = max(low.position.distanceTo(high.position), sqrt(stars.softening));
    const sources = tree.walk(low, high, cell, isEnergy);
    const fits = !isEnergy && whole.reach < WIDEST_FROM_GROUP * WIDEST_FROM_GROUP * size * size;
    if (fits) narrow(stars, sources, size);
    for (let i = 0; i < group.end - group.index; i++) {
      const own = tree.points[group.index + i];
      if (!(fits && sumNarrow(stars, i, size))) energy += (own.mass * sumExactly(stars, sources, own, isEnergy)) / 2;
      if (isEnergy) continue;
      const star = stars.at(own.index);
      star.pullX = pull.x;
      star.pullY = pull.y;
      star.pullZ = pull.z;
    }
  }
  return isEnergy ? energy : fastest[0];
}

/** Converts the sources to f32 about the group's centre, with their masses as fractions of the total. */
function narrow(stars: Stars, sources: List<Source>, size: f64): void {
  narrowed.resize((sources.count + 3) >> 2);
  const last = narrowed[narrowed.count - 1];
  last.x = last.y = last.z = splat(NOWHERE);
  last.mass = zero();
  center.mass = 0;
  const centerXY = halves(center)[0];
  const centerZ = halves(center)[1];
  const scaleXY = f64x2.splat(1 / size);
  const scaleZM = f64x2.replace_lane(scaleXY, 1, 1 / stars.tree.cells[0].mass);
  for (let i = 0; i < sources.count; i++) {
    const xy = f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(halves(sources[i])[0], centerXY), scaleXY));
    const zm = f32x4.demote_f64x2_zero(f64x2.mul(f64x2.sub(halves(sources[i])[1], centerZ), scaleZM));
    const at = laneAt(i);
    store<f32>(at, xOf(xy));
    store<f32>(at, yOf(xy), 16);
    store<f32>(at, xOf(zm), 32);
    store<f32>(at, yOf(zm), 48);
  }
}

function laneAt(index: i32): usize {
  return changetype<usize>(narrowed[index >> 2]) + <usize>(index & 3) * 4;
}

/** Finds the pull on a star of the group. Returns false if a source is so near that it needs f64 or the core. */
function sumNarrow(stars: Stars, index: i32, size: f64): bool {
  const own = laneAt(index);
  const x = v128.load32_splat(own);
  const y = v128.load32_splat(own, 16);
  const z = v128.load32_splat(own, 32);
  const softening = splat(<f32>(stars.softening / (size * size)));
  let pullX = zero();
  let pullY = zero();
  let pullZ = zero();
  let nearest = splat(NOWHERE);
  let strongest = zero();
  store<f32>(own, NOWHERE);
  for (let i = 0, count = narrowed.count; i < count; i++) {
    const source = narrowed[i];
    const dx = minus(source.x, x);
    const dy = minus(source.y, y);
    const dz = minus(source.z, z);
    const square = plus(dots(dx, dy, dz, dx, dy, dz), softening);
    const weight = over(source.mass, times(square, f32x4.sqrt(square)));
    // Numbers that are not negative compare as integers, which is one instruction everywhere.
    nearest = i32x4.min_u(nearest, square);
    strongest = i32x4.max_u(strongest, weight);
    pullX = plusTimes(pullX, dx, weight);
    pullY = plusTimes(pullY, dy, weight);
    pullZ = plusTimes(pullZ, dz, weight);
  }
  store<f32>(own, xOf(x));
  const least = -greatestLane(f32x4.neg(nearest));
  const unit = stars.tree.cells[0].mass / (size * size);
  const rate = ((greatestLane(strongest) + load<f32>(own, 48) / (least * sqrt(least))) * unit) / size;
  if (!(least > NEAREST_IN_GROUP * NEAREST_IN_GROUP && rate * stars.core < 1)) return false;
  fastest.set(0, max(fastest[0], rate));
  pull.set(sumOfLanes(pullX), sumOfLanes(pullY), sumOfLanes(pullZ)).scale(unit);
  return true;
}

/** Finds the pull on a star or, if `isEnergy`, returns its potential. */
function sumExactly(stars: Stars, sources: List<Source>, own: Source, isEnergy: bool): f64 {
  const offset = Vector.scratch();
  let potential: f64 = 0;
  pull.clear();
  for (let i = 0; i < sources.count; i++) {
    const source = sources[i];
    if (source === own) continue;
    const square = offset.setDifference(source.position, own.position).lengthSquared() + stars.softening;
    const both = source.mass + own.mass;
    const steepest = stars.steepestFor(both);
    if (isEnergy) {
      potential += source.mass * potentialAt(square, steepest);
      continue;
    }
    const strength = pullOverDistance(square, steepest);
    fastest.set(0, max(fastest[0], strength * both));
    pull.addScaled(offset, strength * source.mass);
  }
  return potential;
}
