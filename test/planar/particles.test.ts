import { attractor, drag, field, gravitation, Vec2, World } from 'hookean/2d';
import { describe, test } from 'vitest';
import { swingFactor } from '../support/bodies.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { drift, g, highest, periodOf, range, run, sum, trace } from '../support/motion.ts';
import { apexesOf, circle, energyOf, GROUND_NAMES, GROUNDS, swingOf, weightless, withFloor } from './support.ts';

/** A particle, and a body that should do the same. */
const MASSES = {
  particle: (world, { radius: _radius, ...options }) => world.addParticle(options),
  body: (world, { radius = 0.05, ...options }) => world.addBody({ shape: circle(radius), mass: 1, ...options }),
};

function onSpring(kind, { mass = 1, stiffness = 100, damping = 0, amplitude = 0.5, ...options }) {
  const world = weightless(options);
  const line = Vec2.fromAngle(0.7);
  const bob = MASSES[kind](world, { position: line.multiply(2 * amplitude + amplitude), mass });
  world.addSpring(world.addParticle({ pinned: true }), bob, { stiffness, damping, restLength: 2 * amplitude });
  return { world, bob, stretch: () => bob.position.dot(line) - 2 * amplitude };
}

describe.each(Object.keys(MASSES))('a %s', (kind) => {
  test.each([
    { start: [0, 0], speed: 20, gravity: -g },
    { start: [1e5, -1e5], speed: 20, gravity: -g },
    { start: [40, 560], speed: 700, gravity: 980 },
  ])('follows its parabola to a micrometre: %o', ({ start, speed, gravity }) => {
    const world = new World({ gravity: [0, gravity] });
    const velocity = Vec2.fromAngle(Math.PI / 4, speed);
    const shot = MASSES[kind](world, { position: start, velocity });
    run(world, 2);
    expect(shot.position).toBeNear(
      1e-6,
      Vec2.from(start)
        .addScaled(velocity, 2)
        .add([0, 2 * gravity]),
    );
  });

  test.each([
    { mass: 1, stiffness: 100, amplitude: 0.5 },
    { mass: 30, stiffness: 1234, amplitude: 80 },
  ])('on a spring keeps its period and its energy for 100 s: %o', (options) => {
    const { mass, stiffness, amplitude } = options;
    const { world, bob, stretch } = onSpring(kind, options);
    const states = trace(world, 100, () => [stretch(), bob.velocity.lengthSquared()]);
    expect(
      periodOf(
        states.map(([x]) => x),
        world.timeStep,
      ),
    ).toBeWithin(0.001, 2 * Math.PI * Math.sqrt(mass / stiffness));
    const energies = states.map(([x, square]) => (stiffness * x * x + mass * square) / (stiffness * amplitude ** 2));
    expect(drift(energies, 1)).toBeAtMost(0.001);
  });

  test.each([0.2, 1, 3])('on a spring with damping ratio %d follows the closed form', (ratio) => {
    const { world, stretch } = onSpring(kind, { damping: 20 * ratio, amplitude: 1 });
    const root = 10 * Math.sqrt(Math.abs(ratio * ratio - 1));
    const [even, odd] = ratio < 1 ? [Math.cos, Math.sin] : [Math.cosh, Math.sinh];
    const exact = (t) => Math.exp(-10 * ratio * t) * (even(root * t) + 10 * ratio * (root ? odd(root * t) / root : t));
    expect(
      drift(
        trace(world, 3, () => stretch() - exact(world.time)),
        0,
      ),
    ).toBeAtMost(0.01);
  });

  test.each([1, 250])('swings on a rod of length %d with the exact period, and keeps its energy', (length) => {
    const gravity = length === 1 ? g : 980;
    const world = new World({ gravity: [0, -gravity] });
    const bob = MASSES[kind](world, { position: [length, 0] });
    world.addRod(world.addParticle({ pinned: true }), bob);
    const swing = swingOf(world, bob);
    const period = 2 * Math.PI * Math.sqrt(length / gravity) * swingFactor(Math.PI / 2);
    expect(swing.period).toBeWithin(0.001, period);
    expect(swing.drift).toBeAtMost(0.005 * gravity * length);
  });

  test.each(GROUND_NAMES.flatMap((ground) => [1, 100].map((unit) => ({ ground, unit }))))(
    'bounces by its restitution: %o',
    ({ ground, unit }) => {
      const apexes = (restitution, seconds) => {
        const world = new World({ gravity: [0, -g * unit] });
        world.addBody({ type: 'static', ...GROUNDS[ground](8 * unit) });
        const radius = kind === 'body' ? 0.1 * unit : 0;
        const ball = MASSES[kind](world, { position: [0.03 * unit, 2 * unit + radius], radius, restitution });
        return apexesOf(
          trace(world, seconds, () => ({ y: ball.position.y - radius, speed: ball.velocity.y })),
          g * unit,
        );
      };
      expect(apexes(0.8, 2)[0]).toBeWithin(0.01, 1.28 * unit);
      expect(apexes(1, 27)[19]).toBeWithin(0.01, 2 * unit);
    },
  );

  test('slows under linear and quadratic drag by the closed forms', () => {
    const speedAfter = (options) => {
      const world = weightless();
      const thing = MASSES[kind](world, { velocity: [6, -8], mass: 2 });
      world.addForce(drag(options));
      run(world, 2);
      return thing.velocity;
    };
    expect(speedAfter({ linear: 3 })).toBeWithin(0.001, new Vec2(6, -8).multiply(Math.exp(-3)));
    expect(speedAfter({ quadratic: 0.5 })).toBeWithin(0.001, new Vec2(6, -8).divide(1 + 0.25 * 10 * 2));
    expect(speedAfter({ linear: 2e6 }).x).toBeAtLeast(0);
  });

  test('keeps a circular orbit for 100 turns', () => {
    const world = weightless();
    world.addForce(attractor({ position: [3, 4], strength: Math.PI ** 2 }));
    const moon = MASSES[kind](world, { position: [4, 4], velocity: [0, Math.PI] });
    expect(
      drift(
        trace(world, 200, () => moon.position.distanceTo([3, 4])),
        1,
      ),
    ).toBeAtMost(0.0005);
  });

  test('takes a field in two components', () => {
    const world = weightless();
    const thing = MASSES[kind](world, { position: [1, 0], velocity: [0, 4], mass: 3 });
    world.addForce(field((position, _velocity, _time, mass) => [-4 * mass * position.x, -4 * mass * position.y]));
    run(world, 1);
    expect(thing.position).toBeNear(0.002, [Math.cos(2), 2 * Math.sin(2)]);
  });
});

test('the Earth keeps its distance from the Sun with a step of an hour', () => {
  const [sun, earth, distance, G] = [1.989e30, 5.972e24, 1.496e11, 6.6743e-11];
  const world = weightless({ timeStep: 3600 });
  world.addForce(gravitation());
  const a = world.addParticle({ mass: sun });
  const b = world.addParticle({
    mass: earth,
    position: [distance, 0],
    velocity: [0, Math.sqrt((G * (sun + earth)) / distance)],
  });
  expect(
    drift(
      trace(world, 3600 * 24 * 366, () => a.position.distanceTo(b.position) / distance),
      1,
    ),
  ).toBeAtMost(0.0005);
});

test('a double pendulum keeps its energy', () => {
  const world = new World();
  const [pivot, ...bobs] = range(3).map((i) => world.addParticle({ position: [i, 0], pinned: i === 0 }));
  world.addRod(pivot, bobs[0]);
  world.addRod(bobs[0], bobs[1]);
  expect(
    drift(
      trace(world, 10, () => energyOf(bobs)),
      0,
    ),
  ).toBeAtMost(0.01 * 3 * g);
});

test.each(Object.entries({ euler: 1, 'semi-implicit-euler': 1, verlet: 2, rk4: 4, yoshida4: 4 }))(
  '%s is of order %d',
  (integrator, order) => {
    const errorAt = (timeStep) => {
      const { world, stretch } = onSpring('particle', {
        integrator,
        timeStep,
        substeps: 1,
        stiffness: 1,
        amplitude: 1,
      });
      run(world, 1);
      return Math.abs(stretch() - Math.cos(1));
    };
    expect(Math.log2(errorAt(0.02) / errorAt(0.01))).toBeNear(0.1, order);
  },
);

test("Euler's method blows a spring up", () => {
  const { world } = onSpring('particle', { integrator: 'euler', substeps: 1 });
  const before = world.energy().total;
  run(world, 0.75);
  expect(world.energy().total / before).toBeWithin(1e-6, (1 + 100 / 3600) ** 45);
});

test('the figure of eight closes', () => {
  const period = 6.32591398;
  const world = weightless({ integrator: 'yoshida4', timeStep: period / 2000 });
  world.addForce(gravitation({ G: 1 }));
  const [place, motion] = [new Vec2(0.97000436, -0.24308753), new Vec2(0.466203685, 0.43236573)];
  const stars = [1, -1, 0].map((side) =>
    world.addParticle({ position: place.multiply(side), velocity: motion.multiply(side ? 1 : -2) }),
  );
  run(world, period);
  for (const [i, side] of [1, -1, 0].entries()) expect(stars[i].position).toBeNear(1e-6, place.multiply(side));
});

campaign([1, 1e3, 1e6, 1e9, 1e12], 3)('a lattice of springs of %d N/m gains no energy on a floor', (stiffness) => {
  const world = withFloor();
  const grid = { origin: [0, 1], u: [1, 0.2], v: [-0.2, 1], columns: 6, rows: 6 };
  const mesh = world.addSpringMesh({ grid, stiffness });
  const start = energyOf(mesh.particles);
  const stored = () =>
    stiffness > 1e6 ? 0 : sum(mesh.springs.map((s) => (stiffness * (s.length - s.restLength) ** 2) / 2));
  expect(highest(trace(world, 4, () => energyOf(mesh.particles) + stored()))).toBeAtMost(1.01 * start);
  if (stiffness >= 1e6)
    expect(
      drift(
        mesh.springs.map((s) => s.length / s.restLength),
        1,
      ),
    ).toBeAtMost(0.01);
});

test.each([1, 3, 100])('discs of masses 1 and %d collide with the textbook speeds', (mass) => {
  const world = weightless();
  const line = Vec2.fromAngle(2);
  const a = world.addParticle({ velocity: line.multiply(2), radius: 0.1, restitution: 1 });
  const b = world.addParticle({ position: line, radius: 0.2, restitution: 1, mass });
  run(world, 1);
  expect(a.velocity).toBeNear(0.005 * 2, line.multiply((2 * (1 - mass)) / (1 + mass)));
  expect(b.velocity).toBeWithin(0.005, line.multiply(4 / (1 + mass)));
  expect(a.velocity.addScaled(b.velocity, mass)).toBeNear(1e-12, line.multiply(2));
});

campaign([5, 500, 5e5], 3)("a hanging chain on springs of %d N/m stretches by Hooke's law", (stiffness) => {
  const world = new World();
  const grid = { u: [0, 0], v: [0, -2], columns: 1, rows: 21 };
  const { particles } = world.addSpringMesh({ grid, mass: 0.21, stiffness, damping: 3, pins: [0] });
  run(world, 15);
  expect(-2 - particles[20].position.y).toBeWithin(0.05, (0.01 * g * sum(range(21))) / stiffness);
});
