import { stepsIn, TIME_STEP } from '../harness/conditions.ts';
import { percent } from '../harness/format.ts';
import { fasterThan } from '../harness/requirements.ts';
import type { Figure, Gauge, Scene } from '../harness/types.ts';
import { terrainMesh } from '../layout/scenery.ts';
import type { BodyModel, MeshShape, Triple } from '../layout/types.ts';
import { CAR, type Driving } from './fleet.ts';

const COUNT: number = 50;
/** m. The ground is a square, and holds eight cars' circles to a side. */
export const SIDE: number = 256;
/** m/s and rad. */
const SPEED: number = 5;
const STEERING: number = 0.25;

const RADIUS_ERROR: Figure = { name: 'turning radius error', format: percent };

/** Hills of ±0.3 m, with a vertex every metre. */
export function hills(): MeshShape {
  const mesh = terrainMesh(SIDE + 1, SIDE);
  const positions = mesh.positions.map((value, i, all) =>
    i % 3 === 1 ? 0.3 * Math.sin(0.3 * all[i - 1]) * Math.cos(0.23 * all[i + 1]) : value,
  );
  return { ...mesh, positions };
}

/** Before each step, and so not timed, a driver holds each car to its speed. */
function withDrivers(driving: Driving): Driving {
  let before = driving.positions();
  const prepare = (): void => {
    const now = driving.positions();
    for (let i = 0; i < COUNT; i++) {
      const speed = Math.hypot(now[3 * i] - before[3 * i], now[3 * i + 2] - before[3 * i + 2]) / TIME_STEP;
      driving.control(i, Math.min(2 * (SPEED - speed), 3) * CAR.mass * CAR.radius, STEERING);
    }
    before = now;
  };
  return { ...driving, prepare };
}

/** The worst car's circle, through three points of the last two thirds of its path, against Ackermann's. */
function radiusGauge(): Gauge<Driving> {
  const path: ArrayLike<number>[] = [];
  const expected = Math.hypot(CAR.wheelbase / Math.tan(STEERING), CAR.wheelbase / 2);
  const errorOf = (car: number): number => {
    const [a, b, c] = [1, 2, 3]
      .map((third) => path[Math.floor((third * path.length) / 3) - 1])
      .map((at) => [at[3 * car], at[3 * car + 2]]);
    const side = (from: number[], to: number[]): number => Math.hypot(to[0] - from[0], to[1] - from[1]);
    const twiceArea = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    return Math.abs((side(a, b) * side(b, c) * side(c, a)) / Math.abs(2 * twiceArea) / expected - 1);
  };
  return {
    sample: (driving) => void path.push(driving.positions()),
    read: () => new Map([[RADIUS_ERROR, Math.max(...Array.from({ length: COUNT }, (_, car) => errorOf(car)))]]),
  };
}

export function drivingOn(name: string, ground: BodyModel): Scene<Driving> {
  const positions = Array.from(
    { length: COUNT },
    (_, i): Triple => [30 * (i % 8) - 115, 1, 30 * Math.floor(i / 8) - 90],
  );
  return {
    description: `${COUNT} cars driving in circles on ${name}`,
    steps: stepsIn(9),
    peers: ['rapier'],
    start(engine): Driving | undefined {
      const driving = engine.vehicles?.({ ground, positions });
      return driving && withDrivers(driving);
    },
    gauge: radiusGauge,
    rule: [{ figure: RADIUS_ERROR, most: 0.1 }],
    judge: (results) => [fasterThan(results, 'rapier', 2)],
  };
}
