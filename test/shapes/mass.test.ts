import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Quat } from '../../src/math/quat.ts';
import { Vec3 } from '../../src/math/vec3.ts';
import { flat, randomFrom, sheet, type Triple, torus } from '../mesh/support.ts';
import { LONG } from '../support/tags.ts';
import { boxPoints, boxSoup, type Expected, expectSolid, read, solidOf, sumPoints, TILT } from './support.ts';

/** A solid of revolution about y, as a stack of thin discs. */
function discs(halfHeight: number, radiusAt: (y: number) => number): Expected {
  const count = 100_000;
  let [volume, along, across] = [0, 0, 0];
  for (let i = 0; i < count; i++) {
    const y = halfHeight * ((2 * i + 1) / count - 1);
    const squared = radiusAt(y) ** 2;
    const disc = (Math.PI * squared * 2 * halfHeight) / count;
    volume += disc;
    along += (disc * squared) / 2;
    across += disc * (squared / 4 + y * y);
  }
  return {
    volume,
    center: Vec3.ZERO,
    inertia: [
      [across, 0, 0],
      [0, along, 0],
      [0, 0, across],
    ],
  };
}

describe('primitives', () => {
  test('a sphere, a capsule and a cylinder weigh as stacks of discs', () => {
    const capsule = (height: number): Expected =>
      discs(0.7 + height / 2, (y) => Math.sqrt(0.49 - Math.max(0, Math.abs(y) - height / 2) ** 2));
    expectSolid(solidOf({ type: 'sphere', radius: 0.7 }), capsule(0), 1e-8);
    for (const height of [0, 0.2, 3])
      expectSolid(solidOf({ type: 'capsule', radius: 0.7, height }), capsule(height), 1e-8);
    for (const height of [0.2, 3])
      expectSolid(
        solidOf({ type: 'cylinder', radius: 0.7, height }),
        discs(height / 2, () => 0.7),
        1e-8,
      );
  });

  test('a box has exact axes, whichever side is longest', () => {
    const side = fc.constantFrom(1e-9, 1, 2, 3, 1e15);
    fc.assert(
      fc.property(fc.tuple(side, side, side), (size) => {
        const box = { type: 'box', size };
        for (const solid of [solidOf(box), solidOf({ type: 'compound', parts: [{ shape: box }] })]) {
          expectSolid(solid, { ...sumPoints(boxPoints(size)), center: Vec3.ZERO });
          for (const axis of solid.axes) expect(axis.toArray().map(Math.abs).sort()).toEqual([0, 0, 1]);
        }
      }),
    );
  });
});

describe('compounds', () => {
  test('nested boxes weigh as the sum of their points, and their leaves are placed to match', LONG, () => {
    fc.assert(
      fc.property(fc.integer().map(randomFrom), (next) => {
        const build = (depth: number): { shape: object; points: number[][] } => {
          const size: Triple = [0.1 + next(), 0.1 + next(), 0.1 + next()];
          if (depth === 0 || next() < 0.2) return { shape: { type: 'box', size }, points: boxPoints(size) };
          const points: number[][] = [];
          const parts = [0, 1, 2].map(() => {
            const inner = build(depth - 1);
            const position = [next(), next(), next()];
            const rotation = Quat.from([0, 1, 2, 3].map(() => next() - 0.5));
            points.push(...inner.points.map((p) => [...rotation.rotate(p.slice(0, 3)).add(position), p[3]]));
            return { shape: inner.shape, position, rotation };
          });
          return { shape: { type: 'compound', parts }, points };
        };
        const { shape, points } = build(3);
        expectSolid(solidOf(shape), sumPoints(points));
        const leaves = read(shape).parts.flatMap((leaf) =>
          leaf.kind === 'rounded'
            ? boxPoints(leaf.halfExtents.multiply(2).toArray(), leaf.position, leaf.rotation)
            : [],
        );
        expect(Math.max(...leaves.flat().map((value, i) => Math.abs(value - points.flat()[i])))).toBeLessThan(1e-13);
      }),
      { numRuns: 30 },
    );
  });

  test('a hull’s offset turns with its part', () => {
    const shape = { type: 'hull', points: boxSoup([1, 2, 3], [4, 0, 0]) };
    const compound = { type: 'compound', parts: [{ shape, position: [0, 1, 0], rotation: TILT }] };
    const center = TILT.rotate([4, 0, 0]).add([0, 1, 0]);
    expect(read(compound).parts[0].position.distanceTo(center)).toBeLessThan(1e-14);
    expectSolid(solidOf(compound), sumPoints(boxPoints([1, 2, 3], center, TILT)));
  });

  test('a slanted needle keeps a positive moment about its length', () => {
    const parts = [{ shape: { type: 'cylinder', radius: 1e-9, height: 1e3 }, rotation: TILT }];
    const { moments, axes } = solidOf({ type: 'compound', parts });
    expect(moments[0]).toBeGreaterThan(0);
    expect(axes[0].cross(TILT.rotate(Vec3.Y)).length()).toBeLessThan(1e-14);
  });
});

describe('closed meshes', () => {
  const meshOf = (positions: Triple[]) => solidOf({ type: 'mesh', positions });
  /** Cubes as side, centre and density. One with a negative winding is listed inside out. */
  const expectCubes = (cubes: [side: number, center: Triple, winding: number, density: number][]): void => {
    const soup = cubes.flatMap(([side, center, winding]) => {
      const cube = boxSoup([side, side, side], center);
      return winding < 0 ? cube.reverse() : cube;
    });
    const points = cubes.flatMap(([side, center, , density]) =>
      boxPoints([side, side, side], center, undefined, density),
    );
    expectSolid(meshOf(soup), sumPoints(points));
    expectSolid(meshOf(soup.toReversed()), sumPoints(points));
  };

  test('inside out, double-sided, or with repeated, reversed and flat triangles, a box weighs the same', () => {
    const soup = boxSoup([1, 2, 3], [4, 5, 6], TILT);
    const variants = [
      soup,
      soup.toReversed(),
      [...soup, ...soup],
      [...soup, ...soup.toReversed()],
      [...soup.slice(0, 6).reverse(), ...soup.slice(6), soup[0], soup[0], soup[1]],
    ];
    for (const variant of variants) expectSolid(meshOf(variant), sumPoints(boxPoints([1, 2, 3], [4, 5, 6], TILT)));
  });

  test('a torus has volume 2π²Rr² and the moments of a ring', () => {
    const volume = 4 * Math.PI ** 2;
    const [across, along] = [volume * (4 / 2 + 5 / 8), volume * (4 + 3 / 4)];
    const inertia = [
      [across, 0, 0],
      [0, across, 0],
      [0, 0, along],
    ];
    expectSolid(
      solidOf({ type: 'mesh', ...flat(sheet(200, 200, torus)) }),
      { volume, center: Vec3.ZERO, inertia },
      1e-3,
    );
  });

  test.each([1e-3, 1, 1e3])('far from the origin, at a scale of %d, no digits are lost', (scale) => {
    const size: Triple = [scale, 2 * scale, 4 * scale];
    const center: Triple = [1e6 * scale, -2e6 * scale, 3e6 * scale];
    const solid = meshOf(boxSoup(size, center));
    expectSolid(solid, { ...sumPoints(boxPoints(size)), center }, 1e-9);
    expect(solid.center.distanceTo(center)).toBeLessThan(1e-9 * scale);
  });

  test('separate pieces add, whichever way each is wound', () => {
    expectCubes([
      [1, [0, 0, 0], 1, 1],
      [1, [3, 0, 0], -1, 1],
      [2, [0, 5, 1], 1, 1],
    ]);
  });

  test('pieces that overlap count twice there, like the parts of a compound', () => {
    expectCubes([
      [4, [0, 0, 0], 1, 1],
      [1, [1, 0, 0], 1, 1],
      [1, [-2, 1, 0], -1, 1],
    ]);
  });

  test('pieces that share a corner, an edge or a face add', () => {
    for (const center of [
      [1, 1, 1],
      [1, 1, 0],
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ] as Triple[]) {
      expectCubes([
        [1, [0, 0, 0], 1, 1],
        [1, center, 1, 1],
      ]);
    }
  });

  test('a piece inside another and wound against it is a cavity, which may hold an island', () => {
    expectCubes([
      [8, [0, 0, 0], 1, 1],
      [4, [1, 0, 0], -1, -1],
      [1, [1, 1, 0], 1, 1],
      [1, [20, 0, 0], -1, 1],
    ]);
  });

  test('a piece in the hole of a torus is no cavity', () => {
    const { points, faces } = sheet(24, 12, torus);
    const ring = faces.flat().map((vertex) => points[vertex]);
    const both = meshOf([...ring, ...boxSoup([0.5, 0.5, 0.5]).reverse()]);
    expect(both.volume).toBeCloseTo(meshOf(ring).volume + 0.125, 10);
  });

  test('a sponge with 1,728 cavities', () => {
    const cavities = Array.from({ length: 1728 }, (_, i): [number, Triple, number, number] => {
      return [0.5, [(i % 12) - 5, (Math.floor(i / 12) % 12) - 5, Math.floor(i / 144) - 5], -1, -1];
    });
    expectCubes([[16, [0, 0, 0], 1, 1], ...cavities]);
  });

  test('a flat triangle that seals a T-junction keeps the mesh closed', () => {
    const [a, b, c, ...rest] = boxSoup([1, 2, 3]);
    const middle = Vec3.from(a).lerp(b, 0.5).toArray();
    expectSolid(meshOf([a, middle, c, middle, b, c, a, b, middle, ...rest]), sumPoints(boxPoints([1, 2, 3])));
  });
});
