import { buoyancy, drag, field, Vec3, World, wind } from 'hookean';
import { Body, Character, Cloth, Force, InstancedBodies, Rope, SoftBody, useJoint } from 'hookean/react';
import { createRef } from 'react';
import { Vector3 } from 'three';
import { expect, test, vi } from 'vitest';
import { WRITABLE } from '../../src/react/writable.ts';
import { LONG } from '../support/tags.ts';
import { BALL, box, h, setUp, sheet } from './support.ts';

const floor = h(Body, { type: 'static', shape: { type: 'plane' }, userData: 'floor' });
const WEIGHTLESS = { gravity: [0, 0, 0] };
const Joined = ({ options, onRef }) => {
  const ref = useJoint(options);
  onRef?.(ref);
  return null;
};

test('what a prop goes back to is the engine’s default', () => {
  const world = new World();
  const body = world.addBody({ shape: BALL });
  const made = {
    body,
    character: world.addCharacter(),
    rope: world.addRope({ from: [0, 0, 0], to: [1, 0, 0] }),
    liquid: world.addLiquid({ bounds: { min: [0, 0, 0], max: [1, 1, 1] } }),
    liquidSource: world.liquids[0].addSource({ position: [0, 0, 0] }),
    cloth: world.addCloth({ grid: { origin: [0, 0, 0], u: [1, 0, 0], v: [0, 1, 0], columns: 2, rows: 2 } }),
    softBody: world.addSoftBody({ box: { size: [1, 1, 1] } }),
    joint: world.addJoint({ type: 'hinge', b: body, axis: [0, 0, 1] }),
  };
  for (const [kind, defaults] of Object.entries(WRITABLE)) {
    for (const [key, value] of Object.entries(defaults)) {
      const before = made[kind][key];
      // These two belong to other types of joint.
      if (typeof value === 'symbol' || key === 'ratio' || key === 'steering') continue;
      made[kind][key] = value;
      expect(made[kind][key], `${kind}.${key}`).toEqual(
        typeof before === 'number' && before < 1e9 ? expect.closeTo(before, 5) : before,
      );
    }
  }
});

test('rendering again with equal props changes no bit of the world', async () => {
  const [hashes, bob] = [[], createRef()];
  const scene = () => [
    h(Body, { ref: bob, position: new Vector3(1, 0, 0), velocity: [0, 0, 1], shape: { ...BALL }, onContact() {} }),
    h(Joined, { options: { type: 'ball', b: bob, anchor: [0, 0, 0] } }),
    h(Cloth, { position: [4, 0, 0], pins: ({ y }) => y > 0.4, material: { density: 0.2 } }, sheet()),
    h(Rope, { from: [8, 0, 0], to: new Vector3(9, 0, 0), pins: new Set([0]) }),
    h(Force, { law: wind({ velocity: [1, 0, 1] }) }),
  ];
  for (const renders of [1, 10]) {
    const { show, run, render } = await setUp();
    let world = null;
    for (let i = 0; i < renders; i++) {
      world = await show({ gravity: [0, -5, 0] }, ...scene());
      await run(20 / renders);
    }
    hashes.push(world.hash());
    await render(null);
  }
  expect(hashes[1]).toBe(hashes[0]);
});

test('a world’s settings follow their props, and go back to their defaults', async () => {
  const { show, run } = await setUp();
  const world = await show({ gravity: [1, 0, 0], substeps: 3 });
  await show({ gravity: [2, 0, 0], paused: true });
  await run(5);
  expect([world.gravity.x, world.substeps, world.time]).toEqual([2, undefined, 0]);
  expect(await show({})).toBe(world);
  await run(6);
  expect([world.gravity.y, world.time]).toEqual([-9.8, expect.closeTo(0.1, 9)]);
});

test('debug adds one view to the scene, and takes it away', async () => {
  const { show, state } = await setUp();
  const views = () =>
    state()
      .scene.getObjectsByProperty('isLineSegments', true)
      .map(({ options }) => options.joints);
  const seen = [];
  for (const debug of [true, { joints: false }, false]) seen.push((await show({ debug })) && views());
  expect(seen).toEqual([[true], [false], []]);
});

test('a body keeps its handle through changes of settings, place, scale, geometry and shape', async () => {
  const { show, run } = await setUp();
  const ref = createRef();
  const change = async (props, child = box()) => {
    await show(WEIGHTLESS, h('group', { position: [10, 0, 0] }, h(Body, { ref, ...props }, child)));
    await run(2);
    return ref.current;
  };
  const body = await change({ mass: 3, friction: 0.1 });
  expect(await change({ mass: 3, position: [0, 2, 0], rotation: [0, Math.PI, 0] })).toMatchObject({
    friction: 0.5,
    position: { x: 10, y: 2 },
  });
  expect(Math.abs(body.rotation.y)).toBeCloseTo(1, 6);
  expect(await change({ mass: 3, scale: 2 })).toMatchObject({ volume: expect.closeTo(8, 5), mass: 3 });
  expect(await change({ density: 2 }, box(1, 2, 3))).toMatchObject({
    volume: expect.closeTo(6, 5),
    mass: expect.closeTo(12, 5),
  });
  expect(await change({ type: 'static', shape: { type: 'plane' } })).toMatchObject({ type: 'static', volume: 0 });
  expect(await change({ velocity: [1, 0, 0] })).toMatchObject({
    type: 'dynamic',
    mass: expect.closeTo(1000, 3),
    velocity: { x: 1 },
  });
  expect(ref.current).toBe(body);
});

test('a kinematic body that is moved by its prop pushes a ball', async () => {
  const { show, run } = await setUp();
  const ball = createRef();
  for (let i = 0; i <= 60; i++) {
    await show(
      WEIGHTLESS,
      h(Body, { type: 'kinematic', position: [i / 60, 0, 0] }, box()),
      h(Body, { ref: ball, shape: BALL, position: [0.8, 0, 0] }),
    );
    await run(1);
  }
  expect(ball.current.velocity.x).toBeCloseTo(1, 1);
});

test('a component inside a body is no part of it', async () => {
  const { show } = await setUp();
  const world = await show({}, h(Body, null, box(), h(Cloth, { pins: 'top', position: [3, 0, 0] }, sheet())));
  expect([world.bodies[0].shape.type, world.cloths.length]).toEqual(['box', 1]);
});

test('events reach the latest listener once, with the other thing', async () => {
  const { show, run } = await setUp();
  const [stale, onContact, onImpact, onSleep, heard] = [vi.fn(), vi.fn(), vi.fn(), vi.fn(), vi.fn()];
  const ball = (props) => h(Body, { shape: BALL, position: [0, 1.1, 0], ...props });
  await show({}, floor, ball({ onContact: stale, onWake: stale }));
  await show({ onContact: heard }, floor, ball({ onContact, onImpact, onSleep }));
  await run(150);
  expect([stale, onContact, onSleep, heard].map(({ mock }) => mock.calls.length)).toEqual([0, 1, 1, 1]);
  expect(onContact.mock.calls[0][0].other.userData).toBe('floor');
  expect(onImpact.mock.calls[0][0].speed).toBeCloseTo(Math.sqrt(2 * 9.8), 1);
});

test('a joint that comes before its bodies follows its options and its bodies, and stays broken', async () => {
  const { show, run } = await setUp();
  const [b, onBreak] = [createRef(), vi.fn()];
  let joint = null;
  const onRef = (ref) => {
    joint = ref;
  };
  const scene = (options, key = 1) =>
    show(
      {},
      h(Joined, { options: options && { type: 'hinge', b, axis: [0, 0, 1], onBreak, ...options }, onRef }),
      h(Body, { key, ref: b, shape: BALL, mass: 1 }),
    );
  const world = await scene({});
  const first = joint.current;
  await scene({ motor: { speed: 2 } });
  await run(30);
  expect([joint.current === first, b.current.angularVelocity.z]).toEqual([true, expect.closeTo(2, 3)]);
  await scene({}, 2);
  await run(1);
  expect([first.removed, joint.current.b === b.current]).toEqual([true, true]);
  await scene(null, 2);
  expect([joint.current, world.joints]).toEqual([null, []]);
  await scene({ breakForce: 5 }, 2);
  await run(5);
  await scene({ breakForce: 50 }, 2);
  expect([onBreak.mock.calls.length, world.joints]).toEqual([1, []]);
});

test('a force follows its law, and acts only on the refs in `on`', async () => {
  const { show, run } = await setUp();
  const [pushed, spared, ref] = [createRef(), createRef(), createRef()];
  const scene = (law) =>
    show(
      WEIGHTLESS,
      h(Force, { ref, law, on: [pushed] }),
      h(Body, { ref: pushed, shape: BALL, mass: 2 }),
      h(Body, { ref: spared, shape: BALL, position: [0, 3, 0] }),
    );
  for (const push of [2, 6]) {
    await scene(field(() => [push, 0, 0]));
    await run(30);
  }
  expect([pushed.current.velocity.x, spared.current.velocity.x]).toEqual([expect.closeTo(2, 5), 0]);
  await scene(drag({ linear: 9 }));
  const force = ref.current;
  await scene(drag({ linear: 2 }));
  await run(60);
  expect([ref.current === force, pushed.current.velocity.x]).toEqual([true, expect.closeTo(2 / Math.E, 3)]);
  expect((await scene(buoyancy())).forces.map(({ density }) => density)).toEqual([1000]);
});

test('a cloth is made again for a new fabric or geometry, and its pins follow its place', LONG, async () => {
  const { show, run } = await setUp();
  const ref = createRef();
  const change = async (props, segments) =>
    (await show({}, h(Cloth, { ref, pins: 'top', ...props }, sheet(segments)))) && ref.current;
  const first = await change({});
  expect(await change({ friction: 0.2, position: [0.05, 0, 0] })).toBe(first);
  await run(10);
  expect([first.friction, first.vertex(0).x]).toEqual([expect.closeTo(0.2, 6), expect.closeTo(-0.45, 5)]);
  expect((await change({ material: { density: 2 } })).mass).toBeCloseTo(2, 5);
  expect((await change({ material: { density: 2 } }, 6)).vertexCount).toBe(49);
  expect((await show({}, h(SoftBody, null, box()))).cloths).toEqual([]);
});

test('a rope is in its parent’s frame, is drawn in its child’s material, and holds what is attached', async () => {
  const { show, run, state } = await setUp();
  const [rope, bob] = [createRef(), createRef()];
  const scene = (material, attachments) =>
    show(
      {},
      h(
        'group',
        { position: [0, 5, 0] },
        h(Rope, { ref: rope, from: [0, 0, 0], to: [0, -1, 0], pins: [0], attachments }, h(material)),
        h(Body, { ref: bob, shape: BALL, mass: 1, position: [0, -1.2, 0] }),
      ),
    );
  const tubes = () =>
    state()
      .scene.getObjectsByProperty('isMesh', true)
      .filter(({ geometry }) => geometry.index);
  await scene('meshNormalMaterial', { 20: bob });
  await run(30);
  expect([rope.current.vertex(0).y, bob.current.position.y]).toEqual([expect.closeTo(5, 9), expect.closeTo(3.8, 2)]);
  await scene('meshPhongMaterial');
  await run(30);
  expect(bob.current.velocity.y).toBeCloseTo(-4.9, 1);
  expect(tubes().map(({ material }) => material.type)).toEqual(['MeshPhongMaterial']);
});

test('a character walks, and is put at a new position by its feet', async () => {
  const { show, run } = await setUp();
  const ref = createRef();
  const scene = (props) => show({}, floor, h(Character, { ref, ...props }, box(0.5, 2, 0.5)));
  await scene({ position: [0, 1, 0] });
  const hero = ref.current;
  hero.walk([2, 0, 0]);
  await run(60);
  expect([hero.height, hero.velocity.x]).toEqual([2, expect.closeTo(2, 2)]);
  await scene({ position: [-5, 4, 0], rotation: [0, 1, 0] });
  expect([ref.current === hero, hero.position.x, hero.position.y]).toEqual([true, -5, expect.closeTo(3, 6)]);
});

test('instances come and go, and those that stay go on falling', async () => {
  const { show, run } = await setUp();
  const [ref, onContact] = [createRef(), vi.fn()];
  const scene = (keys, props) => {
    const instances = keys.map((key) => ({
      key,
      position: [2 * key, 10, 0],
      userData: key,
      ...(key === 2 && { mass: 7 }),
    }));
    const mesh = h('instancedMesh', { args: [undefined, undefined, 5] }, h('boxGeometry'));
    return show({}, floor, h(InstancedBodies, { ref, instances, onContact, ...props }, mesh));
  };
  const read = (get) => ref.current.map(get);
  await scene([]);
  await scene([0, 1]);
  const [first] = ref.current;
  await run(30);
  await scene([0, 1, 2], { density: 3 });
  expect([ref.current[0] === first, read(({ mass }) => mass)]).toEqual([true, [3, 3, 7]]);
  await run(30);
  const world = await scene([2, 1, 4]);
  expect(read(({ userData, velocity }) => [userData, velocity.y])).toEqual([
    [2, expect.closeTo(-4.9, 5)],
    [1, expect.closeTo(-9.8, 5)],
    [4, 0],
  ]);
  await run(120);
  expect([world.bodies.length, onContact.mock.calls.map(([{ other }]) => other.userData)]).toEqual([
    4,
    ['floor', 'floor', 'floor'],
  ]);
  await expect(scene([0, 1, 2, 3, 4, 5])).rejects.toThrow('room for 5');
});

test('a concave body that is fixed again gets its mesh back', async () => {
  const { show } = await setUp();
  const ring = createRef();
  const types = [];
  for (const type of ['static', 'dynamic', 'static']) {
    await show({}, h(Body, { ref: ring, type }, h('mesh', null, h('torusGeometry', { args: [1, 0.2, 6, 12] }))));
    types.push(ring.current.shape.type);
  }
  expect(types).toEqual(['mesh', 'hull', 'mesh']);
});

test('a falling body that is made kinematic stops', async () => {
  const { show, run } = await setUp();
  const body = createRef();
  await show({}, h(Body, { ref: body, shape: BALL }));
  await run(20);
  await show({}, h(Body, { ref: body, shape: BALL, type: 'kinematic' }));
  await run(5);
  const { y } = body.current.position;
  await run(30);
  expect(body.current.position.y).toBeCloseTo(y, 6);
});

test('any vector serves for a position, also of an instance', async () => {
  const { show } = await setUp();
  const [body, bodies] = [createRef(), createRef()];
  const mesh = h('instancedMesh', { args: [undefined, undefined, 1] }, h('boxGeometry'));
  await show(
    {},
    h(Body, { ref: body, shape: BALL, position: { x: 1, y: 2, z: 3 } }),
    h(InstancedBodies, { ref: bodies, instances: [{ position: new Vec3(4, 5, 6) }] }, mesh),
  );
  expect([body.current.position.toArray(), bodies.current[0].position.toArray()]).toEqual([
    [1, 2, 3],
    [4, 5, 6],
  ]);
});

test.each([{ position: 'abc' }, { rotation: [0, 0.6, 0, 0.8] }, { mass: 1, density: 2 }])(
  '%o is refused on an update',
  async (props) => {
    const { show } = await setUp();
    await show({}, h(Body, { shape: BALL }));
    await expect(show({}, h(Body, { shape: BALL, ...props }))).rejects.toMatchObject({ code: 'invalid-argument' });
  },
);
