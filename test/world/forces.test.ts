import {
  attractor,
  buoyancy,
  drag,
  type ForceTarget,
  field,
  gravitation,
  Vec3,
  type Vec3Like,
  type World,
  wind,
} from 'hookean';
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { drift, g, run, trace, weightless } from '../support/motion.ts';
import { level } from '../support/sheets.ts';

/** Each has 2 kg, is centred on the origin and passes through the others. */
const TARGETS: Record<string, (world: World, velocity?: Vec3Like) => ForceTarget> = {
  particle: (world, velocity) => world.addParticle({ mass: 2, velocity }),
  rope: (world, velocity) =>
    world.addRope({ from: [-0.5, 0, 0], to: [0.5, 0, 0], segments: 6, mass: 2, velocity, mask: 0 }),
  cloth: (world, velocity) => world.addCloth({ grid: level(1, 4), material: { density: 2 }, velocity, mask: 0 }),
};

const centerOf = (target: ForceTarget): Vec3 => ('center' in target ? target.center : target.position);
const lift = field((_position, _velocity, _time, mass) => [0, 4 * mass, 0]);

describe.each(Object.keys(TARGETS))('a %s', (kind) => {
  const add = TARGETS[kind];

  test.each([
    { name: 'linear drag', law: drag({ linear: 3 }), speed: 4 * Math.exp(-1.5) },
    { name: 'quadratic drag', law: drag({ quadratic: 1 }), speed: 4 / (1 + 0.5 * 4) },
    { name: 'a field that opposes velocity', law: field((_p, v, _t, mass) => v.multiply(-mass)), speed: 4 / Math.E },
    { name: 'a field that grows in time', law: field((_p, _v, time, mass) => [0, 6 * time * mass, 0]), speed: 7 },
    { name: 'a field like a spring', law: field((p, _v, _t, mass) => [0, -mass * p.y, 0]), speed: 4 * Math.cos(1) },
    { name: 'a distant attractor', law: attractor({ position: [0, 1e5, 0], strength: 3e10 }), speed: 7 },
  ])('under $name has the closed form’s speed after a second', ({ law, speed }) => {
    const world = weightless();
    add(world, [0, 4, 0]);
    world.addForce(law);
    run(world, 1);
    expect(world.momentum().divide(2)).toBeWithin(0.005, [0, speed, 0]);
  });

  test('feels a force without `on` that was added before it', () => {
    const world = weightless();
    world.addForce(lift);
    world.step();
    const target = add(world);
    run(world, 1);
    expect(centerOf(target)).toBeNear(0.001, [0, 2, 0]);
  });

  test('feels a force once if `on` names it, even twice, and not at all otherwise', () => {
    const world = weightless();
    const [before, chosen] = [add(world), add(world)];
    world.addForce(lift, { on: [chosen, chosen] });
    world.addForce(lift, { on: [] });
    const after = add(world);
    run(world, 1);
    expect(centerOf(chosen)).toBeNear(0.001, [0, 2, 0]);
    for (const other of [before, after]) expect(centerOf(other)).toBeNear(1e-5, [0, 0, 0]);
  });

  test('does not inherit the force of one that was removed', () => {
    const world = weightless();
    const gone = add(world);
    world.addForce(lift, { on: [gone] });
    world.step();
    gone.remove();
    const heir = add(world);
    run(world, 1);
    expect(centerOf(heir)).toBeNear(1e-5, [0, 0, 0]);
  });

  test('feels the sum of two forces, and coasts once they are removed', () => {
    const world = weightless();
    add(world);
    const forces = [world.addForce(lift), world.addForce(lift)];
    run(world, 1);
    for (const force of forces) force.remove();
    run(world, 1);
    expect(world.momentum()).toBeWithin(1e-4, [0, 16, 0]);
  });

  test('feels a change of drag from the next step', () => {
    const world = weightless();
    add(world, [0, 4, 0]);
    const brake = world.addForce(drag());
    run(world, 1);
    brake.linear = 2;
    run(world, 1);
    expect(brake.linear).toBe(2);
    expect(world.momentum()).toBeWithin(0.001, [0, 8 / Math.E, 0]);
  });

  test('feels an attractor that has been moved and strengthened', () => {
    const world = weightless();
    add(world);
    const well = world.addForce(attractor({ position: [1e4, 0, 0], strength: 0 }));
    run(world, 2);
    Object.assign(well, { position: [0, 1e4, 0], strength: 1e8 });
    run(world, 1);
    expect(world.momentum()).toBeWithin(0.001, [0, 2, 0]);
  });
});

test.each([
  { integrator: 'verlet', rate: Math.PI },
  { integrator: 'verlet', rate: 20 },
  { integrator: 'rk4', rate: 20 },
  { integrator: 'yoshida4', rate: 20 },
] as const)('$integrator keeps a charge on its cyclotron circle at $rate rad/s', ({ integrator, rate }) => {
  const world = weightless({ integrator });
  const ion = world.addParticle({ position: [0, 1, 0], velocity: [rate, 0, 0], mass: 3 });
  world.addForce(field((_position, velocity) => velocity.cross([0, 0, 3 * rate])));
  const radii = trace(world, (20 * 2 * Math.PI) / rate, () => ion.position.length());
  const phase = rate * world.time;
  expect.soft(drift(radii, 1)).toBeAtMost(0.01);
  expect.soft(ion.position.angleTo([Math.sin(phase), Math.cos(phase), 0]) / phase).toBeAtMost(0.001);
});

test('gravitation with `on` joins only those named, and its G can be changed', () => {
  const world = weightless();
  const [a, b, bystander] = [-50, 50, 60].map((x) => world.addParticle({ position: [x, 0, 0], mass: 100 }));
  world.addForce(gravitation(), { on: [a, b] }).G = 1;
  world.step();
  expect(a.acceleration).toBeWithin(1e-6, [0.01, 0, 0]);
  expect(b.acceleration).toBeWithin(1e-6, [-0.01, 0, 0]);
  expect(bystander.velocity.length()).toBe(0);
});

test('a float follows the level and density of its liquid, which lifts only what `on` names', () => {
  const world = weightless();
  world.gravity = [0, -g, 0];
  const [float, stone] = [0, 1].map((x) =>
    world.addParticle({ position: [x, 0, 0], radius: 0.1, mass: (4 * Math.PI) / 3 }),
  );
  Object.assign(world.addForce(buoyancy(), { on: [float] }), { level: 1, density: 2000, drag: 8 });
  run(world, 6);
  expect(float.position.y).toBeNear(0.001, 1);
  expect(stone.position.y).toBeWithin(1e-9, -18 * g);
});

test('a wind that turns carries with it only the cloth that `on` names', () => {
  const world = weightless();
  const [blown, sheltered] = [TARGETS.cloth(world), TARGETS.cloth(world)];
  const breeze = world.addForce(wind({ velocity: [0, 3, 0] }), { on: [blown] });
  run(world, 0.5);
  expect(world.momentum().y).toBeAtLeast(1);
  Object.assign(breeze, { velocity: [0, -3, 0], density: 1000 });
  run(world, 0.5);
  expect(world.momentum()).toBeWithin(0.01, [0, -6, 0]);
  expect(centerOf(sheltered)).toBeNear(1e-5, Vec3.ZERO);
});

test('one law goes into two worlds, each with settings of its own', () => {
  const law = drag({ linear: 1 });
  const [first, second] = [weightless().addForce(law), weightless().addForce(law)];
  first.linear = 5;
  expect(second.linear).toBe(1);
});
