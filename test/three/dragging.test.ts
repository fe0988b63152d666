import { World } from 'hookean';
import { Grab, pick } from 'hookean/three';
import { IcosahedronGeometry, Ray, Vector3 } from 'three';
import { describe, test } from 'vitest';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { pressAndLetGo, SPACES } from '../support/walls.ts';
import { run, setUp } from './support.ts';

const rayAt = (x, y) => new Ray(new Vector3(x, y, 3), new Vector3(0, 0, -1));
const GRID = { origin: [-0.5, 1.5, 0], u: [1, 0, 0], v: [0, -1, 0], columns: 9, rows: 9 };
const census = (world) => [world.particles, world.springs, world.forces].map(({ length }) => length);

/** Each has a part at (0, 1, 0). */
const THINGS = {
  'a heavy box': (world) => world.addBody({ shape: { type: 'box', size: [1, 1, 1] }, position: [0.3, 0.8, -0.5] }),
  'a marble': (world) => world.addBody({ shape: { type: 'sphere', radius: 0.005 }, position: [0, 1, 0] }),
  'a point': (world) => world.addParticle({ position: [0, 1, 0] }),
  'a ball': (world) => world.addParticle({ position: [0, 1, 0], radius: 0.1, mass: 30 }),
  'a rope': (world) => world.addRope({ from: [-1, 1, 0], to: [1, 1, 0] }),
  'a cloth': (world) => world.addCloth({ grid: GRID }),
  'a soft body': (world) => world.addSoftBody({ box: { size: 0.3, cells: 4 }, position: [0, 1, 0] }),
};

function hold(binding, ray) {
  const grab = Grab.along(binding.world, ray);
  binding.beforeStep(() => grab.pull());
  return grab;
}

describe('a grab', () => {
  test.each(Object.keys(THINGS))(
    'carries %s to the pointer, less the sag of its spring, and leaves nothing',
    (name) => {
      const { world, binding } = setUp();
      const thing = THINGS[name](world);
      const before = census(world);
      const grab = hold(binding, rayAt(0, 1));
      expect(grab.target).toBe(thing);
      const start = grab.position;
      grab.aim(rayAt(2, 2));
      run(binding, 4);
      // The spring has 14 rad/s, and a palm that holds a vertex adds a fifth to the weight.
      const sag = (9.8 / 14 ** 2) * ('vertexCount' in thing ? 1.2 : 1);
      expect(grab.position).toBeNear(0.02, start.add([2, 1 - sag, 0]));
      grab.release();
      expect([grab.isHolding, census(world)]).toEqual([false, before]);
    },
  );

  test('cannot pull a body through the floor, or a cloth far past its length', () => {
    const { world, binding } = setUp();
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    const box = world.addBody({ shape: { type: 'box', size: [1, 1, 1] }, position: [5, 0.5, 0] });
    const cloth = world.addCloth({ grid: GRID, pins: [0, 1, 2, 3, 4, 5, 6, 7, 8] });
    hold(binding, rayAt(5, 0.5)).goal = [5, -100, 0.5];
    hold(binding, rayAt(0, 0.52)).goal = [0, 1.5, 100];
    run(binding, 3);
    expect(box.position.y).toBeAtLeast(0.49);
    expect(cloth.vertex(76).distanceTo([0, 1.5, 0])).toBeNear(0.03, 1);
    expect(cloth.vertex(76).z).toBeAtLeast(0.9);
  });

  test.each(Object.keys(THINGS))('lets go when %s is removed', (name) => {
    const { world, binding } = setUp();
    const thing = THINGS[name](world);
    const grab = hold(binding, rayAt(0, 1));
    run(binding, 0.1);
    thing.remove();
    run(binding, 0.1);
    expect([grab.isHolding, census(world)]).toEqual([false, [0, 0, 0]]);
  });
});

describe.each(Object.entries(SPACES['3D'].walls))('dragged hard into a %s', (_, wall) => {
  const link = (world, x) => world.addBody({ shape: { type: 'box', size: [0.2, 0.05, 0.05] }, position: [x, 1, 0] });
  /** With how far each may seem to enter, in m: a skin bulges beyond the cells that collide. */
  const CASES = [
    ...Object.entries(THINGS).map(([name, add]) => [name, add, 0.001]),
    ['a cloth that can tear', (world) => world.addCloth({ grid: { ...GRID, columns: 15 }, tearStrain: 0.5 }), 0.001],
    [
      'a soft ball',
      (world) => {
        const positions = new IcosahedronGeometry(0.15, 3).attributes.position.array;
        return world.addSoftBody({ mesh: { positions }, position: [0, 1, 0] });
      },
      0.01,
    ],
    [
      'a chain of bodies',
      (world) => {
        const links = [0, -0.2, -0.4, -0.6].map((x) => link(world, x));
        for (const i of [1, 2, 3]) {
          world.addJoint({ type: 'ball', a: links[i - 1], b: links[i], anchor: [0.1 - 0.2 * i, 1, 0] });
        }
        return links[0];
      },
      0,
    ],
  ];

  campaign(CASES, 3)('%s stays out, and comes away when it is let go', (_, add, allowed) => {
    // The further off the eye is, the harder the hand pulls: 6 weights, and 20.
    for (const [distance, goal] of [
      [3, [100, 1, 0]],
      [10, [100, -100, 0]],
    ]) {
      const world = new World();
      world.addBody({ type: 'static', shape: { type: 'plane' }, friction: 0.1 });
      world.addBody({ type: 'static', ...wall(1.2, 10) });
      const thing = add(world);
      const grab = Grab.along(world, new Ray(new Vector3(0, 1, distance), new Vector3(0, 0, -1)));
      grab.goal = goal;
      const { deepest, last } = pressAndLetGo(world, thing, { pull: () => grab.pull(), letGo: () => grab.release() });
      expect(deepest).toBeAtMost(1.2 + allowed);
      expect(deepest).toBeAtLeast('vertexCount' in thing ? 1.18 : 0.3);
      expect(last).toBeAtMost(0);
    }
  });
});

describe('pick', () => {
  test.each(['a point', 'a rope', 'a marble'])('finds %s within its slack, and not beyond it', (name) => {
    const { world } = setUp();
    const thing = THINGS[name](world);
    expect(pick(world, rayAt(0, 1.015), { angle: 0.008 })?.target).toBe(thing);
    expect(pick(world, rayAt(0, 1.015), { angle: 0, margin: 0.024 })?.target).toBe(thing);
    expect(pick(world, rayAt(0, 1.04), { angle: 0.008 })).toBeUndefined();
  });

  test.each(['a point', 'a cloth'])('does not find %s behind a wall, unless the wall is ignored', (name) => {
    const { world } = setUp();
    const thing = THINGS[name](world);
    const wall = world.addBody({ type: 'static', shape: { type: 'box', size: [9, 9, 0.1] }, position: [0, 0, 1] });
    expect(pick(world, rayAt(0, 1))).toBeUndefined();
    expect(pick(world, rayAt(0, 1), { ignore: [wall] }).target).toBe(thing);
    expect(pick(world, rayAt(0, 1), { ignore: [wall], filter: (found) => found !== thing })).toBeUndefined();
  });

  test('leaves pins alone', () => {
    const { world } = setUp();
    const cloth = world.addCloth({ grid: GRID, pins: [40] });
    world.addParticle({ position: [3, 1, 0], pinned: true });
    expect([pick(world, rayAt(0, 1)), pick(world, rayAt(3, 1))]).toEqual([undefined, undefined]);
    cloth.unpin(40);
    expect(pick(world, rayAt(0, 1)).vertex).toBe(40);
  });
});
