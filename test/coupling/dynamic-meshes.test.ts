import { Quat, World } from 'hookean';
import { TorusGeometry } from 'three';
import { describe, test } from 'vitest';
import { lathe } from '../../scenes/lathe.ts';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, run, trace, weightless } from '../support/motion.ts';
import { lengthOf, level, pointsOf } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';
import { LONG } from '../support/tags.ts';
import { addHammock } from './support.ts';

/** A cup whose floor is at 0.05 of its size, and whose rim is at 0.5. */
function cup(size: number) {
  const profile = [
    [0, 0],
    [0.45, 0],
    [0.5, 0.5],
    [0.45, 0.5],
    [0.4, 0.05],
    [0, 0.05],
  ];
  return {
    type: 'mesh',
    ...lathe(
      profile.map(([radius, y]) => [radius * size, y * size]),
      12,
    ),
  };
}

const FILLINGS = {
  cloth: (world, size, options) =>
    world.addCloth({ grid: level(0.4 * size, 8, [-0.2 * size, 0.6 * size, -0.2 * size]), ...options }),
  rope: (world, size, options) =>
    world.addRope({
      from: [-0.25 * size, 0.6 * size, 0],
      to: [0.25 * size, 0.65 * size, 0],
      mass: 0.2 * size ** 3,
      ...options,
    }),
  'soft body': (world, size, options) =>
    world.addSoftBody({
      box: { size: 0.25 * size, cells: 3 },
      position: [0, 0.7 * size, 0],
      material: { young: 5e4 * size },
      ...options,
    }),
};

describe.each(Object.entries(FILLINGS))('a %s', (_, fill) => {
  test.each([0.3, 1, 20])('comes to rest on the floor of a dynamic cup of %f m', (size) => {
    const world = new World();
    addFloor(world);
    const body = world.addBody({ shape: cup(size), mass: 10 * size ** 3 });
    const thing = fill(world, size);
    const start = world.energy().total;
    expect(highest(trace(world, 2 * Math.sqrt(size), () => world.energy().total))).toBeAtMost(1.001 * start);
    expect(lowest(pointsOf(thing.positions).map(({ y }) => y))).toBeNear(0.005 * size, 0.053 * size);
    expect(body.position.y).toBeNear(0.002 * size, 0);
  });

  test.each([2, 20])(
    'thrown at %f m/s into a free, spinning cup shares its momentum and does not pass through',
    (speed) => {
      const world = weightless();
      const body = world.addBody({ shape: cup(1), mass: 2, angularVelocity: [0, 3, 0] });
      const thing = fill(world, 1, { velocity: [0, -speed, 0] });
      const [momentum, { total }] = [world.momentum(), world.energy()];
      const heights = trace(world, 1 / speed, () =>
        lowest(
          pointsOf(thing.positions).map((point) => body.rotation.conjugate().rotate(point.subtract(body.position)).y),
        ),
      );
      expect(lowest(heights)).toBeAtLeast(0.045);
      expect(body.velocity.y).toBeAtMost((0.8 * momentum.y) / (2 + thing.mass));
      expect(world.momentum()).toBeNear(1e-3 * momentum.length(), momentum);
      expect(world.energy().total).toBeAtMost(total);
    },
  );
});

function ring(radius: number) {
  const { attributes, index } = new TorusGeometry(radius, radius / 5, 8, 16);
  return { type: 'mesh', positions: attributes.position.array, indices: index.array };
}

test.each([0.05, 0.5])('a ring of %f kg hangs on the rope that runs through it', (mass) => {
  const world = new World();
  const rope = world.addRope({ from: [-0.5, 0, 0], to: [0.5, 0, 0], length: 1, mass: 0.1, pins: [0, 20] });
  const body = world.addBody({ shape: ring(0.1), rotation: Quat.fromEuler(0, Math.PI / 2, 0), mass, damping: 2 });
  run(world, 3);
  expect(body.position.y - lowest(pointsOf(rope.positions).map(({ y }) => y))).toBeNear(0.01, -0.075);
});

test.each([2, 10, 50])('a ring of %f kg does not stretch the slack rope that it hangs on', (mass) => {
  const world = new World();
  const rope = world.addRope({ from: [-1, 0, 0], to: [1, 0, 0], length: 2.1, mass: 0.1, pins: [0, 20] });
  const position = rope.vertex(10).add([0.03, -0.06, 0]);
  const body = world.addBody({ shape: ring(0.1), rotation: Quat.fromEuler(0, Math.PI / 2, 0), mass, position });
  run(world, 2);
  expect(lengthOf(rope)).toBeWithin(0.005, 2.1);
  // The rope is two straight halves.
  expect(body.position.y).toBeNear(0.03, -Math.sqrt(1.05 ** 2 - 1) - 0.075);
});

test('a hammock catches a tumbling ring of 10 times its mass', LONG, () => {
  const world = new World();
  const cloth = addHammock(world, 12);
  const { center } = cloth;
  const body = world.addBody({
    shape: ring(0.12),
    position: center.add([0, 0.3, 0]),
    angularVelocity: [3, 1, 0],
    mass: 2,
  });
  const start = world.energy().total;
  expect(highest(trace(world, 2, () => world.energy().total))).toBeAtMost(start + 0.01 * 2 * g);
  expect(body.position.y).toBeNear(0.2, center.y - 0.2);
});
