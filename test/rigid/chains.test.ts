// Chains of like links. The soft joint solver takes a long one for as long as nothing jerks it.
import { World } from 'hookean';
import { describe, test } from 'vitest';
import { builderFor } from '../islands/scenes.ts';
import { box } from '../support/bodies.ts';
import { DIMENSIONS, groundedWorld } from '../support/chaos.ts';
import { expect } from '../support/expect.ts';
import { g, highest, range, run, trace } from '../support/motion.ts';
import { LIMITED } from '../support/tags.ts';

const widestGap = (joints): number => highest(joints.map(({ anchorA, anchorB }) => anchorA.distanceTo(anchorB)));

/** Links of 1 kg from each point to the next, high above the ground, with the first point joined to the world. */
function chainThrough(dimensions: number, points: number[][], jointOptions = {}) {
  const world = groundedWorld(dimensions);
  const { body, box, at } = builderFor(world, 0);
  const place = ([x, y]) => at(x, y + 100);
  const links = points.slice(1).map(([x, y], i) => {
    const [u, v] = [x - points[i][0], y - points[i][1]];
    const [length, angle] = [Math.hypot(u, v), Math.atan2(v, u)];
    const turn = dimensions === 3 ? { rotation: [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)] } : { angle };
    return body(box(0.9 * length, 0.1 * length, 0.3 * length), place([x - u / 2, y - v / 2]), {
      mass: 1,
      mask: 0,
      ...turn,
    });
  });
  const hinge = (a, b, point) =>
    world.addJoint({
      type: 'hinge',
      a,
      b,
      anchor: place(point),
      ...(dimensions === 3 && { axis: [0, 0, 1] }),
      ...jointOptions,
    });
  const joints = links.map((link, i) => hinge(links[i - 1], link, points[i]));
  return { world, links, joints, hinge };
}

/** From the origin, at an angle to straight down. */
const line = (count: number, link: number, angle: number) =>
  range(count + 1).map((i) => [i * link * Math.sin(angle), -i * link * Math.cos(angle)]);

describe.each(DIMENSIONS)('in %iD', (dimensions) => {
  test.each([
    [12, 0.05],
    [30, 2],
    [100, 0.3],
  ])(
    'a hanging chain of %i links of %s m weighs what it should in every step, keeps its length, and sleeps',
    (count, link) => {
      const { world, links, joints } = chainThrough(dimensions, line(count, link, 0));
      for (const force of trace(world, 0.1, () => joints[0].force.y)) expect(force).toBeWithin(0.002, count * g);
      run(world, 2);
      expect(100 - links[count - 1].position.y).toBeWithin(1e-5, (count - 0.5) * link);
      expect(links[0].sleeping).toBe(true);
    },
  );

  test.each([
    [14, 0.1, 0.3],
    [20, 0.3, 0.8],
    [50, 0.5, 0.5],
  ])('a chain of %i links of %s m that swings from %s rad keeps its energy', (count, link, angle) => {
    const { world, joints } = chainThrough(dimensions, line(count, link, angle));
    const [start, swing] = [world.energy().total, (g * count * count * link * (1 - Math.cos(angle))) / 2];
    for (const energy of trace(world, 6, () => world.energy().total)) expect(energy).toBeNear(0.01 * swing, start);
    expect(widestGap(joints)).toBeAtMost(0.002 * link);
  });

  test('a chain of 100 links that is let go level stays within 5 mm for 5 s', () => {
    const { world, joints } = chainThrough(dimensions, line(100, 0.5, Math.PI / 2));
    expect(highest(trace(world, 5, () => widestGap(joints)))).toBeAtMost(0.005);
  });

  test.each([0.1, 0.3])('a bridge that hangs in its catenary, with a slope of %s at its ends, stays put', (slope) => {
    // Each plank's slope is the weight between it and the middle, over the horizontal pull.
    const count = 24;
    const points = [[0, 0]];
    for (const i of range(count)) {
      const angle = Math.atan((slope * (i + 0.5 - count / 2)) / (count / 2));
      points.push([points[i][0] + 0.4 * Math.cos(angle), points[i][1] + 0.4 * Math.sin(angle)]);
    }
    const { world, links, joints, hinge } = chainThrough(dimensions, points);
    hinge(undefined, links[count - 1], points[count]);
    const height = links[12].position.y;
    for (const y of trace(world, 1, () => links[12].position.y)) expect(y).toBeNear(0.001, height);
    expect(-joints[0].force.x).toBeWithin(0.01, (g * count) / 2 / slope);
  });

  test('a bridge that is built level sags by under 0.2% of its span', LIMITED, () => {
    const points = line(30, 1, Math.PI / 2);
    const { world, links, hinge } = chainThrough(dimensions, points);
    hinge(undefined, links[29], points[30]);
    for (const y of trace(world, 1, () => links[15].position.y)) expect(y).toBeNear(0.06, 100);
  });

  test.each([5, 7])('a chain of %i links that whips keeps its energy', (count) => {
    const { world } = chainThrough(dimensions, line(count, 1 / count, Math.PI / 2));
    const start = world.energy().total;
    run(world, 5);
    expect(world.energy().total).toBeNear((0.02 * count * g) / 2, start);
  });

  test('a chain holds together with one substep to a step', () => {
    const { world, joints } = chainThrough(dimensions, line(30, 0.1, 0.1));
    world.substeps = 1;
    expect(highest(trace(world, 2, () => widestGap(joints)))).toBeAtMost(1e-4);
  });

  test('a chain swings 1,000 km from the origin as it does there', () => {
    const points = line(20, 0.2, 0.5);
    const [near, far] = [0, 1e6].map((offset) => {
      const { world, links } = chainThrough(
        dimensions,
        points.map(([x, y]) => [x + offset, y]),
      );
      run(world, 2);
      return links[19].position.x - offset;
    });
    expect(far).toBeNear(0.001, near);
  });

  test('a hook feels a new load on its chain at once, and no more than that', () => {
    const { world, links, joints } = chainThrough(dimensions, line(20, 0.2, 0));
    run(world, 0.1);
    links[19].mass = 60;
    for (const force of trace(world, 1, () => joints[0].force.y)) expect(force).toBeWithin(0.01, 79 * g);
  });

  test('a long arm whose joints are at their limits stays level', () => {
    const { world, links } = chainThrough(dimensions, line(16, 0.3, Math.PI / 2), { limits: [0, 0.5] });
    for (const y of trace(world, 2, () => links[15].position.y)) expect(y).toBeNear(0.005, 100);
  });
});

test.each([
  ['capsules', { type: 'capsule', radius: 0.03, height: 0.2 }],
  ['planks', box(0.15, 0.27, 0.02)],
])('a chain of %s on crossed hinges that whirls about its length keeps its energy', (_, shape) => {
  const world = new World();

  for (const i of range(16)) {
    const velocity = [(i + 0.5) / 8, 0, Math.sin((Math.PI * (i + 0.5)) / 16)];
    const b = world.addBody({
      shape,
      mass: 1,
      mask: 0,
      position: [0, -0.3 * (i + 0.5), 0],
      velocity,
      angularVelocity: [0, 30, 0],
    });
    world.addJoint({
      type: i ? 'hinge' : 'ball',
      a: world.bodies[i - 1],
      b,
      anchor: [0, -0.3 * i, 0],
      axis: i % 2 ? [1, 0, 0] : [0, 0, 1],
    });
  }
  world.step();
  const { total, kinetic } = world.energy();
  for (const energy of trace(world, 4, () => world.energy().total)) expect(energy).toBeNear(0.01 * kinetic, total);
});

test.each([6, 12])('a net of %i balls a side that swings from one edge keeps its energy', (side) => {
  const world = new World();
  const [sine, cosine] = [Math.sin(0.5), Math.cos(0.5)];
  const shape = { type: 'sphere', radius: 0.1 };
  const balls = range(side * side).map((i) => {
    const down = 0.3 * Math.floor(i / side);
    return world.addBody({
      shape,
      position: [0.3 * (i % side), -down * cosine, down * sine],
      ...(i < side ? { type: 'static' } : { mass: 1 }),
    });
  });
  const join = (a, b) => world.addJoint({ type: 'ball', a, b, anchor: a.position.lerp(b.position, 0.5) });
  for (let i = side; i < balls.length; i++) {
    join(balls[i - side], balls[i]);
    if (i % side) join(balls[i - 1], balls[i]);
  }
  const start = world.energy().total;
  const swing = (g * 0.3 * (1 - cosine) * side * side * (side - 1)) / 2;
  run(world, 5);
  expect(world.energy().total).toBeNear(0.03 * swing, start);
});
