// What saving a world reads and loading one writes, where no record shows it to the TypeScript layer.

import { FRAME_TIME } from '../core/tolerances';
import { bound } from '../detect/deformables';
import { findParticlePairs } from '../detect/particles/pairs';
import { accumulateForces } from '../forces/on-bodies';
import { renew } from '../solver/bodies/renewal';
import { part, slackenTears, tear } from '../solver/edges/tearing';
import { Body } from '../state/body';
import { Collider, ColliderKind } from '../state/collider';
import { SkinPoint } from '../state/deformables/cell';
import { Deformable } from '../state/deformables/deformable';
import { elementsOf } from '../state/deformables/elements';
import { BATCH_BITS, Emitter, Life, Swarm } from '../state/emitter';
import { Mass } from '../state/mass';
import { system } from '../state/particle-system';
import { rigid } from '../state/rigid-system';
import { world } from '../state/world';
import { takeInEdits } from '../step/edits';
import { placeParticles } from '../step/particles';
import { putToSleep } from '../step/sleep';

/** Wakes the bodies that the next step would begin by waking. */
export function takeInAllEdits(): void {
  takeInEdits();
  for (let i = 0; i < rigid.awake.count; i++) accumulateForces(rigid.awake[i]);
}

export function nextAsleep(thing: Collider): Collider | null {
  return thing.nextAsleep;
}

/** After `takeInAllEdits`. `first` is the particle or body itself, or one that already sleeps and will wake with it. */
export function putLoadedToSleep(mass: Mass, first: Mass): void {
  rigid.tick = rigid.frameEnd = FRAME_TIME;
  // A sleeping particle is woken through its contacts, so it must have them. The first call finds those of all.
  if (mass.kind === ColliderKind.Particle && system.hasEdits) {
    placeParticles(FRAME_TIME);
    findParticlePairs(FRAME_TIME);
  }
  if (mass.kind === ColliderKind.Body) {
    // A sleeper that is struck in the middle of a frame stands on the contacts that it fell asleep with.
    const body = changetype<Body>(mass);
    body.isSupported = true;
    for (let i = 0; i < body.pairs.count; i++) {
      const pair = body.pairs[i];
      if (!pair.isSensor && pair.manifold === null) renew(pair, 0, Infinity);
    }
  }
  putToSleep(mass, first);
}

export function staysAsleep(body: Deformable): bool {
  return body.isAsleep && !body.isDisturbed;
}

/** Once nothing more will be added to the world. */
export function putLoadedDeformableToSleep(body: Deformable): void {
  bound(body, world.timeStep);
  body.isAsleep = body.isKnownAsleep = true;
  body.isDisturbed = false;
}

/** The address of the f32 that is one axis of a vertex's position or velocity. */
export function vertexNumber(body: Deformable, index: i32, axis: i32, isVelocity: bool): usize {
  return changetype<usize>(body.vertices[index]) + <usize>axis * 4 + (isVelocity ? 16 : 0);
}

/** The same for an emitted particle. */
export function emittedNumber(swarm: Swarm, index: i32, axis: i32, isVelocity: bool): usize {
  const vectors = isVelocity ? swarm.velocities : swarm.positions;
  return changetype<usize>(vectors[index >> 2]) + <usize>axis * 16 + <usize>(index & 3) * 4;
}

export function swarmOf(emitter: Emitter): Swarm {
  return emitter.swarm;
}

export function lifeOf(swarm: Swarm, index: i32): Life {
  return swarm.lives[index];
}

/** Its particles are yet to be written, so the next step looks through them all for deaths. */
export function populate(swarm: Swarm, count: i32): void {
  swarm.resize(count);
  for (let i = 0; i <= count >> BATCH_BITS; i++) swarm.batches[i].due = 0;
}

/** `finishTears` is due after the last of them. */
export function partEdge(body: Deformable, a: i32, b: i32): void {
  part(body, body.vertices[a], body.vertices[b]);
}

/** These tears are old, and the next step begins by dropping their events. */
export function finishTears(body: Deformable): void {
  slackenTears(body);
  tear(body);
}

/** The address of one axis of the way from the vertex that is held for a point of a skin to that point. */
export function gripNumber(body: Deformable, point: i32, axis: i32): usize {
  return changetype<usize>(elementsOf(body).points[point]) + offsetof<SkinPoint>('offset') + <usize>axis * 4;
}
