// Rods do no work. But a net or a long chain snaps taut faster than the substeps that it can afford, and the solver takes each
// snap as an inelastic impact. So the velocities are scaled back to the energy that the forces account for: the standard
// projection of Hairer, Lubich and Wanner.

import { DisjointSets } from '../../core/disjoint-sets';
import { Vector } from '../../core/math/vector';

import { Particle } from '../../state/particle';
import { set } from '../../state/solver-set';
import { demand } from '../../state/substep-demand';
import { world } from '../../state/world';

/** The largest share by which a substep changes the kinetic energy. */
const MOST_PROJECTED: f64 = 0.5;

/** Whether the solver set is one structure of rods that swings from still pins, with fewer substeps than it wants. */
export function swingsCoarsely(h: f64): bool {
  // An edit may have left velocities that the rods are right to take away.
  if (!(demand.wanted * h > 1.01 && set.hasForces)) return false;
  // What is damped is meant to come to rest, and scaling would keep up the solver's jitter.
  if (set.hasDrag || set.bodies.count + set.deformables.count + set.dampers.count > 0) return false;
  let isHung = false;
  for (let i = 0; i < set.stiffLinks.count; i++) {
    const link = set.stiffLinks[i];
    const end = link.a.pinned ? link.a : link.b;
    if (!link.isRod || (end.pinned && end.presentVelocity.lengthSquared() > 0)) return false;
    isHung = isHung || end.pinned;
  }
  return isHung && isOneStructure();
}

/** No energy passes through a pin, so none may be shared out between the things that hang from it. */
function isOneStructure(): bool {
  const sets = scratch<DisjointSets>();
  sets.reset(set.particles.count);
  let structures = 0;
  for (let i = 0; i < set.particles.count; i++) {
    set.particles[i].mark = i;
    structures += <i32>!set.particles[i].pinned;
  }
  for (let i = 0; i < set.stiffLinks.count; i++) {
    const link = set.stiffLinks[i];
    if (!link.a.pinned && !link.b.pinned) structures -= <i32>sets.unite(link.a.mark, link.b.mark);
  }
  return structures === 1;
}

/** A pin, if all of them lie on the vertical through it. The structure then keeps its angular momentum about that line. */
function findPivot(vertical: Vector): Particle | null {
  const arm = Vector.scratch();
  let pivot: Particle | null = null;
  for (let i = 0; i < set.stiffLinks.count; i++) {
    const link = set.stiffLinks[i];
    const end = link.a.pinned ? link.a : link.b;
    if (!end.pinned) continue;
    if (pivot === null) pivot = end;
    else if (aboutAxis(end, pivot, vertical, arm).length() > 1e-6 * link.restLength) return null;
  }
  return pivot;
}

/** Its velocity in a turn about an axis through a pivot. */
function aboutAxis(particle: Particle, pivot: Particle, axis: Vector, out: Vector): Vector {
  return out.setCross(axis, Vector.scratch().setDifference(particle.position, pivot.position));
}

/** Half of the work that the present forces would do along the substep's paths. */
export function halfWork(h: f64, hasDrifted: bool): f64 {
  const mean = Vector.scratch();
  let work: f64 = 0;
  for (let i = 0; i < set.particles.count; i++) {
    const particle = set.particles[i];
    if (hasDrifted) mean.setDifference(particle.position, particle.startPosition).scale(1 / h);
    else mean.copy(particle.velocity);
    work += particle.mass * particle.acceleration.dot(mean);
  }
  return (work * h) / 2;
}

/** At the end of a substep in which the forces did this much work. A turn of the whole about its pivot is not scaled. */
export function projectEnergy(work: f64, h: f64): void {
  const vertical = Vector.scratch().copy(world.gravity);
  vertical.normalize();
  const pivot = findPivot(vertical);
  const turn = Vector.scratch().clear();
  // Energies are doubled here.
  let wanted = 2 * work;
  let kinetic: f64 = 0;
  let jitter: f64 = 0;
  let inertia: f64 = 0;
  let angularMomentum: f64 = 0;
  for (let i = 0; i < set.particles.count; i++) {
    const particle = set.particles[i];
    // It has bounced.
    if (particle.lastImpact > 0) return;
    if (particle.pinned) continue;
    if (pivot !== null) aboutAxis(particle, pivot, vertical, turn);
    wanted += particle.mass * particle.startVelocity.lengthSquared();
    kinetic += particle.mass * particle.velocity.lengthSquared();
    jitter += particle.mass * particle.acceleration.lengthSquared() * h * h;
    inertia += particle.mass * turn.lengthSquared();
    angularMomentum += particle.mass * turn.dot(particle.velocity);
  }
  const spin = inertia > 0 ? angularMomentum / inertia : 0;
  wanted -= spin * angularMomentum;
  kinetic -= spin * angularMomentum;
  // What unfinished iterations leave of a kick must be allowed to die down.
  if (!(kinetic > jitter) || set.activeContacts.count > 0) return;
  const factor = sqrt(min(max(wanted / kinetic, 1 - MOST_PROJECTED), 1 + MOST_PROJECTED));
  for (let i = 0; i < set.particles.count; i++) {
    const particle = set.particles[i];
    if (particle.pinned) continue;
    if (pivot !== null) aboutAxis(particle, pivot, vertical, turn);
    particle.velocity.scale(factor).addScaled(turn, (1 - factor) * spin);
  }
}
