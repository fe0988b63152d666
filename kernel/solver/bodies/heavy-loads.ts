// Iterations pass a heavy body's impulse through light ones only slowly, so the warm start builds up as a spring's force does, and would
// then throw that body back. But contacts with things that stand still do no work. So the warm start is scaled down wherever it would.

import { dot, length, plusScaled, scaled, Vec3 } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { Body } from '../../state/body';
import { rigid, solverBodyOf } from '../../state/rigid-system';
import { SolverBody } from '../../state/solver-body';
import { ConstraintGraph } from '../contacts/graph';
import { rescale } from '../contacts/warm-start';
import { noteWarmStart } from './gather';

/** The speed at which it may part bodies, as a share of √(radius · gravity). With none, they would stay pressed into each other. */
const PARTING_SPEED: f32 = 0.05;

/** Sums over a graph's bodies, where w is what the warm start adds to a body's velocities and v is what they are without it. */
@unmanaged
class Work {
  /** Of m·v·w and m·w·w. */
  along: f32;
  square: f32;
  /** Of m·|w| times the parting speed. */
  allowed: f32;
}

const work = scratch<Work>();

function addWork(body: Body, solverBody: SolverBody, gain: Vec3, spinGain: Vec3, h: f32): void {
  const mass = <f32>body.mass;
  const moment = Vector.scratch().widen(spinGain);
  body.momentumFrom(moment, moment);
  const velocity = plusScaled(solverBody.velocity, body.acceleration.narrow(), h);
  work.along += mass * dot(velocity, gain) + <f32>moment.dotNarrow(solverBody.spin);
  work.square += mass * dot(gain, gain) + <f32>moment.dotNarrow(spinGain);
  work.allowed += mass * length(gain) * PARTING_SPEED * sqrt(solverBody.reach * solverBody.gravity);
}

/** Before each substep of a tick, for the graph of one island that nothing drives. */
export function limitWarmStart(graph: ConstraintGraph): void {
  const h = <f32>graph.h;
  work.along = work.square = work.allowed = 0;
  for (let i = 0; i < graph.bodies.count; i++) {
    const body = graph.bodies[i];
    const solverBody = solverBodyOf(body);
    solverBody.velocity = body.velocity.narrow();
    solverBody.spin = body.spin.narrow();
    addWork(body, solverBody, solverBody.warmVelocity, solverBody.warmSpin, h);
  }
  for (let i = 0; i < graph.gathered.count; i++) {
    const solverBody = rigid.solverBodies[graph.gathered[i]];
    noteWarmStart(solverBody);
    addWork(rigid.awake[graph.gathered[i] - 1], solverBody, solverBody.warmVelocity, solverBody.warmSpin, h);
  }
  const share = max<f32>((work.allowed - work.along) / work.square, 0);
  graph.isRebounding = share < 1;
  if (!graph.isRebounding) return;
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
