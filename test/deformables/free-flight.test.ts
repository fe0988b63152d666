import { type Cloth, Vec3, World } from 'hookean';
import { SphereGeometry } from 'three';
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, highest, range, run, trace, weightless } from '../support/motion.ts';
import { largestShift, level, pointsOf } from '../support/sheets.ts';

/** Each triangle of a grid weighs the same, and puts a third of that at each corner. */
function centroid(cloth: Cloth): Vec3 {
  return [...cloth.indices]
    .reduce((total, vertex) => total.add(cloth.vertex(vertex)), Vec3.ZERO)
    .divide(cloth.indices.length);
}

describe.each([0, 1e4])('%d m from the origin', (far) => {
  test.each([
    { size: 1, side: 24, material: 'cotton', velocity: [3, 8, 1], angularVelocity: [2, 5, 3] },
    { size: 0.2, side: 16, material: 'silk', velocity: [-60, 0, 0], angularVelocity: [0, 30, 10] },
    { size: 4, side: 32, material: 'jersey', velocity: [0, 0, 0], angularVelocity: [3, 0, 0] },
  ] as const)(
    'the centre of $size m of $material, thrown spinning, follows its parabola',
    ({ size, side, ...launch }) => {
      const world = new World();
      const cloth = world.addCloth({ grid: level(size, side, [far, far, far]), ...launch });
      run(world, 2);
      const expected = new Vec3(far, far - 2 * g, far).addScaled(launch.velocity, 2);
      expect(centroid(cloth)).toBeNear(0.001, expected);
      expect(cloth.center).toBeNear(0.001, expected);
    },
  );

  test('the centre of a rope, thrown spinning, follows its parabola', () => {
    const world = new World();
    const rope = world.addRope({
      from: [far - 1, far, 0],
      to: [far + 1, far, 0],
      velocity: [4, 9, 0],
      angularVelocity: [0, 3, 8],
    });
    run(world, 2);
    expect(rope.center).toBeNear(0.001, [far + 8, far + 18 - 2 * g, 0]);
  });
});

test('a spinning square has a plate’s mass, momentum, angular momentum and energy', () => {
  const world = weightless();
  const cloth = world.addCloth({
    grid: level(2, 33),
    material: { density: 0.3 },
    velocity: [1, 0, 0],
    angularVelocity: [0, 2, 0],
  });
  const inertia = (1.2 * 2 ** 2) / 6;
  expect(cloth.mass).toBeWithin(1e-6, 1.2);
  expect(world.momentum()).toBeWithin(1e-6, [1.2, 0, 0]);
  expect(world.angularMomentum()).toBeWithin(0.005, [0, 2 * inertia, 0]);
  expect(world.energy().kinetic).toBeWithin(0.005, 0.6 + 2 * inertia);
});

test.each(['cloth', 'rope'])('a free %s keeps its momentum and its spin, and gains no energy', (kind) => {
  const world = weightless();
  const launch = { velocity: [0.5, 0, 0], angularVelocity: [0, 3, 1] } as const;
  if (kind === 'cloth') world.addCloth({ grid: level(1, 16), ...launch });
  else world.addRope({ from: [-0.5, 0, 0], to: [0.5, 0, 0], ...launch });
  const [momentum, spin, energy] = [world.momentum(), world.angularMomentum(), world.energy().total];
  expect.soft(highest(trace(world, 2, () => world.energy().total / energy))).toBeAtMost(1.001);
  expect.soft(world.momentum()).toBeWithin(0.001, momentum);
  expect.soft(world.angularMomentum()).toBeWithin(0.001, spin);
});

test('a curved cloth with nothing acting on it keeps its shape', () => {
  const world = weightless({ sleep: false });
  const positions = range(144).flatMap((i) => [Math.cos((i % 12) / 4), Math.floor(i / 12) / 6, Math.sin((i % 12) / 4)]);
  const indices = range(132).flatMap((i) => (i % 12 < 11 ? [i, i + 1, i + 13, i, i + 13, i + 12] : []));
  const cloth = world.addCloth({ mesh: { positions, indices }, material: { bend: 0.01 } });
  run(world, 3);
  expect(largestShift(positions, cloth.positions)).toBeAtMost(0.001);
});

test.each([
  { radius: 0.03, around: 24 },
  { radius: 0.3, around: 32 },
  { radius: 0.1, around: 64 },
])('a spinning globe with $around edges at each pole keeps its shape, and gains no energy', ({ radius, around }) => {
  const { attributes, index } = new SphereGeometry(radius, around, 16);
  const world = weightless();
  const mesh = { positions: attributes.position.array, indices: index?.array };
  const globe = world.addCloth({ mesh, angularVelocity: [1, 3, 2] });
  const start = world.energy().total;
  expect(highest(trace(world, 0.7, () => world.energy().total / start))).toBeAtMost(1.001);
  for (const point of pointsOf(globe.positions)) expect(point.length()).toBeWithin(0.02, radius);
});
