// A file whose `resolution` has been changed stands for one from a release that filled meshes in another way.
import { Quat, Vec3, World } from 'hookean';
import { SphereGeometry } from 'three';
import { describe, test } from 'vitest';
import { ball } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { expectRefusal } from '../support/state.ts';
import { FIELDS, fixture } from './support.ts';

const material = { density: 1000, young: 3e5, poisson: 0.3 };

function meshOf(geometry) {
  return { positions: geometry.attributes.position.array, indices: geometry.index.array };
}

const egg = (size) => meshOf(new SphereGeometry(size / 2, 10, 8).scale(1, 0.6, 0.5));

function refilled(world, resolution: number) {
  const file = world.toJSON();
  for (const thing of file.things) if (thing.kind === 'softBody') thing.resolution = resolution;
  return World.fromJSON(file);
}

function largestGap(a, b): number {
  return Math.max(...range(a.vertexCount).map((i) => a.vertex(i).distanceTo(b.vertex(i))));
}

describe.each([
  [6, 4, 0.4],
  [4, 7, 0.4],
  [5, 6, 300],
  [1, 3, 0.01],
])('from resolution %i to %i, at %f m', (from, to, size) => {
  test('rigid motion carries over to rounding', () => {
    const world = new World({ gravity: [0, 0, 0] });
    const [position, velocity, spin] = [new Vec3(50, 2, 3), new Vec3(size, 0, 0), new Vec3(1, 2, 3)];
    const rotation = Quat.fromEuler(0.3, 1, 2);
    const body = world.addSoftBody({
      mesh: egg(size),
      resolution: from,
      position,
      rotation,
      velocity,
      angularVelocity: spin,
    });
    const loaded = refilled(world, to);
    expect(largestGap(body, loaded.softBodies[0])).toBeLessThan(1e-4 * size);
    const { origin, positions, velocity: drift, velocities } = loaded.toJSON().things[0];
    for (let at = 0; at < positions.length; at += 3) {
      const arm = Vec3.from(positions.slice(at, at + 3))
        .add(origin)
        .subtract(body.center);
      expect(Vec3.from(velocities.slice(at, at + 3)).add(drift)).toBeNear(1e-3 * size, velocity.add(spin.cross(arm)));
    }
  });
});

// Coarser cells cannot follow the sharp strain at a pinned point.
test.each([
  [4, 0.25],
  [8, 0.1],
])('a sagging body keeps its shape, its pins and its loads at resolution %i', (resolution, share) => {
  const world = new World();
  const body = world.addSoftBody({ mesh: egg(0.4), resolution: 6, material, damping: 6 });
  const [left, right, low] = [
    [-1, 0, 0],
    [1, 0, 0],
    [0, -1, 0],
  ].map((way) => body.nearestVertex(way));
  body.pin(left);
  const hook = world.addBody({ type: 'kinematic', shape: ball(0.01), position: [0.25, 0, 0], mask: 0 });
  body.attach(right, hook);
  body.attach(low, world.addParticle({ position: body.vertex(low).add([0, -0.03, 0]), mass: 0.3, damping: 6 }));
  const made = range(body.vertexCount).map((i) => body.vertex(i));
  for (const _ of range(90)) world.step();
  const sag = Math.max(...made.map((place, i) => place.distanceTo(body.vertex(i))));
  expect(sag).toBeGreaterThan(0.02);

  const loaded = refilled(world, resolution);
  const [copy] = loaded.softBodies;
  expect(largestGap(body, copy)).toBeLessThan(share * sag);
  for (const vertex of [left, right, low]) expect(copy.vertex(vertex)).toBeNear(1e-4, body.vertex(vertex));
  loaded.bodies[0].velocity = [0, 0.1, 0];
  for (const _ of range(30)) loaded.step();
  expect(copy.vertex(left)).toBeNear(1e-5, made[left]);
  expect(copy.vertex(right)).toBeNear(1e-4, made[right].add([0, 0.05, 0]));
  expect(loaded.particles[0].position.distanceTo(copy.vertex(low))).toBeNear(1e-3, 0.03);
  expect(copy.volume()).toBeWithin(0.03, body.volume());
});

test('pieces that lay side by side and have since parted stay whole', () => {
  const one = egg(0.4);
  const count = one.positions.length / 3;
  const mesh = {
    positions: [...one.positions, ...one.positions.map((part, i) => part + (i % 3 === 2 ? 0.36 : 0))],
    indices: [...one.indices, ...one.indices.map((vertex) => vertex + count)],
  };
  const world = new World();
  world.addSoftBody({ mesh, resolution: 8 });
  const file = world.toJSON();
  const [{ nodes, positions }] = file.things;
  for (let at = 0; at < nodes.length; at += 3) if (nodes[at + 2] > 0.18) positions[at + 1] += 20;
  const parted = World.fromJSON(file);
  expect(parted.softBodies[0].vertex(count + 20).y).toBeGreaterThan(19);
  expect(largestGap(parted.softBodies[0], refilled(parted, 10).softBodies[0])).toBeLessThan(1e-3);
});

test('a file of version 1 is carried over too', () => {
  const file = JSON.parse(fixture(3));
  const open = () => World.fromJSON(file, { fields: FIELDS }).softBodies.find(({ userData }) => userData === 'eraser');
  const same = open();
  file.things.find(({ userData }) => userData === 'eraser').resolution = 4;
  const finer = open();
  expect(largestGap(same, finer)).toBeLessThan(0.02);
  expect(finer.vertex(0)).toBeNear(1e-6, same.vertex(0));
  expect(finer.isHeld(0)).toBe(true);
});

test('nodes that fill no such mesh are refused, and nodes all at one place do no harm', () => {
  const world = new World();
  world.addSoftBody({ mesh: egg(0.4), resolution: 3 });
  const opened = (change) => () => {
    const file = world.toJSON();
    file.things[0].nodes = change(file.things[0].nodes);
    return World.fromJSON(file);
  };
  expectRefusal(
    opened((nodes) => nodes.map((part) => part + 5)),
    'invalid-argument',
    'things[0].nodes[0]',
  );
  expectRefusal(
    opened(() => []),
    'invalid-argument',
    'things[0].nodes.length',
  );
  expectRefusal(
    opened((nodes) => nodes.slice(3)),
    'invalid-argument',
    'things[0].positions.length',
  );
  expect(opened((nodes) => nodes.fill(0))().softBodies[0].positions.every(Number.isFinite)).toBe(true);
});
