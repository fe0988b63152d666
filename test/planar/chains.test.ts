// A chain has no thickness, so whatever is pressed into its hollows has only its own past to tell which side it is on.
import fc from 'fast-check';
import { Vec2, World } from 'hookean/2d';
import { describe, test } from 'vitest';
import { randomFrom } from '../mesh/support.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { g, highest, range, run } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { box, circle, offPlane, pointsOf, polygon, SOLID_NAMES, SOLIDS, signedDistance, star } from './support.ts';

const VESSELS = {
  round: star(40, 3, 3),
  jagged: star(9, 2.4, 3),
  funnel: [
    [0, -4],
    [3, 0],
    [3, 3],
    [-3, 3],
    [-3, 0],
  ].map(Vec2.from),
};

/** Each fills a world about the origin, and gives the points that have to stay inside. */
const CONTENTS = {
  points(world, unit) {
    const all = range(150).map((i) =>
      world.addParticle({
        position: Vec2.fromAngle(i, 2 * unit),
        velocity: Vec2.fromAngle(2.3 * i, i * unit * 0.2),
        friction: i % 2,
        restitution: (i % 3) / 3,
      }),
    );
    return () => all.map(({ position }) => position);
  },
  discs(world, unit) {
    const all = range(144).map((i) =>
      world.addParticle({
        position: [((i % 12) / 4 - 1.4) * unit, (Math.floor(i / 12) / 4 - 1.4) * unit],
        radius: 0.1 * unit,
        velocity: [4 * unit, 0],
      }),
    );
    return () => all.map(({ position }) => position);
  },
  bodies(world, unit) {
    const all = range(64).map((i) =>
      world.addBody({
        ...SOLIDS[SOLID_NAMES[i % 6]](0.2 * unit),
        position: [((i % 8) - 3.5) * 0.42 * unit, (Math.floor(i / 8) - 3.5) * 0.42 * unit],
        velocity: [9 * unit, 0],
        density: i % 7 ? 1000 : 20000,
      }),
    );
    return () => all.map(({ centerOfMass }) => centerOfMass);
  },
  ropes(world, unit) {
    const all = range(2).map((i) =>
      world.addRope({
        from: [-2 * unit, i * unit],
        to: [2 * unit, (i - 0.5) * unit],
        segments: 30,
        velocity: [5 * unit, 0],
      }),
    );
    return () => all.flatMap(({ positions }) => pointsOf(positions));
  },
  blobs(world, unit) {
    const shapes = [circle(0.45 * unit), box(0.7 * unit), polygon(star(5, 0.3, 0.5), unit)];
    const all = range(6).map((i) =>
      world.addSoftBody({
        shape: shapes[i % 3],
        position: [((i % 3) - 1) * 1.1 * unit, (i < 3 ? -0.6 : 0.6) * unit],
        velocity: [3 * unit, 0],
        cells: 40,
      }),
    );
    return () => all.flatMap(({ positions }) => pointsOf(positions));
  },
  sparks(world, unit) {
    const source = world.addEmitter({
      rate: 300,
      lifetime: 3,
      velocity: [9 * unit, 0],
      spread: Math.PI,
      restitution: 0.3,
      friction: 0.05,
    });
    return () => pointsOf(source.positions.subarray(0, 2 * source.count));
  },
};

describe.each([
  { unit: 1, up: 1 },
  { unit: 100, up: -1 },
])('%o', ({ unit, up }) => {
  campaign(
    Object.keys(VESSELS).flatMap((vessel) => Object.keys(CONTENTS).map((contents) => ({ vessel, contents }))),
    13,
  )('a $vessel loop holds $contents in', ({ vessel, contents }) => {
    const world = new World({ gravity: [0, -g * unit * up] });
    const points = VESSELS[vessel].map((point) => point.multiplyComponents([unit, unit * up]));
    world.addBody({ type: 'static', shape: { type: 'chain', points, loop: true } });
    const inside = CONTENTS[contents](world, unit);
    for (const _ of range(4)) {
      run(world, 1);
      expect(highest(inside().map((point) => signedDistance(points, point)))).toBeAtMost(0.001 * unit);
    }
    expect(offPlane(world)).toBe(0);
  });
});

test('a loop of any jaggedness holds ropes that are thrown at it', LONG, () => {
  const property = fc.property(fc.nat(), (seed) => {
    const random = randomFrom(seed);
    const world = new World();
    const points = star(3 + Math.floor(20 * random()), 2.3 + 0.7 * random(), 3);
    world.addBody({ type: 'static', shape: { type: 'chain', points, loop: true }, friction: seed % 2 });
    const velocity = [12 * random(), -8 * random()] as const;
    const ropes = [0, 0.6].map((y) => world.addRope({ from: [-1.5, y], to: [1.5, y - 0.3], segments: 30, velocity }));
    run(world, 1.5);
    const vertices = ropes.flatMap(({ positions }) => pointsOf(positions));
    expect(highest(vertices.map((point) => signedDistance(points, point)))).toBeAtMost(0.001);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test.each([0.02, 0.08, 0.3])('a circle that is pressed deep into a hollow of %d rad comes back out', (angle) => {
  for (const depth of [0.01, 0.03, 0.045]) {
    const world = new World();
    const side = (x: number) => [x, Math.tan(angle / 2)];
    world.addBody({ type: 'static', shape: { type: 'chain', points: [side(-1), [0, 0], side(1)] } });
    const ball = world.addBody({ shape: circle(0.1), position: [0, 0.1 - 0.2 * depth] });
    run(world, 1);
    expect(ball.position.y).toBeWithin(0.005, 0.1 / Math.cos(angle / 2));
  }
});
