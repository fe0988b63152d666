import { type Rope, Vec3, World } from 'hookean';
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, highest, largestRise, periodOf, range, rootOf, run, trace } from '../support/motion.ts';
import { lengthOf } from '../support/sheets.ts';
import { LONG } from '../support/tags.ts';

/** What single precision may add to an energy, as a share of it. */
const ROUNDING = 1e-5;

describe.each([
  { length: 1, mass: 0.2, load: 100, loadFirst: false },
  { length: 2, mass: 0.2, load: 100, loadFirst: true },
  { length: 10, mass: 2, load: 1000, loadFirst: false },
  { length: 0.3, mass: 0.2, load: 100, loadFirst: true },
  { length: 1, mass: 0.2, load: 1, loadFirst: false },
])('a $length m rope of $mass kg that carries $load kg', ({ length, mass, load, loadFirst }) => {
  function loadedRope(direction: Vec3) {
    const world = new World();
    const to = direction.multiply(length);
    const addLoad = () => world.addParticle({ position: to, mass: load });
    const early = loadFirst ? addLoad() : undefined;
    const rope = world.addRope({ from: [0, 0, 0], to, segments: 20, mass, pins: [0] });
    const weight = early ?? addLoad();
    rope.attach(20, weight);
    // The tie counts, so that a rope cannot pass by letting its load slip.
    const stretch = () => (lengthOf(rope) + rope.vertex(20).distanceTo(weight.position)) / length - 1;
    return { world, stretch };
  }

  test('hangs without stretching', () => {
    const { world, stretch } = loadedRope(Vec3.Y.negate());
    expect(highest(trace(world, 3, stretch))).toBeAtMost(0.01);
  });

  test('swings from horizontal without stretching, gains no energy and keeps most of it', LONG, () => {
    const { world, stretch } = loadedRope(Vec3.X);
    const fullDrop = (load + mass / 2) * g * length;
    const states = trace(world, 10, () => ({ stretch: stretch(), left: 1 + world.energy().total / fullDrop }));
    const left = states.map((state) => state.left);
    expect.soft(highest(states.map((state) => state.stretch))).toBeAtMost(0.01);
    // A rope's velocities are half a substep old, which shows in the sum while a light load lets it whip.
    expect.soft(largestRise([1, ...left])).toBeAtMost(load > 10 * mass ? ROUNDING : 0.005);
    expect.soft(highest(left)).toBeAtMost(1 + ROUNDING);
    // A rope with a light load whips, and how much that loses is chaotic.
    expect.soft(left[left.length - 1]).toBeAtLeast(load > 10 * mass ? 0.75 : 0.35);
  });
});

/** The largest distance of a vertex from its place on the catenary, over the sag below the chord. */
function catenaryError(rope: Rope, span: number, rise: number): number {
  const { length, vertexCount } = rope;
  const half = rootOf((z) => Math.sinh(z) / z - Math.sqrt(length ** 2 - rise ** 2) / span, 1e-6, 20);
  const a = span / (2 * half);
  const first = Math.atanh(rise / length) - half;
  const curve = range(vertexCount).map((vertex) => {
    const phase = Math.asinh(Math.sinh(first) + (length * vertex) / (vertexCount - 1) / a);
    return new Vec3(a * (phase - first), a * (Math.cosh(phase) - Math.cosh(first)), 0);
  });
  const sag = highest(curve.map(({ x, y }) => (rise * x) / span - y));
  return highest(curve.map((point, vertex) => point.distanceTo(rope.vertex(vertex)))) / sag;
}

describe.each([
  { length: 2, span: 1.5, rise: 0, segments: 20, mass: 0.2 },
  { length: 2, span: 1.95, rise: 0, segments: 100, mass: 5 },
  { length: 0.2, span: 0.08, rise: 0.05, segments: 40, mass: 0.001 },
  { length: 30, span: 24, rise: -8, segments: 60, mass: 90 },
])('a $length m rope across $span m', ({ length, span, rise, segments, mass }) => {
  const swing = Math.sqrt(length / g);
  const options = { from: [0, 0, 0], segments, mass, pins: [0, segments], damping: 2 / swing } as const;

  test('settles into the catenary when a pin is moved to slacken it', () => {
    const world = new World();
    const rope = world.addRope({ ...options, to: [length, 0, 0] });
    for (const step of range(60)) {
      rope.moveVertex(segments, new Vec3(length, 0, 0).lerp([span, rise, 0], (step + 1) / 60));
      world.step();
    }
    run(world, 15 * swing);
    expect(catenaryError(rope, span, rise)).toBeAtMost(0.01);
  });

  test('made slack under sideways gravity, swings down into the catenary', () => {
    const world = new World({ gravity: [0, 0, g] });
    const rope = world.addRope({ ...options, to: [span, rise, 0], length });
    world.gravity = [0, -g, 0];
    run(world, 20 * swing);
    expect(catenaryError(rope, span, rise)).toBeAtMost(0.01);
  });
});

test.each([
  { stiffness: 10, mass: 0.2, load: 0, segments: 20 },
  { stiffness: 100, mass: 0.2, load: 2, segments: 5 },
  { stiffness: 50, mass: 0.1, load: 10, segments: 60 },
  { stiffness: 2e4, mass: 0.5, load: 80, segments: 20 },
])('a rope of $stiffness N/m stretches under $load kg by Hooke’s law', ({ stiffness, mass, load, segments }) => {
  const world = new World();
  const rope = world.addRope({ from: [0, 0, 0], to: [0, -2, 0], segments, mass, stiffness, pins: [0], damping: 5 });
  if (load > 0) rope.attach(segments, world.addParticle({ position: [0, -2, 0], mass: load, damping: 5 }));
  run(world, 6);
  expect(-rope.vertex(segments).y - 2).toBeWithin(0.02, ((load + mass / 2) * g) / stiffness);
});

test('a weight on an elastic rope bobs with period 2π√((M + m/3)/k)', () => {
  const world = new World();
  const rope = world.addRope({ from: [0, 0, 0], to: [0, -2, 0], mass: 0.3, stiffness: 100, pins: [0] });
  const weight = world.addParticle({ position: [0, -2, 0], mass: 5 });
  rope.attach(20, weight);
  const speeds = trace(world, 8, () => weight.velocity.y);
  expect(periodOf(speeds, world.timeStep)).toBeWithin(0.01, 2 * Math.PI * Math.sqrt(5.1 / 100));
});

test('a hanging rope sways with Bernoulli’s period', () => {
  const world = new World();
  const rope = world.addRope({ from: [0, 0, 0], to: [0.05, -1, 0], segments: 40, pins: [0] });
  const offsets = trace(world, 15, () => rope.center.x);
  // 2.4048 is the first zero of the Bessel function J₀.
  expect(periodOf(offsets, world.timeStep)).toBeWithin(0.01, ((4 * Math.PI) / 2.4048) * Math.sqrt(rope.length / g));
});
