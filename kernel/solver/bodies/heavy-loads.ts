// Iterations pass a heavy body's impulse through light ones only slowly, so the warm start builds up as a spring's force does, and would
// then throw that body back. But a contact pushes only while it is closed, and so does no work. The warm start is scaled down wherever it would.
import { dot, length, plusScaled, scaled, sumOfLanes } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { space } from '../../core/plane';
import { HEAVY_RATIO } from '../../core/tolerances';
import { Body } from '../../state/body';
import { islands } from '../../state/island';
import { toSolver } from '../../state/motion';
import { rigid, solverBodyOf } from '../../state/rigid-system';
import { SolverBody } from '../../state/solver-body';
import { ConstraintGraph } from '../contacts/graph';
import { PlanarBatch } from '../contacts/planar-batch';
import { planarWork } from '../contacts/planar-solver';
import { normalWork } from '../contacts/solver';
import { rescale } from '../contacts/warm-start';
import { noteWarmStart } from './gather';

/** The speed at which it may part bodies, as a share of √(radius · gravity). With none, they would stay pressed into each other. */
const PARTING_SPEED: f32 = 0.05;

/** Of the warm start in the coming substep, in J. At a share s of it, the work is `before` + s · `gain`. */
@unmanaged
class Work {
  before: f32;
  gain: f32;
  /** What it does at the parting speed. */
  allowed: f32;
}

const work = scratch<Work>();

function addWork(body: Body, solverBody: SolverBody, h: f32, isMixed: bool): void {
  const change = solverBody.warmVelocity;
  const impulse = scaled(change, <f32>body.mass);
  work.allowed += length(impulse) * PARTING_SPEED * sqrt(solverBody.reach * solverBody.gravity);
  // On a light body that impulse is the iterations' error. And a joint, a wheel or a cloth may take up all of it.
  if (isMixed || body.mass * HEAVY_RATIO <= islands[solverBody.island].heaviest) return;
  const moment = Vector.scratch().widen(solverBody.warmSpin);
  work.before += dot(impulse, body.acceleration.narrow()) * h;
  work.gain += dot(impulse, change) + <f32>body.momentumFrom(moment, moment).dotNarrow(solverBody.warmSpin);
}

/** Before each substep, for the graph of one island. */
export function limitWarmStart(graph: ConstraintGraph): void {
  const h = <f32>graph.h;
  work.before = work.gain = work.allowed = 0;
  for (let i = 0; i < graph.bodies.count; i++) {
    const body = graph.bodies[i];
    const solverBody = solverBodyOf(body);
    solverBody.velocity = body.velocity.narrow();
    solverBody.spin = toSolver(body, solverBody, body.spin.narrow());
    addWork(body, solverBody, h, graph.isMixed);
  }
  for (let i = 0; i < graph.gathered.count; i++) {
    const solverBody = rigid.solverBodies[graph.gathered[i]];
    noteWarmStart(solverBody);
    addWork(rigid.awake[graph.gathered[i] - 1], solverBody, h, false);
  }
  for (let i = 0; i < graph.batches.count; i++) {
    const batch = graph.batches[i];
    if (!batch.isIdle)
      work.before += sumOfLanes(space.isPlanar ? planarWork(changetype<PlanarBatch>(batch)) : normalWork(batch));
  }
  // The overlaps give back what the landing put into them, however long ago that was.
  if (graph.bodies.count > 0 && work.before > 0) graph.bodies[0].outsideWork += 2 * min(work.before, work.allowed);
  const share = max<f32>((work.allowed - work.before) / work.gain, 0);
  if (!(share < 1)) return;
  // Or the push on their overlaps would throw them apart all the same.
  if (work.before > work.allowed / 2) graph.isRebounding = true;
  for (let i = 0; i < graph.batches.count; i++) rescale(graph.batches[i], share);
  for (let i = 0; i < graph.bodies.count; i++) {
    const solverBody = solverBodyOf(graph.bodies[i]);
    solverBody.warmVelocity = scaled(solverBody.warmVelocity, share);
    solverBody.warmSpin = scaled(solverBody.warmSpin, share);
  }
  for (let i = 0; i < graph.gathered.count; i++) {
    const solverBody = rigid.solverBodies[graph.gathered[i]];
    solverBody.loadedVelocity = plusScaled(solverBody.loadedVelocity, solverBody.warmVelocity, 1 - share);
    solverBody.loadedSpin = plusScaled(solverBody.loadedSpin, solverBody.warmSpin, 1 - share);
  }
}
