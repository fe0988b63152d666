import { readFileSync } from 'node:fs';
import * as spatial from 'hookean';
import * as planar from 'hookean/2d';
import { crowdedWorld, meddler, thingsOf } from '../support/chaos.ts';
import { range } from '../support/motion.ts';

export const packageOf = (dimensions: number) => (dimensions === 3 ? spatial : planar);

/** The field in the fixtures: a push along x that grows with time. */
export const FIELDS = {
  gale: (position, _velocity, time, mass) => position.toArray().map((_, axis) => (axis ? 0 : mass * time)),
};

export function reloaded(world) {
  return world.constructor.fromJSON(JSON.stringify(world), { fields: FIELDS });
}

/** A crowded world that has been changed as it ran, and once more since its last step. */
export function meddledWorld(dimensions: number, seed: number) {
  const world = crowdedWorld(dimensions, seed);
  const { change } = meddler(world, seed + 1000);
  for (const _ of range(25)) {
    world.advance(0.02);
    change();
  }
  return world;
}

const PROPERTIES =
  `kind id within type position rotation angle velocity angularVelocity acceleration mass radius pinned friction restitution
  surface group mask damping angularDamping rollingFriction spinningFriction sensor inertia centerOfMass stiffness restLength
  length tension breakForce breakTorque anchorA anchorB limits swing motor collide offset speed force torque linear quadratic
  G theta softening strength density turbulence level drag rate lifetime spread speedVariation lifetimeVariation seed
  capacity count vertexCount center selfCollision tearStrain thickness pressure lift material indices outline userData
  bounds cellSize open`.split(/\s+/);

/** What the public API shows of a world, as a flat map from a path to a number or the like. */
function visibleState(world): Map<string, unknown> {
  const state = new Map();
  const note = (path, value) => {
    if (typeof value !== 'object' || value === null) state.set(path, value);
    else for (const [key, part] of Object.entries(value)) note(`${path}.${key}`, part);
  };
  for (const name of 'time alpha gravity timeStep substeps integrator sleep maxSteps'.split(' '))
    note(name, world[name]);
  note('momentum', world.momentum());
  note('kinetic', world.energy().kinetic);
  const things = thingsOf(world);
  for (const [i, thing] of things.entries()) {
    const path = `${thing.constructor.name} ${i}`;
    for (const name of [...PROPERTIES, 'shape']) note(`${path}.${name}`, thing[name]);
    for (const name of ['a', 'b']) note(`${path}.${name}`, things.indexOf(thing[name]));
    for (const name of ['particles', 'springs'])
      note(
        `${path}.${name}`,
        thing[name]?.map((member) => things.indexOf(member)),
      );
    for (const name of ['positions', 'velocities', 'ages', 'lifetimes', 'ids']) {
      const width = name.endsWith('ions') || name.endsWith('ties') ? world.gravity.toArray().length : 1;
      note(`${path}.${name}`, thing[name]?.subarray(0, (thing.count ?? Infinity) * width));
    }
    note(
      `${path}.held`,
      range(thing.vertexCount ?? 0).map((vertex) => thing.isHeld?.(vertex)),
    );
  }
  return state;
}

/** The paths at which two worlds look different, by more than the last digits of an f64. */
export function differences(a, b): string[] {
  const [first, second] = [visibleState(a), visibleState(b)];
  return [...new Set([...first.keys(), ...second.keys()])]
    .filter((path) => {
      const [x, y] = [first.get(path), second.get(path)];
      return x !== y && !(Math.abs(x - y) <= 1e-12 * (1 + Math.abs(x)));
    })
    .map((path) => `${path}: ${first.get(path)} and ${second.get(path)}`);
}

/** The coordinates of every particle, body and vertex. */
export function placesIn(world): number[] {
  return [
    ...[...world.particles, ...world.bodies].flatMap(({ position }) => position.toArray()),
    ...[...world.ropes, ...(world.cloths ?? []), ...world.softBodies].flatMap(({ positions }) => [...positions]),
  ];
}

export function fixture(dimensions: number, name: string = 'version-1'): string {
  return readFileSync(new URL(`fixtures/${name}-${dimensions}d.json`, import.meta.url), 'utf8');
}
