import { Vec3, World } from 'hookean';
import { World as PlanarWorld } from 'hookean/2d';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, highest, range, run, trace } from '../support/motion.ts';
import { ALONG_Z, addFloor } from '../support/solids.ts';

/** The point a distance from the middle of a rope that hangs over a circle. */
function overCircle(radius: number, arc: number): [number, number] {
  const hang = Math.abs(arc) - (radius * Math.PI) / 2;
  return hang < 0
    ? [radius * Math.sin(arc / radius), radius * Math.cos(arc / radius)]
    : [Math.sign(arc) * radius, -hang];
}

const MACHINE = {
  type: 'cylinder',
  scale: 1,
  light: 1,
  heavy: 2,
  friction: 0,
  segments: 20,
  timeStep: 1 / 60,
} as const;

test.each([
  {},
  { heavy: 1.1 },
  { heavy: 1.1, segments: 33, timeStep: 1 / 240 },
  { type: 'capsule', light: 80, heavy: 100, timeStep: 1 / 30 },
  { scale: 0.1, light: 0.05, heavy: 0.06 },
  { scale: 20, light: 500, heavy: 900 },
  { friction: 0.1 },
  { stiffness: 1e5 },
] as const)('Atwood’s machine obeys its formula with few segments: %o', (changes) => {
  const { type, scale, light, heavy, friction, segments, timeStep, stiffness } = {
    stiffness: undefined,
    ...MACHINE,
    ...changes,
  };
  const world = new World({ timeStep });
  const radius = 0.1 * scale;
  addFloor(world, {
    shape: { type, radius, height: scale },
    rotation: ALONG_Z,
    friction,
  });
  const [length, mass] = [3 * scale, 0.002 * light];
  const rope = world.addRope({
    from: [0, 0, 0],
    to: [length, 0, 0],
    segments,
    mass,
    stiffness,
    radius: radius / 10,
    friction,
  });
  for (const i of range(segments + 1))
    rope.moveVertex(i, [...overCircle(1.1 * radius, length * (i / segments - 0.5)), 0]);
  rope.attach(0, world.addParticle({ position: rope.vertex(0), mass: light }));
  const falling = world.addParticle({ position: rope.vertex(segments), mass: heavy });
  rope.attach(segments, falling);
  const start = falling.position.y;
  run(world, 0.7 * Math.sqrt(scale));
  const held = light * Math.exp(friction * Math.PI);
  const acceleration = (2 * (start - falling.position.y)) / world.time ** 2;
  expect(acceleration).toBeWithin(0.03, (g * (heavy - held)) / (heavy + held + mass));
});

test('friction on a pulley holds what the capstan equation allows', () => {
  const world = new World();
  addFloor(world, { shape: { type: 'cylinder', radius: 0.1, height: 1 }, rotation: ALONG_Z, friction: 0.25 });
  const rope = world.addRope({ from: [0, 0, 0], to: [3, 0, 0], mass: 0.03, radius: 0.01, friction: 0.25 });
  for (const i of range(21)) rope.moveVertex(i, [...overCircle(0.11, 0.15 * i - 1.5), 0]);
  for (const [vertex, mass] of [
    [0, 1],
    [20, 2],
  ])
    rope.attach(vertex, world.addParticle({ position: rope.vertex(vertex), mass }));
  const start = rope.vertex(20);
  run(world, 3);
  expect(rope.vertex(20)).toBeNear(0.002, start);
  expect(rope.sleeping).toBe(true);
});

test('Atwood’s machine obeys its formula in 2D, in pixels', () => {
  const world = new PlanarWorld({ gravity: [0, -980] });
  world.addBody({ type: 'static', shape: { type: 'circle', radius: 10 }, friction: 0 });
  const rope = world.addRope({ from: [0, 0], to: [300, 0], mass: 0.002, radius: 1, friction: 0 });
  for (const i of range(21)) rope.moveVertex(i, overCircle(11, 15 * i - 150));
  rope.attach(0, world.addParticle({ position: rope.vertex(0), mass: 1 }));
  const falling = world.addParticle({ position: rope.vertex(20), mass: 1.1 });
  rope.attach(20, falling);
  while (world.time < 1) world.step();
  expect(-falling.velocity.y / world.time).toBeWithin(0.03, 98 / 2.102);
});

/** The point a distance past the edge of a table whose top ends at the origin. */
function overEdge(radius: number, arc: number): [number, number] {
  const turn = Math.min(Math.max(arc / radius, 0), Math.PI / 2);
  const beyond = arc - turn * radius;
  return [radius * Math.sin(turn) + Math.min(beyond, 0), radius * Math.cos(turn) - Math.max(beyond, 0)];
}

test.each([
  { length: 1, segments: 20, hanging: 0.2, isPlanar: false },
  { length: 0.2, segments: 13, hanging: 0.1, isPlanar: false },
  { length: 8, segments: 40, hanging: 0.05, isPlanar: false },
  { length: 1, segments: 20, hanging: 0.2, isPlanar: true },
])('$length m of rope slides off a smooth table as cosh(t·√(g/L))', ({ length, segments, hanging, isPlanar }) => {
  // The two kinds of world take the same calls, apart from the length of their vectors.
  const world = isPlanar ? (new PlanarWorld() as unknown as World) : new World();
  const vector = (x: number, y: number, z = 0) => (isPlanar ? [x, y] : [x, y, z]);
  const shape = { type: 'box', size: vector(2 * length, 2 * length, length) } as const;
  world.addBody({ type: 'static', shape, position: vector(-length, -length), friction: 0 });
  const rope = world.addRope({ from: vector(0, 0), to: vector(length, 0), segments, friction: 0 });
  for (const i of range(segments + 1))
    rope.moveVertex(i, vector(...overEdge(rope.radius, length * (i / segments - 1 + hanging))));
  while (rope.vertex(0).x < 0 && world.time < 10) world.step();
  expect(world.time).toBeWithin(0.1, Math.acosh(1 / hanging) * Math.sqrt(length / g));
});

test('a weight drags another along a rough table, by a rope over its edge', () => {
  const world = new World();
  addFloor(world, { shape: { type: 'box', size: [4, 4, 1] }, position: [-2, -2, 0], friction: 0.2 });
  const rope = world.addRope({ from: [0, 0, 0], to: [2, 0, 0], mass: 0.002, friction: 0.2 });
  for (const i of range(21)) rope.moveVertex(i, [...overEdge(rope.radius, 0.1 * i - 1.63), 0]);
  const sledge = world.addParticle({ position: rope.vertex(0) });
  rope.attach(0, sledge);
  rope.attach(20, world.addParticle({ position: rope.vertex(20) }));
  expect(highest(trace(world, 0.8, () => world.energy().total))).toBeAtMost(g * (rope.radius - 0.34));
  const capstan = Math.exp((0.2 * Math.PI) / 2);
  expect(sledge.velocity.x / world.time).toBeWithin(0.05, (g * (1 - 0.2 * capstan)) / (1 + capstan));
});

test.each([0.5, 3, 8])('a rope at %d m/s slides over the seam between two boxes as over one floor', (speed) => {
  const world = new World();
  for (const x of [-20, 20])
    addFloor(world, { shape: { type: 'box', size: [40, 1, 2] }, position: [x, -0.5, 0], friction: 0.1 });
  const rope = world.addRope({
    from: [-1.02, 0.005, 0],
    to: [-0.02, 0.005, 0],
    velocity: [speed, 0, 0],
    friction: 0.1,
  });
  const start = rope.center;
  run(world, 0.5);
  expect(rope.center.subtract(start)).toBeWithin(0.02, new Vec3(speed / 2 - (0.1 * g) / 8, 0, 0));
});

test('weights that are tied to a rope as it is laid over a pulley start without a jerk', () => {
  const world = new World();
  addFloor(world, { shape: { type: 'cylinder', radius: 0.1, height: 1 }, rotation: ALONG_Z, friction: 0 });
  const rope = world.addRope({ from: [0, 0, 0], to: [3, 0, 0], mass: 0.002, radius: 0.01, friction: 0 });
  for (const i of range(21)) rope.moveVertex(i, [...overCircle(0.11, 0.15 * i - 1.5), 0]);
  const light = world.addParticle({ position: rope.vertex(0), mass: 1 });
  rope.attach(0, light);
  rope.attach(20, world.addParticle({ position: rope.vertex(20), mass: 2 }));
  const errors = trace(world, 0.1, () => Math.abs(light.velocity.y - (g / 3) * world.time));
  expect(highest(errors)).toBeAtMost(0.01);
});
