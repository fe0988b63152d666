// Every release must open these files. They are never written again: a new version of the format gets new ones.
import { describe, test } from 'vitest';
import { DIMENSIONS, thingsOf } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { differences, FIELDS, fixture, packageOf, reloaded } from './support.ts';

describe.each(DIMENSIONS)('version 1 in %iD', (dimensions) => {
  const at = (x, y = 0) => [x, y, 0].slice(0, dimensions);

  function open(text = fixture(dimensions)) {
    const world = packageOf(dimensions).World.fromJSON(text, { fields: FIELDS });
    return {
      world,
      ...Object.fromEntries(thingsOf(world).map((thing) => [thing.userData?.name ?? thing.userData, thing])),
    };
  }

  test('has the settings and things that it was made with', () => {
    const {
      world,
      floor,
      crate,
      lid,
      wheel,
      hammer,
      axle,
      rail,
      strap,
      spring,
      rod,
      rope,
      thread,
      jello,
      sparks,
      drag,
    } = open();
    expect([world.timeStep, world.maxSteps, world.gravity.y, world.time]).toEqual([0.01, 200, -10, 1]);
    expect(world.alpha).toBeNear(1e-9, 0.5);
    const counts = ['bodies', 'joints', 'ropes', 'forces', 'emitters', 'rods'].map((list) => world[list].length);
    expect(counts).toEqual([dimensions === 3 ? 12 : 11, 5, 2, 6, 1, 1]);
    expect([floor.type, floor.surface, crate.mass, lid.friction, lid.sleeping]).toEqual([
      'static',
      'felt',
      3,
      0.7,
      true,
    ]);
    expect(hammer.shape.parts[0].shape).toBe(wheel.shape);
    expect([axle.motor, rail.limits, strap.breakForce]).toEqual([{ speed: 10, maxTorque: 50 }, [-0.5, Infinity], 1e4]);
    expect([spring.a, spring.stiffness, spring.damping, rod.length, drag.linear]).toEqual([hammer, 40, 0.5, 1, 0.1]);
    expect([...thread.indices]).toEqual([0, 1, 1, 2, 2, 2]);
    expect(rope.mass).toBeNear(1e-12, 0.2);
    expect(jello.mass).toBeWithin(1e-9, dimensions === 3 ? 0.8 : 8);
    expect([sparks.seed, sparks.capacity, sparks.count]).toEqual([7, 50, 5]);
  });

  test('is as it was after one second', () => {
    const { stone, lid, lift, axle, rail, strap, rod, rope, sparks } = open();
    expect(stone.position).toBeNear(1e-9, at(20, 45));
    expect(stone.userData).toEqual({ name: 'stone', tags: ['a', 1] });
    expect(lid.position).toBeNear(1e-3, at(0, 0.75));
    expect(lift.position).toBeNear(1e-9, at(11, 1.5));
    expect(axle.angle).toBeNear(0.1, 10);
    expect(rail.offset).toBeNear(1e-3, -0.5);
    expect(strap.length).toBeNear(1e-4, Math.hypot(0.2, 1));
    expect(rod.tension).toBeWithin(1e-3, 20);
    expect(rope.vertex(4)).toBeNear(1e-2, at(22, 2));
    expect([...sparks.ids.subarray(0, 5)].sort()).toEqual([15, 16, 17, 18, 19]);
  });

  test('takes up its pending forces and moves, and runs on', () => {
    const { world, stone, lift, pivot, axle, rope } = open();
    world.step();
    expect(stone.velocity).toBeNear(1e-9, at(1.03, -10.1));
    expect([lift.position.y, pivot.position.x]).toEqual([1.52, 17.001]);
    expect(lift.velocity).toBeNear(1e-9, at(0, 2));
    for (const _ of range(99)) world.step();
    expect(axle.angle).toBeNear(0.1, 20);
    expect(rope.vertex(4)).toBeNear(1e-2, at(22, 2));
  });

  test.runIf(dimensions === 3)('has its cloths and its filled mesh', () => {
    const { flag, balloon, eraser } = open();
    expect([flag.material.density, flag.vertex(2).toArray(), flag.isHeld(0), flag.isHeld(1)]).toEqual([
      0.05,
      [26, 3, 0],
      true,
      false,
    ]);
    expect(flag.vertex(8).y).toBeNear(0.01, 0);
    expect([balloon.pressure, balloon.lift]).toEqual([50, 1]);
    expect(balloon.volume()).toBeWithin(0.01, 0.125);
    expect(eraser.volume()).toBeWithin(0.05, 0.012);
    expect(eraser.isHeld(0)).toBe(true);
  });

  test.runIf(dimensions === 2)('has its spring mesh and its soft polygon', () => {
    const { net, jello } = open();
    expect(net.particles.map(({ removed }) => removed)).toEqual([false, false, false, true]);
    expect(net.springs.filter(({ removed }) => !removed)).toHaveLength(3);
    expect([...net.positions.subarray(0, 4)]).toEqual([25, 3, 26, 3]);
    expect(jello.area()).toBeWithin(0.02, 0.08);
  });

  test('gives its things ids in their order, and is then saved as version 2 with nothing lost', () => {
    const old = JSON.parse(fixture(dimensions));
    const { world } = open();
    const file = world.toJSON();
    const kinds = [...old.things.map(({ kind }) => kind), ...(old.springMeshes ?? []).map(() => 'springMesh')];
    expect(file.things.map(({ kind, id }) => [kind, id])).toEqual(kinds.map((kind, i) => [kind, i + 1]));
    expect([file.version, ...world.forces.map(({ within }) => within)]).toEqual([2, ...Array(6).fill(null)]);
    expect(differences(world, reloaded(world))).toEqual([]);
    expect(world.addParticle().id).toBe(kinds.length + 1);
  });

  test('keeps userData that looks like a tag of version 2 as the plain data that it was', () => {
    const old = JSON.parse(fixture(dimensions));
    const userData = { $type: 'Date', value: [{ $type: 'Shared', value: 0 }] };
    old.things[0].userData = userData;
    expect(open(old).world.bodies[0].userData).toEqual(userData);
  });

  test('opens the same with a byte order mark, other line ends and its keys in another order', () => {
    const reversed = (_key, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    const text = `\ufeff${JSON.stringify(JSON.parse(fixture(dimensions)), reversed, '\t').replaceAll('\n', '\r\n')}`;
    expect(open(text).world.hash()).toBe(open().world.hash());
  });
});

describe.each(DIMENSIONS)('a liquid of version 2 in %iD', (dimensions) => {
  const at = (x, y, z) => [x, y, z].slice(0, dimensions);
  const open = () => packageOf(dimensions).World.fromJSON(fixture(dimensions, 'version-2-liquid'));

  test('is a pool of oil 0.2 m deep that sleeps under a shut tap', () => {
    const [oil] = open().liquids;
    const [tap] = oil.sources;
    expect([oil.material, oil.cellSize, oil.open, oil.group, oil.sleeping]).toEqual([
      { density: 910, viscosity: 0.084 },
      0.1,
      ['top'],
      2,
      true,
    ]);
    expect([oil.bounds.min.toArray(), oil.bounds.max.toArray()]).toEqual([at(1, 0, 0), at(1.2, 0.6, 0.1)]);
    expect([tap.position.toArray(), tap.radius, tap.userData]).toEqual([at(1.1, 0.5, 0.05), 0.02, 'tap']);
    expect(oil.volume()).toBeWithin(1e-6, dimensions === 3 ? 0.004 : 0.04);
    expect(oil.pressureAt(at(1.1, 0.05, 0.05))).toBeWithin(0.02, 910 * 9.8 * 0.15);
  });

  test('fills at the rate of its tap once that is opened', () => {
    const world = open();
    const [oil] = world.liquids;
    const before = oil.volume();
    oil.sources[0].velocity = at(0, -0.5, 0);
    for (const _ of range(dimensions === 3 ? 240 : 120)) world.step();
    expect(oil.volume() - before).toBeWithin(0.15, dimensions === 3 ? 2 * Math.PI * 0.02 ** 2 : 0.04);
  });
});
