import { field, Vec3, World } from 'hookean';
import { World as PlanarWorld } from 'hookean/2d';
import { describe, test } from 'vitest';
import { randomSource } from '../../scenes/random.ts';
import { box } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { range, run } from '../support/motion.ts';
import { type Any, SETTINGS, Stage, stairs } from './support.ts';

describe.each(SETTINGS)('in $name', (setting) => {
  /** One is on the stairs, one on a platform, one waits to stand up, one is about to jump, and one sleeps. */
  function busyStage(): Stage {
    const stage = new Stage(setting);
    stage.profile(stairs(8, 0.2, 0.3));
    stage.box(-4, 2, -2, 2.2, { type: 'kinematic', velocity: stage.vector(-1, 0.5) });
    stage.box(-9, 1.3, -6, 1.5);
    const [climber, , croucher, jumper] = [
      stage.character(),
      stage.character(-3, 2.2),
      stage.character(-10),
      stage.character(-15),
      stage.character(-18),
    ];
    croucher.height = stage.scale;
    for (const hero of [climber, croucher]) hero.walk(stage.vector(2));
    stage.run(1);
    croucher.height = 1.8 * stage.scale;
    jumper.walk(stage.vector(1));
    jumper.jump(4 * stage.scale);
    return stage;
  }

  test('a restored snapshot runs on to the same bits, and looking at the ground changes none', () => {
    const { world } = busyStage();
    const snapshot = world.snapshot();
    run(world, 2);
    const hash = world.hash();
    world.characters[0].remove();
    world.addCharacter();
    world.restore(snapshot);
    for (const _ of range(Math.round(2 / world.timeStep))) {
      for (const hero of world.characters) void hero.ground;
      world.step();
    }
    expect(world.hash()).toBe(hash);
  });

  test('a stored world runs on as the original does', () => {
    const stage = busyStage();
    const copy: Any = (setting.isPlanar ? PlanarWorld : World).fromJSON(JSON.stringify(stage.world));
    expect(copy.characters.map(({ sleeping }) => sleeping)).toEqual([false, false, false, false, true]);
    for (const world of [stage.world, copy]) run(world, 2);
    for (const [i, hero] of stage.world.characters.entries()) {
      expect(stage.placeOf(copy.characters[i])).toBeNear(1e-4, stage.placeOf(hero));
      expect(copy.characters[i].height).toBe(1.8 * stage.scale);
    }
  });
});

test('a step that fails is undone, with the jump and the growth that it began', () => {
  let fails = false;
  const [world, twin] = range(2).map(() => {
    const made = new World();
    made.addBody({ type: 'static', shape: { type: 'plane' } });
    const roof = made.addBody({ type: 'static', shape: box(2, 0.2, 2), position: [0, 1.4, 0] });
    const hero = made.addCharacter({ height: 1, radius: 0.3 });
    made.addForce(
      field(() => (fails ? (null as Any).x : Vec3.ZERO), { name: 'fault' }),
      { on: [made.addParticle({ position: [9, 9, 9] })] },
    );
    hero.height = 1.8;
    run(made, 0.2);
    roof.remove();
    hero.walk([2, 0, 0]);
    hero.jump(3);
    return made;
  });
  fails = true;
  expect(() => world.step()).toThrow(TypeError);
  expect(world.toJSON()).toEqual(twin.toJSON());
  fails = false;
  for (const each of [world, twin]) run(each, 1);
  expect(world.characters[0].position).toBeNear(1e-6, twin.characters[0].position);
});

test.each([
  [{ height: 0.5, radius: 0.3 }, 'addCharacter: height is 0.5, but it must be at least twice the radius, which is 0.3'],
  [{ maxSlope: 45 }, 'addCharacter: maxSlope is 45, but it must be from 0 to π/2 radians'],
  [{ stepHeight: -1 }, 'addCharacter: stepHeight is -1, but it must not be negative'],
])('it refuses %j', (options, message) => {
  const world = new World();
  expect(() => world.addCharacter(options)).toThrow(message);
  expect(world.characters).toEqual([]);
});

test('it cannot be made shorter than its two caps', () => {
  const hero = new World().addCharacter();
  expect(() => Object.assign(hero, { height: 0.5 })).toThrow('character.height is 0.5');
  expect([hero.height, hero.targetHeight]).toEqual([1.8, 1.8]);
});

test.each(range(12))('at any size and setting it stays on the stairs under random orders: seed %i', (seed) => {
  const random = randomSource(seed + 1);
  const scale = 10 ** (4 * random() - 2);
  const stage = new Stage({ ...SETTINGS[seed % 4], scale, distance: 0 });
  stage.profile(
    [[-4, 30], [-4, 0], ...stairs(6, 0.1 + 0.4 * random(), 0.2 + random()).slice(1, -1), [9, 4], [9, 30], [10, 30]].map(
      ([x, y], i) => [i === 0 ? x - 0.01 : x, y],
    ),
  );
  const options = {
    radius: scale * (0.1 + 0.4 * random()),
    stepHeight: 0.6 * random() * scale,
    maxSlope: 1.5 * random(),
    mass: 10 ** (6 * random() - 2),
  };
  const hero = stage.character(0, 0, options);
  for (const _ of range(40)) {
    hero.walk(stage.vector(20 * random() - 9));
    hero.height = scale * (1 + random());
    if (random() < 0.3) hero.jump(7 * scale * random());
    for (const { x, y } of stage.follow(hero, 0.2)) expect(x > -4 && x < 9 && y > -0.005 && y < 15).toBe(true);
  }
});
