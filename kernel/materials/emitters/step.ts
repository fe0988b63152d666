// A step of the emitters. It comes after all else that can fail, so it works in place; only those under a field, which
// may throw, are copied first.

import { Span } from '../../core/collections';
import { job } from '../../core/job';
import { splat } from '../../core/math/simd';
import { inParallel } from '../../core/parallel';
import { LARGEST_LOCAL_POSITION } from '../../core/tolerances';
import { surveyStars } from '../../forces/stars';
import { Emitter } from '../../state/emitter';
import { ForceKind, hasForce } from '../../state/force';
import { world } from '../../state/world';
import { collide } from './collide';
import { Flight, flight, flyEmitted } from './flight';
import { uniformDragOn } from './forces';
import { expire, mostBirths, reserve, stream } from './lives';
import { runStarts, scenery, surveyScenery } from './obstacles';
import { pass, RUN } from './run';

export function stepEmitters(): void {
  const emitters = world.emitters;
  let isBusy = false;
  for (let i = 0; i < emitters.count; i++) {
    const emitter = emitters[i];
    if (emitter.rate > 0) reserve(emitter, mostBirths(emitter));
    if (emitter.rate > 0 || emitter.swarm.count > 0) isBusy = true;
    if (!hasForce(emitter.forces, ForceKind.Field)) continue;
    emitter.saved.copy(emitter.swarm);
    emitter.isSaved = true;
  }
  if (isBusy) surveyScenery();
  for (let i = 0; i < world.forces.count && isBusy; i++) {
    if (world.forces[i].kind === ForceKind.Gravitation) surveyStars(world.forces[i], 0, 0);
  }
  for (let turn = 0; turn < 2 && isBusy; turn++) {
    for (let i = 0; i < emitters.count; i++) if (emitters[i].isSaved === (turn === 0)) stepEmitter(emitters[i]);
  }
  for (let i = 0; i < emitters.count; i++) {
    const emitter = emitters[i];
    emitter.isSaved = false;
    emitter.wasStreaming = emitter.rate > 0;
    emitter.lastPosition.copy(emitter.position);
  }
}

export function restoreEmitters(): void {
  for (let i = 0; i < world.emitters.count; i++) {
    const emitter = world.emitters[i];
    if (emitter.isSaved) emitter.swarm.copy(emitter.saved);
    emitter.isSaved = false;
  }
}

function stepEmitter(emitter: Emitter): void {
  const swarm = emitter.swarm;
  expire(swarm, world.time + world.timeStep);
  const whole = swarm.count >> 2;
  if (emitter.rate > 0) stream(emitter);
  // A field is the user's function. Placing each obstacle now, and not on first use, has to be worth it.
  const isShared = job.eagerness > 0 && !emitter.isSaved && scenery.obstacles.count < swarm.positions.count;
  for (let i = 0; i < scenery.obstacles.count && isShared; i++) scenery.obstacles[i].placeFor(emitter);
  inParallel(flyRange, swarm.positions.count, isShared ? 4 * RUN : i32.MAX_VALUE, emitter, world.timeStep, whole);
}

/** A range of SIMD vectors, of which those before `whole` have been alive for all of the step. */
function flyRange(start: i32, stop: i32, emitter: Emitter, h: f64, whole: i32): f64 {
  const swarm = emitter.swarm;
  const end = world.time + h;
  const rate = uniformDragOn(emitter);
  const isUniform = rate >= 0 && (world.gravity.length() + 1) * h * max(h, 1) < LARGEST_LOCAL_POSITION;
  const spans = changetype<Span<f32>>(changetype<usize>(flight) + offsetof<Flight>('span'));
  const needsStarts = scenery.tree.nodes.count > 0 || scenery.planes.count > 1;
  flight.span = splat(<f32>h);
  flight.drive.fill(world.gravity.narrow());
  pass.stay();
  for (let first = start, count = 1; first < stop; first += count) {
    count = isUniform ? max(min(min(whole, stop) - first, RUN), 1) : 1;
    if (needsStarts) memory.copy(changetype<usize>(runStarts), changetype<usize>(swarm.positions[first]), 48 * count);
    const coasts = isUniform && first < whole;
    if (coasts) {
      pass.coast(h, rate);
    } else {
      for (let lane = 0; lane < 4 && first >= whole; lane++) {
        const index = 4 * first + lane;
        spans[lane] = index < swarm.count ? <f32>min(end - swarm.lives[index].born, h) : 0;
      }
      flyEmitted(emitter, swarm.positions[first], swarm.velocities[first]);
    }
    collide(emitter, first, count, coasts);
  }
  return 0;
}
