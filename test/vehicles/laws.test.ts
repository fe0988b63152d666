import { Quat, Vec3 } from 'hookean';
import { describe, test } from 'vitest';
import { DEGREE } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { g, highest, mean, range, run } from '../support/motion.ts';
import { CAR, cruise, forwardOf, loadsOf, onTrack, VARIANTS } from './support.ts';

describe.each(VARIANTS)('%s', (_name, variant) => {
  const { mass, wheelbase, track, radius } = variant.model ?? CAR;
  const gravity = Vec3.from(variant.world?.gravity ?? [0, -g, 0]).length();
  /** About 5 m/s for the car. */
  const pace = Math.sqrt(gravity * wheelbase);

  test('parked, it loads its wheels by the lever rule, stands level and sleeps', () => {
    const [ahead, left] = [0.17 * wheelbase, 0.05 * track];
    const { world, car, chassis } = onTrack({ ...variant, chassis: { localCenterOfMass: [left, 0, ahead] } });
    const start = chassis.position;
    run(world, 5);
    const [frontLeft, frontRight, rearLeft, rearRight] = loadsOf(car);
    expect(frontLeft + frontRight).toBeWithin(0.002, mass * gravity * (0.5 + ahead / wheelbase));
    expect(rearLeft + rearRight).toBeWithin(0.002, mass * gravity * (0.5 - ahead / wheelbase));
    expect(frontLeft + rearLeft).toBeWithin(0.002, mass * gravity * (0.5 + left / track));
    for (const wheel of car.wheels) expect(wheel.compression).toBeWithin(0.01, 0.4 * radius);
    expect(chassis.position).toBeNear(0.01 * radius, start);
    expect(chassis.sleeping).toBe(true);
  });

  test.each([0, 0.9, Math.PI / 2])('braked, it holds on a slope of 25° at a heading of %f, and sleeps', (heading) => {
    const down = (variant.turn ?? Quat.IDENTITY).rotate(
      Quat.fromAxisAngle(Vec3.Y, heading).rotate([0, -Math.cos(25 * DEGREE), Math.sin(25 * DEGREE)]),
    );
    const { world, chassis } = onTrack({
      ...variant,
      world: { ...variant.world, gravity: down.multiply(gravity), sleep: false },
      vehicle: { brake: mass * gravity * radius },
    });
    run(world, 6);
    const settled = chassis.position;
    run(world, 5);
    expect(chassis.position).toBeNear(1e-5 * wheelbase, settled);
    world.sleep = true;
    run(world, 3);
    expect(chassis.sleeping).toBe(true);
  });

  test.each([
    [0.9, 1.5],
    [0.9, 6],
    [0.4, 3],
  ])('with friction %f, locked wheels stop it from %f paces in v²/2μg', (friction, paces) => {
    const { world, car, chassis } = onTrack({ ...variant, wheel: { friction } });
    const speed = paces * pace;
    run(world, 1);
    chassis.velocity = forwardOf(chassis).multiply(speed);
    run(world, 0.2);
    const start = chassis.position;
    const ahead = forwardOf(chassis);
    car.brake = 10 * mass * gravity * radius;
    run(world, speed / (friction * gravity) + 2);
    expect(chassis.position.subtract(start)).toBeWithin(
      0.05,
      ahead.multiply((speed * speed) / (2 * friction * gravity)),
    );
  });

  test.each([0.15, -0.6])(
    'slowly, at a steering of %f, its rear axle goes round wheelbase / tan(steering)',
    (steering) => {
      const { world, car, chassis } = onTrack({ ...variant, vehicle: { steering } });
      cruise(world, car, 0.3 * pace, 3);
      const rear = chassis.velocityAt(car.wheels[2].position.lerp(car.wheels[3].position, 0.5));
      const yawRate = chassis.angularVelocity.dot(chassis.rotation.rotate(Vec3.Y));
      expect(rear.length() / yawRate).toBeWithin(0.01, wheelbase / Math.tan(steering));
    },
  );

  test.each([0.5, 0.9])('with friction %f, it corners at up to μg', (friction) => {
    const { world, car, chassis } = onTrack({ ...variant, wheel: { friction }, vehicle: { steering: 0.2 } });
    const limit = Math.sqrt((friction * gravity * wheelbase) / Math.tan(0.2));
    const spell = (0.4 * wheelbase) / pace;
    const lateral = range(40).map((i) => {
      const accelerations: number[] = [];
      let before = chassis.velocity;
      cruise(world, car, limit * (0.5 + i / 40), 2 * spell, () => {
        const { velocity } = chassis;
        accelerations.push(velocity.subtract(before).cross(velocity.normalize()).length() / world.timeStep);
        before = velocity;
      });
      return mean(accelerations);
    });
    expect(highest(lateral)).toBeWithin(0.07, friction * gravity);
  });

  test('a torque accelerates it straight ahead at T / r over its mass and its wheels’ inertia', () => {
    const inertia = 0.01 * mass * radius * radius;
    const { world, car, chassis } = onTrack({ ...variant, wheel: { inertia, rollingFriction: 0 } });
    const ahead = forwardOf(chassis);
    car.torque = 0.2 * mass * gravity * radius;
    run(world, 3);
    expect(chassis.velocity).toBeWithin(0.005, ahead.multiply((3 * 0.2 * gravity) / 1.04));
    expect(car.wheels[0].spin).toBeWithin(0.02, car.speed / radius);
  });
});
