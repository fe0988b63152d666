import fc from 'fast-check';
import { type Body, type JointType, Quat, Vec3, World } from 'hookean';
import { test } from 'vitest';
import {
  energyOf,
  GROUND_NAMES,
  GROUNDS,
  kineticEnergyOf,
  SOLID_NAMES,
  SOLIDS,
  spinOf,
  totalAngularMomentum,
  totalMomentum,
} from '../support/bodies.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { bottomOf } from '../support/geometry.ts';
import { highest, largestRise, lowest, sum, trace, weightless } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';

/** A failure is reported as it was found, because shrinking one takes hundreds of simulations. */
const seeded = (numRuns: number) => ({ seed: 1687, numRuns, endOnFailure: true });

const between = (low: number, high: number) =>
  fc.noBias(fc.integer({ min: 100 * low, max: 100 * high })).map((n) => n / 100);
const vector = (reach: number) => fc.tuple(between(-reach, reach), between(-reach, reach), between(-reach, reach));

const recipe = fc.record({
  name: fc.constantFrom(...SOLID_NAMES),
  size: between(0.2, 0.5),
  turn: vector(3),
  velocity: vector(1),
  angularVelocity: vector(5),
  mass: between(-1, 1).map((power) => Number((10 ** power).toPrecision(2))),
  friction: between(0, 1),
  restitution: fc.oneof(fc.constantFrom(0, 1), between(0, 1)),
});
const recipes = fc.array(recipe, { minLength: 2, maxLength: 5 });
const jointTypes = fc.array(fc.constantFrom<JointType>('hinge', 'slider', 'ball', 'fixed', 'distance'), {
  minLength: 4,
  maxLength: 4,
});

type Recipe = typeof recipe extends fc.Arbitrary<infer T> ? T : never;

/** A column of bodies with room between them, which close on the lowest at `closing` m/s for each place up. */
function addColumn(world: World, list: Recipe[], closing: number): Body[] {
  return list.map(({ name, size, turn, velocity, ...options }, i) =>
    world.addBody({
      shape: SOLIDS[name](size).shape,
      position: [0, 0.7 + 1.25 * i, 0],
      rotation: Quat.fromEuler(...turn),
      velocity: Vec3.from(velocity)
        .multiply(0.3)
        .add([0, -closing * i, 0]),
      ...options,
    }),
  );
}

function expectClosed(world: World, bodies: Body[]): void {
  const [momentum, angular, energy] = [totalMomentum(bodies), totalAngularMomentum(bodies), kineticEnergyOf(bodies)];
  const scale = sum(bodies.map((body) => body.mass * body.velocity.length()));
  const angularScale = sum(
    bodies.map((body) => body.mass * body.velocity.length() * body.position.length() + spinOf(body).length()),
  );
  expect(highest(trace(world, 1, () => kineticEnergyOf(bodies) / energy))).toBeAtMost(1.01);
  expect(totalMomentum(bodies).distanceTo(momentum) / scale).toBeAtMost(1e-5);
  expect(totalAngularMomentum(bodies).distanceTo(angular) / angularScale).toBeAtMost(0.001);
}

test('any bodies that collide in space keep their momentum and angular momentum, and gain no energy', () => {
  const property = fc.property(recipes, (list) => {
    const world = weightless();
    expectClosed(world, addColumn(world, list, 3));
  });
  fc.assert(property, seeded(40));
});

test('any chain of jointed bodies in space keeps its momentum and angular momentum, and gains no energy', () => {
  const property = fc.property(recipes, jointTypes, vector(1), (list, types, lean) => {
    const world = weightless();
    const bodies = addColumn(world, list, 0);
    for (const [i, b] of bodies.slice(1).entries()) {
      world.addJoint({
        type: types[i],
        a: bodies[i],
        b,
        anchor: [0.1, 1.3 + 1.25 * i, 0],
        axis: Vec3.from(lean).add([1.5, 0, 0]),
      });
    }
    expectClosed(world, bodies);
  });
  fc.assert(property, seeded(40));
});

test.each(GROUND_NAMES)('any bodies that fall in a heap on a %s gain no energy', (ground) => {
  const property = fc.property(recipes, (list) => {
    const world = new World();
    world.addBody({ type: 'static', shape: GROUNDS[ground](60) });
    const bodies = addColumn(world, list, 0);
    const start = energyOf(bodies);
    expect(largestRise([1, ...trace(world, 2, () => energyOf(bodies) / start)])).toBeAtMost(0.01);
  });
  fc.assert(property, seeded(12));
});

campaign(GROUND_NAMES, 3)('no bodies hurled down on each other sink a centimetre into a %s', (ground) => {
  const property = fc.property(recipes, between(0, 25), (list, closing) => {
    const world = new World();
    world.addBody({ type: 'static', shape: GROUNDS[ground](200) });
    const bodies = addColumn(world, list, closing);
    expect(lowest(trace(world, 0.7, () => lowest(bodies.map(bottomOf))))).toBeAtLeast(-0.01);
  });
  fc.assert(property, seeded(15));
});

test('light bodies that slide fast and whirl between heavy ones gain no energy from friction', LONG, () => {
  const list = [
    ['box', 0.32, [0.71, 1.44, -1.5], [0.28, -0.01, 0.67], [4.18, 0.75, -2.06], 2.3, 0.62, 0],
    ['hull', 0.47, [2.73, 2.4, -2.95], [-0.4, 0.78, -0.51], [4.79, -4.34, -3.73], 0.25, 0.01, 1],
    ['mesh', 0.49, [-1.58, 2.51, -0.35], [-0.76, 0.15, 0.13], [-3.47, -2.2, -3.27], 0.36, 0.33, 1],
    ['mesh', 0.29, [2.87, -2.5, 0.05], [0.48, 0.82, -0.67], [-2.53, -1.67, -2.73], 7.6, 0.81, 0.75],
    ['capsule', 0.37, [0.94, 0.25, -2.23], [0.81, 0.51, 0.87], [3.49, -1.96, 0.52], 10, 0.61, 0.47],
  ].map(([name, size, turn, velocity, angularVelocity, mass, friction, restitution]) => {
    return { name, size, turn, velocity, angularVelocity, mass, friction, restitution };
  });
  for (let i = 0; i < 20; i++) {
    const world = new World();
    world.addBody({ type: 'static', shape: GROUNDS.heightfield(200) });
    const bodies = addColumn(world, list, 16.54 + i * 0.002);
    const start = energyOf(bodies);
    expect(highest(trace(world, 4 / 60, () => energyOf(bodies) / start))).toBeAtMost(1.01);
  }
});
