import { World, wind } from 'hookean';
import { test } from 'vitest';
import { GARMENT_FILE, garment } from '../../scenes/benchmark-cloths.ts';
import { loadedQuads, quadEdges } from '../../scenes/quads.ts';
import { edgeStretch } from '../../scenes/stretch.ts';
import { firstCopies } from '../../scenes/welds.ts';
import { folder, load } from '../mesh/files.ts';
import { randomFrom, shuffled } from '../mesh/support.ts';
import { expect } from '../support/expect.ts';
import { g, highest, range, run } from '../support/motion.ts';
import {
  type IndexedMesh,
  irregular,
  largestShift,
  level,
  pointAt,
  pointsOf,
  triangulated,
  unindexed,
  verticesWhere,
} from '../support/sheets.ts';

type Input = { positions: number[]; indices?: number[] };

const triangles = ({ indices }: IndexedMesh) => range(indices.length / 3).map((i) => indices.slice(3 * i, 3 * i + 3));

const FLAWS: Record<string, (mesh: IndexedMesh) => Input> = {
  'a seam along every edge': unindexed,
  'repeated triangles': (mesh) => ({ ...mesh, indices: [...mesh.indices, ...mesh.indices.slice(30, 150)] }),
  'a back face for every triangle': (mesh) => ({ ...mesh, indices: [...mesh.indices, ...mesh.indices.toReversed()] }),
  'reversed triangles': (mesh) => ({
    ...mesh,
    indices: triangles(mesh).flatMap((t, i) => (i % 3 === 1 ? t.reverse() : t)),
  }),
  'triangles of no area': (mesh) => ({ ...mesh, indices: [5, 5, 5, 20, 21, 20, 0, 1, 2, ...mesh.indices] }),
  'unused vertices': ({ positions, indices }) => ({
    positions: [9, 9, 9, ...positions, 0, 70, 0],
    indices: indices.map((i) => i + 1),
  }),
  'shuffled triangles': (mesh) => unindexed({ ...mesh, indices: shuffled(triangles(mesh), randomFrom(3)).flat() }),
};

/** Swings a level sheet from one edge in a breeze, in units of which `scale` make a metre. Returns metres. */
function swing(mesh: Input, scale = 1): { mass: number; positions: number[] } {
  const world = new World({ gravity: [0, -g * scale, 0] });
  const cloth = world.addCloth({
    mesh: { ...mesh, positions: mesh.positions.map((x) => x * scale) },
    // N/m is kg/s², which has no length in it, and N·m is kg·m²/s².
    material: { density: 0.15 / scale ** 2, bend: 1e-4 * scale ** 2 },
    pins: verticesWhere(mesh.positions, ({ z }) => z === -0.5),
  });
  world.addForce(wind({ velocity: [scale, 0, 0], density: 1.225 / scale ** 3 }));
  run(world, 0.7);
  return { mass: cloth.mass, positions: [...cloth.positions].map((x) => x / scale) };
}

const CLEAN = { even: triangulated(level(1, 9)), uneven: irregular(level(1, 9), 0.3, 2) };

for (const [name, clean] of Object.entries(CLEAN)) {
  test.each(Object.keys(FLAWS))(`an ${name} mesh with %s moves as the clean one does`, (flaw) => {
    const flawed = FLAWS[flaw](clean);
    const [expected, result] = [swing(clean), swing(flawed)];
    const originals = pointsOf(clean.positions);
    const errors = pointsOf(flawed.positions).map((start, vertex) => {
      const original = originals.findIndex((point) => point.equals(start, 0));
      return pointAt(result.positions, vertex).distanceTo(original < 0 ? start : pointAt(expected.positions, original));
    });
    expect(result.mass).toBeWithin(1e-6, 0.15);
    expect(highest(errors)).toBeAtMost(1e-6);
  });

  test(`an ${name} mesh in millimetres moves as it does in metres`, () => {
    expect(largestShift(swing(clean).positions, swing(clean, 1000).positions)).toBeAtMost(0.001);
  });
}

test.runIf(folder)('a garment hangs in the wind with its seams shut and its threads at their length', () => {
  const options = garment(load(GARMENT_FILE));
  const rest = options.mesh.positions;
  const world = new World();
  const cloth = world.addCloth(options);
  world.addForce(wind({ velocity: [3, 0, 1], turbulence: 0.2 }));
  run(world, 3);
  const { positions } = cloth;
  const welded = [...firstCopies(rest)].flatMap((vertex) => pointAt(positions, vertex).toArray());
  expect(largestShift(welded, positions)).toBe(0);
  expect(largestShift(rest, positions)).toBeAtLeast(0.05);
  expect(edgeStretch(rest, positions, quadEdges(loadedQuads(rest))).mean).toBeAtMost(0.01);
});
