import { Vec2, World } from 'hookean/2d';
import { describe, test } from 'vitest';
import { DEGREE } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { drift, g, highest, lowest, range, run, trace } from '../support/motion.ts';
import {
  addFloor,
  box,
  capsule,
  circle,
  energyOf,
  flatChain,
  GROUND_NAMES,
  GROUNDS,
  polygon,
  SOLID_NAMES,
  SOLIDS,
  star,
  weightless,
  withFloor,
} from './support.ts';

const ELASTIC = { restitution: 1, friction: 0 };

describe('impacts', () => {
  test.each([0.5, 2, 5].flatMap((speed) => [1, 2].map((sent) => ({ speed, sent }))))(
    'a cradle passes on %o',
    ({ speed, sent }) => {
      const world = weightless();
      const balls = range(5).map((i) =>
        world.addBody({
          shape: circle(0.1),
          position: [0.2 * i - (i < sent ? 0.13 : 0), 0],
          velocity: [i < sent ? speed : 0, 0],
          ...ELASTIC,
        }),
      );
      run(world, 1);
      for (const [i, ball] of balls.entries())
        expect(ball.velocity).toBeNear(0.01 * speed, [i < 5 - sent ? 0 : speed, 0]);
    },
  );

  test.each(['circle', 'box', 'capsule'].flatMap((name) => [0.05, 0.5, 5].map((speed) => ({ name, speed }))))(
    'masses 1 and 3 recoil head on: %o',
    ({ name, speed }) => {
      const world = weightless();
      const a = world.addBody({ ...SOLIDS[name](0.2), velocity: [0, speed], mass: 1, ...ELASTIC });
      const b = world.addBody({ ...SOLIDS[name](0.2), position: [0, 0.2 + 0.37 * speed], mass: 3, ...ELASTIC });
      run(world, 1);
      expect(a.velocity).toBeWithin(0.005, [0, -speed / 2]);
      expect(b.velocity).toBeWithin(0.005, [0, speed / 2]);
    },
  );

  test.each([2, 5, 900])(
    'a half-ball hit at speed %d sends the object ball off at 30°, square to the cue ball',
    (speed) => {
      const radius = speed > 100 ? 12 : 0.028575;
      for (const i of range(10)) {
        const world = weightless();
        const cue = world.addBody({
          shape: circle(radius),
          position: [-radius * (8 + 0.37 * i), 0],
          velocity: [speed, 0],
          ...ELASTIC,
        });
        const object = world.addBody({ shape: circle(radius), position: [0, radius], ...ELASTIC });
        run(world, 0.5);
        expect(object.velocity.angle() / DEGREE).toBeNear(0.5, 30);
        expect(object.velocity.angleTo(cue.velocity) / DEGREE).toBeNear(0.5, 90);
      }
    },
  );

  test('a ball that strikes the end of a free rod leaves it the speeds that momentum and energy allow', () => {
    const world = weightless();
    const rod = world.addBody({ shape: box(0.02, 2), mass: 3, ...ELASTIC });
    const ball = world.addBody({ shape: circle(0.05), position: [-0.5, 0.8], velocity: [4, 0], mass: 1, ...ELASTIC });
    run(world, 0.15);
    const inertia = (3 * (4 + 0.02 ** 2)) / 12;
    const impulse = 8 / (1 + 1 / 3 + 0.8 ** 2 / inertia);
    expect(ball.velocity).toBeWithin(0.005, [4 - impulse, 0]);
    expect(rod.angularVelocity).toBeWithin(0.005, (-0.8 * impulse) / inertia);
    expect(world.angularMomentum()).toBeWithin(1e-4, -3.2);
  });

  const WALLS = {
    static: box(0.02, 4),
    dynamic: box(0.02, 4),
    chain: { type: 'chain', points: [0, -2, 0, 0.013, 0, 2] },
  };
  test.each(Object.keys(WALLS).flatMap((wall) => SOLID_NAMES.map((name) => ({ wall, name }))))(
    'nothing passes a thin wall at 500 m/s: %o',
    ({ wall, name }) => {
      for (const i of range(5)) {
        const world = weightless();
        const target = world.addBody({ type: wall === 'dynamic' ? wall : 'static', shape: WALLS[wall], mass: 50 });
        const shot = world.addBody({
          ...SOLIDS[name](0.05),
          angle: 0.4 * i,
          position: [-3 - 1.7 * i, 0],
          velocity: [500, 0],
          mass: 0.1,
        });
        expect(highest(trace(world, 0.2, () => target.toLocal(shot.centerOfMass).x))).toBeAtMost(0);
      }
    },
  );
});

test('a free body keeps any speed and spin, and turns by the angle that they give', () => {
  const world = weightless();
  const body = world.addBody({
    shape: polygon(star(5, 0.4, 1)),
    velocity: [3e4, 0],
    angularVelocity: 1234.5,
    angle: 0.2,
  });
  run(world, 10);
  expect(body.velocity.x).toBe(3e4);
  expect(body.angularVelocity).toBeWithin(1e-12, 1234.5);
  expect(Vec2.fromAngle(body.angle)).toBeNear(1e-8, Vec2.fromAngle(12345.2));
});

describe.each(GROUND_NAMES)('on a %s', (ground) => {
  test.each([0.028575, 0.5])(
    'a sliding disc of radius %d rolls at 2/3 of its speed, until rolling friction stops it',
    (radius) => {
      const world = new World();
      world.addBody({ type: 'static', ...GROUNDS[ground](60), friction: 0.2 });
      const disc = world.addBody({ shape: circle(radius), position: [-3, radius], velocity: [2, 0], friction: 0.2 });
      run(world, 1);
      expect(disc.velocity.x).toBeWithin(0.005, 4 / 3);
      expect(-disc.angularVelocity * radius).toBeWithin(0.005, 4 / 3);
      disc.rollingFriction = 0.03;
      const start = disc.position.x;
      run(world, 8);
      // A torque of μ·m·g·r slows a rolling disc by 2/3 · μ·g.
      expect(disc.position.x - start).toBeWithin(0.01, (4 / 3) ** 2 / (2 * (2 / 3) * 0.03 * g));
      expect(disc.velocity.length()).toBeAtMost(1e-6);
    },
  );

  function onSlope(shape, height, degrees, friction) {
    const world = new World();
    const angle = degrees * DEGREE;
    const { position = [0, 0], ...rest } = GROUNDS[ground](60);
    world.addBody({ type: 'static', ...rest, position: Vec2.from(position).rotate(angle), angle, friction });
    const body = world.addBody({ shape, position: new Vec2(0, height).rotate(angle), angle, friction });
    run(world, 2);
    return -body.toWorld([0, 0]).rotate(-angle).x / 2;
  }

  test.each([
    [20, 0.37],
    [20, 0.35],
    [35, 0.72],
    [35, 0.3],
    [10, 0],
  ])('at %d° a box with friction %d holds or slides as Coulomb says', (degrees, friction) => {
    const expected = g * Math.max(Math.sin(degrees * DEGREE) - friction * Math.cos(degrees * DEGREE), 0);
    expect(onSlope(box(1, 0.4), 0.2, degrees, friction)).toBeNear(Math.max(0.01 * expected, 1e-4), expected);
  });

  test.each([
    [20, 0.5],
    [40, 0.1],
  ])('at %d° a disc with friction %d rolls or slips', (degrees, friction) => {
    const [sine, cosine] = [Math.sin(degrees * DEGREE), Math.cos(degrees * DEGREE)];
    expect(onSlope(circle(0.3), 0.3, degrees, friction)).toBeWithin(
      0.01,
      g * Math.max((2 / 3) * sine, sine - friction * cosine),
    );
  });
});

describe('seams', () => {
  const FLOORS = {
    tiles: (world) =>
      range(20).map((i) => world.addBody({ type: 'static', shape: box(1), position: [i - 9.5, -0.5], friction: 0 })),
    chain: (world) => world.addBody({ type: 'static', shape: flatChain(20, 57), friction: 0 }),
    comb: (world) => {
      const teeth = range(41).flatMap((i) => [i / 2 - 10, i % 2 ? -0.3 : -1]);
      return world.addBody({ type: 'static', shape: polygon([...teeth, 10, 0, -10, 0]), friction: 0 });
    },
  };
  test.each(Object.keys(FLOORS).flatMap((floor) => [...SOLID_NAMES, 'particle'].map((name) => ({ floor, name }))))(
    'nothing catches at 5 m/s: %o',
    ({ floor, name }) => {
      for (const side of [1, -1]) {
        const world = new World();
        FLOORS[floor](world);
        const options = { position: [-9 * side, 0.25], velocity: [5 * side, 0], friction: 0 };
        const slider =
          name === 'particle'
            ? world.addParticle({ radius: 0.25, ...options })
            : world.addBody({ ...SOLIDS[name](0.5), ...options });
        expect(lowest(trace(world, 3.5, () => slider.velocity.x * side))).toBeAtLeast(0.99 * 5);
      }
    },
  );

  test('a disc keeps its energy through a bowl of links, and a loop holds it in', () => {
    const world = new World();
    world.addBody({ type: 'static', shape: { type: 'chain', points: star(200, 5, 5), loop: true } });
    const disc = world.addBody({ shape: circle(0.4), position: Vec2.fromAngle(-0.6, 4.599), mass: 1 });
    const start = energyOf([disc]);
    const energies = trace(world, 2.4, () => energyOf([disc]));
    expect(disc.position.x).toBeAtMost(-3);
    expect(drift(energies, start)).toBeAtMost(0.03 * g * 2);
  });
});

describe('resting', () => {
  test.each([
    { size: 0.01, gravity: -g },
    { size: 1, gravity: -g },
    { size: 100, gravity: 980 },
  ])('ten boxes stand for a minute, and sleep: %o', ({ size, gravity }) => {
    const world = withFloor({ gravity: [0, gravity] });
    const places = range(10).map((i) => new Vec2(0, -Math.sign(gravity) * (i + 0.5) * size));
    const boxes = places.map((position) => world.addBody({ shape: box(size), position }));
    run(world, 60);
    expect(highest(boxes.map(({ position }, i) => position.distanceTo(places[i])))).toBeAtMost(0.01 * size);
    expect(boxes.every(({ sleeping }) => sleeping)).toBe(true);
  });

  test('100 kg rests on 1 kg', () => {
    const world = withFloor();
    const [, heavy] = [1, 100].map((mass, i) => world.addBody({ shape: box(1), position: [0.05 * i, i + 0.5], mass }));
    run(world, 60);
    expect(heavy.position).toBeNear(0.01, [0.05, 1.5]);
    expect(heavy.sleeping).toBe(true);
  });

  const TOWERS = {
    'column of 30': range(30).map((i) => [0.002 * (i % 3), i + 0.5]),
    'wall of 40 rows': range(40).flatMap((row) => (row % 2 ? [-0.7, 0.7] : [-1, 0, 1]).map((x) => [x, row + 0.5])),
    'pyramid of 50 rows': range(50).flatMap((row) => range(50 - row).map((i) => [1.05 * (i + row / 2), row + 0.5])),
  };
  test.each(Object.keys(TOWERS))('a %s stands, and sleeps', (name) => {
    const world = withFloor();
    const places = TOWERS[name];
    const boxes = places.map((position) => world.addBody({ shape: box(1), position }));
    run(world, 30);
    const height = places.at(-1)[1];
    expect(boxes.at(-1).position).toBeNear(0.005 * height, places.at(-1));
    expect(boxes.every(({ sleeping }) => sleeping)).toBe(true);
  });

  const BASES = {
    ...GROUNDS,
    ...Object.fromEntries(
      SOLID_NAMES.map((name) => [`${name} body`, (size) => ({ ...SOLIDS[name](size), position: [0, -size / 2] })]),
    ),
  };
  test.each(Object.keys(BASES).flatMap((base) => SOLID_NAMES.map((name) => ({ base, name }))))(
    'every shape rests on every shape: %o',
    ({ base, name }) => {
      for (const type of base in GROUNDS ? ['static'] : ['static', 'dynamic']) {
        const world = new World();
        addFloor(world, { position: [0, -3] });
        world.addBody({ type, ...BASES[base](3) });
        const body = world.addBody({ ...SOLIDS[name](0.5), position: [0, 0.6], rollingFriction: 0.1 });
        run(world, 4);
        // On a circle, legs straddle the top.
        const gap = base === 'circle body' ? ({ arch: 0.05, compound: 0.025 }[name] ?? 0) : 0;
        expect(body.position).toBeNear(0.005, [0, 0.25 - (1.5 - Math.sqrt(1.5 ** 2 - gap ** 2))]);
        expect(body.sleeping).toBe(true);
      }
    },
  );

  test('a capsule stands on its end, and two meet tip to tip', () => {
    const world = withFloor();
    const [lower, upper] = [0.7, 2.3].map((y) => world.addBody({ shape: capsule(0.2, 1), position: [0, y] }));
    run(world, 1);
    expect(lower.position).toBeNear(0.002, [0, 0.7]);
    expect(upper.position).toBeNear(0.002, [0, 2.1]);
  });

  test('a kinematic platform carries a box along, and a turning one tips it', () => {
    const world = new World();
    const platform = world.addBody({ type: 'kinematic', shape: box(8, 0.2), position: [0, -0.1], velocity: [1, 0.5] });
    const crate = world.addBody({ shape: box(0.5), position: [0, 0.25], velocity: [1, 0.5] });
    run(world, 2);
    expect(crate.position).toBeNear(0.002, [2, 1.25]);
    platform.angularVelocity = 0.1;
    run(world, 2);
    expect(crate.angle).toBeNear(0.002, 0.2);
  });
});
