import fc from 'fast-check';
import { buoyancy, Vec2, World, wind } from 'hookean/2d';
import { describe, test } from 'vitest';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { drift, g, highest, largestRise, lowest, range, run, sum, trace } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import {
  addFloor,
  box,
  capsule,
  circle,
  enclosedBy,
  GROUND_NAMES,
  GROUNDS,
  offPlane,
  pointsOf,
  polygon,
  SOLID_NAMES,
  SOLIDS,
  signedDistance,
  star,
  weightless,
  withFloor,
} from './support.ts';

const rimOf = (body) => [...body.outline].map((vertex) => body.vertex(vertex));
const heightsOf = (body) => rimOf(body).map(({ y }) => y);

/** How deep any vertex of one is inside another. */
function deepestOverlap(bodies): number {
  const rims = bodies.map(rimOf);
  const depths = rims.flatMap((rim) =>
    rims.flatMap((other) => (other === rim ? [] : other.map((point) => -signedDistance(rim, point)))),
  );
  return highest(depths);
}

describe('material', () => {
  test.each([
    { size: 0.5, young: 1e5, poisson: 0.3, cells: 30 },
    { size: 0.5, young: 1e5, poisson: 0.3, cells: 200 },
    { size: 2, young: 1e6, poisson: 0.95, cells: 100 },
  ])('a block sinks by ρ·g·h² / 2E: %o', ({ size, cells, ...material }) => {
    const world = withFloor({}, { friction: 0 });
    const block = world.addSoftBody({ shape: box(size), position: [0, size / 2], cells, material, damping: 5 });
    const top = [...block.outline].filter((vertex) => block.vertex(vertex).y > 0.999 * size);
    run(world, 4);
    const sink = size - sum(top.map((vertex) => block.vertex(vertex).y)) / top.length;
    expect(sink).toBeWithin(0.1, (1000 * g * size * size) / (2 * material.young));
    expect(block.mass).toBeWithin(1e-9, 1000 * size * size);
  });

  test.each([0, 0.5, 0.9])(
    'a strip that is stretched by 2%% narrows by %d times that, and holds ½·E·ε² a unit of area',
    (poisson) => {
      const world = weightless();
      const strip = world.addSoftBody({ shape: box(2, 0.5), material: { young: 2e5, poisson } });
      for (const i of range(strip.vertexCount))
        strip.moveVertex(i, strip.vertex(i).multiplyComponents([1.02, 1 - 0.02 * poisson]));
      expect(world.energy().elastic).toBeWithin(0.03, 1e5 * 0.02 ** 2);
      expect(strip.material.poisson).toBeNear(1e-12, poisson);
    },
  );

  test("a cantilever sags as Timoshenko's beam does", () => {
    const world = new World();
    const beam = world.addSoftBody({
      shape: box(1, 0.2),
      position: [0.5, 0],
      cells: 200,
      material: { young: 1e7, poisson: 0.3 },
      damping: 10,
    });
    for (const vertex of beam.outline) if (beam.vertex(vertex).x < 1e-6) beam.pin(vertex);
    run(world, 2);
    const load = 1000 * g * 0.2;
    const sag = load / ((8 * 1e7 * 0.2 ** 3) / 12) + load / (2 * (5 / 6) * (1e7 / 2.6) * 0.2);
    expect(-0.1 - lowest(heightsOf(beam))).toBeWithin(0.1, sag);
  });

  test.each([
    { unit: 1, up: 1 },
    { unit: 100, up: -1 },
  ])('by default a dropped blob squashes, keeps its area, and comes to rest: %o', ({ unit, up }) => {
    const world = withFloor({ gravity: [0, -g * unit * up] });
    const blob = world.addSoftBody({ shape: circle(0.5 * unit), position: [0, 1.5 * unit * up] });
    const states = trace(world, 12, () => ({ area: blob.area(), height: (blob.center.y * up) / unit }));
    expect(
      drift(
        states.map(({ area }) => area / ((Math.PI * unit * unit) / 4)),
        1,
      ),
    ).toBeAtMost(0.03);
    expect(lowest(states.map(({ height }) => height))).toBeAtMost(0.4);
    expect(lowest(heightsOf(blob).map((y) => y * up))).toBeNear(1e-3 * unit, 0);
    expect(blob.sleeping).toBe(true);
  });

  test.each([0, -1])('one whose height is scaled by %d gets its area back without leaping', (scale) => {
    const world = withFloor();
    const block = world.addSoftBody({ shape: box(0.5), position: [0, 0.25] });
    for (const i of range(block.vertexCount)) {
      const { x, y } = block.vertex(i);
      block.moveVertex(i, [x, scale ? 0.5 - y : 0.001]);
    }
    expect(highest(trace(world, 2, () => block.center.y))).toBeAtMost(0.5);
    expect(block.area()).toBeAtLeast(0.95 * 0.25);
    expect(offPlane(world)).toBe(0);
  });
});

test('any outline is filled, with its own mass, by triangles that cover it once', () => {
  const radii = fc.array(fc.integer({ min: 30, max: 100 }), { minLength: 3, maxLength: 24 });
  fc.assert(
    fc.property(radii, fc.constantFrom(1e-3, 0.01, 3), fc.boolean(), (lengths, unit, isReversed) => {
      const corners = lengths.map((length, i) => Vec2.fromAngle((2 * Math.PI * i) / lengths.length, length * unit));
      const body = weightless().addSoftBody({
        shape: polygon(isReversed ? corners.toReversed() : corners),
        material: { density: 7 },
      });
      const points = pointsOf(body.positions);
      const areas = range(body.indices.length / 3).map((t) =>
        enclosedBy(range(3).map((k) => points[body.indices[3 * t + k]])),
      );
      expect(lowest(areas)).toBeGreaterThan(0);
      expect(sum(areas)).toBeWithin(1e-5, enclosedBy(rimOf(body)));
      expect(sum(areas)).toBeWithin(0.02, enclosedBy(corners));
      expect(body.mass).toBeWithin(1e-9, 7 * enclosedBy(corners));
      expect(
        drift(
          rimOf(body).map((point) => signedDistance(corners, point)),
          0,
        ),
      ).toBeAtMost(1e-4 * unit);
    }),
    { seed: 5, numRuns: 40 },
  );
});

test('thrown spinning, its centre follows the parabola and it keeps its spin', () => {
  const world = new World();
  const body = world.addSoftBody({ shape: polygon(star(5, 0.3, 0.6)), velocity: [3, 10], angularVelocity: 2 });
  const spin = () => world.angularMomentum() - body.center.cross(world.momentum());
  const [start, before] = [body.center, spin()];
  run(world, 2);
  expect(body.center).toBeNear(0.001, start.add([6, 20 - 2 * g]));
  expect(spin()).toBeWithin(0.01, before);
});

describe('contact', () => {
  campaign(GROUND_NAMES, 3)('it lands on a %s and stays out of it', (ground) => {
    const world = new World();
    world.addBody({ type: 'static', ...GROUNDS[ground](20) });
    const body = world.addSoftBody({ shape: polygon(star(5, 0.3, 0.6)), position: [0, 3], angle: 0.2 });
    expect(lowest(trace(world, 5, () => lowest(heightsOf(body))))).toBeNear(0.002, 0);
    expect(offPlane(world)).toBe(0);
  });

  test.each([...SOLID_NAMES, 'particle', 'blob'])(
    'a %s that strikes it keeps their momentum, and adds no energy',
    (name) => {
      const world = weightless();
      const blob = world.addSoftBody({ shape: circle(0.5) });
      const options = { position: [-1.2, 0.1], velocity: [3, 0] };
      if (name === 'blob') world.addSoftBody({ shape: box(0.5), ...options });
      else if (name === 'particle') world.addParticle({ radius: 0.2, mass: 200, ...options });
      else world.addBody({ ...SOLIDS[name](0.4), mass: 200, ...options });
      const [momentum, energy] = [world.momentum(), world.energy().total];
      expect(highest(trace(world, 1.5, () => world.energy().total))).toBeAtMost(1.01 * energy);
      expect(world.momentum()).toBeWithin(0.001, momentum);
      expect(blob.center.x).toBeAtLeast(0.5);
      expect(offPlane(world)).toBe(0);
    },
  );

  test('a lid presses a block down by its weight · height / (E · width)', () => {
    const world = withFloor({}, { friction: 0 });
    world.addSoftBody({
      shape: box(1, 0.5),
      position: [0, 0.25],
      material: { density: 100, young: 1e5 },
      friction: 0,
      damping: 3,
    });
    const lid = world.addBody({ shape: box(1.4, 0.2), position: [0, 0.6], mass: 200, damping: 3 });
    world.addJoint({ type: 'slider', b: lid, axis: [0, 1] });
    run(world, 5);
    expect(0.6 - lid.position.y).toBeWithin(0.1, ((200 + 25) * g * 0.5) / 1e5);
  });

  campaign(
    [
      { unit: 1, up: 1 },
      { unit: 100, up: -1 },
    ],
    2,
  )('blocks stack, corner on corner: %o', ({ unit, up }) => {
    const world = withFloor({ gravity: [0, -g * unit * up] });
    const blocks = range(3).map((i) =>
      world.addSoftBody({ shape: box(unit, unit / 2), position: [0, (0.3 + 0.6 * i) * unit * up] }),
    );
    run(world, 8);
    // The default modulus is 15·ρ·g·size, under which a column 1.5 tall shortens by 0.075.
    expect(highest(heightsOf(blocks[2]).map((y) => (y * up) / unit))).toBeNear(0.03, 1.5 - 0.075);
    expect(deepestOverlap(blocks)).toBeAtMost(0.002 * unit);
  });

  test('blobs that are poured into a bin keep out of each other', LONG, () => {
    const world = withFloor();
    world.addBody({ type: 'static', shape: { type: 'chain', points: [-1.2, 9, -1.2, -1, 1.2, -1, 1.2, 9] } });
    const shapes = [circle(0.45), box(0.7), polygon(star(5, 0.3, 0.5)), capsule(0.25, 0.4)];
    const blobs = range(10).map((i) =>
      world.addSoftBody({ shape: shapes[i % 4], position: [(i % 2) * 1.1 - 0.55, 0.6 + 0.6 * i], angle: i, cells: 50 }),
    );
    const areas = blobs.map((blob) => blob.area());
    const overlaps = range(24).map(() => {
      run(world, 0.25);
      return deepestOverlap(blobs);
    });
    expect(highest(overlaps)).toBeAtMost(0.03);
    expect(overlaps.at(-1)).toBeAtMost(0.005);
    expect(
      drift(
        blobs.map((blob, i) => blob.area() / areas[i]),
        1,
      ),
    ).toBeAtMost(0.05);
    expect(offPlane(world)).toBe(0);
  });

  test('the arms of a soft fork do not pass through each other', () => {
    const world = new World();
    const shape = polygon([0, 0, 2, 0, 2, 0.2, 0.2, 0.2, 0.2, 0.5, 2, 0.5, 2, 0.7, 0, 0.7]);
    const fork = world.addSoftBody({ shape, material: { young: 1e6 }, damping: 2 });
    const [upper, lower] = [0.5, 0.2].map((y) => fork.nearestVertex([1.8, y]));
    for (const vertex of fork.outline) if (fork.vertex(vertex).y < 1e-6) fork.pin(vertex);
    expect(lowest(trace(world, 3, () => fork.vertex(upper).y - fork.vertex(lower).y))).toBeNear(0.03, 0.02);
  });

  test('it drapes over a sharp post without being pierced', () => {
    const world = new World();
    const post = [new Vec2(-1, -2), new Vec2(1, -2), new Vec2(0, 0)];
    world.addBody({ type: 'static', shape: polygon(post), friction: 1 });
    addFloor(world, { position: [0, -2] });
    const mat = world.addSoftBody({ shape: box(2, 0.3), position: [0.02, 0.3], friction: 1 });
    expect(lowest(trace(world, 2, () => signedDistance(rimOf(mat), Vec2.ZERO)))).toBeNear(0.005, 0);
  });
});

test.each([1, -1])('of half density it floats half under, with up along %d', LONG, (up) => {
  const world = new World({ gravity: [0, -g * up] });
  const blob = world.addSoftBody({ shape: circle(0.5), position: [0, 2.4], material: { density: 500, young: 1e6 } });
  world.addForce(buoyancy({ level: 2 }), { on: [blob] });
  run(world, 12);
  expect(blob.center.y).toBeNear(0.01, 2);
});

test('the wind presses on it as on a strip', () => {
  const world = weightless();
  world.addSoftBody({ shape: box(0.2, 1), material: { young: 1e6 } });
  world.addForce(wind({ velocity: [-10, 0] }));
  run(world, 0.5);
  expect(world.momentum()).toBeWithin(0.1, [-0.5 * 0.5 * 1.225 * 1.98 * 100, 0]);
});

test('a vertex can carry a body, and wobbling only loses energy', () => {
  const world = new World();
  const strap = world.addSoftBody({
    shape: box(0.2, 1),
    position: [0, -0.5],
    material: { density: 100, young: 1e5, poisson: 0 },
  });
  const weight = world.addBody({ shape: box(0.2), position: [0, -1.101], mass: 40 });
  for (const vertex of strap.outline) {
    if (strap.vertex(vertex).y > -1e-6) strap.pin(vertex);
    if (strap.vertex(vertex).y < -0.9999) strap.attach(vertex, weight);
  }
  expect(largestRise(trace(world, 10, () => world.energy().total))).toBeAtMost(0.5);
  expect(-1.101 - weight.position.y).toBeWithin(0.1, ((40 + 10) * g) / (1e5 * 0.2));
});
