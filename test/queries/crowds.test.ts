// Rays at rope, cloth, soft bodies and many balls, which queries find through trees that have to keep up with them.
import { Vec3, World } from 'hookean';
import { IcosahedronGeometry } from 'three';
import { describe, test } from 'vitest';
import { randomFrom } from '../mesh/support.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { lowest, range, run } from '../support/motion.ts';
import { level } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';
import { anyWithin, spanned } from './brute-force.ts';
import { Dice, trianglesOf } from './specimens.ts';
import { approach, checkCast, inSpace, SEEDS, seenFrom, worldFor } from './support.ts';

const DOWN = [0, -1, 0];

function verticesOf(thing, origin: Vec3): Vec3[] {
  return range(thing.vertexCount).map((i) => inSpace(thing.vertex(i)).subtract(origin));
}

/** Each adds a thing of a size at a position, and returns it with the pieces that its vertices make. */
const MAKERS = {
  rope(dice: Dice, world, position: Vec3, size: number) {
    const [to, radius] = [position.addScaled(dice.direction(), size), size * dice.magnitude(-4, -1.5)];
    const thing = world.addRope({ from: dice.vector(position), to: dice.vector(to), segments: 8, radius, pins: [0] });
    return { thing, piecesOf: (points) => range(8).map((i) => spanned(points.slice(i, i + 2), radius)) };
  },
  cloth(dice: Dice, world, origin: Vec3, size: number) {
    const turn = dice.rotation();
    const [u, v] = [Vec3.X, Vec3.Z].map((axis) => turn.rotate(axis).multiply(size));
    const thing = world.addCloth({ grid: { origin, u, v, columns: 5, rows: 5 }, pins: [0] });
    return { thing, piecesOf: (points) => trianglesOf(points, thing.indices) };
  },
  'soft body'(dice: Dice, world, position: Vec3, size: number) {
    const { attributes } = new IcosahedronGeometry(size / 2, 1);
    const solids = [
      { mesh: { positions: attributes.position.array }, resolution: 3 },
      { box: { size: [size, size, size], cells: [2, 2, 2] } },
    ];
    const form = dice.isPlanar ? { shape: { type: 'circle', radius: size / 2 }, cells: 3 } : dice.pick(solids);
    const thing = world.addSoftBody({ ...form, position: dice.vector(position) });
    const sidesOf = (points) => points.map((point, i) => spanned([point, points[(i + 1) % points.length]]));
    return {
      thing,
      piecesOf: (points) =>
        dice.isPlanar ? sidesOf(points.slice(0, thing.outline.length)) : trianglesOf(points, thing.indices),
    };
  },
};

campaign(
  [
    ['rope', 3],
    ['cloth', 3],
    ['soft body', 3],
    ['rope', 2],
    ['soft body', 2],
  ] as const,
  3,
)('rays at a %s in %dD agree with brute force as it moves and is edited', (name, dimensions) => {
  let hits = 0;
  for (const seed of range(2 * SEEDS)) {
    const dice = new Dice(randomFrom(7919 * seed + name.length), dimensions === 2);
    const size = dice.magnitude(-3, 3);
    const world = worldFor(dice, { gravity: dice.vector(dice.direction().multiply(100 * size)) });
    const position = dice.direction().multiply(size * dice.pick([0, 1e5]));
    const { thing, piecesOf } = MAKERS[name](dice, world, position, size);
    const vertex = () => dice.pick(range(thing.vertexCount));
    const nudge = (i) =>
      thing.moveVertex(i, dice.vector(inSpace(thing.vertex(i)).addScaled(dice.direction(), size / 2)));
    for (const _ of range(6)) {
      const points = verticesOf(thing, position);
      const target = piecesOf(points);
      for (const _ of range(4)) {
        const { position: start, direction, reach } = approach(dice, [spanned([Vec3.ZERO])], target);
        const tolerance = 2e-6 * (size + points[0].length()) + 1e-13 * reach;
        const hit = seenFrom(
          position,
          world.raycast({ origin: dice.vector(start.add(position)), direction: dice.vector(direction) }),
        );
        if (name === 'rope' && anyWithin([spanned([start])], target, tolerance)) continue;
        checkCast(dice, hit, [spanned([start])], target, direction, reach, tolerance);
        if (!hit) continue;
        hits++;
        const owners = target.filter((piece) =>
          piece.points.some((point) => point.equals(points[hit.vertex], tolerance)),
        );
        expect(anyWithin([spanned([hit.point])], owners, tolerance), 'the vertex is of another piece').toBe(true);
      }
      dice.pick([() => run(world, 0.05), () => run(world, 0.05), () => nudge(vertex()), () => thing.pin(vertex())])();
    }
  }
  expect(hits).toBeAtLeast(10 * SEEDS);
});

test.each([3, 2])('in %dD, every query keeps up with balls that move, come, go and change', (dimensions) => {
  const dice = new Dice(randomFrom(dimensions), dimensions === 2);
  const world = worldFor(dice);
  const somewhere = () => dice.direction().multiply(20 * dice.random());
  const add = () =>
    world.addParticle({
      position: dice.vector(somewhere()),
      velocity: dice.vector(somewhere()),
      radius: dice.pick([0, 0.1, 0.5]),
      mask: 0,
      pinned: dice.random() < 0.1,
    });
  for (const _ of range(200)) add();
  const snapshot = world.snapshot();
  const any = () => dice.pick(world.particles);
  const edits = [
    () => run(world, dice.pick([0.02, 0.3, 1.2])),
    add,
    () => any().remove(),
    () => [any().remove(), add()][1],
    () => Object.assign(any(), { position: dice.vector(somewhere()) }),
    () => Object.assign(any(), { radius: 3 * dice.random() }),
    () => world.restore(snapshot),
  ];
  for (const _ of range(15 * SEEDS)) {
    const edited = dice.pick(edits)();
    const balls = world.particles.filter(({ radius }) => radius > 0);
    for (const _ of range(dice.pick([1, 8]))) {
      const [point, direction] = [inSpace((edited ?? any()).position).addScaled(dice.direction(), 4), dice.direction()];
      const spans = balls.map(({ position }) => inSpace(position).subtract(point));
      const gaps = spans.map((span, i) => span.length() - balls[i].radius);
      const entries = (more) =>
        spans.map(
          (span, i) =>
            span.dot(direction) - Math.sqrt((balls[i].radius + more) ** 2 - span.cross(direction).lengthSquared()),
        );
      const first = (more) => lowest([1e3, ...entries(more).filter((entry) => entry >= 0)]);
      const [position, shape] = [dice.vector(point), { type: dice.isPlanar ? 'circle' : 'sphere', radius: 1 }];
      const aim = { direction: dice.vector(direction) };
      expect(world.raycast({ origin: position, ...aim })?.distance ?? 1e3).toBeNear(1e-9, first(0));
      expect(world.closestPoint({ point: position }).distance).toBeNear(1e-9, lowest(gaps));
      expect(world.overlap({ shape, position }).map((ball) => balls.indexOf(ball))).toEqual(
        range(balls.length).filter((i) => gaps[i] < 1),
      );
      // A cast slides past what it would overlap by a hair.
      const [soonest, latest] = [1, 1 - 3e-5].map((radius) => (lowest(gaps) < radius ? 0 : first(radius)));
      const distance = world.shapecast({ shape, position, ...aim })?.distance ?? 1e3;
      expect(distance).toBeAtLeast(soonest - 1e-5);
      expect(distance).toBeAtMost(latest);
    }
  }
});

describe('a ray finds a cloth', () => {
  const heightAt = (world, x, z) => world.raycast({ origin: [x, 50, z], direction: DOWN, mask: 2 })?.point.y;

  test.each(['body', 'particle'])('where the %s that holds its corner has been put', (kind) => {
    const world = new World();
    const options = { position: [-0.5, 0, -0.5] };
    const holder =
      kind === 'body'
        ? addFloor(world, { shape: { type: 'sphere', radius: 0.01 }, ...options })
        : world.addParticle(options);
    world.addCloth({ grid: level(1, 2), group: 2 }).attach(0, holder);
    world.step();
    for (const x of [-5, -9]) {
      expect(heightAt(world, x + 0.1, -0.499)).toBeUndefined();
      holder.position = [x, 0, -0.5];
      expect(heightAt(world, x + 0.1, -0.499)).toBeNear(0.01, 0);
    }
  });

  test.each([0, 1])('that has slept, woken and slept again, with %d queries in each step', (queries) => {
    const world = new World();
    const floor = addFloor(world);
    const cloth = world.addCloth({ grid: level(1, 4, [0, 0.01, 0]), group: 2 });
    for (const y of [0, -1, -2]) {
      floor.position = [0, y, 0];
      for (const _ of range(400)) [world.step(), range(queries).map(() => heightAt(world, 0, 0))];
      expect(cloth.sleeping).toBe(true);
      expect(heightAt(world, 0, 0)).toBeNear(0.02, y);
    }
    cloth.remove();
    expect(heightAt(world, 0, 0)).toBeUndefined();
  });
});

test('a ray prepares nothing for the triangles of a cloth that it is far from, or that is masked out', () => {
  const world = new World();
  addFloor(world);
  world.addCloth({ grid: level(2, 64, [500, 3, 500]), group: 2 });
  world.step();
  const bytesAfter = (ray) => {
    const before = world.snapshot().byteLength;
    world.raycast({ direction: DOWN, ...ray });
    return world.snapshot().byteLength - before;
  };
  const triangles = 2 * 63 * 63;
  expect(bytesAfter({ origin: [0, 8, 0] })).toBeAtMost(triangles);
  expect(bytesAfter({ origin: [500, 8, 500], mask: 1 })).toBeAtMost(triangles);
  expect(bytesAfter({ origin: [500, 8, 500] })).toBeAtLeast(10 * triangles);
});

test('a ray finds a rope at the radius that it has been given since the last ray', () => {
  const world = new World();
  const rope = world.addRope({ from: [-1, 0, 0], to: [1, 0, 0], radius: 0.005 });
  const cast = () => world.raycast({ origin: [0, 1, 0.03], direction: [0, -1, 0] });
  expect(cast()).toBeNull();
  rope.radius = 0.05;
  expect(cast().distance).toBeNear(1e-6, 1 - 0.04);
});
