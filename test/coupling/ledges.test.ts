// A mesh has no inside, so a path through one face can seem to strike the back of the next.
import fc from 'fast-check';
import { World } from 'hookean';
import { World as PlanarWorld } from 'hookean/2d';
import { describe, test } from 'vitest';
import { randomFrom } from '../mesh/support.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { lowest, range, run } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';

/** A slippery step whose top ends at the origin. */
function stepOf(dimensions: number, overhang: number) {
  const world = dimensions === 3 ? new World() : new PlanarWorld();
  const positions = [-1, 1].flatMap((z) => [-2, 0, z, 0, 0, z, -overhang, -1, z]);
  const shape =
    dimensions === 3
      ? { type: 'mesh', positions, indices: [0, 3, 1, 1, 3, 4, 1, 4, 2, 2, 4, 5] }
      : { type: 'chain', points: [-2, 0, 0, 0, -overhang, -1] };
  world.addBody({ type: 'static', shape, friction: 0 });
  return world;
}

/** Each adds a thing that reaches `size` below its position. */
const LANDERS = {
  point: { size: 0, add: (world, options) => world.addParticle(options) },
  ball: {
    size: 0.02,
    add: (world, options) =>
      world.addBody({ ...options, shape: { type: world instanceof World ? 'sphere' : 'circle', radius: 0.02 } }),
  },
  box: {
    size: 0.1,
    add: (world, options) =>
      world.addBody({ ...options, shape: { type: 'box', size: options.position.map(() => 0.2) } }),
  },
};

describe.each([3, 2])('in %iD', (dimensions) => {
  const vector = (x: number, y: number) => [x, y, 0].slice(0, dimensions);

  test.each([0.5, 2, 7].flatMap((speed) => [0, 0.01, -1].map((overhang) => [speed, overhang])))(
    'a point that slides off a step at %s m/s flies on, where that overhangs by %s m',
    (speed, overhang) => {
      const world = stepOf(dimensions, overhang);
      const points = range(8).map((i) =>
        world.addParticle({ position: vector(-0.1 - i / 97, 1e-4), velocity: vector(speed, 0) }),
      );
      run(world, 0.05 + 0.18 / speed);
      for (const point of points) expect(point.velocity.x).toBeAtLeast(0.995 * speed);
    },
  );

  campaign(Object.keys(LANDERS), 3)('a %s that lands just short of the edge keeps its speed along the top', (kind) => {
    const { size, add } = LANDERS[kind];
    const property = fc.property(fc.nat(), (seed) => {
      const random = randomFrom(seed);
      const world = stepOf(dimensions, 0);
      const [speed, fall, time] = [1 + 9 * random(), seed % 3 ? 10 * random() : 0, 0.02 + 0.02 * random()];
      const position = vector(-0.01 - 0.04 * random() - speed * time, size + 1e-4 + fall * time);
      const thing = add(world, { position, velocity: vector(speed, -fall), restitution: (seed % 2) / 2 });
      run(world, 0.2);
      expect(thing.velocity.x).toBeAtLeast(0.99 * speed);
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

test.each([0.1, 0.4])('bouncing points stay on rough ground with cells of %s m', LONG, (cell) => {
  const [random, side] = [randomFrom(5), 60];
  const heights = range(side * side).map(() => 0.8 * cell * random());
  const positions = heights.flatMap((y, i) => [(i % side) * cell, y, Math.floor(i / side) * cell]);
  const indices = range(side * (side - 1))
    .filter((i) => i % side < side - 1)
    .flatMap((i) => [i, i + side, i + 1, i + 1, i + side, i + side + 1]);
  const world = new World();
  world.addBody({ type: 'static', friction: 0, shape: { type: 'mesh', positions, indices } });
  const points = range(3000).map(() =>
    world.addParticle({
      position: [30 * cell + random() - 0.5, 0.8 * cell + 0.1, 30 * cell + random() - 0.5],
      velocity: [16 * random() - 8, -10 * random(), 16 * random() - 8],
      restitution: 1,
    }),
  );
  run(world, 1 / 6);
  expect(lowest(points.map(({ position }) => position.y))).toBeAtLeast(0);
});
