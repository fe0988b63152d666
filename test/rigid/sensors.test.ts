import { describe, test } from 'vitest';
import { randomSource } from '../../scenes/random.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { range, run } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { SPACES } from '../support/walls.ts';

const TRIALS = Number(process.env.HOOKEAN_SEEDS ?? 40);

/** The events of one thing, in order. */
function watch(world, thing) {
  const events = [];
  for (const name of ['contact', 'separate']) {
    world.on(name, (event) => (event.a === thing || event.b === thing) && events.push({ name, ...event }));
  }
  return events;
}

const namesOf = (events) => events.map(({ name }) => name).join(' ');

describe.each(Object.entries(SPACES))('in %s', (_, { World, at, ball, box, spin, walls }) => {
  /** Each reaches `radius` along x. */
  const SHOTS = {
    ball: (world, radius, options) => world.addBody({ shape: ball(radius), ...options }),
    box: (world, radius, options) => world.addBody({ shape: box(2 * radius), ...options }),
    particle: (world, radius, options) => world.addParticle({ radius, ...options }),
    point: (world, radius, { position: [x, y], ...options }) =>
      world.addParticle({ position: at(x + radius, y), ...options }),
  };

  /** Shots of 1 cm to 10 pixels, which go 0.1 to 100 radii in 1/60 s, and reach x = 0 at any moment of a step. */
  function* trials(kind, seed) {
    const random = randomSource(seed);
    for (const trial of range(TRIALS)) {
      const radius = 0.01 * 1000 ** random();
      const stride = 0.1 * radius * 1000 ** random();
      const world = new World({ gravity: at(0), timeStep: trial % 4 === 3 ? 1 / 20 : 1 / 60 });
      const distance = stride * (2 + random());
      const fire = (options = {}) => {
        const motion = { position: at(-radius - distance), velocity: at(60 * stride) };
        return SHOTS[kind](world, radius, { mass: 1, friction: 0, ...motion, ...options });
      };
      const addFoil = (x, options = {}) => {
        const shape = box(radius / 50, 10 * radius);
        return world.addBody({ type: 'static', shape, position: at(x + radius / 100), ...options });
      };
      const label = `trial ${trial}: radius ${radius}, ${stride / radius} radii a step`;
      const time = (12 + (3 * radius) / stride) / 60;
      yield { world, radius, stride, distance, time, fire, addFoil, random, label };
    }
  }

  describe.each(Object.keys(SHOTS))('a %s', (kind) => {
    test.each(Object.keys(walls))('that passes through a %s enters it once, at its face', LONG, (name) => {
      for (const { world, radius, time, fire, label } of trials(kind, 1)) {
        const sensor = world.addBody({ type: 'static', sensor: true, ...walls[name](0, 20 * radius) });
        const events = watch(world, sensor);
        fire();
        run(world, time);
        expect(namesOf(events), label).toBe(name === 'plane' ? 'contact' : 'contact separate');
        expect(events[0].point.x, label).toBeNear(0.01 * radius, 0);
        expect(events[0].normal, label).toBeNear(0.02, at(-1));
      }
    });

    describe.each([0, 0.5, 1])('that strikes a wall with e = %d', (restitution) => {
      const BARRIERS = {
        ...Object.fromEntries(Object.entries(walls).map(([name, wall]) => [name, [wall, { type: 'static' }]])),
        'kinematic box': [walls['thin box'], { type: 'kinematic' }],
        'heavy box': [walls['thin box'], { mass: 1e6 }],
      };

      campaign(Object.keys(BARRIERS), 5)('enters the sensor before a %s, and not the one behind it', (name) => {
        const [wall, options] = BARRIERS[name];
        for (const { world, radius, time, fire, addFoil, label } of trials(kind, 2)) {
          world.addBody({ ...wall(0, 20 * radius), ...options });
          const shot = fire({ restitution });
          const [before, behind] = [-0.06, 0.05].map((x) => addFoil(x * radius, { sensor: true }));
          const events = watch(world, shot);
          run(world, time);
          const [entries, ghosts] = [before, behind].map((sensor) => events.filter(({ b }) => b === sensor));
          expect(namesOf(ghosts), label).toBe('');
          const stays = restitution === 0 && kind !== 'point';
          expect(namesOf(entries), label).toMatch(stays ? /^contact$/ : /^contact separate( contact separate)?$/);
        }
      });

      campaign(['static', 'dynamic', 'particle', 'rope'], 4)('does not touch a %s thing behind it', (type) => {
        for (const { world, radius, time, fire, addFoil, random, label } of trials(kind, 3)) {
          world.addBody({ type: 'static', ...walls['thin box'](0, 20 * radius) });
          const options = { restitution: Math.round(random()), mass: 1 };
          const x = 0.05 * radius;
          const hidden =
            {
              particle: () => world.addParticle({ radius, position: at(x + radius), ...options }),
              rope: () =>
                world.addRope({ from: at(x, -2 * radius), to: at(x, 2 * radius), radius: x / 5, segments: 5 }),
            }[type]?.() ?? addFoil(x, { type, ...options });
          const events = watch(world, hidden);
          fire({ restitution });
          run(world, time);
          expect(namesOf(events), label).toBe('');
        }
      });
    });

    test.each(['kinematic', 'dynamic'])('at rest is found by a %s sensor that flies through it, not past', (type) => {
      for (const { world, radius, stride, distance, time, fire, addFoil, label } of trials(kind, 4)) {
        const sensor = addFoil(distance, { type, sensor: true, velocity: at(-60 * stride) });
        const hit = fire({ position: at(-radius), velocity: at(0) });
        fire({ position: at(-radius, (kind === 'point' ? 5.05 : 6.05) * radius), velocity: at(0) });
        const events = watch(world, sensor);
        run(world, time);
        expect(namesOf(events), label).toBe('contact separate');
        expect([events[0].a, events[0].b].includes(hit), label).toBe(true);
      }
    });

    test('that lands aslant and slides on enters a sensor where it lands, and none that it flies under', () => {
      for (const { world, radius, stride, distance, time, fire, label } of trials(kind, 5)) {
        world.addBody({ type: 'static', ...walls.plane(0) });
        fire({ position: at(-radius - distance, -distance), velocity: at(60 * stride, 60 * stride) });
        const reach = kind === 'point' ? 0 : radius;
        const addDot = (x, y) =>
          watch(world, world.addBody({ type: 'static', sensor: true, shape: ball(radius / 20), position: at(x, y) }));
        const [corner, aside] = [addDot(0, 0), addDot(-2 * reach - radius / 5, reach + radius / 5)];
        run(world, time);
        expect([namesOf(corner), namesOf(aside)], label).toEqual(['contact separate', '']);
      }
    });
  });

  test('a fast ball that does not bounce stops at the wall, at whatever moment of a step it gets there', () => {
    for (const phase of range(100)) {
      const world = new World({ gravity: at(0) });
      world.addBody({ type: 'static', ...walls.plane(0) });
      const shot = world.addBody({ shape: ball(0.05), position: at(-1 - phase / 25), velocity: at(240) });
      run(world, 0.1);
      expect(shot.position.x, `phase ${phase}`).toBeNear(1e-3, -0.05);
    }
  });

  test('a fast particle strikes only the nearest of a row, in whatever order they were made', () => {
    for (const { world, radius, fire, random, label } of trials('particle', 6)) {
      const places = range(4).sort(() => random() - 0.5);
      const row = places.map((i) => world.addParticle({ radius, mass: 1, position: at((1 + 2.5 * i) * radius) }));
      const events = watch(world, fire({ restitution: 1, mass: 0.5 }));
      run(world, 0.1);
      const struck = events.filter(({ name }) => name === 'contact').map(({ a, b }) => (row.includes(a) ? a : b));
      expect(
        struck.map((particle) => places[row.indexOf(particle)]),
        label,
      ).toEqual([0]);
    }
  });

  test.each(['kinematic', 'dynamic'])('a whirling %s bar enters a sensor within its reach, and none beyond', (type) => {
    for (const rate of [3, 30, 100, 300, 1000]) {
      const world = new World({ gravity: at(0) });
      world.addBody({ type, shape: box(2, 0.05), angularVelocity: spin(rate) });
      const [near, far] = [0.99, 1.01].map((y) =>
        watch(world, world.addBody({ type: 'static', sensor: true, shape: ball(0.01), position: at(0, y + 0.01) })),
      );
      run(world, Math.ceil((60 * 2) / rate) / 60);
      expect([near[0]?.name, far.length], `${rate} rad/s`).toEqual(['contact', 0]);
    }
  });

  test('a whirling sensor finds a particle within its reach, and none beyond', () => {
    for (const rate of [3, 30, 100, 300, 1000]) {
      const world = new World({ gravity: at(0) });
      world.addBody({ type: 'kinematic', sensor: true, shape: box(2, 0.05), angularVelocity: spin(rate) });
      const [near, far] = [0.99, -1.01].map((y) => watch(world, world.addParticle({ position: at(0, y) })));
      run(world, Math.ceil((60 * 2) / rate) / 60);
      expect([near[0]?.name, far.length], `${rate} rad/s`).toEqual(['contact', 0]);
    }
  });

  test.each(['ball', 'particle'])('a %s that is struck from rest enters the sensor in its way', (striker) => {
    for (const { world, radius, time, fire, addFoil, label } of trials(striker, 7)) {
      const target = world.addBody({ shape: ball(radius), mass: 1, position: at(radius) });
      const events = watch(world, addFoil(2.5 * radius, { sensor: true }));
      fire({ restitution: 1 });
      run(world, time);
      expect(namesOf(events), label).toBe('contact separate');
      expect(events[0].a === target, label).toBe(true);
    }
  });

  test('a ball on a string does not enter a sensor that the string keeps it from', () => {
    for (const { world, radius, distance, time, fire, addFoil, label } of trials('ball', 8)) {
      const shot = fire();
      const anchorB = at(-2 * radius - distance);
      const post = world.addBody({ type: 'static', shape: ball(radius / 2), position: anchorB, mask: 0 });
      world.addJoint({ type: 'distance', a: shot, b: post, limits: [0, distance + radius] });
      const [near, far] = [-0.05, 0.05].map((x) => watch(world, addFoil(x * radius, { sensor: true })));
      run(world, time);
      expect([near[0]?.name, far.length], label).toEqual(['contact', 0]);
    }
  });

  test.each(['ball', 'particle'])('a %s that is thrown up enters a sensor under v²/2g, and none over it', (kind) => {
    for (const speed of [1, 3.3, 12]) {
      const world = new World();
      SHOTS[kind](world, 0.05, { position: at(0, -0.05), velocity: at(0, speed) });
      const [near, far] = [-1e-4, 1e-4].map((miss) => {
        const position = at(0, speed ** 2 / 19.6 + miss + 0.5);
        return watch(world, world.addBody({ type: 'static', sensor: true, shape: box(1), position }));
      });
      run(world, 2);
      expect([namesOf(near), namesOf(far)]).toEqual(['contact separate', '']);
    }
  });

  test('in a box of bouncing things each contact is followed by one separation, and listening changes nothing', () => {
    const [heard, unheard] = [true, false].map((listens) => {
      const random = randomSource(9);
      const world = new World();
      const within = (size) => at(size * (random() - 0.5), size * (random() - 0.5));
      for (const position of [at(2), at(-2), at(0, 2), at(0, -2)]) {
        world.addBody({ type: 'static', shape: position[0] ? box(1, 5) : box(5, 1, 5), position });
      }
      for (const _ of range(8)) world.addBody({ type: 'static', sensor: true, shape: box(0.4), position: within(3) });
      const things = range(12).map((i) => {
        const options = { position: within(2), velocity: within(60), restitution: 0.7, mass: 1 };
        return Object.values(SHOTS)[i % 4](world, 0.1, options);
      });
      const logs = listens ? things.map((thing) => watch(world, thing)) : [];
      run(world, 3);
      const places = things.map(({ position }) => position.toArray());
      for (const thing of things) thing.remove();
      world.step();
      return { logs, places };
    });
    expect(heard.places).toEqual(unheard.places);
    for (const events of heard.logs) {
      for (const other of new Set(events.flatMap(({ a, b }) => [a, b]))) {
        const shared = events.filter(({ a, b }) => a === other || b === other);
        if (shared.length < events.length) expect(`${namesOf(shared)} `).toMatch(/^(contact separate )+$/);
      }
    }
  });
});
