import {
  type Body,
  type BodyOptions,
  Quat,
  Vec3,
  type Vehicle,
  type VehicleOptions,
  type WheelOptions,
  World,
  type WorldOptions,
} from 'hookean';
import { ASKEW, box, GROUNDS } from '../support/bodies.ts';
import { g, run } from '../support/motion.ts';

export interface Model {
  mass: number;
  wheelbase: number;
  track: number;
  radius: number;
}

export const CAR: Model = { mass: 1200, wheelbase: 2.6, track: 1.6, radius: 0.33 };

export const MODELS = {
  car: CAR,
  kart: { mass: 150, wheelbase: 1.1, track: 1, radius: 0.13 },
  lorry: { mass: 18000, wheelbase: 5.5, track: 2.4, radius: 0.5 },
  toy: { mass: 0.8, wheelbase: 0.2, track: 0.16, radius: 0.03 },
};

/** Each is level at y = 0. */
export const FLOORS = {
  plane: (size: number) => ({ shape: GROUNDS.plane(size) }),
  box: (size: number) => ({ shape: box(size, 2, size), position: [0, -1, 0] }),
  mesh: (size: number) => ({ shape: GROUNDS['open mesh'](size) }),
  heightfield: (size: number) => ({ shape: GROUNDS.heightfield(size) }),
};

export interface Build {
  model?: Model;
  wheel?: Partial<WheelOptions>;
  chassis?: Partial<BodyOptions>;
  vehicle?: Partial<VehicleOptions>;
  /** The point of the ground under its middle, and how it is turned about that. */
  at?: number[];
  turn?: Quat;
}

/** Its wheels are front left, front right, rear left and rear right. On the default springs it stands as it is made. */
export function addCar(
  world: World,
  { model = CAR, wheel, chassis, vehicle, at = [0, 0, 0], turn = Quat.IDENTITY }: Build = {},
): Vehicle {
  const { mass, wheelbase, track, radius } = model;
  const body = world.addBody({
    shape: box(track, 1.2 * radius, 1.4 * wheelbase),
    mass,
    position: turn.rotate([0, 1.5 * radius, 0]).add(at),
    rotation: turn,
    ...chassis,
  });
  const wheels = [1, -1].flatMap((z) =>
    [1, -1].map((x) => ({ position: [(x * track) / 2, -0.9 * radius, (z * wheelbase) / 2], radius, ...wheel })),
  );
  return world.addVehicle({ chassis: body, wheels, ...vehicle });
}

export interface Track extends Build {
  floor?: keyof typeof FLOORS;
  ground?: Partial<BodyOptions>;
  world?: WorldOptions;
}

export function onTrack({ floor = 'plane', ground, world: settings, ...build }: Track = {}) {
  const world = new World(settings);
  const road = world.addBody({ type: 'static', ...FLOORS[floor](400), ...ground } as BodyOptions);
  const car = addCar(world, build);
  return { world, road, car, chassis: car.chassis };
}

export function inPixels(): Track {
  return { model: { mass: 1200, wheelbase: 260, track: 160, radius: 33 }, world: { gravity: [0, -980, 0] } };
}

export function askew(): Track {
  return { turn: ASKEW, ground: { rotation: ASKEW }, world: { gravity: ASKEW.rotate([0, -g, 0]) } };
}

/** Every model, floor and time step at least once. */
export const VARIANTS: [string, Track][] = [
  ['a car on a plane', {}],
  ['a car on a box, at 30 Hz', { floor: 'box', world: { timeStep: 1 / 30 } }],
  ['a kart on a mesh, at 144 Hz', { model: MODELS.kart, floor: 'mesh', world: { timeStep: 1 / 144 } }],
  ['a lorry on a heightfield', { model: MODELS.lorry, floor: 'heightfield' }],
  ['a toy on a box', { model: MODELS.toy, floor: 'box' }],
  ['a car with one substep', { floor: 'mesh', world: { substeps: 1 } }],
  ['a car in pixels', inPixels()],
  ['a car under gravity askew', askew()],
  ['a car 50 km away', { at: [5e4, 0, -5e4], floor: 'heightfield', ground: { position: [5e4, 0, -5e4] } }],
];

export function loadsOf(car: Vehicle): number[] {
  return car.wheels.map(({ load }) => load);
}

export function forwardOf(chassis: Body): Vec3 {
  return chassis.rotation.rotate(Vec3.Z);
}

/** Steps with the torque that holds it to a speed, as a driver would. */
export function cruise(world: World, car: Vehicle, speed: number, seconds: number, each = () => {}): void {
  const gain = 4 * car.chassis.mass * car.wheels[0].radius;
  const most = (gain / 4) * 0.3 * world.gravity.length();
  for (let i = 0; i < Math.round(seconds / world.timeStep); i++) {
    car.torque = Math.max(Math.min(gain * (speed - car.speed), most), -most);
    run(world, world.timeStep);
    each();
  }
}
