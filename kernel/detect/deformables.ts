// The deformables' broad phase. Each has one box, which holds it through the step or, near things that move, the tick.

import { List } from '../core/collections';
import { hash } from '../core/math/hash';
import { minus, plus, plusScaled, scaled, splat, Vec3, zero } from '../core/math/simd';
import { Vector } from '../core/math/vector';
import { sort } from '../core/sort';
import { highBound, lowBound } from '../geometry/bounds';
import { Body } from '../state/body';
import { Collider } from '../state/collider';
import { Deformable } from '../state/deformables/deformable';
import { heldAt } from '../state/deformables/pins';
import { Mass } from '../state/mass';
import { reachOf } from '../state/motion';
import { Particle } from '../state/particle';
import { system } from '../state/particle-system';
import { rigid } from '../state/rigid-system';
import { world } from '../state/world';
import { partSolids } from './features/parting';
import { stir, stirWithin, wake } from './wake';

/** Gives it a box that holds it for a time. */
export function bound(body: Deformable, time: f64): void {
  const drift = body.drift.narrow();
  const vertices = body.vertices;
  let low = vertices[0].position;
  let high = low;
  let fastest = zero();
  for (let i = 0, count = body.vertexCount; i < count; i++) {
    low = f32x4.min(low, vertices[i].position);
    high = f32x4.max(high, vertices[i].position);
    fastest = f32x4.max(fastest, f32x4.abs(plus(vertices[i].velocity, drift)));
  }
  for (let i = 0; i < body.pins.count; i++) {
    const target = heldAt(body.pins[i], Vector.scratch()).narrowFrom(body.origin);
    low = f32x4.min(low, target);
    high = f32x4.max(high, target);
  }
  const room = <f32>(body.clearance + world.gravity.length() * time * time) + body.surfaceTree.cell / 4;
  const half = plusScaled(plus(scaled(minus(high, low), 0.5), splat(room)), fastest, <f32>time * 1.5);
  const middle = plusScaled(body.origin.narrow(), plus(low, high), 0.5);
  body.surfaceTree.low = lowBound(middle, half);
  body.surfaceTree.high = highBound(middle, half);
}

/** Wakes whatever may have rested on it where it last was. */
export function wakeSurroundings(body: Deformable): void {
  const low = body.surfaceTree.low;
  const high = body.surfaceTree.high;
  if (!body.hasStarted) return;
  const bodies = rigid.movingTree.query<Body>(low, high);
  for (let i = 0; i < bodies.count; i++) wake(bodies[i]);
  stirWithin(low, high);
}

function overlapping(low: Vec3, high: Vec3): List<Deformable> {
  return changetype<List<Deformable>>(sort(changetype<List<Collider>>(world.deformableTree.query(low, high))));
}

/** Those that a particle or a body may reach in the step, even if something strikes it. */
function reachedBy(mass: Mass, radius: f64): List<Deformable> {
  const reach = splat(reachOf(mass, radius, world.timeStep));
  const center = mass.position.narrow();
  const target = mass.pinned ? mass.target.narrow() : center;
  return overlapping(lowBound(f32x4.min(center, target), reach), highBound(f32x4.max(center, target), reach));
}

/** At the start of a step, finds what may come near each deformable in it. */
export function findDeformablePairs(): void {
  const all = world.deformables;
  if (all.count === 0) return;
  world.deformableTree.clear();
  for (let i = 0; i < all.count; i++) {
    const body = all[i];
    if (!body.isAsleep) bound(body, world.timeStep);
    body.surfaceTree.neighbors.count = body.surfaceTree.bodies.count = 0;
    body.surfaceTree.isNearParticle = false;
    world.deformableTree.add(body.surfaceTree.low, body.surfaceTree.high, changetype<usize>(body));
  }
  world.deformableTree.build();
  for (let i = 0; i < system.awake.count; i++) {
    const particle = system.awake[i];
    const near = reachedBy(particle, particle.radius);
    for (let j = 0; j < near.count; j++) if (stopsAt(particle, near[j])) near[j].surfaceTree.isNearParticle = true;
  }
  for (let i = 0; i < rigid.awake.count; i++) {
    const body = rigid.awake[i];
    const near = body.isDynamic ? reachedBy(body, body.shape.reach) : overlapping(body.low, body.high);
    for (let j = 0; j < near.count; j++) {
      if (!body.stops(near[j])) continue;
      if (body.isDynamic) near[j].approachedIn = world.stepCount;
      else stir(near[j]);
    }
  }
  for (let i = 0; i < all.count; i++) findNeighbors(all[i]);
}

function findNeighbors(body: Deformable): void {
  const tree = body.surfaceTree;
  const near = overlapping(tree.low, tree.high);
  let signature: u32 = hash(body.serial, body.tearCount);
  for (let i = 0; i < near.count; i++) {
    const other = near[i];
    if (!body.precedes(other) || !body.meets(other) || partSolids(body, other)) continue;
    signature += hash(other.serial, other.tearCount);
    tree.neighbors.push(other);
  }
  if (signature !== tree.signature) tree.isFitted = false;
  tree.signature = signature;
}

/** A pinned point is there to hang things from. */
export function stopsAt(particle: Particle, cloth: Deformable): bool {
  return (particle.isBall || !particle.pinned) && particle.meets(cloth);
}
