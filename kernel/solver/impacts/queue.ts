// Bounces and hard hits, each at its own moment inside the tick, the earliest first and one pair at a time. So a row of
// balls passes an impact on, and whatever is struck finds its new contacts before it can pass through them.
//
// The bodies are flown to that moment, struck, and flown back along their new paths. The substeps then need to know
// nothing of it.

import { copyRecord, List, Pool } from '../../core/collections';
import { clamped } from '../../core/math/nearest';
import { dot, length, lengthSquared, minus, plusScaled, xOf, zero } from '../../core/math/simd';
import { HARD_HIT, IMPACT_EFFORT, MOST_IMPACTS, SLOP } from '../../core/tolerances';
import { restingSpeed } from '../../detect/bodies/manifolds';
import { senseFlight } from '../../detect/sensors/bodies';
import { accumulateForces } from '../../forces/on-bodies';
import { shapeCast } from '../../geometry/collision/shape-cast';
import { Body } from '../../state/body';
import { tallies, tallyOf } from '../../state/island';
import { after, Manifold } from '../../state/manifold';
import { fly, flyBack, sweepSize } from '../../state/motion';
import { Pair } from '../../state/pair';
import { pairKey } from '../../state/particle-system';
import { rigid, solverBodyOf } from '../../state/rigid-system';
import { stats } from '../../state/stats';
import { linkContacts } from '../bodies/edges';
import { scatterBody } from '../bodies/gather';
import { renew, replan } from '../bodies/renewal';
import { beginPath, stopStray } from '../bodies/strays';
import { directArticulationOf } from '../joints/articulations';
import { flightTo } from './flight';
import { applyImpact } from './impulses';

/** An entry of a binary heap by time. */
@unmanaged
export class Impact {
  time: f64;
  pair: Pair;
  manifold: Manifold;
  version: u32;
  /** Of the approach, in m/s. */
  speed: f32;

  precedes(other: Impact): bool {
    if (this.time !== other.time) return this.time < other.time;
    return pairKey(this.pair.a, this.pair.b) < pairKey(other.pair.a, other.pair.b);
  }
}

/** A slow impact that falls this share of a tick past its end is taken at the end, before the solver can absorb it. */
const LOOK_AHEAD: f32 = 0.1;
/** A slow pair that meets again within this many ticks is being pressed together. */
const CHATTER_TICKS: u32 = 4;

const heap = scratch<Pool<Impact>>();
const next = scratch<Impact>();

export function resolveImpacts(): void {
  heap.count = 0;
  for (let i = 0; i < tallies.count && rigid.impactPairs.count > 0; i++) tallies[i].impactEffort = 0;
  for (let i = 0; i < rigid.impactPairs.count; i++) {
    const pair = rigid.impactPairs[i];
    // Contacts from the frame's start have not seen what forces have done to the paths since.
    if (rigid.now > rigid.frameStart) {
      if ((!pair.isClosing && isUnchanged(pair.a) && isUnchanged(pair.b)) || !foresee(pair)) continue;
      renew(pair, 0, Infinity);
    }
    schedule(pair);
  }
  while (heap.count > 0) {
    pop();
    const pair = next.pair;
    const tally = tallyOf((pair.a.isDynamic ? pair.a : pair.b).islandNode);
    if (next.version !== pair.version || tally.impactEffort > IMPACT_EFFORT * (MOST_IMPACTS + tally.bodyCount))
      continue;
    shapeCast.effort = rigid.impactEffort = 0;
    preferLanding();
    collide(next.pair, next.manifold, next.time);
    tally.impactEffort += max(shapeCast.effort + rigid.impactEffort, IMPACT_EFFORT);
    stats.impacts++;
  }
}

/** Whether its f64 velocities are still those of the last tick. */
function isUnchanged(body: Body): bool {
  return !body.isDynamic || solverBodyOf(body).gatheredAt > 0;
}

/**
 * A slow hit without a bounce is left to the solver. But a body must not be flown through that one to an impact beyond
 * it, so then it replaces `next`, which is scheduled again if it is still due.
 */
function preferLanding(): void {
  const first = scratch<Impact>();
  const striking = next.pair;
  copyRecord(first, next);
  for (let side = 0; side < 2; side++) {
    const body = side === 0 ? striking.a : striking.b;
    for (let i = 0; i < body.pairs.count && body.isDynamic; i++) {
      const pair = body.pairs[i];
      // In a heap that only lands, it does not matter which of its bodies meet first.
      const matters = striking.restitution > 0 || !pair.other(body).isDynamic;
      if (!matters || pair === striking || pair.restitution > 0 || !foresee(pair, true)) continue;
      next.pair = pair;
      if ((first.time - next.time) * next.speed > SLOP * min(pair.size, striking.size)) copyRecord(first, next);
    }
  }
  copyRecord(next, first);
}

/** Sets `next` to the pair's first impact in this tick, if it has one. */
function foresee(pair: Pair, countsLandings: bool = false): bool {
  const a = pair.a;
  const b = pair.b;
  next.time = Infinity;
  pair.isClosing = true;
  if (pair.manifold === null) return false;
  const solverBodyA = solverBodyOf(a);
  const solverBodyB = solverBodyOf(b);
  const tick = <f32>rigid.tick;
  const from = <f32>max(solverBodyA.impactTime, solverBodyB.impactTime);
  const pullA = a.isDynamic ? a.acceleration.narrow() : zero();
  const pullB = b.isDynamic ? b.acceleration.narrow() : zero();
  const fall = minus(a.isSupported ? zero() : pullA, b.isSupported ? zero() : pullB);
  const velocity = a.velocity.narrowFrom(b.velocity);
  const since = rigid.tickCount - pair.bouncedIn;
  // In a heap that only lands, the solver can take any hit that its substeps resolve.
  const isLanding = pair.restitution === 0 && pair.isInHeap;
  const resolved: f32 = isLanding ? max(max(a.substepRate, a.stackRate), max(b.substepRate, b.stackRate)) : 0;
  const hard = HARD_HIT * pair.size * max(resolved, <f32>1 / tick);
  let first = tick * (1 + LOOK_AHEAD);
  const spinA = a.spin.narrow();
  const spinB = b.spin.narrow();
  if (pair.isJammed && since <= CHATTER_TICKS) return false;
  pair.isClosing = countsLandings;
  for (let manifold = pair.manifold; manifold; manifold = after(manifold)) {
    const normal = manifold.normal;
    const gaining = -dot(normal, fall);
    const pressing =
      since > 0 && since <= CHATTER_TICKS
        ? length(pullA) + length(pullB)
        : abs(dot(normal, pullA)) + abs(dot(normal, pullB));
    for (let k = 0; k < manifold.count; k++) {
      const start = -manifold.widening(k, velocity, spinA, spinB);
      const closing = start + gaining * from;
      const slowest =
        manifold.restitution > 0 || countsLandings
          ? restingSpeed(pair, pressing + (manifold.forceOf[k] > 0 ? pair.load : 0))
          : hard;
      if (!(closing > min(slowest, hard))) continue;
      pair.isClosing = true;
      const gap = max<f32>(manifold.gapNow(k, solverBodyA, solverBodyB) - (from * (start + closing)) / 2, 0);
      const time = from + (gap * 2) / (closing + sqrt(closing * closing + gaining * gap * 2));
      if (!(time < first) || (time > tick && closing > min(xOf(manifold.limits), hard))) continue;
      first = time;
      next.time = min(time, tick);
      next.manifold = manifold;
      next.speed = closing;
    }
  }
  return next.time < Infinity;
}

function schedule(pair: Pair): void {
  pair.version++;
  if (!foresee(pair)) return;
  next.pair = pair;
  next.version = pair.version;
  let at = heap.count;
  heap.add();
  for (; at > 0 && next.precedes(heap[(at - 1) >> 1]); at = (at - 1) >> 1) copyRecord(heap[at], heap[(at - 1) >> 1]);
  copyRecord(heap[at], next);
}

function pop(): void {
  const count = heap.count - 1;
  const last = heap[count];
  copyRecord(next, heap[0]);
  let at = 0;
  for (let child = 1; child < count; child = 2 * at + 1) {
    if (child + 1 < count && heap[child + 1].precedes(heap[child])) child++;
    if (!heap[child].precedes(last)) break;
    copyRecord(heap[at], heap[child]);
    at = child;
  }
  copyRecord(heap[at], last);
  heap.count = count;
}

/** A jointed body takes the impact with everything that it is joined to. */
function addStruck(body: Body): void {
  const articulation = directArticulationOf(body);
  if (articulation) for (let i = 0; i < articulation.nodes.count; i++) rigid.bodies.push(articulation.nodes[i].body);
  else if (body.isDynamic) rigid.bodies.push(body);
}

/** Whether it has only been slowed along the path that its contacts were found for, or near enough for the rest of the tick. */
function staysOnCourse(body: Body): bool {
  const solverBody = solverBodyOf(body);
  const planned = solverBody.plannedVelocity;
  const velocity = body.velocity.narrow();
  const square = lengthSquared(planned);
  const share: f32 = square > 0 ? clamped(dot(velocity, planned) / square) : 0;
  const turning = min(
    sweepSize(body, body.spin.narrow()),
    sweepSize(body, minus(body.spin.narrow(), solverBody.plannedSpin)),
  );
  const stray = (length(plusScaled(velocity, planned, -share)) + turning) * <f32>(rigid.tick - solverBody.impactTime);
  return stray < 2 * HARD_HIT * body.shape.thickness;
}

function collide(pair: Pair, manifold: Manifold, moment: f64): void {
  const struck = rigid.bodies;
  struck.count = 0;
  addStruck(pair.a);
  if (directArticulationOf(pair.b) === null || pair.b.articulation !== pair.a.articulation) addStruck(pair.b);
  for (let i = 0; i < struck.count; i++) scatterBody(struck[i]);
  const isLanding = pair.restitution === 0 && pair.isInHeap;
  const time = flightTo(pair, manifold, moment);
  for (let i = 0; i < struck.count; i++) senseFlight(struck[i], time);
  for (let i = 0; i < struck.count; i++) fly(struck[i], time);
  applyImpact(pair, manifold, time);
  rigid.hasTravel = true;
  pair.bouncedIn = rigid.tickCount;
  for (let i = 0; i < struck.count; i++) {
    stopStray(struck[i], true);
    beginPath(solverBodyOf(struck[i]), time);
    flyBack(struck[i], time);
    // A torque from before it was turned could be about a rod's own axis now.
    if (struck[i].isInFluid) accumulateForces(struck[i]);
  }
  const deflected = scratch<List<Body>>();
  deflected.count = 0;
  for (let i = 0; i < struck.count; i++) if (!(isLanding && staysOnCourse(struck[i]))) deflected.push(struck[i]);
  replan(deflected);
  linkContacts();
  for (let i = 0; i < struck.count; i++) {
    const pairs = struck[i].pairs;
    for (let j = 0; j < pairs.count; j++) schedule(pairs[j]);
  }
}
