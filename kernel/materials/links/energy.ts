// Rods do no work. But a net or a long chain snaps taut faster than the substeps that it can afford, and the solver takes each
// snap as an inelastic impact. So the velocities are scaled back to the energy that the forces account for: the standard
// projection of Hairer, Lubich and Wanner.

import { Vector } from '../../core/math/vector';
import { dragRate } from '../../forces/drag';
import { set } from '../../state/solver-set';
import { demand } from '../../state/substep-demand';

/** The largest share by which a substep changes the kinetic energy. */
const MOST_PROJECTED: f64 = 0.5;

/** Whether the solver set is rods that swing from still pins, with fewer substeps than it wants. */
export function swingsCoarsely(h: f64): bool {
  // An edit may have left velocities that the rods are right to take away.
  if (!(demand.wanted * h > 1.01 && set.hasForces) || set.bodies.count + set.deformables.count + set.dampers.count > 0)
    return false;
  let isHung = false;
  for (let i = 0; i < set.stiffLinks.count; i++) {
    const link = set.stiffLinks[i];
    const end = link.a.pinned ? link.a : link.b;
    if (!link.isRod || (end.pinned && end.presentVelocity.lengthSquared() > 0)) return false;
    isHung = isHung || end.pinned;
  }
  return isHung;
}

/** Half of the work that the present forces would do along the substep's paths. */
export function halfWork(h: f64, hasDrifted: bool): f64 {
  const drive = Vector.scratch();
  const mean = Vector.scratch();
  let work: f64 = 0;
  for (let i = 0; i < set.particles.count; i++) {
    const particle = set.particles[i];
    if (hasDrifted) mean.setDifference(particle.position, particle.startPosition).scale(1 / h);
    else mean.copy(particle.velocity);
    const rate = dragRate(particle, mean, drive);
    work += particle.mass * drive.addScaled(mean, -rate).dot(mean);
  }
  return (work * h) / 2;
}

/** At the end of a substep in which the forces did this much work. */
export function projectEnergy(work: f64, h: f64): void {
  // Energies are doubled here.
  let wanted = 2 * work;
  let kinetic: f64 = 0;
  let jitter: f64 = 0;
  for (let i = 0; i < set.particles.count; i++) {
    const particle = set.particles[i];
    // It has bounced.
    if (particle.lastImpact > 0) return;
    if (particle.pinned) continue;
    wanted += particle.mass * particle.startVelocity.lengthSquared();
    kinetic += particle.mass * particle.velocity.lengthSquared();
    jitter += particle.mass * particle.acceleration.lengthSquared() * h * h;
  }
  // What unfinished iterations leave of a kick must be allowed to die down.
  if (!(kinetic > jitter) || set.activeContacts.count > 0) return;
  const factor = sqrt(min(max(wanted / kinetic, 1 - MOST_PROJECTED), 1 + MOST_PROJECTED));
  for (let i = 0; i < set.particles.count; i++) if (!set.particles[i].pinned) set.particles[i].velocity.scale(factor);
}
