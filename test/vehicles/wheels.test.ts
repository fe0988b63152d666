import { Vec3, type World } from 'hookean';
import { describe, test } from 'vitest';
import { box } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { g, highest, run, sum, trace, weightless } from '../support/motion.ts';
import { addCar, CAR, cruise, FLOORS, loadsOf, onTrack } from './support.ts';

const WEIGHT = CAR.mass * g;

describe('suspension', () => {
  test.each([
    [1, 0.1],
    [1.5, 0.2],
    [4, 0.3],
  ])(
    'at %f Hz and a damping ratio of %f it is that damped oscillator, and sags by g / ω²',
    (frequency, dampingRatio) => {
      const rate = 2 * Math.PI * frequency;
      const sag = g / rate ** 2;
      const { world, chassis } = onTrack({
        vehicle: {
          wheels: [1, -1].flatMap((z) =>
            [1, -1].map((x) => ({
              position: [0.8 * x, -0.6, 1.3 * z],
              radius: 0.3,
              suspension: { frequency, dampingRatio },
            })),
          ),
        },
        chassis: { position: [0, 0.9 - 0.7 * sag, 0] },
      });
      const damped = rate * Math.sqrt(1 - dampingRatio ** 2);
      const errors = trace(world, 2, () => {
        const phase = damped * world.time;
        const wave = Math.cos(phase) + ((dampingRatio * rate) / damped) * Math.sin(phase);
        return Math.abs(
          chassis.position.y - (0.9 - sag + 0.3 * sag * Math.exp(-dampingRatio * rate * world.time) * wave),
        );
      });
      expect(highest(errors)).toBeAtMost(0.05 * 0.3 * sag);
    },
  );

  test.each(Object.keys(FLOORS))('the bump stops catch a drop of 4 m on a %s', (floor) => {
    const { world, car, chassis } = onTrack({
      floor,
      at: [3, 4, 5],
      chassis: { shape: box(1.6, 0.1, 3.6) },
      wheel: { suspension: { length: 0.2 } },
    });
    const energy = world.energy().total;
    const states = trace(world, 5, () => [car.wheels[0].compression, world.energy().total]);
    expect(highest(states.map(([compression]) => compression))).toBeAtMost(0.2 + 0.25 * CAR.radius);
    expect(highest(states.map(([, total]) => total))).toBeAtMost(1.001 * energy);
    expect(chassis.sleeping).toBe(true);
  });

  test('wheels made deep in the ground come out gently', () => {
    const { world, chassis } = onTrack({ wheel: { suspension: { length: 0.1 } }, at: [0, -0.25, 0] });
    expect(highest(trace(world, 3, () => chassis.velocity.y))).toBeAtMost(2);
    expect(chassis.position.y).toBeNear(0.002, 1.9 * CAR.radius - 0.04);
  });

  test.each([0, 1, 3])('an antiRoll of %f adds that multiple of the springs’ stiffness against roll', (antiRoll) => {
    const { world, car, chassis } = onTrack({ vehicle: { antiRoll }, world: { sleep: false } });
    const stiffness = (WEIGHT / (0.4 * CAR.radius)) * (CAR.track / 2) ** 2 * (1 + antiRoll);
    trace(world, 4, () => chassis.applyTorque([0, 0, 1000]));
    const roll = (car.wheels[1].compression - car.wheels[0].compression) / CAR.track;
    // As it leans, its weight adds to the moment, by its height above the hubs.
    expect(roll).toBeWithin(0.01, 1000 / (stiffness - WEIGHT * 0.5 * CAR.radius));
  });

  test('it keeps its frequency, and its hubs their places, as the chassis’s mass and centre change', () => {
    const { world, car, chassis } = onTrack();
    run(world, 3);
    const hubs = car.wheels.map(({ position }) => position);
    chassis.mass = 3000;
    chassis.localCenterOfMass = [0, -0.1, -0.65];
    run(world, 4);
    for (const [i, hub] of hubs.entries()) expect(car.wheels[i].position).toBeNear(0.002, hub);
    expect(loadsOf(car)[0]).toBeWithin(0.005, (3000 * g) / 8);
  });
});

describe('tyres and brakes', () => {
  function stop(track: object, brake = 1e4, prepare = (_world: World) => {}): number {
    const { world, chassis } = onTrack({ chassis: { velocity: [0, 0, 10] }, vehicle: { brake }, ...track });
    prepare(world);
    run(world, 14);
    return chassis.position.z;
  }

  test.each([
    [0.9, 0.5, 0.9],
    [0.9, 0.9, 0.9],
    [0.3, 0.3, 0.3],
    [0.9, 0.05, 0.09],
    [0.3, 0.1, 0.1],
  ])('a tyre of %f on ground of %f has a friction of %f', (tyre, ground, both) => {
    expect(stop({ wheel: { friction: tyre }, ground: { friction: ground } })).toBeWithin(0.01, 100 / (2 * both * g));
  });

  test('a contact rule overrides that', () => {
    const track = { wheel: { surface: 'studs' }, ground: { friction: 0.02, surface: 'ice' } };
    expect(stop(track, 1e4, (world) => world.setContact('studs', 'ice', { friction: 0.6 }))).toBeWithin(
      0.01,
      100 / (2 * 0.6 * g),
    );
  });

  test('so does one for the surface of a part, and a sensor part is no ground', () => {
    const slab = box(400, 2, 400);
    const parts = [
      { shape: slab, position: [0, -1, 0], surface: 'gravel' },
      { shape: slab, position: [0, -0.9, 0], sensor: true },
    ];
    const track = { wheel: { surface: 'rubber' }, ground: { shape: { type: 'compound', parts } } };
    expect(stop(track, 1e4, (world) => world.setContact('rubber', 'gravel', { friction: 0.4 }))).toBeWithin(
      0.01,
      100 / (2 * 0.4 * g),
    );
  });

  test('brakes that do not lock, and rolling friction, slow it by their torque', () => {
    const wheel = { inertia: 1, rollingFriction: 0.05 };
    const force = (4 * 300) / CAR.radius + 0.05 * WEIGHT;
    expect(stop({ wheel }, 300)).toBeWithin(0.01, (50 * (CAR.mass + 4 / CAR.radius ** 2)) / force);
  });

  test('a handbrake locks only its own wheels', () => {
    const { world, car } = onTrack({ chassis: { velocity: [0, 0, 20] } });
    car.wheels[2].brake = car.wheels[3].brake = 3000;
    run(world, 0.5);
    expect([car.wheels[2].spin, car.wheels[3].spin]).toEqual([0, 0]);
    expect(car.wheels[2].slip).toBeNear(0.001, 1);
    expect(car.wheels[0].slip).toBeAtMost(0.01);
  });

  test('locked wheels slide straight on at μg however they are steered', () => {
    const { world, chassis } = onTrack({
      chassis: { velocity: [9, 0, 12] },
      vehicle: { brake: 1e5, steering: -0.5 },
      wheel: { friction: 0.5 },
    });
    run(world, 1);
    expect(chassis.velocity).toBeWithin(0.02, new Vec3(0.6, 0, 0.8).multiply(15 - 0.5 * g));
  });

  test('too much torque spins the wheels, which then give μg', () => {
    const { world, car } = onTrack({ vehicle: { torque: 1e6 }, wheel: { friction: 0.6 } });
    run(world, 2);
    expect(car.speed).toBeWithin(0.01, 2 * 0.6 * g);
    expect(car.wheels[0].slip).toBeAtLeast(0.3);
  });

  test('it slides down a slope too steep for its tyres, and rolls down one without its brakes', () => {
    const world = { gravity: [0, -g * Math.cos(0.5), g * Math.sin(0.5)] };
    const [sliding, rolling] = [1e5, 0].map((brake) =>
      onTrack({ world, vehicle: { brake }, wheel: { friction: 0.3, inertia: 1, rollingFriction: 0 } }),
    );
    for (const each of [sliding, rolling]) run(each.world, 3);
    expect(sliding.car.speed).toBeWithin(0.01, 3 * g * (Math.sin(0.5) - 0.3 * Math.cos(0.5)));
    expect(rolling.car.speed).toBeWithin(0.01, (3 * g * Math.sin(0.5)) / (1 + 4 / (CAR.mass * CAR.radius ** 2)));
  });

  test('at 70 m/s it recovers from a twitch', () => {
    const { world, chassis } = onTrack({ chassis: { velocity: [0, 0, 70], angularVelocity: [0, 0.3, 0] } });
    run(world, 4);
    expect(chassis.angularVelocity).toBeNear(1e-3, Vec3.ZERO);
    expect(chassis.velocity.length()).toBeWithin(0.005, 70);
  });

  test('in the air, driving the wheels turns the chassis the other way', () => {
    const world = weightless();
    const car = addCar(world, { wheel: { inertia: 2 }, vehicle: { torque: 40 } });
    run(world, 1);
    const pitchRate = car.chassis.angularVelocity.x;
    expect(car.wheels[0].spin + pitchRate).toBeWithin(0.001, 10 / 2);
    expect(pitchRate).toBeWithin(0.01, -40 / car.chassis.inertia[0][0]);
    expect([car.wheels[0].ground, car.wheels[0].load]).toEqual([null, 0]);
  });
});

describe('layouts', () => {
  test('the axles of steered wheels meet level with the rear one, and a wheel turns as far as it rolls', () => {
    const { world, car, chassis } = onTrack({ vehicle: { steering: 0.5 } });
    const center = chassis.toWorld([CAR.wheelbase / Math.tan(0.5), -0.9 * CAR.radius, -CAR.wheelbase / 2]);
    for (const { position, rotation } of car.wheels)
      expect(rotation.rotate(Vec3.X)).toBeNear(1e-9, center.subtract(position).normalize());
    car.steering = 0;
    chassis.velocity = [0, 0, 5];
    run(world, 2);
    const angle = chassis.position.z / CAR.radius;
    expect(car.wheels[0].rotation.rotate(Vec3.Y)).toBeNear(0.02, [0, Math.cos(angle), Math.sin(angle)]);
  });

  const at = (...places: number[][]) => places.map(([x, z]) => ({ position: [x, -0.3, z], radius: 0.33 }));

  test.each([
    ['three wheels', at([0, 1.5], [0.8, -0.5], [-0.8, -0.5]), [1 / 4, 3 / 8, 3 / 8]],
    ['six wheels', at([0.8, 1.5], [-0.8, 1.5], [0.8, 0], [-0.8, 0], [0.8, -1.5], [-0.8, -1.5]), Array(6).fill(1 / 6)],
  ])('one on %s shares its weight, and steers', (_name, wheels, shares) => {
    const { world, car, chassis } = onTrack({ vehicle: { wheels } });
    run(world, 3);
    for (const [i, share] of shares.entries()) expect(car.wheels[i].load).toBeWithin(0.002, share * WEIGHT);
    car.steering = 0.3;
    cruise(world, car, 2, 3);
    expect(chassis.angularVelocity.y).toBeAtLeast(0.15);
  });

  test('opposite torques turn it on the spot', () => {
    const { world, car, chassis } = onTrack({ model: { ...CAR, wheelbase: 1 } });
    for (const [i, wheel] of car.wheels.entries()) wheel.torque = i % 2 ? 900 : -900;
    run(world, 2);
    expect(chassis.angularVelocity.y).toBeAtLeast(1);
    expect(chassis.position).toBeNear(0.02, [0, 1.5 * CAR.radius, 0]);
  });

  test('a trailer loads its hitch by the lever rule, sleeps, and follows inside the turn', () => {
    const { world, car, chassis } = onTrack();
    const body = world.addBody({ shape: box(1.4, 0.4, 2), mass: 500, position: [0, 0.495, -4.4] });
    const trailer = world.addVehicle({ chassis: body, wheels: at([0.8, -0.6], [-0.8, -0.6]) });
    const hitch = world.addJoint({ type: 'ball', a: chassis, b: body, anchor: [0, 0.495, -2] });
    run(world, 6);
    expect(hitch.force.y).toBeWithin(0.02, 500 * g * (0.6 / 3));
    expect(sum(loadsOf(car)) + sum(loadsOf(trailer))).toBeWithin(0.002, 1700 * g);
    expect([chassis.sleeping, body.sleeping]).toEqual([true, true]);
    car.steering = 0.3;
    cruise(world, car, 2, 12);
    const axle = body.velocityAt(body.toWorld([0, 0, -0.6]));
    const radius = Math.sqrt((CAR.wheelbase / Math.tan(0.3)) ** 2 + 0.7 ** 2 - 3 ** 2);
    expect(axle.length() / body.angularVelocity.y).toBeWithin(0.02, radius);
  });

  test('it tows a crate on a rope, and the two accelerate as one', () => {
    const { world, car, chassis } = onTrack({ wheel: { inertia: 0.1, rollingFriction: 0 } });
    const crate = world.addBody({ shape: box(1), mass: 600, friction: 0.02, position: [0, 0.5, -5] });
    const rope = world.addRope({ from: [0, 0.5, -1.9], to: [0, 0.5, -4.45], segments: 6 });
    rope.attach(0, chassis);
    rope.attach(6, crate);
    car.torque = 800;
    run(world, 2);
    const acceleration = (800 / CAR.radius - 0.1 * 600 * g) / 1800;
    expect((CAR.mass * car.speed + 600 * crate.velocity.z) / 1800).toBeWithin(0.02, 2 * acceleration);
    expect(crate.position.z).toBeAtLeast(-5 + 1.8 * acceleration);
  });

  test('drag gives it its top speed', () => {
    const { world, car } = onTrack({
      chassis: { damping: 0.8 },
      wheel: { rollingFriction: 0 },
      vehicle: { torque: 1500 },
    });
    run(world, 10);
    expect(car.speed).toBeWithin(0.005, 1500 / CAR.radius / CAR.mass / 0.8);
  });

  test('locked axes hold', () => {
    const locks = { lockPosition: [true, false, false], lockRotation: [false, true, true] };
    const { world, chassis } = onTrack({ chassis: locks, vehicle: { torque: 800, steering: 0.1 } });
    run(world, 2);
    expect([chassis.position.x, chassis.rotation.y, chassis.rotation.z]).toEqual([0, 0, 0]);
    expect(chassis.position.z).toBeAtLeast(1);
  });
});
