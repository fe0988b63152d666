// Filters, all the hits of a ray, and the margin of a cast, in 3D and 2D.
import { Vec3 } from 'hookean';
import { describe, test } from 'vitest';
import { randomFrom } from '../mesh/support.ts';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { Dice } from './specimens.ts';
import { inSpace, worldFor } from './support.ts';

describe.each(['3D', '2D'])('in %s', (dimension) => {
  const isPlanar = dimension === '2D';
  const dice = new Dice(randomFrom(5), isPlanar);
  const v = (x, y = 0, z = 0) => dice.vector(new Vec3(x, y, z));
  const ball = (radius) => ({ type: isPlanar ? 'circle' : 'sphere', radius });
  const box = (x, y = x, z = x) => ({ type: 'box', size: v(x, y, z) });

  /** One of each kind along x, made in no order. Each begins 0.5 before a multiple of 2. */
  function row() {
    const world = worldFor(dice);
    const soft = world.addSoftBody({
      ...(isPlanar ? { shape: box(1) } : { box: { size: 1, cells: 2 } }),
      position: v(6),
    });
    const crate = world.addBody({ shape: box(1), position: v(8) });
    const rope = world.addRope({ from: v(3.55, -1), to: v(3.55, 1), segments: 4, radius: 0.05 });
    const wall = world.addBody({ type: 'static', shape: box(1), position: v(10) });
    const bead = world.addParticle({ position: v(2), radius: 0.5 });
    return { world, things: [bead, rope, soft, crate, wall] };
  }

  const QUERIES = {
    raycast: (world, more) => world.raycast({ origin: v(0), direction: v(1), ...more })?.target,
    raycastAll: (world, more) => world.raycastAll({ origin: v(0), direction: v(1), ...more })[0]?.target,
    shapecast: (world, more) => world.shapecast({ shape: box(0.2), direction: v(1), ...more })?.target,
    closestPoint: (world, more) => world.closestPoint({ point: v(0), ...more })?.target,
    overlap: (world, more) => world.overlap({ shape: box(30), ...more })[0],
  };

  test('a ray through joints, edges and corners meets each solid once, nearest first', () => {
    const { world, things } = row();
    const hits = world.raycastAll({ origin: v(0), direction: v(1) });
    expect(hits.map(({ target }) => target.id)).toEqual(things.map(({ id }) => id));
    for (const [i, hit] of hits.entries()) expect(hit.distance).toBeNear(1e-6, 1.5 + 2 * i);
    expect(world.raycastAll({ origin: v(0), direction: v(1), maxDistance: 6 })).toHaveLength(3);
    expect(world.raycastAll({ origin: v(0), direction: v(-1) })).toEqual([]);
  });

  test('parts that touch or overlap are entered once, and those apart each in turn', () => {
    const world = worldFor(dice);
    world.addBody({
      shape: { type: 'compound', parts: [6, 1, 2, 2.5, 4].map((x) => ({ shape: box(1), position: v(x) })) },
    });
    const hits = world.raycastAll({ origin: v(0), direction: v(1) });
    expect(hits.map(({ part }) => part)).toEqual([1, 4, 0]);
    for (const [i, distance] of [0.5, 3.5, 5.5].entries()) expect(hits[i].distance).toBeNear(1e-6, distance);
  });

  test('a surface is hit at each crossing, and once where its triangles meet', () => {
    const world = worldFor(dice);
    const heights = range(63).map((i) => (i % 21) % 2);
    const shape = isPlanar
      ? { type: 'chain', points: range(21).map((i) => [i - 10, heights[i]]) }
      : { type: 'heightfield', heights, columns: 21, rows: 3, size: [20, 2] };
    world.addBody({ type: 'static', shape });
    const distances = world.raycastAll({ origin: v(-11, 0.5), direction: v(1) }).map(({ distance }) => distance);
    expect(distances).toHaveLength(20);
    for (const [i, distance] of distances.entries()) expect(distance).toBeNear(1e-6, 1.5 + i);
    expect(world.raycastAll({ origin: v(0, 5), direction: v(0, -1) })).toHaveLength(1);
  });

  describe.each(Object.entries(QUERIES))('the filter of %s', (name, ask) => {
    test('picks out any kind of thing', () => {
      const { world, things } = row();
      for (const thing of things) expect(ask(world, { filter: (target) => target === thing }) === thing).toBe(true);
      expect(ask(world, { filter: () => false })).toBeUndefined();
      expect(() => ask(world, { filter: true })).toThrow(`${name}: filter is true, but it must be a function`);
    });

    test('is not asked about what is ignored, and may read the world', () => {
      const { world, things } = row();
      const filter = (target) => {
        expect(target === things[0]).toBe(false);
        return things[2].positions.length > 0 && (target.center ?? target.position).x > 9;
      };
      expect(ask(world, { filter, ignore: [things[0]] }) === things[4]).toBe(true);
    });

    test('leaves the world as it was if it throws, or tries to change, step or query it', () => {
      const { world, things } = row();
      const [hash, usual, snapshot] = [world.hash(), ask(world, {}), world.snapshot()];
      const misuses = [
        (target) => target.remove(),
        () => (things[3].position = v(1)),
        () => things[1].moveVertex(0, v(1)),
        () => world.addParticle(),
        () => world.step(),
        () => world.restore(snapshot),
        ...Object.values(QUERIES).map((other) => () => other(world, { filter: () => true })),
      ];
      for (const filter of misuses)
        expect(() => ask(world, { filter })).toThrow(
          expect.objectContaining({ code: 'busy', message: expect.stringContaining('a filter') }),
        );
      expect(() => ask(world, { filter: () => JSON.parse('{') })).toThrow(SyntaxError);
      expect([world.hash(), ask(world, {}) === usual]).toEqual([hash, true]);
      world.step();
    });
  });

  test('a filter hears nothing of far things', () => {
    const { world } = row();
    const asked = [];
    const filter = (target) => asked.push(target.kind);
    world.overlap({ shape: ball(1), position: v(4, 9), filter });
    world.shapecast({ shape: ball(1), position: v(0, 9), direction: v(1), margin: 1, filter });
    expect(asked).toEqual([]);
  });

  const FLOORS = {
    plane: () => [{ shape: isPlanar ? { type: 'plane', normal: [0, 1] } : { type: 'plane' }, at: Vec3.ZERO }],
    tiles: (s) => range(14).map((i) => ({ shape: box(s), at: new Vec3((i - 2) * s, -s / 2, 0) })),
    triangles: (s) => [
      {
        shape: isPlanar
          ? { type: 'chain', points: range(25).map((i) => [(i - 12) * s, 0]) }
          : { type: 'heightfield', heights: new Float32Array(75), columns: 25, rows: 3, size: [24 * s, 4 * s] },
        at: Vec3.ZERO,
      },
    ],
  };
  const PROBES = {
    ball: (s) => ball(s / 2),
    box: (s) => box(s),
    capsule: (s) => ({ type: 'capsule', radius: s / 4, height: s / 2 }),
    ...(!isPlanar && { cylinder: (s) => ({ type: 'cylinder', radius: s / 3, height: s }) }),
  };
  const HALF_WIDTHS = { ball: 1 / 2, box: 1 / 2, capsule: 1 / 4, cylinder: 1 / 3 };

  test.each(Object.keys(FLOORS).flatMap((floor) => Object.keys(PROBES).map((probe) => [probe, floor])))(
    'a %s stops its margin short of %s, and from there or nearer slides on to a wall',
    (probe, floor) => {
      for (const s of [0.01, 1, 1, 100]) {
        const [world, turn, margin] = [worldFor(dice), dice.rotation(), s * dice.magnitude(-3, -0.7)];
        const add = ({ shape, at }) => world.addBody({ type: 'static', shape, ...dice.pose(turn.rotate(at), turn) });
        FLOORS[floor](s).forEach(add);
        const wall = add({ shape: box(s, 4 * s, 4 * s), at: new Vec3(9.5 * s, 0, 0) });
        const cast = (from: Vec3, x: number, y: number) =>
          world.shapecast({
            shape: PROBES[probe](s),
            ...dice.pose(turn.rotate(from), turn),
            direction: dice.vector(turn.rotate([x, y, 0])),
            margin,
          });
        const landing = cast(new Vec3(-s, 2.5 * s, 0), 1, -2);
        expect(landing.distance).toBeNear(1e-5 * s, ((2 * s - margin) * Math.sqrt(5)) / 2);
        expect(inSpace(landing.point).dot(turn.rotate(Vec3.Y))).toBeNear(1e-5 * s, 0);
        for (const gap of [2 * s - (2 * landing.distance) / Math.sqrt(5), margin / 3, 0]) {
          const from = new Vec3(s * dice.random(), s / 2 + gap, 0);
          expect(cast(from, -1, 0.1)).toBeNull();
          const down = cast(from, 1, -0.2);
          expect(down.distance).toBeNear(1e-4 * s, 0);
          const along = cast(from, 1, 0);
          expect(along.target === wall).toBe(true);
          expect(along.distance).toBeNear(1e-5 * s, (9 - HALF_WIDTHS[probe]) * s - margin - from.x);
        }
        expect(cast(new Vec3(0, 0.4 * s, 0), 0, 1).distance).toBe(0);
      }
    },
  );

  test('a margin must be a length, and holds for one call', () => {
    const { world } = row();
    const cast = (margin) => world.shapecast({ shape: ball(0.5), direction: v(1), margin }).distance;
    expect(() => cast(-1)).toThrow('shapecast: margin is -1, but it must not be negative');
    expect(cast(0.25)).toBeNear(1e-6, 0.75);
    expect(cast(undefined)).toBeNear(1e-6, 1);
  });
});
