// `stats.work` stands for time here, since it is the same on every machine. `npm run bench -- costs` times these scenes.
import { Quat, World } from 'hookean';
import { describe, test } from 'vitest';
import { randomSource } from '../../scenes/random.ts';
import { box as cube, cylinder } from '../support/bodies.ts';
import { DIMENSIONS, groundedWorld } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { highest, range, run, trace } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';
import { LONG } from '../support/tags.ts';
import { builderFor } from './scenes.ts';

function awakeScene(dimensions: number) {
  return builderFor(Object.assign(groundedWorld(dimensions), { sleep: false }), 0);
}

const workOver = (world, seconds: number): number[] => trace(world, seconds, () => world.stats.work);
const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  test('beads cost under twice as much on a slab that can move', () => {
    const [fixed, free] = ['static', 'dynamic'].map((type) => {
      const { world, body, box, particle, at } = awakeScene(dimensions);
      body(box(16, 0.1, 2), at(0, 0.05), { type });
      for (const i of range(300)) particle(at(0.05 * i - 7.5, 0.12), { radius: 0.02, mass: 0.01 });
      run(world, 1);
      return highest(workOver(world, 0.5));
    });
    expect(free / fixed).toBeAtMost(2);
  });

  test('one coin among many particles does not double the worst step', LONG, () => {
    const [without, withCoin] = [false, true].map((hasCoin) => {
      const { world, body, box, particle, at, random } = awakeScene(dimensions);
      const width = dimensions === 3 ? 20 : 200;
      for (const _ of range(1000)) particle(at(width * random(), 1 + 5 * random(), 20 * random()), { radius: 0.05 });
      if (hasCoin) body(box(0.024, 0.002, 0.024), at(0.1, 5.5, 0.1), { density: 8000 });
      return highest(workOver(world, 2));
    });
    expect(withCoin / without).toBeAtMost(2);
  });

  test.each([20, 100, 1000])('%i kg dropped on ten 1 kg boxes costs no step five times the median', (mass) => {
    const { world, body, box, at } = awakeScene(dimensions);
    for (const i of range(10)) body(box(0.5), at(0, 0.25 + 0.5 * i), { mass: 1 });
    body(box(0.5), at(0, 5.75), { mass });
    const work = workOver(world, 3);
    expect(highest(work) / median(work)).toBeAtMost(5);
  });

  test('the statistics count what a step has met', () => {
    const { world, body, box, ball, particle, at, vector } = awakeScene(dimensions);
    expect(Object.values(world.stats)).toEqual(range(8).fill(0));
    for (const i of range(3)) body(box(1), at(0, 0.5 + i));
    particle(at(5, 9));
    body(ball(0.5), at(10, 0.51), { velocity: vector(0, -3), restitution: 1 });
    world.substeps = 12;
    world.step();
    expect(world.stats).toMatchObject({ awake: 5, islands: 3, impacts: 1, substeps: 12, limiterActs: 0 });
    expect(world.stats.contacts).toBeNear(0.5, 3.5);
    expect(() => Object.assign(world.stats, { awake: 0 })).toThrow(TypeError);
  });
});

test('small bodies that rest alone take no more substeps than large ones', () => {
  const [small, large] = [0.005, 1].map((size) => {
    const world = new World({ sleep: false });
    addFloor(world);
    const body = world.addBody({ shape: cube(size), position: [0, size, 0] });
    run(world, 2);
    expect(body.position.y).toBeWithin(0.001, size / 2);
    return world.stats.substeps;
  });
  expect(small).toBe(large);
});

test('a heap of coins that lands takes a few impacts for each coin in a step', () => {
  const world = new World();
  addFloor(world);
  const random = randomSource(1);
  for (const i of range(50))
    world.addBody({
      shape: cylinder(0.012, 0.002),
      position: [0.05 * random(), 0.05 + 0.03 * i, 0.05 * random()],
      rotation: Quat.fromEuler(6 * random(), 6 * random(), 6 * random()),
    });
  expect(highest(trace(world, 1, () => world.stats.impacts))).toBeAtMost(4 * 50);
});
