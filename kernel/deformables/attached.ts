// Ropes and cloths attached to particles keep the particles' clock. For the elastic solve a particle joins its vertex,
// mass and all, so that the threads feel the whole load inside their matrix however heavy it is.
import { kickVertices } from '../forces/on-deformables';
import { Vector } from '../math/vector';
import { Particle } from '../particles/particle';
import { PINNED } from '../tolerances';
import { world } from '../world';
import { Deformable } from './deformable';
import { bookWork } from './ledger';
import { Pin, setInverseInertia } from './pins';
import { advanceVertices, beginSubstep, isBounce, solveVertices } from './substep';

/** Every particle pays for these substeps, so those that only keep a swing's energy are limited to `affordable`. */
export function attachedPace(affordable: f64): f64 {
  let pace: f64 = 0;
  for (let i = 0; i < world.attached.count; i++) {
    const body = world.attached[i];
    pace = max(pace, max(body.pace, min(body.swingingPace, affordable)));
  }
  return pace;
}

export function solveAttached(time: f64, h: f64, left: f64): void {
  for (let i = 0; i < world.attached.count; i++) {
    const body = world.attached[i];
    beginSubstep(body, h, left);
    kickVertices(body, time, body.lag + h / 2);
    joinParticles(body);
    solveVertices(body, h, left);
    for (let j = 0; j < body.pins.count; j++) handBack(body, body.pins[j], h);
  }
}

/** A particle that holds several vertices of one body gives each an equal share of its mass. */
function joinParticles(body: Deformable): void {
  const pins = body.pins;
  for (let i = 0; i < pins.count; i++) {
    const particle = pins[i].particle;
    if (particle) particle.mark = 0;
  }
  for (let i = 0; i < pins.count; i++) {
    const particle = pins[i].particle;
    if (!particle) continue;
    particle.mark++;
    if (!particle.pinned) particle.velocity.subtract(pins[i].lent);
    particle.sum.copy(particle.velocity);
  }
  const point = Vector.scratch();
  for (let i = 0; i < pins.count; i++) {
    const particle = pins[i].particle;
    if (particle) join(body, pins[i], particle, point);
  }
}

function join(body: Deformable, pin: Pin, particle: Particle, work: Vector): void {
  const vertex = body.vertices[pin.vertex];
  pin.share = 1 / <f64>particle.mark;
  const own = body.massOf(pin.vertex);
  const total = own + pin.share * particle.mass;
  const weight = particle.pinned ? 0 : own / total;
  setInverseInertia(body, pin.vertex, particle.pinned ? PINNED : max(PINNED, <f32>(body.unitMass / total)));
  body.place(vertex, work.copy(particle.position).add(pin.target));
  work.widen(vertex.velocity).add(body.drift);
  vertex.velocity = work
    .setBlend(work, weight, particle.sum, 1 - weight)
    .subtract(body.drift)
    .narrow();
}

function handBack(body: Deformable, pin: Pin, h: f64): void {
  const particle = pin.particle;
  if (particle === null || particle.pinned) return;
  const after = Vector.scratch().widen(body.vertices[pin.vertex].velocity).add(body.drift);
  particle.velocity.add(pin.change.setDifference(after, particle.sum).scale(pin.share));
  // The pull is that of a whole substep, of which half belongs to the particle's second kick.
  const bounced = isBounce(particle.sum, after, particle.acceleration.length() * h);
  particle.carry.add(pin.lent.setScaled(pin.change, bounced ? 0 : 0.5));
}

/** Moves the vertices, those on particles at the mean velocity that rods and contacts have left the particle with. */
export function advanceAttached(h: f64, left: f64): void {
  const velocity = Vector.scratch();
  for (let i = 0; i < world.attached.count; i++) {
    const body = world.attached[i];
    for (let j = 0; j < body.pins.count; j++) {
      const pin = body.pins[j];
      const particle = pin.particle;
      if (!particle) continue;
      if (!particle.pinned) bookWork(body, pin, particle.mass, particle.velocity);
      body.vertices[pin.vertex].velocity = velocity.setDifference(particle.velocity, body.drift).narrow();
    }
    advanceVertices(body, h, left);
  }
}
