import { World } from 'hookean';
import { Body, Cloth, InstancedBodies, Physics, useBeforeStep, useJoint, useWorld } from 'hookean/react';
import { Activity, act, createRef, Profiler, Suspense, use, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { Matrix4, Mesh, PlaneGeometry } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { BALL, box, h, MODES, setUp } from './support.ts';

function pending() {
  let resolve = null;
  const promise = new Promise((given) => {
    resolve = given;
  });
  const Late = ({ children = null }) => use(promise) ?? children;
  return { Late, load: () => act(async () => resolve(null)) };
}

describe.each(MODES)('%s', (_, Mode) => {
  test('a body falls by ½gt², its mesh one step behind, and no step renders anything', async () => {
    const { show, run, state } = await setUp(Mode);
    const [ref, onRender] = [createRef(), vi.fn()];
    const world = await show(
      { gravity: [0, -2, 0] },
      h(Profiler, { id: 'all', onRender }, h(Body, { ref, name: 'crate', position: [1, 5, 0] }, box())),
    );
    onRender.mockClear();
    await run(60);
    expect(world.bodies).toEqual([ref.current]);
    expect(ref.current.position.y).toBeCloseTo(4, 6);
    expect(state().scene.getObjectByName('crate').position.y).toBeCloseTo(5 - (59 / 60) ** 2, 4);
    expect(onRender).not.toHaveBeenCalled();
  });

  test.each([useEffect, useLayoutEffect])('an impulse from a mount effect acts once (%#)', async (useMount) => {
    const { show } = await setUp(Mode);
    const Shot = () => {
      const ref = useRef(null);
      useMount(() => ref.current.applyImpulse([6, 0, 0]), []);
      return h(Body, { ref, mass: 2 }, box());
    };
    const world = await show({}, h(Shot));
    expect(world.bodies.map(({ velocity }) => velocity.x)).toEqual([3]);
  });

  test.each([useEffect, useLayoutEffect])('instances start where a mount effect puts them (%#)', async (useMount) => {
    const { show, run } = await setUp(Mode);
    const Row = () => {
      const ref = useRef(null);
      useMount(() => {
        for (const i of [0, 1, 2]) ref.current.setMatrixAt(i, new Matrix4().setPosition(2 * i, 5, 0));
      }, []);
      return h(InstancedBodies, null, h('instancedMesh', { ref, args: [undefined, undefined, 3] }, h('boxGeometry')));
    };
    const world = await show({}, h(Row));
    await run(60);
    expect(world.bodies.map(({ position: { x, y } }) => [x, y])).toEqual(
      [0, 2, 4].map((x) => [x, expect.closeTo(0.1, 5)]),
    );
  });

  test('a new key starts over, with the same ref and the same mesh, and unmounting gives all back', async () => {
    const { show, run } = await setUp(Mode);
    const geometry = new PlaneGeometry(1, 1, 3, 3);
    const [ref, object] = [createRef(), new Mesh(geometry)];
    const cloth = (key) => h(Cloth, { key, ref }, h('primitive', { object }));
    await show({}, cloth(1));
    await run(30);
    const first = ref.current;
    const world = await show({}, cloth(2));
    expect([first.removed, world.cloths.length, world.cloths[0] === ref.current]).toEqual([true, 1, true]);
    expect(ref.current.vertex(0).y).toBeCloseTo(0.5, 6);
    await show({});
    expect([world.cloths, ref.current, object.geometry === geometry]).toEqual([[], null, true]);
  });

  test('a callback ref may set state, and gets null at the end', async () => {
    const { show, run } = await setUp(Mode);
    let seen = null;
    const Owner = ({ isThere }) => {
      const [body, setBody] = useState(null);
      seen = body;
      return isThere && h(Body, { ref: setBody, shape: BALL });
    };
    const world = await show({}, h(Owner, { isThere: true }));
    expect(seen).toBe(world.bodies[0]);
    await run(1);
    await show({}, h(Owner, { isThere: false }));
    expect(seen).toBe(null);
  });

  test('a body waits for a mesh that loads late, and its joint waits for it', async () => {
    const { show, run } = await setUp(Mode);
    const { Late, load } = pending();
    const Hung = () => {
      const b = useRef(null);
      useJoint({ type: 'fixed', b });
      return h(Body, { ref: b }, h(Suspense, null, h(Late, null, box(1, 2, 3))));
    };
    const world = await show({}, h(Hung));
    await run(5);
    expect(world.bodies).toEqual([]);
    await load();
    await run(30);
    expect([world.bodies[0].volume, world.joints.length]).toEqual([6, 1]);
    expect(world.bodies[0].position.y).toBeCloseTo(0, 3);
  });

  test('things and joints run on while Suspense hides them, and when siblings change places', async () => {
    const { show, run } = await setUp(Mode);
    const { Late, load } = pending();
    const Pendulum = () => {
      const b = useRef(null);
      useJoint({ type: 'ball', b, anchor: [0, 0, 0] });
      return h(Body, { ref: b, position: [1, 0, 0] }, box(0.1, 0.1, 0.1));
    };
    const two = [h(Pendulum, { key: 1 }), h(Body, { key: 2, shape: BALL, position: [5, 0, 0] })];
    const world = await show({}, h(Suspense, null, two, null));
    const ids = () => [...world.bodies, ...world.joints].map(({ id }) => id);
    const before = ids();
    await run(10);
    await show({}, h(Suspense, null, two, h(Late)));
    await run(10);
    await load();
    await show({}, h(Suspense, null, two.toReversed(), null));
    await run(10);
    expect([before.length, ids()]).toEqual([3, before]);
    expect(world.bodies[1].velocity.y).toBeCloseTo(-4.9, 5);
  });

  test('a hidden Activity takes its things out of the world until it is shown', async () => {
    const { show, run } = await setUp(Mode);
    const counts = [];
    for (const mode of ['visible', 'hidden', 'visible']) {
      const world = await show({}, h(Activity, { mode }, h(Body, null, box())));
      await run(2);
      counts.push(world.bodies.length);
    }
    expect(counts).toEqual([1, 0, 1]);
  });

  test('useBeforeStep calls the latest listener once in each step', async () => {
    const { show, run } = await setUp(Mode);
    const Rocket = ({ thrust }) => {
      const ref = useRef(null);
      useBeforeStep(() => ref.current.applyForce([thrust, 0, 0]));
      return h(Body, { ref, shape: BALL, mass: 2 });
    };
    await show({ timeStep: 1 / 120 }, h(Rocket, { thrust: 4 }));
    await run(30);
    const world = await show({ timeStep: 1 / 120 }, h(Rocket, { thrust: 12 }));
    await run(30);
    expect(world.bodies[0].velocity.x).toBeCloseTo(1 + 3, 5);
  });

  test('a world that is given keeps its own things, and another takes the children over', async () => {
    const { show } = await setUp(Mode);
    const [first, second] = [new World({ gravity: [0, -1, 0] }), new World()];
    first.addBody({ shape: BALL, position: [3, 0, 0] });
    expect(await show({ world: first }, h(Body, { shape: BALL }))).toBe(first);
    expect([first.bodies.length, first.gravity.y]).toEqual([2, -1]);
    expect(await show({ world: second }, h(Body, { shape: BALL }))).toBe(second);
    expect([first.bodies.length, second.bodies.length]).toEqual([1, 1]);
  });
});

test('on demand, frames go on until everything sleeps', async () => {
  const queue = [];
  let now = 0;
  vi.stubGlobal('requestAnimationFrame', (frame) => queue.push(frame));
  vi.stubGlobal('cancelAnimationFrame', () => queue.splice(0));
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now);
  const { show } = await setUp(undefined, { frameloop: 'demand' });
  const world = await show(
    {},
    h(Body, { type: 'static', shape: { type: 'plane' } }),
    h(Body, { position: [0, 2, 0] }, box()),
  );
  for (let i = 0; i < 1000 && queue.length > 0; i++) {
    now += 7;
    queue.shift()(now);
  }
  clock.mockRestore();
  expect([queue.length, world.bodies[1].sleeping]).toEqual([0, true]);
  expect(world.bodies[1].position.y).toBeCloseTo(0.5, 2);
});

test.each([
  ['<Body> must be used inside <Physics>', () => h(Body, null, box())],
  ['useWorld must be used inside <Physics>', () => h(() => useWorld() && null)],
  ['addBody: mass is -1', () => h(Physics, null, h(Body, { mass: -1 }, box()))],
  ['colliders', () => h(Physics, null, h(Body, { colliders: 'hull' }, box()))],
  ["onContact is 'thud'", () => h(Physics, null, h(Body, { onContact: 'thud' }, box()))],
  ['gravty', () => h(Physics, { gravty: [0, 0, 0] })],
])('an error boundary gets the error "%s"', async (message, element) => {
  const { render, errors } = await setUp();
  await render(element());
  expect([errors[0].name, errors[0].message]).toEqual(['HookeanError', expect.stringContaining(message)]);
});

test('so it does for a mesh that comes between renders', async () => {
  const { show, run, errors } = await setUp();
  const { Late, load } = pending();
  await show({}, h(Cloth, { pins: 'up' }, h(Suspense, null, h(Late, null, box()))));
  await load();
  await run(2);
  expect(errors[0].message).toContain("pins is 'up'");
});
