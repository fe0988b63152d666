import { type Spring, type SpringOptions, World } from 'hookean';
import { describe, test } from 'vitest';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { drift, g, highest, periodOf, range, run, trace, weightless } from '../support/motion.ts';

/** A bob at rest, `amplitude` along x from where its spring is slack, which is the origin. */
function massOnSpring(mass: number, amplitude: number, options: SpringOptions, bobFirst = false) {
  const world = weightless();
  const restLength = 4 * amplitude;
  const addBob = () => world.addParticle({ position: [amplitude, 0, 0], mass });
  const early = bobFirst ? addBob() : undefined;
  const anchor = world.addParticle({ position: [-restLength, 0, 0], pinned: true });
  const bob = early ?? addBob();
  const [a, b] = bobFirst ? [bob, anchor] : [anchor, bob];
  return { world, bob, spring: world.addSpring(a, b, { restLength, ...options }) };
}

test.each([
  { mass: 1, stiffness: 100, amplitude: 0.25, bobFirst: false },
  { mass: 0.001, stiffness: 0.4, amplitude: 0.002, bobFirst: true },
  { mass: 1000, stiffness: 2000, amplitude: 30, bobFirst: true },
  { mass: 0.1, stiffness: 1000, amplitude: 0.1, bobFirst: false },
])('$mass kg on $stiffness N/m keeps period 2π√(m/k) and its energy', ({ mass, stiffness, amplitude, bobFirst }) => {
  const { world, bob } = massOnSpring(mass, amplitude, { stiffness }, bobFirst);
  const states = trace(world, 100, () => [bob.position.x, bob.velocity.x]);
  const offsets = states.map(([x]) => x);
  const energies = states.map(([x, v]) => (stiffness * x * x + mass * v * v) / (stiffness * amplitude ** 2));
  expect(periodOf(offsets, world.timeStep)).toBeWithin(0.001, 2 * Math.PI * Math.sqrt(mass / stiffness));
  expect(drift(energies, 1)).toBeAtMost(0.001);
});

test('two free masses on a spring oscillate with their reduced mass', () => {
  const world = weightless();
  const a = world.addParticle({ mass: 1 });
  const b = world.addParticle({ mass: 3, position: [0.4, 0.8, 0.8] });
  const spring = world.addSpring(a, b, { stiffness: 75, restLength: 1 });
  const extensions = trace(world, 30, () => spring.length - 1);
  expect(periodOf(extensions, world.timeStep)).toBeWithin(0.001, 2 * Math.PI * Math.sqrt(0.75 / 75));
});

/** The solution of x″ + 2ζωx′ + ω²x = 0 from x = 1 at rest, at the phase ωt. */
function dampedOffset(ratio: number, phase: number): number {
  const root = Math.sqrt(Math.abs(1 - ratio * ratio));
  if (ratio < 1) return Math.exp(-ratio * phase) * (Math.cos(root * phase) + (ratio / root) * Math.sin(root * phase));
  if (ratio === 1) return Math.exp(-phase) * (1 + phase);
  const [slow, fast] = [ratio - root, ratio + root];
  return (fast * Math.exp(-slow * phase) - slow * Math.exp(-fast * phase)) / (fast - slow);
}

describe.each([
  { mass: 1, stiffness: 100 },
  { mass: 0.01, stiffness: 25 },
  { mass: 400, stiffness: 1600 },
])('$mass kg on $stiffness N/m', ({ mass, stiffness }) => {
  test.each([0.02, 0.3, 1, 3, 100])('follows the closed form at damping ratio %d', (ratio) => {
    const damping = 2 * ratio * Math.sqrt(mass * stiffness);
    const { world, bob } = massOnSpring(mass, 0.2, { stiffness, damping }, mass < 1);
    const rate = Math.sqrt(stiffness / mass);
    const errors = trace(world, 10, () => bob.position.x / 0.2 - dampedOffset(ratio, rate * world.time));
    expect(drift(errors, 0)).toBeAtMost(0.01);
  });
});

test('a damper does not slow a spring that only turns', () => {
  const world = weightless();
  // At 1.1 m the spring pulls with 10 N, which is m·v²/r.
  const bob = world.addParticle({ position: [1.1, 0, 0], velocity: [0, Math.sqrt(11), 0] });
  world.addSpring(world.addParticle({ pinned: true }), bob, { stiffness: 100, restLength: 1, damping: 20 });
  run(world, 10);
  expect(bob.velocity.length()).toBeWithin(0.001, Math.sqrt(11));
});

describe.each([
  { count: 20, mass: 0.01, upwards: false },
  { count: 50, mass: 0.001, upwards: true },
])('a hanging chain of $count particles of $mass kg', ({ count, mass, upwards }) => {
  campaign([5, 100, 1e4, 1e6, 1e9], 5)('stretches by Hooke’s law at %d N/m', (stiffness) => {
    const world = new World();
    const order = upwards ? range(count + 1).reverse() : range(count + 1);
    const beads = order.map((i) => world.addParticle({ position: [0, -0.05 * i, 0], mass, damping: 4, pinned: !i }));
    for (const i of range(count)) world.addSpring(beads[i], beads[i + 1], { stiffness });
    run(world, 6);
    // The springs carry 1, 2, … n beads.
    const stretch = (mass * g * count * (count + 1)) / (2 * stiffness);
    expect(-beads[upwards ? 0 : count].position.y - 0.05 * count).toBeWithin(0.05, stretch);
  });
});

test.each([100, 1e5, 1e9])('a spring of %d N/m at rest reports the weight that it carries', (stiffness) => {
  const world = new World();
  const bob = world.addParticle({ position: [0, -1, 0], mass: 2, damping: 10 });
  const spring = world.addSpring(world.addParticle({ pinned: true }), bob, { stiffness });
  run(world, 4);
  expect(spring.tension).toBeWithin(0.001, 2 * g);
});

test('a change of stiffness, rest length or mass moves the point of rest', () => {
  const world = new World();
  const bob = world.addParticle({ position: [0, -1, 0], damping: 10 });
  const spring = world.addSpring(world.addParticle({ pinned: true }), bob);
  run(world, 1);
  Object.assign(spring, { stiffness: 400, restLength: 0.5 });
  bob.mass = 3;
  run(world, 4);
  expect(spring.length).toBeWithin(0.001, 0.5 + (3 * g) / 400);
});

describe.each([100, 1e4])('a weight let go on a slack spring of %d N/m, which pulls twice its weight', (stiffness) => {
  function drop(breakForce: number) {
    const world = new World();
    const bob = world.addParticle({ position: [0, -1, 0] });
    const spring = world.addSpring(world.addParticle({ pinned: true }), bob, { stiffness, breakForce });
    const broken: Spring[] = [];
    world.on('break', (event) => broken.push(event.spring));
    run(world, 2);
    return { world, bob, spring, broken };
  }

  test('is held by one that breaks just above that', () => {
    expect(drop(2.05 * g).broken).toEqual([]);
  });

  test('breaks one that breaks just below that, once, and falls', () => {
    const { world, bob, spring, broken } = drop(1.95 * g);
    expect(broken.length).toBe(1);
    expect(broken[0]).toBe(spring);
    expect([spring.removed, world.springs.length]).toEqual([true, 0]);
    expect(bob.acceleration).toBeNear(1e-9, [0, -g, 0]);
  });
});

test('a spring breaks when pushed too', () => {
  const { world, bob, spring } = massOnSpring(1, 1, { stiffness: 100, breakForce: 50 });
  bob.position = [-0.6, 0, 0];
  world.step();
  expect(spring.removed).toBe(true);
});

test('a shaken anchor drives its bob as the forced oscillator does', () => {
  const { world, bob, spring } = massOnSpring(1, 1, { stiffness: 100 });
  bob.position = [0, 0, 0];
  // From rest, x = A·(sin Ωt − (Ω/ω)·sin ωt) / (1 − Ω²/ω²).
  const errors = range(300).map((step) => {
    const time = (step + 1) / 60;
    spring.a.position = [-4 + 0.1 * Math.sin(4 * time), 0, 0];
    world.step();
    return Math.abs(bob.position.x - (0.1 * (Math.sin(4 * time) - 0.4 * Math.sin(10 * time))) / (1 - 0.4 ** 2));
  });
  expect(highest(errors)).toBeAtMost(0.001);
});
