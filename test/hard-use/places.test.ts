// Things that are made in one place, and things that are suddenly in another.
import { describe, test } from 'vitest';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { highest, mean, range, run, trace } from '../support/motion.ts';
import { LIMITED } from '../support/tags.ts';
import {
  type Any,
  addHolder,
  DEFORMABLES,
  emptyWorld,
  isAllFinite,
  kindsThatAre,
  pointsOf,
  SIZE,
  SPACES,
  type Space,
} from './kinds.ts';

function weightless(space: Space): Any {
  return emptyWorld(space, { gravity: space.at() });
}

function centerOf(thing: Any, space: Space): Any {
  const points = pointsOf(thing, space);
  return thing.center ?? points.reduce((sum, point) => sum.add(point)).divide(points.length);
}

/** The highest speed of any centre, from positions, since overlaps are undone with no velocity. */
function topSpeed(world: Any, things: Any[], space: Space, seconds: number): number {
  let before = things.map((thing) => centerOf(thing, space));
  const speeds = trace(world, seconds, () => {
    const now = things.map((thing) => centerOf(thing, space));
    const speed = highest(now.map((center, i) => center.distanceTo(before[i]))) / world.timeStep;
    before = now;
    return speed;
  });
  return highest(speeds);
}

test.each(kindsThatAre('link'))('a $name whose ends are put at one point stays finite', ({ name, space, prepare }) => {
  const world = weightless(space);
  const link = prepare(world, 0, 0)();
  for (const end of [link.a, link.b]) Object.assign(end, { position: space.at(), mask: 0 });
  // A spring of 100 N/m that is squeezed by its whole length holds the most.
  expect(highest(trace(world, 1, () => world.energy().total))).toBeAtMost(1.001 * 50 * SIZE ** 2);
  expect(isAllFinite(world, space)).toBe(true);
  const least = name.includes('slider') ? SIZE - 0.1 : SIZE;
  if (!name.includes('spring')) expect(link.a.position.distanceTo(link.b.position)).toBeWithin(0.001, least);
});

test.each(DEFORMABLES)(
  'a $name whose vertices are all put at one point stays finite',
  LIMITED,
  ({ space, prepare }) => {
    const world = weightless(space);
    const thing = prepare(world, 0, 0)();
    for (const vertex of range(thing.vertexCount)) thing.moveVertex(vertex, space.at());
    run(world, 0.5);
    expect(isAllFinite(world, space)).toBe(true);
  },
);

test.each(kindsThatAre('matter', 'emitter'))(
  'two of a $name at one point, and at an attractor’s, stay finite and are not flung away',
  ({ space, prepare }) => {
    const world = weightless(space);
    const things = range(2).map(() => prepare(world, 0, 0)({ mask: 0, velocity: space.at() }));
    // Each centre of mass is the attractor's own point.
    const position = things[0].centerOfMass ?? space.at();
    world.addForce(space.engine.attractor({ position, strength: 0.01 }));
    world.addForce(space.engine.gravitation({ G: 0.001 }));
    run(world, 0.5);
    expect(isAllFinite(world, space)).toBe(true);
    for (const thing of things) expect(centerOf(thing, space)).toBeNear(SIZE / 4, position);
  },
);

test.each(SPACES)('in $name the zero vector normalises to itself', (space) => {
  expect(weightless(space).gravity.normalize().toArray()).toEqual(space.at());
});

// The tests of particles and of rigid bodies follow such a crowd for longer, in 3D.
campaign<[string, (world: Any) => Any]>(
  [
    ['particles', (world) => world.addParticle({ radius: 0.1 })],
    ['bodies', (world) => world.addBody({ shape: SPACES[1].ball(0.1) })],
  ],
  2,
)('a thousand 2D %s made at one point part at walking speed', (_name, add) => {
  const world = weightless(SPACES[1]);
  const discs = range(1000).map(() => add(world));
  expect(topSpeed(world, discs, SPACES[1], 1 / 30)).toBeAtMost(2);
  expect(mean(discs.map(({ position }) => position.length()))).toBeAtLeast(0.1 / 30);
});

describe.each([3, 8])('%i made at one point', (count) => {
  test.each(kindsThatAre('matter'))('keep to walking speed: $name', ({ space, prepare }) => {
    const world = weightless(space);
    const things = range(count).map(() => prepare(world, 0, 0)());
    expect(topSpeed(world, things, space, 0.5)).toBeAtMost(2);
    expect(isAllFinite(world, space)).toBe(true);
  });
});

test.each([0.001, 0.1, 0.5, 2])('2D ropes that are made crossing at %s rad, vertex on vertex, lie still', (angle) => {
  const world = weightless(SPACES[1]);
  const ropes = [0, angle].map((turn) => {
    const [x, y] = [Math.cos(turn) / 2, Math.sin(turn) / 2];
    return world.addRope({ from: [-x, -y], to: [x, y], segments: 4 });
  });
  run(world, 0.2);
  expect(Math.sqrt(world.energy().kinetic / ropes[0].mass)).toBeAtMost(0.2);
});

describe('after a jump of 100 m in one step,', () => {
  test.each(kindsThatAre('link'))('a $name has brought its other end along', ({ name, space, prepare }) => {
    const world = weightless(space);
    const { a, b } = prepare(world, 0, 0)(name.includes('spring') ? { damping: 10 } : {});
    Object.assign(a, a.shape ? { type: 'kinematic' } : { pinned: true });
    Object.assign(b, { damping: 10, mask: 0 }, b.shape && { angularDamping: 10 });
    a.position = space.at(100);
    run(world, 3);
    expect(a.position).toBeNear(1e-9, space.at(100));
    expect(b.position.distanceTo(a.position)).toBeNear(name.includes('slider') ? 0.101 : 0.001, SIZE);
    expect(b.velocity.length()).toBeAtMost(0.01);
  });

  describe.each(DEFORMABLES)('a $name hangs again from', ({ space, prepare }) => {
    test.each(['pin', 'particle', 'body'])('its %s', (name) => {
      const world = emptyWorld(space);
      const thing = prepare(world, 0, 0)({ damping: 5, pins: [0] });
      const fixed = name === 'body' ? { type: 'kinematic' } : { pinned: true };
      const holder = name === 'pin' ? undefined : addHolder(world, space, name, thing, fixed);
      if (holder) thing.attach(0, holder);
      const reach = highest(pointsOf(thing, space).map((point) => point.distanceTo(thing.vertex(0))));
      run(world, 0.1);
      if (holder) holder.position = space.at(100);
      else thing.moveVertex(0, space.at(100));
      run(world, 2.5);
      const points = pointsOf(thing, space);
      expect(points[0]).toBeNear(0.001, space.at(100));
      // A soft body that hangs by one corner stretches there.
      expect(highest(points.map((point) => point.distanceTo(points[0])))).toBeWithin(0.5, reach);
      expect(thing.center.y).toBeAtMost(-reach / 4);
      expect(world.momentum().length() / thing.mass).toBeAtMost(0.1);
    });
  });

  test.each(kindsThatAre('emitter'))('a $name has left its particles along the way', ({ space, prepare }) => {
    const world = weightless(space);
    const emitter = prepare(world, 0, 0)({ rate: 600, velocity: space.at() });
    world.step();
    emitter.position = space.at(100);
    world.step();
    // Ten are born in each step, each in the middle of its tenth of it.
    const places = pointsOf(emitter, space).map(({ x }) => x);
    for (const i of range(10)) expect(places[10 + i]).toBeNear(0.001, 10 * i + 5);
  });
});
