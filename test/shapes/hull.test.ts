import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Quat } from '../../src/math/quat.ts';
import { Vec3 } from '../../src/math/vec3.ts';
import { hullOf } from '../../src/shapes/geometry.ts';
import { randomFrom, shuffled, type Triple, triples, volume, windingConflicts } from '../mesh/support.ts';
import { errorOf } from '../support/state.ts';
import { LONG } from '../support/tags.ts';
import {
  boxCorners,
  boxPoints,
  boxSoup,
  checkHull,
  expectSolid,
  facesOf,
  hullPart,
  read,
  solidOf,
  sumPoints,
  TILT,
} from './support.ts';

const RUNS = { numRuns: Number(process.env.HOOKEAN_RUNS ?? 100) };
const random = fc.integer().map(randomFrom);

/** Turns and moves points, perhaps rounds them to f32, and shuffles them. */
const placement = fc
  .tuple(fc.integer(), fc.boolean(), fc.boolean(), fc.constantFrom(1e-3, 1, 1e3), fc.constantFrom(0, 1, 10))
  .map(([seed, isTurned, isSingle, scale, away]) => (points: Triple[]): Triple[] => {
    const next = randomFrom(seed);
    const turn = isTurned ? Quat.from([0, 1, 2, 3].map(() => next() - 0.5)).normalize() : Quat.IDENTITY;
    const shift = [0, 1, 2].map(() => away * (next() - 0.5));
    const placed = points.map((point) => turn.rotate(point).add(shift).multiply(scale).toArray());
    return shuffled(isSingle ? (placed.map((point) => point.map(Math.fround)) as Triple[]) : placed, next);
  });

function grid(counts: number[], size: number[]): Triple[] {
  const steps = counts.map((count, axis) => Array.from({ length: count }, (_, i) => (size[axis] * i) / (count - 1)));
  return steps[0].flatMap((x) => steps[1].flatMap((y) => steps[2].map((z): Triple => [x, y, z])));
}

function ring(count: number, y: number, radius = 1): Triple[] {
  const angles = Array.from({ length: count }, (_, i) => (2 * Math.PI * i) / count);
  return angles.map((angle) => [radius * Math.cos(angle), y, radius * Math.sin(angle)]);
}

function onSphere(count: number, next: () => number): Triple[] {
  return Array.from({ length: count }, () => {
    const [y, angle] = [2 * next() - 1, 2 * Math.PI * next()];
    return [Math.sqrt(1 - y * y) * Math.cos(angle), y, Math.sqrt(1 - y * y) * Math.sin(angle)];
  });
}

function sidesOf(points: Triple[], share?: number): number[] {
  return facesOf(checkHull(points, share))
    .map((face) => face.length)
    .sort((a, b) => a - b);
}

describe('a hull holds its points, with flat and convex faces', () => {
  const count = fc.integer({ min: 2, max: 9 });

  test('a grid of points makes six quads', () => {
    fc.assert(
      fc.property(fc.tuple(count, count, count), placement, (counts, place) => {
        expect(sidesOf(place(grid(counts, [1, 2, 0.7])))).toEqual([4, 4, 4, 4, 4, 4]);
      }),
      RUNS,
    );
  });

  test('thin slabs and needles make six quads', () => {
    const size = fc.constantFrom([1, 1e-2, 1], [1, 1e-3, 1], [1, 1e-4, 1], [1e-3, 1, 1e-3]);
    fc.assert(
      fc.property(fc.tuple(count, count), size, placement, ([x, z], size, place) => {
        expect(sidesOf(place(grid([x, 2, z], size)), 1e-5)).toEqual([4, 4, 4, 4, 4, 4]);
      }),
      RUNS,
    );
  });

  test('copies of a corner that differ by rounding are one corner', () => {
    const tips = [Vec3.X, Vec3.Y, Vec3.Z].flatMap((axis) => [axis, axis.negate()]);
    fc.assert(
      fc.property(count, random, fc.constantFrom(0, 1e-15, 1e-7), placement, (copies, next, noise, place) => {
        const copy = (tip: Vec3): Triple => tip.addScaled([next(), next(), next()], noise).toArray();
        const points = tips.flatMap((tip) => Array.from({ length: copies }, () => copy(tip)));
        expect(sidesOf(place(points))).toEqual(Array(8).fill(3));
      }),
      RUNS,
    );
  });

  test('a prism has two caps and a quad for each side', () => {
    fc.assert(
      fc.property(fc.integer({ min: 4, max: 128 }), placement, (sides, place) => {
        const points = [0, 0.5, 1].flatMap((y) => [...ring(sides, y), ...ring(sides, y, 0.5), ...ring(1, y, 0)]);
        expect(sidesOf(place(points))).toEqual([...Array(sides).fill(4), sides, sides]);
      }),
      RUNS,
    );
  });

  test('clouds, on a coarse lattice or not', () => {
    const coordinate = fc.oneof(fc.integer({ min: -2, max: 2 }), fc.double({ min: -2, max: 2, noNaN: true }));
    const cloud = fc.array(fc.tuple(coordinate, coordinate, coordinate), { maxLength: 80, size: 'max' });
    fc.assert(
      fc.property(cloud, placement, (points, place) => {
        checkHull(place([...points, [0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]));
      }),
      RUNS,
    );
  });

  test('a box whose faces are rough at any scale', () => {
    fc.assert(
      fc.property(count, fc.integer({ min: -16, max: -6 }), random, placement, (side, power, next, place) => {
        const points = grid([side, side, side], [1, 1, 1]);
        checkHull(place(points.map((p) => p.map((x) => x + 10 ** (power / 2) * next()) as Triple)), 1e-5);
      }),
      RUNS,
    );
  });

  test('a lens with a knife edge', () => {
    fc.assert(
      fc.property(fc.constantFrom(1e-1, 1e-3, 1e-4), random, placement, (height, next, place) => {
        checkHull(place(onSphere(200, next).map(([x, y, z]) => [x, y * height, z])), 2e-5);
      }),
      RUNS,
    );
  });

  test('100,000 points on a sphere', LONG, () => {
    const hull = checkHull(onSphere(100_000, randomFrom(1)), 4e-6, 500);
    expect(hull.thickness).toBeGreaterThan(0.999);
  });

  test('a cone and a cylinder with 30,000 points to a rim', LONG, () => {
    checkHull([...ring(30_000, 0), [0, 1, 0]], 4e-6, 10);
    checkHull([...ring(30_000, 0), ...ring(30_000, 1)], 4e-6, 10);
  });
});

describe('on whole points, of which many share a plane or a line', () => {
  const whole = fc.integer({ min: 0, max: 4 });
  const cloud = fc.array(fc.tuple(whole, whole, whole), { maxLength: 16, size: 'max' });

  /** The planes through three points that have none beyond them, each as the points that lie on it. */
  function supportingPlanes(points: Vec3[]): Vec3[][] {
    const planes = new Map<string, Vec3[]>();
    for (const a of points) {
      for (const b of points) {
        for (const c of points) {
          const normal = b.subtract(a).cross(c.subtract(a));
          const heights = points.map((point) => point.subtract(a).dot(normal));
          if (normal.length() === 0 || heights.some((height) => height > 0)) continue;
          const held = points.filter((_, i) => heights[i] === 0);
          planes.set(held.join(), held);
        }
      }
    }
    return [...planes.values()];
  }

  test('the faces and corners are those that trying every plane finds', () => {
    fc.assert(
      fc.property(cloud, random, (given, next) => {
        const listed = shuffled<Triple>([...given, [1, 1, 1], [2, 1, 1], [1, 2, 1], [1, 1, 2]], next);
        const points = [...new Map(listed.map((point) => [point.join(), Vec3.from(point)])).values()];
        const planes = supportingPlanes(points);
        const corners = points.filter((point) => planes.filter((plane) => plane.includes(point)).length >= 3);
        const geometry = read({ type: 'hull', points: listed });
        const found = 'positions' in geometry.shape ? triples(geometry.shape.positions) : [];
        expect(found.map(String).sort()).toEqual(corners.map((corner) => String(corner.toArray())).sort());
        expect(facesOf(hullPart(geometry).hull)).toHaveLength(planes.length);
      }),
      { numRuns: 40, seed: 1 },
    );
  });
});

test('a hull is the same whatever was found or refused before it', () => {
  const next = randomFrom(3);
  const points = [...onSphere(60, next), ...grid([3, 3, 3], [1, 1, 1])];
  const first = read({ type: 'hull', points });
  read({ type: 'hull', points: onSphere(90, next) });
  errorOf(() => read({ type: 'hull', points: grid([4, 2, 4], [1, 0, 1]) }));
  expect(read({ type: 'hull', points })).toEqual(first);
  read({ type: 'hull', points: onSphere(6000, next) });
  expect(read({ type: 'hull', points })).toEqual(first);
});

test('a box along the axes keeps exact corners and planes, about its centroid', () => {
  const { hull, position } = hullPart(read({ type: 'hull', points: boxCorners([2, 4, 6], [10, 20, 30]).flat() }));
  expect(position).toEqual(new Vec3(10, 20, 30));
  expect(triples(hull.vertices)).toEqual(boxCorners([2, 4, 6]));
  const planes = facesOf(hull).map((_, face) => hull.planes.subarray(4 * face, 4 * face + 4).join(' '));
  expect(planes.sort()).toEqual(['-1 0 0 1', '0 -1 0 2', '0 0 -1 3', '0 0 1 3', '0 1 0 2', '1 0 0 1']);
  expect(hull.thickness).toBe(1);
});

test('the triangles to draw face outwards, in the frame of the points', () => {
  const points = boxCorners([1, 2, 3], [5, 0, 0], TILT);
  const { shape } = read({ type: 'hull', points });
  if (shape.type !== 'hull') throw new Error(shape.type);
  expect(triples(shape.positions)).toEqual(points);
  expect(volume(shape.positions, shape.indices)).toBeCloseTo(6, 12);
  expect(windingConflicts(shape.indices)).toBe(0);
});

test.each([1e-8, 1e-3, 1, 1e14])('a hull of size %d weighs as the box that it is', (scale) => {
  const box = [[scale, 2 * scale, 3 * scale], [scale, 0, -scale], TILT] as [Triple, Triple, Quat];
  expectSolid(solidOf({ type: 'hull', points: boxCorners(...box) }), sumPoints(boxPoints(...box)));
});

test('the corner of a cube has volume 1/6, moments 1/80 and products 1/480', () => {
  const inertia = [0, 1, 2].map((i) => [0, 1, 2].map((j) => (i === j ? 1 / 80 : 1 / 480)));
  const solid = solidOf({ type: 'hull', points: [Vec3.ZERO, Vec3.X, Vec3.Y, Vec3.Z] });
  expectSolid(solid, { volume: 1 / 6, center: [0.25, 0.25, 0.25], inertia });
});

test('the hull of a mesh spans its pieces in the same frame, and is made once', () => {
  const mesh = read({ type: 'mesh', positions: [...boxSoup([1, 1, 1], [2, 0, 0]), ...boxSoup([1, 1, 1], [6, 0, 0])] });
  expect(hullOf(mesh)).toBe(hullOf(mesh));
  expect(hullPart(hullOf(mesh)).position.distanceTo([4, 0, 0])).toBeLessThan(1e-14);
  expect(triples(hullPart(hullOf(mesh)).hull.vertices)).toHaveLength(8);
  expect(hullOf(mesh).solid?.volume).toBeCloseTo(5, 12);
});

test('points in a plane or on a line are refused however they are placed', () => {
  fc.assert(
    fc.property(placement, (place) => {
      const message = (size: number[]): string =>
        errorOf(() => read({ type: 'hull', points: place(grid([4, 2, 4], size)) })).message;
      expect(message([1, 0, 1])).toContain('addBody: shape.points lie in one plane');
      expect(message([1, 0, 0])).toContain('addBody: shape.points lie on one line');
      expect(message([0, 0, 0])).toContain('addBody: shape.points are all at one place');
    }),
    RUNS,
  );
});
