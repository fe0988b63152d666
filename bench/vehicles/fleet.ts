// Cars that each drive round a circle of their own. Every engine is given the same ones.
import type { Simulation } from '../harness/types.ts';
import type { BodyModel, Triple } from '../layout/types.ts';

export const CAR = {
  size: [1.8, 0.5, 4] as Triple,
  mass: 1200,
  wheelbase: 2.6,
  radius: 0.33,
  friction: 1,
  suspension: { length: 0.3, frequency: 1.5, dampingRatio: 0.5 },
  /** At full droop. The first two steer, and all are driven. */
  hubs: [1.3, -1.3].flatMap((z) => [0.8, -0.8].map((x): Triple => [x, -0.35, z])),
};

export interface Fleet {
  ground: BodyModel;
  positions: Triple[];
}

/** Its `positions` are those of the chassis. */
export interface Driving extends Simulation {
  /** Sets a car's controls: N·m over all its wheels, and rad to the left of a wheel midway along its front axle. */
  control(car: number, torque: number, steering: number): void;
}
