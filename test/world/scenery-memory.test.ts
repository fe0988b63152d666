import fc from 'fast-check';
import { buoyancy, type ShapeOptions, World, wind } from 'hookean';
import { World as PlanarWorld } from 'hookean/2d';
import { describe, test } from 'vitest';
import { contextOf } from '../hard-use/kinds.ts';
import { box, boxMesh, flatMesh, terrain } from '../support/bodies.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { range, run } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';

const MB = 1e6;

/** A plane of this height over the origin, which rises by 0.1 along x. */
const slope = (side: number, height = 0) => terrain(8, side, (x) => height + 0.1 * x);
/** The same as a mesh, which takes enough memory to stand out from that of a few bodies. */
const meshSlope = (side: number, height = 0): ShapeOptions => {
  const { positions, indices } = new World().addBody({ type: 'static', shape: slope(side, height) }).shape;
  return { type: 'mesh', positions, indices };
};
const addScenery = (world, shape: ShapeOptions, position = [0, 0, 0]) =>
  world.addBody({ type: 'static', shape, position });
const heightAt = (world, x: number, z: number) => world.raycast({ origin: [x, 9, z], direction: [0, -1, 0] })?.point.y;
const usedBytes = (world) => contextOf(world).kernel.usedBytes();
const memoryBytes = (world) => contextOf(world).kernel.memory.buffer.byteLength;

function worldWithCrate() {
  const world = new World();
  world.addBody({ shape: box(0.5), position: [0, 0.5, 0], angularVelocity: [1, 2, 3] });
  world.step();
  return world;
}

/** Points on a sphere, each of which is a corner of their hull. */
function globe(count: number): ShapeOptions {
  const points = range(count).flatMap((i) => {
    const y = (2 * i + 1) / count - 1;
    return [Math.sqrt(1 - y * y) * Math.cos(2.4 * i), y, Math.sqrt(1 - y * y) * Math.sin(2.4 * i)];
  });
  return { type: 'hull', points: points.map((coordinate) => 0.3 * coordinate) };
}

describe('a snapshot is within 1 MB of one without scenery', () => {
  campaign<[string, () => ShapeOptions[]]>(
    [
      ['a heightfield of 1025 × 1025 points', () => [slope(1025)]],
      ['200 meshes of 5,000 triangles', () => Array(200).fill(flatMesh(8, 51))],
    ],
    2,
  )('with %s, and after it has gone', (_, shapes) => {
    const world = worldWithCrate();
    const bare = world.snapshot().byteLength;
    const bodies = shapes().map((shape, i) => addScenery(world, shape, [9 * i, 0, 0]));
    world.step();
    expect(heightAt(world, 0, 3)).toBeNear(1e-6, 0);
    expect(world.snapshot().byteLength - bare).toBeAtMost(MB);
    for (const body of bodies) body.remove();
    world.step();
    expect(world.snapshot().byteLength - bare).toBeAtMost(MB);
  });

  test('with a chain of 100,000 points', () => {
    const world = new PlanarWorld();
    const bare = world.snapshot().byteLength;
    world.addBody({ type: 'static', shape: { type: 'chain', points: range(1e5).flatMap((i) => [i, i % 2]) } });
    expect(world.snapshot().byteLength - bare).toBeAtMost(MB);
  });
});

test('saving neither copies the kernel’s scenery nor makes a heightfield’s triangles', () => {
  const world = worldWithCrate();
  addScenery(world, slope(513));
  const before = process.memoryUsage().arrayBuffers;
  world.toJSON();
  // The heights, which the file needs, are 2.1 MB. The kernel has 1.8 MB, and the triangles would be 12.6 MB.
  expect(process.memoryUsage().arrayBuffers - before).toBeAtMost(3 * MB);
});

test.each([
  [257, 257],
  [2, 40_000],
  [3001, 17],
])('a heightfield of %d × %d takes little more than its heights of the world’s memory', (columns, rows) => {
  const world = worldWithCrate();
  const bare = contextOf(world).regions.size;
  addScenery(world, { type: 'heightfield', heights: new Float32Array(columns * rows), columns, rows, size: [9, 9] });
  const [region] = contextOf(world).regions;
  expect([bare, contextOf(world).regions.size]).toEqual([0, 1]);
  expect(region.bytes / (columns * rows)).toBeAtMost(Math.min(columns, rows) > 2 ? 7.2 : 10.1);
});

test('terrains of differing sizes that come and go leave memory level, whatever snapshots are kept', LONG, () => {
  const world = worldWithCrate();
  const snapshots = [];
  const comeAndGo = (side: number) => {
    const ground = addScenery(world, meshSlope(side));
    world.addParticle({ position: [0, 99, side] });
    world.step();
    snapshots.push(world.snapshot());
    ground.remove();
  };
  const bare = memoryBytes(world);
  comeAndGo(130);
  const withLargest = memoryBytes(world);
  for (const i of range(60)) comeAndGo(40 + ((37 * i) % 90));
  expect(memoryBytes(world) - withLargest).toBeAtMost(0.1 * (withLargest - bare));
});

test('the memory of a terrain that has gone serves particles', () => {
  const world = worldWithCrate();
  addScenery(world, meshSlope(321)).remove();
  const bytes = memoryBytes(world);
  for (const _ of range(10_000)) world.addParticle();
  expect(memoryBytes(world)).toBe(bytes);
});

test('neighbouring terrains that have gone leave room for one that is larger than any of them', () => {
  const world = worldWithCrate();
  const row = range(6).map((i) => addScenery(world, meshSlope(65, i)));
  const used = usedBytes(world);
  for (const i of [3, 1, 2, 4]) row[i].remove();
  addScenery(world, meshSlope(120));
  expect(usedBytes(world)).toBeAtMost(used);
});

test('a restore brings back a terrain whose memory has served other things, to the last bit', () => {
  const [world, untouched] = range(2).map(worldWithCrate);
  const [ground] = [world, untouched].map((each) => addScenery(each, slope(65)));
  const snapshot = world.snapshot();
  run(untouched, 1);
  for (const _ of range(2)) {
    ground.remove();
    addScenery(world, slope(33, 2));
    for (const _ of range(3000)) world.addParticle();
    world.step();
    world.restore(snapshot);
    expect(heightAt(world, 3, -2)).toBeNear(1e-6, 0.3);
    run(world, 1);
    expect(world.hash()).toBe(untouched.hash());
  }
});

test('a restore frees a terrain that was added since', () => {
  const world = worldWithCrate();
  const [snapshot, used] = [world.snapshot(), usedBytes(world)];
  for (const side of [33, 65, 49]) {
    addScenery(world, slope(side));
    world.restore(snapshot);
    expect([usedBytes(world), heightAt(world, 3, -2)]).toEqual([used, undefined]);
  }
});

test('a body on a static mesh moves the same whether or not a dynamic body shares that mesh', () => {
  const [alone, shared] = [false, true].map((isShared) => {
    const world = worldWithCrate();
    const { shape } = addScenery(world, boxMesh(8, 0.02, 8));
    if (isShared) world.addBody({ shape, position: [99, 0, 0] }).remove();
    run(world, 1);
    return world.hash();
  });
  expect(shared).toBe(alone);
});

/** A closed mesh of 192 triangles, which is too large to lie among the changing state. */
function barrel(): ShapeOptions {
  const { positions, indices } = new World().addBody({ shape: globe(98) }).shape;
  return { type: 'mesh', positions, indices };
}

const pick = (items, index: number) => items[index % items.length];

/** Each takes a number from 0 to 99, and picks from the world's own lists, so that another world can repeat it. */
const EDITS = {
  addTerrain: (world, n: number) => addScenery(world, slope(3 + (n >> 1), -n / 100)),
  addHull: (world, n: number) => world.addBody({ shape: globe(8 + 2 * n), position: [n / 30, 0.4, 1] }),
  addMesh: (world, n: number) =>
    world.addBody({
      shape: n % 3 ? barrel() : boxMesh(0.4),
      type: n % 2 ? 'static' : 'dynamic',
      position: [-1, 0.4, 0],
    }),
  share: (world, n: number) => world.bodies.length > 0 && addScenery(world, pick(world.bodies, n).shape, [0, -1, 0]),
  changeType(world, n: number) {
    const meshes = world.bodies.filter(({ shape }) => shape.type === 'mesh');
    if (meshes.length > 0) pick(meshes, n).type = pick(meshes, n).type === 'static' ? 'dynamic' : 'static';
  },
  remove: (world, n: number) => pick(world.bodies, n)?.remove(),
  removeAll(world) {
    for (const body of [...world.bodies]) body.remove();
  },
  addParticles: (world, n: number) => range(5 * n).map((i) => world.addParticle({ position: [i / 100, 0.3, n / 50] })),
  addFluid: (world, n: number) => world.addForce(n % 2 ? wind({ velocity: [3, 0, 0] }) : buoyancy({ level: 0.3 })),
  step: (world) => run(world, 0.05),
};

test(
  'after any edits, snapshots and restores, a world is the same as one that took only the edits that stand',
  LONG,
  () => {
    const action = fc.oneof(
      { weight: 3, arbitrary: fc.constantFrom(...Object.keys(EDITS)) },
      {
        weight: 2,
        arbitrary: fc.constantFrom('snapshot', 'snapshot', 'reuse', 'restore', 'restore', 'restore', 'save'),
      },
    );
    const outcome = (world) => {
      const used = usedBytes(world);
      run(world, 0.1);
      return [used, world.hash(), range(9).map((i) => heightAt(world, 0.9 * i - 3.5, 3.5 - 0.8 * i))];
    };
    const property = fc.property(
      fc.array(fc.tuple(action, fc.nat(99)), { minLength: 30, maxLength: 50 }),
      (actions) => {
        const world = worldWithCrate();
        let edits = [];
        const kept = [{ snapshot: world.snapshot(), edits }];
        const expectSameAsReplay = () => {
          const replay = worldWithCrate();
          for (const [name, n] of edits) EDITS[name](replay, n);
          expect(outcome(world)).toEqual(outcome(replay));
        };
        const restore = (moment) => {
          world.restore(moment.snapshot);
          edits = moment.edits;
        };
        for (const [name, n] of actions) {
          if (name === 'snapshot') kept.push({ snapshot: world.snapshot(), edits });
          else if (name === 'reuse')
            kept[n % kept.length] = { snapshot: world.snapshot(pick(kept, n).snapshot), edits };
          else if (name === 'restore') restore(pick(kept, n));
          else if (name === 'save') world.toJSON();
          else {
            EDITS[name](world, n);
            edits = [...edits, [name, n]];
          }
        }
        expectSameAsReplay();
        for (const moment of kept.reverse()) {
          restore(moment);
          expectSameAsReplay();
        }
      },
    );
    fc.assert(property, { seed: 1643, numRuns: Number(process.env.HOOKEAN_SEEDS ?? 25), endOnFailure: true });
  },
);
