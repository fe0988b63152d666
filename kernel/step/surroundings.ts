// What acts on an island from outside. Both the sleep rule and the energy limiter ask.

import { clearRecord } from '../core/collections';
import { Body } from '../state/body';
import { Collider, ColliderKind } from '../state/collider';
import { Deformable } from '../state/deformables/deformable';
import { ForceKind } from '../state/force';
import { Island } from '../state/island';
import { Link } from '../state/link';
import { Particle } from '../state/particle';
import { ParticleContact } from '../state/particle-contact';
import { solverBodyOf } from '../state/rigid-system';
import { world } from '../state/world';

@unmanaged
class Surroundings {
  /** It rests on or hangs from something that cannot move, or a force may hold it. */
  isHeld: bool;
  /** A motor, a kinematic body, moving air or liquid, or a field works on it. */
  isDriven: bool;
}

export const surroundings = scratch<Surroundings>();

/** Starts afresh, with the island's links and particle contacts. Its members follow through `noteMember`. */
export function noteConnections(island: Island): void {
  clearRecord(surroundings);
  for (let contact = island.firstContact; contact; contact = changetype<ParticleContact>(contact).nextInIsland) {
    const body = contact.body;
    noteSupport(body);
    if (body !== null && body.isConveyor) surroundings.isDriven = true;
  }
  for (let link = island.firstLink; link; link = changetype<Link>(link).nextInIsland) {
    noteSupport(link.a.carrier);
    noteSupport(link.b.carrier);
  }
}

function noteSupport(body: Body | null): void {
  if (body === null || body.isDynamic) return;
  surroundings.isHeld = true;
  if (body.isAwake) surroundings.isDriven = true;
}

export function noteMember(thing: Collider): void {
  if (thing.immersed) surroundings.isHeld = true;
  if (thing.immersed !== null && thing.buffetedIn === world.stepCount) surroundings.isDriven = true;
  for (let i = 0; i < thing.forces.count; i++) {
    const force = thing.forces[i];
    if (force.isCentral || force.kind === ForceKind.Buoyancy) surroundings.isHeld = true;
    if (force.kind === ForceKind.Field) surroundings.isDriven = true;
  }
  if (thing.kind === ColliderKind.Body) {
    const solverBody = solverBodyOf(changetype<Body>(thing));
    if (solverBody.isHeld) surroundings.isHeld = true;
    if (solverBody.isDriven) surroundings.isDriven = true;
  } else if (thing.kind === ColliderKind.Particle) {
    if (changetype<Particle>(thing).pinned) surroundings.isHeld = true;
  } else {
    noteDeformable(changetype<Deformable>(thing));
  }
}

function noteDeformable(body: Deformable): void {
  for (let i = 0; i < body.pins.count; i++) {
    if (body.pins[i].holder === null) surroundings.isHeld = true;
    noteSupport(body.pins[i].body);
  }
  if (body.isTouching) surroundings.isHeld = true;
  if (body.airMoves) surroundings.isDriven = true;
}
