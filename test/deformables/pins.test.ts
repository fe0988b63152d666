import { type Deformable, type DeformableOptions, Vec3, World } from 'hookean';
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, highest, range, run, trace, weightless } from '../support/motion.ts';
import { largestShift, topSpeed, upright } from '../support/sheets.ts';

/** Each hangs a metre down from vertex 0 at the origin, has 0.2 kg, and ends in vertex 99. */
const HANGING: Record<string, (world: World, options?: DeformableOptions) => Deformable> = {
  rope: (world, options) => world.addRope({ from: [0, 0, 0], to: [0, -1, 0], segments: 99, mass: 0.2, ...options }),
  cloth: (world, options) => world.addCloth({ grid: upright(1, 1, 10, 10), material: { density: 0.2 }, ...options }),
};

describe.each(Object.keys(HANGING))('a %s', (kind) => {
  const add = HANGING[kind];

  test('is held by a pin, and falls freely once it is let go', () => {
    const world = new World();
    const thing = add(world, { pins: [0], damping: 5 });
    run(world, 6);
    expect(thing.vertex(0)).toBeNear(1e-5, [0, 0, 0]);
    const [start, velocity] = [thing.center, world.momentum().divide(thing.mass)];
    thing.damping = 0;
    thing.unpin(0);
    run(world, 1);
    expect(thing.center).toBeNear(0.002, start.add(velocity).add([0, -g / 2, 0]));
  });

  test('is caught where it is by a pin put in as it falls', () => {
    const world = new World();
    const thing = add(world);
    run(world, 0.5);
    thing.pin(0);
    run(world, 1);
    expect(thing.vertex(0)).toBeNear(1e-4, [0, -g / 8, 0]);
  });

  test('follows a moving pin, which is where it was sent after each step', () => {
    const world = new World();
    const thing = add(world, { pins: [0], damping: 1 });
    const misses = range(240).map((step) => {
      const to = new Vec3(step / 20, 0.3 * Math.sin(step / 15), 0);
      thing.moveVertex(0, to);
      world.step();
      return thing.vertex(0).distanceTo(to);
    });
    expect(highest(misses)).toBeAtMost(1e-5);
    expect(thing.center.distanceTo(thing.vertex(0))).toBeAtMost(0.8);
  });

  test('hangs still at its full length again after its pin has jumped 100 m in one step', () => {
    const world = new World();
    const thing = add(world, { pins: [0], damping: 3 });
    run(world, 6);
    const reach = thing.vertex(99).length();
    thing.moveVertex(0, [100, 0, 0]);
    run(world, 10);
    expect(thing.vertex(0)).toBeNear(1e-4, [100, 0, 0]);
    // Cloth may come down in other folds, so only the drop is compared.
    expect(-thing.vertex(99).y).toBeWithin(0.02, reach);
    expect(topSpeed(world, thing)).toBeAtMost(0.05);
  });

  test('with no damping stays within reach of a pin that has jumped 100 m', () => {
    const world = new World();
    const thing = add(world, { pins: [0] });
    thing.moveVertex(0, [100, 0, 0]);
    run(world, 3);
    expect(thing.vertex(99).distanceTo([100, 0, 0])).toBeAtMost(1.6);
  });

  test('that is pinned at every vertex stays put', () => {
    const world = new World();
    const thing = add(world, { pins: range(100) });
    const start = thing.positions.slice();
    run(world, 1);
    expect(largestShift(start, thing.positions)).toBeAtMost(1e-5);
  });

  describe.each([0.01, 0.2, 50])('tied to a particle of %d kg', (mass) => {
    test.each(['particle', kind])('shares the momentum that the %s starts with', (mover) => {
      const world = weightless();
      const away = new Vec3(-0.5, 1, 0.3);
      const thing = add(world, { velocity: mover === kind ? away.negate() : Vec3.ZERO });
      const particle = world.addParticle({ mass, velocity: mover === kind ? Vec3.ZERO : away });
      thing.attach(0, particle);
      const momentum = away.multiply(mover === kind ? -0.2 : mass);
      const start = thing.center.multiply(0.2);
      const energies = trace(world, 2, () => world.energy().total / (momentum.length() * away.length() * 0.5));
      expect.soft(world.momentum()).toBeWithin(0.001, momentum);
      expect
        .soft(thing.center.multiply(0.2).addScaled(particle.position, mass).subtract(start))
        .toBeWithin(0.005, momentum.multiply(2));
      expect.soft(thing.vertex(0)).toBeNear(0.002, particle.position);
      expect.soft(highest(energies)).toBeAtMost(1.001);
    });
  });

  test('weighs on the spring that it hangs from', () => {
    const world = new World();
    const hook = world.addParticle({ mass: 0.1, damping: 5 });
    const spring = world.addSpring(world.addParticle({ position: [0, 1, 0], pinned: true }), hook, { stiffness: 20 });
    add(world, { damping: 5 }).attach(0, hook);
    run(world, 6);
    expect(spring.length - 1).toBeWithin(0.01, (0.3 * g) / 20);
  });

  test('keeps its offset from a pinned particle that carries it, and drops when that is removed', () => {
    const world = new World();
    const hand = world.addParticle({ position: [0, 0.1, 0], pinned: true });
    const thing = add(world, { damping: 3 });
    thing.attach(0, hand);
    for (const step of range(61)) {
      hand.position = [step / 60, 0.1, 0];
      world.step();
    }
    run(world, 5);
    expect(thing.vertex(0)).toBeNear(1e-3, [1, 0, 0]);
    hand.remove();
    run(world, 1);
    expect(thing.vertex(0).y).toBeAtMost(-1);
  });

  test.each(['unpin', 'remove'] as const)('drops its load on %s', (verb) => {
    const world = new World();
    const thing = add(world, { pins: [0] });
    const load = world.addParticle({ position: thing.vertex(99), mass: 0.1 });
    thing.attach(99, load);
    run(world, 0.5);
    thing[verb](99);
    const { velocity } = load;
    run(world, 1);
    expect(load.velocity).toBeNear(1e-9, velocity.add([0, -g, 0]));
  });
});

test('an attached vertex goes where it is sent, even when its pinned particle has just been moved', () => {
  const world = new World();
  const hook = world.addParticle({ pinned: true });
  const rope = world.addRope({ from: [0, 0, 0], to: [0, -1, 0] });
  rope.attach(0, hook);
  hook.position = [0.1, 0, 0];
  rope.moveVertex(0, [0.15, 0, 0]);
  world.step();
  expect(rope.vertex(0)).toBeNear(1e-6, [0.15, 0, 0]);
});
