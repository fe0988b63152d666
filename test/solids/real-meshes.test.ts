import { type Deformable, World } from 'hookean';
import { describe, test } from 'vitest';
import { longestSide } from '../../scenes/mesh.ts';
import { firstCopies } from '../../scenes/welds.ts';
import { folder, readMesh, VOLUMES } from '../mesh/files.ts';
import { expect } from '../support/expect.ts';
import { highest, lowest, run } from '../support/motion.ts';
import { largestShift, pointAt, pointsOf } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';
import { expectRefusal } from '../support/state.ts';
import { LONG } from '../support/tags.ts';
import { solid } from './support.ts';

/** Scaled to 1 m, with its lowest point at y = 0. */
async function read(file: string): Promise<{ positions: number[]; scale: number }> {
  const positions = await readMesh(file);
  const scale = 1 / longestSide(positions);
  const bottom = lowest(pointsOf(positions).map(({ y }) => y));
  return { positions: [...positions].map((x, at) => scale * (at % 3 === 1 ? x - bottom : x)), scale };
}

function widestSeam(given: number[], { positions }: Deformable): number {
  return largestShift(
    [...firstCopies(given)].flatMap((vertex) => pointAt(positions, vertex).toArray()),
    positions,
  );
}

describe.runIf(folder).each(Object.entries(VOLUMES))('%s', (file, volume) => {
  test('as a soft body', LONG, async () => {
    const { positions, scale } = await read(file);
    const world = new World();
    addFloor(world);
    const options = { mesh: { positions }, position: [0, 0.05, 0], material: solid(400, 1e5, 0.3), damping: 3 };
    if (volume === 0) {
      expectRefusal(() => world.addSoftBody(options), 'invalid-argument', 'encloses no volume: it is open along');
      return;
    }
    const body = world.addSoftBody({ ...options, selfCollision: false });
    const atRest = body.volume();
    if (volume) expect(body.mass).toBeWithin(0.005, 400 * volume * scale ** 3);
    run(world, 1);
    expect(widestSeam(positions, body)).toBe(0);
    expect(body.volume()).toBeWithin(0.03, atRest);
    expect(lowest(pointsOf(body.positions).map(({ y }) => y))).toBeNear(0.015, 0);
  });

  test('as cloth', LONG, async () => {
    const { positions } = await read(file);
    const world = new World();
    addFloor(world);
    const cloth = world.addCloth({ mesh: { positions }, selfCollision: false });
    run(world, 0.4);
    expect(widestSeam(positions, cloth)).toBe(0);
    expect(lowest(pointsOf(cloth.positions).map(({ y }) => y))).toBeNear(0.01, 0);
  });

  test('as a collider', async () => {
    const { positions, scale } = await read(file);
    const world = new World();
    addFloor(world, { shape: { type: 'mesh', positions } });
    const points = pointsOf(positions);
    const height = highest(points.map(({ y }) => y));
    const plate = world.addBody({ shape: { type: 'box', size: [3, 0.1, 3] }, position: [0, height + 0.06, 0] });
    run(world, 0.1);
    expect(plate.position.y).toBeNear(0.01, height + 0.05);
    if (volume)
      expect(world.addBody({ shape: { type: 'mesh', positions }, density: 400 }).mass).toBeWithin(
        1e-3,
        400 * volume * scale ** 3,
      );
  });
});
