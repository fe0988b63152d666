import { buoyancy, Character, field, Quat, Vec3, World } from 'hookean';
import { describe, test } from 'vitest';
import { ball, box, cylinder, flatMesh } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, run, trace } from '../support/motion.ts';
import { SETTINGS, Stage, stairs } from './support.ts';

const MILLIMETRE = 1e-3;

describe.each(SETTINGS)('in $name', (setting) => {
  test.each([
    [3, 0],
    [0, 2],
    [1, -4],
  ])('a platform that starts off at %s, %s m/s and turns back carries a sleeper', (x, y) => {
    const stage = new Stage(setting);
    const platform = stage.box(-2, -1, 2, 0, { type: 'kinematic' });
    const hero = stage.character();
    stage.run(1);
    expect(hero.sleeping).toBe(true);
    for (const way of [1, -1]) {
      platform.velocity = stage.vector(way * x, way * y);
      expect(stage.follow(hero, 1).find(({ stands }) => !stands)).toBeUndefined();
      expect(stage.placeOf(hero).subtract(stage.placeOf(platform))).toBeNear(MILLIMETRE, [0, 0.5]);
    }
    expect(stage.seen(hero.ground.velocity)).toBeNear(1e-5, [-x, -y]);
  });

  test('it walks over a moving platform, and lands where it jumped from', () => {
    const stage = new Stage(setting);
    const platform = stage.box(-3, -1, 3, 0, { type: 'kinematic', velocity: stage.vector(5) });
    const hero = stage.character();
    hero.walk(stage.vector(-2));
    stage.run(1);
    hero.walk(stage.vector(0));
    hero.jump(4 * stage.scale);
    stage.run(1.5);
    expect(stage.placeOf(hero).subtract(stage.placeOf(platform))).toBeNear(MILLIMETRE, [-2, 0.5]);
  });

  test('a conveyor carries a sleeper off, up a step and onto the landing', () => {
    const stage = new Stage(setting);
    const belt = stage.box(-5, -1, 5, 0);
    stage.box(5, -1, 9, 0.2);
    const hero = stage.character();
    stage.run(1);
    belt.surfaceVelocity = [2 * stage.scale, 0, 0].slice(0, setting.isPlanar ? 2 : 3);
    stage.run(1);
    expect(stage.placeOf(hero)).toBeNear(MILLIMETRE, [2, 0]);
    expect(stage.seen(hero.ground.velocity)).toBeNear(1e-5, [2, 0]);
    hero.walk(stage.vector(-0.5));
    stage.run(1);
    expect(stage.placeOf(hero)).toBeNear(MILLIMETRE, [3.5, 0]);
    hero.walk(stage.vector(1));
    stage.run(1.5);
    expect(stage.placeOf(hero).y).toBeNear(MILLIMETRE, 0.2);
  });

  test.each([
    { speed: 4, end: 0 },
    { speed: 5, end: 1.1 },
    { speed: 25, end: 1.1 },
  ])('it walks through a one-way platform, and a jump of $speed m/s from there ends at $end m', ({ speed, end }) => {
    const stage = new Stage(setting);
    stage.floor();
    stage.box(1, 1, 3, 1.1, { oneWay: [0, 1, 0].slice(0, setting.isPlanar ? 2 : 3) });
    const hero = stage.character();
    hero.walk(stage.vector(2));
    stage.run(1);
    hero.walk(stage.vector(0));
    hero.jump(speed * stage.scale);
    expect(highest(stage.follow(hero, speed / 4).map(({ y }) => y))).toBeWithin(0.002, speed ** 2 / (2 * g));
    expect(stage.placeOf(hero)).toBeNear(MILLIMETRE, [2, end]);
    expect(hero.ground?.target.oneWay === null).toBe(end === 0);
  });

  test('a sliding slab carries it, and both keep their momentum as it walks', () => {
    const stage = new Stage(setting);
    stage.floor({ friction: 0 });
    const slab = stage.box(-4, 0, 4, 0.3, { type: 'dynamic', mass: 120, velocity: stage.vector(1) });
    const hero = stage.character(0, 0.3, { velocity: stage.vector(1) });
    stage.run(2);
    expect(stage.placeOf(hero).x - stage.placeOf(slab).x).toBeNear(MILLIMETRE, 0);
    hero.walk(stage.vector(2));
    stage.run(1);
    expect(stage.seen(hero.velocity).x).toBeWithin(0.01, 1 + (2 * 120) / 200);
    expect(stage.seen(stage.world.momentum()).x).toBeWithin(0.001, 200);
  });

  test.each([2, 300])('it walks over a plank of %s kg that lies on the floor', (mass) => {
    const stage = new Stage(setting);
    stage.floor();
    const plank = stage.box(1, 0, 4, mass > 80 ? 0.3 : 0.04, { type: 'dynamic', mass });
    const hero = stage.character();
    hero.walk(stage.vector(2));
    const path = stage.follow(hero, 3);
    expect(stage.placeOf(hero)).toBeNear(0.1, [6, 0]);
    expect(stage.placeOf(plank).x).toBeNear(0.05, 2.5);
    expect(path.find(({ stands }) => !stands)).toBeUndefined();
  });

  test.each([
    { mass: 20, moves: true },
    { mass: 140, moves: true },
    { mass: 180, moves: false },
  ])('its push is its weight, against a crate of $mass kg with a friction of 0.5', ({ mass, moves }) => {
    const stage = new Stage(setting);
    stage.floor();
    const crate = stage.box(0.5, 0, 2.5, 0.8, { type: 'dynamic', mass });
    const hero = stage.character();
    hero.walk(stage.vector(1));
    stage.run(3);
    const { x } = stage.placeOf(crate);
    const path = stage.follow(hero, 1);
    expect(stage.placeOf(crate).x - x).toBeNear(moves ? 0.15 : 0.005, moves ? 1 : 0);
    expect(stage.placeOf(crate).x - stage.placeOf(hero).x).toBeNear(0.005, 1.3);
    expect(highest(path.map(({ y }) => Math.abs(y)))).toBeAtMost(MILLIMETRE);
  });

  test('a knock slides it by v²/2μg', () => {
    const stage = new Stage(setting);
    stage.floor();
    const hero = stage.character(0, 0, { friction: 0.5 });
    stage.run(1);
    hero.velocity = stage.vector(6);
    stage.run(2);
    expect(stage.placeOf(hero)).toBeWithin(0.02, [36 / g, 0]);
  });

  test.each([0, -2])('a moving wall pushes it along while it walks at %s m/s', (speed) => {
    const stage = new Stage(setting);
    stage.floor();
    stage.box(-2, 0, -1, 3, { type: 'kinematic', velocity: stage.vector(1.5) });
    const hero = stage.character();
    hero.walk(stage.vector(speed));
    stage.run(2);
    expect(stage.placeOf(hero)).toBeNear(0.005, [2.3, 0]);
  });

  test('it stops a rolling load that pins it to a wall', () => {
    const stage = new Stage(setting);
    stage.profile(stairs(1, 3, 1));
    const load = stage.box(-3, 0, -1, 1.5, { type: 'dynamic', mass: 1000, friction: 0, velocity: stage.vector(4) });
    const hero = stage.character();
    const path = stage.follow(hero, 1.5);
    expect(highest(path.map(({ x }) => x))).toBeNear(0.01, 0.7);
    expect(stage.placeOf(load).x).toBeAtMost(-0.59);
  });

  test('characters stop each other, and neither is shoved', () => {
    const stage = new Stage(setting);
    stage.floor();
    const [hero, other] = [stage.character(), stage.character(2)];
    hero.walk(stage.vector(3));
    stage.run(0.8);
    expect(stage.placeOf(other)).toBeNear(0.005, [2, 0]);
    expect(stage.placeOf(hero)).toBeNear(0.005, [1.4, 0]);
  });

  test('it touches the stairs once, and sets off a sensor at its feet', () => {
    const stage = new Stage({ ...setting, isHollow: true });
    stage.profile(stairs(5, 0.2, 0.3));
    const pad = stage.box(3, 1, 3.5, 1.02, { sensor: true });
    const hero = stage.character();
    const events = [];
    for (const name of ['contact', 'separate'])
      stage.world.on(name, ({ a, b }) => events.push([name, a === hero, b === pad]));
    hero.walk(stage.vector(2));
    stage.run(2.5);
    hero.jump(3 * stage.scale);
    stage.run(0.2);
    expect(events).toEqual([
      ['contact', true, false],
      ['contact', true, true],
      ['separate', true, true],
      ['separate', true, false],
    ]);
  });

  test('a landing is reported with its momentum', () => {
    const stage = new Stage(setting);
    stage.floor();
    const hero = stage.character(0, 5);
    const impulses = [];
    stage.world.on('contact', ({ impulse }) => impulses.push(impulse / stage.scale));
    stage.run(2);
    expect(impulses).toHaveLength(1);
    expect(impulses[0]).toBeWithin(0.04, 80 * Math.sqrt(10 * g));
    expect(stage.placeOf(hero)).toBeNear(MILLIMETRE, [0, 0]);
  });

  test('it passes what its mask leaves out, and falls when its ground is removed', () => {
    const stage = new Stage(setting);
    const floor = stage.floor();
    stage.box(1, 0, 2, 0.2, { group: 2 });
    stage.box(3, 0, 4, 3, { mask: 1 });
    const hero = stage.character(0, 0, { group: 4, mask: 1 });
    hero.walk(stage.vector(5));
    expect(highest(stage.follow(hero, 1).map(({ y }) => y))).toBeAtMost(MILLIMETRE);
    hero.walk(stage.vector(0));
    stage.run(1);
    floor.remove();
    expect(hero.ground).toBeNull();
    stage.run(1);
    expect(stage.placeOf(hero)).toBeNear(MILLIMETRE, [5, -g / 2]);
  });
});

test.each([
  { type: 'kinematic', spin: 2 },
  { type: 'dynamic', spin: 0.8 },
] as const)('a $type turntable carries it within a millimetre a second', ({ type, spin }) => {
  const world = new World();
  const table = world.addBody({ type, shape: cylinder(4, 0.4), position: [0, -0.2, 0], angularVelocity: [0, spin, 0] });
  if (type === 'dynamic') world.addJoint({ type: 'hinge', b: table, axis: [0, 1, 0] });
  const hero = world.addCharacter({ position: [3, 0, 0] });
  run(world, 1);
  const start = table.toLocal(hero.position);
  run(world, 5);
  expect(table.toLocal(hero.position)).toBeNear(5 * MILLIMETRE, start);
});

test('a deck that pitches and heaves under moveTo carries it', () => {
  const world = new World();
  const deck = world.addBody({ type: 'kinematic', shape: box(8, 1, 8), position: [0, -0.5, 0] });
  const hero = world.addCharacter({ position: [2, 0, 1] });
  for (let i = 1; i <= 240; i++) {
    const wave = Math.sin((i * Math.PI) / 60);
    deck.moveTo([wave, wave / 2 - 0.5, 0], Quat.fromEuler(0.3 * wave, wave, 0.2 * wave));
    world.step();
    expect(hero.ground?.target).toBe(deck);
  }
  expect(hero.position).toBeNear(4 * MILLIMETRE, [2, 0, 1]);
});

test.each([30, 200])('it balances a seesaw of %s kg by the lever rule, and tips it by walking on', (mass) => {
  const world = new World();
  const plank = world.addBody({ shape: box(8, 0.1, 1), mass, position: [0, -0.05, 0] });
  const hinge = world.addJoint({
    type: 'hinge',
    b: plank,
    axis: [0, 0, 1],
    limits: [-0.3, 0.3],
    motor: { target: 0, stiffness: 20000, damping: 5000 },
  });
  world.addBody({ shape: box(0.4), mass: 40, position: [-2, 0.2, 0] });
  const hero = world.addCharacter({ position: [1, 0, 0] });
  run(world, 2);
  expect(hinge.angle).toBeNear((0.01 * 80 * g) / 20000, 0);
  hero.walk([1, 0, 0]);
  expect(trace(world, 1, () => hero.ground)).not.toContain(null);
  hero.walk([0, 0, 0]);
  run(world, 2);
  const start = plank.toLocal(hero.position);
  expect(start.x).toBeNear(0.05, 2);
  expect(-20000 * hinge.angle).toBeWithin(0.03, 80 * g * (hero.position.x - 1));
  hinge.motor = null;
  run(world, 3);
  expect(hinge.angle).toBeNear(0.001, -0.3);
  expect(plank.toLocal(hero.position).x).toBeNear(3 * MILLIMETRE, start.x);
});

test('it sleeps under a load, and on a crate', () => {
  const world = new World();
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  world.addBody({ shape: box(1), mass: 100, position: [0, 2.3, 0] });
  world.addBody({ shape: box(1), mass: 50, position: [5, 0.5, 0] });

  for (const [x, y] of [
    [0, 0],
    [5, 1],
  ])
    world.addCharacter({ position: [x, y, 0] });
  run(world, 5);
  expect(world.characters.map(({ sleeping }) => sleeping)).toEqual([true, true]);
});

test('it kicks a ball and a light box along, rather than stepping on them', () => {
  const world = new World();
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  for (const [z, shape] of [ball(0.11), box(0.25)].entries()) {
    world.addBody({ shape, mass: 0.5, position: [1, 0.125, 3 * z] });
    world.addCharacter({ position: [0, 0, 3 * z] }).walk([2, 0, 0]);
  }
  const heights = trace(world, 1, () => world.characters.map(({ position }) => position.y));
  expect(highest(heights.flat())).toBeAtMost(0.005);
  expect(lowest(world.bodies.slice(1).map(({ position }) => position.x))).toBeAtLeast(2.1);
});

test('two that meet slip past each other', () => {
  const world = new World();
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  const [a, b] = [-1, 1].map((side) => world.addCharacter({ position: [2 * side, 0, 0.05 * side] }));
  a.walk([3, 0, 0]);
  b.walk([-3, 0, 0]);
  expect(lowest(trace(world, 2, () => a.position.distanceTo(b.position)))).toBeNear(0.005, 0.6);
  expect(a.position.x).toBeAtLeast(2);
  expect(b.position.x).toBeAtMost(-2);
});

test('queries find it as a character, or pass over it', () => {
  const world = new World();
  const hero = world.addCharacter({ position: [2, 0, 0] });
  const ray = { origin: [2, 5, 0], direction: [0, -1, 0] };
  expect(world.raycast(ray)?.target).toBeInstanceOf(Character);
  expect(world.raycast(ray)?.distance).toBeNear(1e-6, 3.2);
  hero.height = 1;
  expect(world.raycast(ray)?.distance).toBeNear(1e-6, 4);
  expect(world.raycast({ ...ray, ignore: [hero] })).toBeNull();
  expect(world.overlap({ shape: ball(2) }).map(({ kind }) => kind)).toEqual(['character']);
  expect([world.characters.length, world.bodies.length]).toEqual([1, 0]);
});

test('an explosion and a field lift it off the ground, and it floats in water', () => {
  const world = new World();
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  const [blown, lifted, swimmer] = [0, 20, 40].map((x) => world.addCharacter({ position: [x, 0, 0] }));
  run(world, 1);
  world.explode({ position: [0, -0.001, 0], impulse: 400, radius: 5 });
  world.addForce(
    field(() => new Vec3(0, 1.5 * 80 * g, 0)),
    { on: [lifted] },
  );
  world.addForce(buoyancy({ level: 2.5 }), { on: [swimmer] });
  expect(highest(trace(world, 1, () => blown.position.y))).toBeWithin(0.01, 25 / (2 * g));
  expect(lifted.position.y).toBeWithin(0.05, g / 4);
  expect(swimmer.position.y).toBeAtLeast(0.05);
});

test('its contacts bear its weight, and its landing is an impact on the triangle under it', () => {
  const world = new World();
  const positions = [0, 0, -9, -9, 0, 0, 0, 0, 9, 9, 0, 0];
  const floor = world.addBody({ type: 'static', shape: { type: 'mesh', positions, indices: [0, 1, 2, 0, 2, 3] } });
  const hero = world.addCharacter({ position: [3, 1, 0] });
  const impacts = [];
  hero.on('impact', (event) => impacts.push(event));
  for (const speed of [0, 1]) {
    hero.walk([speed, 0, 0]);
    run(world, 2);
    expect(hero.contacts.reduce((total, { impulse }) => total + impulse, 0)).toBeWithin(0.01, (80 * g) / 60);
    for (const contact of hero.contacts) expect(contact).toMatchObject({ other: floor, otherTriangle: 1 });
  }
  expect(impacts).toMatchObject([{ a: hero, b: floor, triangleB: 1 }]);
  expect(impacts[0].impulse).toBeWithin(0.03, 80 * Math.sqrt(2 * g));
});

test.each([0, 0.2, 0.5, 3])('a lift that crushes it %d m from a seam of a mesh floor does not push it through', (x) => {
  const world = new World();
  world.addBody({ type: 'static', shape: flatMesh(18, 2) });
  const lift = world.addBody({
    type: 'kinematic',
    shape: box(9, 0.3, 3),
    position: [0, 2.15, 0],
    velocity: [0, -1, 0],
  });
  const hero = world.addCharacter({ position: [x, 0, 0] });
  run(world, 1.5);
  lift.velocity = [0, 1, 0];
  run(world, 4);
  expect(hero.position.y).toBeNear(MILLIMETRE, 0);
});

test('cutting a jump short leaves it its air control', () => {
  const world = new World();
  world.addBody({ type: 'static', shape: { type: 'plane' } });
  const hero = world.addCharacter();
  hero.walk([4, 0, 0]);
  run(world, 0.5);
  hero.jump(8);
  run(world, 0.2);
  hero.walk([0, 0, 0]);
  hero.velocity = [4, 2, 0];
  run(world, 4 / (2 * g) + 0.05);
  expect(hero.ground).toBeNull();
  expect(hero.velocity.x).toBeNear(1e-6, 0);
});
