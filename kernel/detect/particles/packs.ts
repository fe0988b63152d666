// Balls that were made in one place would all pair with each other. A few pairs each are enough to spread them, so a ball that lies
// inside many takes only those that follow it in the order of creation, which does not depend on the tree.

import { List } from '../../core/collections';
import { Particle } from '../../state/particle';
import { system } from '../../state/particle-system';

const PACK = 6;
/** How many of the balls that follow it are tried before the tree, which would list the whole pack. */
const PACK_WINDOW = 256;

const chosen = scratch<List<Particle>>();

/** The balls to pair a particle with. */
export function ballsNear(particle: Particle): List<Particle> {
  const wasPacked = particle.isPacked;
  const first = particle.awakeIndex + 1;
  const end = min(first + PACK_WINDOW, system.awake.count);
  chosen.count = 0;
  for (let i = first; i < end && chosen.count < PACK && (wasPacked || chosen.count === i - first); i++)
    choose(particle, system.awake[i]);
  particle.isPacked = true;
  if (chosen.count === PACK) return chosen;

  const balls = changetype<List<Particle>>(system.balls.tree.query(particle.low, particle.high));
  chosen.count = 0;
  for (let i = 0; i < balls.count && balls.count > PACK; i++) choose(particle, balls[i]);
  if (chosen.count === PACK) return chosen;
  particle.isPacked = false;
  if (!wasPacked) return balls;
  // Its box has too much room to take all that is in it.
  particle.needsBox = true;
  return chosen;
}

/** Keeps the first of those that it lies inside, by insertion. The differences of serial numbers wrap round. */
function choose(particle: Particle, other: Particle): void {
  const place = other.serial - particle.serial;
  const isInside = other.position.distanceTo(particle.position) < 1.8 * min(particle.radius, other.radius);
  if (place === 0 || !isInside || !particle.meets(other)) return;
  let at = chosen.count;
  chosen.push(other);
  for (; at > 0 && place < chosen[at - 1].serial - particle.serial; at--) chosen[at] = chosen[at - 1];
  chosen[at] = other;
  chosen.count = min(chosen.count, PACK);
}
