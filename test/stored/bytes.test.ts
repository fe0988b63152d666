import { Worker } from 'node:worker_threads';
import { buoyancy, World } from 'hookean';
import { World as PlanarWorld } from 'hookean/2d';
import { describe, test } from 'vitest';
import { addScene, NAMES } from '../islands/scenes.ts';
import { ASKEW, ball, box, SOLID_NAMES, SOLIDS, terrain } from '../support/bodies.ts';
import { crowdedWorld, DIMENSIONS, groundedWorld, meddler } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { LIMITED, LONG_AND_LIMITED } from '../support/tags.ts';
import { oneOfEverything } from './everything.ts';
import { differences, meddledWorld } from './support.ts';
import { expectSameFuture, listenTo, twinOf } from './twins.ts';

const SEEDS = range(Number(process.env.HOOKEAN_SEEDS ?? 6));

function run(world, steps: number) {
  for (const _ of range(steps)) world.step();
  return world;
}

describe.each(DIMENSIONS)('a world from bytes in %iD', (dimensions) => {
  const at = (x, y = 0, z = 0) => [x, y, z].slice(0, dimensions);
  const crate = { type: 'box', size: at(0.5, 0.5, 0.5) };

  test('with one of everything looks the same, runs alike, and saves to the same file', () => {
    const world = oneOfEverything(dimensions);
    const twin = twinOf(world);
    const withoutHeights = (key, value) => (key === 'heights' ? value.map(Math.fround) : value);
    expect(differences(world, twin).filter((path) => !/shape\.(heights|positions)/.test(path))).toEqual([]);
    expectSameFuture([world, twin], 40);
    expect(JSON.stringify(twin, withoutHeights)).toBe(JSON.stringify(world, withoutHeights));
  });

  test.each(SEEDS)(
    'has the hashes, ids and events of the original under the same changes: seed %i',
    LONG_AND_LIMITED,
    (seed) => {
      const world = crowdedWorld(dimensions, seed);
      const heard = listenTo(world);
      const { change } = meddler(world, seed + 500);
      for (const round of range(3)) {
        for (const _ of range(4)) change();
        heard();
        const twin = twinOf(world);
        expectSameFuture([world, twin], 12, 10 * seed + round, [heard, listenTo(twin)]);
      }
    },
  );

  test.each(SEEDS)(
    'can be taken at every step, from a world that came from bytes: seed %i',
    LONG_AND_LIMITED,
    (seed) => {
      const [world, saved] = [meddledWorld(dimensions, seed), meddledWorld(dimensions, seed)];
      let twin = saved;
      for (const step of range(6)) {
        twin = twinOf(twin);
        saved.toBytes();
        expectSameFuture([world, saved, twin], 1, 10 * seed + step);
      }
    },
  );

  test('keeps locks, given mass properties, conveyors and changed shapes, and changes them alike', () => {
    const world = groundedWorld(dimensions);
    const parts = [
      { shape: crate, position: at(0.3, 0.1) },
      { shape: crate, ...(dimensions === 3 ? { rotation: ASKEW } : { angle: 7 }) },
    ];
    const options = [
      { lockRotation: true, gravityScale: 0.3 },
      { localCenterOfMass: at(0.1, -0.07), inertia: dimensions === 3 ? [1, 1.3, 2] : 1.3 },
      { type: 'static', surfaceVelocity: at(1) },
      { shape: { type: 'compound', parts }, localCenterOfMass: at(1 / 3) },
    ];
    const bodies = range(8).map((i) =>
      world.addBody({ shape: crate, position: at(0.1 * i, 0.3 + 0.8 * i), ...options[i % 4] }),
    );
    world.addSpring(bodies[1], bodies[3], { anchorA: bodies[1].toWorld(at(0.2, 0.1)) });
    bodies[0].shape = bodies[3].shape;
    const worlds = [world, twinOf(run(world, 40))];
    expectSameFuture(worlds, 10);
    for (const { bodies: own } of worlds) {
      own[1].shape = crate;
      own[2].localCenterOfMass = null;
      Object.assign(own[4], { mass: 7, position: at(0.1, 3) });
      own[2].mass = 50;
    }
    expectSameFuture(worlds, 20);
  });

  test('rolls back by its own snapshots, and can be taken after a restore', LONG_AND_LIMITED, () => {
    const world = meddledWorld(dimensions, 100);
    const worlds = [world, twinOf(world)];
    const snapshots = worlds.map((each) => each.snapshot());
    expectSameFuture(worlds, 10, 1);
    for (const [i, each] of worlds.entries()) each.restore(snapshots[i]);
    expectSameFuture([...worlds, twinOf(world)], 10, 2);
  });

  test('has jointed sleepers that wake alike when they are struck in the middle of a step', () => {
    const world = groundedWorld(dimensions);
    const links = range(8).map((i) => world.addBody({ shape: crate, position: at(0.6 * i, 0.25) }));
    for (const i of range(7)) {
      const type = dimensions === 3 ? 'ball' : 'hinge';
      world.addJoint({ type, a: links[i], b: links[i + 1], anchor: at(0.6 * i + 0.3, 0.25), breakForce: 1e9 });
    }
    run(world, 90);
    expect(links.every(({ sleeping }) => sleeping)).toBe(true);
    world.addBody({ shape: crate, position: at(1.1, 1.5), velocity: at(0, -3) });
    expectSameFuture([world, twinOf(run(world, 2))], 40);
    expect(links[2].sleeping).toBe(false);
  });

  test('reports the end of a touch with a thing that was removed just before, and no touch anew', () => {
    const world = groundedWorld(dimensions);
    const [, gone] = range(2).map((i) => world.addBody({ shape: crate, position: at(i, 0.25), userData: { i } }));
    listenTo(world);
    run(world, 3);
    gone.remove();
    const twin = twinOf(world);
    const heard = listenTo(twin);
    twin.step();
    expect(heard()).toEqual([
      ['separate', ['body', gone.id, true, { i: 1 }], ['body', 1, false, undefined], null, null, null, null],
    ]);
  });

  test("has parts with their own surfaces, sensors and userData, and each body's contacts", () => {
    const world = groundedWorld(dimensions);
    world.addParticle({ surface: 'gone' }).remove();
    world.bodies[0].surface = 'ice';
    world.setContact('ice', 'felt', { friction: 0.01 });
    const userData = { hits: new Set([1]) };
    const parts = [
      { shape: crate, surface: 'felt', userData },
      { shape: crate, position: at(0.6), sensor: true },
    ];
    const sled = world.addBody({
      shape: { type: 'compound', parts },
      position: at(0, 0.25),
      velocity: at(2),
      userData,
    });
    world.addBody({ type: 'static', shape: crate, position: at(1, 0.7) });
    const heard = listenTo(world);
    run(world, 3);
    heard();
    const twin = twinOf(world);
    const copy = twin.bodies[1];
    expect([copy.userData, copy.shape.parts[0].userData === copy.userData]).toEqual([userData, true]);
    const [own, copied] = [sled, copy].map(({ contacts }) => contacts.map(({ other, ...rest }) => [other.id, rest]));
    expect([copied, own.length > 0]).toEqual([own, true]);
    expectSameFuture([world, twin], 40, undefined, [heard, listenTo(twin)]);
  });

  test('keeps what the stored form rounds or fills in: the time owed, and a maxSteps that follows timeStep', () => {
    const world = groundedWorld(dimensions);
    world.advance(1 / 60 - 1e-12);
    const twin = twinOf(world);
    for (const each of [world, twin]) each.timeStep = 1e-3;
    expect([twin.maxSteps, twin.advance(0.1), twin.alpha]).toEqual([250, world.advance(0.1), world.alpha]);
  });

  test('has its userData, with numbers and strings that look like the marks of the format', () => {
    const world = groundedWorld(dimensions);
    const userData = {
      numbers: [1e-5, 2e-5, -0, NaN, -Infinity, 2 ** 53, 1e-320, 0.1, 1 / 3, -1e-4],
      strings: ['Infinity', "'NaN", '\ud800', '\ufeff é 🙂', '"\\'],
      arrays: [Float32Array.of(0.1, -0), Float64Array.of(0.1), Float64Array.of(0.5), Uint32Array.of(2 ** 32 - 1)],
      others: [Int8Array.of(-1), BigInt64Array.of(-5n), new Map([[1, new Set([2])]]), new Float32Array(0), {}, []],
      7: JSON.parse('{ "__proto__": 0.123456, "": null }'),
    };
    userData.self = userData;
    world.bodies[0].userData = userData;
    const copy = twinOf(world).bodies[0].userData;
    expect(copy).toEqual(userData);
    expect([copy.self === copy, Object.entries(copy[7])[0]]).toEqual([true, ['__proto__', 0.123456]]);
  });

  test('gives bytes that do not grow from one generation to the next, nor keep what has been removed', LIMITED, () => {
    let world = crowdedWorld(dimensions, 3);
    const { length } = world.toBytes();
    for (const _ of range(5)) world = twinOf(world);
    expect(world.toBytes().length).toBeLessThan(1.02 * length);

    const emptied = groundedWorld(dimensions);
    const bodies = range(400).map((i) =>
      emptied.addBody({ shape: crate, position: at(0.7 * i, 0.25), velocity: at(1) }),
    );
    const full = run(emptied, 3).toBytes().length;
    for (const body of bodies) body.remove();
    expect(run(emptied, 1).toBytes().length).toBeLessThan(full / 10);
  });
});

test.each(NAMES)('%s runs on alike from bytes', (name) => {
  const world = groundedWorld(3);
  addScene(world, name, 0);
  expectSameFuture([world, twinOf(run(world, 12))], 12);
});

test('every shape tumbles alike over a mesh and a heightfield, in water, after other scenery has gone', () => {
  const world = new World();
  const gone = world.addBody({ type: 'static', shape: terrain(8, 33) });
  const hills = terrain(8, 17, (x, z) => 0.2 * Math.sin(2 * x) * Math.cos(z));
  const { positions, indices } = world.addBody({ type: 'static', shape: hills }).shape;
  world.addBody({ type: 'static', shape: { type: 'mesh', positions, indices }, position: [0, 0, 8] });
  gone.remove();
  world.addForce(buoyancy({ level: 0.3, density: 300 }));
  for (const [i, name] of SOLID_NAMES.entries()) {
    for (const z of [0, 8]) world.addBody({ ...SOLIDS[name](0.5), position: [0.7 * i - 3, 0.8, z], rotation: ASKEW });
  }
  const worlds = [world, twinOf(run(world, 22))];
  expectSameFuture(worlds, 10);
  for (const each of worlds) {
    for (const body of each.bodies.slice(2))
      Object.assign(body, { mass: 40, position: body.position.add([0, 0.1, 0]) });
    each.bodies[0].remove();
    each.addBody({ type: 'static', shape: terrain(8, 20) });
  }
  expectSameFuture(worlds, 15);
});

test('2D planes that share their options can be removed one by one', () => {
  const world = new PlanarWorld();
  const { shape } = world.addBody({ type: 'static', shape: { type: 'plane', normal: [0.1, 1] } });
  for (const y of [-1, -2]) world.addBody({ type: 'static', shape, position: [0, y] });
  world.addBody({ shape: { type: 'circle', radius: 0.1 }, position: [0, 0.1] });
  const worlds = [world, twinOf(world)];
  for (const _ of range(2)) {
    for (const each of worlds) {
      each.bodies[0].remove();
      each.addBody({ shape: { type: 'box', size: [0.2, each.time + 0.1] }, position: [2, 1] });
    }
    expectSameFuture(worlds, 30);
  }
});

test('a pile in mid-collision has the same hash at every step in another thread', async () => {
  const world = groundedWorld(3);
  for (const i of range(60)) {
    const position = [0.45 * (i % 3), 0.3 + 0.12 * i, 0.45 * (i % 4)];
    world.addBody({ shape: i % 2 ? box(0.3, 0.2, 0.4) : ball(0.15), position, rotation: ASKEW, restitution: 0.3 });
  }
  const bytes = run(world, 45).toBytes();
  const code = `
    const { parentPort, workerData: { bytes, entry } } = require('node:worker_threads');
    require('tsx/cjs');
    const world = require(entry).World.fromBytes(bytes);
    parentPort.postMessage(Array.from({ length: 60 }, () => (world.step(), world.hash())));`;
  const entry = new URL('../../src/index.ts', import.meta.url).pathname;
  const worker = new Worker(code, { eval: true, workerData: { bytes, entry }, transferList: [bytes.buffer] });
  const hashes = await new Promise((resolve, reject) => worker.on('message', resolve).on('error', reject));
  expect(hashes).toEqual(range(60).map(() => run(world, 1).hash()));
}, 120_000);
