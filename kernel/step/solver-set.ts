// Lays an island out by kind for its substeps, and puts it away again.

import { dropExtraContacts } from '../detect/particles/contact-list';
import { starsOf } from '../forces/stars';
import { loadChain } from '../materials/links/chains';
import { movesBody } from '../materials/links/classify';
import { Body } from '../state/body';
import { Collider, ColliderKind } from '../state/collider';
import { Deformable } from '../state/deformables/deformable';
import { Force, ForceKind } from '../state/force';
import { Island } from '../state/island';
import { Link } from '../state/link';
import { Mass } from '../state/mass';
import { Particle } from '../state/particle';
import { ParticleContact } from '../state/particle-contact';
import { rigid } from '../state/rigid-system';
import { set } from '../state/solver-set';
import { demand } from '../state/substep-demand';
import { Integrator, nextStamp, world } from '../state/world';

export function beginSet(): void {
  if (set.stamp > 0) dropExtraContacts();
  set.clear(nextStamp());
  set.integrator = world.integrator;
  demand.required = demand.wanted = 0;
}

export function loadIsland(island: Island): void {
  beginSet();
  for (let thing = island.first; thing; thing = changetype<Collider>(thing).nextInIsland) loadMember(thing);
  for (let link = island.firstLink; link; link = changetype<Link>(link).nextInIsland) loadLink(link);
  for (let contact = island.firstContact; contact; contact = changetype<ParticleContact>(contact).nextInIsland)
    set.addContact(contact);
  for (let i = 0; i < set.bodies.count && rigid.kinematics.count > 0; i++) {
    const body = set.bodies[i];
    for (let j = 0; j < body.pairs.count; j++) set.meet(body.pairs[j].other(body));
    for (let j = 0; j < body.joints.count; j++) set.meet(body.joints[j].other(body));
  }
  if (set.deformables.count > 0) loadDeformables();
}

export function loadMember(thing: Collider): void {
  thing.setStamp = set.stamp;
  if (thing.kind === ColliderKind.Deformable) {
    set.deformables.push(changetype<Deformable>(thing));
    return;
  }
  if (thing.kind === ColliderKind.Body) set.bodies.push(changetype<Body>(thing));
  else set.particles.push(changetype<Particle>(thing));
  if (!changetype<Mass>(thing).hasForces) set.hasForces = false;
  set.requiredRate = max(set.requiredRate, changetype<Mass>(thing).requiredRate);
  demand.want(changetype<Mass>(thing).wantedRate);
  if (changetype<Mass>(thing).damping > 0) set.hasDrag = true;
  for (let i = 0; i < thing.forces.count; i++) {
    if (thing.forces[i].setStamp !== set.stamp) loadForce(thing.forces[i]);
  }
}

function loadForce(force: Force): void {
  const kind = force.kind;
  force.setStamp = set.stamp;
  if (force.isConfined) set.hasConfinedForce = true;
  if (force.isConfined || (kind !== ForceKind.Gravitation && kind !== ForceKind.Attractor)) set.hasDrag = true;
  if (kind === ForceKind.Gravitation || kind === ForceKind.Field) set.forces.push(force);
  if (kind === ForceKind.Field) set.hasField = true;
  const masses = starsOf(force).all;
  for (let i = 0; i < masses.count && rigid.kinematics.count > 0; i++) {
    if (masses[i].kind === ColliderKind.Body) set.meet(changetype<Body>(masses[i]));
  }
}

function loadLink(link: Link): void {
  set.links.push(link);
  loadAnchor(link.a);
  loadAnchor(link.b);
  if (movesBody(link)) set.integrator = Integrator.Verlet;
  if (link.isConstraint) {
    set.stiffLinks.push(link);
    if (link.chainStart) loadChain(link);
  } else if (!link.isStiff) {
    set.springs.push(link);
    if (link.damping > 0) set.dampers.push(link);
    set.hasDrag = set.hasDrag || link.damping > 0;
    set.frequency = max(set.frequency, link.frequency);
    set.dampingRate = max(set.dampingRate, link.dampingRate);
  }
}

function loadAnchor(end: Particle): void {
  if (end.carrier === null) return;
  set.anchors.push(end);
  set.meet(end.carrier);
}

function loadDeformables(): void {
  const all = set.deformables;
  let isPinned = false;
  for (let i = 0; i < all.count; i++) {
    const pins = all[i].pins;
    const tree = all[i].surfaceTree;
    for (let j = 0; j < pins.count; j++) {
      const holder = pins[j].holder;
      isPinned = isPinned || holder === null || holder.pinned;
      set.meet(pins[j].body);
    }
    if (rigid.kinematics.count === 0) continue;
    const near = rigid.movingTree.query<Body>(tree.low, tree.high);
    for (let j = 0; j < near.count; j++) set.meet(near[j]);
  }
  for (let i = 0; i < all.count; i++) {
    all[i].surfaceTree.isPinned = isPinned;
    all[i].surfaceTree.isCoupled = all.count + set.bodies.count + set.particles.count > 1;
  }
}
