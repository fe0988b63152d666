import { CAR, type Driving, type Fleet } from '../../vehicles/fleet.ts';
import { createWorld } from './world.ts';

export function hookeanVehicles({ ground, positions }: Fleet): Driving {
  const { size, mass, hubs, radius, friction, suspension } = CAR;
  const world = createWorld();
  world.addBody(ground);
  const wheels = hubs.map((position) => ({ position, radius, friction, suspension }));
  const cars = positions.map((position) =>
    world.addVehicle({ chassis: world.addBody({ shape: { type: 'box', size }, mass, position }), wheels }),
  );
  return {
    setUp: 'defaults',
    step: () => world.step(),
    control(car, torque, steering): void {
      cars[car].torque = torque;
      cars[car].steering = steering;
    },
    positions: () => cars.flatMap(({ chassis }) => chassis.position.toArray()),
    free: () => {},
  };
}
