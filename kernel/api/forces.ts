import { List } from '../core/collections';
import { create, release } from '../core/heap';
import { Stars, starsOf } from '../forces/stars';
import { Collider } from '../state/collider';
import { Force } from '../state/force';
import { world } from '../state/world';

export function addForce(kind: i32, isSelective: bool): Force {
  const targets = create<List<Collider>>();
  const stars = Stars.create();
  world.forces.reserve(world.forces.count + 1);
  const force = create<Force>();
  world.forces.push(force);
  force.kind = kind;
  force.isSelective = isSelective;
  force.targets = targets;
  force.stars = changetype<usize>(stars);
  world.forcesChanged = true;
  return force;
}

export function removeForce(force: Force): void {
  // The order of the rest decides how their sum rounds.
  world.forces.remove(force);
  force.targets.dispose();
  starsOf(force).dispose();
  release(force);
  world.forcesChanged = true;
}

export function clearTargets(force: Force): void {
  force.targets.count = 0;
  world.forcesChanged = true;
}

export function addTarget(force: Force, target: Collider): void {
  force.targets.push(target);
}
