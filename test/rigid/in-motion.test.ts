// Bodies and joints that must keep moving, and those that must come to rest.
import { type Body, Quat, type ShapeOptions, Vec3, World } from 'hookean';
import { World as PlanarWorld } from 'hookean/2d';
import { test } from 'vitest';
import { randomSource } from '../../scenes/random.ts';
import { box, boxMesh, capsule, cylinder, energyOf, totalAngularMomentum } from '../support/bodies.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { drift, g, highest, lowest, range, run, sum, trace } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';
import { LONG } from '../support/tags.ts';

/** The angle from upright after a time, of a pendulum with θ″ = rate · sin θ. By Verlet's method in steps of 10 µs. */
function tiltAfter(seconds: number, spin: number, rate: number): number {
  let [angle, speed] = [0, spin];
  for (let i = 0; i < seconds * 1e5; i++) {
    angle += 0.5e-5 * speed;
    speed += 1e-5 * rate * Math.sin(angle);
    angle += 0.5e-5 * speed;
  }
  return angle;
}

campaign(
  [
    { cells: 2, size: 1, spin: 1 },
    { cells: 2, size: 0.1, spin: 9 },
    { cells: 1, size: 3, spin: 0.7 },
    { cells: 5, size: 1, spin: 4 },
  ],
  4,
)(
  'a linkage of $cells parallelograms of $size m at $spin rad/s passes through its flat poses',
  ({ cells, size, spin }) => {
    const world = new World();
    const hinge = (a: Body | null, b: Body, x: number, y: number) =>
      world.addJoint({ type: 'hinge', a, b, anchor: [x * size, y * size, 0], axis: Vec3.Z });
    const bar = (x: number, y: number, shape: ShapeOptions, turning: number) =>
      world.addBody({
        shape,
        mass: 1,
        mask: 0,
        position: [x * size, y * size, 0],
        velocity: [y * size * spin, 0, 0],
        angularVelocity: [0, 0, turning],
      });
    const cranks = range(cells + 1).map((x) => bar(x, 0.5, box(0.01 * size, size, 0.01 * size), -spin));
    for (const [x, crank] of cranks.entries()) hinge(null, crank, x, 0);
    for (const x of range(cells)) {
      const coupler = bar(x + 0.5, 1, box(size, 0.01 * size, 0.01 * size), 0);
      for (const end of [x, x + 1]) hinge(cranks[end], coupler, end, 1);
    }
    const start = energyOf(world.bodies);
    expect(
      drift(
        trace(world, 10 * Math.sqrt(size), () => energyOf(world.bodies) / start),
        1,
      ),
    ).toBeAtMost(0.002);
    const inertia = (cells + 1) * (1.0001 / 12 + 0.25) + cells;
    const angle = tiltAfter(world.time, spin, (g * ((cells + 1) / 2 + cells)) / (inertia * size));
    expect(cranks[0].position.multiply(2 / size)).toBeNear(0.05, [Math.sin(angle), Math.cos(angle), 0]);
  },
);

test.each([
  { size: 0.03, spin: 120 },
  { size: 0.3, spin: 40 },
  { size: 0.012, spin: 300 },
])(
  'a top of $size m at $spin rad/s keeps its energy and vertical angular momentum on a smooth floor',
  ({ size, spin }) => {
    const world = new World();
    addFloor(world, { friction: 0 });
    const rim = range(24).map((i) => new Vec3(size, size, 0).rotate(Vec3.Y, (i * Math.PI) / 12));
    const rotation = Quat.fromAxisAngle(Vec3.Z, 0.2);
    const angularVelocity = rotation.rotate([0, spin, 0]);
    const top = world.addBody({
      shape: { type: 'hull', points: [Vec3.ZERO, ...rim] },
      friction: 0,
      rotation,
      angularVelocity,
    });
    const [momentum, energy] = [totalAngularMomentum([top]).y, energyOf([top])];
    run(world, 20);
    expect(totalAngularMomentum([top]).y).toBeWithin(0.005, momentum);
    expect(energyOf([top])).toBeWithin(0.02, energy);
  },
);

test.each([
  { radius: 0.012, speed: 0.5 },
  { radius: 0.012, speed: 1 },
  { radius: 0.012, speed: 3 },
  { radius: 0.3, speed: 3 },
  { radius: 0.05, speed: 0.6 },
  { radius: 0.3, speed: 1.4 },
])('a leaning coin of $radius m rolls on at $speed m/s', ({ radius, speed }) => {
  const world = new World();
  addFloor(world);
  const rotation = Quat.fromAxisAngle(Vec3.X, Math.PI / 2 - 0.1);
  const coin = world.addBody({
    shape: cylinder(radius, radius / 6),
    position: [0, radius * (Math.cos(0.1) + Math.sin(0.1) / 12), 0],
    rotation,
    velocity: [speed, 0, 0],
    angularVelocity: rotation.rotate([0, -speed / radius, 0]),
  });
  const start = energyOf([coin]);
  run(world, 3);
  expect(energyOf([coin])).toBeWithin(0.01, start);
});

campaign(
  [
    { name: 'coins', shape: cylinder(0.012, 0.002), scale: 1 },
    { name: 'plates', shape: cylinder(0.12, 0.02), scale: 10 },
    { name: 'dice', shape: box(0.016), scale: 1 },
  ],
  3,
)('nine in ten dropped $name that do not roll away are asleep within 6 s', ({ shape, scale }) => {
  const lying = range(16).flatMap((seed) => {
    const world = new World();
    addFloor(world);
    const random = randomSource(1000 + 77 * seed);
    const bodies = range(10).map((i) =>
      world.addBody({
        shape,
        position: new Vec3(0.05 * random(), 0.05 + 0.03 * i, 0.05 * random()).multiply(scale),
        rotation: Quat.fromEuler(6 * random(), 6 * random(), 6 * random()),
      }),
    );
    run(world, 6);
    return bodies.filter((body) => shape.type === 'box' || Math.abs(body.rotation.rotate(Vec3.Y).y) > 0.7);
  });
  expect(lying.filter((body) => body.sleeping).length / lying.length).toBeAtLeast(0.9);
});

function addRagdoll(world: World): Body {
  const level = Quat.fromAxisAngle(Vec3.Z, Math.PI / 2);
  const bone = (radius: number, height: number, x: number, y: number, rotation = Quat.IDENTITY) =>
    world.addBody({ shape: capsule(radius, height), position: [x, y, 0], rotation });
  const socket = (a: Body, b: Body, x: number, y: number, axis: number[], swing: number) =>
    world.addJoint({ type: 'ball', a, b, anchor: [x, y, 0], axis, swing, limits: [-0.6, 0.6] });
  const hinge = (a: Body, b: Body, x: number, y: number, axis: number[]) =>
    world.addJoint({ type: 'hinge', a, b, anchor: [x, y, 0], axis, limits: [0, 2.3] });
  const torso = bone(0.15, 0.3, 0, 1.2);
  socket(torso, bone(0.1, 0.02, 0, 1.62), 0, 1.5, [0, 1, 0], 0.6);
  for (const side of [-1, 1]) {
    const [thigh, arm] = [bone(0.07, 0.3, 0.1 * side, 0.7), bone(0.05, 0.2, 0.32 * side, 1.4, level)];
    socket(torso, thigh, 0.1 * side, 0.92, [0, -1, 0], 1);
    hinge(thigh, bone(0.06, 0.3, 0.1 * side, 0.25), 0.1 * side, 0.47, [1, 0, 0]);
    socket(torso, arm, 0.17 * side, 1.4, [side, 0, 0], 1.5);
    hinge(arm, bone(0.04, 0.22, 0.62 * side, 1.4, level), 0.47 * side, 1.4, [0, side, 0]);
  }
  return torso;
}

test('nine in ten ragdolls that are pushed over are asleep within 6 s', LONG, () => {
  const asleep = range(20).filter((i) => {
    const world = new World();
    addFloor(world);
    const torso = addRagdoll(world);
    torso.velocity = Vec3.X.rotate(Vec3.Y, 1.7 * i).multiply(0.3 * 1.12 ** i);
    run(world, 6);
    return torso.sleeping;
  });
  expect(asleep.length).toBeAtLeast(18);
});

/** A pile of playing cards on y = 0, each turned about the vertical by `angleOf` its index. */
function addCards(world: World, count: number, thickness: number, angleOf: (i: number) => number): Body[] {
  return range(count).map((i) =>
    world.addBody({
      shape: box(0.063, thickness, 0.088),
      position: [0, (i + 0.5) * thickness, 0],
      rotation: Quat.fromAxisAngle(Vec3.Y, angleOf(i)),
    }),
  );
}

test.each([
  { count: 10, height: 0.09 },
  { count: 6, height: 0.3 },
  { count: 20, height: 0.1 },
])('a die dropped $height m on $count cards leaves their pile its height, and sleeps', ({ count, height }) => {
  const thickness = 0.0003;
  const world = new World();
  addFloor(world);
  const cards = addCards(world, count, thickness, (i) => 0.04 * Math.sin(2.4 * i));
  const die = world.addBody({ shape: box(0.016), density: 1200, position: [0.01, height + 0.015, 0.015] });
  run(world, 4);
  for (const [i, card] of cards.entries())
    expect(card.position.y).toBeNear(0.05 * count * thickness, (i + 0.5) * thickness);
  expect(die.sleeping).toBe(true);
});

campaign(range(16), 4)('a die that lands anyhow on a pile of cards presses none through another, seed %d', (seed) => {
  const random = randomSource(seed + 1);
  const thickness = [0.0002, 0.0003, 0.001][seed % 3];
  const count = 3 + Math.floor(12 * random());
  const world = new World();
  addFloor(world);
  const cards = addCards(world, count, thickness, () => 0.08 * (random() - 0.5));
  world.addBody({
    shape: box(0.016),
    density: 1200,
    position: [0.02 * random(), 0.06 + 0.3 * random(), 0.02 * random()],
    rotation: seed % 2 ? Quat.fromEuler(6 * random(), 6 * random(), 6 * random()) : undefined,
  });
  run(world, 2);
  for (const [i, card] of cards.entries()) expect(card.position.y).toBeNear(0.3 * thickness, (i + 0.5) * thickness);
});

campaign(
  [30, 1000, 5000].flatMap((mass) => [0, 40, 100].map((x) => ({ mass, x }))),
  9,
)('a chain holds a ball of $mass times a link’s mass, dropped $x px from its middle', ({ mass, x }) => {
  const world = new PlanarWorld({ gravity: [0, 980] });
  const radius = 300 / Math.sin(0.6);
  const points = range(31).map((i) => [
    radius * Math.sin(0.04 * i - 0.6),
    radius * (Math.cos(0.04 * i - 0.6) - Math.cos(0.6)),
  ]);
  const links = range(30).map((i) => {
    const [[x0, y0], [x1, y1]] = [points[i], points[i + 1]];
    const shape = { type: 'box', size: [Math.hypot(x1 - x0, y1 - y0), 4] } as const;
    return world.addBody({
      shape,
      mass: 1,
      position: [(x0 + x1) / 2, (y0 + y1) / 2],
      angle: Math.atan2(y1 - y0, x1 - x0),
    });
  });
  const joints = points.map((anchor, i) => world.addJoint({ type: 'hinge', a: links[i - 1], b: links[i], anchor }));
  const ball = world.addBody({ shape: { type: 'circle', radius: 30 }, mass, position: [x, -150] });
  const states = trace(world as never, 3, () => [ball.position.y, sum(joints.map((joint) => joint.length))]);
  // Pulled into a V, the chain reaches this far down.
  expect(highest(states.map(([y]) => y))).toBeAtMost(Math.sqrt((0.6 * radius) ** 2 - 300 ** 2));
  expect(highest(states.map(([, gaps]) => gaps))).toBeAtMost(0.01 * 1.2 * radius);
});

test('friction holds a heavy crate on a light, sloping ramp of many jointed parts', () => {
  const world = new World();
  const rotation = Quat.fromAxisAngle(Vec3.Z, 0.4);
  const slats = range(40).map((i) =>
    world.addBody({ shape: box(1, 0.05, 1), mass: 1, position: rotation.rotate([0, 0, i]), rotation, friction: 0.5 }),
  );
  for (const [i, b] of slats.entries()) world.addJoint({ type: 'fixed', a: slats[i - 1], b });
  const start = rotation.rotate([0, 0.225, 0]);
  const crate = world.addBody({ shape: box(0.4), mass: 100, position: start, rotation, friction: 0.5 });
  run(world, 2);
  const settled = crate.position;
  run(world, 2);
  expect(crate.position).toBeNear(1e-3, settled);
  expect(settled).toBeNear(0.15, start);
});

test('spinning boxes that land by the edge of a mesh keep their speed along it', () => {
  const random = randomSource(3);
  const kept = range(300).map(() => {
    const [along, down, x, time] = [2 + 4 * random(), 2 + 6 * random(), 0.7 + 0.25 * random(), 0.05 + 0.02 * random()];
    const world = new World();
    world.addBody({ type: 'static', shape: boxMesh(2, 1, 2), position: [0, -0.5, 0], friction: 0 });
    const body = world.addBody({
      shape: box(0.2),
      friction: 0,
      position: [x - along * time, 0.12 + down * time - (g * time * time) / 2, 0],
      velocity: [along, g * time - down, 0],
      angularVelocity: [0, 0, 40 * (random() - 0.5)],
    });
    run(world, 0.4);
    return body.velocity.x / along;
  });
  expect(lowest(kept)).toBeAtLeast(0.9);
});

const SLAB: ShapeOptions = box(1, 0.4, 0.6);

campaign<[string, number, (world: World, a: Body, b: Body, c: Body) => unknown]>(
  [
    [
      'hinges on crossed axes',
      1.1,
      (world, a, b) => [Vec3.Z, Vec3.Y].map((axis) => world.addJoint({ type: 'hinge', a, b, axis })),
    ],
    [
      'two lengths for one distance',
      2,
      (world, a, b) => [1.5, 2.5].map((length) => world.addJoint({ type: 'distance', a, b, length })),
    ],
    [
      'a motor of any strength across a weld',
      1.1,
      (world, a, b) => [
        world.addJoint({ type: 'hinge', a, b, axis: Vec3.Z, motor: { speed: 2 } }),
        world.addJoint({ type: 'fixed', a, b }),
      ],
    ],
    [
      'a hinge between bodies inside each other',
      0.4,
      (world, a, b) => world.addJoint({ type: 'hinge', a, b, axis: Vec3.Z, collide: true }),
    ],
    [
      'welds between bodies inside each other',
      0.2,
      (world, a, b, c) => [a, c].map((end) => world.addJoint({ type: 'fixed', a: end, b })),
    ],
  ],
  2,
)('%s add no energy', (_name, spacing, join) => {
  const world = new World();
  addFloor(world);
  const [a, b, c] = range(3).map((i) =>
    world.addBody({ shape: SLAB, position: [spacing * i, 1 + 0.03 * i, 0.02 * i] }),
  );
  join(world, a, b, c);
  const start = energyOf([a, b, c]);
  expect(highest(trace(world, 6, () => energyOf([a, b, c])))).toBeAtMost(1.01 * start);
  expect(highest([a, b].map((body) => body.velocity.length()))).toBeAtMost(0.02);
});

test.each([
  { x: 0.8229, y: 0.3328, velocity: [2.1815, -3.5959, 0], spin: 19.44 },
  { x: 0.8016, y: 0.3931, velocity: [2.5471, -4.6304, 0], spin: 18.42 },
  { x: 0.8063, y: 0.3849, velocity: [2.5127, -4.4876, 0], spin: 18.03 },
])(
  'a corner that a landing whirls over the edge of a mesh does not hook the face beyond',
  ({ x, y, velocity, spin }) => {
    const world = new World();
    world.addBody({ type: 'static', shape: boxMesh(2, 1, 2), position: [0, -0.5, 0], friction: 0 });
    const body = world.addBody({
      shape: box(0.2),
      position: [x, y, 0],
      velocity,
      angularVelocity: [0, 0, spin],
      friction: 0,
    });
    run(world, 0.3);
    // Without friction, the top and its edge can only push it up and on.
    expect(body.velocity.x).toBeAtLeast(0.99 * velocity[0]);
  },
);
