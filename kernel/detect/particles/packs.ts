// Balls that were made in one place would all pair with each other. A few pairs each are enough to spread them, so a ball that lies
// inside many takes only those that follow it in the order of creation, which does not depend on the tree.

import { List } from '../../core/collections';
import { Particle } from '../../state/particle';
import { system } from '../../state/particle-system';

const PACK = 5;
/** How many of the balls that follow it are tried before the tree, which would list the whole pack. */
const PACK_WINDOW = 256;

const chosen = scratch<List<Particle>>();

/** The balls to pair a particle with. */
export function ballsNear(particle: Particle): List<Particle> {
  const first = particle.awakeIndex + 1;
  const end = min(first + PACK_WINDOW, system.awake.count);
  chosen.count = 0;
  for (let i = first; i < end && chosen.count < PACK && (particle.isPacked || chosen.count === i - first); i++)
    choose(particle, system.awake[i]);
  if (chosen.count < PACK) {
    const balls = changetype<List<Particle>>(system.balls.tree.query(particle.low, particle.high));
    chosen.count = 0;
    for (let i = 0; i < balls.count && (particle.isPacked || balls.count > PACK); i++) choose(particle, balls[i]);
    if (chosen.count < PACK && !particle.isPacked) return balls;
  }
  particle.isPacked = chosen.count === PACK;
  // One that has come free has a box with too much room to take all that is in it.
  if (!particle.isPacked) particle.needsBox = true;
  return chosen;
}

/** Keeps the first of those that it lies inside, by insertion. The differences of serial numbers wrap round. */
function choose(particle: Particle, other: Particle): void {
  const place = other.serial - particle.serial;
  // A heap under load must not pass for a pack, so it takes more to join one than to stay in it.
  const isInside =
    other.position.distanceTo(particle.position) < (particle.isPacked ? 1.8 : 1.4) * min(particle.radius, other.radius);
  if (place === 0 || !isInside || !particle.meets(other) || isBuiltIn(particle) || isBuiltIn(other)) return;
  let at = chosen.count;
  chosen.push(other);
  for (; at > 0 && place < chosen[at - 1].serial - particle.serial; at--) chosen[at] = chosen[at - 1];
  chosen[at] = other;
  chosen.count = min(chosen.count, PACK);
}

/** Such balls may overlap for good, as parts of one thing. */
function isBuiltIn(particle: Particle): bool {
  return particle.pinned || particle.linkCount > 0;
}
