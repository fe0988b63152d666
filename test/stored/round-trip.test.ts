import { World } from 'hookean';
import { World as PlanarWorld } from 'hookean/2d';
import { SphereGeometry } from 'three';
import { describe, test } from 'vitest';
import { campaign } from '../support/campaign.ts';
import { DIMENSIONS, meddler } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { LIMITED } from '../support/tags.ts';
import { oneOfEverything } from './everything.ts';
import { differences, FIELDS, meddledWorld, reloaded } from './support.ts';

const SEEDS = range(Number(process.env.HOOKEAN_SEEDS ?? 12));

/** The hash after each of some frames, with a change before each. */
function play(world, seed: number): string[] {
  const { change } = meddler(world, seed);
  return range(8).map(() => {
    change();
    world.advance(0.02);
    return world.hash();
  });
}

function expectRoundTrip(world) {
  const file = world.toJSON();
  const loaded = reloaded(world);
  expect(differences(world, loaded)).toEqual([]);
  expect(loaded.toJSON()).toStrictEqual(file);
  expect(JSON.parse(JSON.stringify(file))).toStrictEqual(file);
}

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const worlds = [
    ['one of everything', () => oneOfEverything(dimensions)],
    ...SEEDS.map((seed) => [`random world ${seed}`, () => meddledWorld(dimensions, seed)]),
  ];

  campaign(worlds, 13)('%s looks the same when loaded, and saves to the same file', LIMITED, (_name, make) => {
    expectRoundTrip(make());
  });

  campaign(worlds.slice(0, 5), 5)(
    '%s is not changed by saving, and two loads of it run alike to the bit',
    LIMITED,
    (_name, make) => {
      const [saved, untouched] = [make(), make()];
      const file = saved.toJSON();
      expect(play(saved, 1)).toEqual(play(untouched, 1));
      const [first, second] = [file, JSON.stringify(file)].map((data) =>
        saved.constructor.fromJSON(data, { fields: FIELDS }),
      );
      expect(play(first, 2)).toEqual(play(second, 2));
    },
  );

  test('a world that has been rolled back saves as it did then', () => {
    const world = meddledWorld(dimensions, 3);
    const [file, snapshot] = [world.toJSON(), world.snapshot()];
    world.setContact('tar', 'felt', { friction: 2 });
    play(world, 4);
    world.restore(snapshot);
    expect(world.toJSON()).toStrictEqual(file);
  });
});

function globe() {
  const { attributes, index } = new SphereGeometry(0.2, 12, 8);
  // The last vertex is in no triangle.
  return { positions: [...attributes.position.array, 9, 9, 9], indices: index.array };
}

test('a skin that is held at many points, some of them moved or on a body, comes back the same', () => {
  const world = new World();
  const ball = world.addSoftBody({ mesh: globe(), resolution: 3, position: [1e4, 2, 0], pins: range(30).reverse() });
  const weight = world.addBody({
    shape: { type: 'hull', points: [0, 0, 0, 0.1, 0, 0, 0, 0.1, 0, 0, 0, 0.1] },
    position: [1e4, 1.6, 0],
  });
  for (const vertex of [100, 101, 110]) ball.attach(vertex, weight);
  world.advance(0.1);
  ball.moveVertex(20, ball.vertex(20).add([0, 0.01, 0]));
  expectRoundTrip(world);
});

test('a balloon with seams comes back the same before its first step, in flight and once it has burst', () => {
  const world = new World({ substeps: 20, integrator: 'rk4' });
  const balloon = world.addCloth({ mesh: globe(), pressure: 100, lift: 1, angularVelocity: [0, 1, 0] });
  for (const change of [() => {}, () => world.advance(0.1), () => balloon.cut(39), () => world.step()]) {
    change();
    expectRoundTrip(world);
  }
  expect(reloaded(world).cloths[0].pressure).toBe(0);
});

test.each([
  { type: 'circle', radius: 60 },
  { type: 'capsule', radius: 0.01, height: 0.2 },
  { type: 'polygon', points: [100, 0, 103, 0, 103, 0.2, 100.2, 0.2, 100.2, 3, 100, 3] },
])('a turned soft $type in 2D comes back the same, with few cells and with many', (shape) => {
  const world = new PlanarWorld();
  for (const cells of [1, 1000]) world.addSoftBody({ shape, cells, angle: 2, position: [cells, 0], pins: [0] });
  world.step();
  expectRoundTrip(world);
});
