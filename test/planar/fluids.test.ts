import { buoyancy, World, wind } from 'hookean/2d';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, rootOf, run, trace } from '../support/motion.ts';
import { box, capsule, circle, offPlane, polygon, weightless } from './support.ts';

/** How high over the surface the centre of a unit circle floats with this share of it under. */
function freeboard(share: number): number {
  return rootOf((y) => share - (Math.acos(y) - y * Math.sqrt(1 - y * y)) / Math.PI, -1, 1);
}

const UNITS = [
  { unit: 1, up: 1 },
  { unit: 100, up: -1 },
];

test.each(UNITS.flatMap((units) => [500, 200, 850].map((density) => ({ ...units, density }))))(
  'things float by their areas: %o',
  ({ unit, up, density }) => {
    const world = new World({ gravity: [0, -g * unit * up] });
    const level = 3 * unit;
    world.addForce(buoyancy({ level, drag: 4 }));
    const at = (x) => [x * unit, level + 0.1 * unit * up];
    const height = ({ position }) => ((position.y - level) * up) / unit;
    const radius = 0.25 * unit;
    const disc = world.addParticle({ position: at(0), radius, mass: density * Math.PI * radius ** 2 });
    const wheel = world.addBody({ shape: circle(radius), position: at(3), density });
    const raft = world.addBody({ shape: box(2 * unit, 0.5 * unit), position: at(6), density });
    const log = world.addBody({ shape: capsule(radius, 2 * unit), position: at(10), angle: Math.PI / 2, density });
    run(world, 15);
    const share = density / 1000;
    expect(height(disc)).toBeNear(0.0025, 0.25 * freeboard(share));
    expect(height(wheel)).toBeNear(0.0025, 0.25 * freeboard(share));
    expect(height(raft)).toBeNear(0.0025, 0.5 * (0.5 - share));
    const under = (y) => 2 * 0.25 * (1 - y) + 0.25 ** 2 * (Math.acos(y) - y * Math.sqrt(1 - y * y));
    expect(height(log)).toBeNear(0.0025, 0.25 * rootOf((y) => share * under(-1) - under(y), -1, 1));
    expect(offPlane(world)).toBe(0);
  },
);

test('a plank rights itself, and a square of half density floats on a corner', () => {
  const world = new World();
  world.addForce(buoyancy());
  const plank = world.addBody({ shape: box(2, 0.2), angle: 1.2, density: 500 });
  const square = world.addBody({ shape: box(1), position: [5, 0], angle: 0.1, density: 500 });
  run(world, 30);
  expect(plank.angle).toBeNear(0.01, 0);
  expect(square.angle).toBeNear(0.01, Math.PI / 4);
});

test('the lift on a tilted wedge acts at the centre of the area that is under', () => {
  const world = new World({ timeStep: 1e-4 });
  world.addForce(buoyancy({ drag: 0 }));
  const wedge = world.addBody({ shape: polygon([0, -1, 4, 1, 0, 1]), density: 300 });
  world.step();
  // The triangle (0, −1), (2, 0), (0, 0) has area 1, and its centre is 2/3 to the left of the whole's.
  expect(wedge.velocity.y / 1e-4).toBeWithin(0.001, (1000 * g) / 1200 - g);
  expect(wedge.angularVelocity / 1e-4).toBeWithin(0.001, (-1000 * g * (2 / 3)) / ((1200 * (16 + 4)) / 18));
});

test('discs and plates fall at the terminal speeds of long cylinders and strips', () => {
  const world = new World();
  world.addForce(wind({ velocity: [0, 0] }));
  const disc = world.addParticle({ radius: 0.2, mass: 0.5 });
  const wheel = world.addBody({ shape: circle(0.2), position: [5, 0], mass: 0.5 });
  const plate = world.addBody({ shape: box(0.4, 0.01), position: [10, 0], mass: 0.5 });
  run(world, 4);
  const terminal = (coefficient) => -Math.sqrt((2 * 0.5 * g) / (1.225 * coefficient * 0.4));
  expect(disc.velocity.y).toBeWithin(0.005, terminal(1.17));
  expect(wheel.velocity.y).toBeWithin(0.005, terminal(1.17));
  expect(plate.velocity.y).toBeWithin(0.005, terminal(1.98));
});

test('a wind can be changed, and carries things off at its own speed', () => {
  const world = weightless();
  const air = world.addForce(wind({ velocity: [1, 0] }));
  const leaf = world.addBody({ shape: capsule(0.1, 0.3), mass: 0.001 });
  air.velocity = { x: -3, y: 4 };
  expect(air.velocity.toArray()).toEqual([-3, 4]);
  expect(trace(world, 10, () => leaf.velocity).at(-1)).toBeWithin(0.02, [-3, 4]);
});
