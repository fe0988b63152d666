import { wind } from 'hookean';
import { Body, Cloth, Force, InstancedBodies, Rope, useJoint } from 'hookean/react';
import { createRef } from 'react';
import { describe, expect, test } from 'vitest';
import { BALL, box, h, MODES, STEP, setUp, sheet } from './support.ts';

const ball = (key, props) => h(Body, { key, shape: BALL, ...props });
const crates = (count, ref) =>
  h(
    InstancedBodies,
    { key: 'crates', ref, instances: Array.from({ length: count }, (_, i) => ({ position: [3 * i, 9, 0] })) },
    h('instancedMesh', { args: [undefined, undefined, 5] }, h('boxGeometry')),
  );
function Pin({ body }) {
  useJoint({ type: 'ball', b: body, anchor: [0, 5, 0] });
  return null;
}
const all = (body) => [
  h(Pin, { key: 'pin', body }),
  h(Body, { key: 'box', ref: body, position: [0, 4, 0] }, box()),
  h(Cloth, { key: 'cloth', position: [5, 0, 0] }, sheet()),
  h(Rope, { key: 'rope', from: [7, 0, 0], to: [8, 0, 0] }),
  h(Force, { key: 'wind', law: wind() }),
  crates(2),
];
const census = ({ bodies, joints, cloths, ropes, forces }) =>
  [bodies, joints, cloths, ropes, forces].map(({ length }) => length);

describe.each(MODES)('after a restore, %s', (_, Mode) => {
  test('what has unmounted stays gone, what has stayed goes back, and what no component made is back', async () => {
    const { show, run } = await setUp(Mode);
    const kept = createRef();
    const world = await show({}, [ball('kept', { ref: kept }), ...all(createRef())]);
    const [handle, own] = [kept.current, world.addBody({ shape: BALL, position: [-5, 0, 0] })];
    const snapshot = world.snapshot();
    await run(20);
    own.remove();
    await show({}, [ball('kept', { ref: kept })]);
    for (const _ of [1, 2]) {
      world.restore(snapshot);
      await run(1);
      expect(census(world)).toEqual([2, 0, 0, 0, 0]);
      expect([kept.current === handle, own.removed]).toEqual([true, false]);
      expect(handle.velocity.y).toBeCloseTo(-9.8 * STEP, 4);
    }
  });

  test('what has mounted since is made again, and moves its object', async () => {
    const { show, run } = await setUp(Mode);
    const world = await show({});
    const [snapshot, body] = [world.snapshot(), createRef()];
    await show({}, all(body));
    await run(2);
    world.restore(snapshot);
    await run(2);
    expect(census(world)).toEqual([3, 1, 1, 1, 1]);
    expect(world.joints[0].b).toBe(body.current);
  });

  test('a thing that was removed before the snapshot stays gone, and one with a new key is there once', async () => {
    const { show, run } = await setUp(Mode);
    const [gone, renewed] = [createRef(), createRef()];
    const world = await show({}, [ball('gone', { ref: gone }), ball('first', { ref: renewed })]);
    gone.current.remove();
    const snapshot = world.snapshot();
    await show({}, [ball('gone', { ref: gone }), ball('second', { ref: renewed })]);
    world.restore(snapshot);
    await run(1);
    expect(world.bodies.map((body) => body === renewed.current)).toEqual([true]);
  });

  test.each([
    [2, 4],
    [4, 2],
    [2, 0],
    [0, 2],
  ])('a list of instances that has gone from %d to %d keeps its length', async (before, after) => {
    const { show, run } = await setUp(Mode);
    const ref = createRef();
    const world = await show({}, crates(before, ref));
    const snapshot = world.snapshot();
    await show({}, crates(after, ref));
    await run(2);
    world.restore(snapshot);
    await run(2);
    expect(world.bodies.length).toBe(after);
    expect(ref.current.map(({ id }) => id)).toEqual(world.bodies.map(({ id }) => id));
  });
});
