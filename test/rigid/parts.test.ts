// A compound's parts with a sensor, a surface or data of their own.
import { describe, test } from 'vitest';
import { type Any, SPACES } from '../hard-use/kinds.ts';
import { expect } from '../support/expect.ts';
import { g, highest, run, trace } from '../support/motion.ts';
import { expectRefusal } from '../support/state.ts';

describe.each(SPACES)('$name', ({ engine, at, ball, box, floors }) => {
  const compound = (...parts: object[]) => ({ type: 'compound', parts });
  function diary(thing: Any): string[] {
    const lines: string[] = [];
    for (const name of ['contact', 'separate'])
      thing.on(name, ({ partA, partB }) => lines.push(`${name} ${partA} ${partB}`));
    return lines;
  }

  test.each(Object.keys(floors))(
    'a foot sensor weighs and stops nothing, and has touches of its own with a %s',
    (floor) => {
      const world = new engine.World();
      world.addBody({ type: 'static', ...floors[floor](8) });
      const shape = compound({ shape: box(0.2), position: at(0, -0.7), sensor: true }, { shape: box(1) });
      const body = world.addBody({ shape, position: at(0, 2) });
      const lines = diary(body);
      run(world, 3);
      expect([body.mass, body.sleeping]).toEqual([1000, true]);
      expect(body.position).toBeNear(0.002, at(0, 0.5));
      body.velocity = at(0, 6);
      run(world, 0.5);
      // The sensor lies wholly under a thin floor while the body rests on it.
      const crossing = ['plane', 'heightfield'].includes(floor) ? [] : ['separate 0 null'];
      expect(lines.slice(0, 2 + crossing.length)).toEqual(['contact 0 null', 'contact 1 null', ...crossing]);
      expect(lines.slice(-1)).toEqual(['separate 0 null']);
    },
  );

  test.each(['body', 'particle', 'kinematic'])(
    'a fast %s trips each sensor of a gate, far from its solid part',
    (kind) => {
      const world = new engine.World({ gravity: at() });
      const sensor = (x: number) => ({ shape: box(0.01, 1, 1), position: at(x, 5), sensor: true });
      const gate = world.addBody({
        type: 'static',
        shape: compound({ shape: box(1) }, sensor(0), { shape: compound(sensor(4)) }),
      });
      const motion = { position: at(-3, 5), velocity: at(90) };
      const runner =
        kind === 'particle'
          ? world.addParticle({ ...motion, radius: 0.05 })
          : world.addBody({ ...motion, shape: ball(0.05), type: kind === 'body' ? 'dynamic' : kind });
      const lines = diary(gate);
      run(world, 0.3);
      expect(lines).toEqual(['contact null 1', 'separate null 1', 'contact null 2', 'separate null 2']);
      expect(runner.velocity.x).toBe(90);
    },
  );

  test('queries find sensor parts only when they ask for sensors, and a compound of nothing else stops nothing', () => {
    const world = new engine.World();
    const sensor = (x: number) => ({ shape: box(1), position: at(x), sensor: true });
    const mixed = world.addBody({ type: 'static', shape: compound(sensor(0), { shape: box(1), position: at(2) }) });
    const ghost = world.addBody({ type: 'static', shape: compound(sensor(4), sensor(6)) });
    const ray = { origin: at(-5), direction: at(1) };
    const found = (hits: Any[]) => hits.map(({ target, part }) => `${target.id} ${part}`);
    expect(found(world.raycastAll(ray))).toEqual([`${mixed.id} 1`]);
    expect(found(world.raycastAll({ ...ray, sensors: true }))).toEqual(
      [mixed, ghost].flatMap(({ id }) => [`${id} 0`, `${id} 1`]),
    );
    expect(world.shapecast({ shape: ball(0.1), position: at(9), direction: at(-1), sensors: true }).part).toBe(1);
    expect(world.closestPoint({ point: at(-2), sensors: true }).part).toBe(0);
    expect(world.overlap({ shape: box(20), sensors: true })).toEqual([mixed, ghost]);
    const faller = world.addBody({ shape: ball(0.1), position: at(6, 1) });
    const lines = diary(faller);
    run(world, 1);
    expect(faller.velocity.y).toBeWithin(1e-9, -g);
    expect(lines).toEqual(['contact null 1', 'separate null 1']);
  });

  test.each(['body', 'particle', 'rope'])(
    'a %s slides freely over an icy part, and stops on the next after v²/2μg',
    (kind) => {
      const world = new engine.World();
      world.setContact('ice', 'puck', { friction: 0 });
      // A rope would meet the side of a second slab that lay flush.
      const slab = (x: number) => ({ shape: box(10, 1, 4), position: at(x, x > 0 && kind === 'rope' ? -0.502 : -0.5) });
      world.addBody({ type: 'static', shape: compound({ ...slab(-5), surface: 'ice' }, slab(5)) });
      const motion = { velocity: at(5), surface: 'puck' };
      const puck = {
        body: () => world.addBody({ ...motion, shape: box(0.04, 0.02, 0.04), position: at(-5, 0.01) }),
        particle: () => world.addParticle({ ...motion, radius: 0.01, position: at(-5, 0.01) }),
        rope: () =>
          world.addRope({
            ...motion,
            from: at(-5.02, 0.01),
            to: at(-4.98, 0.01),
            segments: 1,
            radius: 0.01,
            damping: 0,
          }),
      }[kind]();
      run(world, 3);
      expect(puck.position?.x ?? puck.positions[0] + 0.02).toBeWithin(0.03, 25 / g);
    },
  );

  test('a rubber tip bounces, and the other end does not', () => {
    const apexes = [1, -1].map((side) => {
      const world = new engine.World();
      world.setContact('rubber', 'floor', { restitution: 0.8 });
      world.addBody({ type: 'static', shape: { type: 'plane' }, surface: 'floor' });
      const shape = compound(
        { shape: ball(0.1), position: at(0, -0.4 * side), surface: 'rubber' },
        { shape: ball(0.1), position: at(0, 0.4 * side) },
      );
      const stick = world.addBody({ shape, position: at(0, 1.5) });
      run(world, 0.5);
      return highest(trace(world, 0.6, () => stick.position.y)) - 0.5;
    });
    expect(apexes[0]).toBeWithin(0.01, 0.64);
    expect(apexes[1]).toBeNear(0.002, 0);
  });

  test('what a part was given can be read back, is stored, and is checked', () => {
    const world = new engine.World();
    const own = { sensor: true, surface: 'felt', userData: { name: 'head', since: new Date(5), hits: new Set([1]) } };
    const body = world.addBody({ shape: compound({ shape: box(1) }, { shape: ball(1), ...own }) });
    expect(body.shape.parts[1].userData).toBe(own.userData);
    const loaded = engine.World.fromJSON(JSON.stringify(world)).bodies[0];
    expect(loaded.shape.parts[1]).toMatchObject(own);
    expect(loaded.mass).toBeWithin(1e-12, 1000);
    expectRefusal(
      () => world.addBody({ shape: compound({ shape: box(1), sensor: 1 }) }),
      'invalid-argument',
      'parts[0].sensor',
    );
    expectRefusal(
      () => world.addBody({ shape: compound({ shape: box(1), surface: 1 }) }),
      'invalid-argument',
      'parts[0].surface',
    );
  });
});
