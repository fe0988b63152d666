import { type Body, World } from 'hookean';
import { ball, box, DEGREE } from '../../../test/support/bodies.ts';
import { highest, range, run, trace, weightless } from '../../../test/support/motion.ts';
import { addFloor } from '../../../test/support/solids.ts';
import { POOL_BALL } from '../comparisons.ts';
import { degrees, percent, unit, whole } from '../format.ts';
import { atMost, type Law, off } from '../law.ts';
import { apexes } from './particles.ts';

const RADIUS = POOL_BALL.size;

function addElastic(world: World, x: number, speed: number, mass: number = 1): Body {
  return world.addBody({
    shape: ball(0.1),
    mass,
    position: [x, 0, 0],
    velocity: [speed, 0, 0],
    restitution: 1,
    friction: 0,
  });
}

function poolTable(): { world: World; addBall(x: number, z: number, speed: number, spin: number): Body } {
  const world = new World();
  addFloor(world, { friction: 0.2 });
  world.setContact('ball', 'ball', { friction: 0, restitution: 1 });
  const common = { shape: ball(RADIUS), mass: POOL_BALL.mass, friction: 0.2, surface: 'ball' };
  return {
    world,
    addBall: (x, z, speed, spin) =>
      world.addBody({ ...common, position: [x, RADIUS, z], velocity: [speed, 0, 0], angularVelocity: [0, 0, -spin] }),
  };
}

export const COLLISIONS: Law[] = [
  {
    name: 'Height of a bounce from 2 m: the first at e = 0.8, the twentieth at e = 1',
    bounds: [atMost(0.01, percent)],
    measure: () =>
      [0.8, 1].map((restitution) => {
        const world = new World();
        addFloor(world, { restitution });
        const heights = apexes(world, world.addBody({ shape: ball(0.1), position: [0, 2.1, 0] }), 0.1);
        return [off(heights[restitution < 1 ? 0 : 19], 2 * restitution ** 2)];
      }),
  },
  {
    name: 'Speeds out of a cradle of five, with one or two in, at 0.5 to 5 m/s',
    bounds: [atMost(0.01, percent)],
    measure: () =>
      [0.5, 2, 5].flatMap((speed) =>
        [1, 2].map((struck) => {
          const world = weightless();
          const balls = range(5).map((i) =>
            addElastic(world, 0.2 * i - (i < struck ? 0.33 : 0), i < struck ? speed : 0),
          );
          run(world, 2);
          return [highest(balls.map(({ velocity }, i) => Math.abs(velocity.x / speed - (i >= 5 - struck ? 1 : 0))))];
        }),
      ),
  },
  {
    name: 'Recoil of masses 1:3, at 0.05 to 5 m/s',
    bounds: [atMost(0.005, percent)],
    measure: () =>
      [0.05, 0.5, 5].map((speed) => {
        const world = weightless();
        const [light, heavy] = [addElastic(world, -0.23, speed), addElastic(world, 0, 0, 3)];
        run(world, 2);
        return [Math.max(off(-light.velocity.x, speed / 2), off(heavy.velocity.x, speed / 2))];
      }),
  },
  {
    name: "A sliding pool ball's speed once it rolls, against 5/7",
    bounds: [atMost(0.005, percent)],
    measure() {
      const { world, addBall } = poolTable();
      const cue = addBall(0, 0, 2, 0);
      run(world, 1);
      return [[off(cue.velocity.x, (2 * 5) / 7)]];
    },
  },
  {
    name: 'Rolling half-ball hit at 2 and 5 m/s from ten distances: object ball at 30°; carom at 33.67°',
    bounds: [atMost(0.5 * DEGREE, degrees), atMost(0.5 * DEGREE, degrees)],
    measure: () =>
      [2, 5].flatMap((speed) =>
        range(10).map((i) => {
          const { world, addBall } = poolTable();
          const [cue, object] = [addBall(-0.3 - 0.0087 * i, 0, speed, speed / RADIUS), addBall(0, RADIUS, 0, 0)];
          run(world, 1.5);
          const [cut, carom] = [object, cue].map(({ velocity }) => Math.atan2(velocity.z, velocity.x));
          return [Math.abs(cut - 30 * DEGREE), Math.abs(carom + 33.6705 * DEGREE)];
        }),
      ),
  },
  {
    name: 'Of ten balls at 500 m/s, those that pass a wall of 2 cm, static or dynamic',
    bounds: [atMost(0, whole)],
    measure: () =>
      (['static', 'dynamic'] as const).map((type) => {
        const passes = range(10).filter((i) => {
          const world = weightless();
          const wall = world.addBody({ type, shape: box(0.02, 2, 2) });
          const shot = world.addBody({ shape: ball(0.02), position: [-5 - 0.9 * i, 0.01, 0], velocity: [500, 0, 0] });
          run(world, 0.1);
          return wall.toLocal(shot.position).x > 0;
        });
        return [passes.length];
      }),
  },
  {
    name: 'Speed at which 1,000 balls made at one point part',
    bounds: [atMost(2, unit(' m/s', 1, 3))],
    measure() {
      const world = weightless();
      const balls = range(1000).map(() => world.addBody({ shape: ball(0.1) }));
      const places = [
        balls.map(({ position }) => position),
        ...trace(world, 0.2, () => balls.map(({ position }) => position)),
      ];
      const strides = places.slice(1).flatMap((now, step) => now.map((place, i) => place.distanceTo(places[step][i])));
      return [[highest(strides) / world.timeStep]];
    },
  },
];
