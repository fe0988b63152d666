import fc from 'fast-check';
import { gravitation, Vec3 } from 'hookean';
import { test } from 'vitest';
import { discGalaxy } from '../../scenes/benchmark-particles.ts';
import { randomSource } from '../../scenes/random.ts';
import { particlesOf } from '../emitters/support.ts';
import { ball } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { drift, highest, mean, range, run, sum, trace, weightless } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';

const SHAPES = {
  cube: (random) => new Vec3(random(), random(), random()),
  sheet: (random) => new Vec3(random(), random(), 0),
  line: (random) => new Vec3(random(), 0, 0),
  cusp: (random) => new Vec3(random() - 0.5, random() - 0.5, random() - 0.5).normalize().multiply(random() ** 3),
  /** Clusters within clusters, over twelve powers of ten. */
  nested: (random) => new Vec3(1 + random(), random(), random()).multiply(1000 ** -Math.floor(5 * random())),
};

function pullAt(position, stars, G, softening = 0) {
  const pull = [0, 0, 0];
  for (const star of stars) {
    const [x, y, z] = [star.position.x - position.x, star.position.y - position.y, star.position.z - position.z];
    const square = x * x + y * y + z * z + softening ** 2;
    const strength = square > 0 ? (G * star.mass) / (square * Math.sqrt(square)) : 0;
    pull[0] += x * strength;
    pull[1] += y * strength;
    pull[2] += z * strength;
  }
  return Vec3.from(pull);
}

/** Each star's error against the sum over pairs. The step is too short to move any. */
function errorsOf(stars, options) {
  const world = weightless({ timeStep: 1e-40, substeps: 1 });
  const particles = stars.map((star) => world.addParticle(star));
  const { G, softening } = world.addForce(gravitation(options));
  world.step();
  return particles.map(({ acceleration }, i) => {
    const exact = pullAt(stars[i].position, stars, G, softening);
    return acceleration.distanceTo(exact) / exact.length();
  });
}

function cloud(shape, count, seed = 1, size = 1, mass = 1) {
  const random = randomSource(seed);
  return range(count).map(() => ({ position: SHAPES[shape](random).multiply(size), mass: mass * 100 ** random() }));
}

test('without theta, any number of stars get the sum over pairs', () => {
  const property = fc.property(fc.integer({ min: 2, max: 300 }), fc.constantFrom(0, 0.1), (count, softening) => {
    expect(highest(errorsOf(cloud('cube', count, count), { G: 1, softening }))).toBeAtMost(1e-12);
  });
  fc.assert(property, { seed: 4, numRuns: 20 });
});

test('with θ = 0.7 the mean error is under 1%, for any shape, size and mass', () => {
  const power = (from, to) => fc.integer({ min: from, max: to }).map((n) => 10 ** n);
  const inputs = [fc.constantFrom(...Object.keys(SHAPES)), fc.integer({ min: 200, max: 1200 })];
  const property = fc.property(...inputs, power(-6, 21), power(-10, 36), (shape, count, size, mass) => {
    const errors = errorsOf(cloud(shape, count, count, size, mass), { theta: 0.7, G: 1e-11 * Math.min(size, 1) ** 3 });
    expect(mean(errors)).toBeAtMost(0.01);
  });
  fc.assert(property, { seed: 5, numRuns: 40 });
});

test('the error falls with theta', () => {
  const stars = cloud('cube', 2000);
  const [wide, usual, narrow] = [5, 0.7, 0.2].map((theta) => mean(errorsOf(stars, { G: 1, theta })));
  expect(wide).toBeAtMost(0.2);
  expect(usual).toBeAtMost(wide / 4);
  expect(narrow).toBeAtMost(usual / 10);
});

test('a moon, its planet and the Sun are right among stars a million times further off', () => {
  const system = [
    { position: new Vec3(3e17, 0, 0), mass: 2e30 },
    { position: new Vec3(3e17 + 1.5e11, 0, 0), mass: 6e24 },
    { position: new Vec3(3e17 + 1.5e11, 3.8e8, 0), mass: 7e22 },
  ];
  const errors = errorsOf([...system, ...cloud('cube', 500, 1, 1e18, 1e29)], { theta: 0.7 });
  expect(highest(errors.slice(1, 3))).toBeAtMost(1e-4);
});

test('thousands of stars at two points pull as two stars, and not on their own kind', () => {
  const stars = range(3000).map((i) => ({ position: new Vec3(0.1 + (i % 2), 0.3, 0.7), mass: 1 + (i % 7) }));
  expect(highest(errorsOf(stars, { G: 1, theta: 0.7 }))).toBeAtMost(1e-9);
});

test('a galaxy’s energy is the sum over pairs, and is kept along with its angular momentum', LONG, () => {
  const { stars } = discGalaxy(600);
  const world = weightless();
  for (const star of stars) world.addParticle(star);
  world.addForce(gravitation({ G: 1, softening: 0.2, theta: 0.7 }));
  const pairs = stars.flatMap((a, i) =>
    stars.slice(0, i).map((b) => (a.mass * b.mass) / Math.hypot(Vec3.from(a.position).distanceTo(b.position), 0.2)),
  );
  const [start, spin] = [world.energy(), world.angularMomentum()];
  expect(start.potential).toBeWithin(2e-4, -sum(pairs));
  const energies = trace(world, 3, () => world.energy().total / start.total);
  expect(drift(energies, 1)).toBeAtMost(0.003);
  expect(world.angularMomentum()).toBeWithin(0.003, spin);
});

test('a close binary in a crowd gets the substeps it needs, and a head-on fall is not flung away', () => {
  const world = weightless();
  for (const star of cloud('cube', 220, 1, 1000, 1e-6)) world.addParticle(star);
  const [a, b] = [1, -1].map((side) =>
    world.addParticle({ position: [side / 2, 0, 0], velocity: [0, 5 * side, 0], mass: 50 }),
  );
  const [c] = [1, -1].map((side) => world.addParticle({ position: [500 + side, 500, 500], mass: 10 }));
  world.addForce(gravitation({ G: 1, theta: 0.7 }));
  const spans = trace(world, 3, () => [a.position.distanceTo(b.position), c.position.distanceTo([500, 500, 500])]);
  expect(
    drift(
      spans.map(([orbit]) => orbit),
      1,
    ),
  ).toBeAtMost(0.001);
  expect(highest(spans.map(([, fall]) => fall))).toBeAtMost(1.5);
});

test.each([0, 0.7])('with θ = %s, any edit between steps changes the pull at once', (theta) => {
  const world = weightless({ timeStep: 1e-30, substeps: 1 });
  const stars = cloud('cube', 250).map((star) => world.addParticle(star));
  const force = world.addForce(gravitation({ G: 1, theta }));
  const probe = world.addParticle({ position: [3, 3, 3] });
  const edits = [
    () => {},
    () => Object.assign(stars[0], { mass: 1e4 }),
    () => Object.assign(stars[0], { position: [4, 3, 3] }),
    () => Object.assign(force, { softening: 2 }),
    () => Object.assign(force, { G: -3 }),
    () => stars.shift().remove(),
    () => stars.push(world.addBody({ type: 'static', shape: ball(0.1), position: [3, 5, 3], mass: 1e4 })),
    () => Object.assign(force, { theta: 0.7 - theta }),
  ];
  for (const edit of edits) {
    edit();
    world.step();
    expect(probe.acceleration).toBeWithin(0.02, pullAt(probe.position, stars, force.G, force.softening));
  }
});

test('emitted particles feel a galaxy through its tree', () => {
  const world = weightless({ timeStep: 1e-6 });
  const stars = cloud('cube', 800);
  for (const star of stars) world.addParticle({ ...star, pinned: true });
  world.addForce(gravitation({ G: 1, softening: 0.05, theta: 0.5 }));
  const dust = world.addEmitter({ rate: 0 });
  const places = cloud('cube', 30, 9, 2).map(({ position }) => position);
  for (const position of places) Object.assign(dust, { position }).burst(1);
  run(world, 1e-6);
  const errors = particlesOf(dust).map(({ velocity }, i) => {
    const exact = pullAt(places[i], stars, 1, 0.05);
    return velocity.multiply(1e6).distanceTo(exact) / exact.length();
  });
  expect(mean(errors)).toBeAtMost(0.01);
});
