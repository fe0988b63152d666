// What a body is told of its contacts, and of impacts.
import { World } from 'hookean';
import { describe, test } from 'vitest';
import { type Any, JELLY, SPACES } from '../hard-use/kinds.ts';
import { box as crate, SOLID_NAMES, SOLIDS } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { g, range, run, sum } from '../support/motion.ts';
import { level } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';
import { expectRefusal } from '../support/state.ts';

const lift = (body: Any): number => sum(body.contacts.map(({ impulse, normal }) => impulse * normal.y));

function heard(source: Any, name: string, options?: object): Any[] {
  const events: Any[] = [];
  source.on(name, (event) => events.push(event), options);
  return events;
}

test.each(SOLID_NAMES)('the contacts of a %s bear its weight, awake and asleep, at any step', (name) => {
  for (const timeStep of [1 / 240, 1 / 60, 1 / 20]) {
    const world = new World({ timeStep });
    const floor = addFloor(world);
    const body = world.addBody({ ...SOLIDS[name](0.4), position: [0, 0.2, 0], mass: 7 });
    for (const seconds of [0.3, 3]) {
      run(world, seconds);
      expect(lift(body)).toBeWithin(0.01, 7 * g * timeStep);
      expect(lift(floor)).toBeWithin(0.01, -7 * g * timeStep);
      for (const { other, point } of body.contacts) expect([other, Math.abs(point.y) < 0.002]).toEqual([floor, true]);
    }
    expect(body.sleeping).toBe(true);
  }
});

test('a body in a hammock, and a table under a cloth, feel those weights', () => {
  const world = new World();
  const hammock = world.addCloth({ grid: level(1, 8), pins: [0, 7, 56, 63], damping: 3 });
  const load = world.addBody({ shape: crate(0.3), position: [0, 0.17, 0], mass: 1, damping: 3 });
  const table = world.addBody({ type: 'static', shape: crate(2), position: [5, -1, 0] });
  const cloth = world.addCloth({ grid: level(1, 8, [5, 0.02, 0]) });
  run(world, 6);
  expect(load.contacts.map(({ other }) => other)).toEqual([hammock]);
  expect(load.contacts[0].impulse).toBeWithin(0.05, g / 60);
  expect(lift(table)).toBeWithin(0.01, (-cloth.mass * g) / 60);
});

test.each([0.6, 2, 9, 40, 300].flatMap((speed) => [0, 0.5].map((restitution) => ({ speed, restitution }))))(
  'a crash at $speed m/s with restitution $restitution into the mesh that it stands on is one impact, with its triangle',
  ({ speed, restitution }) => {
    for (const start of range(12)) {
      const world = new World();
      const positions = [-9, 0, -9, -9, 0, 9, 1, 0, 0, 1, -9, -9, 1, -9, 9, 1, 20, 0, 1, 0, -9, 1, 0, 9];
      const level = world.addBody({
        type: 'static',
        shape: { type: 'mesh', positions, indices: [0, 1, 7, 0, 7, 6, 3, 4, 5] },
        friction: 0,
      });
      const position = [0.5 - speed * (0.02 + start / 700), 0.5, 0];
      const car = world.addBody({ shape: crate(1), position, velocity: [speed, 0, 0], mass: 900 });
      world.step();
      car.restitution = restitution;
      const impacts = heard(world, 'impact');
      run(world, 0.1);
      expect(impacts).toHaveLength(1);
      expect(impacts[0]).toMatchObject({ a: car, b: level, partA: null, triangleA: null, triangleB: 2 });
      expect(impacts[0].impulse).toBeWithin(0.03, 900 * speed * (1 + restitution));
      expect(impacts[0].speed).toBeWithin(0.01, speed);
      expect(impacts[0].normal).toBeNear(1e-3, [-1, 0, 0]);
      expect(impacts[0].point.x).toBeNear(0.02, 1);
    }
  },
);

describe.each(SPACES)('$name', ({ engine, at, ball, box, dimensions }) => {
  const floored = (options = {}) => {
    const world = new engine.World();
    return { world, floor: world.addBody({ type: 'static', shape: { type: 'plane' }, ...options }) };
  };

  test('the legs of a table share its load by the lever rule, each under its own number', () => {
    const { world } = floored();
    const parts = [-1, 1].map((x) => ({ shape: box(0.02, 1, 1), position: at(x, 0.5) }));
    const table = world.addBody({ shape: { type: 'compound', parts }, mass: 8, localCenterOfMass: at(0.5, 0.2) });
    run(world, 3);
    const onLeg = (leg: number) => sum(table.contacts.filter(({ part }) => part === leg).map(({ impulse }) => impulse));
    expect(onLeg(0)).toBeWithin(0.03, (2 * g) / 60);
    expect(onLeg(1)).toBeWithin(0.01, (6 * g) / 60);
  });

  test('a sliding box slips at its speed, a rolling ball does not, and a falling one has no contacts', () => {
    const { world } = floored();
    const [slider, roller, faller] = [box(1), ball(0.5), ball(0.5)].map((shape, i) =>
      world.addBody({ shape, position: at(-5 * i, i < 2 ? 0.5 : 9), velocity: at(i ? 1 : 6) }),
    );
    run(world, 0.5);
    expect(slider.contacts[0].slip).toBeWithin(0.01, 6 - 0.25 * g);
    expect(roller.contacts[0].slip).toBeAtMost(1e-3);
    expect(faller.contacts).toEqual([]);
  });

  test('the step of a bounce shows its impulse, and a particle its weight', () => {
    const { world, floor } = floored();
    const bouncer = world.addBody({
      shape: ball(0.1),
      position: at(0, 0.15),
      velocity: at(0, -20),
      mass: 2,
      restitution: 1,
    });
    const bead = world.addParticle({ position: at(3, 0.1), radius: 0.1, mass: 3 });
    world.step();
    expect(lift(bouncer)).toBeWithin(0.01, 80);
    run(world, 2);
    expect(floor.contacts.map(({ other }) => other)).toEqual([bead]);
    expect(lift(floor)).toBeWithin(0.01, (-3 * g) / 60);
    bead.remove();
    expect(floor.contacts).toEqual([]);
  });

  test('a box that meets a wall just as a substep ends stops dead, in one impact', () => {
    for (const speed of [3, 6, 15, 30]) {
      for (const gap of [0.25, 0.5, 1, 2]) {
        const { world } = floored({ friction: 0 });
        world.addBody({ type: 'static', shape: box(1, 5, 10), position: at(gap + 1, 2.5), friction: 0 });
        const body = world.addBody({ shape: box(1), mass: 10, position: at(0, 0.5), velocity: at(speed) });
        const impacts = heard(body, 'impact');
        run(world, gap / speed + 0.1);
        expect(body.velocity.length()).toBeAtMost(0.01 * speed);
        expect(impacts).toHaveLength(1);
        expect(impacts[0].impulse).toBeWithin(0.03, 10 * speed);
      }
    }
  });

  test('a character that runs into a wall has one impact, can be asked about in a filter, and has a pose', () => {
    for (const gap of range(8)) {
      const { world } = floored();
      const wall = world.addBody({ type: 'static', shape: box(1, 5, 10), position: at(3 + gap / 37, 2.5) });
      const hero = world.addCharacter({ velocity: at(10) });
      const impacts = heard(hero, 'impact');
      hero.walk(at(10));
      run(world, 1);
      expect(impacts).toMatchObject([{ a: hero, b: wall }]);
      expect(impacts[0].impulse).toBeWithin(0.01, 800);
      const filter = (thing) => thing.contacts.length > 0 && thing.ground !== null;
      expect(world.raycastAll({ origin: at(-1, 1), direction: at(1), filter })[0].target).toBe(hero);
      expect([...world.readPoses([hero], new Float32Array(7)).subarray(0, dimensions)]).toBeNear(1e-6, hero.position);
    }
  });

  test.each([0.1, 0.37, 1, 4.2, 30])('a drop from %d m is one impact of m·√(2gh)', (height) => {
    for (const shape of [box(1), ball(0.5)]) {
      const { world, floor } = floored();
      const body = world.addBody({ shape, position: at(0, 0.5 + height), mass: 5 });
      const [all, hard] = [heard(body, 'impact'), heard(floor, 'impact', { minSpeed: 5 })];
      run(world, 4);
      const speed = Math.sqrt(2 * g * height);
      expect(all).toHaveLength(1);
      expect(all[0].speed).toBeWithin(0.02, speed);
      expect(all[0].impulse).toBeWithin(0.03, 5 * speed);
      expect(hard).toEqual(speed > 5 ? all : []);
    }
  });

  test('two that meet in mid-air exchange the reduced mass times their speed', () => {
    const world = new engine.World();
    world.addBody({ shape: box(1), mass: 1, velocity: at(0, 2) });
    world.addBody({ shape: box(1), mass: 3, position: at(0, 1.53), velocity: at(0, -1) });
    const impacts = heard(world, 'impact');
    run(world, 1);
    expect(impacts).toHaveLength(1);
    expect(impacts[0].impulse).toBeWithin(0.03, 0.75 * 3);
  });

  test('a box that tips over strikes the floor that it never left, and resting or rolling things strike nothing', () => {
    const { world } = floored();
    const turn = dimensions === 3 ? { rotation: engine.Quat.fromAxisAngle([0, 0, 1], 0.5) } : { angle: 0.5 };
    const tipping = world.addBody({ shape: box(1), position: at(0, (Math.sin(0.5) + Math.cos(0.5)) / 2), ...turn });
    for (const i of range(5)) world.addBody({ shape: box(0.5), position: at(3, 0.25 + i / 2) });
    world.addBody({ shape: ball(0.3), position: at(5, 0.3), velocity: at(8) });
    const impacts = heard(world, 'impact');
    run(world, 3);
    expect(impacts.length).toBeAtLeast(1);
    expect(impacts.every(({ a }) => a === tipping)).toBe(true);
  });

  test('particles and soft bodies have impacts too', () => {
    const { world } = floored();
    const soft = dimensions === 3 ? { box: { size: [0.2, 0.2, 0.2], cells: [2, 2, 2] } } : { shape: box(0.2) };
    const things = [
      world.addParticle({ position: at(0, 1.1), radius: 0.1 }),
      world.addParticle({ position: at(1, 1.1), radius: 0.1, restitution: 0.5 }),
      world.addSoftBody({ ...soft, position: at(2, 1.1), material: JELLY }),
    ];
    const impacts = things.map((thing) => heard(thing, 'impact'));
    run(world, 0.6);
    for (const list of impacts)
      expect(list.map(({ speed }) => Math.abs(speed / Math.sqrt(2 * g) - 1) < 0.05)).toEqual([true]);
    expect(impacts[1][0].impulse).toBeWithin(0.01, 1.5 * Math.sqrt(2 * g));
  });

  test('listening changes no bit', () => {
    const hashes = [[], ['impact'], ['contact']].map((names) => {
      const { world } = floored();
      for (const name of names) world.on(name, () => {});
      const bodies = range(8).map((i) =>
        world.addBody({ shape: i % 2 ? box(0.5) : ball(0.3), position: at(i / 9, 1 + i) }),
      );
      for (const _ of range(120)) {
        world.step();
        if (names.length > 0) lift(bodies[0]);
      }
      return world.hash();
    });
    expect(new Set(hashes).size).toBe(1);
  });

  test('a thing hears its own events only, to the last, until it stops listening', () => {
    const { world, floor } = floored();
    const [one, other] = [0, 3].map((x) => world.addBody({ shape: box(1), position: at(x, 0.6) }));
    const joint = world.addJoint({
      type: 'fixed',
      b: world.addBody({ shape: box(1), position: at(9, 9) }),
      breakForce: 1,
    });
    const [contacts, ends, sleeps, breaks] = [
      heard(one, 'contact'),
      heard(one, 'separate'),
      heard(one, 'sleep'),
      heard(joint, 'break'),
    ];
    other.on('contact', () => contacts.push('stopped'))();
    run(world, 3);
    one.remove();
    world.step();
    for (const events of [contacts, ends]) expect(events).toMatchObject([{ a: one, b: floor }]);
    expect([sleeps, breaks]).toEqual([[{ target: one }], [{ joint }]]);
    expectRefusal(() => one.on('contact', () => {}), 'removed', 'body.on');
    expectRefusal(() => other.on('hit', () => {}), 'invalid-argument', 'body.on: event');
    expectRefusal(() => other.on('impact', () => {}, { minSpeed: -1 }), 'invalid-argument', 'minSpeed');
    expectRefusal(() => world.on('sleep', () => {}, { minSpeed: 1 }), 'invalid-argument', 'minSpeed');
  });
});
