// A step of the emitters. It comes after all else that can fail, so it works in place; only those under a field, which
// may throw, are copied first.
import { highBound, lowBound } from '../collision/bounds';
import { ForceKind, hasForce } from '../forces/force';
import { uniformDragOn } from '../forces/on-emitters';
import { decay, phi1, phi2 } from '../math/decay';
import { minus, plus, plusTimes, splat, times, Wide, zero } from '../math/simd';
import { Vector } from '../math/vector';
import { WideVector } from '../math/wide';
import { Span } from '../memory/collections';
import { LARGEST_LOCAL_POSITION } from '../tolerances';
import { world } from '../world';
import { Emitter } from './emitter';
import { Flight, flight, fly } from './flight';
import { land } from './landing';
import { expire, mostBirths, reserve, stream } from './lives';
import { raiseWalls, scenery, surveyScenery } from './obstacles';
import { sweepEmitted } from './sweep';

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
  const h = world.timeStep;
  const end = world.time + h;
  expire(swarm, end);
  const whole = swarm.count >> 2;
  if (emitter.rate > 0) stream(emitter);
  raiseWalls(emitter);
  const rate = uniformDragOn(emitter);
  const isUniform = rate >= 0 && (world.gravity.length() + 1) * h * max(h, 1) < LARGEST_LOCAL_POSITION;
  flight.span = splat(<f32>h);
  if (isUniform) coast(emitter, whole, rate);
  const spans = changetype<Span<f32>>(changetype<usize>(flight) + offsetof<Flight>('span'));
  for (let i = isUniform ? whole : 0; i < swarm.positions.count; i++) {
    for (let lane = 0; lane < 4 && i >= whole; lane++) {
      const index = 4 * i + lane;
      spans[lane] = index < swarm.count ? <f32>min(end - swarm.lives[index].born, h) : 0;
    }
    flight.start.copy(swarm.positions[i]);
    fly(emitter, swarm.positions[i], swarm.velocities[i]);
    collide(emitter, i);
  }
}

/** Under gravity and linear drag alone, the exact step is the same linear map for every particle. */
function coast(emitter: Emitter, quads: i32, rate: f64): void {
  const h = world.timeStep;
  const z = rate * h;
  const kept = splat(<f32>decay(z));
  const glide = splat(<f32>(h * phi1(z)));
  const work = Vector.scratch();
  const kick = WideVector.scratch().fill(work.setScaled(world.gravity, h * phi1(z)).narrow());
  const fall = WideVector.scratch().fill(work.setScaled(world.gravity, h * h * phi2(z)).narrow());
  flight.drive.fill(world.gravity.narrow());
  for (let i = 0; i < quads; i++) {
    const position = emitter.swarm.positions[i];
    const velocity = emitter.swarm.velocities[i];
    flight.start.copy(position);
    position.addScaled(velocity, glide).add(fall);
    velocity.setScaled(velocity, kept).add(kick);
    collide(emitter, i);
  }
}

function collide(emitter: Emitter, quad: i32): void {
  const swarm = emitter.swarm;
  const position = swarm.positions[quad];
  const walls = scenery.walls;
  if (scenery.tree.nodes.count > 0) sweepLanes(emitter, quad, nearBodies(emitter, position), false);
  for (let i = 0; i < walls.count; i++) {
    if (!land(position, swarm.velocities[quad], walls[i])) continue;
    for (let j = 0; j < i; j++)
      sweepLanes(emitter, quad, f32x4.lt(walls[j].normal.dot(position), walls[j].level), true);
  }
}

function sweepLanes(emitter: Emitter, quad: i32, chosen: Wide, isWedged: bool): void {
  for (let lanes = i32x4.bitmask(v128.and(chosen, f32x4.gt(flight.span, zero()))); lanes; lanes &= lanes - 1) {
    sweepEmitted(emitter, 4 * quad + ctz(lanes), isWedged);
  }
}

function sizeOf(vectors: WideVector): Wide {
  return plus(plus(f32x4.abs(vectors.x), f32x4.abs(vectors.y)), f32x4.abs(vectors.z));
}

/** Those of the four that could reach the box round all the bodies that are not walls. */
function nearBodies(emitter: Emitter, position: WideVector): Wide {
  const root = scenery.tree.nodes[0];
  const origin = emitter.swarm.origin.narrow();
  const radius = splat(<f32>emitter.radius);
  const low = WideVector.scratch().fill(minus(lowBound(root.low, radius), highBound(origin, zero())));
  const high = WideVector.scratch().fill(minus(highBound(root.high, radius), lowBound(origin, zero())));
  low.setDifference(low, flight.start);
  high.setDifference(flight.start, high);
  const outside = f32x4.pmax(
    f32x4.pmax(f32x4.pmax(low.x, low.y), f32x4.pmax(low.z, high.x)),
    f32x4.pmax(high.y, high.z),
  );
  const move = sizeOf(low.setDifference(position, flight.start));
  const reach = plusTimes(move, sizeOf(flight.drive), times(flight.span, flight.span));
  return f32x4.le(outside, reach);
}
