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
    ['step', ({ world }) => world.step()],
  ])('wherever memory runs out in %s, it is refused and the world runs on as it would have', (_name, call) => {
    const sequel = ({ world, water }) => {
      const before = stateOf(world);
      world.step();
      return [before, stateOf(world), water.mesh];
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
