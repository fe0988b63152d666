// Particles, springs and rods as the TypeScript layer adds, changes and removes them.

import { delist, enlist } from '../core/collections';
import { create, release } from '../core/heap';
import { activateParticle, deactivateParticle, stir, wake } from '../detect/wake';
import { Body } from '../state/body';
import { ColliderKind } from '../state/collider';
import { Link } from '../state/link';
import { Particle } from '../state/particle';
import { system } from '../state/particle-system';
import { addCollider, removeCollider, world } from '../state/world';

export function addParticle(): Particle {
  system.awake.reserve(system.awake.count + 1);
  const particle = addCollider(world.particles, ColliderKind.Particle);
  activateParticle(particle);
  particle.gravityScale = 1;
  particle.needsBox = system.hasEdits = world.placesChanged = true;
  return particle;
}

/** Its links, attachments and places in forces' lists must be gone first. */
export function removeParticle(particle: Particle): void {
  wake(particle);
  deactivateParticle(particle);
  if (particle.treeNumber > 0) system.treeOf(particle).remove(particle);
  removeCollider(world.particles, particle);
  world.placesChanged = true;
}

/** Takes in a change of a particle's place, size or surface. */
export function reviseParticle(particle: Particle): void {
  particle.needsBox = system.hasEdits = true;
  stir(particle);
}

/** For a link. The point is in the body's own frame, about its centre of mass. */
export function addAnchor(body: Body, x: f64, y: f64, z: f64): Particle {
  const anchor = create<Particle>();
  anchor.carrier = body;
  anchor.ownArm.set(x, y, z);
  anchor.follow();
  return anchor;
}

export function removeAnchor(anchor: Particle): void {
  release(anchor);
}

export function addLink(a: Particle, b: Particle): Link {
  const link = enlist(world.links);
  link.serial = ++world.serial;
  link.a = a;
  link.b = b;
  link.mostStretch = Infinity;
  a.owner.linkCount++;
  b.owner.linkCount++;
  a.needsPairs = b.needsPairs = true;
  reviseLink(link, true, true);
  return link;
}

export function removeLink(link: Link): void {
  reviseLink(link, true, false);
  unlink(link.a);
  unlink(link.b);
  delist(world.links, link);
  world.isShuffled = true;
}

function unlink(end: Particle): void {
  const body = end.carrier;
  end.needsPairs = true;
  end.hasRod = end.hasStiffLink = false;
  end.linkLength = 0;
  if (--end.owner.linkCount === 0 && body !== null) body.hasRod = false;
}

/** Takes in a change of a link: of its stiffness or damping, or one that may leave it far from its length. */
export function reviseLink(link: Link, isChanged: bool, isDisturbed: bool): void {
  for (let side = 0; side < 2; side++) {
    const owner = (side === 0 ? link.a : link.b).owner;
    owner.linksChanged = owner.linksChanged || isChanged;
    owner.linksDisturbed = owner.linksDisturbed || isDisturbed;
    stir(owner);
  }
  world.linksEdited = true;
}
