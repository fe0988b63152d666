import { describe, test } from 'vitest';
import { bounds, subdivide } from '../../scenes/mesh.ts';
import { meshCloth } from '../../scenes/mesh-cloth.ts';
import { meshRigid } from '../../scenes/mesh-rigid.ts';
import { meshSolid } from '../../scenes/mesh-solid.ts';
import { edgeStretch } from '../../scenes/stretch.ts';
import { expect } from '../support/expect.ts';
import { run } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { build, moving } from './support.ts';

describe('a mesh as cloth', () => {
  test('the built-in skirt blows downwind without stretching', LONG, () => {
    const world = build(meshCloth(), { windSpeed: 4 });
    const [cloth] = world.cloths;
    const rest = cloth.positions.slice();
    run(world, 2);
    expect(cloth.center.x).toBeGreaterThan(0.03);
    const edges = [...cloth.indices].filter((_, corner) => corner % 3 < 2);
    expect(edgeStretch(rest, cloth.positions, edges).mean).toBeLessThan(0.05);
  });

  test('a mesh in millimetres, far from the origin, is brought to size and held by each of its pieces', () => {
    const pennant = (y) => [9000, y, 0, 9300, y, 0, 9150, y - 300, 0];
    const world = build(meshCloth({ positions: [...pennant(0), ...pennant(-500)] }), { size: 1 });
    const [cloth] = world.cloths;
    expect(bounds(cloth.positions).extent.y).toBeCloseTo(1, 5);
    expect(cloth.userData.pins).toEqual([0, 1, 3, 4]);
    run(world, 1);
    expect(bounds(cloth.positions).min.y).toBeGreaterThan(0.35);
  });

  test('a sheet that lies flat hangs by one edge', () => {
    const sheet = { positions: [0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1], indices: [0, 1, 2, 0, 2, 3] };
    expect(build(meshCloth(sheet)).cloths[0].userData.pins).toEqual([0, 1]);
  });
});

describe('a mesh as jello', () => {
  const corner = [0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1];
  const tetrahedron = { positions: corner, indices: [0, 1, 2, 0, 2, 3, 0, 3, 1, 1, 3, 2] };

  test('the built-in ring has the mass of a torus, and lands without losing volume', LONG, () => {
    const world = build(meshSolid(), { size: 0.7 });
    const [ring] = world.softBodies;
    expect(ring.mass).toBeWithin(0.02, 1050 * 2 * Math.PI ** 2 * 0.25 * 0.1 ** 2);
    const volume = ring.volume();
    run(world, 2);
    expect(bounds(ring.positions).min.y).toBeNear(0.01, 0);
    expect(ring.volume()).toBeWithin(0.03, volume);
  });

  test('a mesh in millimetres, far from the origin, is brought to size and to the height of the drop', () => {
    const shape = { ...tetrahedron, positions: corner.map((value) => 9000 + 300 * value) };
    const [body] = build(meshSolid(shape), { size: 1, height: 0.5 }).softBodies;
    expect(body.mass).toBeWithin(1e-4, 1050 / 6);
    expect(bounds(body.positions).min.y).toBeNear(1e-5, 0.5);
  });

  test('a coarse skin is split in fours, up to the limit', () => {
    expect(subdivide(tetrahedron, 255).positions.length / 9).toBe(4 * 4 ** 2);
    expect(subdivide(tetrahedron, 15)).toBe(tetrahedron);
  });
});

describe('a mesh as rigid bodies', () => {
  const sheet = { positions: [0, 0, 0, 1, 1, 0, 0, 0, 1] };

  test.each([
    ['the pawn’s hull', meshRigid(), 'convex hull'],
    ['the pawn itself', meshRigid(), 'exact triangles'],
    ['a sloping sheet', meshRigid(sheet), 'convex hull'],
  ])('%s falls, and stays above the floor', (_, scene, collider) => {
    const world = build(scene, { collider, copies: 2 });
    run(world, 4);
    for (const body of moving(world)) {
      const { positions } = body.userData.skin;
      const heights = Array.from(
        { length: positions.length / 3 },
        (_, i) => body.toWorld([...positions.slice(3 * i, 3 * i + 3)]).y,
      );
      expect(Math.min(...heights)).toBeAtLeast(-0.01);
      expect(Math.min(...heights)).toBeLessThan(0.9);
    }
  });
});
