// Steps that are undone, steps that are very long, and things that are suddenly elsewhere.
import { describe, test } from 'vitest';
import { packageOf } from '../stored/support.ts';
import { DIMENSIONS } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { g, highest, range, run, trace } from '../support/motion.ts';
import { splash } from '../support/splash.ts';
import { expectRefusal } from '../support/state.ts';

const error = new Error('from the user');

function fail(): never {
  throw error;
}

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  /** A splash with a field on the water, which gives `fault()` at any time after `from` for as long as there is one. */
  function sabotage(seconds: number) {
    const scene = { ...splash(dimensions), fault: undefined, from: seconds };
    const { world, water, at } = scene;
    const push = (_position, _velocity, time) => (scene.fault && time >= scene.from ? scene.fault() : at());
    world.addForce(packageOf(dimensions).field(push, { name: 'push' }), { on: [water] });
    // Each step then has several substeps.
    world.timeStep = 0.1;
    run(world, seconds);
    return scene;
  }

  test.each([
    { seconds: 0, late: 0 },
    { seconds: 0, late: 0.04 },
    { seconds: 0.4, late: 0 },
    { seconds: 0.4, late: 0.04 },
  ])('a field that throws $late s into the step at $seconds s leaves all as it was', ({ seconds, late }) => {
    const [scene, twin] = [sabotage(seconds), sabotage(seconds)];
    const { world, water, float, at } = scene;
    Object.assign(scene, { fault: fail, from: world.time + late });
    expect(() => world.step()).toThrow(error);
    scene.fault = () => at(Number.NaN);
    expectRefusal(() => world.step(), 'invalid-argument', 'field');
    expect([world.hash(), JSON.stringify(world)]).toEqual([twin.world.hash(), JSON.stringify(twin.world)]);
    expect([water.positions, water.mesh]).toEqual([twin.water.positions, twin.water.mesh]);
    scene.fault = undefined;
    for (const each of [scene, twin]) each.world.step();
    expect(water.count).toBe(twin.water.count);
    expect(float.position).toBeNear(0.01, twin.float.position);
    expect(world.energy().total).toBeWithin(0.001, twin.world.energy().total);
  });

  test('a field may read its particles, but not fill it or ask for its grid', () => {
    const scene = sabotage(0.2);
    const { world, water, at, box } = scene;
    const before = [...water.positions];
    scene.from = 0.24;
    for (const [named, fault] of Object.entries({
      fill: () => water.fill({ shape: box(1) }),
      addSource: () => water.addSource({ position: at() }),
      mesh: () => water.mesh,
      pressureAt: () => water.pressureAt(at()),
    })) {
      scene.fault = fault;
      expectRefusal(() => world.step(), 'busy', named);
    }
    let seen: number[] | undefined;
    scene.fault = () => {
      seen ??= [...water.positions];
      return at();
    };
    world.step();
    expect(seen).toEqual(before);
  });

  /** Water that falls from the top of the tank has this speed, in m/s. */
  const FASTEST = Math.sqrt(2 * g);

  function expectCalm({ world, water }, count: number): void {
    expect(water.count).toBe(count);
    expect(water.positions.every((x) => x >= -1e-6 && x <= 1 + 1e-6)).toBe(true);
    expect(world.energy().total).toSatisfy(Number.isFinite);
    expect(highest([...water.velocities].map(Math.abs))).toBeAtMost(FASTEST);
  }

  test('with steps of a second, a splash keeps its water, gains no energy and finds its level', () => {
    const scene = splash(dimensions);
    const { world, water, float, tap } = scene;
    for (const thing of [tap, float]) thing.remove();
    world.timeStep = 1;
    const [count, energy] = [water.count, world.energy().total];
    expect(highest(trace(world, 12, () => world.energy().total))).toBeAtMost(energy);
    expectCalm(scene, count);
    const heights = range(count).map((i) => water.positions[dimensions * i + 1]);
    expect((2 * heights.reduce((a, b) => a + b)) / count).toBeWithin(0.1, 0.24);
  });

  test.each([1 / 60, 0.25, 1])('with steps of %f s, a light box that a wave has lifted stays afloat', (timeStep) => {
    const scene = splash(dimensions);
    const { world, water, float, tap, at, box } = scene;
    tap.remove();
    for (const position of [at(-5, 0, 0), at(6, 0, 0), at(0, 0, -5), at(0, 0, 5.4)].slice(0, 2 * dimensions - 2))
      world.addBody({ type: 'static', shape: box(10), position });
    const { count } = water;
    run(world, 2);
    world.timeStep = timeStep;
    for (const y of trace(world, 4, () => float.position.y)) expect(y).toBeNear(0.15, 0.3);
    expectCalm(scene, count);
  });

  test.each<[string, (scene) => unknown]>([
    ['put', ({ float, at }) => Object.assign(float, { position: at(100, 0.1) })],
    ['swept', ({ float, at }) => Object.assign(float, { type: 'kinematic' }).moveTo(at(-100, 0.1, 0.2))],
    ['left by a tap that is put', ({ tap, at }) => Object.assign(tap, { position: at(100, 0.8), velocity: at(0, -1) })],
  ])('a splash recovers from a box that is %s 100 m away in one step', (_name, jump) => {
    const scene = splash(dimensions);
    const { world, water, tap, at } = scene;
    run(world, 0.4);
    tap.velocity = at();
    const { count } = water;
    jump(scene);
    run(world, 3);
    expectCalm(scene, count);
  });

  test('water that is filled ten times over in one place never explodes', () => {
    const scene = splash(dimensions);
    const { world, water, tap, at, box } = scene;
    tap.remove();
    for (const _ of range(10)) water.fill({ shape: box(0.2), position: at(0.2, 0.1, 0.2) });
    const { count } = water;
    expect(highest(trace(world, 2, () => highest([...water.velocities].map(Math.abs))))).toBeAtMost(2 * FASTEST);
    expectCalm(scene, count);
  });
});
