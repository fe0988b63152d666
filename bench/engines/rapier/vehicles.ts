import Rapier from '@dimforge/rapier3d-simd-compat';
import { TIME_STEP } from '../../harness/conditions.ts';
import { CAR, type Driving, type Fleet } from '../../vehicles/fleet.ts';
import { shapeOf } from './shapes.ts';
import { createWorld } from './world.ts';

function addCar(world: Rapier.World, position: Fleet['positions'][number]): Rapier.DynamicRayCastVehicleController {
  const { size, mass, hubs, radius, friction, suspension } = CAR;
  const chassis = world.createRigidBody(
    Rapier.RigidBodyDesc.dynamic()
      .setTranslation(...position)
      .setCanSleep(false),
  );
  world.createCollider(new Rapier.ColliderDesc(shapeOf({ type: 'box', size })).setMass(mass), chassis);
  const car = world.createVehicleController(chassis);
  car.setIndexForwardAxis = 2;
  const rate = 2 * Math.PI * suspension.frequency;
  for (const [i, [x, y, z]] of hubs.entries()) {
    car.addWheel(
      { x, y: y + suspension.length, z },
      { x: 0, y: -1, z: 0 },
      { x: -1, y: 0, z: 0 },
      suspension.length,
      radius,
    );
    // Its stiffness and damping are for each kg of the whole chassis.
    car.setWheelSuspensionStiffness(i, rate ** 2 / hubs.length);
    car.setWheelSuspensionCompression(i, (2 * suspension.dampingRatio * rate) / hubs.length);
    car.setWheelSuspensionRelaxation(i, (2 * suspension.dampingRatio * rate) / hubs.length);
    car.setWheelMaxSuspensionForce(i, 1e6);
    car.setWheelFrictionSlip(i, friction);
  }
  return car;
}

export function rapierVehicles({ ground, positions }: Fleet): Driving {
  const world = createWorld();
  world.createCollider(
    new Rapier.ColliderDesc(shapeOf(ground.shape as Parameters<typeof shapeOf>[0])).setTranslation(...ground.position),
  );
  const cars = positions.map((position) => addCar(world, position));
  return {
    setUp: 'SIMD, DynamicRayCastVehicleController',
    step(): void {
      for (const car of cars) car.updateVehicle(TIME_STEP);
      world.step();
    },
    control(car, torque, steering): void {
      const turningRadius = CAR.wheelbase / Math.tan(steering);
      for (const [i, [x]] of CAR.hubs.entries()) {
        cars[car].setWheelEngineForce(i, torque / CAR.radius / CAR.hubs.length);
        if (i < 2) cars[car].setWheelSteering(i, Math.atan(CAR.wheelbase / (turningRadius - x)));
      }
    },
    positions: () => cars.map((car) => car.chassis().translation()).flatMap(({ x, y, z }) => [x, y, z]),
    free: () => world.free(),
  };
}
