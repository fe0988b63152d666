import { describe, test } from 'vitest';
import { balloons } from '../../scenes/balloons.ts';
import { coveredUrn } from '../../scenes/covered-urn.ts';
import { drapedCloth } from '../../scenes/draped-cloth.ts';
import { flag } from '../../scenes/flag.ts';
import { foldingCloth, THICKNESS } from '../../scenes/folding-cloth.ts';
import { hammock } from '../../scenes/hammock.ts';
import { DISH, jello, SLAB } from '../../scenes/jello.ts';
import { loadedRope } from '../../scenes/loaded-rope.ts';
import { bounds } from '../../scenes/mesh.ts';
import { springLattice } from '../../scenes/spring-lattice.ts';
import { vertexDistance } from '../../scenes/stretch.ts';
import { tearableCloth } from '../../scenes/tearable-cloth.ts';
import { MAT_HEIGHT, trampoline } from '../../scenes/trampoline.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { g, run, trace } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { build, moving } from './support.ts';

test('the spring lattice lands, and is still a cube', () => {
  const world = build(springLattice);
  run(world, 4);
  expect(Math.max(...world.particles.map(({ position }) => Math.hypot(position.x, position.z)))).toBeLessThan(0.4);
  const heights = world.particles.map(({ position, radius }) => position.y - radius);
  expect(Math.min(...heights)).toBeCloseTo(0, 1);
  expect(Math.max(...world.springs.map(({ length, restLength }) => Math.abs(length / restLength - 1)))).toBeLessThan(
    0.2,
  );
});

test('the rope keeps its length, and the load swings up to the height that it fell from', () => {
  const world = build(loadedRope, { push: 0 });
  const [[rope], [load]] = [world.ropes, world.particles];
  const start = load.position.y;
  const path = trace(world, 2, () => {
    let length = 0;
    for (let i = 1; i < rope.vertexCount; i++) length += vertexDistance(rope.positions, i - 1, i);
    expect(Math.abs(length / rope.length - 1)).toBeLessThan(0.02);
    return load.position;
  });
  expect(Math.max(...path.filter(({ x }) => x > 0).map(({ y }) => y))).toBeCloseTo(start, 1);
});

test('the flag flies in a wind and droops without one', LONG, () => {
  const [windy, calm] = [10, 0].map((windSpeed) => {
    const world = build(flag, { windSpeed });
    run(world, 3);
    return world.cloths[0].center;
  });
  expect(windy.x).toBeGreaterThan(0.6);
  expect(calm.x).toBeLessThan(0.4);
  expect(calm.y).toBeLessThan(windy.y - 0.2);
});

test('the draped cloth rests on the ball, and nowhere inside it', LONG, () => {
  const world = build(drapedCloth);
  const [cloth] = world.cloths;
  const ball = world.bodies.find(({ shape }) => shape.type === 'sphere');
  run(world, 3);
  const distances = Array.from({ length: cloth.vertexCount }, (_, i) => cloth.vertex(i).distanceTo(ball.position));
  const { min, max } = bounds(cloth.positions);
  expect(Math.min(...distances)).toBeGreaterThan(ball.shape.radius);
  expect(max.y).toBeCloseTo(ball.position.y + ball.shape.radius, 1);
  expect(min.y).toBeLessThan(ball.position.y);
});

test('the cloth hangs from the rim of the urn, and sags into its hollow', LONG, () => {
  const world = build(coveredUrn, { offset: 0 });
  const [cloth] = world.cloths;
  run(world, 2.5);
  const { min, max } = bounds(cloth.positions);
  expect(max.y).toBeNear(0.04, 0.8);
  expect(min.y).toBeNear(0.2, 0.45);
  const middle = cloth.vertex(22 + 22 * 44).y;
  expect(middle).toBeAtLeast(0.56);
  expect(middle).toBeAtMost(0.8);
});

describe('jello', () => {
  test('the slab sags by ρgh² / 2E', () => {
    const world = build(jello, { cubes: 0, young: 100, poisson: 0 });
    run(world, 1.5);
    const { extent } = bounds(world.softBodies[0].positions);
    expect(SLAB.y - extent.y).toBeWithin(0.1, (1050 * g * SLAB.y ** 2) / (2 * 1e5));
  });

  test('the cubes end on top of the slab, inside the dish', LONG, () => {
    const world = build(jello);
    run(world, 3);
    for (const { center } of world.softBodies.slice(1)) {
      expect(center.y).toBeAtLeast(SLAB.y + 0.05);
      expect(Math.max(Math.abs(center.x), Math.abs(center.z))).toBeAtMost(DISH / 2 - 0.1);
    }
  });
});

test('the hammock catches the crate and the balls, and gains no energy', LONG, () => {
  const world = build(hammock);
  const loads = moving(world).filter(({ surface }) => surface !== 'wood');
  const { total } = world.energy();
  run(world, 2.5);
  expect(loads.length).toBe(3);
  for (const { position } of loads) expect(position.y).toBeNear(0.2, 0.75);
  expect(world.energy().total).toBeAtMost(total);
});

test('the trampoline throws the ball back to nearly its height, and less far with no restitution', () => {
  const [lively, dead] = [1, 0].map((restitution) => {
    const world = build(trampoline, { height: 1, restitution });
    const [ball] = moving(world);
    run(world, 0.6);
    return Math.max(...trace(world, 0.8, () => ball.position.y - ball.shape.radius - MAT_HEIGHT));
  });
  expect(lively).toBeNear(0.1, 0.9);
  expect(dead).toBeAtMost(0.7 * lively);
});

test.each([
  ['tears through', { mass: 8, tearStrain: 0.12 }, true],
  ['is stopped by', { mass: 0.5, tearStrain: 1 }, false],
])('the ball %s the sheet', (_, values, passes) => {
  const world = build(tearableCloth, values);
  let tears = 0;
  world.on('tear', () => tears++);
  run(world, 1);
  expect(tears > 0).toBe(passes);
  expect(moving(world)[0].position.z > 1).toBe(passes);
});

test('the scarf falls at the speed that is asked for, and its folds lie on each other', LONG, () => {
  const world = build(foldingCloth, { length: 1.8, speed: 0.6 });
  const [scarf] = world.cloths;
  const [early, late] = [0.5, 0.5].map((seconds) => trace(world, seconds, () => scarf.vertex(0).y).at(-1));
  expect((early - late) / 0.5).toBeWithin(0.05, 0.6);
  run(world, 3);
  const { extent } = bounds(scarf.positions);
  const layers = 1.8 / extent.z;
  expect(layers).toBeAtLeast(3);
  expect(extent.y).toBeAtLeast((layers - 1) * THICKNESS);
  expect(extent.y).toBeAtMost(0.2);
});

campaign([0.7, 1.3], 2)(
  'the balloons carry off a weight of %d times their spare lift only if that is less',
  (share) => {
    const { cloths, ropes, particles } = build(balloons);
    const lifted = cloths.reduce((sum, cloth) => sum + cloth.lift * cloth.volume(), 0);
    const spare = [...cloths, ...ropes, ...particles].reduce((left, { mass }) => left - mass, lifted);
    const world = build(balloons, { weight: 1000 * share * spare, windSpeed: 0 });
    run(world, 1.5);
    expect(moving(world)[0].position.y > 0.1).toBe(share < 1);
  },
);
