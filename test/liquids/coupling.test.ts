// A liquid and the things in it, or round it.
import { describe, test } from 'vitest';
import { DIMENSIONS } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { g, highest, mean, run, trace } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { tank } from './tank.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  function pool(size = [0.7, 0.6, 0.6], depth = 0.3) {
    const scene = tank(dimensions, size, 0.05);
    scene.enclose();
    return {
      ...scene,
      flood: () => scene.fill([0, 0, 0], [size[0], depth, size[2]]),
      floor: scene.area(size[0], size[2]),
    };
  }

  test.each([20, 200, 500, 900])("a box of density %i has Archimedes' draught", LONG, (density) => {
    const { world, water, at, box, area, flood, floor } = pool();
    const body = world.addBody({ shape: box(0.33, 0.13, 0.31), position: at(0.35, 0.37, 0.3), density });
    flood();
    run(world, 4);
    const draught = (0.13 * density) / 1000;
    const level = (water.volume() + area(0.33, 0.31) * draught) / floor;
    expect(mean(trace(world, 1, () => body.position.y))).toBeNear(0.5 * water.cellSize, level - draught + 0.065);
  });

  test.each([0.01, 0.04, 0.1])('of two balls of radius %f m, the cork floats and the stone sinks', LONG, (radius) => {
    const { world, water, at, flood, floor } = pool();
    const volume = dimensions === 3 ? (4 / 3) * Math.PI * radius ** 3 : Math.PI * radius ** 2;
    flood();
    const cork = world.addParticle({ position: at(0.15, 0.42, 0.3), radius, mass: 500 * volume });
    const stone = world.addBody({
      shape: { type: dimensions === 3 ? 'sphere' : 'circle', radius },
      position: at(0.55, 0.42, 0.3),
      density: 2500,
    });
    run(world, 5);
    expect(cork.position.y).toBeNear(0.5 * water.cellSize, (water.volume() + 1.5 * volume) / floor);
    expect(stone.position.y).toBeNear(0.002, radius);
  });

  test.each([0.01, 0.025])('a very light ball of radius %f m stops bobbing', LONG, (radius) => {
    const { world, at, flood } = pool();
    const volume = dimensions === 3 ? (4 / 3) * Math.PI * radius ** 3 : Math.PI * radius ** 2;
    flood();
    const ball = world.addParticle({ position: at(0.25, 0.45, 0.3), radius, mass: 50 * volume });
    run(world, 4);
    expect(mean(trace(world, 1, () => Math.abs(ball.velocity.y)))).toBeAtMost(0.03);
  });

  test.each([40, 300, 700])("a soft body of density %i floats at Archimedes' draught, and calms", LONG, (density) => {
    const { world, water, at, box, area, flood, floor, meanOf } = pool();
    const form = dimensions === 3 ? { box: { size: [0.35, 0.12, 0.35], cells: 5 } } : { shape: box(0.35, 0.12) };
    flood();
    const body = world.addSoftBody({ ...form, position: at(0.35, 0.36, 0.3), material: { density, young: 2e4 } });
    run(world, 5);
    const draught = (0.12 * density) / 1000;
    const level = (water.volume() + area(0.35, 0.35) * draught) / floor;
    expect(mean(trace(world, 1, () => body.center.y))).toBeNear(0.5 * water.cellSize, level - draught + 0.06);
    run(world, dimensions === 3 ? 0 : 4);
    expect(mean(trace(world, 1, () => meanOf('speed')))).toBeAtMost(0.06);
  });

  test('a soft slab passes on the weight of the liquid on it, and lets none in', LONG, () => {
    const { world, water, at, box, fill, particles } = tank(dimensions, [0.3, 1, 0.3], 0.05);
    const plate = world.addBody({ shape: box(1, 0.1, 1), position: at(0.15, -0.05, 0.15), mass: 20 });
    const scales = world.addJoint({ type: 'fixed', a: null, b: plate });
    const form = dimensions === 3 ? { box: { size: [0.5, 0.2, 0.5], cells: 4 } } : { shape: box(0.5, 0.2) };
    world.addSoftBody({ ...form, position: at(0.15, 0.1, 0.15), material: 'jello' });
    const weigh = (seconds) => mean(trace(world, seconds, () => scales.force.y).slice(-60));
    const dry = weigh(2);
    fill([0, 0.2, 0], [0.3, 0.5, 0.3]);
    expect(weigh(5) - dry).toBeWithin(0.1, 1000 * water.volume() * g);
    expect(particles().filter(({ y }) => y < 0.15)).toEqual([]);
  });

  test('a box that stands in a corner rises when the tank is flooded', LONG, () => {
    const { world, at, box, flood } = pool([0.6, 0.6, 0.4], 0.45);
    const body = world.addBody({ shape: box(0.2, 0.2, 0.2), position: at(0.5, 0.1, 0.1), density: 500 });
    run(world, 1);
    flood();
    run(world, 4);
    expect(body.position.y).toBeNear(0.05, 0.44);
  });

  test(
    'an open boat carries its cargo at the draught of both, stays dry, and sinks once it is overloaded',
    LONG,
    () => {
      const { world, water, at, box, area, cup, flood, floor, particles } = pool([0.8, 0.7, 0.8]);
      const most = 1000 * area(0.41, 0.41) * 0.155;
      flood();
      const boat = world.addBody({ shape: cup(0.4, 0.15, 0.005), position: at(0.4, 0.305, 0.4), mass: 0.1 * most });
      const cargo = world.addBody({ shape: box(0.3, 0.04, 0.3), position: at(0.4, 0.326, 0.4), mass: 0.01 * most });
      const load = (share) => trace(world, 3, () => Object.assign(cargo, { mass: cargo.mass + (share * most) / 180 }));
      load(0.49);
      run(world, 2);
      const draught = 0.6 * 0.155;
      expect(boat.position.y - 0.005).toBeNear(
        0.25 * water.cellSize,
        (water.volume() + area(0.41, 0.41) * draught) / floor - draught,
      );
      const { x, y, z = 0.4 } = boat.position;
      expect(
        particles().filter((drop) => Math.abs(drop.x - x) < 0.19 && Math.abs(drop.z - z) < 0.19 && drop.y > y + 0.01),
      ).toEqual([]);
      load(1);
      run(world, 3);
      expect(boat.position.y).toBeAtMost(0.1);
    },
  );

  test.each(['floor', 'spring', 'joint'])(
    "a light cup with walls an eighth of a cell thick puts its liquid's weight on a %s",
    LONG,
    (support) => {
      const { world, water, at, cup, fill, fixed, particles } = tank(dimensions, [0.5, 0.5, 0.5], 0.025);
      const [x, y, z] = [0.253, 0.11, 0.246];
      const body = world.addBody({
        shape: cup(0.163, 0.2, 0.003),
        position: at(x, y, z),
        mass: dimensions === 3 ? 0.2 : 1,
        lockRotation: support === 'spring',
      });
      fill([x - 0.0815, y, z - 0.0815], [x + 0.0815, y + 0.13, z + 0.0815]);
      const weight = (body.mass + 1000 * water.volume()) * g;
      const gauges = {
        floor: () =>
          fixed([1, 0.1, 1], [x, y - 0.053, z]) &&
          (() => body.contacts.reduce((sum, { impulse }) => sum + impulse, 0) / world.timeStep),
        spring() {
          const spring = world.addSpring(world.addParticle({ position: at(x, 1, z), pinned: true }), body, {
            stiffness: weight / 0.03,
            damping: weight,
          });
          return () => spring.tension;
        },
        joint() {
          const joint = world.addJoint({ type: 'fixed', a: null, b: body });
          return () => joint.force.length();
        },
      };
      const read = gauges[support]();
      world.sleep = false;
      run(world, 3);
      for (const force of trace(world, 0.5, read)) expect(force).toBeWithin(0.03, weight);
      expect(particles().filter((drop) => drop.y < body.position.y)).toEqual([]);
    },
  );

  test('a cup that is carried and spun loses no drop, and pours them all when it is tipped', LONG, () => {
    const { world, at, cup, fill, particles } = tank(dimensions, [1.5, 1, 0.5], 0.025);
    const body = world.addBody({ type: 'kinematic', shape: cup(0.16, 0.3, 0.002), position: at(0.25, 0.4, 0.25) });
    const turn = (y, z) => Object.assign(body, { angularVelocity: dimensions === 3 ? [0, y, z] : z });
    fill([0.17, 0.4, 0.17], [0.33, 0.53, 0.33]);
    trace(world, 3, () => {
      body.velocity = at(Math.sin(Math.PI * world.time), 0, 0);
      turn(3 * Math.sin((Math.PI * world.time) / 3), 0);
    });
    expect(particles().filter(({ y }) => y < 0.4)).toEqual([]);
    turn(0, 1);
    run(world, 2.6);
    turn(0, 0);
    run(world, 2);
    expect(particles().filter(({ y }) => y > 0.2)).toEqual([]);
  });

  test('a blob that strikes a box in free space keeps their momentum, and loses energy', () => {
    const { world, at, box, fill } = tank(dimensions, [4, 4, 4], 0.04, {}, { gravity: [0, 0, 0].slice(0, dimensions) });
    fill([1, 1.84, 1.84], [1.32, 2.16, 2.16], { velocity: at(1, 0, 0) });
    const body = world.addBody({ shape: box(0.2, 0.5, 0.5), position: at(1.6, 2, 2), density: 400 });
    const [momentum, energy] = [world.momentum().x, world.energy().total];
    expect(highest(trace(world, 1, () => world.energy().total))).toBeAtMost(1.001 * energy);
    expect(body.velocity.x).toBeAtLeast(0.3);
    expect(world.momentum().x).toBeWithin(0.001, momentum);
  });

  test.each([
    [10, 0.15],
    [100, 1],
  ])(
    "a ball sinks through a liquid of %i Pa·s at Stokes's speed between walls, to within %f",
    LONG,
    (viscosity, share) => {
      const [radius, width] = [0.03, 0.24];
      const { world, at, fill } = tank(dimensions, [width, 0.32, width], 0.015, {
        material: { density: 1420, viscosity },
      });
      const ball = world.addBody({
        shape: { type: dimensions === 3 ? 'sphere' : 'circle', radius },
        position: at(width / 2, 0.2, width / 2),
        density: 2500,
      });
      fill([0, 0, 0], [width, 0.3, width]);
      run(world, 0.3);
      // The walls' effect on a sphere in a square duct to first order, and on a cylinder in a channel.
      const k = (2 * radius) / width;
      const mobility = dimensions === 3 ? (2 / 9) * (1 - 1.903 * k) : (-Math.log(k) - 0.9157 + 1.7244 * k * k) / 4;
      expect(-mean(trace(world, 0.2, () => ball.velocity.y))).toBeWithin(
        share,
        (mobility * 1080 * g * radius ** 2) / viscosity,
      );
    },
  );

  test.each([1e3, 1e6])(
    'a light box in a liquid of %i Pa·s, and a light cup that is dropped with it, gain no energy',
    LONG,
    (viscosity) => {
      for (const isCup of [false, true]) {
        const { world, at, box, cup, fill, enclose } = tank(dimensions, [0.5, 0.6, 0.3], 0.035, {
          material: { density: 1400, viscosity },
        });
        enclose();
        world.addBody({
          shape: isCup ? cup(0.16, 0.3, 0.003) : box(0.15, 0.1, 0.15),
          position: at(0.25, 0.1, 0.15),
          mass: 0.05,
        });
        if (isCup) fill([0.17, 0.1, 0.07], [0.33, 0.25, 0.23]);
        else fill([0, 0, 0], [0.5, 0.25, 0.3]);
        const energy = world.energy().total;
        expect(highest(trace(world, 1.5, () => world.energy().total))).toBeAtMost(1.01 * energy);
      }
    },
  );

  test('liquid that a piston squeezes with no way out, or that a body is made in, does not explode', LONG, () => {
    const { world, water, at, box, fill, particles } = tank(dimensions, [0.4, 1.5, 0.4], 0.05);
    fill([0, 0, 0], [0.4, 0.4, 0.4]);
    const piston = world.addBody({
      type: 'kinematic',
      shape: box(1, 0.2, 1),
      position: at(0.2, 0.5, 0.2),
      velocity: at(0, -0.3, 0),
    });
    const { count } = water;
    const fastest = (seconds) => highest(trace(world, seconds, () => highest(particles().map(({ speed }) => speed))));
    expect(fastest(1)).toBeAtMost(3);
    piston.remove();
    expect(fastest(2)).toBeAtMost(3);
    world.addBody({ type: 'static', shape: box(0.3, 0.3, 0.3), position: at(0.2, 0.2, 0.2) });
    expect(fastest(2)).toBeAtMost(3);
    expect(water.count).toBe(count);
  });
});

describe.each(DIMENSIONS)('a character in %iD', (dimensions) => {
  test.each([0.8, 2.4])('in water %f m deep wades, or floats with its head out', LONG, (depth) => {
    const { world, at, fill, enclose } = tank(dimensions, [3, 4, 1.6], dimensions === 3 ? 0.2 : 0.08);
    enclose();
    const hero = world.addCharacter({ position: at(0.8, Math.max(depth - 1.7, 0), 0.8) });
    fill([0, 0, 0], [3, depth, 1.6]);
    hero.walk(at(0.3, 0, 0));
    run(world, 5);
    expect(hero.position.x).toBeAtLeast(1.5);
    expect(hero.position.y).toBeNear(depth < 1.5 ? 0.01 : 0.3, Math.max(depth - 1.6, 0));
  });
});

describe('a cloth', () => {
  test.each([10, 24])(
    'of %i vertices a side that is pinned at its corners holds water, and bears its weight',
    LONG,
    (side) => {
      const { world, water, particles } = tank(3, [1.2, 1.2, 1.2], 0.04);
      const corners = [0, side - 1, side * (side - 1), side * side - 1];
      const cloth = world.addCloth({
        grid: { origin: [0.1, 0.8, 0.1], u: [1, 0, 0], v: [0, 0, 1], columns: side, rows: side },
        material: 'canvas',
      });
      // Each corner hangs on a spring from above and within, so that the cloth sags to a bag and the springs weigh it.
      const springs = corners.map((vertex) => {
        const [x, y, z] = cloth.positions.subarray(3 * vertex);
        const hook = world.addParticle({ position: [x, y, z], mass: 0.1, damping: 5 });
        cloth.attach(vertex, hook);
        const top = world.addParticle({ position: [0.6 + 0.7 * (x - 0.6), 1, 0.6 + 0.7 * (z - 0.6)], pinned: true });
        return { hook, top, spring: world.addSpring(top, hook, { stiffness: 500, damping: 10, restLength: 0.1 }) };
      });
      const lift = () =>
        springs.reduce(
          (sum, { hook, top, spring }) => sum + spring.tension * top.position.subtract(hook.position).normalize().y,
          0,
        );
      run(world, 2);
      const dry = mean(trace(world, 0.5, lift));
      const tap = water.addSource({ position: [0.6, 0.85, 0.6], velocity: [0, -0.4, 0], radius: 0.05 });
      run(world, 1.5);
      tap.remove();
      run(world, 3);
      expect(mean(trace(world, 1, lift)) - dry).toBeWithin(0.1, 1000 * water.volume() * g);
      expect(particles().filter(({ y }) => y < 0.1).length).toBeAtMost(0.01 * water.count);
    },
  );

  test.each([8, 20])(
    'of %i vertices a side that lies loose under water stirs it no more than its sinking pays for',
    LONG,
    (side) => {
      const { world, fill } = tank(3, [0.8, 0.6, 0.6], 0.04);
      const cloth = world.addCloth({
        grid: { origin: [0.2, 0.2, 0.1], u: [0.4, 0.05, 0], v: [0, 0, 0.4], columns: side, rows: side },
      });
      fill([0, 0, 0], [0.8, 0.4, 0.6]);
      expect(highest(trace(world, 1.5, () => world.energy().kinetic))).toBeAtMost(cloth.mass * g * 0.25);
    },
  );
});
