import { describe, test } from 'vitest';
import { campaign } from '../support/campaign.ts';
import { thingsOf } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { level } from '../support/sheets.ts';
import { expectRefusal } from '../support/state.ts';
import { LONG } from '../support/tags.ts';
import { type Any, contextOf, cubeMesh, emptyWorld, flooredWorld, KINDS, SPACES, sceneOf, stateOf } from './kinds.ts';
import { optionsOf } from './members.ts';
import { withRoom } from './room.ts';

const MOST_ITEMS = 2 ** 24;

/** They claim a size, and have nothing to read. */
const VAST = { length: 3e12 };
const VAST_LIST = { length: MOST_ITEMS + 1, [Symbol.iterator]: () => expect.unreachable('It was read') };

describe.each(SPACES)('in $name', (space) => {
  const { at, box, engine } = space;
  const scenery = (shape: object) => (world: Any) => world.addBody({ type: 'static', shape });
  const line = { from: at(), to: at(1) };
  const grid = { u: [1, 0], v: [0, 1], columns: 1e5, rows: 1e5 };
  const leaf = emptyWorld(space).addBody({ shape: box(1) }).shape;
  const nest = (depth: number, width: number) =>
    range(depth).reduce((shape) => ({ type: 'compound', parts: range(width).map(() => ({ shape })) }), leaf);
  const shared: [string, (world: Any) => unknown][] = [
    ['substeps', (world) => Object.assign(world, { substeps: 1e12 })],
    ['maxSteps', (world) => Object.assign(world, { maxSteps: 1e12 })],
    ['segments', (world) => world.addRope({ ...line, segments: 1e9 })],
    ['length', (world) => world.addRope({ ...line, to: at(1e30) })],
    ['size', scenery(box(1e30))],
    ['parts', scenery({ type: 'compound', parts: VAST })],
    ['parts', scenery(nest(2, 101))],
    ['levels', scenery(nest(1000, 1))],
    ['capacity', (world) => world.addEmitter({ capacity: 1e9 })],
    ['rate × lifetime', (world) => world.addEmitter({ rate: 1e9 })],
    ['burst', (world) => world.emitters[0].burst(1e9)],
    ['cells along', (world) => world.addLiquid({ bounds: { min: at(), max: at(1e6, 1e6, 1e6) }, cellSize: 1 })],
    ['cells along', (world) => world.addLiquid({ bounds: { min: at(), max: at(1, 1, 1) }, cellSize: 1e-30 })],
    ['particles', (world) => world.liquids[0].fill({ shape: box(1e4) })],
    ['radius', (world) => world.liquids[0].addSource({ position: at(), radius: 1e9 })],
    ['maxSpeed', (world) => world.explode({ impulse: 1, radius: 1, maxSpeed: 1e9 })],
    ['pins', (world) => world.addRope({ ...line, pins: VAST_LIST })],
    ['on', (world) => world.addForce(engine.drag(), { on: VAST_LIST })],
    ['ignore', (world) => world.overlap({ shape: box(1), ignore: VAST_LIST })],
  ];
  const own: typeof shared =
    space.dimensions === 3
      ? [
          [
            'cells in the bounds',
            (world) => world.addLiquid({ bounds: { min: at(), max: at(4, 4, 4) }, cellSize: 0.001 }),
          ],
          ['grid.columns', (world) => world.addCloth({ grid: level(1, 1e6) })],
          ['columns × rows', (world) => world.addCloth({ grid: level(1, 1e5) })],
          ['mesh', (world) => world.addCloth({ mesh: { positions: VAST } })],
          ['mesh', (world) => world.addCloth({ mesh: { ...cubeMesh(1), indices: VAST }, pressure: 1 })],
          ['mesh', (world) => world.addSoftBody({ mesh: { positions: VAST } })],
          ['cells', (world) => world.addSoftBody({ box: { size: 1, cells: 1e4 } })],
          ['resolution', (world) => world.addSoftBody({ mesh: cubeMesh(1), resolution: 1e6 })],
          ['triangles', scenery({ type: 'mesh', ...cubeMesh(1), indices: VAST })],
          ['points', scenery({ type: 'hull', points: VAST })],
          ['columns', scenery({ type: 'heightfield', heights: VAST, columns: 1e6, rows: 1e6, size: [1, 1] })],
        ]
      : [
          ['points', scenery({ type: 'polygon', points: VAST })],
          ['points', scenery({ type: 'chain', points: VAST })],
          ['cells', (world) => world.addSoftBody({ shape: box(1), cells: 1e9 })],
          ['particles', (world) => world.addSpringMesh({ grid })],
          ['positions', (world) => world.addSpringMesh({ mesh: { positions: VAST, edges: [] } })],
          ['edges', (world) => world.addSpringMesh({ mesh: { positions: [0, 0], edges: VAST_LIST } })],
        ];

  test.each([...shared, ...own])('a size past its limit is refused as %s, before memory is taken', (named, call) => {
    const world = flooredWorld(space);
    world.addEmitter();
    world.addLiquid({ bounds: { min: at(), max: at(40, 40, 0.5) }, cellSize: 0.02 }).fill({ shape: box(0.1) });
    const { kernel } = contextOf(world);
    const [before, bytes] = [stateOf(world), kernel.usedBytes()];
    const { external } = process.memoryUsage();
    expectRefusal(() => call(world), 'limit', named);
    expect(process.memoryUsage().external - external).toBeAtMost(1e5);
    expect([stateOf(world), kernel.usedBytes()]).toEqual([before, bytes]);
  });

  test('a world that has all the surfaces that it may have takes those, and no new one', () => {
    const world = flooredWorld(space);
    const [floor] = world.bodies;
    floor.surface = 'felt';
    contextOf(world).surfaceNames.length = MOST_ITEMS + 1;
    const before = stateOf(world);
    for (const kind of KINDS.filter((other) => other.space === space && /matter|emitter/.test(other.role))) {
      expectRefusal(() => kind.prepare(world, 0, 1)({ surface: 'ice' }), 'limit', `${MOST_ITEMS}`);
    }
    expectRefusal(() => world.setContact('felt', 'ice', {}), 'limit', 'surface');
    expect(stateOf(world)).toBe(before);
    expect(world.addParticle({ surface: 'felt' }).surface).toBe('felt');
  });
});

test('an event takes a million listeners, and calls each once', LONG, () => {
  const world = flooredWorld(SPACES[0]);
  let calls = 0;
  const listener = () => calls++;
  for (let i = 0; i < 1e6; i++) world.on('contact', listener);
  expectRefusal(() => world.on('contact', listener), 'limit', 'listeners is 1000001, but the limit is 1000000');
  world.addParticle({ radius: 0.1, position: [0, 0.1, 0] });
  world.step();
  expect(calls).toBe(1e6);
});

test.each(KINDS)('no option of a $name takes a number past 10⁵⁰', (kind) => {
  const { world, add } = sceneOf(kind);
  const before = stateOf(world);
  // A direction has no size.
  for (const option of optionsOf(add).filter((name) => name !== 'axis' && name !== 'oneWay')) {
    for (const value of [1e51, kind.space.at(1e51)]) expect(() => add({ [option]: value }), option).toThrow(option);
  }
  expect(stateOf(world)).toBe(before);
});

// A liquid is added and filled by two calls, which test/liquids/memory.test.ts tries one at a time.
campaign(
  KINDS.filter(({ role }) => role !== 'liquid'),
  11,
)('wherever memory runs out while a $name is added, it is refused and leaves nothing', (kind) => {
  const world = flooredWorld(kind.space);
  const add = kind.prepare(world, 0, 0.2);
  const needs = thingsOf(world);
  const snapshot = world.snapshot();
  const sequel = () => {
    world.step();
    const state = stateOf(world);
    for (const thing of needs) thing.remove();
    world.addBody({ shape: kind.space.ball(0.1) });
    world.step();
    return [state, stateOf(world), contextOf(world).shapes.size];
  };
  const expected = sequel();
  for (let bytes = 0; ; bytes += 16 * Math.ceil((bytes + 1) / 100)) {
    world.restore(snapshot);
    try {
      withRoom(world, bytes, add);
      expect(bytes).toBeAtLeast(16);
      return;
    } catch (error) {
      expect([error.code, error.message], `${bytes} bytes`).toEqual(['limit', expect.stringContaining('2 GB')]);
    }
    expect(sequel(), `${bytes} bytes`).toEqual(expected);
  }
});
