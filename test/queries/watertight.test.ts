// No ray slips between two triangles, however far it has come.
import { Vec3, World } from 'hookean';
import { raycastTriangle } from 'hookean/geometry';
import { IcosahedronGeometry, Ray, Vector3 } from 'three';
import { describe, test } from 'vitest';
import { randomFrom } from '../mesh/support.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { highest, lowest, range, run } from '../support/motion.ts';
import { pointsOf } from '../support/sheets.ts';
import { Dice } from './specimens.ts';
import { inSpace, SEEDS, worldFor } from './support.ts';

const WIDTHS = [1, 1e2, 1e4, 1e6];

/** Cells of a width, no steeper than `relief` along either axis. */
function terrain(random: () => number, side: number, width: number, relief: number) {
  const heights = range(side * side).map(() => relief * width * random());
  const size = [(side - 1) * width, (side - 1) * width];
  const field = { type: 'heightfield', heights, columns: side, rows: side, size } as const;
  const { positions, indices } = new World().addBody({ type: 'static', shape: field }).shape;
  const points = pointsOf(positions);
  const triangles = range(indices.length / 3).map((t) => range(3).map((k) => points[indices[3 * t + k]]));
  return { heightfield: field, mesh: { type: 'mesh', positions, indices }, triangles };
}

/** A corner, a point of an edge, or any point of a triangle. */
function spotOn(dice: Dice, [a, b, c]: Vec3[]): Vec3 {
  return dice.pick([
    a,
    b,
    c,
    a.lerp(b, 0.5),
    b.lerp(c, dice.random()),
    a.lerp(b, dice.random()).lerp(c, dice.random()),
  ]);
}

/** Within 45° of an axis, or right along it. */
function steep(dice: Dice, axis: Vec3): Vec3 {
  return axis.addScaled(dice.direction(), dice.pick([0, 0.7])).normalize();
}

describe.each(['heightfield', 'mesh'] as const)('at a %s', (type) => {
  test.each([2, 100, 1000])('every ray straight down from %d m hits', (height) => {
    const [world, random] = [new World(), randomFrom(height)];
    world.addBody({ type: 'static', shape: terrain(random, 65, 0.5, 0.6)[type] });
    const origins = range(1000).map(() => [32 * random() - 16, height, 32 * random() - 16]);
    expect(origins.filter((origin) => !world.raycast({ origin, direction: [0, -1, 0] }))).toEqual([]);
  });

  test.each(WIDTHS)(
    'rays from %d cells away hit the edges and corners that they aim at, from either side',
    (widths) => {
      for (const seed of range(4 * SEEDS)) {
        const dice = new Dice(randomFrom(7919 * seed + widths), false);
        const width = dice.magnitude(-3, 3);
        const [ground, world] = [terrain(dice.random, 9, width, dice.pick([0, 0.5])), new World()];
        const position = dice.direction().multiply(width * dice.pick([0, 1e6]));
        const body = world.addBody({ type: 'static', shape: ground[type], position, rotation: dice.rotation() });
        for (const _ of range(50)) {
          const spot = body.toWorld(spotOn(dice, dice.pick(ground.triangles)));
          const back = body.rotation.rotate(steep(dice, Vec3.Y.multiply(dice.pick([1, 1, -1]))));
          const hit = world.raycast({ origin: spot.addScaled(back, widths * width), direction: back.negate() });
          expect(hit?.point).toBeNear(1e-5 * width, spot);
          expect(hit.normal.dot(back)).toBeAtLeast(0);
        }
      }
    },
  );

  test.each(WIDTHS)('low rays over hills from %d cells away find the nearest of their hits', (widths) => {
    const [dice, world] = [new Dice(randomFrom(widths), false), new World()];
    const ground = terrain(dice.random, 13, 1, 2);
    world.addBody({ type: 'static', shape: ground[type] });
    const triangles = ground.triangles.map((corners) => corners.map((corner) => new Vector3().copy(corner)));
    for (const _ of range(30 * SEEDS)) {
      const [a, b, c] = dice.pick(ground.triangles);
      const back = dice.direction().multiplyComponents([1, 0.2, 1]).normalize();
      const origin = a.lerp(b, dice.random()).lerp(c, dice.random()).addScaled(back, widths);
      const ray = new Ray(new Vector3().copy(origin), new Vector3().copy(back.negate()));
      const hits = triangles.map(
        (t) => ray.intersectTriangle(...t, false, new Vector3())?.distanceTo(origin) ?? Infinity,
      );
      expect(world.raycast({ origin, direction: ray.direction })?.distance).toBeNear(1e-3, lowest(hits));
    }
  });
});

test.each(WIDTHS)('rays from %d links away hit the joints of a chain', (widths) => {
  for (const seed of range(4 * SEEDS)) {
    const dice = new Dice(randomFrom(7919 * seed + widths), true);
    const [width, rotation, world] = [dice.magnitude(-3, 3), dice.rotation(), worldFor(dice)];
    const points = range(20).map((i) => new Vec3(i - 10, 0.5 * dice.random(), 0).multiply(width));
    const position = dice.direction().multiply(width * dice.pick([0, 1e6]));
    const shape = { type: 'chain', points: points.map((point) => dice.vector(point)) };
    world.addBody({ type: 'static', shape, ...dice.pose(position, rotation) });
    for (const point of points) {
      const [spot, back] = [rotation.rotate(point).add(position), rotation.rotate(steep(dice, Vec3.Y))];
      const origin = dice.vector(spot.addScaled(back, widths * width));
      expect(inSpace(world.raycast({ origin, direction: dice.vector(back.negate()) }).point)).toBeNear(
        1e-5 * width,
        spot,
      );
    }
  }
});

test.each(WIDTHS)('rays from %d cells away hit the edges and corners of a cloth', (widths) => {
  for (const seed of range(2 * SEEDS)) {
    const dice = new Dice(randomFrom(7919 * seed + widths), false);
    const [width, rotation, world] = [dice.magnitude(-3, 3), dice.rotation(), new World()];
    const { mesh, triangles } = terrain(dice.random, 9, width, 0.5);
    const position = dice.direction().multiply(width * dice.pick([0, 1e6]));
    const place = (point) => rotation.rotate(point).add(position);
    const positions = pointsOf(mesh.positions).flatMap((point) => place(point).toArray());
    const cloth = world.addCloth({ mesh: { positions, indices: mesh.indices } });
    for (const _ of range(50)) {
      const t = dice.pick(range(triangles.length));
      const spot = spotOn(
        dice,
        range(3).map((k) => cloth.vertex(mesh.indices[3 * t + k])),
      );
      const back = rotation.rotate(steep(dice, Vec3.Y));
      expect(world.raycast({ origin: spot.addScaled(back, widths * width), direction: back.negate() })?.point).toBeNear(
        1e-5 * width,
        spot,
      );
    }
  }
});

test.each(WIDTHS)(
  'without a world, one of the triangles at an edge or corner takes a ray from %d cells away',
  (widths) => {
    for (const seed of range(SEEDS)) {
      const dice = new Dice(randomFrom(7919 * seed + widths), false);
      const [width, rotation] = [dice.magnitude(-3, 3), dice.rotation()];
      const position = dice.direction().multiply(width * dice.pick([0, 1e6]));
      const place = (point) => rotation.rotate(point).add(position);
      const triangles = terrain(dice.random, 4, width, 0.5).triangles.map((corners) => corners.map(place));
      for (const _ of range(20)) {
        const [spot, back] = [spotOn(dice, dice.pick(triangles.slice(8, 10))), rotation.rotate(steep(dice, Vec3.Y))];
        const ray = { origin: spot.addScaled(back, widths * width), direction: back.negate() };
        const hit = triangles.map(([a, b, c]) => raycastTriangle(ray, { a, b, c })).find(({ type }) => type === 'hit');
        expect(hit?.point).toBeNear(1e-7 * width, spot);
      }
    }
  },
);

campaign([30, 3000, 30_000], 3)(
  'particles and emitted ones stay in a closed mesh whose corners and edges they hit at %d m/s',
  (speed) => {
    const [dice, world] = [new Dice(randomFrom(speed), false), new World({ gravity: Vec3.ZERO })];
    const positions = new IcosahedronGeometry(1, 4).attributes.position.array;
    const body = world.addBody({
      type: 'static',
      shape: { type: 'mesh', positions },
      position: [300, 20, -500],
      rotation: dice.rotation(),
    });
    const corners = pointsOf(positions);
    const shots = range(30).map(() => {
      const first = 3 * dice.pick(range(corners.length / 3));
      const spot = body.toWorld(spotOn(dice, corners.slice(first, first + 3)));
      const position = body.toWorld(dice.direction().multiply(0.5));
      const velocity = spot.subtract(position).normalize().multiply(speed);
      return { position, velocity, friction: 0, restitution: dice.pick([0, 0.5, 1]), group: 2, mask: 1 };
    });
    const particles = shots.map((shot) => world.addParticle(shot));
    const emitters = shots.map((shot) => world.addEmitter({ ...shot, rate: 0 }));
    for (const emitter of emitters) emitter.burst(1);
    run(world, 0.05);
    const places = [
      ...particles.map(({ position }) => position),
      ...emitters.map(({ positions }) => pointsOf(positions)[0]),
    ];
    expect(highest(places.map((place) => place.distanceTo(body.position)))).toBeAtMost(1.001);
  },
);

describe.each([2, 3])('in %dD', (dimensions) => {
  const dice = new Dice(randomFrom(5), dimensions === 2);
  const at = (x, y) => dice.vector(new Vec3(x, y, 0));
  const bar = (size, position) => ({
    shape: { type: 'box', size: dice.vector(Vec3.from([...size, 1])) },
    position: at(...position),
  });
  const outline = [0, 0, 3, 0, 3, 2, 2, 2, 2, 1, 1, 1, 1, 2, 0, 2];
  const parts = [bar([1, 2], [0.5, 1]), bar([1, 1], [1.5, 0.5]), bar([1, 2], [2.5, 1])];
  const cup = dice.isPlanar ? { type: 'polygon', points: outline } : { type: 'compound', parts };

  test('a ray from inside a solid of several pieces hits it only after it has come out', () => {
    const world = worldFor(dice);
    world.addBody({ shape: cup });
    expect(world.raycast({ origin: at(0.5, 0.5), direction: at(1, 0) })).toBeNull();
    expect(world.raycast({ origin: at(0.5, 1.5), direction: at(1, 0) })?.distance).toBeNear(1e-6, 1.5);
  });

  test('no ray slips between its pieces', () => {
    for (const _ of range(50)) {
      const [world, rotation] = [worldFor(dice), dice.rotation()];
      world.addBody({ shape: cup, ...dice.pose(Vec3.ZERO, rotation) });
      const [origin, direction] = [[dice.pick([1, 2]), -5, 0], Vec3.Y].map((v) => dice.vector(rotation.rotate(v)));
      expect(world.raycast({ origin, direction })?.distance).toBeNear(1e-5, 5);
    }
  });
});
