import { Liquid } from 'hookean/react';
import { createRef } from 'react';
import { Box3 } from 'three';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { h, MODES, setUp } from './support.ts';

/** Its arrays are new in each render, as those of JSX are. */
const pond = (props, ...children) =>
  h(
    Liquid,
    {
      bounds: { min: [0, 0, 0], max: [1, 1, 1] },
      cellSize: 0.125,
      fill: { shape: { type: 'box', size: [1, 0.25, 1] }, position: [0.5, 0.125, 0.5] },
      ...props,
    },
    ...children,
  );
const tap = (speed, x = 0.5) => ({ position: [x, 0.6, 0.5], velocity: [0, -speed, 0], radius: 0.15 });
const meshesOf = (app) => app.state().scene.getObjectsByProperty('isMesh', true);

test.each(MODES)('%s, it is filled once, steps with no render, and leaves nothing behind', async (_, Mode) => {
  const app = await setUp(Mode);
  const ref = createRef();
  let renders = 0;
  const Pond = () => {
    renders++;
    return pond({ ref, material: 'oil', open: 'top', sources: [tap(0)] });
  };
  const world = await app.show({}, h(Pond));
  const [water, before] = [ref.current, renders];
  await app.run(5);
  expect(renders).toBe(before);
  await app.show({}, h(Pond));
  expect(world.liquids).toHaveLength(1);
  expect(ref.current).toBe(water);
  expect([water.volume(), water.material.density, water.open, water.sources.length]).toEqual([0.25, 910, ['top'], 1]);
  const [mesh, ...others] = meshesOf(app);
  expect([mesh.geometry.drawRange.count, others]).toEqual([water.mesh.indices.length, []]);
  await app.show({});
  expect([world.liquids, meshesOf(app), ref.current]).toEqual([[], [], null]);
});

test('its bounds, its fills and its sources are measured from where it stands', async () => {
  const app = await setUp();
  const ref = createRef();
  const cube = { type: 'box', size: [0.5, 0.5, 0.5] };
  const fill = [{ shape: cube }, { shape: cube, position: [1, 0, 1] }];
  await app.show(
    { paused: true },
    h('group', { position: [10, 0, 0] }, pond({ ref, 'position-y': 2, fill, sources: [tap(1)] })),
  );
  await app.run(1);
  const { bounds, sources } = ref.current;
  expect([bounds.min, sources[0].position].map((point) => point.toArray())).toEqual([
    [10, 2, 0],
    [10.5, 2.6, 0.5],
  ]);
  expect(ref.current.volume()).toBe(2 * 0.25 ** 3);
  const { min, max } = new Box3().setFromObject(meshesOf(app)[0]);
  expect([...min, ...max]).toEqual([10, 2, 0, 11, 2.25, 1].map((value) => expect.closeTo(value, 1)));
});

test('sources, the mask and the child’s material change under the same liquid, and the rest makes another', async () => {
  const app = await setUp();
  const ref = createRef();
  const world = await app.show({}, pond({ ref, sources: [tap(0)] }));
  const water = ref.current;
  const [source] = water.sources;
  const shown = () => meshesOf(app).map(({ material }) => material.type);
  await app.run(2);
  await app.show({}, pond({ ref, mask: 2, sources: [tap(1, 0.4)] }, h('meshNormalMaterial')));
  await app.run(30);
  expect(water.volume() - 0.25).toBeWithin(0.05, Math.PI * 0.15 ** 2 * 0.5);
  expect([water.sources[0] === source, source.position.x, water.mask, shown()]).toEqual([
    true,
    0.4,
    2,
    ['MeshNormalMaterial'],
  ]);
  await app.show({}, pond({ ref, sources: [tap(0), tap(0)] }));
  expect([ref.current === water, water.sources.length, shown()]).toEqual([true, 2, ['MeshPhysicalMaterial']]);
  await app.show({}, pond({ ref, material: 'honey', sources: [tap(0), tap(0)] }));
  expect([water.removed, world.liquids.length, ref.current.volume(), ref.current.sources.length]).toEqual([
    true,
    1,
    0.25,
    2,
  ]);
});

test('after a restore, there is what is rendered', async () => {
  const app = await setUp();
  const ref = createRef();
  const world = await app.show({}, pond({ ref, sources: [tap(0)] }));
  await app.run(1);
  const [water, saved] = [ref.current, world.snapshot()];
  await app.show({}, pond({ ref, sources: [tap(0), tap(0, 0.3)] }));
  world.restore(saved);
  await app.run(1);
  expect([ref.current === water, water.sources.map(({ position }) => position.x)]).toEqual([true, [0.5, 0.3]]);
  await app.show({}, pond({ ref, material: 'oil', sources: [tap(0)] }));
  world.restore(saved);
  await app.run(1);
  expect(world.liquids.map(({ material, sources }) => [material.density, sources.length])).toEqual([[910, 1]]);
  expect([world.liquids[0] === ref.current, meshesOf(app).length]).toEqual([true, 1]);
});

test('one that is removed through its ref stays gone', async () => {
  const app = await setUp();
  const ref = createRef();
  const world = await app.show({}, pond({ ref, sources: [tap(0)] }));
  await app.run(1);
  ref.current.remove();
  await app.show({}, pond({ ref, mask: 2, sources: [tap(1)] }, h('meshNormalMaterial')));
  await app.run(1);
  expect([world.liquids, meshesOf(app)]).toEqual([[], []]);
});

test('it tells when it sleeps, and counts as awake until then', async () => {
  const app = await setUp();
  let sleeps = 0;
  const world = await app.show({}, pond({ onSleep: () => sleeps++ }));
  await app.run(1);
  expect(world.stats.awake).toBeGreaterThan(0);
  await app.run(300);
  expect([sleeps, world.stats.awake]).toEqual([1, 0]);
});

test.each([
  [{ bounds: undefined }, 'addLiquid: bounds'],
  [{ fill: { shape: { type: 'plane' } } }, 'liquid.fill: shape'],
  [{ sources: [tap(1), { radius: 1 }] }, 'liquid.addSource: position'],
  [{ sources: tap(1) }, 'Liquid: sources'],
  [{ rotation: [0, 1, 0] }, 'Liquid: rotation'],
])('%j is refused, and leaves no liquid', async (props, message) => {
  const app = await setUp();
  const world = await app.show({});
  await expect(app.show({}, pond(props))).rejects.toThrow(message);
  expect(world.liquids).toEqual([]);
});
