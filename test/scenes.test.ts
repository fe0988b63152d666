import { Vec3 } from 'hookean';
import { describe, test } from 'vitest';
import { GALLERY } from '../playground/gallery/index.ts';
import { balloons } from '../scenes/balloons.ts';
import { edgeStretch, vertexDistance } from '../scenes/benchmark-cloths.ts';
import { BALL_RADIUS, billiards, cueBall } from '../scenes/billiards.ts';
import { bouncingBall } from '../scenes/bouncing-ball.ts';
import { bridge } from '../scenes/bridge.ts';
import { coveredUrn } from '../scenes/covered-urn.ts';
import { cradle, DROP } from '../scenes/cradle.ts';
import { dominoes, TILE } from '../scenes/dominoes.ts';
import { drapedCloth } from '../scenes/draped-cloth.ts';
import { fireworks } from '../scenes/fireworks.ts';
import { flag } from '../scenes/flag.ts';
import { DEPTH, floating } from '../scenes/floating.ts';
import { foldingCloth, THICKNESS } from '../scenes/folding-cloth.ts';
import { galaxy } from '../scenes/galaxy.ts';
import { hammock } from '../scenes/hammock.ts';
import { integrators } from '../scenes/integrators.ts';
import { DISH, jello, SLAB } from '../scenes/jello.ts';
import { loadedRope } from '../scenes/loaded-rope.ts';
import { bounds, subdivide } from '../scenes/mesh.ts';
import { meshCloth } from '../scenes/mesh-cloth.ts';
import { meshRigid } from '../scenes/mesh-rigid.ts';
import { meshSolid } from '../scenes/mesh-solid.ts';
import { DAY, orbits } from '../scenes/orbits.ts';
import { pile } from '../scenes/pile.ts';
import { truss } from '../scenes/planar/truss.ts';
import { HEIGHT, LENGTH, WIDTH } from '../scenes/pool-table.ts';
import { projectile } from '../scenes/projectile.ts';
import { pyramid } from '../scenes/pyramid.ts';
import { recoil } from '../scenes/recoil.ts';
import { groundHeight, shapes } from '../scenes/shapes.ts';
import { springLattice } from '../scenes/spring-lattice.ts';
import { springs } from '../scenes/springs.ts';
import { tearableCloth } from '../scenes/tearable-cloth.ts';
import { MAT_HEIGHT, trampoline } from '../scenes/trampoline.ts';
import { HOOK, wreckingBall } from '../scenes/wrecking-ball.ts';
import { expect } from './support/expect.ts';

const g = 9.8;

const build = (scene, values = {}) => scene.build({ ...scene.defaults, ...values });
const moving = (world) => world.bodies.filter(({ type }) => type === 'dynamic');
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** What `measure` gives after each step of the next `seconds`. */
function run(world, seconds, measure = () => 0) {
  return Array.from({ length: Math.round(seconds / world.timeStep) }, () => {
    world.step();
    return measure();
  });
}

const SCENES = [...GALLERY.values()].map(({ scene }) => scene).filter((scene) => scene.build && scene !== integrators);

test.each(SCENES)('$title starts at both ends of every range, and its defaults lie inside them', (scene) => {
  for (const [key, { options, min, max }] of Object.entries(scene.parameters)) {
    const value = scene.defaults[key];
    expect(options ? options.includes(value) : value >= min && value <= max, key).toBe(true);
    for (const extreme of options ?? [min, max]) {
      const world = build(scene, { [key]: extreme });
      world.step();
      expect(Number.isFinite(world.energy().total), `${key} = ${extreme}`).toBe(true);
    }
  }
});

test('the projectile in a vacuum follows the parabola, and the one in air falls short', () => {
  const world = build(projectile, { speed: 12, angle: 60 });
  const [inVacuum, inAir] = world.particles;
  run(world, 1);
  expect(inVacuum.position.x).toBeCloseTo(6, 6);
  expect(inVacuum.position.y - inVacuum.radius).toBeCloseTo(6 * Math.sqrt(3) - g / 2, 3);
  expect(inAir.position.x).toBeLessThan(5.5);
});

test('the ball bounces to e² of its height', () => {
  const world = build(bouncingBall, { height: 2, restitution: 0.8 });
  const [ball] = world.particles;
  run(world, Math.sqrt(4 / g));
  expect(Math.max(...run(world, 1, () => ball.position.y - ball.radius))).toBeCloseTo(2 * 0.8 ** 2, 2);
});

test('every firework bursts high up, and no spark gets under the ground', () => {
  const world = build(fireworks, { stars: 100 });
  const heights = run(world, 6, () => {
    fireworks.direct(world);
    return Math.min(
      ...world.emitters.map(({ positions }) => positions.reduce((low, y, i) => (i % 3 === 1 && y < low ? y : low), 0)),
    );
  });
  expect(Math.min(...heights)).toBeAtLeast(0);
  for (const { userData } of world.particles) expect(userData.stars.position.y).toBeAtLeast(21 ** 2 / (2 * g));
});

test('the galaxy keeps its energy', () => {
  const world = build(galaxy, { stars: 500 });
  const start = world.energy().total;
  run(world, 400 * world.timeStep);
  expect(world.energy().total).toBeWithin(0.01, start);
});

test('the Earth is back where it began after a year', () => {
  const world = build(orbits);
  const [sun, earth] = ['Sun', 'Earth'].map((name) => world.particles.find(({ userData }) => userData === name));
  const start = earth.position;
  const angles = run(world, 365 * DAY, () => earth.position.subtract(sun.position).angleTo(start));
  expect(Math.max(...angles)).toBeGreaterThan(3.1);
  expect(angles.at(-1)).toBeCloseTo((2 * Math.PI * 0.256) / 365.256, 3);
});

test('the spring stretches by 2mg/k, and the springs and pendulums keep their energy', () => {
  const world = build(springs, { stiffness: 30, mass: 1 });
  const [spring] = world.springs;
  const { total } = world.energy();
  expect(Math.max(...run(world, 10, () => spring.length - spring.restLength))).toBeCloseTo((2 * g) / 30, 2);
  expect(world.energy().total).toBeCloseTo(total, 1);
});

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
  const path = run(world, 2, () => {
    let length = 0;
    for (let i = 1; i < rope.vertexCount; i++) length += vertexDistance(rope.positions, i - 1, i);
    expect(Math.abs(length / rope.length - 1)).toBeLessThan(0.02);
    return load.position;
  });
  expect(Math.max(...path.filter(({ x }) => x > 0).map(({ y }) => y))).toBeCloseTo(start, 1);
});

test('the flag flies in a wind and droops without one', () => {
  const [windy, calm] = [10, 0].map((windSpeed) => {
    const world = build(flag, { windSpeed });
    run(world, 3);
    return world.cloths[0].center;
  });
  expect(windy.x).toBeGreaterThan(0.6);
  expect(calm.x).toBeLessThan(0.4);
  expect(calm.y).toBeLessThan(windy.y - 0.2);
});

test('the draped cloth rests on the ball, and nowhere inside it', () => {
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

describe('a mesh as cloth', () => {
  test('the built-in skirt blows downwind without stretching', () => {
    const world = build(meshCloth(), { windSpeed: 4 });
    const [cloth] = world.cloths;
    const rest = cloth.positions.slice();
    run(world, 2);
    expect(cloth.center.x).toBeGreaterThan(0.03);
    const edges = [...cloth.indices].filter((_, corner) => corner % 3 < 2);
    expect(edgeStretch(rest, cloth.positions, edges).mean).toBeLessThan(0.05);
  });

  test('a mesh in millimetres, far from the origin, is brought to size and held by each of its pieces', () => {
    const pennant = (y) => [9000, y, 0, 9300, y, 0, 9150, y - 300, 0];
    const world = build(meshCloth({ positions: [...pennant(0), ...pennant(-500)] }), { size: 1 });
    const [cloth] = world.cloths;
    expect(bounds(cloth.positions).extent.y).toBeCloseTo(1, 5);
    expect(cloth.userData.pins).toEqual([0, 1, 3, 4]);
    run(world, 1);
    expect(bounds(cloth.positions).min.y).toBeGreaterThan(0.35);
  });

  test('a sheet that lies flat hangs by one edge', () => {
    const sheet = { positions: [0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1], indices: [0, 1, 2, 0, 2, 3] };
    expect(build(meshCloth(sheet)).cloths[0].userData.pins).toEqual([0, 1]);
  });
});

test('the cloth hangs from the rim of the urn, and sags into its hollow', () => {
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

describe('billiards', () => {
  /** The table with the cue ball put at x, z and sent on its way. */
  function shot(x, z, velocity) {
    const world = build(billiards);
    const cue = Object.assign(cueBall(world), { position: [x, HEIGHT + BALL_RADIUS, z], velocity });
    return { world, cue };
  }

  test('a struck ball slides until it rolls at 5/7 of its speed, and then stops', () => {
    const [speed, sliding, rolling] = [0.5, 0.2 * 9.81, (5 / 7) * 0.01 * 9.81];
    const { world, cue } = shot(-1, 0.4, [speed, 0, 0]);
    run(world, 6);
    const slid = (12 * speed ** 2) / (49 * sliding);
    const rolled = ((5 / 7) * speed) ** 2 / (2 * rolling);
    expect(cue.position.x + 1).toBeWithin(0.03, slid + rolled);
    expect(cue.velocity.length()).toBeAtMost(1e-3);
  });

  test('a break scatters the rack, gains no energy and keeps the balls within the rails', () => {
    const { world } = shot(-LENGTH / 4, 0, [10, 0, 0.05]);
    const balls = moving(world);
    const starts = balls.map(({ position }) => position);
    const { total } = world.energy();
    run(world, 4, () => {
      expect(world.energy().total).toBeLessThanOrEqual(total);
      for (const { position } of moving(world)) {
        expect(Math.abs(position.x) < LENGTH / 2 + 0.07 && Math.abs(position.z) < WIDTH / 2 + 0.11).toBe(true);
      }
    });
    const scattered = balls.filter((ball, i) => ball.removed || ball.position.distanceTo(starts[i]) > 2 * BALL_RADIUS);
    expect(scattered.length).toBeAtLeast(12);
  });

  test.each([-1, 0, 1].flatMap((x) => [-1, 1].flatMap((z) => [1, 5].map((speed) => [x, z, speed]))))(
    'the pocket at %i, %i takes a cue ball at %i m/s, which comes back to its spot',
    (x, z, speed) => {
      const { world, cue } = shot(x * (LENGTH / 2 - 0.2), z * (WIDTH / 2 - 0.2), new Vec3(x, 0, z).withLength(speed));
      run(world, 1.5);
      expect(cue.position).toBeNear(0.002, [-LENGTH / 4, HEIGHT + BALL_RADIUS, 0]);
    },
  );

  test('a potted ball is gone, and the cue ball comes back beside one that is on its spot', () => {
    const { world, cue } = shot(0, 0.5, [0, 0, 1]);
    const [, potted, squatter] = moving(world);
    Object.assign(potted, { position: [0, HEIGHT + BALL_RADIUS, -0.5], velocity: [0, 0, -1] });
    squatter.position = [-LENGTH / 4, HEIGHT + BALL_RADIUS, 0];
    run(world, 1.5);
    expect(potted.removed).toBe(true);
    expect(cue.position.distanceTo(squatter.position)).toBeNear(0.51 * BALL_RADIUS, 2.5 * BALL_RADIUS);
  });
});

test.each([1, 2, 3, 4])('with %i lifted, as many balls of the cradle swing out to the same height', (lifted) => {
  const world = build(cradle, { lifted, angle: 40 });
  const balls = moving(world);
  const lowest = balls[4].position.y;
  const height = DROP * (1 - Math.cos((40 * Math.PI) / 180));
  run(world, 0.3);
  const heights = run(world, 0.4, () => balls.map(({ position }) => position.y - lowest));
  for (const i of balls.keys()) {
    expect(Math.max(...heights.map((row) => row[i]))).toBeNear(0.03 * height, i < 5 - lifted ? 0 : height);
  }
});

test.each([
  [3, 1],
  [6, 0.5],
])('1 kg and %i kg recoil as momentum and a restitution of %d require', (mass, restitution) => {
  const speed = 0.5;
  const world = build(recoil, { mass, speed, restitution });
  const [light, heavy, sprungLight, sprungHeavy] = moving(world);
  run(world, 2);
  const common = (speed * (1 - mass)) / (1 + mass);
  const parting = (2 * speed * restitution) / (1 + mass);
  expect(light.velocity).toBeNear(0.005, [common - mass * parting, 0, 0]);
  expect(heavy.velocity).toBeNear(0.005, [common + parting, 0, 0]);
  expect(sprungLight.velocity.x).toBeWithin(0.005, -mass * sprungHeavy.velocity.x);
});

test('the dominoes all fall, and lean on each other at the angle whose cosine is thickness ÷ spacing', () => {
  const world = build(dominoes, { count: 30, spacing: 0.03 });
  run(world, 3);
  const cosines = moving(world).map(({ rotation }) => rotation.rotate(Vec3.Y).y);
  expect(Math.max(...cosines)).toBeAtMost(0.5);
  expect(mean(cosines.slice(5, 20))).toBeNear(0.06, TILE.x / 0.03);
});

test('the bridge holds together, and its banks carry the weight of all that is on it', () => {
  const world = build(bridge);
  const { joints } = world;
  const gaps = run(world, 4, () => Math.max(...joints.map(({ anchorA, anchorB }) => anchorA.distanceTo(anchorB))));
  expect(Math.max(...gaps)).toBeAtMost(0.02);
  const weight = g * moving(world).reduce((sum, { mass }) => sum + mass, 0);
  expect(mean(run(world, 8, () => joints[0].force.y - joints.at(-1).force.y))).toBeWithin(0.03, weight);
});

test('every shape lands on the heightfield, and stays above it', () => {
  const world = build(shapes, { copies: 2 });
  run(world, 6);
  for (const { position, shape } of moving(world)) {
    expect(position.y - groundHeight(position.x, position.z), shape.type).toBeNear(0.45, 0.5);
  }
});

test('the pyramid of 1,240 boxes stands, and the ball knocks the top off a small one', () => {
  const standing = build(pyramid, { ballSpeed: 0 });
  run(standing, 1);
  expect(moving(standing).length).toBe(1240);
  expect(moving(standing).at(-1).position).toBeNear(0.05, [0, 14.5, 0]);

  const struck = build(pyramid, { layers: 5 });
  run(struck, 3);
  expect(moving(struck).at(-2).position.distanceTo([0, 4.5, 0])).toBeAtLeast(2);
});

test('a pile stays in its bin, and comes to rest no lower than its volume allows', () => {
  const world = build(pile, { side: 5, layers: 6 });
  run(world, 5);
  const bodies = moving(world);
  expect(Math.max(...bodies.flatMap(({ position: { x, z } }) => [Math.abs(x), Math.abs(z)]))).toBeAtMost(3 - 0.39);
  const solidDepth = (75 * (1 + Math.PI / 6) * 0.8 ** 3) / 6 ** 2;
  const packing = solidDepth / (2 * mean(bodies.map(({ position }) => position.y)));
  expect(packing).toBeNear(0.15, 0.55);
  expect(world.energy().kinetic / world.energy().potential).toBeAtMost(1e-3);
});

test.each([250, 800])('the plank of %d kg/m³ ends flat, at the draught that Archimedes gives', (density) => {
  const world = build(floating, { density });
  world.softBodies[0].remove();
  run(world, 12);
  const [plank] = moving(world);
  expect(plank.position.y).toBeNear(0.002, DEPTH + 0.05 - (0.1 * density) / 1000);
});

test('the soft mat of half the density of water floats half under it', () => {
  const world = build(floating, { density: 500 });
  for (const body of moving(world)) body.remove();
  run(world, 8);
  expect(world.softBodies[0].center.y).toBeNear(0.005, DEPTH);
});

describe('jello', () => {
  test('the slab sags by ρgh² / 2E', () => {
    const world = build(jello, { cubes: 0, young: 100, poisson: 0 });
    run(world, 1.5);
    const { extent } = bounds(world.softBodies[0].positions);
    expect(SLAB.y - extent.y).toBeWithin(0.1, (1050 * g * SLAB.y ** 2) / (2 * 1e5));
  });

  test('the cubes end on top of the slab, inside the dish', () => {
    const world = build(jello);
    run(world, 3);
    for (const { center } of world.softBodies.slice(1)) {
      expect(center.y).toBeAtLeast(SLAB.y + 0.05);
      expect(Math.max(Math.abs(center.x), Math.abs(center.z))).toBeAtMost(DISH / 2 - 0.1);
    }
  });
});

describe('a mesh as jello', () => {
  const corner = [0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1];
  const tetrahedron = { positions: corner, indices: [0, 1, 2, 0, 2, 3, 0, 3, 1, 1, 3, 2] };

  test('the built-in ring has the mass of a torus, and lands without losing volume', () => {
    const world = build(meshSolid(), { size: 0.7 });
    const [ring] = world.softBodies;
    expect(ring.mass).toBeWithin(0.02, 1050 * 2 * Math.PI ** 2 * 0.25 * 0.1 ** 2);
    const volume = ring.volume();
    run(world, 2);
    expect(bounds(ring.positions).min.y).toBeNear(0.01, 0);
    expect(ring.volume()).toBeWithin(0.03, volume);
  });

  test('a mesh in millimetres, far from the origin, is brought to size and to the height of the drop', () => {
    const shape = { ...tetrahedron, positions: corner.map((value) => 9000 + 300 * value) };
    const [body] = build(meshSolid(shape), { size: 1, height: 0.5 }).softBodies;
    expect(body.mass).toBeWithin(1e-4, 1050 / 6);
    expect(bounds(body.positions).min.y).toBeNear(1e-5, 0.5);
  });

  test('a coarse skin is split in fours, up to the limit', () => {
    expect(subdivide(tetrahedron, 255).positions.length / 9).toBe(4 * 4 ** 2);
    expect(subdivide(tetrahedron, 15)).toBe(tetrahedron);
  });
});

test('the hammock catches the crate and the balls, and gains no energy', () => {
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
    return Math.max(...run(world, 0.8, () => ball.position.y - ball.shape.radius - MAT_HEIGHT));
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

test('the scarf falls at the speed that is asked for, and its folds lie on each other', () => {
  const world = build(foldingCloth, { length: 1.8, speed: 0.6 });
  const [scarf] = world.cloths;
  const [early, late] = [0.5, 0.5].map((seconds) => run(world, seconds, () => scarf.vertex(0).y).at(-1));
  expect((early - late) / 0.5).toBeWithin(0.05, 0.6);
  run(world, 3);
  const { extent } = bounds(scarf.positions);
  const layers = 1.8 / extent.z;
  expect(layers).toBeAtLeast(3);
  expect(extent.y).toBeAtLeast((layers - 1) * THICKNESS);
  expect(extent.y).toBeAtMost(0.2);
});

test.each([0.7, 1.3])('the balloons carry off a weight of %d times their spare lift only if that is less', (share) => {
  const { cloths, ropes, particles } = build(balloons);
  const lifted = cloths.reduce((sum, cloth) => sum + cloth.lift * cloth.volume(), 0);
  const spare = [...cloths, ...ropes, ...particles].reduce((left, { mass }) => left - mass, lifted);
  const world = build(balloons, { weight: 1000 * share * spare, windSpeed: 0 });
  run(world, 1.5);
  expect(moving(world)[0].position.y > 0.1).toBe(share < 1);
});

describe('the wrecking ball', () => {
  const [mass, angle] = [2000, 60];
  const ballOf = (world) => moving(world).at(-1);

  test('reaches √(2gh) at the bottom of its swing, and then knocks down a wall that stood until then', () => {
    const world = build(wreckingBall, { mass, angle });
    const ball = ballOf(world);
    const blocks = moving(world).slice(0, -1);
    const starts = blocks.map(({ position }) => position);
    const moved = (by) => blocks.filter(({ position }, i) => position.distanceTo(starts[i]) > by).length;
    const fall = ball.position.distanceTo(HOOK) / 2;
    const speeds = run(world, 1.25, () => ball.velocity.length());
    expect(Math.max(...speeds)).toBeWithin(0.01, Math.sqrt(2 * g * fall));
    expect(moved(0.02)).toBe(0);
    run(world, 1.5);
    expect(moved(0.5)).toBeAtLeast(15);
  });

  // The cable takes up mg·cos θ at once, and rings by as much: a quarter of the steady peak.
  test.each([0.85, 1.35])('snaps a cable of %d times mg(3 − 2·cos θ) only if that is less', (share) => {
    const world = build(wreckingBall, { mass, angle, strength: (share * 2 * mass * g) / 1000 });
    let tears = 0;
    world.on('tear', () => tears++);
    run(world, 1.25);
    expect(tears > 0).toBe(share < 1);
  });
});

describe('a mesh as rigid bodies', () => {
  const sheet = { positions: [0, 0, 0, 1, 1, 0, 0, 0, 1] };

  test.each([
    ['the pawn’s hull', meshRigid(), 'convex hull'],
    ['the pawn itself', meshRigid(), 'exact triangles'],
    ['a sloping sheet', meshRigid(sheet), 'convex hull'],
  ])('%s falls, and stays above the floor', (_, scene, collider) => {
    const world = build(scene, { collider, copies: 2 });
    run(world, 4);
    for (const body of moving(world)) {
      const { positions } = body.userData.skin;
      const heights = Array.from(
        { length: positions.length / 3 },
        (_, i) => body.toWorld([...positions.slice(3 * i, 3 * i + 3)]).y,
      );
      expect(Math.min(...heights)).toBeAtLeast(-0.01);
      expect(Math.min(...heights)).toBeLessThan(0.9);
    }
  });
});

test.each([
  [{}, true],
  [{ load: 200, strength: 3 }, false],
])('whether the spring bridge holds with %o is %s', (values, holds) => {
  const world = build(truss, values);
  const springs = world.springs.length;
  run(world, 4);
  expect([world.springs.length === springs, moving(world)[0].position.y > -1]).toEqual([holds, holds]);
});
