import { type Deformable, type DeformableOptions, Vec3, World } from 'hookean';
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, range, run, trace } from '../support/motion.ts';
import { level, pointsOf } from '../support/sheets.ts';
import { ALONG_Z, addFloor, LEVEL_TOPS } from '../support/solids.ts';
import { LONG } from '../support/tags.ts';

const GAP = 0.004;

/** Each lies level, this far above where it would rest on y = 0. */
const LYING: Record<string, (world: World, height: number, options: DeformableOptions) => Deformable> = {
  rope: (world, height, options) =>
    world.addRope({ from: [-0.1, height + GAP, 0], to: [0.1, height + GAP, 0], segments: 6, radius: GAP, ...options }),
  cloth: (world, height, options) =>
    world.addCloth({ grid: level(0.2, 6, [0, height + GAP, 0]), thickness: GAP, ...options }),
};

describe.each(Object.keys(LYING))('a %s', (kind) => {
  describe.each(LEVEL_TOPS)('dropped on a $name', ({ name: _, ...solid }) => {
    test.each([0, 0.5, 0.9])('with restitution %d rises to e² of its drop', (restitution) => {
      const world = new World();
      addFloor(world, solid);
      const thing = LYING[kind](world, 1, { restitution });
      run(world, 0.5);
      // On a curved top the middle lands first, and the ripples take energy from some parts and give it to others.
      const allowed = solid.shape.type === 'plane' || solid.shape.type === 'box' ? 0.02 : 0.08;
      expect(highest(trace(world, 1, () => thing.center.y - GAP))).toBeNear(allowed, restitution ** 2);
    });
  });

  test.each([20, 300])('thrown at %d m/s at a 1 mm shelf does not pass', (speed) => {
    const world = new World();
    addFloor(world, { shape: { type: 'box', size: [4, 0.001, 4] } });
    const thing = LYING[kind](world, 1.234, { velocity: [0, -speed, 0] });
    expect(lowest(trace(world, 0.5, () => lowest(pointsOf(thing.positions).map(({ y }) => y))))).toBeAtLeast(0);
  });

  describe.each([0.2, 0.8])('with friction %d', (friction) => {
    test.each([-0.03, 0.03, 0.3])('holds or slides by Coulomb’s law, %d rad past atan μ', (excess) => {
      const angle = Math.atan(friction) + excess;
      // Tilting gravity makes the floor a slope.
      const downhill = new Vec3(0.6, 0, 0.8);
      const world = new World({ gravity: downhill.multiply(g * Math.sin(angle)).add([0, -g * Math.cos(angle), 0]) });
      addFloor(world, { friction: 2 * friction });
      const thing = LYING[kind](world, 0, { friction: friction / 2 });
      run(world, 2);
      const slid = thing.center.dot(downhill);
      if (excess < 0) expect(slid).toBeNear(1e-4, 0);
      else expect(slid).toBeWithin(0.02, 2 * g * (Math.sin(angle) - friction * Math.cos(angle)));
    });
  });

  test('sliding at 3 m/s stops after v²/2μg', () => {
    const world = new World();
    addFloor(world);
    const thing = LYING[kind](world, 0, { velocity: [3, 0, 0] });
    run(world, 2);
    expect(thing.center).toBeWithin(0.02, [9 / g, GAP, 0]);
  });

  test('made inside the floor comes out, and does not leap', () => {
    const world = new World();
    addFloor(world);
    const thing = LYING[kind](world, -0.1, {});
    expect(highest(trace(world, 2, () => thing.center.y))).toBeAtMost(0.15);
    expect(thing.center.y).toBeWithin(0.05, GAP);
  });
});

test.each([
  { share: 0.8, holds: true },
  { share: 1.25, holds: false },
])('a rope over a bar, loaded to $share of the capstan limit e^μπ, holds: $holds', LONG, ({ share, holds }) => {
  const world = new World();
  addFloor(world, { shape: { type: 'capsule', radius: 0.2, height: 1 }, rotation: ALONG_Z, friction: 0.3 });
  const rope = world.addRope({
    from: [-1, 0.21, 0],
    to: [1, 0.21, 0],
    segments: 60,
    mass: 0.02,
    friction: 0.3,
    damping: 4,
  });
  const [light, heavy] = range(2).map((end) => {
    const weight = world.addParticle({ position: rope.vertex(60 * end), damping: 4 });
    rope.attach(60 * end, weight);
    return weight;
  });
  run(world, 4);
  const before = heavy.position.y;
  heavy.mass = share * Math.exp(0.3 * Math.PI) * light.mass;
  run(world, 1);
  if (holds) expect(before - heavy.position.y).toBeNear(0.005, 0);
  else expect(before - heavy.position.y).toBeAtLeast(0.1);
});
