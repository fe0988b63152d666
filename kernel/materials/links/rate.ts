import { Vector } from '../../core/math/vector';
import { ORBIT_PHASE, STABLE_PHASE } from '../../core/tolerances';
import { Particle } from '../../state/particle';
import { set } from '../../state/solver-set';
import { demand } from '../../state/substep-demand';
import { world } from '../../state/world';

/** Radians that a link may turn in a substep whatever that costs, up to this many substeps. */
const WHIP_PHASE: f64 = 0.5;
const MOST_WHIP_SUBSTEPS: f64 = 32;

/** The square of the rate at which a unit of tension turns a link's end back from a sideways offset. */
function geometricStiffness(end: Particle, length: f64): f64 {
  const body = end.carrier;
  return end.inverseMass / length + (body ? body.linkCount * body.tiltRate(end.arm) : 0);
}

/** Asks for substeps that follow each stiff link's swing, and the transverse vibration that its tension allows. */
export function demandForStiffLinks(): void {
  const relative = Vector.scratch();
  const gravity = world.gravity.length();
  for (let i = 0; i < set.stiffLinks.count; i++) {
    const link = set.stiffLinks[i];
    if (link.length === 0) continue;
    relative.setDifference(link.b.presentVelocity, link.a.presentVelocity);
    relative.addScaled(link.direction, -relative.dot(link.direction));
    const swing = sqrt(max(relative.lengthSquared() / link.length, gravity) / link.length);
    const stiffness = geometricStiffness(link.a, link.length) + geometricStiffness(link.b, link.length);
    // Past this turn in a substep, no pull along the old direction keeps its length.
    demand.required = max(demand.required, min(swing / WHIP_PHASE, MOST_WHIP_SUBSTEPS / world.timeStep));
    demand.want(max(swing / ORBIT_PHASE, sqrt(2 * abs(link.tension) * stiffness) / STABLE_PHASE));
  }
}
