// A liquid's state is whole: reading does not change it, and snapshots, bytes and JSON carry all of it.
import { describe, test } from 'vitest';
import { differences, packageOf, reloaded } from '../stored/support.ts';
import { expectSameFuture, listenTo, twinOf } from '../stored/twins.ts';
import { crowdedWorld, DIMENSIONS } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { run, trace } from '../support/motion.ts';
import { splash } from '../support/splash.ts';
import { expectRefusal } from '../support/state.ts';
import { LIMITED } from '../support/tags.ts';

const hashesOver = (world, seconds: number): string[] => trace(world, seconds, () => world.hash());

/** All that can be read of it. */
function viewOf({ world, water, at }) {
  const ray = world.raycast({ origin: at(0.1, 2, 0.2), direction: at(0, -1) });
  return [[...water.positions], [...water.velocities], water.mesh, water.pressureAt(at(0.1, 0.05, 0.2)), ray.distance];
}

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  /** The wave has just lifted the box. */
  function midSplash(options = {}) {
    const scene = splash(dimensions, undefined, options);
    run(scene.world, 0.4);
    return scene;
  }

  test.each<[string, (scene) => unknown]>([
    ['mesh', ({ water }) => water.mesh],
    ['pressureAt', ({ water, at }) => water.pressureAt(at(0.1, 0.05, 0.2))],
    ['positions and velocities', ({ water }) => [water.positions, water.velocities]],
    ['a ray', ({ world, at }) => world.raycast({ origin: at(0.1, 2, 0.2), direction: at(0, -1) })],
    ['every hit of a ray', ({ world, at }) => world.raycastAll({ origin: at(-1, 0.1, 0.2), direction: at(1) })],
    ['totals', ({ world }) => [world.energy(), world.momentum(), world.angularMomentum()]],
    ['stored forms', ({ world }) => [world.toJSON(), world.toBytes(), world.snapshot()]],
  ])('reading %s changes no bit of later steps, through edits too', (_name, read) => {
    const [watched, plain] = [read, () => {}].map((look) => {
      const scene = splash(dimensions);
      const { world, water, float, at, box } = scene;
      const edits = {
        10: () => Object.assign(float, { position: at(0.3, 0.2, 0.2) }),
        15: () => world.addBody({ type: 'static', shape: box(0.2), position: at(0.1, 0.1, 0.2) }),
        20: () => water.fill({ shape: box(0.2), position: at(0.5, 0.8, 0.2) }),
        25: () => world.explode({ position: at(0.5, 0.1, 0.2), impulse: 1, radius: 0.3 }),
        30: () => float.remove(),
      };
      look(scene);
      let step = 0;
      return trace(world, 0.6, () => {
        look(scene);
        edits[step++]?.();
        return world.hash();
      });
    });
    expect(watched).toEqual(plain);
  });

  test('what is read after an edit does not depend on what was read before it', () => {
    const [watched, plain] = [viewOf, () => {}].map((look) => {
      const scene = midSplash();
      look(scene);
      scene.water.fill({ shape: scene.box(0.2), position: scene.at(0.1, 0.8, 0.2) });
      return viewOf(scene);
    });
    expect(watched).toEqual(plain);
  });

  test('the hash tells apart liquids that differ only in a particle’s speed, or in a source’s progress', () => {
    const hashes = [
      () => {},
      (things) => things.at(-2).velocities.splice(0, 1, 9),
      (things) => things.at(-1).tried++,
    ].map((change) => {
      const file = JSON.parse(JSON.stringify(midSplash().world));
      change(file.things);
      const world = packageOf(dimensions).World.fromJSON(file);
      run(world, 0.1);
      return world.hash();
    });
    expect(new Set(hashes).size).toBe(3);
  });

  describe.each([{}, { material: 'honey' }, { open: 'right' }])('in mid-splash with %o', (options) => {
    test('a restore undoes steps, fills and removals, and the world runs again bit for bit', () => {
      const scene = midSplash(options);
      const { world, water, tap, float, at, box } = scene;
      const [snapshot, view] = [world.snapshot(), viewOf(scene)];
      const expected = hashesOver(world, 0.3);
      water.fill({ shape: box(1), position: at(0.5, 1) });
      const later = water.addSource({ position: at(0.5, 0.5, 0.2) });
      for (const thing of [tap, float]) thing.remove();
      world.step();
      viewOf(scene);
      world.restore(snapshot);
      expect([water.sources, later.removed]).toEqual([[tap], true]);
      expect(viewOf(scene)).toEqual(view);
      expect(hashesOver(world, 0.3)).toEqual(expected);
    });

    test('a world from bytes reads the same, and has the same future', () => {
      const scene = midSplash(options);
      const twin = twinOf(scene.world);
      expect(viewOf({ ...scene, world: twin, water: twin.liquids[0] })).toEqual(viewOf(scene));
      expect(twin.liquids[0].sources.map(({ id }) => id)).toEqual([scene.tap.id]);
      const worlds = [scene.world, twin];
      expectSameFuture(worlds, 20, undefined, worlds.map(listenTo));
    });

    test('a world from JSON looks the same, is saved the same, and runs on alike', () => {
      const { world, water, float, at } = midSplash(options);
      const loaded = reloaded(world);
      const [copy] = loaded.liquids;
      expect(differences(world, loaded)).toEqual([]);
      expect(JSON.stringify(loaded)).toBe(JSON.stringify(world));
      expect(copy.pressureAt(at(0.1, 0.05, 0.2))).toBeWithin(1e-3, water.pressureAt(at(0.1, 0.05, 0.2)));
      for (const each of [world, loaded]) run(each, 0.1);
      expect(loaded.bodies[1].position).toBeNear(0.005, float.position);
      expect(loaded.energy().total).toBeWithin(0.02, world.energy().total);
      expect(copy.count).toBeWithin(0.01, water.count);
    });
  });

  test.each([1, 2, 3])(
    'among random things and changes (seed %i), bytes and a snapshot have the same future',
    LIMITED,
    (seed) => {
      const world = crowdedWorld(dimensions, seed);
      const at = (x, y) => [x, y, x].slice(0, dimensions);
      const water = world.addLiquid({ bounds: { min: at(-0.7, 0), max: at(0.7, 2) }, cellSize: 0.2 });
      water.fill({ shape: { type: 'box', size: at(1, 0.8) }, position: at(0, 0.5) });
      water.addSource({ position: at(0, 1.5), radius: 0.1 });
      run(world, 0.1);
      const snapshot = world.snapshot();
      const twin = twinOf(world);
      run(world, 0.1);
      world.restore(snapshot);
      expectSameFuture([world, twin], 25, seed);
      expect(world.energy().total).toSatisfy(Number.isFinite);
    },
  );

  test.each<[string, (liquid, source) => unknown]>([
    ['positions', (liquid) => liquid.positions.pop()],
    ['velocities', (liquid) => liquid.velocities.splice(0, 1, 'NaN')],
    ['count', (liquid) => liquid.positions.splice(0, 1, 1e6)],
    ['count', (liquid) => Object.assign(liquid, { count: 1e9 })],
    ['cellSize', (liquid) => Object.assign(liquid, { cellSize: 0 })],
    ['liquid', (_, source) => Object.assign(source, { liquid: 0 })],
  ])('a file with a bad %s is refused by that name', (named, spoil) => {
    const file = JSON.parse(JSON.stringify(splash(dimensions).world));
    spoil(...file.things.slice(-2));
    expect(() => packageOf(dimensions).World.fromJSON(file)).toThrow(
      expect.objectContaining({ name: 'HookeanError', message: expect.stringContaining(named) }),
    );
  });

  test('a removed liquid takes its sources with it, and leaves the forces that named it', () => {
    const { world, water, tap } = midSplash();
    const force = world.addForce(packageOf(dimensions).drag({ linear: 1 }), { on: [water] });
    const snapshot = world.snapshot();
    const expected = hashesOver(world, 0.1);
    water.remove();
    world.step();
    expectRefusal(() => tap.radius, 'removed', 'radius');
    expect([world.liquids, force.removed]).toEqual([[], false]);
    world.restore(snapshot);
    expect(hashesOver(world, 0.1)).toEqual(expected);
  });
});
