import fc from 'fast-check';
import { type Body, type ErrorCode, field, Vec3, World } from 'hookean';
import { describe, test } from 'vitest';
import { randomFrom } from '../mesh/support.ts';
import { brick } from '../solids/support.ts';
import {
  ASKEW,
  addStack,
  ball,
  box,
  capsule,
  GROUND_NAMES,
  GROUNDS,
  rigidStateOf,
  SOLID_NAMES,
  SOLIDS,
  type Workshop,
  workshop,
} from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { bottomOf } from '../support/geometry.ts';
import { highest, lowest, mean, range, run, trace, weightless } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';
import { expectRefusal } from '../support/state.ts';
import { LONG } from '../support/tags.ts';

describe('with steps of a whole second', () => {
  describe.each(GROUND_NAMES)('over a %s', (ground) => {
    test.each(SOLID_NAMES)('a %s lands and rests, neither through the floor nor asleep in the air', (name) => {
      const world = new World({ timeStep: 1 });
      world.addBody({ type: 'static', shape: GROUNDS[ground](40) });
      const body = world.addBody({
        ...SOLIDS[name](0.5),
        position: [0.3, 8, 0.1],
        rotation: ASKEW,
        rollingFriction: 0.1,
      });
      expect(lowest(trace(world, 12, () => bottomOf(body)))).toBeAtLeast(-0.01);
      expect(bottomOf(body)).toBeNear(0.005, 0);
    });
  });

  test('joints hold, and nothing gains energy', () => {
    const { world, hinge } = workshop();
    world.timeStep = 1;
    const start = world.energy().total;
    expect(highest(trace(world, 10, () => world.energy().total))).toBeAtMost(1.01 * start);
    expect(hinge.anchorB).toBeNear(0.01, [3, 2, 0]);
  });
});

test.each<[string, (hook: Body) => unknown]>([
  ['moveTo', (hook) => hook.moveTo([100, 0, 0])],
  ['its position', (hook) => Object.assign(hook, { position: [100, 0, 0] })],
])('a chain whose hook is moved 100 m in a step, by %s, stays finite and hangs from it again', (_name, move) => {
  const world = new World();
  const chain = [world.addBody({ type: 'kinematic', shape: ball(0.05) })];
  for (const i of range(5)) {
    chain.push(
      world.addBody({ shape: capsule(0.05, 0.3), position: [0, -0.4 * i - 0.2, 0], damping: 2, angularDamping: 2 }),
    );
    world.addJoint({ type: 'ball', a: chain[i], b: chain[i + 1], anchor: [0, -0.4 * i, 0] });
  }
  run(world, 0.5);
  move(chain[0]);
  run(world, 15);
  expect(chain[5].position).toBeNear(0.02, [100, -1.8, 0]);
});

test('a box that a kinematic press drives at the floor stays finite, and is on the floor once it lifts', () => {
  const world = new World();
  addFloor(world);
  const [body] = addStack(world, 1);
  const press = world.addBody({
    type: 'kinematic',
    shape: box(4, 1, 4),
    position: [0, 1.6, 0],
    velocity: [0, -0.5, 0],
  });
  run(world, 1);
  press.velocity = [0, 5, 0];
  expect(highest(trace(world, 2, () => body.velocity.length()))).toBeAtMost(5);
  expect(bottomOf(body)).toBeNear(0.005, 0);
});

test.each([
  { name: 'balls', count: 1000, shape: ball(0.1), seconds: 0.25 },
  { name: 'boxes', count: 30, shape: box(0.2), seconds: 1 },
])('$count $name made at one point part at walking speed', LONG, ({ count, shape, seconds }) => {
  const world = weightless();
  const bodies = range(count).map(() => world.addBody({ shape }));
  let before = bodies.map((body) => body.position);
  const speeds = trace(world, seconds, () => {
    const shifts = bodies.map((body, i) => body.position.distanceTo(before[i]));
    before = bodies.map((body) => body.position);
    return highest(shifts) / world.timeStep;
  });
  expect(highest(speeds)).toBeAtMost(2);
  expect(mean(bodies.map((body) => body.position.length()))).toBeAtLeast(0.1 * seconds);
  expect(highest(bodies.map((body) => body.velocity.length()))).toBeAtMost(0.01);
});

test('twenty balls made at one point end clear of each other', () => {
  const world = weightless();
  const balls = range(20).map(() => world.addBody({ shape: ball(0.1) }));
  run(world, 3);
  expect(lowest(balls.flatMap((a, i) => balls.slice(0, i).map((b) => a.position.distanceTo(b.position))))).toBeAtLeast(
    0.198,
  );
});

describe.each([0.1, 0.3, 0.5])('a field that goes wrong after %d s, in mid-step with bodies in contact,', (seconds) => {
  function sabotage(fault?: (scene: Workshop) => unknown) {
    const scene = workshop();
    const { world } = scene;
    let armed = fault;
    const log: string[] = [];
    for (const name of ['contact', 'separate'] as const) world.on(name, () => log.push(`${name} ${world.time}`));
    world.addForce(
      field((_position, _velocity, time) => {
        if (!armed || time < seconds + 0.01) return Vec3.ZERO;
        const once = armed;
        armed = undefined;
        return once(scene) as Vec3;
      }),
    );
    run(world, seconds);
    scene.lid.applyForce([5, 0, 0], [0, 1.2, 0.3]);
    return { world, log, before: rigidStateOf(world) };
  }

  const error = new Error('from a field');
  const fail = () => {
    throw error;
  };

  test('by throwing hands the error to the caller, and the step is undone', () => {
    const { world, before } = sabotage(fail);
    expect(() => world.step()).toThrow(error);
    expect(rigidStateOf(world)).toEqual(before);
  });

  test('leaves a world that goes on as if it had not, with the same events', () => {
    const [retried, plain] = [sabotage(fail), sabotage()];
    expect(() => retried.world.step()).toThrow(error);
    for (const { world } of [retried, plain]) run(world, 0.2);
    for (const [i, body] of retried.world.bodies.entries())
      expect(body.position).toBeNear(0.003, plain.world.bodies[i].position);
    expect(retried.log.sort()).toEqual(plain.log.sort());
  });

  test('by returning NaN, or by changing a body or a joint, is refused', () => {
    const faults: [ErrorCode, string, (scene: Workshop) => unknown][] = [
      ['invalid-argument', 'field', () => [Number.NaN, 0, 0]],
      ['busy', 'remove', ({ crate }) => crate.remove()],
      ['busy', 'addBody', ({ world }) => world.addBody({ shape: box(1) })],
      ['busy', 'motor', ({ hinge }) => Object.assign(hinge, { motor: { speed: 1 } })],
    ];
    for (const [code, named, fault] of faults) {
      const { world, before } = sabotage(fault);
      expectRefusal(() => world.step(), code, named);
      expect(rigidStateOf(world)).toEqual(before);
    }
  });
});

test('bodies on springs that are made inside a mesh part gently, however short the substep', () => {
  const property = fc.property(fc.nat(), (seed) => {
    const random = randomFrom(seed);
    const within = (size: number) => range(3).map(() => size * (random() - 0.5));
    const world = weightless();
    // This sets the substep rate of everything on springs.
    world.addSpring(world.addParticle({ position: [9, 0, 0] }), world.addParticle({ position: [10, 0, 0] }), {
      stiffness: 5e6,
    });
    const shapes = [{ type: 'mesh', positions: brick([0.25, 0.15, 0.2]) }, capsule(0.06, 0.2), ball(0.08)];
    const bodies = shapes.map((shape) =>
      world.addBody({ shape, mass: 0.2, position: within(0.15), angularVelocity: within(4) }),
    );
    for (const body of bodies) {
      world.addSpring(body, world.addParticle({ position: body.position.add([0, 0, 1]) }), { stiffness: 20 });
    }
    const speeds = trace(world, 0.2, () => highest(bodies.map(({ velocity }) => velocity.length())));
    expect(highest(speeds)).toBeAtMost(2);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});
