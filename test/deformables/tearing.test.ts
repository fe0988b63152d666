import fc from 'fast-check';
import { type Cloth, field, Vec3, World, type WorldEvents, wind } from 'hookean';
import { describe, test } from 'vitest';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { g, highest, range, run, trace, weightless } from '../support/motion.ts';
import { irregular, level, pointAt, triangulated, unindexed, upright } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';
import { expectRefusal, isAllFinite, stateOf } from '../support/state.ts';

function tearsOf(world: World): WorldEvents['tear'][] {
  const tears: WorldEvents['tear'][] = [];
  world.on('tear', (event) => tears.push(event));
  return tears;
}

/** Raises gravity slowly from half of `expected` until something tears, and returns what it was then. */
function tearingGravity(world: World, expected: number): number {
  const tears = tearsOf(world);
  for (let step = 0; step < 600 && tears.length === 0; step++) {
    world.gravity = [0, -expected * Math.min(step / 100, 0.7 + step / 1000), 0];
    world.step();
  }
  return world.gravity.length();
}

function wholeTriangles({ indices }: Cloth): number[][] {
  return range(indices.length / 3)
    .map((i) => [...indices.subarray(3 * i, 3 * i + 3)])
    .filter(([a, b]) => a !== b);
}

describe('a rope', () => {
  campaign(
    [
      { length: 1, stiffness: 50, tearStrain: 0.2, strength: 10 },
      { length: 3, stiffness: 2e4, tearStrain: 0.05, strength: 3000 },
      { length: 1, stiffness: 1000, tearStrain: 0.2, breakForce: 70, strength: 70 },
      { length: 2, breakForce: 400, strength: 400 },
    ],
    2,
  )('$length m long snaps once, at $strength N', ({ length, strength, ...options }) => {
    const world = new World({ sleep: false });
    const tears = tearsOf(world);
    const rope = world.addRope({ from: [0, 0, 0], to: [0, -length, 0], mass: 0.02, pins: [0], ...options });
    const mass = strength / g;
    rope.attach(20, world.addParticle({ position: [0, -length, 0], mass, damping: 10 }));
    expect(tearingGravity(world, g) * (mass + 0.02)).toBeWithin(0.03, strength);
    run(world, 0.5);
    expect(tears.map(({ target, vertices }) => [target, vertices])).toEqual([[rope, [0, 1]]]);
  });

  test('that cannot stretch snaps under a jerk without stopping its load', () => {
    const world = weightless();
    const rope = world.addRope({ from: [0, 0, 0], to: [1, 0, 0], pins: [0], breakForce: 100 });
    const load = world.addParticle({ position: [1, 0, 0], mass: 20, velocity: [5, 0, 0] });
    rope.attach(20, load);
    run(world, 0.2);
    expect(load.velocity).toBeWithin(0.01, [5, 0, 0]);
  });

  test('that is cut falls freely below the cut, however stiff, and draws as two pieces', () => {
    const world = new World();
    const tears = tearsOf(world);
    const rope = world.addRope({ from: [0, 0, 0], to: [0, -1, 0], segments: 4, bend: 5, pins: [0, 1] });
    const { indices } = rope;
    rope.cut(3, 2);
    expect([...indices]).toEqual([0, 1, 1, 2, 2, 2, 3, 4]);
    world.step();
    expect(tears).toMatchObject([{ vertices: [2, 3] }]);
    expect(tears[0].point).toBeNear(1e-6, rope.vertex(2).lerp(rope.vertex(3), 0.5));
    run(world, 59 / 60);
    expect(rope.vertex(2)).toBeNear(1e-4, [0, -0.5, 0]);
    expect(rope.vertex(4)).toBeNear(1e-3, [0, -1 - g / 2, 0]);
    expect(tears).toHaveLength(1);
  });
});

describe('a cloth', () => {
  test.each([
    { rows: 8, stretch: 200, tearStrain: 0.05, error: 0.02 },
    { rows: 24, stretch: 3500, tearStrain: 0.03, error: 0.02 },
    { rows: 8, stretch: 200, tearStrain: 0.3, error: 0.1 },
    { rows: 24, stretch: 3500, tearStrain: 0.25, error: 0.1 },
  ])('of $rows rows tears at $stretch N/m × $tearStrain, past its strain limit too', (options) => {
    const { rows, stretch, tearStrain, error } = options;
    const world = new World({ sleep: false });
    const material = { density: 0.2, stretch, strainLimit: 0.1 };
    const strip = world.addCloth({ grid: upright(0.25, 1, 6, rows), material, pins: range(6), damping: 5 });
    strip.tearStrain = tearStrain;
    // The pins carry half a row themselves.
    const expected = (stretch * tearStrain) / (0.2 * (1 - 0.5 / (rows - 1)));
    expect(tearingGravity(world, expected)).toBeWithin(error, expected);
    run(world, 0.1);
    expect(wholeTriangles(strip)).toHaveLength(10 * (rows - 2));
  });

  test.each([16, 64])('of %i a side that hangs from two corners does not tear at half its strain limit', (side) => {
    const world = new World();
    const tears = tearsOf(world);
    world.addCloth({ grid: upright(1, 1, side, side), pins: [0, side - 1], tearStrain: 0.05 });
    run(world, 1);
    expect(tears).toEqual([]);
  });

  test('that is pulled evenly rips in two, and does not turn to dust', () => {
    const world = weightless();
    const pins = [...range(16), ...range(16).map((i) => 240 + i)];
    const sheet = world.addCloth({ grid: upright(1, 1, 16, 16), pins, tearStrain: 0.05 });
    for (const step of range(60)) {
      for (const i of range(16)) sheet.moveVertex(i, [i / 15, step / 200, 0]);
      world.step();
    }
    expect(wholeTriangles(sheet).length).toBeAtLeast(0.8 * 450);
    expect(world.energy().elastic).toBeAtMost((0.01 * 3500 * 0.05 ** 2) / 2);
  });

  const grid = { origin: [0, 0, 0], u: [0, 0, 0.5], v: [1, 0, 0], columns: 5, rows: 9 } as const;
  test.each([
    ['a grid', { grid }],
    ['uneven triangles', { mesh: irregular(grid, 0.35, 3) }],
  ])('of %s that is cut across lets the far piece fall freely, however stiff', (_, shape) => {
    const world = new World();
    const sheet = world.addCloth({ ...shape, material: { bend: 2, shear: 500 }, pins: range(10) });
    const before = sheet.vertex(42);
    for (const i of range(5)) sheet.cut(20 + i);
    run(world, 1);
    expect(sheet.vertex(42)).toBeNear(1e-3, before.add([0, -g / 2, 0]));
    expect(sheet.vertex(17).y).toBeNear(0.002, 0);
  });

  test('keeps the array of indices that a renderer holds up to date, in the numbers of an unindexed mesh', () => {
    const world = new World();
    const tears = tearsOf(world);
    const mesh = unindexed(triangulated(upright(1, 1, 3, 3)));
    const top = range(24).filter((i) => pointAt(mesh.positions, i).y === 0);
    const sheet = world.addCloth({ mesh, pins: top, tearStrain: 2.5e-4 });
    const { indices } = sheet;
    run(world, 0.2);
    const heights = (vertices: Iterable<number>) => [...vertices].map((i) => pointAt(mesh.positions, i).y);
    const drawn = range(24).filter((i) => indices[i - (i % 3)] !== indices[i - (i % 3) + 1]);
    expect(drawn).toHaveLength(12);
    expect(highest(heights(drawn))).toBe(-0.5);
    expect(tears.filter(({ vertices }) => heights(vertices).sort().join() === '-0.5,0')).toHaveLength(3);
    expect(sheet.indices).toBe(indices);
  });

  test('lets a ray through a hole, and its scraps land and sleep', () => {
    const world = new World();
    addFloor(world);
    const sheet = world.addCloth({ grid: level(1, 7, [0, 0.1, 0]), damping: 2 });
    const ray = { origin: [0.03, 1, 0.05], direction: [0, -1, 0], maxDistance: 0.95 } as const;
    expect(world.raycast(ray)).toBeTruthy();
    sheet.cut(24);
    expect(world.raycast(ray)).toBeFalsy();
    run(world, 3);
    expect(sheet.vertex(24).y).toBeNear(1e-3, sheet.thickness);
    expect(sheet.sleeping).toBe(true);
  });

  test('is whole again if the step in which it tore is undone', () => {
    const build = () => {
      const world = new World();
      return { world, sheet: world.addCloth({ grid: upright(1, 1, 6, 6), pins: [0], tearStrain: 1e-4 }) };
    };
    const [plain, troubled] = [build(), build()];
    const tears = tearsOf(troubled.world);
    const late = field((_position, _velocity, time) => (time > 0.014 ? (undefined as never) : Vec3.ZERO));
    const force = troubled.world.addForce(late);
    expect(() => troubled.world.step()).toThrow();
    expect([tears.length, wholeTriangles(troubled.sheet).length]).toEqual([0, 50]);
    force.remove();
    for (const { world } of [plain, troubled]) world.step();
    expect(tears).not.toEqual([]);
    expect(stateOf(troubled.world)).toEqual(stateOf(plain.world));
  });
});

describe('whatever is spun to pieces', () => {
  const cases = fc.record({
    seed: fc.nat(),
    isWoven: fc.boolean(),
    spin: fc.integer({ min: 100, max: 200 }),
    bend: fc.constantFrom(0, 1e-5, 0.01),
    cuts: fc.array(fc.nat(48), { maxLength: 4 }),
  });
  const spun = (
    world: World,
    { seed, isWoven, spin, bend, cuts }: typeof cases extends fc.Arbitrary<infer T> ? T : never,
  ) => {
    const sheet = world.addCloth({
      ...(isWoven ? { grid: level(1, 7) } : { mesh: irregular(level(1, 7), 0.35, seed) }),
      material: { bend },
      velocity: [1, 2, 3],
      angularVelocity: [0, spin, spin / 5],
      tearStrain: 0.01,
    });
    for (const vertex of cuts) sheet.cut(vertex);
    return sheet;
  };

  test('keeps its mass and momentum, gains no energy, and draws no triangle across a tear', () => {
    const property = fc.property(cases, (options) => {
      const world = weightless();
      const tears = tearsOf(world);
      const sheet = spun(world, options);
      const [momentum, energy] = [world.momentum(), world.energy().total];
      expect(highest(trace(world, 0.4, () => world.energy().total))).toBeAtMost(1.001 * energy);
      expect(world.momentum()).toBeWithin(1e-3, momentum);
      expect(sheet.mass).toBeWithin(1e-9, 0.15);
      const torn = tears.map(({ vertices }) => vertices);
      expect(torn.length).toBeAtLeast(1);
      expect(new Set(torn.map(String)).size).toBe(torn.length);
      const across = wholeTriangles(sheet).filter((corners) =>
        torn.some((ends) => ends.every((v) => corners.includes(v))),
      );
      expect(across).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test('stays finite in a wind, and above the floor', () => {
    const property = fc.property(cases, (options) => {
      const world = new World();
      addFloor(world, { position: [0, -1, 0] });
      world.addForce(wind({ velocity: [5, 0, 0], turbulence: 0.3 }));
      const sheet = spun(world, options);
      run(world, 1);
      expect(isAllFinite(world)).toBe(true);
      expect(highest(range(49).map((i) => -sheet.vertex(i).y))).toBeAtMost(1);
    });
    fc.assert(property, { seed: 2, numRuns: 15 });
  });
});

test('bad input is refused and changes nothing', () => {
  const world = new World();
  const line = { from: [0, 0, 0], to: [1, 0, 0] } as const;
  const rope = world.addRope(line);
  const sheet = world.addCloth({ grid: level(1, 3) });
  const before = stateOf(world);
  expectRefusal(() => world.addRope({ ...line, tearStrain: 0.1 }), 'invalid-argument', 'breakForce');
  expectRefusal(() => world.addCloth({ grid: level(1, 3), tearStrain: 0 }), 'invalid-argument', 'tearStrain');
  expectRefusal(() => Object.assign(rope, { tearStrain: 0.1 }), 'invalid-argument', 'rope.tearStrain');
  expectRefusal(() => Object.assign(rope, { breakForce: -1 }), 'invalid-argument', 'rope.breakForce');
  expectRefusal(() => Object.assign(sheet, { tearStrain: Number.NaN }), 'invalid-argument', 'cloth.tearStrain');
  expectRefusal(() => sheet.cut(9), 'invalid-argument', 'cloth.cut: vertex');
  expectRefusal(() => sheet.cut(0, 0.5), 'invalid-argument', 'cloth.cut: other');
  sheet.cut(0, 8);
  expect([rope.tearStrain, rope.breakForce, sheet.tearStrain]).toEqual([Infinity, Infinity, Infinity]);
  expect([stateOf(world), wholeTriangles(sheet).length]).toEqual([before, 8]);
  sheet.remove();
  expectRefusal(() => sheet.cut(0), 'removed', 'cloth.cut');
  world.step();
});

describe('a mesh of obtuse triangles, whose yarns cross its edges,', () => {
  function hang(): [World, Cloth] {
    const world = new World();
    const cloth = world.addCloth({ mesh: irregular(upright(2, 1, 6, 12), 0.35, 1), pins: range(6), damping: 5 });
    run(world, 0.2);
    return [world, cloth];
  }

  test('loses only the triangles at a vertex that is cut, and still hangs, also when stored or restored', () => {
    const [world, cloth] = hang();
    const { positions } = cloth;
    const [all, snapshot] = [wholeTriangles(cloth), world.snapshot()];
    cloth.cut(32);
    for (const each of [world, World.fromJSON(world.toJSON())]) {
      run(each, 1);
      expect(wholeTriangles(each.cloths[0])).toEqual(all.filter((triangle) => !triangle.includes(32)));
      expect(each.cloths[0].vertex(68).y).toBeNear(0.02, -1);
    }
    expect(pointAt(positions, 32)).toBeNear(1e-5, cloth.vertex(32));
    world.restore(snapshot);
    world.step();
    expect(wholeTriangles(cloth)).toEqual(all);
    expect(pointAt(positions, 32)).toBeNear(1e-5, cloth.vertex(32));
  });

  test('falls from its pins once it is given a tearStrain that its weight exceeds', () => {
    const [world, cloth] = hang();
    const count = wholeTriangles(cloth).length;
    cloth.tearStrain = (0.7 * cloth.material.density * g) / cloth.material.stretch;
    run(world, 1);
    expect(cloth.vertex(68).y).toBeAtMost(-1.5);
    expect(wholeTriangles(cloth).length).toBeAtLeast(count / 3);
  });
});
