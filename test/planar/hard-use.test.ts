import fc from 'fast-check';
import { attractor, buoyancy, drag, gravitation, Vec2, World, wind } from 'hookean/2d';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, range, run, sum, trace } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { box, circle, energyOf, offPlane, SOLID_NAMES, SOLIDS, stateOf, weightless, withFloor } from './support.ts';

const number = (least, most) => fc.integer({ min: 0, max: 1000 }).map((i) => least + ((most - least) * i) / 1000);
const vector = (reach) => fc.tuple(number(-reach, reach), number(-reach, reach));
const throwing = fc.record({
  name: fc.constantFrom(...SOLID_NAMES),
  size: number(0.2, 0.5),
  angle: number(0, 7),
  velocity: vector(6),
  angularVelocity: number(-10, 10),
  restitution: number(0, 1),
  friction: number(0, 1),
});

/** In cells of their own, so that none overlap. */
function throwAll(world, throws) {
  return throws.map(({ name, size, ...options }, i) =>
    world.addBody({ ...SOLIDS[name](size), ...options, position: [1.2 * (i % 3) - 1.2, 1 + 1.2 * Math.floor(i / 3)] }),
  );
}

test('whatever is thrown about a room stays in it, and gains no energy', LONG, () => {
  fc.assert(
    fc.property(fc.array(throwing, { minLength: 4, maxLength: 12 }), (throws) => {
      const world = new World();
      world.addBody({ type: 'static', shape: { type: 'chain', points: [-2, 0, 0, 0, 2, 0, 2, 6, -2, 6], loop: true } });
      const bodies = throwAll(world, throws);
      const start = energyOf(bodies);
      expect(highest(trace(world, 4, () => energyOf(bodies)))).toBeAtMost(1.01 * start);
      expect(
        highest(bodies.map(({ position: { x, y } }) => Math.max(Math.abs(x) - 2, Math.abs(y - 3) - 3))),
      ).toBeAtMost(-0.09);
      expect(offPlane(world)).toBe(0);
    }),
    { seed: 6, numRuns: 40 },
  );
});

test('collisions keep momentum and angular momentum', () => {
  fc.assert(
    fc.property(fc.array(throwing, { minLength: 4, maxLength: 9 }), (throws) => {
      const world = weightless();
      const bodies = throwAll(world, throws);
      for (const body of bodies)
        body.velocity = body.velocity.divide(4).subtract(body.position.subtract([0, 2]).multiply(3));
      const scale = sum(bodies.map(({ mass, velocity }) => mass * velocity.length()));
      const [momentum, angular] = [world.momentum(), world.angularMomentum()];
      run(world, 1);
      expect(world.momentum()).toBeNear(1e-5 * scale, momentum);
      expect(world.angularMomentum()).toBeNear(2e-3 * scale, angular);
    }),
    { seed: 7, numRuns: 40 },
  );
});

test.each([...SOLID_NAMES, 'particle'])(
  'a crowd of %ss that is made at one point parts in the plane, at walking speed',
  LONG,
  (name) => {
    const world = weightless();
    const things = range(name === 'particle' || name === 'circle' ? 200 : 40).map(() =>
      name === 'particle' ? world.addParticle({ radius: 0.1 }) : world.addBody(SOLIDS[name](0.2)),
    );
    expect(highest(trace(world, 4, () => highest(things.map(({ velocity }) => velocity.length()))))).toBeAtMost(2);
    const apart = things.flatMap((a, i) => things.slice(0, i).map((b) => a.position.distanceTo(b.position)));
    // Concave shapes can stay hooked in each other.
    if (name !== 'arch' && name !== 'compound') expect(lowest(apart)).toBeAtLeast(0.05);
    expect(offPlane(world)).toBe(0);
  },
);

function everything() {
  const world = withFloor({}, { position: [0, -1] });
  const bodies = SOLID_NAMES.map((name) => world.addBody({ ...SOLIDS[name](0.5), density: 50 }));
  const particles = range(6).map(() => world.addParticle({ radius: 0.1 }));
  for (const i of range(2)) {
    world.addRope({ from: [-1, -i], to: [1, i], pins: [0] }).attach(20, i ? bodies[0] : particles[0]);
    world.addSoftBody({ shape: i ? circle(0.4) : box(0.6), cells: 20, material: { density: 50 } });
  }
  world.addSpringMesh({ grid: { u: [1, 0], v: [0, 1], columns: 3, rows: 3 }, radius: 0.05 });
  world.addSpring(particles[1], particles[2]);
  world.addRod(particles[3], bodies[1], { length: 1, anchorB: [0.1, 0.2] });
  for (const [i, type] of ['hinge', 'slider', 'fixed', 'distance'].entries()) {
    const extra = { slider: { axis: [-1, 0] }, distance: { length: 1 } }[type];
    world.addJoint({ type, a: bodies[i + 1], b: bodies[i + 2], ...extra });
  }
  for (const force of [
    wind({ velocity: [8, 1], turbulence: 0.5 }),
    buoyancy({ level: -0.5, density: 100 }),
    drag({ linear: 0.1 }),
    gravitation({ G: 1e-3 }),
    attractor({ softening: 0.1 }),
  ]) {
    world.addForce(force);
  }
  return world;
}

test('with everything made on top of everything, in gusts, nothing leaves the plane', LONG, () => {
  const world = everything();
  expect(highest(trace(world, 2, () => offPlane(world)))).toBe(0);
  expect(stateOf(world).every(Number.isFinite)).toBe(true);
});

test('in pixels with y down, a scene is the one in metres, scaled and mirrored', () => {
  const [metres, pixels] = [new Vec2(1, 1), new Vec2(128, -128)].map((scale) => {
    const at = (x, y) => scale.multiplyComponents([x, y]);
    const world = withFloor({ gravity: at(0, -g) });
    const things = [
      world.addBody({ shape: box(scale.x), position: at(0, 2), angle: 0.3 * Math.sign(scale.y), restitution: 0.3 }),
      world.addBody({ shape: circle(scale.x / 2), position: at(-4, 0.5), velocity: at(3, 0) }),
      world.addParticle({ radius: scale.x / 10, position: at(5, 3), velocity: at(1, 0), restitution: 0.7 }),
    ];
    run(world, 3);
    return things.map(({ position }) => new Vec2(position.x / scale.x, position.y / scale.y));
  });
  for (const [i, position] of metres.entries()) expect(pixels[i]).toBeNear(0.005, position);
});
