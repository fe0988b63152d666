// A heightfield keeps only its heights. It must act as the triangles that follow from them.
import { Quat, Vec3, World } from 'hookean';
import { raycastTriangle } from 'hookean/geometry';
import { describe, test } from 'vitest';
import { randomFrom } from '../mesh/support.ts';
import { expect } from '../support/expect.ts';
import { highest, lowest, range, run } from '../support/motion.ts';
import { pointsOf } from '../support/sheets.ts';
import { LONG } from '../support/tags.ts';

/** Sides of one cell, and of a power of two or one either side of it, end the quadtree in different ways. */
const GRIDS = [
  [2, 2],
  [2, 19],
  [18, 2],
  [9, 17],
  [16, 10],
  [7, 34],
];

function groundOf(columns: number, rows: number, relief: number, random: () => number) {
  const heights = range(columns * rows).map(() => relief * random());
  const field = { type: 'heightfield', heights, columns, rows, size: [0.5 * (columns - 1), 0.7 * (rows - 1)] } as const;
  const { positions, indices } = new World().addBody({ type: 'static', shape: field }).shape;
  const points = pointsOf(positions);
  const triangles = range(indices.length / 3).map((t) => range(3).map((k) => points[indices[3 * t + k]]));
  const over = (y: number) => new Vec3((random() - 0.5) * field.size[0], y, (random() - 0.5) * field.size[1]);
  return { field, mesh: { type: 'mesh', positions, indices } as const, triangles, over };
}

describe.each(GRIDS)('a grid of %d × %d', (columns, rows) => {
  test.each(['field', 'mesh'] as const)('as a %s, is hit where trying every triangle finds', LONG, (kind) => {
    const random = randomFrom(columns * rows);
    const ground = groundOf(columns, rows, 1, random);
    const world = new World();
    world.addBody({ type: 'static', shape: ground[kind] });
    for (const _ of range(60)) {
      const origin = ground.over(3 * random() - 1).multiply(1.5);
      const direction = ground.over(random()).subtract(origin).normalize();
      const hits = ground.triangles.map(([a, b, c]) => raycastTriangle({ origin, direction }, { a, b, c }));
      const nearest = lowest(hits.map((hit) => hit?.distance ?? Infinity));
      const found = world.raycast({ origin, direction })?.distance ?? Infinity;
      if (nearest === Infinity) expect(found).toBe(Infinity);
      else expect(found).toBeNear(2e-4, nearest);
    }
  });

  test('stops and turns what slides over it as its mesh does, up to its borders', () => {
    const random = randomFrom(columns + rows);
    const ground = groundOf(columns, rows, 0.1, random);
    const rotation = Quat.fromAxisAngle(Vec3.Y, 1);
    const starts = range(40).map(() => ({
      position: rotation.rotate(ground.over(0.26)),
      velocity: [4 * random() - 2, -1, 4 * random() - 2],
    }));
    const [onField, onMesh] = [ground.field, ground.mesh].map((shape) => {
      const world = new World();
      world.addBody({ type: 'static', shape, rotation, friction: 0 });
      const ball = { shape: { type: 'sphere', radius: 0.15 }, friction: 0, group: 2, mask: 1 } as const;
      const balls = starts.map((start) => world.addBody({ ...ball, ...start }));
      run(world, 0.25);
      return balls.map(({ position }) => position);
    });
    expect(highest(onField.map((position, i) => position.distanceTo(onMesh[i])))).toBeAtMost(2e-3);
  });
});

test('a slab that covers a whole heightfield rests on its only peaks', () => {
  const heights = new Float64Array(50 * 41);
  for (const peak of [3 + 50 * 2, 48 + 50 * 7, 24 + 50 * 39]) heights[peak] = 1;
  const world = new World();
  world.addBody({ type: 'static', shape: { type: 'heightfield', heights, columns: 50, rows: 41, size: [5, 4] } });
  const slab = world.addBody({ shape: { type: 'box', size: [6, 0.4, 5] }, position: [0, 1.3, 0] });
  run(world, 1);
  expect(slab.position.y).toBeNear(1e-3, 1.2);
});

test.each([0.5, 0.1])('heights of %d are read back as given, and changing those moves nothing', (height) => {
  const world = new World();
  const given = { type: 'heightfield', heights: range(40 * 40).map(() => height), columns: 40, rows: 40, size: [1, 1] };
  const ground = world.addBody({ type: 'static', shape: given });
  const { shape } = ground;
  expect(shape.heights).toEqual(new Float64Array(given.heights));
  for (const key of ['heights', 'positions', 'indices']) expect(shape[key]).toBe(shape[key]);
  const snapshot = world.snapshot();
  shape.heights.fill(9);
  ground.remove();
  world.restore(snapshot);
  expect(world.raycast({ origin: [0, 1, 0], direction: [0, -1, 0] }).point.y).toBeNear(1e-6, height);
});
