// When an edge parts. The test is of tension, not of length: the strain limit keeps an edge short under any load, and
// beside a pin the solver leaves one longer than its load accounts for.
import { length, over, plusScaled, scaled, times, xOf, zero } from '../math/simd';
import { Span } from '../memory/collections';
import { Deformable } from './deformable';
import { vertexAt } from './rung';
import { part, slackenTears } from './tearing';

/** The share of a yarn's burden that a substep keeps. The strain limit acts in jolts, which this evens out. */
const MEMORY: f32 = 0.95;
/** A scrap that has flown so far that f32 rounds it by this share of the body's size has no tension to go by. */
const COARSEST: f32 = 1e-4;

function partRung(body: Deformable, index: i32, lane: i32): bool {
  const from = vertexAt(body.rungs[index], lane);
  if (length(from.position) * f32.EPSILON > COARSEST * <f32>body.size) return false;
  part(body, from, vertexAt(body.rungs[index + 1], lane));
  return true;
}

/** Parts the most overloaded edge of each thread. That relieves the rest, which an even pull would otherwise turn to dust. */
export function partOverloaded(cloth: Deformable, h: f64): void {
  const rungs = cloth.rungs;
  const burdens = cloth.burdens;
  const places = changetype<Span<i32>>(memory.data(16, 16));
  let hasParted = false;
  for (let first = 0; first < cloth.rungCount; first += rungs[first].height) {
    let worst = f32x4.splat(<f32>cloth.tearStrain);
    let place = i32x4.splat(-1);
    for (let i = first; i < first + rungs[first].height; i++) {
      const rung = rungs[i];
      const tension = plusScaled(scaled(burdens[i], 1 - MEMORY), rung.pull, <f32>(1 / (h * h)));
      burdens[i] = scaled(burdens[i], MEMORY);
      const strain = over(tension, times(rung.stiffness, rung.rest));
      const isWorse = v128.and(f32x4.gt(strain, worst), f32x4.gt(rung.stiffness, zero()));
      worst = v128.bitselect(strain, worst, isWorse);
      place = v128.bitselect(i32x4.splat(i), place, isWorse);
    }
    const isWhole = i32x4.lt_s(place, zero());
    if (i32x4.all_true(isWhole)) continue;
    // The rest of the thread gets a respite, for the news to reach it.
    for (let i = first; i < first + rungs[first].height; i++) {
      const respite = scaled(rungs[i].pull, <f32>(-1 / (h * h)) / (1 - MEMORY));
      burdens[i] = v128.bitselect(burdens[i], respite, isWhole);
    }
    v128.store(changetype<usize>(places), place);
    for (let lane = 0; lane < 4; lane++) if (places[lane] >= 0 && partRung(cloth, places[lane], lane)) hasParted = true;
  }
  if (hasParted) slackenTears(cloth);
}

/** Parts a rope's tautest edge if that is overloaded, and returns whether it did. */
export function snaps(rope: Deformable, h: f64): bool {
  rope.respite -= h;
  if (rope.respite > 0 || rope.isSettling || min(rope.tearStrain, rope.breakForce) === Infinity) return false;
  let tautest = 0;
  for (let i = 1; i < rope.edgeCount; i++) if (xOf(rope.rungs[i].pull) > xOf(rope.rungs[tautest].pull)) tautest = i;
  const rung = rope.rungs[tautest];
  const stiffness = <f64>xOf(rung.stiffness);
  const strength = min(rope.breakForce / rope.unitMass, rope.tearStrain * stiffness * xOf(rung.rest));
  if (!(xOf(rung.pull) > h * h * strength && partRung(rope, tautest, 0))) return false;
  slackenTears(rope);
  // The other edges are all but as taut until the news has run the length of the rope.
  rope.respite = rope.vertexCount / sqrt(stiffness);
  return true;
}
