import fc from 'fast-check';
import { expect, test } from 'vitest';
import { weld } from '../../src/mesh/weld.ts';
import { LONG } from '../support/tags.ts';
import { randomFrom, type Triple } from './support.ts';

function weldAll(points: Triple[], tolerance: number): number[] {
  return [...weld(new Float64Array(points.flat()), Uint32Array.from(points.keys()), tolerance)];
}

function bruteForce(points: Triple[], tolerance: number): number[] {
  const groups = points.map(() => -1);
  for (const seed of points.keys()) {
    if (groups[seed] >= 0) continue;
    groups[seed] = seed;
    const reached = [seed];
    for (const from of reached) {
      const [x, y, z] = points[from];
      for (const [to, p] of points.entries()) {
        if (groups[to] >= 0 || Math.sqrt((p[0] - x) ** 2 + (p[1] - y) ** 2 + (p[2] - z) ** 2) > tolerance) continue;
        groups[to] = seed;
        reached.push(to);
      }
    }
  }
  return groups;
}

test('groups match brute force, from scattered points to tight crowds', LONG, () => {
  const spread = fc.constantFrom(0, 1e-16, 0.01, 0.1, 1);
  const tolerance = fc.constantFrom(0.005, 0.05, 0.1, 0.25, 0.3);
  fc.assert(
    fc.property(fc.nat(), fc.integer({ min: 1, max: 40 }), spread, tolerance, (seed, crowds, width, reach) => {
      const random = randomFrom(seed);
      // Centres on a lattice put pairs exactly on the splitting planes, and exactly one tolerance apart.
      const centres = Array.from({ length: crowds }, () => [0, 0, 0].map(() => Math.floor(5 * random()) / 4));
      const points = Array.from(
        { length: 500 },
        (_, i) => centres[i % crowds].map((c) => c + width * random()) as Triple,
      );
      expect(weldAll(points, reach)).toEqual(bruteForce(points, reach));
    }),
    { seed: 1678, numRuns: 200 },
  );
});

test('vertices that are not listed bridge nothing', () => {
  expect([...weld(new Float64Array([0, 0, 0, 1, 0, 0, 2, 0, 0]), new Uint32Array([0, 2]), 1.5)]).toEqual([0, 1, 2]);
});

// Comparing every pair would take 10¹⁰ steps, and time out.
test.each([
  ['coincide', 0, 0, 1],
  ['fill a few tolerances', 4, 0, 1],
  ['form two crowds just out of reach', 0.3, 1.301, 2],
])('200,000 vertices that %s weld quickly', { timeout: 10_000 }, (_, width, offset, groups) => {
  const random = randomFrom(1);
  const points = Array.from(
    { length: 200_000 },
    (_, i): Triple => [width * random() + (i % 2) * offset, width * random(), width * random()],
  );
  expect(new Set(weldAll(points, 1)).size).toBe(groups);
});
