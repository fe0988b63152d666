import { Vec3, World } from 'hookean';
import { World as PlanarWorld } from 'hookean/2d';
import { type BufferGeometry, CylinderGeometry, SphereGeometry } from 'three';
import { describe, test } from 'vitest';
import { ball } from '../support/bodies.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, periodOf, range, run, trace, weightless } from '../support/motion.ts';
import { level, triangulated, upright } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';

describe.each([
  { length: 1, mass: 0.1, frequency: 4.8, segments: 20, timeStep: 1 / 60 },
  { length: 1, mass: 0.1, frequency: 15, segments: 20, timeStep: 1 / 60 },
  { length: 0.2, mass: 0.001, frequency: 14, segments: 60, timeStep: 1 / 240 },
  { length: 30, mass: 40, frequency: 9, segments: 12, timeStep: 1 / 30 },
])('a string of $length m tuned to $frequency Hz', ({ length, mass, frequency, segments, timeStep }) => {
  test.each([0.1, 0.005])('rings on at that pitch, strained by %d', (strain) => {
    const world = weightless({ timeStep });
    const span = length * (1 + strain);
    const stiffness = (4 * frequency ** 2 * mass * span) / (strain * length);
    const amplitude = 0.02 * span * Math.sqrt(strain);
    const pins = [0, segments];
    const rope = world.addRope({ from: [0, 0, 0], to: [span, 0, 0], length, mass, stiffness, segments, pins });
    for (const i of range(segments).slice(1))
      rope.moveVertex(i, [(span * i) / segments, amplitude * Math.sin((Math.PI * i) / segments), 0]);
    const y = trace(world, 1.25, () => rope.vertex(segments / 2).y / amplitude);

    // Samples of a sine wave obey y₊ + y₋ = 2·cos(φ)·y and y² − y₊·y₋ = (amplitude · sin φ)², however few they are.
    const inner = range(y.length - 1).slice(1);
    const total = (term: (i: number) => number) => inner.reduce((sum, i) => sum + term(i), 0);
    const phase = Math.acos(total((i) => y[i] * (y[i + 1] + y[i - 1])) / total((i) => 2 * y[i] ** 2));
    expect.soft(phase / (2 * Math.PI * timeStep)).toBeWithin(0.01, frequency);
    const i = Math.round(1 / timeStep);
    expect.soft(Math.sqrt(y[i] ** 2 - y[i + 1] * y[i - 1]) / Math.sin(phase)).toBeWithin(0.03, 1);
  });
});

test('a string rings on in 2D', () => {
  const world = new PlanarWorld({ gravity: [0, 0] });
  const rope = world.addRope({ from: [0, 0], to: [550, 0], length: 500, mass: 1, stiffness: 176, pins: [0, 20] });
  for (const i of range(20).slice(1)) rope.moveVertex(i, [27.5 * i, 4 * Math.sin((Math.PI * i) / 20)]);
  const heights = range(120).map(() => {
    world.step();
    return rope.vertex(10).y;
  });
  expect(periodOf(heights, world.timeStep)).toBeWithin(0.01, 2 * Math.sqrt(550 / (176 * 50)));
  expect(highest(heights.slice(60))).toBeWithin(0.02, 4);
});

const from = [-0.5, 0, 0];
const to = [0.5, 0, 0];

describe.each([3, 10])('spinning freely at %d rad/s', (rate) => {
  const angularVelocity = [0, rate, 0];
  test.each<[string, (world: World) => unknown]>([
    ['a rope', (world) => world.addRope({ from, to, angularVelocity })],
    ['a fine, stiff rope', (world) => world.addRope({ from, to, segments: 60, bend: 0.01, angularVelocity })],
    ['an elastic rope', (world) => world.addRope({ from, to, stiffness: 200, angularVelocity })],
    ['a cloth', (world) => world.addCloth({ grid: level(1, 16), angularVelocity })],
    ['a small silk', (world) => world.addCloth({ grid: level(0.3, 8), material: 'silk', angularVelocity })],
    ['a mesh', (world) => world.addCloth({ mesh: triangulated(level(2, 10)), angularVelocity })],
  ])('%s keeps its angular momentum and its energy', (_, add) => {
    const world = weightless();
    add(world);
    const [momentum, energy] = [world.angularMomentum(), world.energy().total];
    run(world, 10);
    expect.soft(world.angularMomentum()).toBeWithin(0.001, momentum);
    expect.soft(world.energy().total).toBeWithin(0.02, energy);
  });
});

function meshOf({ attributes, index }: BufferGeometry) {
  return { positions: attributes.position.array, indices: index?.array };
}

describe.each([3, 10])('turning at %d rad/s with no torque about the vertical', (rate) => {
  const angularVelocity = [0, rate, 0];
  test.each<[string, number, (world: World) => unknown]>([
    ['a cloth on a pin', 0, (world) => world.addCloth({ grid: level(1, 15), pins: [112], angularVelocity })],
    [
      'silk that droops from a pin',
      g,
      (world) => world.addCloth({ grid: level(0.2, 7), material: 'silk', pins: [24], angularVelocity }),
    ],
    [
      'a cloth on an axle of two pins',
      0,
      (world) =>
        world.addCloth({ grid: { ...upright(2, 1, 9, 9), origin: [-1, 0, 0] }, pins: [4, 76], angularVelocity }),
    ],
    ['a globe', 0, (world) => world.addCloth({ mesh: meshOf(new SphereGeometry(0.5, 20, 10)), angularVelocity })],
    [
      'a cloth on ice',
      g,
      (world) => {
        addFloor(world, { friction: 0 });
        world.addCloth({ grid: level(1, 9, [0, 0.004, 0]), friction: 0, angularVelocity });
      },
    ],
    [
      'a load on a rope',
      g,
      (world) => {
        const velocity = Vec3.from(angularVelocity).cross([1, 0, 0]);
        const rope = world.addRope({
          from: [0, 0, 0],
          to: [1, 0, 0],
          pins: [0],
          velocity: velocity.divide(2),
          angularVelocity,
        });
        rope.attach(rope.vertexCount - 1, world.addParticle({ position: [1, 0, 0], mass: 1, velocity }));
      },
    ],
  ])('%s keeps its angular momentum', (_, gravity, add) => {
    const world = new World({ gravity: [0, -gravity, 0] });
    add(world);
    const momentum = world.angularMomentum().y;
    run(world, 2);
    expect(world.angularMomentum().y).toBeWithin(0.002, momentum);
  });

  test('a skirt does not brake the body that it hangs from', () => {
    const world = new World();
    const body = world.addBody({ shape: ball(0.1), mass: 0.5, angularVelocity });
    world.addJoint({ type: 'hinge', a: body, axis: [0, 1, 0] });
    const mesh = meshOf(new CylinderGeometry(0.12, 0.3, 0.4, 16, 6, true).translate(0, -0.2, 0));
    const skirt = world.addCloth({ mesh, angularVelocity });
    for (const vertex of range(16)) skirt.attach(vertex, body);
    const momentum = world.angularMomentum().y;
    run(world, 2);
    expect(world.angularMomentum().y).toBeWithin(0.02, momentum);
  });
});

test.each([
  { length: 1, segments: 20, timeStep: 1 / 60 },
  { length: 0.1, segments: 8, timeStep: 1 / 120 },
  { length: 12, segments: 80, timeStep: 1 / 30 },
])('a bare rope of $length m keeps the energy of its swing', ({ length, segments, timeStep }) => {
  const world = new World({ timeStep });
  const end = new Vec3(0, -length, 0).rotate(Vec3.Z, 0.2);
  const { mass } = world.addRope({ from: [0, 0, 0], to: end, segments, pins: [0] });
  const lowered = (mass * g * length) / 2;
  const energies = trace(world, 10, () => (world.energy().total + lowered) / (lowered * (1 - Math.cos(0.2))));
  expect.soft(lowest(energies)).toBeAtLeast(0.95);
  expect.soft(highest(energies)).toBeAtMost(1.01);
});

campaign(
  [
    { stiffness: 1000, load: 1, mass: 0.01, segments: 20 },
    { stiffness: 30, load: 0.5, mass: 0.02, segments: 4 },
    { stiffness: 2e5, load: 80, mass: 1, segments: 50 },
  ],
  3,
)('$load kg bobs on, on a rope of $stiffness N/m', ({ stiffness, load, mass, segments }) => {
  const world = new World();
  const weight = world.addParticle({ position: [0, -1, 0], mass: load });
  world.addRope({ from: [0, 0, 0], to: [0, -1, 0], pins: [0], stiffness, mass, segments }).attach(segments, weight);
  run(world, 9);
  const heights = trace(world, 1, () => weight.position.y);
  expect((highest(heights) - lowest(heights)) / 2).toBeWithin(0.05, ((load + mass / 2) * g) / stiffness);
});
