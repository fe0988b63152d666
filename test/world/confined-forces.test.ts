import fc from 'fast-check';
import { Quat, Vec3 } from 'hookean';
import { Box3, Vector3 } from 'three';
import { describe, test } from 'vitest';
import { emptyWorld, JELLY, pointsOf, SPACES } from '../hard-use/kinds.ts';
import { expect } from '../support/expect.ts';
import { g, mean, range, run } from '../support/motion.ts';
import { level } from '../support/sheets.ts';
import { expectRefusal } from '../support/state.ts';
import { LONG } from '../support/tags.ts';

describe.each(SPACES)('in $name', (space) => {
  const { at, engine, dimensions } = space;
  const weightless = (options = {}) => emptyWorld(space, { gravity: at(), ...options });
  const slab = (from, to) => ({ min: at(from, -50, -50), max: at(to, 50, 50) });

  /** Each adds 1 kg about a point, moving along x. */
  const MOVERS = {
    particle: (world, position, velocity) => world.addParticle({ position, velocity, radius: 0.05 }),
    ball: (world, position, velocity) => world.addBody({ shape: space.ball(0.05), mass: 1, position, velocity }),
    emitter(world, position, velocity) {
      const emitter = world.addEmitter({ position, velocity, rate: 0, lifetime: 99, radius: 0.05 });
      emitter.burst(1);
      return emitter;
    },
    rope: (world, [x, y], velocity) =>
      world.addRope({ from: at(x, y - 0.1), to: at(x, y + 0.1), mass: 1, segments: 2, velocity }),
    'soft body': (world, position, velocity) =>
      world.addSoftBody({
        ...(dimensions === 3 ? { box: { size: 0.1, cells: 1 } } : { shape: space.box(0.1), cells: 1 }),
        material: { density: 10 ** dimensions, young: 10 ** (dimensions + 2) },
        position,
        velocity,
      }),
    ...(dimensions === 3 && {
      cloth: (world, [x, y], velocity) =>
        world.addCloth({
          grid: { origin: [x, y, 0], u: [0, 0.2, 0], v: [0, 0, 0.2], columns: 3, rows: 3 },
          material: { density: 25 },
          velocity,
        }),
    }),
  };
  const centerOf = (thing) => thing.center ?? pointsOf(thing, space)[0];

  /** Its mean velocity over a second, well after it has crossed a slab. */
  function exitVelocity(mover, law, speed, start, width, options = {}) {
    const world = weightless(options);
    const thing = MOVERS[mover](world, at(-start), at(speed));
    world.addForce(law, { within: slab(0, width) });
    run(world, Math.ceil((3 * (start + width + 0.1)) / speed));
    const before = centerOf(thing);
    run(world, 1);
    return centerOf(thing).subtract(before);
  }

  const CROSSINGS = [
    { speed: 2, start: 0.31, width: 1 },
    { speed: 10, start: 0.123, width: 1 },
    { speed: 300, start: 7.7, width: 0.2 },
  ];

  describe.each(Object.keys(MOVERS))('a %s', (mover) => {
    test.each(CROSSINGS)('gets F·L/v from a sideways field that it crosses: %j', ({ speed, start, width }) => {
      const velocity = exitVelocity(
        mover,
        engine.field((_p, _v, _t, mass) => at(0, mass * speed)),
        speed,
        start,
        width,
      );
      expect(velocity.y).toBeWithin(0.005, width);
    });

    test.each(CROSSINGS)('loses k·L/m of its speed to linear drag: %j', ({ speed, start, width }) => {
      const linear = Math.min(0.3 * speed, 10) / Math.max(width, 1);
      const velocity = exitVelocity(mover, engine.drag({ linear }), speed, start, width);
      expect(speed - velocity.x).toBeWithin(0.02, linear * width);
    });

    test('keeps exp(−c·L/m) of its speed under quadratic drag', () => {
      const velocity = exitVelocity(mover, engine.drag({ quadratic: 0.4 }), 10, 0.2, 1);
      expect(velocity.x).toBeWithin(0.01, 10 * Math.exp(-0.4));
    });

    test('gains the potential difference of an attractor across the box', () => {
      const velocity = exitVelocity(mover, engine.attractor({ position: at(11), strength: 2200 }), 5, 0.2, 1);
      expect(velocity.x).toBeWithin(0.01, Math.sqrt(25 + 2 * 2200 * (1 / 10 - 1 / 11)));
    });

    test.each(['drag', 'attractor', 'wind', 'buoyancy', 'field', 'gravitation'])(
      'is under %s inside the box as if there were no box, and outside it as if there were no force',
      (name) => {
        const law = {
          drag: () => engine.drag({ linear: 1, quadratic: 1 }),
          attractor: () => engine.attractor({ position: at(3, 3), strength: 50 }),
          wind: () => engine.wind({ velocity: at(20), turbulence: 0.2 }),
          buoyancy: () => engine.buoyancy({ level: 0, density: 300 }),
          field: () => engine.field((_p, _v, _t, mass) => at(mass)),
          gravitation: () => engine.gravitation({ G: 50 }),
        }[name]();
        const [none, outside, inside, everywhere] = [undefined, slab(2, 9), slab(-9, 9), null].map((within) => {
          const world = emptyWorld(space);
          world.addParticle({ position: at(3, 3), pinned: true });
          const thing = MOVERS[mover](world, at(0, 0.2), at(1));
          if (within !== undefined) world.addForce(law, { within });
          run(world, 0.5);
          return centerOf(thing);
        });
        expect(outside).toBeNear(1e-4, none);
        expect(inside).toBeNear(2e-3, everywhere);
      },
    );
  });

  test.each(['euler', 'semi-implicit-euler', 'rk4', 'yoshida4', 'verlet'])(
    '%s gives a thin field its impulse',
    (integrator) => {
      const velocity = exitVelocity(
        'particle',
        engine.field(() => at(0, 100)),
        100,
        5.3,
        0.1,
        { integrator },
      );
      expect(velocity.y).toBeWithin(0.01, 0.1);
    },
  );

  test('a particle that sets out from the side of the box gets all of the impulse', () => {
    expect(
      exitVelocity(
        'particle',
        engine.field(() => at(0, 10)),
        10,
        0,
        0.5,
      ).y,
    ).toBeWithin(0.002, 0.5);
  });

  test.each(['particle', 'ball', 'emitter'])(
    'a %s loses as much speed in a thin sheet of liquid wherever it sets out',
    (mover) => {
      const volume = dimensions === 3 ? (4 / 3) * Math.PI * 0.05 ** 3 : Math.PI * 0.05 ** 2;
      for (const speed of [3, 10, 30, 200]) {
        for (const start of [0.06, 0.13, 0.21, 0.5]) {
          const velocity = exitVelocity(mover, engine.buoyancy({ level: 9, density: 1 / volume }), speed, start, 0.1);
          expect(speed - velocity.x).toBeWithin(0.03, 2 * 0.1);
        }
      }
    },
  );

  test.each(['particle', 'ball', 'emitter'])(
    'a %s is lifted by the slice of it that lies in a shallow puddle',
    (mover) => {
      const world = emptyWorld(space, { timeStep: 1e-4 });
      const thing = MOVERS[mover](world, at(), at());
      world.addForce(engine.buoyancy({ level: 0.01, drag: 0 }), {
        within: { min: at(-1, -0.01, -1), max: at(1, 1, 1) },
      });
      world.step();
      const slice = dimensions === 3 ? Math.PI * (0.05 ** 2 * 0.02 - 0.02 ** 3 / 12) : 0.02 * 0.0993;
      expect((thing.velocities?.[1] ?? thing.velocity.y) / 1e-4 + g).toBeWithin(0.02, 1000 * slice * g);
    },
  );

  test.each(['particle', 'ball', 'emitter'])(
    'a %s stops m·v/k into a strong drag, from the first substep on',
    (mover) => {
      for (const start of [0.001, 0.03, 0.11]) {
        const world = weightless();
        const thing = MOVERS[mover](world, at(-start), at(10));
        world.addForce(engine.drag({ linear: 20 }), { within: slab(0, 1) });
        run(world, 1);
        expect(centerOf(thing).x).toBeWithin(0.02, 0.5);
      }
    },
  );

  test('a field is not asked about what is outside its box', () => {
    const world = weightless();
    for (const add of Object.values(MOVERS)) add(world, at(5), at());
    let calls = 0;
    world.addForce(
      engine.field(() => at(calls++)),
      { within: slab(0, 1) },
    );
    world.step();
    expect(calls).toBe(0);
  });

  test.each([0, 0.5])('only the masses in the box gravitate, with theta %f', (theta) => {
    const [confined, alone] = [true, false].map((hasOthers) => {
      const world = weightless();
      const stars = range(250).map((i) => world.addParticle({ position: at(Math.cos(i) * (1 + i / 99), Math.sin(i)) }));
      const others = range(hasOthers ? 20 : 0).map((i) => world.addParticle({ position: at(10 + i), mass: 1e3 }));
      world.addForce(engine.gravitation({ G: 0.01, softening: 0.1, theta }), { within: slab(-9, 9) });
      run(world, 0.1);
      expect(others.every(({ velocity }) => velocity.length() === 0)).toBe(true);
      return [stars[7].velocity, world.energy().potential];
    });
    expect(confined[0]).toBeWithin(1e-6, alone[0]);
    expect(confined[1]).toBeWithin(1e-6, alone[1]);
  });

  describe.each([1, -1])('a tank, with up along %i·y,', (up) => {
    const tank = { min: at(-1, up > 0 ? -2 : 0, -1), max: at(1, up > 0 ? 0 : 2, 1) };
    const pool = (level = 0) => {
      const world = emptyWorld(space, { gravity: at(0, -up * g) });
      world.addForce(engine.buoyancy({ level }), { within: tank });
      return world;
    };

    test.each([0, 5])(
      'floats a light box at its draught, though its centre is above the box, with level %i',
      (level) => {
        const world = pool(up * level);
        const raft = world.addBody({ shape: space.box(1, 0.2, 1), density: 200, position: at(0, up * 0.1) });
        run(world, 15);
        expect(up * raft.position.y).toBeNear(1e-3, 0.1 - 0.2 * 0.2);
      },
    );

    test.each(['particle', 'ball', 'emitter', 'soft body'])(
      'lifts a %s by half where its side or floor halves it',
      (mover) => {
        const [whole, side, floor, beside] = [at(0, -up), at(1, -up), at(0, -2 * up), at(1.2, -up)].map((position) => {
          const world = pool();
          Object.assign(world, { timeStep: 1e-3 }).forces[0].drag = 0;
          const thing = MOVERS[mover](world, position, at());
          world.step();
          const speed = mover === 'emitter' ? thing.velocities[1] : world.momentum().y;
          return (up * speed) / 1e-3 + g;
        });
        const volume =
          mover === 'soft body'
            ? 0.1 ** dimensions
            : dimensions === 3
              ? (4 / 3) * Math.PI * 0.05 ** 3
              : Math.PI * 0.05 ** 2;
        expect(whole).toBeWithin(0.01, 1000 * volume * g);
        expect([side / whole, floor / whole]).toBeNear(0.01, [0.5, 0.5]);
        expect(beside).toBeNear(1e-3, 0);
      },
    );
  });

  test(
    'a turned box across the sides of a liquid gets the force and the torque of the part that is in it',
    LONG,
    () => {
      const unit = fc.double({ min: -1, max: 1, noNaN: true });
      const cells = dimensions === 3 ? 36 : 200;
      const offsets = range(cells ** dimensions).map((i) =>
        Vec3.from(
          [0, 1, 2].map((axis) =>
            axis < dimensions ? ((Math.floor(i / cells ** axis) % cells) + 0.5) / cells - 0.5 : 0,
          ),
        ),
      );
      const property = fc.property(fc.tuple(unit, unit, unit), fc.tuple(unit, unit, unit), (place, turn) => {
        const world = emptyWorld(space, { timeStep: 1e-5 });
        const position = at(...place.map((part) => 0.5 * part));
        const rotation =
          dimensions === 3
            ? Quat.fromEuler(turn[0] + 0.1, turn[1] + 0.2, turn[2] + 0.3)
            : Quat.fromAxisAngle(Vec3.Z, turn[0] + 0.1);
        const body = world.addBody({
          shape: space.box(1),
          position,
          ...(dimensions === 3 ? { rotation } : { angle: turn[0] + 0.1 }),
        });
        world.addForce(engine.buoyancy({ level: 0.25, drag: 0 }), {
          within: { min: at(-0.4, -0.3, -0.2), max: at(0.3, 1, 0.4) },
        });
        world.step();
        const arms = offsets.map((offset) => rotation.rotate(offset));
        const wet = arms.map((arm) => {
          const [x, y, z] = arm.add([position[0], position[1], position[2] ?? 0]).toArray();
          return +(x > -0.4 && x < 0.3 && y > -0.3 && y < 0.25 && z > -0.2 && z < 0.4);
        });
        expect(body.velocity.y / 1e-5 / g + 1).toBeNear(0.006, mean(wet));
        expect((body.angularVelocity.z ?? body.angularVelocity) / 1e-5 / g / 6).toBeNear(
          0.003,
          mean(arms.map(({ x }, i) => x * wet[i])),
        );
      });
      fc.assert(property, { seed: 1, numRuns: 8 });
    },
  );

  test('things sleep beside a gusty box, and wake when it is moved onto them', () => {
    const world = emptyWorld(space);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    const things = [
      world.addBody({ shape: space.box(0.2), mass: 0.05, position: at(0, 0.1) }),
      world.addRope({ from: at(1, 0.005), to: at(2, 0.005) }),
      ...(dimensions === 3 ? [world.addCloth({ grid: level(0.4, 4, [3, 0.002, 0]) })] : []),
      world.addSoftBody({
        ...(dimensions === 3 ? { box: { size: 0.2, cells: 2 } } : { shape: space.box(0.2), cells: 4 }),
        position: at(4, 0.1),
        material: JELLY,
      }),
    ];
    const fan = world.addForce(engine.wind({ velocity: at(0, 30), turbulence: 0.2 }), { within: slab(10, 11) });
    run(world, 5);
    expect(things.map(({ sleeping }) => sleeping)).not.toContain(false);
    fan.within = slab(-1, 11);
    world.step();
    expect(things.map(({ sleeping }) => sleeping)).not.toContain(true);
  });

  test('the box is a property, which snapshots and files keep, and a bad one changes nothing', () => {
    const world = weightless();
    const force = world.addForce(engine.drag(), { within: slab(0, 1) });
    const snapshot = world.snapshot();
    force.within = null;
    expect(force.within).toBeNull();
    world.restore(snapshot);
    expectRefusal(() => Object.assign(force, { within: slab(1, 0) }), 'invalid-argument', 'drag.within.max');
    expectRefusal(() => world.addForce(engine.drag(), { within: { min: at() } }), 'invalid-argument', 'within.max');
    const [{ within }] = engine.World.fromJSON(JSON.stringify(world)).forces;
    expect([within.min.toArray(), within.max.toArray()]).toEqual(Object.values(slab(0, 1)));
  });

  test.runIf(dimensions === 3)('a three.js Box3 serves as the box', () => {
    const within = new Box3(new Vector3(), new Vector3(1, 2, 3));
    expect(weightless().addForce(engine.drag(), { within }).within.max).toEqual(new Vec3(1, 2, 3));
  });
});
