import { Quat, Vec3 } from 'hookean';
import { describe, test } from 'vitest';
import { randomFrom } from '../mesh/support.ts';
import { expect } from '../support/expect.ts';
import { bytesAllocated } from '../support/garbage.ts';
import { range } from '../support/motion.ts';
import { Dice } from './specimens.ts';
import { inSpace, worldFor } from './support.ts';

const STEP = 1 / 60;
const BLENDED = { interpolate: true };

describe.each(['3D', '2D'])('in %s', (dimension) => {
  const isPlanar = dimension === '2D';
  const dice = new Dice(randomFrom(3), isPlanar);
  const stride = isPlanar ? 3 : 7;
  const v = (x, y = 0, z = 0) => dice.vector(new Vec3(x, y, z));
  const aboutZ = (angle) => Quat.fromAxisAngle(Vec3.Z, angle);
  const ball = { type: isPlanar ? 'circle' : 'sphere', radius: 0.5 };
  const offCenter = { type: 'compound', parts: [{ shape: ball, position: v(2) }] };
  const poseOf = (body) => [inSpace(body.position), body.rotation ?? aboutZ(body.angle)];

  function expectPose(world, body, [position, rotation], options: object = BLENDED): void {
    const [x, y, z, ...turn] = world.readPoses([body], new Float32Array(stride), options);
    expect([x, y, isPlanar ? 0 : z]).toBeNear(2e-6 * (1 + position.length()), position);
    for (const axis of [Vec3.X, Vec3.Y])
      expect((isPlanar ? aboutZ(z) : Quat.from(turn)).rotate(axis)).toBeNear(5e-6, rotation.rotate(axis));
  }

  test('poses are those of the getters, in the order of the list, and the rest of the array is left', () => {
    const world = worldFor(dice);
    const planes = isPlanar
      ? [
          [1, 2],
          [0, -1],
        ].map((normal) => ({ type: 'plane', normal }))
      : [];
    const bodies = [ball, offCenter, ...planes]
      .map((shape) =>
        world.addBody({ type: 'static', shape, ...dice.pose(dice.direction(), aboutZ(6 * dice.random())) }),
      )
      .reverse();
    const numbers = bodies.flatMap(({ position, rotation, angle }) => [
      ...position.toArray(),
      ...(rotation?.toArray() ?? [angle]),
    ]);
    for (const options of [undefined, {}, BLENDED]) {
      const read = world.readPoses(bodies, new Float32Array(numbers.length + 1).fill(9), options);
      for (const [i, number] of [...numbers, 9].entries()) expect(read[i]).toBeNear(1e-6, number);
    }
  });

  test.each([[ball], [ball, offCenter]])('so are those of a growing crowd', (...shapes) => {
    const [world, bodies] = [worldFor(dice), []];
    for (const count of [0, 64, 65, 700]) {
      while (bodies.length < count)
        bodies.push(world.addBody({ shape: dice.pick(shapes), ...dice.pose(dice.direction(), dice.rotation()) }));
      const numbers = bodies.flatMap(({ position, rotation, angle }) => [
        ...position.toArray(),
        ...(rotation?.toArray() ?? [angle]),
      ]);
      const read = world.readPoses(bodies, new Float32Array(numbers.length));
      expect(read.findIndex((number, i) => !(Math.abs(number - numbers[i]) < 1e-6))).toBe(-1);
    }
  });

  test.each([
    ['dynamic', 0.5],
    ['dynamic', 100],
    ['kinematic', -7],
  ])(
    'a %s body that spins at %d rad/s about its centre of mass is shown one step ago, at any frame rate',
    (type, spin) => {
      const world = worldFor(dice);
      const body = world.addBody({
        type,
        shape: offCenter,
        velocity: v(3, 1),
        angularVelocity: isPlanar ? spin : [0, 0, spin],
      });
      let clock = 0;
      for (const _ of range(40)) {
        const frame = STEP * dice.pick([0.13, 0.4, 1, 3.7]);
        clock += frame;
        world.advance(frame);
        const time = Math.max(clock - STEP, 0);
        const center = new Vec3(2 + 3 * time, time, 0);
        expectPose(world, body, [center.subtract(aboutZ(spin * time).rotate([2, 0, 0])), aboutZ(spin * time)]);
        expectPose(world, body, poseOf(body), { interpolate: false });
      }
    },
  );

  test.each(['dynamic', 'kinematic', 'static'])(
    'a %s body that is added or put somewhere is shown there at once',
    (type) => {
      const world = worldFor(dice);
      const speed = type === 'static' ? 0 : 6;
      world.advance(1.25 * STEP);
      const body = world.addBody({ type, shape: ball, position: v(5), velocity: v(speed) });
      for (const x of [5, 50]) {
        expectPose(world, body, [new Vec3(x, 0, 0), Quat.IDENTITY]);
        world.advance(STEP);
        expectPose(world, body, [new Vec3(x + 0.25 * speed * STEP, 0, 0), Quat.IDENTITY]);
        body.position = v(50);
      }
    },
  );

  test('a kinematic body is blended along a move, and then stays', () => {
    const world = worldFor(dice);
    const body = world.addBody({ type: 'kinematic', shape: ball });
    world.advance(3.25 * STEP);
    body.moveTo(v(4));
    for (const x of [0, 1, 4, 4, 4]) {
      expectPose(world, body, [new Vec3(x, 0, 0), Quat.IDENTITY]);
      world.advance(STEP);
    }
  });

  test('a sleeper is still, and is blended from where it lay once it is struck', () => {
    const world = worldFor(dice, { gravity: v(0, -10) });
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    const body = world.addBody({ shape: ball, position: v(0, 0.6) });
    for (const _ of range(200)) world.advance(1.01 * STEP);
    world.advance((1.5 - world.alpha) * STEP);
    expect(body.sleeping).toBe(true);
    expectPose(world, body, poseOf(body));
    const [before] = poseOf(body);
    world.addBody({ shape: ball, position: v(-1.1, 0.5), velocity: v(30) });
    world.advance(STEP);
    const [after, rotation] = poseOf(body);
    expect(after.x).toBeAtLeast(0.1);
    expectPose(world, body, [before.lerp(after, 0.5), Quat.IDENTITY.slerp(rotation, 0.5)]);
  });

  test('a new centre of mass or shape does not move the picture', () => {
    const world = worldFor(dice);
    const body = world.addBody({ shape: ball, velocity: v(6) });
    world.advance(1.5 * STEP);
    body.shape = offCenter;
    expectPose(world, body, [new Vec3(3 * STEP, 0, 0), Quat.IDENTITY]);
    body.localCenterOfMass = v(0, 0.2);
    expectPose(world, body, [new Vec3(3 * STEP, 0, 0), Quat.IDENTITY]);
  });

  test('a restore brings back the same picture', () => {
    const world = worldFor(dice, { gravity: v(0, -10) });
    const bodies = [world.addBody({ shape: offCenter, velocity: v(3) })];
    world.advance(4.3 * STEP);
    const [snapshot, picture] = [world.snapshot(), world.readPoses(bodies, new Float32Array(stride), BLENDED)];
    world.advance(5.5 * STEP);
    bodies[0].remove();
    world.restore(snapshot);
    expect(world.readPoses(bodies, new Float32Array(stride), BLENDED)).toEqual(picture);
  });

  test('bad input is named, and nothing is written', () => {
    const world = worldFor(dice);
    const [body, gone, foreign] = [world, world, worldFor(dice)].map((owner) => owner.addBody({ shape: ball }));
    gone.remove();
    const target = new Float32Array(2 * stride).fill(9);
    for (const [message, ...given] of [
      ['bodies[1] has been removed', [body, gone], target],
      ['bodies[1] belongs to another world', [body, foreign], target],
      ['bodies[1] is an object, but it must be a body', [body, world.addParticle()], target],
      ['bodies[1] is null', [body, null], target],
      ['bodies is an object', body, target],
      [`target.length is ${2 * stride}, but it must be ${3 * stride} or more`, [body, body, body], target],
      ['target is [], but it must be a Float32Array', [body], []],
      ['target is undefined', [body]],
      ['interpolate is 1', [body], target, { interpolate: 1 }],
      ['alpha is not an option', [body], target, { interpolate: true, alpha: 1 }],
      ['options is null', [body], target, null],
    ])
      expect(() => world.readPoses(...given)).toThrow(`readPoses: ${message}`);
    expect(target.every((number) => number === 9)).toBe(true);
  });

  test('it makes no garbage', () => {
    const world = worldFor(dice);
    const angularVelocity = isPlanar ? 9 : [9, 0, 0];
    const bodies = range(200).map((i) =>
      world.addBody({ shape: i & 1 ? ball : offCenter, position: v(0, 9 * i), angularVelocity }),
    );
    world.advance(1.5 * STEP);
    const target = new Float32Array(stride * bodies.length);
    const reader = { step: () => void world.readPoses(bodies, world.readPoses(bodies, target), BLENDED) };
    // The compiler works in the background, and until it is done numbers are boxed.
    let bytes = Infinity;
    for (let i = 0; i < 200 && bytes > 8000; i++) bytes = bytesAllocated(reader, 1000);
    expect(bytes).toBeAtMost(8000);
  });
});
