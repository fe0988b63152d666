// Every use of a mesh or an outline, with every flaw that a loader can leave in it.
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, range, run } from '../support/motion.ts';
import { type Any, cubeMesh, emptyWorld, flooredWorld, JELLY, SIZE, SPACES } from './kinds.ts';

interface Mesh {
  positions: number[];
  indices?: number[];
}

const [SPACE, PLANE] = SPACES;
const CUBE = cubeMesh(SIZE, [0, 0.3, 0]);
const triangles = range(12).map((i) => CUBE.indices.slice(3 * i, 3 * i + 3));

const FLAWED: Record<string, Mesh> = {
  'a seam along every edge': { positions: CUBE.indices.flatMap((i) => CUBE.positions.slice(3 * i, 3 * i + 3)) },
  'repeated triangles': { ...CUBE, indices: [...CUBE.indices, ...CUBE.indices.slice(6, 15)] },
  'reversed triangles': { ...CUBE, indices: triangles.flatMap((t, i) => (i % 3 === 1 ? t.toReversed() : t)) },
  'every triangle reversed': { ...CUBE, indices: triangles.flatMap((t) => t.toReversed()) },
  'triangles of no area': { ...CUBE, indices: [5, 5, 5, 1, 2, 1, ...CUBE.indices] },
  'unused vertices': { positions: [9, 9, 9, ...CUBE.positions], indices: CUBE.indices.map((i) => i + 1) },
};

/** Each adds a thing in units of which `k` make a metre, and returns it. Its mass follows from its size. */
const USES: Record<string, [mass: number, add: (world: Any, mesh: Mesh, k: number) => Any]> = {
  'a body': [
    100 * SIZE ** 3,
    (world, mesh, k) => world.addBody({ shape: { type: 'mesh', ...mesh }, density: 100 / k ** 3 }),
  ],
  'a plinth for a ball': [
    1,
    (world, mesh, k) => {
      world.addBody({ type: 'static', shape: { type: 'mesh', ...mesh } });
      return world.addBody({ shape: SPACE.ball(0.1 * k), position: [0, 0.7 * k, 0], mass: 1 });
    },
  ],
  'a balloon': [
    0.2 * 6 * SIZE ** 2,
    (world, mesh, k) => {
      const material = { density: 0.2 / k ** 2, bend: 0 };
      return world.addCloth({ mesh, material, pressure: 200 / k, atmosphere: 1e5 / k });
    },
  ],
  'a soft body': [
    100 * SIZE ** 3,
    (world, mesh, k) => {
      const material = { ...JELLY, density: JELLY.density / k ** 3, young: JELLY.young / k };
      return world.addSoftBody({ mesh, resolution: 2, material });
    },
  ],
};

/** Its mass, and its centre in metres once it has landed. */
function drop(space: Any, add: (world: Any) => Any, k = 1) {
  const world = flooredWorld(space, { gravity: space.at(0, -g * k) });
  const thing = add(world);
  run(world, 0.4);
  return { mass: thing.mass, center: (thing.center ?? thing.centerOfMass).divide(k) };
}

const scaled = (numbers: number[], k: number) => numbers.map((value) => value * k);

describe.each(Object.keys(USES))('as %s, a mesh', (use) => {
  const [mass, add] = USES[use];
  const clean = () => drop(SPACE, (world) => add(world, CUBE, 1));

  test.each(Object.keys(FLAWED))('with %s has its mass, and lands as the clean one does', (flaw) => {
    const flawed = drop(SPACE, (world) => add(world, FLAWED[flaw], 1));
    expect(flawed.mass).toBeWithin(1e-6, mass);
    expect(flawed.center).toBeNear(1e-4, clean().center);
  });

  test('in millimetres has its mass, and lands as it does in metres', () => {
    const large = drop(SPACE, (world) => add(world, { ...CUBE, positions: scaled(CUBE.positions, 1000) }, 1000), 1000);
    expect(large.mass).toBeWithin(1e-6, mass);
    expect(large.center).toBeNear(0.001, clean().center);
  });
});

const CORNERS = [
  [-0.2, 0.1],
  [0.2, 0.1],
  [0.2, 0.5],
  [-0.2, 0.5],
];

const OUTLINES: Record<string, [points: number[][], k: number]> = {
  'is clean': [CORNERS, 1],
  'runs the other way': [CORNERS.toReversed(), 1],
  'ends where it began': [[...CORNERS, CORNERS[0]], 1],
  'has each point twice': [CORNERS.flatMap((point) => [point, point]), 1],
  'has a point along a side': [CORNERS.toSpliced(1, 0, [0.1, 0.1]), 1],
  'is in millimetres': [CORNERS, 1000],
};

describe.each(Object.keys(OUTLINES))('an outline that %s', (flaw) => {
  const [corners, k] = OUTLINES[flaw];
  const points = scaled(corners.flat(), k);

  test('makes a body of its mass, which lands on its side', () => {
    const { mass, center } = drop(
      PLANE,
      (world) => world.addBody({ shape: { type: 'polygon', points }, density: 100 / k ** 2 }),
      k,
    );
    expect(mass).toBeWithin(1e-6, 100 * SIZE ** 2);
    expect(center).toBeNear(0.001, [0, SIZE / 2]);
  });

  test('makes a soft body of its mass, which lands on its side', () => {
    const material = { density: 100 / k ** 2, young: 1e6 };
    const add = (world) => world.addSoftBody({ shape: { type: 'polygon', points }, cells: 12, material, damping: 5 });
    const { mass, center } = drop(PLANE, add, k);
    expect(mass).toBeWithin(1e-6, 100 * SIZE ** 2);
    expect(center).toBeNear(0.002, [0, SIZE / 2]);
  });

  test('makes a chain on which a disc rests', () => {
    const { center } = drop(
      PLANE,
      (world) => {
        world.addBody({ type: 'static', shape: { type: 'chain', points, loop: true } });
        return world.addBody({ shape: PLANE.ball(0.1 * k), position: [0, 0.7 * k] });
      },
      k,
    );
    expect(center).toBeNear(0.001, [0, 0.6]);
  });
});

test('a spring mesh with repeated, reversed and empty triangles has one spring to each edge', () => {
  const indices = [0, 1, 2, 0, 2, 3, 2, 1, 0, 0, 1, 2, 3, 3, 3, 1, 2, 1];
  const { springs } = emptyWorld(PLANE).addSpringMesh({ mesh: { positions: CORNERS, indices } });
  expect(springs.length).toBe(5);
});
