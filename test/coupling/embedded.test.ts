// Rope, cloth and soft bodies that are made through a body, or through each other.
import { Quat, World } from 'hookean';
import { World as World2 } from 'hookean/2d';
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { highest, lowest, range, run, trace, weightless } from '../support/motion.ts';
import { level, pointsOf } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';

const THINGS = {
  'free rope': (world: World) => world.addRope({ from: [-1, 0, 0], to: [1, 0, 0] }),
  'taut rope': (world: World) => world.addRope({ from: [-1, 0, 0], to: [1, 0, 0], pins: [0, 20] }),
  'pinned cloth': (world: World) => world.addCloth({ grid: level(1, 12), pins: [0, 11, 132, 143] }),
  'soft body': (world: World) => world.addSoftBody({ box: { size: 0.3, cells: 3 } }),
};

const SHAPES = [
  { type: 'sphere', radius: 0.2 },
  { type: 'box', size: [0.4, 0.3, 0.35] },
  { type: 'box', size: [0.05, 0.6, 0.6] },
] as const;

/** The most that the energy rises above its present value, in J. */
function gainOf(world: World | World2, seconds: number): number {
  const { total } = world.energy();
  return highest(trace(world, seconds, () => world.energy().total)) - total;
}

describe.each(Object.keys(THINGS))('a %s', (name) => {
  test.each(['static', 'dynamic'] as const)('that is made through a %s body gains no energy', (type) => {
    for (const [i, shape] of SHAPES.entries()) {
      const world = new World();
      const thing = THINGS[name](world);
      const rotation = Quat.fromAxisAngle([1, 2, 3], 0.2 * i);
      world.addBody({
        type,
        shape,
        position: [0.01 * i, 0.02 * i, 0],
        rotation,
        ...(type === 'dynamic' && { mass: 1 }),
      });
      // As much as would lift it by 5 mm.
      expect(gainOf(world, 1)).toBeAtMost(0.05 * thing.mass);
    }
  });
});

test('a ball that is made round a rope that has been there a while gains no energy', () => {
  const world = weightless();
  const rope = THINGS['taut rope'](world);
  run(world, 0.2);
  world.addBody({ shape: SHAPES[0], position: [0, 0.05, 0], mass: 1 });
  expect(gainOf(world, 1)).toBeAtMost(1e-3 * rope.mass);
});

test('a 2D rope that is made through a disc gains no energy', () => {
  const world = new World2();
  const rope = world.addRope({ from: [-1, 0], to: [1, 0], pins: [0, 20] });
  world.addBody({ shape: { type: 'circle', radius: 0.2 }, position: [0.03, 0.05], mass: 1 });
  expect(gainOf(world, 2)).toBeAtMost(0.05 * rope.mass);
});

test('a rope that is made through a ball can be drawn out of it sideways, and then lies on it', () => {
  const world = new World();
  addFloor(world);
  world.addBody({ type: 'static', shape: SHAPES[0], position: [0, 0.2, 0], friction: 2 });
  const rope = world.addRope({ from: [-0.3, 0.35, 0], to: [0.3, 0.35, 0], segments: 12, pins: [0, 12], stiffness: 50 });
  for (const step of range(120)) {
    const y = step < 60 ? 0.35 + step / 200 : 0.95 - step / 200;
    for (const end of [0, 12]) rope.moveVertex(end, [end / 20 - 0.3, y, 0]);
    world.step();
  }
  const distances = pointsOf(rope.positions).map((point) => point.distanceTo([0, 0.2, 0]));
  expect(lowest(distances)).toBeNear(rope.radius / 2, 0.2 + rope.radius);
});

test('ropes that are made in one place part slowly', () => {
  const world = weightless();
  const ropes = range(3).map(() => THINGS['free rope'](world));
  // That of 0.1 m/s.
  expect(gainOf(world, 2)).toBeAtMost(3 * 0.005 * ropes[0].mass);
  expect(ropes[0].vertex(10).distanceTo(ropes[1].vertex(10))).toBeAtLeast(1.5 * ropes[0].radius);
});

test.each([0.4, 1.2])('sheets that are made crossing at %d rad are not shaken apart', (angle) => {
  const world = weightless();
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  const sheet = world.addCloth({ grid: level(1, 10) });
  world.addCloth({ grid: { ...level(1, 10), origin: [-cosine / 2, -sine / 2, -0.5], u: [cosine, sine, 0] } });
  // That of 0.5 m/s.
  expect(gainOf(world, 4)).toBeAtMost(2 * 0.125 * sheet.mass);
});

test.each([3, 4, 5])('%i taut 2D ropes that are made crossing come to rest', (count) => {
  const world = new World2();
  const ropes = range(count).map((i) => {
    const [x, y] = [0.8 * Math.cos(0.3 + 0.7 * i), 0.8 * Math.sin(0.3 + 0.7 * i)];
    return world.addRope({ from: [0.03 * i - x, -y], to: [0.03 * i + x, y], pins: [0, 20] });
  });
  expect(gainOf(world, 3)).toBeAtMost(0.05 * count * ropes[0].mass);
  // That of 0.2 m/s.
  expect(world.energy().kinetic).toBeAtMost(0.02 * count * ropes[0].mass);
});

test.each([-0.002, 0, 0.01])('a box that is made %d m above a coarse soft slab comes to rest where it is', (gap) => {
  const world = new World();
  addFloor(world);
  const material = { young: 3e4, poisson: 0.3, density: 100 };
  world.addSoftBody({ box: { size: [1.5, 0.2, 1.5], cells: 2 }, position: [0, 0.1, 0], material });
  const body = world.addBody({ shape: { type: 'box', size: [0.3, 0.3, 0.3] }, mass: 1, position: [0, 0.35 + gap, 0] });
  run(world, 4);
  expect(body.sleeping).toBe(true);
  expect(body.position.distanceTo([0, 0.35, 0])).toBeAtMost(0.004);
});
