import { List } from '../core/collections';
import { create } from '../core/heap';
import { sort } from '../core/sort';
import { wake } from '../detect/wake';
import { starsOf } from '../forces/stars';
import { Body } from '../state/body';
import { Collider, ColliderKind } from '../state/collider';
import { Force, ForceKind } from '../state/force';
import { progress } from '../state/island';
import { Mass } from '../state/mass';
import { world } from '../state/world';

/** Gives each thing the list of the forces that act on it, if that may have changed. */
export function assignForces(): void {
  if (!world.forcesChanged) return;
  const common = world.commonForces;
  const named = scratch<List<Collider>>();
  common.count = named.count = 0;
  resetForces(world.bodies);
  resetForces(world.particles);
  resetForces(world.deformables);
  resetForces(world.emitters);
  resetForces(world.liquids);
  for (let i = 0; i < world.forces.count; i++) {
    const force = world.forces[i];
    if (!force.isSelective) common.push(force);
    const things = force.isSelective ? force.targets : named;
    for (let j = 0; j < things.count; j++) {
      const thing = things[j];
      if (thing.forces === common) {
        thing.forces = create<List<Force>>();
        named.push(thing);
        for (let k = 0; k < common.count; k++) thing.forces.push(common[k]);
      }
      thing.forces.push(force);
    }
  }
  for (let i = 0; i < world.forces.count; i++) {
    if (world.forces[i].kind === ForceKind.Gravitation) listMasses(world.forces[i]);
  }
  world.forcesChanged = progress.stands = false;
}

function resetForces<T>(things: List<T>): void {
  for (let i = 0; i < things.count; i++) {
    const thing = things[i];
    if (thing.forces !== world.commonForces) thing.forces.dispose();
    thing.forces = world.commonForces;
  }
}

function listMasses(force: Force): void {
  const masses = starsOf(force).all;
  masses.count = 0;
  if (force.isSelective) {
    for (let i = 0; i < force.targets.count; i++) listMass(masses, force.targets[i]);
  } else {
    for (let i = 0; i < world.particles.count; i++) listMass(masses, world.particles[i]);
    for (let i = 0; i < world.bodies.count; i++) listMass(masses, world.bodies[i]);
  }
  sort(changetype<List<Collider>>(masses));
}

function listMass(masses: List<Mass>, thing: Collider): void {
  const body = changetype<Body>(thing);
  if (thing.kind === ColliderKind.Body ? !body.isDynamic && !body.isWeighed : thing.kind !== ColliderKind.Particle)
    return;
  masses.push(changetype<Mass>(thing));
  wake(thing);
  changetype<Mass>(thing).hasForces = false;
}
