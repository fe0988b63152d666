import { World } from 'hookean';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, highest, run, trace, weightless } from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';

function hangWeight(stiffness?: number) {
  const world = new World();
  const rope = world.addRope({ from: [0, 0, 0], to: [0, -1, 0], mass: 0.01, stiffness, pins: [0] });
  const weight = world.addParticle({ position: [0, -1, 0], damping: 20 });
  rope.attach(20, weight);
  run(world, 2);
  weight.damping = 0;
  return { world, rope, weight };
}

test.each([
  { sideways: 0, stiffness: undefined },
  { sideways: 0.5, stiffness: undefined },
  { sideways: 0, stiffness: 1e4 },
])(
  'a weight kicked up at $sideways m/s sideways rises by v²/2g on a rope of $stiffness N/m',
  ({ sideways, stiffness }) => {
    const { world, weight } = hangWeight(stiffness);
    const start = weight.position.y;
    weight.velocity = [sideways, 3, 0];
    expect(highest(trace(world, 0.5, () => weight.position.y - start))).toBeWithin(0.03, 9 / (2 * g));
  },
);

test('a weight falls freely when the top of its rope is lowered faster', () => {
  const { world, rope, weight } = hangWeight();
  for (let step = 1; step <= 6; step++) {
    rope.moveVertex(0, [0, -0.1 * step, 0]);
    world.step();
  }
  expect(weight.velocity.y).toBeWithin(0.05, -0.1 * g);
});

test('a rope dropped on its end folds, and keeps its length', () => {
  const world = new World();
  addFloor(world);
  const rope = world.addRope({ from: [0, 0.2, 0], to: [0.01, 1.2, 0], damping: 1 });
  run(world, 3);
  let length = 0;
  for (let i = 0; i < 20; i++) length += rope.vertex(i).distanceTo(rope.vertex(i + 1));
  expect.soft(length).toBeWithin(0.01, 1);
  // It lies on itself, no more than three deep.
  expect.soft(rope.center.y).toBeAtMost(4 * rope.radius);
});

test.each([
  { stiffness: 20, mass: 1, draw: 0.49 },
  { stiffness: 200, mass: 0.1, draw: 0.3 },
])('a slingshot of $stiffness N/m gives its shot the energy that it was drawn with', ({ stiffness, mass, draw }) => {
  const world = weightless();
  const band = world.addRope({ from: [-0.5, 0, 0], to: [0.5, 0, 0], stiffness, mass: mass / 100, pins: [0, 20] });
  const shot = world.addParticle({ mass, pinned: true });
  band.attach(10, shot);
  band.damping = 50;
  shot.position = [0, 0, draw];
  run(world, 1);
  band.damping = 0;
  shot.unpin();
  const stretch = 2 * Math.hypot(0.5, draw) - 1;
  expect(highest(trace(world, 1, () => shot.velocity.length()))).toBeWithin(
    0.05,
    stretch * Math.sqrt(stiffness / mass),
  );
});

test('a weight whirled on a rope with no gravity keeps its speed for ten turns', () => {
  const world = weightless();
  const rope = world.addRope({ from: [0, 0, 0], to: [1, 0, 0], mass: 0.01, pins: [0] });
  const weight = world.addParticle({ position: [1, 0, 0], velocity: [0, 6, 0] });
  rope.attach(20, weight);
  run(world, (20 * Math.PI) / 6);
  expect(weight.velocity.length()).toBeWithin(0.1, 6);
});

test('an elastic hit on a light bead gives the rope that it is tied to the energy of the hit', () => {
  const world = weightless();
  const bead = world.addParticle({ mass: 0.01, radius: 0.1, position: [0, -1, 0] });
  world.addRope({ from: [0, 0, 0], to: [0, -1, 0], mass: 1, segments: 4, pins: [0] }).attach(4, bead);
  world.addParticle({ position: [-1, -1, 0], velocity: [5, 0, 0], radius: 0.1, restitution: 1, friction: 0 });
  run(world, 0.2);
  expect(world.energy().total).toBeWithin(0.1, 12.5);
});
