// Rules for the sizes and coordinates of shapes.
import { HookeanError } from '../input/error.ts';
import { limited, nonNegative, pastLimit, positive } from '../input/options.ts';
import { vector } from '../kernel/vector.ts';
import type { Vec3 } from '../math/vec3.ts';
import { longestExtent } from '../mesh/measure.ts';

/** Its square must be finite in the f32 that collision uses. */
const LARGEST_SIZE = 1e15;
/** Its fourth power, as in a squared area, must not underflow in f32. */
const SMALLEST_SIZE = 1e-9;

export function extent(name: string, value: unknown): number {
  return limited(name, positive(name, value), LARGEST_SIZE, SMALLEST_SIZE);
}

export function extentOrZero(name: string, value: unknown): number {
  return nonNegative(name, value) === 0 ? 0 : extent(name, value);
}

export function extents(name: string, value: unknown): Vec3 {
  const size = vector(name, value);
  extent(`${name}[0]`, size.x);
  extent(`${name}[1]`, size.y);
  extent(`${name}[2]`, size.z);
  return size;
}

export function offset(name: string, value: unknown): Vec3 {
  const position = vector(name, value);
  checkCoordinates(name, position.toArray());
  return position;
}

/** Refuses flat coordinates that are too far from the origin. */
export function checkCoordinates(name: string, coordinates: ArrayLike<number>): void {
  for (let i = 0; i < coordinates.length; i++) {
    if (Math.abs(coordinates[i]) <= LARGEST_SIZE) continue;
    throw pastLimit(`${name} has a coordinate that`, coordinates[i], Math.sign(coordinates[i]) * LARGEST_SIZE);
  }
}

/** Refuses points that are distinct, but too close together as a whole. */
export function checkSpan(name: string, points: Float64Array): void {
  const span = longestExtent(points);
  if (span > 0 && span < SMALLEST_SIZE) {
    throw new HookeanError('limit', `${name} span ${span}, but the limit is ${SMALLEST_SIZE}`);
  }
}
