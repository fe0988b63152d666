// Which things a liquid meets, and how it takes each.

import { List } from '../../core/collections';
import { minus, negated, plus, splat, Vec3 } from '../../core/math/simd';
import { space } from '../../core/plane';
import { sort } from '../../core/sort';
import { particlesWithin } from '../../detect/wake';
import { boxesOverlap, HORIZON } from '../../geometry/bounds';
import { Body } from '../../state/body';
import { Collider, ColliderKind } from '../../state/collider';
import { Deformable } from '../../state/deformables/deformable';
import { Liquid } from '../../state/liquid';
import { Mass } from '../../state/mass';
import { Particle } from '../../state/particle';
import { rigid } from '../../state/rigid-system';
import { world } from '../../state/world';

/** A thing that is narrower than this many cells might lie between the grid's lines, so it does not block them. */
const NARROWEST: f32 = 1.5;

/** The bodies, balls and deformables that meet a liquid, within a margin in m of its box. */
export function thingsNear(liquid: Liquid, margin: f32): List<Collider> {
  const things = scratch<List<Collider>>();
  const low = minus(liquid.low, splat(margin));
  const high = plus(liquid.high, splat(margin));
  things.count = 0;
  for (let i = 0; i < 2; i++) {
    const tree = i === 0 ? rigid.staticTree : rigid.movingTree;
    const found = tree.tidied().query(low, high);
    for (let j = 0; j < found.count; j++)
      if (changetype<Body>(found[j]).stops(liquid)) things.push(changetype<Body>(found[j]));
  }
  const particles = particlesWithin(low, high);
  for (let i = 0; i < particles.count; i++)
    if (particles[i].isBall && particles[i].meets(liquid)) things.push(particles[i]);
  for (let i = 0; i < world.deformables.count; i++) {
    const body = world.deformables[i];
    if (body.meets(liquid) && reachesInto(body, low, high)) things.push(body);
  }
  return sort(things);
}

function reachesInto(body: Deformable, low: Vec3, high: Vec3): bool {
  // Its box holds it until it is edited.
  if (body.hasStarted && !body.isDisturbed && !boxesOverlap(low, high, body.surfaceTree.low, body.surfaceTree.high))
    return false;
  let least = splat(HORIZON);
  let most = negated(least);
  for (let i = 0; i < body.vertexCount; i++) {
    least = f32x4.pmin(least, body.vertices[i].position);
    most = f32x4.pmax(most, body.vertices[i].position);
  }
  const origin = body.origin.narrow();
  return boxesOverlap(low, high, plus(origin, least), plus(origin, most));
}

export function reachOf(mass: Mass): f32 {
  return mass.kind === ColliderKind.Body ? changetype<Body>(mass).shape.reach : <f32>changetype<Particle>(mass).radius;
}

export function isSmall(thing: Collider, liquid: Liquid): bool {
  if (thing.kind === ColliderKind.Deformable) return changetype<Deformable>(thing).isRope;
  const body = changetype<Body>(thing);
  const breadth = thing.kind === ColliderKind.Body && !space.isPlanar ? body.shape.breadth : 2 * reachOf(body);
  return !body.pinned && breadth < NARROWEST * liquid.spacing;
}

/** Whether a few markers could outweigh the part of a thing that they touch. */
export function isLight(thing: Collider | null, liquid: Liquid): bool {
  if (!thing) return false;
  const mass = changetype<Mass>(thing);
  return thing.kind === ColliderKind.Deformable || (!mass.pinned && mass.mass < liquid.cellMass / 4);
}

/** Whether it is a static or a kinematic body, or the bounds. */
export function isPinned(thing: Collider | null): bool {
  return !thing || (thing.kind === ColliderKind.Body && changetype<Body>(thing).pinned);
}
