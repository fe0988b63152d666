import fc from 'fast-check';
import { type Deformable, Quat, Vec3, World } from 'hookean';
import { describe, test } from 'vitest';
import { randomFrom } from '../mesh/support.ts';
import { brick } from '../solids/support.ts';
import { ball, box, capsule, wander } from '../support/bodies.ts';
import { expect } from '../support/expect.ts';
import { highest, largestRise, range, trace, weightless } from '../support/motion.ts';
import { level } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';
import { LONG } from '../support/tags.ts';
import { cornersOf } from './support.ts';

const TARGETS: Record<string, (world: World, position: Vec3, velocity?: Vec3) => Deformable> = {
  cloth: (world, position, velocity) => world.addCloth({ grid: level(1, 12, position.toArray()), velocity }),
  rope: (world, position, velocity) =>
    world.addRope({ from: position.add([-0.5, 0, -0.02]), to: position.add([0.5, 0, 0.02]), velocity }),
  jello: (world, position, velocity) => world.addSoftBody({ box: { size: 0.25, cells: 3 }, position, velocity }),
};

function expectConserved(world: World, target: Deformable): void {
  const [momentum, energy] = [world.momentum(), world.energy().total];
  const states = trace(world, 1, () => ({ momentum: world.momentum(), energy: world.energy().total / energy }));
  const energies = states.map((state) => state.energy);
  expect
    .soft(
      wander(
        states.map((state) => state.momentum),
        momentum,
      ) / momentum.length(),
      'momentum',
    )
    .toBeAtMost(0.001);
  expect.soft(highest(energies), 'energy').toBeAtMost(1 + 1e-6);
  expect.soft(largestRise(energies), 'its rise from a low').toBeAtMost(0.005);
  expect.soft(target.center.y, 'what was struck').toBeAtMost(-0.005);
}

describe.each(Object.keys(TARGETS))('free %s', (name) => {
  test.each([
    { shape: ball(0.1), mass: 1, speed: 3 },
    { shape: box(0.2), mass: 20, speed: 1 },
    { shape: capsule(0.05, 0.1), mass: 0.05, speed: 10 },
  ])('takes the momentum that a $shape.type of $mass kg loses, and gains no energy', ({ shape, mass, speed }) => {
    const world = weightless();
    const target = TARGETS[name](world, Vec3.ZERO);
    world.addBody({ shape, mass, position: [0.04, 0.4, 0.01], velocity: [0, -speed, 0] });
    expectConserved(world, target);
  });

  test('does the same with a particle', () => {
    const world = weightless();
    world.addParticle({ radius: 0.05, mass: 0.5, position: [0.04, 0.4, 0.01], velocity: [0, -3, 0] });
    expectConserved(world, TARGETS[name](world, Vec3.ZERO));
  });

  test.each(Object.keys(TARGETS))('does the same with %s', (other) => {
    const world = weightless();
    const target = TARGETS[name](world, Vec3.ZERO);
    if (other === 'rope')
      world.addRope({ from: [0.03, 0.3, -0.5], to: [0.03, 0.3, 0.5], mass: 1, velocity: [0, -2, 0] });
    else TARGETS[other](world, new Vec3(0.03, 0.4, 0.01), new Vec3(0, -2, 0));
    expectConserved(world, target);
  });
});

test.each([
  { thrown: 'cloth', struck: 'jello', starts: 40 },
  { thrown: 'jello', struck: 'cloth', starts: 8 },
  { thrown: 'cloth', struck: 'cloth', starts: 8 },
  { thrown: 'jello', struck: 'jello', starts: 8 },
  { thrown: 'rope', struck: 'jello', starts: 8 },
  { thrown: 'rope', struck: 'cloth', starts: 8 },
])(
  '$thrown that strikes free $struck gains no energy, from any of $starts starts',
  LONG,
  ({ thrown, struck, starts }) => {
    const random = randomFrom(1);
    for (const start of range(starts)) {
      const world = weightless();
      const position = new Vec3(0.1 * random() - 0.05, 0.3 + 0.1 * random(), 0.1 * random() - 0.05);
      const velocity = new Vec3(0, -1 - 3 * random(), 0);
      const adds = [() => TARGETS[thrown](world, position, velocity), () => TARGETS[struck](world, Vec3.ZERO)];
      for (const add of start % 2 ? adds : adds.toReversed()) add();
      const energy = world.energy().total;
      const energies = trace(world, 1, () => world.energy().total / energy);
      expect.soft(largestRise([1, ...energies]), `start ${start}`).toBeAtMost(0.005);
    }
  },
);

test('a ball that wraps itself in free cloth goes on at the speed of a sticking collision', () => {
  const world = weightless();
  const cloth = world.addCloth({ grid: level(0.6, 12), material: { density: 1 }, friction: 2 });
  const body = world.addBody({ shape: ball(0.1), mass: 0.5, position: [0, 0.2, 0], velocity: [0, -4, 0] });
  trace(world, 0.5, () => 0);
  expect(body.velocity.y).toBeWithin(0.05, (-4 * 0.5) / (0.5 + cloth.mass));
});

test('things of every kind that fall on each other stay above the floor, and gain no energy', LONG, () => {
  const property = fc.property(fc.nat(), (seed) => {
    const random = randomFrom(seed);
    const world = new World();
    addFloor(world);
    const things = range(4).map((i) => {
      const position = new Vec3(0.2 * random(), 0.4 + 0.5 * i, 0.2 * random());
      const mass = 0.02 * 1000 ** random();
      return [
        () => world.addCloth({ grid: level(1, 8, position.toArray()), pins: random() < 0.5 ? cornersOf(8) : [] }),
        () => TARGETS.rope(world, position),
        () => TARGETS.jello(world, position),
        () => world.addBody({ shape: box(0.2), mass, position, rotation: Quat.fromEuler(random(), random(), 0) }),
        () => world.addParticle({ position, mass, radius: 0.1 * random() }),
      ][Math.floor(5 * random())]();
    });
    const start = world.energy().total;
    expect(highest(trace(world, 1.2, () => world.energy().total / start))).toBeAtMost(1.02);
    for (const thing of things) expect(('center' in thing ? thing.center : thing.position).y).toBeAtLeast(-1e-3);
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

describe.each(Object.keys(TARGETS))('a spring that presses a ball on free %s', (name) => {
  test.each([20, 300])('leaves their momentum at zero, at %i N/m', (stiffness) => {
    const world = weightless();
    TARGETS[name](world, Vec3.ZERO);
    const [above, below] = [0.3, -3].map((y) => world.addParticle({ radius: 0.1, mass: 0.5, position: [0, y, 0] }));
    world.addSpring(above, below, { stiffness, restLength: 2.9 });
    const swing = 0.4 * Math.sqrt(stiffness * 0.25);
    expect(highest(trace(world, 0.5, () => world.momentum().length())) / swing).toBeAtMost(1e-5);
  });
});

test('point particles that graze a free mesh give it what they lose', () => {
  const property = fc.property(fc.nat(), (seed) => {
    const random = randomFrom(seed);
    const world = weightless();
    const point = (size: number) => new Vec3(random() - 0.5, random() - 0.5, random() - 0.5).multiply(size);
    world.addBody({ shape: { type: 'mesh', positions: brick([0.2, 0.2, 0.2]) }, mass: 0.2, angularVelocity: point(8) });
    for (const _ of range(10)) {
      const position = point(1).normalize().multiply(0.4);
      world.addParticle({ mass: 0.1, position, velocity: point(0.2).subtract(position).multiply(10) });
    }
    const momentum = world.momentum();
    const momenta = trace(world, 0.3, () => world.momentum());
    expect(wander(momenta, momentum)).toBeAtMost(1e-9);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
