// Conveyors and one-way platforms.
import { describe, test } from 'vitest';
import { type Any, JELLY, SPACES } from '../hard-use/kinds.ts';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, mean, range, run, trace } from '../support/motion.ts';
import { level } from '../support/sheets.ts';

describe.each(SPACES)('$name', ({ engine, at, ball, box, floors, dimensions }) => {
  const turned = (angle: number) =>
    dimensions === 3 ? { rotation: engine.Quat.fromAxisAngle([0, 0, 1], angle) } : { angle };
  const along = (axis: number, values: Float32Array) => [...values].filter((_, i) => i % dimensions === axis);
  const soft = dimensions === 3 ? { box: { size: [0.2, 0.2, 0.2], cells: [2, 2, 2] } } : { shape: box(0.2) };
  /** Each lies at most 0.1 m below its height. */
  const THINGS: Record<string, (world: Any, y: number, velocity: number[]) => Any> = {
    box: (world, y, velocity) => world.addBody({ shape: box(0.2), position: at(0, y), velocity }),
    particle: (world, y, velocity) => world.addParticle({ radius: 0.1, position: at(0, y), velocity }),
    rope: (world, y, velocity) =>
      world.addRope({ from: at(-0.2, y - 0.08), to: at(0.2, y - 0.08), segments: 4, velocity }),
    softBody: (world, y, velocity) =>
      world.addSoftBody({ ...soft, position: at(0, y + 0.01), material: JELLY, velocity }),
    ...(dimensions === 3 && {
      cloth: (world, y, velocity) => world.addCloth({ grid: level(0.4, 4, [0, y - 0.08, 0]), velocity }),
    }),
  };
  const coordinate = (thing: Any, axis: number) =>
    thing.position?.toArray()[axis] ?? mean(along(axis, thing.positions));
  const cases = Object.keys(floors).flatMap((floor) => Object.keys(THINGS).map((thing) => ({ floor, thing })));

  test.each(Object.keys(floors).flatMap((floor) => [0.5, 4].map((speed) => ({ floor, speed }))))(
    'a $floor conveyor at $speed m/s brings a box to its speed after v/μg',
    ({ floor, speed }) => {
      const world = new engine.World();
      world.addBody({ type: 'static', ...floors[floor](40), surfaceVelocity: at(speed), friction: 0.2 });
      const crate = world.addBody({ shape: box(0.5), position: at(0, 0.25), friction: 0.2 });
      const speeds = trace(world, 3, () => crate.velocity.x);
      expect(highest(speeds.map((v, i) => Math.abs(v - Math.min((0.2 * g * (i + 1)) / 60, speed))))).toBeAtMost(
        0.01 * speed,
      );
      expect(crate.velocity).toBeWithin(1e-4, at(speed));
    },
  );

  test.each(cases)('a $floor conveyor carries a $thing', ({ floor, thing: name }) => {
    const world = new engine.World();
    world.addBody({ type: 'static', ...floors[floor](20), surfaceVelocity: at(1) });
    const thing = THINGS[name](world, 0.1, at());
    run(world, 2);
    const start = coordinate(thing, 0);
    run(world, 1);
    expect(coordinate(thing, 0) - start).toBeWithin(0.02, 1);
  });

  test('a tilted conveyor runs along its own axes, and starting it wakes its load', () => {
    const world = new engine.World();
    const belt = world.addBody({ type: 'static', shape: box(20, 0.2, 2), ...turned(0.2) });
    const crate = world.addBody({
      shape: box(0.4),
      position: at(-0.3 * Math.sin(0.2), 0.3 * Math.cos(0.2)),
      ...turned(0.2),
    });
    run(world, 2);
    expect(crate.sleeping).toBe(true);
    belt.surfaceVelocity = at(0.01);
    run(world, 5);
    expect(crate.velocity).toBeWithin(0.01, at(0.01 * Math.cos(0.2), 0.01 * Math.sin(0.2)));
  });

  test('a dynamic conveyor drives itself like a track', () => {
    const world = new engine.World();
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    const tank = world.addBody({ shape: box(2, 0.4, 1), position: at(0, 0.2), surfaceVelocity: at(-2) });
    run(world, 2);
    expect(tank.velocity).toBeWithin(0.001, at(2));
  });

  test('a conveyor gives a bouncing block what friction can in the impact', () => {
    const world = new engine.World({ gravity: at() });
    world.addBody({ type: 'static', shape: { type: 'plane' }, surfaceVelocity: at(10) });
    const block = world.addBody({
      shape: ball(0.1),
      position: at(0, 1),
      velocity: at(0, -3),
      restitution: 1,
      lockRotation: true,
    });
    run(world, 1);
    expect(block.velocity).toBeWithin(0.005, at(3, 3));
  });

  test('emitted particles are carried, and pass up through a one-way floor', () => {
    const world = new engine.World();
    world.addBody({
      type: 'static',
      shape: box(40, 0.1, 40),
      position: at(0, -0.05),
      surfaceVelocity: at(1),
      oneWay: at(0, 1),
    });
    const emitter = world.addEmitter({ position: at(0, -0.5), velocity: at(0, 5), rate: 0, lifetime: 10, spread: 0 });
    emitter.burst(4);
    run(world, 3);
    const start = emitter.positions[0];
    run(world, 1);
    expect(emitter.positions[1]).toBeNear(0.02, 0);
    expect(emitter.positions[0] - start).toBeWithin(0.02, 1);
  });

  test.each(cases)('a $thing passes up through a one-way $floor, and lands on it', ({ floor, thing: name }) => {
    const world = new engine.World();
    world.addBody({ type: 'static', ...floors[floor](8), oneWay: at(0, 1) });
    const thing = THINGS[name](world, -0.5, at(0, 5));
    const heights = trace(world, 2.5, () => coordinate(thing, 1));
    expect(highest(heights) - heights[0]).toBeWithin(0.03, (5 - g / 60) ** 2 / (2 * g));
    expect(heights.at(-1)).toBeNear(0.06, 0.055);
  });

  test.each(Object.keys(floors).flatMap((floor) => [4, 30, 500].map((speed) => ({ floor, speed }))))(
    'a one-way $floor passes bodies from below at $speed m/s, and stops them from above',
    ({ floor, speed }) => {
      const world = new engine.World({ gravity: at() });
      world.addBody({ type: 'static', ...floors[floor](20), oneWay: at(0, 1) });
      const shapes = [ball(0.1), box(0.2), { type: 'capsule', radius: 0.1, height: 0.4 }];
      const bodies = shapes.map((shape, i) =>
        world.addBody({ shape, position: at(2 * i - 2.1, -1.03), velocity: at(0, speed) }),
      );
      run(world, 0.5);
      for (const body of bodies) {
        expect(body.velocity).toBeWithin(1e-9, at(0, speed));
        body.velocity = at(0, -speed);
      }
      expect(lowest(trace(world, 1, () => lowest(bodies.map((body) => body.position.y))))).toBeAtLeast(0.08);
    },
  );

  test.each([0.3, 0.6, 0.9])('a box that gets only %d of the way through falls back', (share) => {
    const world = new engine.World();
    world.addBody({ type: 'static', shape: box(4, 0.2, 4), position: at(0, -0.1), oneWay: at(0, 1) });
    const crate = world.addBody({
      shape: box(1),
      position: at(0, -0.7),
      velocity: at(0, Math.sqrt(2 * g * 1.2 * share)),
    });
    const { y } = crate.velocity;
    run(world, 2);
    expect(crate.velocity).toBeWithin(1e-6, at(0, y - 2 * g));
  });

  test('it stands on one ledge of a compound while it reaches through the next, and walks in from the side', () => {
    const world = new engine.World();
    const parts = [
      { shape: box(20, 0.1, 4), position: at(0, -0.05) },
      { shape: box(2, 0.1, 4), position: at(3, 0.3) },
    ];
    world.addBody({ type: 'static', shape: { type: 'compound', parts }, oneWay: at(0, 1), friction: 0 });
    const crate = world.addBody({ shape: box(0.6, 1.8, 0.6), position: at(0, 0.9), velocity: at(2) });
    run(world, 3);
    expect(crate.position).toBeNear(0.005, at(6, 0.9));
  });

  test('a rising one-way lift picks a box up, bears a heavy stack, and drops it once it is turned over', () => {
    const world = new engine.World();
    const lift = world.addBody({
      type: 'kinematic',
      shape: box(3, 0.1, 3),
      position: at(0, -0.5),
      velocity: at(0, 1),
      oneWay: at(0, 1),
    });
    const stack = range(3).map((i) =>
      world.addBody({ shape: box(0.5), position: at(0, 0.25 + 0.5 * i), mass: 10 ** i }),
    );
    run(world, 3);
    expect(stack[0].position).toBeNear(0.01, at(0, 2.8));
    lift.oneWay = at(0, -1);
    run(world, 1);
    expect(stack[0].position.y).toBeAtMost(0);
  });
});
