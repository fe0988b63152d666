import { drag, World } from 'hookean/2d';
import { test } from 'vitest';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { g, lowest, range, run } from '../support/motion.ts';
import { circle, pointsOf, weightless } from './support.ts';

const grid = { origin: [1, 2], u: [2, 0], v: [0, -1], columns: 3, rows: 2 };

test('a grid numbers its particles by rows, and joins neighbours and diagonals at their lengths', () => {
  const world = weightless();
  const mesh = world.addSpringMesh({ grid, mass: 3, velocity: [1, 0] });
  expect([...mesh.positions]).toEqual([1, 2, 2, 2, 3, 2, 1, 1, 2, 1, 3, 1]);
  expect(mesh.springs.map(({ restLength }) => restLength).sort()).toEqual([
    ...Array(7).fill(1),
    ...Array(4).fill(Math.SQRT2),
  ]);
  expect(mesh.springs.flatMap(({ a, b }) => [a, b].map((end) => mesh.particles.indexOf(end)))).toEqual([
    ...mesh.indices,
  ]);
  expect(world.momentum()).toBeNear(1e-12, [3, 0]);
  expect(world.addSpringMesh({ grid: { ...grid, diagonals: false } }).springs).toHaveLength(7);
});

test('a mesh gets one spring for each side of its triangles and each edge', () => {
  const positions = [0, 0, 1, 0, 1, 1, 0, 1, 5, 5];
  const { indices } = weightless().addSpringMesh({
    mesh: { positions, indices: [0, 1, 2, 0, 2, 3], edges: [4, 2, 1, 0] },
  });
  expect([...indices]).toEqual([0, 1, 1, 2, 0, 2, 2, 3, 0, 3, 2, 4]);
});

test('an array that is held follows the steps, the edits and the growth of the world', () => {
  const world = new World();
  const mesh = world.addSpringMesh({ grid, pins: [0] });
  const { positions } = mesh;
  for (const _ of range(5000)) world.addParticle();
  run(world, 0.2);
  for (const [i, point] of pointsOf(positions).entries()) expect(point).toBeNear(1e-6, mesh.particles[i].position);
  mesh.particles[0].position = [7, 8];
  expect([...mesh.positions.slice(0, 2)]).toEqual([7, 8]);
});

test("a hanging net stretches by Hooke's law, and a force can act on it alone", () => {
  const world = new World();
  const net = world.addSpringMesh({
    grid: { ...grid, rows: 5, diagonals: false },
    mass: 1.5,
    stiffness: 200,
    pins: [0, 1, 2],
  });
  const stone = world.addParticle();
  world.addForce(drag({ linear: 1 }), { on: [net] });
  run(world, 5);
  expect(1 - lowest(pointsOf(net.positions).map(({ y }) => y))).toBeWithin(0.01, (0.1 * g * (1 + 2 + 3 + 4)) / 200);
  expect(stone.velocity.y).toBeWithin(1e-9, -5 * g);
});

campaign(
  [
    { unit: 1, up: 1 },
    { unit: 100, up: -1 },
  ],
  2,
)('by default it holds its shape and catches a ball: %o', ({ unit, up }) => {
  const world = new World({ gravity: [0, -g * unit * up] });
  const beam = { u: [3 * unit, 0], v: [0, -0.4 * unit * up], columns: 16, rows: 3 };
  world.addSpringMesh({ grid: beam, radius: 0.05 * unit, pins: [0, 15, 32, 47], damping: 1 });
  const ball = world.addBody({ shape: circle(0.3 * unit), position: [1.5 * unit, unit * up], mass: 5 });
  run(world, 5);
  expect((ball.position.y * up) / unit).toBeNear(0.35, 0);
});

test('a spring that breaks draws as nothing, and removing the mesh takes all of it', () => {
  const world = new World();
  const mesh = world.addSpringMesh({ grid: { ...grid, columns: 1 }, breakForce: 5, pins: [0] });
  run(world, 1);
  expect([...mesh.indices]).toEqual([0, 0]);
  mesh.remove();
  mesh.remove();
  expect([world.particles, world.springs, world.springMeshes]).toEqual([[], [], []]);
});
