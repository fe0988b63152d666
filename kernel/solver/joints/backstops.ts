// The contact solver sees a jointed body alone, so it passes a heavy load through light links only over thousands of
// iterations. A contact that is giving way therefore also becomes a limit in the articulation's matrix. The other body has no
// block there: its mass is shared among the penalties of those limits, as in Jacobi's method.
import { clearRecord } from '../../core/collections';
import { Vector } from '../../core/math/vector';
import { SLOP } from '../../core/tolerances';
import { Articulation } from '../../state/articulation';
import { Body } from '../../state/body';
import { after, Manifold } from '../../state/manifold';
import { Pair } from '../../state/pair';
import { Pass } from '../../state/pass';
import { solverBodyOf } from '../../state/rigid-system';
import { BatchLanes } from '../contacts/batch';
import { batchesInUse } from '../contacts/graph';
import { inverseMassOf, speedOf } from './penalty';

/** The depth at which a contact counts as giving way, in thicknesses; and how much heavier than the link the other body must be. */
const DEPTH: f32 = 0.002;
const HEAVIER: f64 = 4;

/** For a pass of a substep, once the articulation has been measured. */
export function findBackstops(articulation: Articulation): void {
  dropBackstops(articulation);
  for (let i = 0; i < articulation.nodes.count; i++) {
    const body = articulation.nodes[i].body;
    for (let j = 0; j < body.pairs.count; j++) {
      const pair = body.pairs[j];
      const other = pair.other(body);
      if (pair.manifold === null || !pair.isInGraph || other.articulation === articulation) continue;
      if (other.isDynamic && other.mass > HEAVIER * body.mass) addBackstops(articulation, body, pair);
    }
  }
}

export function dropBackstops(articulation: Articulation): void {
  const backstops = articulation.backstops;
  for (let i = 0; i < backstops.count; i++) if (backstops[i].isActive) articulation.isFactored = false;
  backstops.count = 0;
}

function addBackstops(articulation: Articulation, body: Body, pair: Pair): void {
  const work = Vector.scratch();
  const isFirst = body === pair.a;
  for (let manifold = pair.manifold; manifold; manifold = after(manifold)) {
    if (manifold.batch === 0) continue;
    if (articulation.pass === Pass.Move) store<f32>(borneBy(manifold), 0);
    for (let k = 0; k < manifold.count; k++) {
      const room = manifold.gapNow(k, solverBodyOf(pair.a), solverBodyOf(pair.b)) + DEPTH * pair.size;
      if (articulation.pass === Pass.Relax && room > SLOP * pair.size) continue;
      const stop = clearRecord(articulation.backstops.add());
      stop.body = body;
      stop.other = pair.other(body);
      stop.pair = pair;
      stop.manifold = manifold;
      stop.slack = articulation.pass === Pass.Move ? max<f64>(room, 0) / articulation.h : 0;
      stop.a.linear.widen(manifold.normal).scale(isFirst ? 1 : -1);
      stop.b.linear.setScaled(stop.a.linear, -1);
      stop.a.angular.setCross(work.widen(isFirst ? manifold.armsA[k] : manifold.armsB[k]), stop.a.linear);
      stop.b.angular.setCross(work.widen(isFirst ? manifold.armsB[k] : manifold.armsA[k]), stop.b.linear);
    }
  }
}

/** The address of the manifold's lane of `BatchLanes.borne`. */
function borneBy(manifold: Manifold): usize {
  return changetype<usize>(batchesInUse[manifold.batch - 1]) + offsetof<BatchLanes>('borne') + 4 * manifold.lane;
}

/** Activates those that are violated. Returns the largest residual, in m/s. */
export function updateBackstops(articulation: Articulation, tolerance: f64): f64 {
  let largest: f64 = 0;
  for (let i = 0; i < articulation.backstops.count; i++) {
    const stop = articulation.backstops[i];
    stop.residual = speedOf(stop.body, stop.a) + speedOf(stop.other, stop.b) + stop.slack;
    if (!stop.isActive && stop.residual < -tolerance) {
      stop.isActive = true;
      articulation.isFactored = false;
    }
    if (stop.isActive) largest = max(largest, abs(stop.residual));
    if (stop.impulse !== stop.applied) largest = max(largest, 2 * tolerance);
  }
  return largest;
}

export function addBackstopsToMatrix(articulation: Articulation): void {
  const backstops = articulation.backstops;
  for (let i = 0; i < backstops.count; i++) {
    const stop = backstops[i];
    if (!stop.isActive) continue;
    let sharing: f64 = 0;
    for (let j = 0; j < backstops.count; j++) if (backstops[j].isActive && backstops[j].other === stop.other) sharing++;
    stop.penalty = 1 / (sharing * inverseMassOf(stop.other, stop.b));
    articulation.blocks[articulation.nodes[stop.body.node].first].addProduct(stop.a, stop.a, stop.penalty);
  }
}

/** Before a solve of the matrix: adds their impulses to its right-hand side. */
export function pushBackstops(articulation: Articulation): void {
  for (let i = 0; i < articulation.backstops.count; i++) {
    const stop = articulation.backstops[i];
    if (stop.isActive) stop.impulse -= stop.penalty * stop.residual;
    articulation.nodes[stop.body.node].change.addScaled(stop.a, stop.impulse - stop.applied);
  }
}

/** After it: gives the other bodies their share, and releases those that pull. Returns whether none did. */
export function settleBackstops(articulation: Articulation): bool {
  let isFeasible = true;
  for (let i = 0; i < articulation.backstops.count; i++) {
    const stop = articulation.backstops[i];
    const other = stop.other;
    if (stop.isActive) stop.impulse -= stop.penalty * stop.a.dot(articulation.nodes[stop.body.node].change);
    const change = stop.impulse - stop.applied;
    other.velocity.addScaled(stop.b.linear, change * other.inverseMass);
    other.spin.addScaled(other.spinFrom(stop.b.angular, Vector.scratch()), change);
    if (other.isDynamic) other.holdLocks();
    stop.pair.impulse += <f32>change;
    // This pass is half of the substep.
    if (articulation.pass === Pass.Move)
      store<f32>(borneBy(stop.manifold), load<f32>(borneBy(stop.manifold)) + <f32>(2 * change));
    stop.applied = stop.impulse;
    if (stop.impulse >= 0) continue;
    stop.impulse = 0;
    stop.isActive = articulation.isFactored = isFeasible = false;
  }
  return isFeasible;
}
