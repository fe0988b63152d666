import { type Particle, World } from 'hookean';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import {
  drift,
  g,
  highest,
  mechanicalEnergy,
  periodOf,
  range,
  run,
  sum,
  trace,
  weightless,
} from '../support/motion.ts';
import { addFloor } from '../support/solids.ts';
import { LONG } from '../support/tags.ts';

/** The complete elliptic integral K(sin 45°). A swing from horizontal takes 4·K·√(L/g): 2.369 s for a metre. */
const K = 1.8540746773;

test.each([
  { length: 1, mass: 1, bobFirst: false },
  { length: 0.05, mass: 0.001, bobFirst: true },
  { length: 4, mass: 500, bobFirst: true },
])('a $length m pendulum swung from horizontal keeps its period and energy', ({ length, mass, bobFirst }) => {
  const world = new World();
  const ends = [{ pinned: true }, { position: [length, 0, 0] as const, mass }];
  const [a, b] = (bobFirst ? ends.reverse() : ends).map((end) => world.addParticle(end));
  const bob = bobFirst ? a : b;
  world.addRod(a, b);
  const states = trace(world, 10, () => ({ x: bob.position.x, energy: mechanicalEnergy([bob]) }));
  const offsets = states.map(({ x }) => x);
  expect(periodOf(offsets, world.timeStep)).toBeWithin(0.001, 4 * K * Math.sqrt(length / g));
  expect(highest(states.map(({ energy }) => Math.abs(energy))) / (mass * g * length)).toBeAtMost(0.005);
  expect(bob.position.length()).toBeWithin(1e-6, length);
});

test.each([
  { masses: [1, 1], lengths: [1, 1], outerFirst: false },
  { masses: [1, 1], lengths: [0.1, 0.1], outerFirst: true },
  { masses: [10, 0.1], lengths: [1, 0.3], outerFirst: false },
  { masses: [0.1, 10], lengths: [0.5, 1], outerFirst: true },
])('a double pendulum of $masses kg on $lengths m keeps its energy', ({ masses, lengths, outerFirst }) => {
  const world = new World();
  const reach = lengths[0] + lengths[1];
  const pivot = world.addParticle({ pinned: true });
  const inner = world.addParticle({ position: [lengths[0], 0, 0], mass: masses[0] });
  const outer = world.addParticle({ position: [reach, 0, 0], mass: masses[1] });
  world.addRod(inner, outerFirst ? outer : pivot);
  world.addRod(inner, outerFirst ? pivot : outer);
  const fullDrop = g * (masses[0] * lengths[0] + masses[1] * reach);
  const energies = trace(world, 10, () => mechanicalEnergy([inner, outer]) / fullDrop);
  expect(drift(energies, 0)).toBeAtMost(0.01);
});

test('a rod pulls three times the weight at the bottom of a swing from horizontal', () => {
  const world = new World();
  const rod = world.addRod(world.addParticle({ pinned: true }), world.addParticle({ position: [1, 0, 0], mass: 2 }));
  expect(highest(trace(world, 2, () => rod.tension))).toBeWithin(0.01, 3 * 2 * g);
});

test('a conical pendulum circles at one height', () => {
  const world = new World();
  const bob = world.addParticle({ position: [0.6, -0.8, 0], velocity: [0, 0, 0.6 * Math.sqrt(g / 0.8)] });
  world.addRod(world.addParticle({ pinned: true }), bob);
  const heights = trace(world, 10, () => bob.position.y);
  expect(drift(heights, -0.8)).toBeAtMost(0.001);
});

test('the legs of a tripod share its load as statics says', () => {
  const world = new World();
  const top = world.addParticle({ position: [0, 4, 0], mass: 12 });
  const legs = range(3).map((i) => {
    const angle = (2 * Math.PI * i) / 3;
    return world.addRod(
      top,
      world.addParticle({ position: [3 * Math.cos(angle), 0, 3 * Math.sin(angle)], pinned: true }),
    );
  });
  run(world, 1);
  for (const leg of legs) expect(leg.tension).toBeWithin(0.01, (-4 * g * 5) / 4);
});

test('a chain of light rods swings a heavy weight without stretching', () => {
  const world = new World();
  const beads = range(21).map((i) =>
    world.addParticle({ position: [i / 20, 0, 0], mass: i < 20 ? 0.01 : 100, pinned: !i }),
  );
  for (const i of range(20)) world.addRod(beads[i], beads[i + 1]);
  expect(highest(trace(world, 3, () => beads[20].position.length()))).toBeAtMost(1.01);
  expect(mechanicalEnergy(beads) / (100 * g)).toBeAtMost(0.01);
});

test('a rod given a new length takes it about the centre of mass, and flings nothing', () => {
  const world = weightless();
  const a = world.addParticle({ mass: 3 });
  const b = world.addParticle({ position: [1, 0, 0] });
  world.addRod(a, b).length = 2;
  run(world, 1);
  expect(a.position).toBeNear(1e-4, [-0.25, 0, 0]);
  expect(b.position).toBeNear(1e-4, [1.75, 0, 0]);
});

test('a pivot moved steadily carries its pendulum along', () => {
  const world = new World();
  const pivot = world.addParticle({ pinned: true });
  const bob = world.addParticle({ position: [0, -1, 0], velocity: [2, 0, 0] });
  world.addRod(pivot, bob);
  for (const step of range(120)) {
    pivot.position = [(2 * (step + 1)) / 60, 0, 0];
    world.step();
  }
  expect(bob.position).toBeNear(0.001, [4, -1, 0]);
});

test.each([2, 40])('a curtain of rods trails behind %d pins that start to move', (count) => {
  const world = new World();
  const tops = Array.from({ length: count }, (_, i) =>
    world.addParticle({ position: [i / (count - 1), 0, 0], pinned: true }),
  );
  const hem = tops.map((top) => world.addParticle({ position: top.position.add([0, -0.5, 0]) }));
  for (const [i, top] of tops.entries()) {
    world.addRod(top, hem[i]);
    if (i > 0) world.addRod(hem[i - 1], hem[i]);
  }
  for (const top of tops) top.position = top.position.add([0, 0, 2 / 60]);
  world.step();
  // The rods are still all but upright, so they have hardly pulled it sideways.
  expect(hem[0].position.z).toBeNear(0.001, 0);
});

/** A level net of 1 m, pinned along an edge or by two corners, with diagonals if it is `braced`. */
function addNet(world: World, { side = 10, corners = false, braced = false, damping = 0 }) {
  const knots = range(side * side).map((i) =>
    world.addParticle({
      position: [(i % side) / (side - 1), 0, Math.floor(i / side) / (side - 1)],
      mass: 0.01 * (1 + (i % 3) / 2),
      pinned: corners ? i === 0 || i === side - 1 : i < side,
      damping,
    }),
  );
  for (const [i, knot] of knots.entries()) {
    if (i % side > 0) world.addRod(knot, knots[i - 1]);
    if (i >= side) world.addRod(knot, knots[i - side]);
    if (braced && i >= side && i % side > 0) world.addRod(knot, knots[i - side - 1]);
  }
  return knots;
}

test.each([{ side: 10 }, { side: 14, corners: true }, { side: 8, braced: true }])(
  'a swinging net keeps its energy and its lengths: %o',
  LONG,
  (options) => {
    const world = new World();
    const knots = addNet(world, options);
    const fullDrop = (g * sum(knots.map(({ mass }) => mass))) / 2;
    const energies = trace(world, 5, () => mechanicalEnergy(knots) / fullDrop);
    const strains = world.rods.map(({ a, b, length }) => a.position.distanceTo(b.position) / length - 1);
    expect.soft(drift(energies, 0)).toBeAtMost(0.01);
    expect.soft(drift(strains, 0)).toBeAtMost(0.01);
  },
);

test('a damped net comes to rest, and its top rods bear its weight', () => {
  const world = new World();
  const knots = addNet(world, { damping: 4 });
  run(world, 10);
  const tops = world.rods.filter(({ a, b }) => a.pinned !== b.pinned);
  expect(knots[99].sleeping).toBe(true);
  expect(sum(tops.map(({ tension }) => tension))).toBeWithin(0.01, g * sum(knots.slice(10).map(({ mass }) => mass)));
});

test.each([0.5, 0.9])('a frame of rods with restitution %d rebounds as one body', (restitution) => {
  const world = new World();
  addFloor(world);
  const feet = range(3).map((i) =>
    world.addParticle({ position: [Math.cos((2 * Math.PI * i) / 3), 1, Math.sin((2 * Math.PI * i) / 3)], restitution }),
  );
  const top = world.addParticle({ position: [0, 2, 0], mass: 10 });
  for (const [i, foot] of feet.entries()) {
    world.addRod(foot, top);
    world.addRod(foot, feet[(i + 1) % 3]);
  }
  run(world, 0.5);
  expect(highest(trace(world, 0.6, () => top.position.y - 1))).toBeWithin(0.01, restitution ** 2);
});

function addLevelChain(world: World, pin: Particle, count: number): Particle[] {
  const beads = range(count).map((i) => world.addParticle({ position: [(2 * (i + 1)) / count, 0, 0], mass: 0.01 }));
  for (const [i, bead] of beads.entries()) world.addRod(beads[i - 1] ?? pin, bead);
  return beads;
}

test('a chain that whirls about its pin does not spin up', () => {
  const world = new World();
  for (const bead of addLevelChain(world, world.addParticle({ pinned: true }), 100))
    bead.velocity = [0, 0, -bead.position.x];
  const start = world.angularMomentum().y;
  expect(highest(trace(world, 8, () => world.angularMomentum().y / start))).toBeAtMost(1.01);
});

test('a pendulum takes no energy from a chain on the same pin', () => {
  const world = new World();
  const pin = world.addParticle({ pinned: true });
  addLevelChain(world, pin, 100);
  const bob = world.addParticle({ position: [0, -Math.cos(0.3), Math.sin(0.3)] });
  world.addRod(pin, bob);
  expect(highest(trace(world, 5, () => Math.acos(-bob.position.y)))).toBeWithin(0.005, 0.3);
});
