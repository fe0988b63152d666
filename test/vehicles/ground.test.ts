import { Quat, Vec3, World } from 'hookean';
import { describe, test } from 'vitest';
import { randomSource } from '../../scenes/random.ts';
import { ball, box, boxMesh, cylinder, flatMesh, terrain } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, range, run, sum, trace } from '../support/motion.ts';
import { addCar, CAR, cruise, FLOORS, loadsOf, onTrack } from './support.ts';

const WEIGHT = CAR.mass * g;
const BRAKED = { brake: 3000 };

describe('the shape of the ground', () => {
  test.each([
    ['a box', box(20, 0.12, 20)],
    ['a mesh', boxMesh(20, 0.12, 20)],
  ])('a wheel rolls round the edge of a kerb that is %s', (_name, shape) => {
    const { world, car } = onTrack();
    world.addBody({ type: 'static', shape, position: [0, 0.06, 12] });
    const errors: number[] = [];
    cruise(world, car, 1, 7, () => {
      const { y, z } = car.wheels[0].position;
      const short = Math.min(Math.max(2 - z, 0), CAR.radius);
      errors.push(Math.abs(y - Math.max(CAR.radius, 0.12 + Math.sqrt(CAR.radius ** 2 - short ** 2))));
    });
    expect(highest(errors)).toBeAtMost(0.005);
    expect(car.wheels[3].position.y).toBeNear(0.001, CAR.radius + 0.12);
  });

  test.each(range(4).map((i) => 12 + 7.3 * i))('at %f m/s a kerb neither launches it nor stops it', (speed) => {
    const { world, chassis } = onTrack({ chassis: { velocity: [0, 0, speed] } });
    world.addBody({ type: 'static', shape: box(20, 0.1, 200), position: [0, 0.05, 105] });
    expect(highest(trace(world, 2, () => chassis.position.y))).toBeAtMost(1.5 * CAR.radius + 0.1 + 0.08);
    expect(chassis.velocity.z).toBeWithin(0.1, speed);
  });

  test('a kerb beside the tyre leaves it alone, and one under its edge bears it', () => {
    for (const [clearance, lift] of [
      [0.02, 0],
      [-0.02, 0.15],
    ]) {
      const { world, car } = onTrack({ wheel: { width: 0.2 }, at: [0, lift, 0] });
      world.addBody({ type: 'static', shape: box(1, 0.15, 20), position: [1.4 + clearance, 0.075, 0] });
      world.step();
      if (lift === 0) run(world, 1);
      expect(car.wheels[0].position.y).toBeNear(0.012, CAR.radius + lift);
    }
  });

  test.each(['tiles', 'mesh', 'heightfield'])('the seams of flat %s do not show in the load', (kind) => {
    const world = new World();
    if (kind === 'tiles')
      for (const i of range(400))
        world.addBody({
          type: 'static',
          shape: box(1, 0.2, 1),
          position: [(i % 20) - 5, -0.1, Math.floor(i / 20) - 5],
        });
    else world.addBody({ type: 'static', shape: kind === 'mesh' ? flatMesh(30, 61) : terrain(30, 201) });
    const turn = Quat.fromAxisAngle(Vec3.Y, 0.6);
    const car = addCar(world, { turn, chassis: { velocity: turn.rotate([0, 0, 6]) } });
    run(world, 0.7);
    const loads = trace(world, 1, () => loadsOf(car)).flat();
    expect(lowest(loads)).toBeWithin(0.01, WEIGHT / 4);
    expect(highest(loads)).toBeWithin(0.01, WEIGHT / 4);
  });

  test.each(range(6))(
    'over rough ground %i, each wheel that is down touches it, and coasting gains no energy',
    (seed) => {
      const random = randomSource(seed + 1);
      const world = new World();
      world.addBody({
        type: 'static',
        shape: terrain(
          80,
          [41, 81, 241][seed % 3],
          (x, z) => 0.4 * Math.sin(0.5 * x) * Math.cos(0.4 * z) + 0.03 * random(),
        ),
      });
      const rocks = [ball(0.3), cylinder(0.4, 0.3), box(0.6, 0.3, 0.6)];
      for (const i of range(60))
        world.addBody({
          type: 'static',
          shape: rocks[i % 3],
          position: [30 * random() - 15, -0.1, 30 * random() - 15],
        });
      const turn = Quat.fromAxisAngle(Vec3.Y, 6 * random());
      const car = addCar(world, {
        turn,
        at: [0, 0.6, 0],
        chassis: { velocity: turn.rotate([0, 0, 4 + 2 * seed]) },
        vehicle: { steering: 0.1 },
        wheel: { width: 1 },
      });
      world.step();
      const energy = world.energy().total;
      const gaps: number[] = [];
      const energies = trace(world, 2.5, () => {
        for (const { ground, position } of car.wheels) {
          if (ground)
            gaps.push(Math.abs(world.closestPoint({ point: position, ignore: [car.chassis] }).distance - CAR.radius));
        }
        return world.energy().total;
      });
      expect(gaps.toSorted((a, b) => a - b)[Math.floor(0.9 * gaps.length)]).toBeAtMost(0.002);
      expect(highest(energies)).toBeAtMost(1.005 * energy);
    },
  );

  test.each(range(24))('a car that is thrown tumbling, %i, never gains the energy of a lift of 10 cm', (seed) => {
    const random = randomSource(7919 * (seed + 1) ** 2);
    const any = (size: number) => range(3).map(() => size * (2 * random() - 1));
    const { world } = onTrack({
      floor: Object.keys(FLOORS)[seed % 4],
      at: [0, 2.5, 0],
      turn: Quat.fromEuler(...any(3)),
      chassis: { velocity: any(seed % 3 ? 8 : 1), angularVelocity: any(5) },
    });
    const energies = trace(world, 4, () => world.energy().total);
    const rises = energies.map((energy, i) => energy - lowest(energies.slice(0, i + 1)));
    expect(highest(rises)).toBeAtMost(0.1 * WEIGHT);
  });

  test('on its side, it lies on the wheels that stand out', () => {
    const wheels = [1, -1].flatMap((z) =>
      [1, -1].map((y) => ({ position: [-1.2, 0.6 * y, 1.3 * z], radius: 0.33, width: 0.3 })),
    );
    const { world, car, chassis } = onTrack({
      vehicle: { wheels },
      chassis: { position: [0, 1.4, 0], rotation: Quat.fromAxisAngle(Vec3.Z, Math.PI / 2) },
    });
    run(world, 4);
    expect(chassis.position.y).toBeNear(0.02, 1.35);
    expect(sum(loadsOf(car))).toBeWithin(0.01, WEIGHT);
  });

  test('wheels pass through sensors, what the chassis’s mask leaves out, and the wrong side of a one-way body', () => {
    const { world, car, road } = onTrack({ chassis: { mask: 1 } });
    const slab = { type: 'static', shape: box(9, 0.2, 9), position: [0, 0, 0] } as const;
    for (const own of [{ sensor: true }, { group: 2 }, { mask: 2 }, { oneWay: [0, -1, 0] }])
      world.addBody({ ...slab, ...own });
    run(world, 1);
    const { target, point, normal, velocity } = car.wheels[0].ground;
    expect(target).toBe(road);
    expect(point).toBeNear(1e-4, [0.8, 0, 1.3]);
    expect([normal, velocity]).toEqual([Vec3.Y, Vec3.ZERO]);
  });
});

describe('ground that moves', () => {
  const deck = { shape: box(30, 1, 30), position: [0, -0.5, 0] };

  test.each([
    ['a lift', { velocity: [3, 1, -2] }],
    ['a turntable', { angularVelocity: [0, 0.5, 0] }],
  ])('%s carries it without creep', (_name, motion) => {
    const { world, road, chassis } = onTrack({
      ground: { type: 'kinematic', ...deck, ...motion },
      at: [6, 0, 0],
      vehicle: BRAKED,
    });
    run(world, 5);
    const place = road.toLocal(chassis.position);
    run(world, 5);
    expect(road.toLocal(chassis.position)).toBeNear(0.001, place);
  });

  test('a conveyor brings it to its own speed in v / μg, and only spins wheels that are free', () => {
    const [braked, free] = [BRAKED, {}].map((vehicle) =>
      onTrack({ vehicle, wheel: { friction: 0.5, inertia: 0.1, rollingFriction: 0 } }),
    );
    for (const { world, road } of [braked, free]) {
      run(world, 3);
      road.surfaceVelocity = [0, 0, 5];
      run(world, 0.5);
    }
    expect(braked.car.speed).toBeWithin(0.03, 0.25 * g);
    run(braked.world, 3);
    expect(braked.chassis.velocity).toBeNear(0.001, [0, 0, 5]);
    expect(braked.car.wheels[0].ground.velocity).toBeNear(1e-6, [0, 0, 5]);
    expect(free.car.speed).toBeNear(0.02, 0);
    expect(free.car.wheels[0].spin).toBeWithin(0.01, -5 / CAR.radius);
  });

  test.each([100, 5000])('driving on a raft of %i kg pushes that back, and keeps their momentum', (mass) => {
    const { world, car, chassis } = onTrack({ ground: { friction: 0 }, at: [0, 0.3, -3] });
    const raft = world.addBody({ shape: box(5, 0.3, 30), mass, position: [0, 0.15, 0] });
    run(world, 3);
    expect([chassis.sleeping, raft.sleeping]).toEqual([true, true]);
    car.torque = 200;
    run(world, 1);
    expect(chassis.velocity.z).toBeAtLeast(0.3);
    expect(mass * raft.velocity.z).toBeWithin(0.001, -CAR.mass * chassis.velocity.z);
  });

  test('it weighs on a bridge, which shares that between its ends', () => {
    const world = new World();
    const bridge = world.addBody({ shape: box(4, 0.2, 10), mass: 200, position: [0, -0.1, 0] });
    const hinge = world.addJoint({ type: 'hinge', a: bridge, anchor: [0, 0, -5], axis: [1, 0, 0] });
    const rope = world.addJoint({ type: 'distance', a: bridge, anchorA: [0, 0, 5], anchorB: [0, 3, 5] });
    addCar(world, { at: [0, 0, 2.5], vehicle: BRAKED });
    run(world, 4);
    expect(rope.force.y).toBeWithin(0.005, 0.75 * WEIGHT + 100 * g);
    expect(hinge.force.y).toBeWithin(0.005, 0.25 * WEIGHT + 100 * g);
    expect(bridge.sleeping).toBe(true);
  });

  test.each([0.1, 2, 30])('it drives over litter of %f kg, and sends none faster than a spinning tread', (mass) => {
    const { world, car, chassis } = onTrack();
    const shapes = [box(0.4, 0.05, 0.4), box(0.1), ball(0.04), box(2.4, 0.04, 0.3)];
    const litter = shapes.map((shape, i) =>
      world.addBody({ shape, mass, position: [i === 3 ? 0 : 0.8, 0.05, 3 + 2 * i] }),
    );
    const speeds: number[] = [];
    cruise(world, car, 4, 5, () => speeds.push(...litter.map(({ velocity }) => velocity.length())));
    expect(chassis.position.z).toBeAtLeast(14);
    expect(highest(speeds)).toBeAtMost(4 + 30 * CAR.radius);
    expect(lowest(litter.map(({ position }) => position.y))).toBeAtLeast(0.015);
  });

  test.each([1, 5])('parked on four blocks of %f kg, it sleeps', (mass) => {
    const { world, car, chassis } = onTrack({ at: [0, 0.1, 0], vehicle: BRAKED });
    for (const { position } of car.wheels)
      world.addBody({ shape: box(0.4, 0.1, 0.4), mass, position: [position.x, 0.05, position.z] });
    run(world, 5);
    expect(chassis.position).toBeNear(0.005, [0, 1.5 * CAR.radius + 0.1, 0]);
    expect(chassis.sleeping).toBe(true);
  });

  test('cargo adds to the loads, and a wall stops the chassis', () => {
    const { world, car, chassis } = onTrack();
    world.addBody({ shape: box(1, 0.4, 1), mass: 400, position: [0, 0.9, 0] });
    world.addBody({ type: 'static', shape: box(10, 3, 0.2), position: [0, 1.5, 4] });
    run(world, 4);
    expect(sum(loadsOf(car))).toBeWithin(0.002, 1600 * g);
    cruise(world, car, 2, 4);
    expect(chassis.position.z).toBeNear(0.02, 3.9 - 0.7 * CAR.wheelbase);
  });
});

describe('a sleeper', () => {
  const EDITS = {
    'is given torque': ({ car }) => (car.torque = 15000),
    'has its brake let off': ({ car }) => (car.brake = 0),
    'loses its ground': ({ road }) => road.remove(),
    'has its ground lowered': ({ road }) => (road.position = [0, -1.3, 0]),
    'has its ground set going': ({ road }) => Object.assign(road, { type: 'kinematic', velocity: [0, -1, 0] }),
    'has its ground frozen': ({ road }) => (road.friction = 0),
    'has its ground masked out': ({ road }) => (road.mask = 0),
    'has its tyres greased': ({ car }) => car.wheels.map((wheel) => (wheel.friction = 0)),
    'has a slab put under it': ({ world }) => world.addBody({ type: 'static', shape: box(5, 0.2, 5) }),
    'loses its wheels': ({ car }) => car.remove(),
  };

  function parked() {
    const scene = onTrack({ floor: 'box', vehicle: BRAKED, world: { gravity: [0, -g, 1] } });
    run(scene.world, 4);
    expect(scene.chassis.sleeping).toBe(true);
    return scene;
  }

  test.each(Object.entries(EDITS))('moves if it %s', (_name, edit) => {
    const scene = parked();
    const start = scene.chassis.position;
    edit(scene);
    scene.world.step();
    expect(scene.chassis.sleeping).toBe(false);
    run(scene.world, 0.5);
    expect(scene.chassis.position.distanceTo(start)).toBeAtLeast(0.05);
  });

  test('is lifted by a jack that comes up from afar', () => {
    const { world, car } = parked();
    world.addBody({ type: 'kinematic', shape: box(0.4), position: [0.8, -2.2, 1.3], velocity: [0, 1, 0] });
    run(world, 2.1);
    expect(car.wheels[0].position.y).toBeNear(0.002, CAR.radius + 0.1);
  });

  test('sleeps on while its controls are set to what they are', () => {
    const { world, car } = parked();
    trace(world, 0.1, () => Object.assign(car, { torque: 0, steering: 0, ...BRAKED }));
    expect(world.stats.awake).toBe(0);
  });
});
