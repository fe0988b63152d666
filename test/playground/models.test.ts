import { test } from 'vitest';
import { MODELS } from '../../playground/gallery/models.ts';
import { MOST_TRIANGLES, prepareModel } from '../../playground/models/prepare.ts';
import { recordBuild, replayBuild } from '../../playground/models/replay.ts';
import { triangleCount } from '../../scenes/mesh.ts';
import { meshRigid } from '../../scenes/mesh-rigid.ts';
import { octahedronObj, torusObj } from '../browser/models.ts';
import { build, moving } from '../scenes/support.ts';
import { expect } from '../support/expect.ts';

test('a coarse model is left as it is', async () => {
  const { mesh, triangles } = await prepareModel(new File([octahedronObj()], 'gem.obj'));
  expect([triangles, triangleCount(mesh), ...mesh.positions.slice(0, 3)]).toEqual([8, 8, 1, 0, 0]);
});

test('a fine model is simplified, and stays closed and keeps its volume', async () => {
  const { mesh, triangles } = await prepareModel(new File([torusObj(150)], 'ring.obj'));
  expect(triangles).toBe(45_000);
  expect(triangleCount(mesh)).toBeWithin(0.01, MOST_TRIANGLES);
  const [ring] = moving(build(meshRigid(mesh), { size: 0.7, copies: 1, collider: 'exact triangles' }));
  expect(ring.mass).toBeWithin(0.01, 1000 * 2 * Math.PI ** 2 * 0.25 * 0.1 ** 2);
});

test.each([
  ['mesh', 3],
  ['soft-mesh', 1],
])('the %s scene that is built from a worker’s record runs as one that is built in place', async (name, steps) => {
  const { mesh } = await prepareModel(new File([torusObj(16)], 'ring.obj'));
  const scene = MODELS[name].sceneWith(mesh);
  const order = { name, mesh, values: { ...scene.defaults, size: 0.7 } };
  const results = structuredClone(recordBuild(order));
  expect(results.length).toBe(steps);
  const worlds = [replayBuild(order, results).build(), scene.build(order.values)];
  expect(results).toEqual([]);
  for (const world of worlds) {
    world.cloths[0]?.cutAlong({ a: [0, 9, 0], b: [0, -9, 9], c: [0, -9, -9] });
    for (let i = 0; i < 5; i++) world.step();
  }
  expect(worlds[0].hash()).toBe(worlds[1].hash());
});
