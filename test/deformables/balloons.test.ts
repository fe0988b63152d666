import fc from 'fast-check';
import { type Cloth, type Vec3, World } from 'hookean';
import { IcosahedronGeometry, SphereGeometry } from 'three';
import { test } from 'vitest';
import { expect } from '../support/expect.ts';
import { g, highest, lowest, range, rootOf, run, sum, trace, weightless } from '../support/motion.ts';
import { level, pointAt, pointsOf } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';
import { expectRefusal, stateOf } from '../support/state.ts';
import { LONG } from '../support/tags.ts';

const AIR = 101_325;
const RUBBER = { density: 0.2, stretch: 300, strainLimit: 2 };

/** Unindexed triangles, all but equilateral. */
function geodesic(radius: number, detail: number = 3): { positions: number[] } {
  return { positions: [...new IcosahedronGeometry(radius, detail).attributes.position.array] };
}

/** Quads, with fans at the poles and a seam. */
function globe(radius: number): { positions: number[]; indices: number[] } {
  const { attributes, index } = new SphereGeometry(radius, 24, 12);
  return { positions: [...attributes.position.array], indices: [...(index?.array ?? [])] };
}

function insideOut({ positions }: { positions: number[] }): { positions: number[] } {
  return { positions: positions.map((value, i) => (i % 3 === 0 ? -value : value)) };
}

/** By the divergence theorem. */
function volumeOf({ positions, indices }: Cloth): number {
  const corner = (i: number): Vec3 => pointAt(positions, indices[i]);
  const cones = range(indices.length / 3).map((t) => corner(3 * t).dot(corner(3 * t + 1).cross(corner(3 * t + 2))));
  return Math.abs(sum(cones)) / 6;
}

// Woven cloth has the tension stretch·ε under an even strain ε. Triangles have Poisson's ratio ⅓, so 1.5 times that.
test.each([
  { radius: 0.15, mesh: geodesic(0.15), modulus: 1.5, stretch: 300, pressure: 2e4, atmosphere: AIR },
  { radius: 0.15, mesh: geodesic(0.15), modulus: 1.5, stretch: 3500, pressure: 1000, atmosphere: AIR },
  { radius: 1, mesh: insideOut(geodesic(1)), modulus: 1.5, stretch: 900, pressure: 500, atmosphere: 600 },
  { radius: 0.4, mesh: globe(0.4), modulus: 1, stretch: 2000, pressure: 1500, atmosphere: 1e4 },
])('a sphere of $radius m and $stretch N/m at $pressure Pa grows as Laplace and Boyle say', (options) => {
  const { radius, mesh, modulus, stretch, pressure, atmosphere } = options;
  const world = weightless();
  const balloon = world.addCloth({ mesh, material: { ...RUBBER, stretch }, pressure, atmosphere, damping: 20 });
  const before = volumeOf(balloon);
  run(world, 0.5);
  const laplace = (strain: number): number => (2 * modulus * stretch * strain) / (radius * (1 + strain) ** 2);
  const boyle = (strain: number): number => (atmosphere + pressure) / (1 + strain) ** 3 - atmosphere;
  const expected = rootOf((strain) => laplace(strain) - boyle(strain), 0, 1);
  expect(Math.cbrt(balloon.volume() / before) - 1).toBeWithin(0.05, expected);
  expect(balloon.volume()).toBeWithin(1e-5, volumeOf(balloon));
});

test.each([0, 3000, 50_000])('gas at %d Pa stores the work of its isothermal expansion', (pressure) => {
  const world = weightless();
  const volume = volumeOf(world.addCloth({ mesh: geodesic(0.3), pressure }));
  const work = (AIR + pressure) * volume * Math.log(1 + pressure / AIR) - pressure * volume;
  expect(world.energy().elastic).toBeNear(1e-6 + 1e-4 * work, work);
});

test('a limp balloon takes the volume that Boyle gives when it is pumped up or let down', () => {
  const world = weightless();
  const balloon = world.addCloth({ mesh: geodesic(0.5), material: { ...RUBBER, stretch: 5 }, damping: 10 });
  const before = balloon.volume();
  for (const pressure of [30_000, -20_000]) {
    balloon.pressure = pressure;
    run(world, 0.5);
    expect(balloon.volume()).toBeWithin(0.001, before * (1 + pressure / AIR));
  }
});

test('a balloon squeezed between two plates keeps its volume and bulges', () => {
  const world = weightless();
  addFloor(world, { position: [0, -0.21, 0], friction: 0 });
  const shape = { type: 'box', size: [2, 0.2, 2] } as const;
  const press = world.addBody({
    type: 'kinematic',
    shape,
    position: [0, 0.31, 0],
    velocity: [0, -0.2, 0],
    friction: 0,
  });
  const balloon = world.addCloth({ mesh: geodesic(0.2), material: RUBBER, pressure: 0, damping: 5 });
  const before = balloon.volume();
  run(world, 1);
  press.velocity = [0, 0, 0];
  run(world, 0.2);
  const heights = pointsOf(balloon.positions).map(({ y }) => y);
  expect(highest(heights) - lowest(heights)).toBeAtMost(0.22);
  expect(balloon.volume()).toBeWithin(0.02, before);
});

test.each([
  { radius: 0.3, lift: 1.04, density: 0.03 },
  { radius: 2, lift: 0.25, density: 0.06 },
])('a balloon of $radius m rises as Archimedes says', ({ radius, lift, density }) => {
  const world = new World();
  const balloon = world.addCloth({ mesh: insideOut(geodesic(radius)), material: { density }, pressure: 200, lift });
  run(world, 1);
  expect(world.momentum()).toBeWithin(0.005, [0, (lift * balloon.volume() - balloon.mass) * g, 0]);
});

test('a rope holds a helium balloon, and stretches by its lift', () => {
  const world = new World();
  const mesh = globe(0.4);
  const balloon = world.addCloth({ mesh, material: { density: 0.03 }, pressure: 1000, lift: 1.04, damping: 8 });
  const rope = world.addRope({ from: [0, -1.4, 0], to: [0, -0.4, 0], mass: 0.01, stiffness: 20, pins: [0] });
  const knot = world.addParticle({ position: [0, -0.4, 0], mass: 0.02, damping: 8 });
  rope.attach(20, knot);
  balloon.attach(mesh.indices.at(-1) as number, knot);
  run(world, 3);
  const pull = (1.04 * balloon.volume() - balloon.mass - 0.025) * g;
  expect(rope.vertex(20).y + 0.4).toBeWithin(0.05, pull / 20);
});

test('a balloon that is pumped until it tears loses its pressure and its lift', () => {
  const world = new World();
  const balloon = world.addCloth({ mesh: geodesic(0.3), material: RUBBER, pressure: 0, lift: 1, tearStrain: 0.2 });
  while (balloon.volume() > 0 && world.time < 3) {
    balloon.pressure += 1000;
    world.step();
  }
  // Its edges reach 20% strain at about 1.2³ times the volume.
  expect((1000 * world.time) / world.timeStep).toBeWithin(0.2, AIR * (1.2 ** 3 - 1));
  balloon.pressure = 5000;
  expect(balloon.pressure).toBe(0);
  const before = world.momentum();
  run(world, 0.5);
  expect(world.momentum().subtract(before)).toBeWithin(0.01, [0, -0.5 * g * balloon.mass, 0]);
});

test('a thrown balloon keeps its momentum and its shape and gains no energy, at any substep', LONG, () => {
  const cases = fc.record({
    radius: fc.constantFrom(0.15, 0.3, 1),
    isWoven: fc.boolean(),
    pressure: fc.integer({ min: 1000, max: 50_000 }),
    stretch: fc.constantFrom(50, 3500),
    substeps: fc.constantFrom(undefined, 1, 3, 10),
  });
  const property = fc.property(cases, ({ radius, isWoven, pressure, stretch, substeps }) => {
    const world = weightless({ substeps });
    const balloon = world.addCloth({
      mesh: isWoven ? globe(radius) : geodesic(radius),
      material: { stretch },
      pressure,
      velocity: [3 * radius, 0, 0],
      angularVelocity: [0, 1, 2],
    });
    const [momentum, energy, volume] = [world.momentum(), world.energy().total, balloon.volume()];
    expect(highest(trace(world, 1, () => world.energy().total))).toBeAtMost(1.02 * energy);
    expect(world.momentum()).toBeWithin(0.005, momentum);
    expect(balloon.volume() / volume).toBeNear(0.005 + pressure / AIR / 2, 1 + pressure / AIR / 2);
    const radii = [...new Set(balloon.indices)].map((vertex) => balloon.vertex(vertex).distanceTo(balloon.center));
    expect(highest(radii) / lowest(radii)).toBeAtMost(1.4);
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});

test('a mesh that cannot hold gas is refused, and the message says where it is open', () => {
  const world = new World();
  const sheet = world.addCloth({ grid: level(1, 3) });
  const ball = world.addCloth({ mesh: geodesic(1, 0), pressure: 10 });
  const before = stateOf(world);
  const corners = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
  const holed = { positions: corners, indices: [0, 2, 1, 0, 1, 3, 0, 3, 2] };
  const pair = { positions: [...geodesic(1, 0).positions, ...geodesic(2, 0).positions] };
  expect(() => world.addCloth({ mesh: holed, pressure: 1 })).toThrow(/open at \(.*1.*\).*vertex [123] to [123]/);
  expectRefusal(() => world.addCloth({ mesh: pair, pressure: 1 }), 'invalid-argument', 'several pieces');
  expectRefusal(() => world.addCloth({ mesh: geodesic(1), lift: 1 }), 'invalid-argument', 'needs a pressure');
  expectRefusal(() => sheet.volume(), 'invalid-argument', 'is open at');
  expectRefusal(() => Object.assign(sheet, { pressure: 1 }), 'invalid-argument', 'cloth.pressure');
  expectRefusal(() => Object.assign(ball, { pressure: -AIR }), 'invalid-argument', 'vacuum');
  expectRefusal(() => Object.assign(ball, { lift: Number.NaN }), 'invalid-argument', 'cloth.lift');
  expect(stateOf(world)).toEqual(before);
});
