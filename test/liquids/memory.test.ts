import { describe, test } from 'vitest';
import { contextOf, stateOf } from '../hard-use/kinds.ts';
import { withRoom } from '../hard-use/room.ts';
import { DIMENSIONS } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { range, run } from '../support/motion.ts';
import { splash } from '../support/splash.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  test.each<[string, (scene) => unknown]>([
    ['addLiquid', ({ world, at }) => world.addLiquid({ bounds: { min: at(), max: at(1, 1, 1) } })],
    ['fill', ({ water, at, box }) => water.fill({ shape: box(1), position: at(0.5, 1) })],
    ['mesh', ({ water }) => water.mesh],
    ['pressureAt', ({ water, at }) => water.pressureAt(at(0.1, 0.1, 0.1))],
    ['raycast', ({ world, at }) => world.raycast({ origin: at(0.1, 2, 0.2), direction: at(0, -1) })],
  ])('wherever memory runs out in %s, it is refused and the world runs on as it would have', (_name, call) => {
    // Not `toJSON`, which puts back only the memory below the allocator's mark.
    const sequel = ({ world, water }) => {
      const before = world.hash();
      world.step();
      return [before, world.hash(), water.mesh];
    };
    const expected = sequel(splash(dimensions));
    const scene = splash(dimensions);
    const { world } = scene;
    const snapshot = world.snapshot();
    for (let bytes = 0; ; bytes += 16 * Math.ceil((bytes + 1) / 40)) {
      world.restore(snapshot);
      try {
        withRoom(world, bytes, () => call(scene));
        expect(bytes).toBeAtLeast(16);
        return;
      } catch (error) {
        expect([error.code, error.message], `${bytes} bytes`).toEqual(['limit', expect.stringContaining('2 GB')]);
      }
      expect(sequel(scene), `${bytes} bytes`).toEqual(expected);
    }
  });

  test('a step that runs out of memory for a new fill is undone, and can be taken again', () => {
    const refilled = () => {
      const scene = splash(dimensions);
      run(scene.world, 0.1);
      scene.water.fill({ shape: scene.box(1), position: scene.at(0.5, 1.2) });
      return scene.world;
    };
    const twin = refilled();
    twin.step();
    for (let bytes = 4096; ; bytes *= 2) {
      const world = refilled();
      const before = stateOf(world);
      try {
        withRoom(world, bytes, () => world.step());
        expect(bytes).toBeAtLeast(8192);
        return;
      } catch (error) {
        expect([error.code, stateOf(world)], `${bytes} bytes`).toEqual(['limit', before]);
      }
      world.step();
      expect(world.energy().total).toBeWithin(1e-3, twin.energy().total);
    }
  });

  test('a tap over a drain leaves memory level', () => {
    const { world, water, float, tap } = splash(dimensions, undefined, { open: ['left', 'right'] });
    float.remove();
    tap.radius = 0.1;
    const { kernel } = contextOf(world);
    const flow = () => {
      for (const _ of range(20)) {
        run(world, 0.1);
        void water.mesh;
      }
      return kernel.usedBytes();
    };
    flow();
    expect(flow()).toBe(flow());
  });

  test('a tap that is left running stops when the bounds are full', () => {
    const { world, water, tap } = splash(dimensions, 0.2);
    tap.radius = 0.3;
    run(world, 6);
    expect(water.volume()).toBeWithin(0.01, dimensions === 3 ? 0.4 : 1);
    expect(Math.max(...water.velocities.map(Math.abs))).toBeAtMost(2);
  });

  test('bounds 100 times as long take no more memory', () => {
    const [small, large] = [1, 100].map((side) => {
      const { world } = splash(dimensions, 0.125, {
        bounds: { min: [0, 0, 0].slice(0, dimensions), max: [side, side, side].slice(0, dimensions) },
      });
      run(world, 0.1);
      return contextOf(world).kernel.usedBytes();
    });
    expect(large).toBeAtMost(1.1 * small);
  });
});
