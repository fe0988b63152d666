import { field, World } from 'hookean';
import { describe, test } from 'vitest';
import { randomSource } from '../../scenes/random.ts';
import { box, terrain } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { g, highest, range, run, sum, trace, weightless } from '../support/motion.ts';
import { expectRefusal } from '../support/state.ts';
import { addCar, CAR, FLOORS, loadsOf, MODELS, onTrack } from './support.ts';

/** A car that skids over hills, towards a crate. */
function rally() {
  const world = new World();
  const car = addCar(world, {
    at: [0, 0.3, 0],
    chassis: { velocity: [0, 0, 8] },
    wheel: { surface: 'rubber' },
    vehicle: { torque: 2500, steering: 0.1 },
  });
  world.addBody({ type: 'static', shape: terrain(80, 41, (x, z) => 0.2 * Math.sin(0.5 * x) * Math.sin(0.4 * z)) });
  world.addBody({ shape: box(3, 0.1, 3), mass: 80, position: [2, 0.4, 12] });
  car.wheels[2].brake = 100;
  run(world, 0.7);
  return { world, car };
}

function readingsOf({ wheels }) {
  return wheels.map(({ position, rotation, load, slip, spin, ground }) => [
    position,
    rotation,
    load,
    slip,
    spin,
    ground?.target.id,
  ]);
}

describe('bad input', () => {
  const wheel = { position: [0, 0, 0], radius: 0.3 };
  const withWheel = (own: object) => ({ wheels: [wheel, { ...wheel, ...own }] });

  test.each([
    [{ chassis: undefined }, 'chassis'],
    [{ chassis: {} }, 'chassis'],
    [{ chassis: new World().addBody({ shape: box(1) }) }, 'another world'],
    [{ wheels: [] }, 'wheels'],
    [{ wheels: 4 }, 'wheels'],
    [{ wheel }, 'wheel is not an option'],
    [{ torque: Number.NaN }, 'torque'],
    [{ brake: -1 }, 'brake'],
    [{ steering: 30 }, 'steering'],
    [{ antiRoll: null }, 'antiRoll'],
    [withWheel({ position: undefined }), 'wheels[1].position'],
    [withWheel({ position: [0, 0] }), 'wheels[1].position'],
    [withWheel({ radius: 0 }), 'wheels[1].radius'],
    [withWheel({ steers: 1 }), 'wheels[1].steers'],
    [withWheel({ friction: '1' }), 'wheels[1].friction'],
    [withWheel({ inertia: -1 }), 'wheels[1].inertia'],
    [withWheel({ suspension: { frequency: Infinity } }), 'wheels[1].suspension.frequency'],
    [withWheel({ suspension: { stiffness: 1 } }), 'wheels[1].suspension.stiffness'],
  ])('case %# is refused by name, and changes nothing', (options, named) => {
    const world = new World();
    const chassis = world.addBody({ shape: box(1) });
    const before = JSON.stringify(world);
    expectRefusal(() => world.addVehicle({ chassis, wheels: [wheel], ...options }), 'invalid-argument', named);
    expect(JSON.stringify(world)).toBe(before);
  });

  test('so is a chassis that is static or taken, too many wheels, and a bad assignment', () => {
    const { world, road, car, chassis } = onTrack();
    const before = JSON.stringify(world);
    expectRefusal(() => world.addVehicle({ chassis: road, wheels: [wheel] }), 'invalid-argument', 'dynamic');
    expectRefusal(() => world.addVehicle({ chassis, wheels: [wheel] }), 'invalid-argument', 'already');
    expectRefusal(() => world.addVehicle({ chassis, wheels: Array(257).fill(wheel) }), 'limit', '256');
    for (const member of ['torque', 'brake', 'steering', 'antiRoll', 'speed', 'wheels'])
      expectRefusal(() => (car[member] = Number.NaN), 'invalid-argument', `vehicle.${member}`);
    for (const member of ['torque', 'brake', 'friction', 'load', 'radius'])
      expectRefusal(() => (car.wheels[0][member] = Number.NaN), 'invalid-argument', `wheel.${member}`);
    expect(JSON.stringify(world)).toBe(before);
  });

  test.each(range(40))('extreme settings %i stay finite and bounded', (seed) => {
    const random = randomSource(7919 * (seed + 1) ** 2);
    const pick = (...choices) => choices[Math.floor(random() * choices.length)];
    const wheels = range(pick(1, 2, 4, 5, 9)).map(() => ({
      position: [2 * random() - 1, -0.5 * random(), 4 * random() - 2],
      radius: pick(0.01, 0.3, 0.3, 1),
      friction: pick(0, 1, 1, 1e50),
      inertia: pick(undefined, 1e-6, 1e6),
      suspension: {
        length: pick(undefined, 1e-3, 0.5),
        frequency: pick(undefined, 0.1, 30, 100),
        dampingRatio: pick(0, 0.5, 1e3),
      },
    }));
    const { world, car, chassis } = onTrack({
      floor: pick(...Object.keys(FLOORS)),
      world: { timeStep: pick(1 / 60, 1 / 60, 0.25), substeps: pick(undefined, undefined, 4) },
      at: [0, 1.5, 0],
      chassis: { mass: pick(1e-3, 1200, 1e9), angularVelocity: [random(), 0, random()] },
      vehicle: { wheels, brake: pick(0, 1e50), steering: pick(0, 1, -Math.PI / 2), antiRoll: pick(0, 1, 100) },
    });
    const energy = world.energy().total;
    expect(highest(trace(world, 1.5, () => chassis.velocity.length()))).toBeAtMost(
      2 * Math.sqrt((2 * energy) / chassis.mass),
    );
    car.torque = 1e50;
    run(world, 0.25);
    expect(Number.isFinite(sum([...loadsOf(car), car.speed, car.wheels[0].slip]))).toBe(true);
  });
});

describe('removal', () => {
  test('a vehicle goes with its chassis, and a second removal is harmless', () => {
    const { world, car, chassis } = onTrack();
    const [wheel] = car.wheels;
    run(world, 0.2);
    chassis.remove();
    car.remove();
    expect([car.removed, world.vehicles]).toEqual([true, []]);
    for (const use of [
      () => car.wheels,
      () => (car.torque = 1),
      () => wheel.load,
      () => wheel.position,
      () => (wheel.brake = 1),
    ])
      expectRefusal(use, 'removed', 'the vehicle has been removed');
    run(world, 0.2);
  });

  test('a wheel forgets ground that is removed, even if another body takes its place in memory', () => {
    const { world, road, car } = onTrack();
    run(world, 0.2);
    road.remove();
    world.addBody({ type: 'static', shape: box(1), position: [50, 0, 0] });
    expect(car.wheels[0].ground).toBe(null);
  });

  test('a chassis that is made kinematic stands still, and drives on once it is dynamic again', () => {
    const { world, car, chassis } = onTrack({ vehicle: { torque: 800 } });
    chassis.type = 'kinematic';
    run(world, 0.5);
    expect(World.fromJSON(world.toJSON()).vehicles[0].speed).toBe(0);
    chassis.type = 'dynamic';
    run(world, 1);
    expect(car.speed).toBeWithin(0.05, 800 / CAR.radius / CAR.mass);
  });

  test('memory stays level as vehicles come and go', () => {
    const { world } = onTrack({ vehicle: { torque: 100, steering: 0.3 } });
    const used = range(60).map(() => {
      const cars = range(10).map((i) => addCar(world, { at: [50 + 5 * i, 0, 0] }));
      world.step();
      for (const [i, car] of cars.entries()) {
        const { chassis } = car;
        if (i % 2) car.remove();
        chassis.remove();
      }
      return world.context.kernel.usedBytes();
    });
    expect(used[59]).toBe(used[20]);
  });
});

describe('state', () => {
  test('a snapshot brings back a vehicle, its controls and every bit of its motion', () => {
    const { world, car } = rally();
    const snapshot = world.snapshot();
    const runOn = () => trace(world, 1.5, () => [world.hash(), readingsOf(car)]);
    const first = runOn();
    car.steering = -0.4;
    car.wheels[0].friction = 0;
    car.chassis.remove();
    addCar(world);
    world.step();
    world.restore(snapshot);
    expect(runOn()).toEqual(first);
  });

  test('the hash sees the wheels', () => {
    const hashes = [0, 10].map((torque) => {
      const world = weightless();
      addCar(world, { chassis: { lockRotation: true }, vehicle: { torque } });
      world.step();
      return world.hash();
    });
    expect(hashes[0]).not.toBe(hashes[1]);
  });

  test('a step that fails is undone for the wheels too', () => {
    const { world, car } = rally();
    const before = [world.hash(), JSON.stringify(world.toJSON().things)];
    const force = world.addForce(
      field((_position, _velocity, time) => {
        if (time > 0.71) throw new Error('late');
        return [0, 0, 0];
      }),
    );
    expect(() => world.step()).toThrow('late');
    force.remove();
    expect([world.hash(), JSON.stringify(world.toJSON().things)]).toEqual(before);
    run(world, 0.1);
    expect(car.speed).toBeAtLeast(8);
  });

  test('a stored vehicle reads the same, and drives on the same', () => {
    const { world, car } = rally();
    const copy = World.fromJSON(JSON.stringify(world));
    expect(JSON.stringify(copy)).toBe(JSON.stringify(world));
    expect(readingsOf(copy.vehicles[0])).toEqual(readingsOf(car));
    for (const each of [world, copy]) run(each, 0.2);
    expect(copy.vehicles[0].chassis.position).toBeNear(1e-6, car.chassis.position);
  });

  test('one stored asleep on a slope stays there, and wakes without a lurch', () => {
    const { world, chassis } = onTrack({ vehicle: { brake: 3000 }, world: { gravity: [2, -g, 3] } });
    run(world, 5);
    const copy = World.fromJSON(world.toJSON());
    const [car] = copy.vehicles;
    run(copy, 0.1);
    expect([car.chassis.sleeping, car.wheels[0].ground.target]).toEqual([true, copy.bodies[0]]);
    car.chassis.wake();
    expect(highest(trace(copy, 1, () => car.chassis.position.distanceTo(chassis.position)))).toBeAtMost(1e-4);
  });

  test('an edited file is refused by name', () => {
    for (const [key, value] of [
      ['spin', 'fast'],
      ['ground', 1],
      ['colour', 1],
    ]) {
      const file = rally().world.toJSON();
      file.things[1].wheels[2].state[key] = value;
      expectRefusal(() => World.fromJSON(file), 'invalid-argument', `things[1].wheels[2].state.${key}`);
    }
  });

  test('a vehicle has the same bits whatever else is far away', () => {
    const [alone, crowded] = [rally(), rally()];
    addCar(crowded.world, { model: MODELS.toy, at: [-30, 1, -30] });
    for (const { world } of [alone, crowded]) run(world, 1);
    expect(readingsOf(crowded.car)).toEqual(readingsOf(alone.car));
  });
});

test('a vehicle stands for its chassis, to a listener and in a query', () => {
  const world = new World({ gravity: [0, 0, 0] });
  const wall = world.addBody({ type: 'static', shape: { type: 'box', size: [9, 9, 1] }, position: [0, 0, 5] });
  const chassis = world.addBody({ shape: { type: 'box', size: [2, 1, 4] }, velocity: [0, 0, 10] });
  const car = world.addVehicle({ chassis, wheels: [{ position: [0, -0.5, 0], radius: 0.3 }] });
  const impacts = [];
  car.on('impact', (event) => impacts.push(event));
  expect(world.raycast({ origin: [0, 0, -9], direction: [0, 0, 1], ignore: [car] }).target).toBe(wall);
  run(world, 1);
  expect(impacts).toMatchObject([{ a: chassis, b: wall }]);
});
