import { Vec2, World } from 'hookean/2d';
import { Grab } from 'hookean/three';
import { Ray, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { GALLERY } from '../../playground/gallery/index.ts';
import { Pull } from '../../playground/planar/pull.ts';
import { Pacer } from '../../playground/runs/pacer.ts';
import { Carry } from '../../playground/tools/carry.ts';
import { Knife } from '../../playground/tools/knife.ts';
import { AU } from '../../scenes/orbits.ts';
import { campaign } from '../support/campaign.ts';
import { pressAndLetGo, SPACES } from '../support/walls.ts';

function build(name) {
  const { scene } = GALLERY.get(name);
  return scene.build(scene.defaults);
}

function play(world, tool, frames, rate = 1) {
  const drive = { advance: (seconds) => world.advance(seconds), beforeStep: () => tool.beforeStep(), afterStep() {} };
  const pacer = new Pacer(world, drive);
  for (let i = 0; i < frames; i++) pacer.play(world.timeStep, rate);
}

campaign(
  [
    ['a particle on a rod', 'pendulum-2d', (world) => world.particles[1].position, [-1.5, 1.5]],
    ['a rope', 'rope-2d', (world) => world.ropes[0].vertex(20), [0, 3.6]],
    ['a body', 'bridge-2d', (world) => world.bodies[3].position, [1, 2]],
    ['a soft body', 'blobs-2d', (world) => world.softBodies[9].center, [0, 6]],
  ],
  4,
)('in the plane, %s follows the pointer at any speed of play, and is let go', (_, name, placeOf, goal) => {
  for (const rate of [1, 0.25]) {
    const world = build(name);
    const particles = world.particles.length;
    const pull = new Pull(world, 4);
    pull.press(placeOf(world));
    pull.drag(Vec2.from(goal));
    play(world, pull, 120 / rate, rate);
    expect(placeOf(world).distanceTo(goal)).toBeLessThan(0.2);
    pull.release();
    play(world, pull, 30);
    expect(placeOf(world).y).toBeLessThan(goal[1] - 0.4);
    expect(world.particles.length).toBe(particles);
  }
});

describe.each(Object.entries(SPACES['2D'].walls))('in the plane, dragged hard into a %s', (_, wall) => {
  const plank = (world, x) => world.addBody({ shape: { type: 'box', size: [0.4, 0.1] }, position: [x, 1] });
  const THINGS = {
    'a body': (world) => plank(world, 0),
    'a jointed body': (world) =>
      world.addJoint({ type: 'hinge', a: plank(world, 0), b: plank(world, -0.4), anchor: [-0.2, 1] }).a,
    'a point': (world) => world.addParticle({ position: [0, 1] }),
    'a spring mesh': (world) => {
      world.addSpringMesh({ grid: { origin: [0, 1], u: [-0.6, 0], v: [0, 0.6], columns: 4, rows: 4 } });
      return world.particles[0];
    },
    'a rope': (world) => world.addRope({ from: [-0.5, 1], to: [0.5, 1] }),
    'a soft body': (world) => world.addSoftBody({ shape: { type: 'circle', radius: 0.3 }, position: [0, 1] }),
  };

  campaign(Object.keys(THINGS), 5)('%s stays out, and comes away when it is let go', (name) => {
    for (const goal of [new Vec2(100, 20), new Vec2(100, -60)]) {
      const world = new World();
      world.addBody({ type: 'static', shape: { type: 'plane' }, friction: 0.1 });
      world.addBody({ type: 'static', ...wall(1.2, 20) });
      const thing = THINGS[name](world);
      const pull = new Pull(world, 4);
      pull.press(new Vec2(0, 1));
      pull.drag(goal);
      const hand = { pull: () => pull.beforeStep(), letGo: () => pull.release() };
      const { deepest, last } = pressAndLetGo(world, thing, hand);
      expect(deepest).toBeLessThan(1.201);
      expect(deepest).toBeGreaterThan(0.99);
      expect(last).toBeLessThan(0);
    }
  });
});

test('one particle of the bridge lifts the whole of it', () => {
  const world = build('bridge-2d');
  const [pull, middle] = [new Pull(world, 4), world.particles[28]];
  pull.press(middle.position);
  pull.drag(middle.position.add([0, 2]));
  play(world, pull, 120);
  expect(middle.position.y).toBeGreaterThan(-0.3);
  pull.release();
  expect(middle.damping).toBe(0);
});

test('a planet is carried to the pointer, and keeps its velocity', () => {
  const world = build('orbits');
  const earth = world.particles[3];
  const { velocity } = earth;
  const above = ({ x, z }) => new Ray(new Vector3(x, 5, z), new Vector3(0, -1, 0));
  const carry = new Carry(world, AU);
  carry.press(above(earth.position.divide(AU)));
  carry.drag(above({ x: 2, z: 1 }));
  carry.release();
  expect([earth.position.divide(AU).toArray(), earth.velocity]).toEqual([[2, 0, 1], velocity]);
});

test('the knife cuts a sheet in two with one quick stroke', () => {
  const world = build('tearable-cloth');

  const knife = new Knife(world);
  const towards = (x) => new Ray(new Vector3(0, 1, 4), new Vector3(x, 0, -4).normalize());
  knife.press(towards(-1.2));
  knife.drag(towards(1.2));
  const [{ indices, positions }] = world.cloths;
  const sides = Array.from({ length: indices.length / 3 }, (_, i) =>
    [0, 1, 2].map((corner) => indices[3 * i + corner]),
  );
  const isAbove = (corners) => corners.reduce((sum, vertex) => sum + positions[3 * vertex + 1], 0) > 3;
  const upper = new Set(sides.filter(isAbove).flat());
  expect(sides.filter((corners) => !isAbove(corners) && corners.some((vertex) => upper.has(vertex)))).toEqual([]);
  expect(sides.filter(([a, b]) => a === b)).toEqual([]);
});

test.each([0.03, 0.12, 1])(
  'a hard pull rips a sheet that tears at a strain of %d, and a gentle one does not',
  (tearStrain) => {
    const tearsAfterPull = (metres) => {
      const { scene } = GALLERY.get('tearable-cloth');
      const world = scene.build({ ...scene.defaults, tearStrain });
      world.bodies.at(-1).remove();
      let tears = 0;
      world.on('tear', () => tears++);
      const grab = Grab.along(world, new Ray(new Vector3(0, 1.2, 4), new Vector3(0, 0, -1)));
      const start = grab.goal;
      for (let step = 1; step <= 40; step++) {
        grab.goal = start.add([0, -metres * Math.min(1, step / 20), 0]);
        grab.pull();
        world.step();
      }
      return tears;
    };
    expect(tearsAfterPull(0.02)).toBe(0);
    expect(tearsAfterPull(0.8)).toBeGreaterThan(10);
  },
);
