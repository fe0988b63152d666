import { expect, test } from 'vitest';
import { flat, plane, randomFrom, sheet } from '../mesh/support.ts';
import { errorOf } from '../support/state.ts';
import { LONG } from '../support/tags.ts';
import { boxCorners, boxSoup, read, solidOf, TILT } from './support.ts';

const ball = { type: 'sphere', radius: 1 };
const ground = { type: 'heightfield', heights: [0, 0, 0, 0], columns: 2, rows: 2, size: [1, 1] };
const mesh = { type: 'mesh', positions: boxSoup([1, 1, 1]) };
const compound = (...shapes: unknown[]) => ({ type: 'compound', parts: shapes.map((shape) => ({ shape })) });

function nest(levels: number, wrap: (inner: unknown) => unknown): unknown {
  return Array.from({ length: levels }).reduce(wrap, ball);
}

const loop = compound(ball);
loop.parts.push({ shape: compound(loop) });

test.each<[string, unknown]>([
  [" is 'box', but it must be an object", 'box'],
  [".type is 'cube', but it must be one of 'plane', 'sphere'", { type: 'cube' }],
  ['.radius is 0, but it must be more than 0', { ...ball, radius: 0 }],
  ['.radius is undefined, but it is required', { type: 'sphere' }],
  ['.height is not an option; the options are type, radius', { ...ball, height: 1 }],
  ['.size[2] is -1, but it must be more than 0', { type: 'box', size: [1, 1, -1] }],
  ['.height is -1, but it must not be negative', { type: 'capsule', radius: 1, height: -1 }],
  ['.height is 0, but it must be more than 0', { type: 'cylinder', radius: 1, height: 0 }],
  ['.radius is NaN, but it must be a finite number', { type: 'cylinder', radius: Number.NaN, height: 1 }],
  ['.points is undefined, but it is required', { type: 'hull', positions: mesh.positions }],
  ['.vertices is not an option', { type: 'hull', vertices: mesh.positions }],
  ['.points holds 3 points, but a hull needs at least 4', { type: 'hull', points: mesh.positions.slice(0, 3) }],
  ['.points.length is 13, but it must be a multiple of 3', { type: 'hull', points: new Float32Array(13) }],
  [
    '.points[1][2] is NaN',
    {
      type: 'hull',
      points: [
        [0, 0, 0],
        [0, 0, Number.NaN],
      ],
    },
  ],
  ['.indices[2] is 36, but the mesh has vertices 0 to 35', { ...mesh, indices: [0, 1, 36] }],
  [' has no triangle with area', { ...mesh, indices: [0, 0, 1] }],
  ['.heights.length is 4, but it must be columns × rows, which is 6', { ...ground, rows: 3 }],
  ['.heights[3] is NaN', { ...ground, heights: [0, 0, 0, Number.NaN] }],
  ['.columns is 1, but it must be a whole number, 2 or more', { ...ground, columns: 1 }],
  ['.size is [1, 1, 1], but it must be [x, z]', { ...ground, size: [1, 1, 1] }],
  ['.size is null, but it must be [x, z]', { ...ground, size: null }],
  ['.size[1] is 0, but it must be more than 0', { ...ground, size: [1, 0] }],
  ['.parts is [], but a compound needs at least one part', compound()],
  ['.parts[0].type is not an option; the options are shape, position, rotation', { type: 'compound', parts: [ball] }],
  ['.parts[0].rotation is [0, 0, 0, 0]', { type: 'compound', parts: [{ shape: ball, rotation: [0, 0, 0, 0] }] }],
  [".parts[1].shape.type is 'plane', but it must be one of 'sphere'", compound(ball, { type: 'plane' })],
  [".parts[0].shape.type is 'mesh'", compound(read(mesh).shape)],
  [".parts[0].shape.type is 'heightfield'", compound(ground)],
  ['.parts[1].shape.parts[0].shape is an object, but a compound cannot contain itself', loop],
])('addBody: shape%s', (message, shape) => {
  const error = errorOf(() => read(shape));
  expect(error.message).toContain(`addBody: shape${message}`);
  expect(error.code).toBe('invalid-argument');
});

test.each<[string, unknown]>([
  ['.radius is 1e-10, but the limit is 1e-9', { ...ball, radius: 1e-10 }],
  ['.size[0] is 10000000000000000, but the limit is 1000000000000000', { type: 'box', size: [1e16, 1, 1] }],
  ['.points has a coordinate that is -5e+29', { type: 'hull', points: boxCorners([1e30, 1, 1]) }],
  ['.points span 1e-10, but the limit is 1e-9', { type: 'hull', points: boxCorners([1e-10, 1e-10, 1e-10]) }],
  ['.positions has a coordinate that is -5e+29', { type: 'mesh', positions: boxSoup([1e30, 1, 1]) }],
  ['.positions span 1e-10', { type: 'mesh', positions: boxSoup([1e-10, 1e-10, 1e-10]) }],
  ['.points has 1000001 points, but the limit is 1000000', { type: 'hull', points: { length: 3_000_003 } }],
  [' has 1051650 points, but the limit is 1050625', { ...ground, columns: 1026, rows: 1025 }],
  ['.heights has a coordinate that is 1e+30', { ...ground, heights: [0, 0, 0, 1e30] }],
  ['.parts has 1000000000 parts, but the limit is 10000', { type: 'compound', parts: { length: 1e9 } }],
  [' has more than the limit of 10000 parts', nest(60, (inner) => compound(inner, inner))],
  [' has more than the limit of 64 levels', nest(100_000, (inner) => compound(inner))],
  [' has more than the limit of 64 levels', compound(nest(64, (inner) => read(compound(inner)).shape))],
])('past a limit: shape%s', (message, shape) => {
  const error = errorOf(() => read(shape));
  expect(error.message).toContain(`addBody: shape${message}`);
  expect(error.code).toBe('limit');
});

test('a hull with too many corners is refused before it fills the memory', LONG, () => {
  const next = randomFrom(1);
  const points = Array.from({ length: 160_000 }, () => {
    const [x, z] = [next() - 0.5, next() - 0.5];
    return [x, x * x + z * z, z];
  });
  expect(errorOf(() => read({ type: 'hull', points })).message).toContain('more than the limit of 150000 corners');
});

test('shapes at the limits are taken', () => {
  expect(read(nest(4, (inner) => compound(...Array(10).fill(inner)))).parts).toHaveLength(10_000);
  const { shape } = read({ ...ground, columns: 1025, rows: 1025, heights: new Float32Array(1025 * 1025) });
  expect('indices' in shape && shape.indices.length).toBe(6 * 1024 * 1024);
});

test('a shape that cannot be dynamic says why, and what to give', () => {
  const why = (shape: unknown): string => errorOf(() => solidOf(shape)).message;
  expect(why({ type: 'plane' })).toMatch(/plane cannot be dynamic; give type: 'static'/);
  expect(why(ground)).toMatch(/heightfield cannot be dynamic; give type: 'static'/);
  // The first two triangles are the face at x = −0.5.
  const lidless = mesh.positions.slice(6);
  for (const positions of [lidless, [...lidless, ...lidless.toReversed()]]) {
    expect(why({ ...mesh, positions })).toMatch(
      /open mesh, with 4 open edges, one of them at \(-0.5, .*'hull'.*'static'/,
    );
  }
  expect(why({ type: 'mesh', ...flat(sheet(3, 3, plane)) })).toContain('12 open edges');
  // A flat square whose two sides are cut along different diagonals.
  const square = boxCorners([1, 1, 0], [0, 0, 0], TILT).slice(0, 4);
  const indices = [0, 1, 3, 0, 3, 2, 1, 0, 2, 1, 2, 3];
  expect(why({ type: 'mesh', positions: square, indices })).toContain('encloses no volume');
});
