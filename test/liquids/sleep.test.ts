import { describe, test } from 'vitest';
import { packageOf, reloaded } from '../stored/support.ts';
import { twinOf } from '../stored/twins.ts';
import { DIMENSIONS, groundedWorld } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { run } from '../support/motion.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const { attractor, field } = packageOf(dimensions);
  const at = (x = 0, y = 0, z = 0) => [x, y, z].slice(0, dimensions);
  const box = (x, y = x, z = x) => ({ type: 'box', size: at(x, y, z) });

  /** Water that sleeps 0.3 m deep, between the left side of its bounds and a gate. */
  function pond(world = groundedWorld(dimensions)) {
    const gate = world.addBody({ type: 'static', shape: box(0.1, 2, 2), position: at(0.45) });
    const water = world.addLiquid({ bounds: { min: at(), max: at(0.8, 0.8, 0.3) }, cellSize: 0.1 });
    water.fill({ shape: box(0.4, 0.3, 0.3), position: at(0.2, 0.15, 0.15) });
    const tap = water.addSource({ position: at(0.2, 0.6, 0.15), velocity: at(), radius: 0.05 });
    const heard: string[] = [];
    for (const name of ['sleep', 'wake']) world.on(name, ({ target }) => target === water && heard.push(name));
    run(world, 2);
    return { world, water, gate, tap, heard };
  }

  test('still water reports once that it sleeps, and then costs nothing and does not move', () => {
    const { world, water, heard } = pond();
    const before = [...water.positions];
    void [
      water.mesh,
      water.pressureAt(at(0.2, 0.1, 0.1)),
      world.raycast({ origin: at(0.2, 1, 0.1), direction: at(0, -1) }),
    ];
    run(world, 0.5);
    expect([heard, water.sleeping, world.stats.work]).toEqual([['sleep'], true, 0]);
    expect([...water.positions]).toEqual(before);
  });

  test.each<[string, (scene) => unknown]>([
    ['a fill', ({ water }) => water.fill({ shape: box(0.2), position: at(0.2, 0.6, 0.15) })],
    ['a tap that is opened', ({ tap }) => Object.assign(tap, { velocity: at(0, -1) })],
    ['a new source', ({ water }) => water.addSource({ position: at(0.2, 0.6, 0.15) })],
    ['a falling body', ({ world }) => world.addBody({ shape: box(0.15), position: at(0.2, 0.5, 0.15) })],
    ['a falling particle', ({ world }) => world.addParticle({ radius: 0.06, position: at(0.2, 0.5, 0.15) })],
    [
      'a new static body',
      ({ world }) => world.addBody({ type: 'static', shape: box(0.2), position: at(0.1, 0.1, 0.1) }),
    ],
    ['the removal of its gate', ({ gate }) => gate.remove()],
    ['a gate that is put elsewhere', ({ gate }) => Object.assign(gate, { position: at(5) })],
    ['a gate that is reshaped', ({ gate }) => Object.assign(gate, { shape: box(0.01) })],
    ['a gate that slides', ({ gate }) => Object.assign(gate, { type: 'kinematic', velocity: at(0.5) })],
    ['a gate that no longer meets it', ({ gate }) => Object.assign(gate, { mask: 0 })],
    ['a gate that becomes a sensor', ({ gate }) => Object.assign(gate, { sensor: true })],
    ['a change of its mask', ({ water }) => Object.assign(water, { mask: 0 })],
    ['a change of gravity', ({ world }) => Object.assign(world, { gravity: at(-5, -5) })],
    ['an attractor', ({ world }) => world.addForce(attractor({ position: at(-0.5, 0.3), strength: 3 }))],
    [
      'a field',
      ({ world, water }) =>
        world.addForce(
          field((_p, _v, _t, mass) => at(-5 * mass)),
          { on: [water] },
        ),
    ],
    ['an explosion', ({ world }) => world.explode({ position: at(0.2, 0.1, 0.15), impulse: 20, radius: 0.5 })],
  ])('%s wakes it, with one event, and it moves', (_name, disturb) => {
    const scene = pond();
    const { world, water, heard } = scene;
    disturb(scene);
    run(world, 0.3);
    expect([heard, water.sleeping]).toEqual([['sleep', 'wake'], false]);
    expect(Math.max(...water.velocities.map(Math.abs))).toBeAtLeast(0.01);
  });

  test('it wakes when sleep is switched off, and its own listener hears that', () => {
    const { world, water } = pond();
    const targets = [];
    water.on('wake', ({ target }) => targets.push(target));
    world.sleep = false;
    run(world, 2);
    expect([targets, water.sleeping]).toEqual([[water], false]);
  });

  test('what moves far away does not keep it awake', () => {
    const world = groundedWorld(dimensions);
    const stone = world.addBody({ shape: box(0.2), position: at(5, 100) });
    expect([pond(world).heard, stone.sleeping]).toEqual([['sleep'], false]);
  });

  test.each([
    ['JSON', reloaded],
    ['bytes', twinOf],
  ])('it sleeps on in a world from %s, and wakes there', (_name, copy) => {
    const world = copy(pond().world);
    const [water] = world.liquids;
    const heard = [];
    for (const name of ['sleep', 'wake']) water.on(name, () => heard.push(name));
    run(world, 0.1);
    expect([heard, water.sleeping]).toEqual([[], true]);
    world.bodies[1].remove();
    world.step();
    expect([heard, water.sleeping]).toEqual([['wake'], false]);
  });
});
