// Running a world, and measuring what moves in it.
import { type Particle, Vec3, World, type WorldOptions } from 'hookean';

/** The default gravity, in m/s². */
export const g = 9.8;

export function weightless(options: WorldOptions = {}): World {
  return new World({ gravity: [0, 0, 0], ...options });
}

/** Steps for this many seconds, and returns what `read` gives after each step. */
export function trace<T>(world: World, seconds: number, read: () => T): T[] {
  return Array.from({ length: Math.round(seconds / world.timeStep) }, () => {
    world.step();
    return read();
  });
}

export function run(world: World, seconds: number): void {
  for (let steps = Math.round(seconds / world.timeStep); steps > 0; steps--) world.step();
}

/** NaN if any value is, so that a broken run cannot pass. */
export function highest(values: readonly number[]): number {
  return values.reduce((a, b) => Math.max(a, b), -Infinity);
}

export function lowest(values: readonly number[]): number {
  return values.reduce((a, b) => Math.min(a, b), Infinity);
}

export function sum(values: readonly number[]): number {
  return values.reduce((a, b) => a + b, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

export function range(count: number): number[] {
  return Array.from({ length: count }, (_, i) => i);
}

/** The largest distance of any value from `from`. */
export function drift(values: readonly number[], from: number): number {
  return highest(values.map((value) => Math.abs(value - from)));
}

/** The most by which any value exceeds an earlier one. */
export function largestRise(values: readonly number[]): number {
  let floor = Infinity;
  let rise = 0;
  for (const value of values) {
    floor = Math.min(floor, value);
    rise = Math.max(rise, value - floor);
  }
  return rise;
}

/** The mean time between upward zero crossings of a signal that was sampled once a step. */
export function periodOf(signal: readonly number[], timeStep: number): number {
  const crossings = signal.flatMap((value, i) =>
    signal[i - 1] < 0 && value >= 0 ? [i - value / (value - signal[i - 1])] : [],
  );
  return (timeStep * (crossings[crossings.length - 1] - crossings[0])) / (crossings.length - 1);
}

/** Kinetic energy and that of default gravity, worked out without `world.energy()`. */
export function mechanicalEnergy(particles: readonly Particle[]): number {
  return sum(particles.map((p) => p.mass * (p.velocity.lengthSquared() / 2 + g * p.position.y)));
}

export function momentumOf(particles: readonly Particle[]): Vec3 {
  return particles.reduce((total, p) => total.addScaled(p.velocity, p.mass), Vec3.ZERO);
}

export function angularMomentumOf(particles: readonly Particle[]): Vec3 {
  return particles.reduce((total, p) => total.addScaled(p.position.cross(p.velocity), p.mass), Vec3.ZERO);
}

/** Where an increasing function crosses zero, by bisection. */
export function rootOf(f: (x: number) => number, from: number, to: number): number {
  let [low, high] = [from, to];
  for (let i = 0; i < 100; i++) {
    const middle = (low + high) / 2;
    if (f(middle) < 0) low = middle;
    else high = middle;
  }
  return low;
}
