import { describe, test } from 'vitest';
import { Vec3 } from '../../src/index.ts';
import { DIMENSIONS } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { range, run, sum } from '../support/motion.ts';
import { tank } from './tank.ts';

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  const vectorOf = (list, i) =>
    new Vec3(...list.subarray(dimensions * i, dimensions * (i + 1)), ...(dimensions === 2 ? [0] : []));
  const facesOf = ({ indices }) =>
    range(indices.length / dimensions).map((i) => [...indices.subarray(dimensions * i, dimensions * (i + 1))]);

  /** By the divergence theorem. */
  function volumeOf(mesh): number {
    const parts = facesOf(mesh).map((face) => {
      const [a, b, c = Vec3.Z] = face.map((i) => vectorOf(mesh.positions, i));
      return a.cross(b).dot(c);
    });
    return sum(parts) / (dimensions === 3 ? 6 : 2);
  }

  test("a tank's mesh has its volume, sharp corners and outward normals", () => {
    const { water, fill, area } = tank(dimensions, [0.53, 0.6, 0.3], 0.05);
    fill([0, 0, 0], [0.53, 0.325, 0.3]);
    const { positions, normals } = water.mesh;
    expect(volumeOf(water.mesh)).toBeWithin(0.02, area(0.53, 0.3) * 0.325);
    const middle = new Vec3(0.26, 0.16, dimensions === 3 ? 0.15 : 0);
    for (const i of range(positions.length / dimensions)) {
      expect(vectorOf(normals, i).length()).toBeNear(1e-5, 1);
      expect(vectorOf(normals, i).dot(vectorOf(positions, i).subtract(middle))).toBeAtLeast(0.1);
    }
  });

  test('the mesh of a splash is closed', () => {
    const { world, water, fill } = tank(dimensions, [1, 0.8, 0.3], 0.05);
    fill([0, 0, 0], [0.3, 0.7, 0.3]);
    run(world, 0.8);
    const balance = new Map();
    const count = (key, by) => balance.set(key, (balance.get(key) ?? 0) + by);
    for (const face of facesOf(water.mesh)) {
      for (const [i, a] of face.entries()) {
        const b = face[(i + 1) % dimensions];
        if (dimensions === 2) count(a, i ? 1 : -1);
        else count(`${Math.min(a, b)} ${Math.max(a, b)}`, Math.sign(b - a));
      }
    }
    expect(new Set(balance.values())).toEqual(new Set([0]));
    expect(volumeOf(water.mesh)).toBeWithin(0.15, water.volume());
  });

  test('a ray finds a ball of liquid from outside, and not from within', () => {
    const { world, water, at } = tank(dimensions, [1, 1, 1], 0.04);
    water.fill({ shape: { type: dimensions === 3 ? 'sphere' : 'circle', radius: 0.3 }, position: at(0.5, 0.5, 0.5) });
    expect(water.volume()).toBeWithin(0.01, dimensions === 3 ? (4 / 3) * Math.PI * 0.027 : Math.PI * 0.09);
    const hit = world.raycast({ origin: at(-2.5, -3.5, 0.5), direction: at(3, 4, 0) });
    expect(hit.target).toBe(water);
    expect(hit.distance).toBeNear(0.02, 4.7);
    expect(hit.normal.dot(at(-0.6, -0.8, 0))).toBeAtLeast(0.9);
    expect(world.raycast({ origin: at(0.5, 0.5, 0.5), direction: at(3, 4, 0) })).toBe(null);
  });

  test('a sleeper keeps its mesh', () => {
    const { world, water, fill } = tank(dimensions, [0.3, 0.3, 0.3], 0.05);
    fill([0, 0, 0], [0.3, 0.2, 0.3]);
    run(world, 2);
    const { mesh } = water;
    world.step();
    expect(water.mesh).toBe(mesh);
    fill([0, 0.2, 0], [0.3, 0.25, 0.3]);
    expect(volumeOf(water.mesh)).toBeWithin(0.01, 1.25 * volumeOf(mesh));
  });
});
