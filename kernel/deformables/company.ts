// Deformables whose boxes overlap form a company, which keeps one clock and sleeps as a whole. A company that is near a
// particle or a dynamic body keeps the particles' clock, and so does that body's island. Nothing else pays for its substeps.
import { highBound, lowBound } from '../collision/bounds';
import { hash } from '../math/hash';
import { minus, plus, plusScaled, scaled, splat, Vec3, zero } from '../math/simd';
import { Vector } from '../math/vector';
import { List } from '../memory/collections';
import { Mass } from '../particles/mass';
import { Body } from '../rigid/body';
import { islandOf } from '../rigid/islands';
import { wake } from '../rigid/sleep';
import { moverOf, rigid } from '../rigid/system';
import { world } from '../world';
import { stopsAt } from './contact/riding';
import { Deformable } from './deformable';
import { heldAt } from './pins';
import { wakes } from './sleep';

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
  const room = <f32>(body.clearance + world.gravity.length() * time * time) + body.outline.cell / 4;
  const half = plusScaled(plus(scaled(minus(high, low), 0.5), splat(room)), fastest, <f32>time * 1.5);
  const middle = plusScaled(body.origin.narrow(), plus(low, high), 0.5);
  body.outline.low = lowBound(middle, half);
  body.outline.high = highBound(middle, half);
}

/** Wakes whatever may have rested on it where it last was. */
export function stirSurroundings(body: Deformable): void {
  const outline = body.outline;
  if (!body.hasStarted) return;
  const bodies = rigid.movingTree.query(outline.low, outline.high);
  for (let i = 0; i < bodies.count; i++) wake(bodies[i]);
  if (outline.leader !== body || outline.next !== null) world.sceneryChanged = true;
}

function leaderOf(body: Deformable): Deformable {
  let leader = body;
  while (leader.outline.leader !== leader) {
    leader.outline.leader = leader.outline.leader.outline.leader;
    leader = leader.outline.leader;
  }
  return leader;
}

/** Those that a particle or a body may reach in the step, even if something strikes it. */
function within(mass: Mass, radius: f64): List<Deformable> {
  const step = world.timeStep;
  const reach = splat(<f32>(radius + (2 * mass.velocity.length() + mass.acceleration.length() * step) * step));
  const center = mass.position.narrow();
  const target = mass.pinned ? mass.target.narrow() : center;
  return overlapping(lowBound(f32x4.min(center, target), reach), highBound(f32x4.max(center, target), reach));
}

function overlapping(low: Vec3, high: Vec3): List<Deformable> {
  return changetype<List<Deformable>>(world.outlines.query(low, high));
}

/** Forms the companies for a step, and marks the sleepers that have to wake. */
export function findCompanies(): void {
  const all = world.deformables;
  if (all.count === 0) return;
  for (let i = 0; i < all.count; i++) if (all[i].isAsleep && wakes(all[i])) stirSurroundings(all[i]);
  world.outlines.clear();
  for (let i = 0; i < all.count; i++) {
    const body = all[i];
    const outline = body.outline;
    if (!body.isAsleep || wakes(body)) bound(body, world.timeStep);
    outline.leader = body;
    outline.next = null;
    outline.neighbors.count = outline.bodies.count = 0;
    outline.isNearParticle = outline.sharesClock = outline.isRestless = outline.isPinned = false;
    world.outlines.add(outline.low, outline.high, changetype<usize>(body));
  }
  world.outlines.build();
  for (let i = 0; i < world.particles.count; i++) {
    const particle = world.particles[i];
    const near = within(particle, particle.radius);
    for (let j = 0; j < near.count; j++) if (stopsAt(particle, near[j])) near[j].outline.isNearParticle = true;
  }
  for (let i = 0; i < rigid.awake.count; i++) {
    const body = rigid.awake[i];
    if (!body.isDynamic) continue;
    const near = within(body, body.shape.reach);
    for (let j = 0; j < near.count; j++) if (body.stops(near[j])) near[j].outline.sharesClock = true;
  }
  for (let i = 0; i < all.count; i++) join(all[i]);
  for (let i = all.count - 1; i >= 0; i--) enrol(all[i]);
  for (let i = 0; i < all.count; i++) {
    if (all[i].isAsleep && all[i].outline.leader.outline.isRestless) all[i].isDisturbed = true;
  }
}

function join(body: Deformable): void {
  const near = overlapping(body.outline.low, body.outline.high);
  let signature: u32 = hash(body.index, body.tearCount);
  for (let i = 0; i < near.count; i++) {
    const other = near[i];
    if (other.index <= body.index || !body.meets(other)) continue;
    signature += hash(changetype<u32>(other), other.tearCount);
    body.outline.neighbors.push(other);
    const first = leaderOf(body);
    const second = leaderOf(other);
    if (first.index < second.index) second.outline.leader = first;
    else first.outline.leader = second;
  }
  if (signature !== body.outline.signature) body.outline.isFitted = false;
  body.outline.signature = signature;
}

/** Adds it to its leader's list and sums. */
function enrol(body: Deformable): void {
  const outline = body.outline;
  outline.leader = leaderOf(body);
  const company = outline.leader.outline;
  if (company !== outline) {
    outline.next = company.next;
    company.next = body;
  }
  let isStirred = outline.sharesClock || outline.isNearParticle || body.attachmentCount > 0;
  let isTied = false;
  for (let i = 0; i < body.pins.count; i++) {
    const holder = body.pins[i].holder;
    const carrier = body.pins[i].body;
    if (holder === null || holder.pinned) company.isPinned = true;
    if (carrier === null || !carrier.isDynamic) continue;
    isTied = true;
    isStirred = isStirred || carrier.isAwake;
  }
  const near = rigid.movingTree.query(outline.low, outline.high);
  for (let i = 0; i < near.count; i++) isTied = isTied || (near[i].isDynamic && near[i].stops(body));
  if (isStirred || !body.isAsleep || wakes(body)) company.isRestless = true;
  if (isStirred || isTied) company.sharesClock = true;
}

/** Before each tick of the bodies: finds those that the deformables on the particles' clock may meet, and brings them to it. */
export function gatherBodies(): void {
  for (let i = 0; i < world.attached.count; i++) {
    const body = world.attached[i];
    const outline = body.outline;
    const stamp = ++rigid.stamp;
    outline.bodies.count = 0;
    bound(body, rigid.tick);
    for (let j = 0; j < body.pins.count; j++) carry(body, body.pins[j].body, stamp);
    const near = rigid.movingTree.query(outline.low, outline.high);
    for (let j = 0; j < near.count; j++) if (near[j].stops(body)) carry(body, near[j], stamp);
  }
}

function carry(cloth: Deformable, body: Body | null, stamp: u32): void {
  if (body === null || !body.isDynamic || body.stamp === stamp) return;
  body.stamp = stamp;
  cloth.outline.bodies.push(body);
  wake(body);
  if (moverOf(body).clock !== rigid.clocks[0] || !islandOf(body).isCarried) rigid.needsGrouping = true;
  body.carriedIn = world.stepCount;
}
