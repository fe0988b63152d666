import { type ShapeOptions, Vec3, World } from 'hookean';
import { readMesh } from '../../../test/mesh/files.ts';
import {
  ball,
  box,
  energyOf,
  flatMesh,
  kineticEnergyOf,
  SOLIDS,
  spinOf,
  swingFactor,
  wander,
} from '../../../test/support/bodies.ts';
import { g, highest, periodOf, range, run, trace, weightless } from '../../../test/support/motion.ts';
import { addFloor } from '../../../test/support/solids.ts';
import { metres, percent } from '../format.ts';
import { atMost, type Law, off, swing } from '../law.ts';

const { PI, sqrt, sin, cos } = Math;

/** Gravity is tilted in place of the floor. Gives the way that it has gone after 1 s, and its acceleration after that. */
function onSlope(shape: ShapeOptions, angle: number): { way: number; acceleration: number } {
  const world = new World({ gravity: [g * sin(angle), -g * cos(angle), 0] });
  addFloor(world);
  const body = world.addBody({ shape, position: [0, 0.1, 0] });
  run(world, 1);
  const { position, velocity } = body;
  run(world, 1);
  return { way: position.x, acceleration: body.velocity.x - velocity.x };
}

/** The farthest that any box of a stack strays in 60 s, as a share of a box. */
function stackDrift(size: number, gravity: number, masses: number[]): number[] {
  const world = new World({ gravity: [0, -gravity, 0] });
  addFloor(world);
  const places = masses.map((_, i) => new Vec3(0, (i + 0.5) * size, 0));
  const boxes = masses.map((mass, i) => world.addBody({ shape: box(size), mass, position: places[i] }));
  run(world, 60);
  return [highest(boxes.map(({ position }, i) => position.distanceTo(places[i]))) / size];
}

export const BODIES: Law[] = [
  {
    name: 'Centre of a tumbling projectile after 2 s, 100 km from the origin',
    bounds: [atMost(1e-6, metres)],
    measure() {
      const world = new World();
      const motion = { position: [1e5, 0, 0], velocity: [14, 14, 0], angularVelocity: [1, 5, 2] };
      const brick = world.addBody({ shape: box(0.1, 0.2, 0.3), ...motion });
      run(world, 2);
      return [[brick.position.distanceTo([1e5 + 28, 28 - 2 * g, 0])]];
    },
  },
  {
    name: 'Body on an undamped spring, 100 s: period; energy',
    bounds: [atMost(0.001, percent), atMost(0.001, percent)],
    measure() {
      const world = weightless();
      const bob = world.addBody({ shape: box(0.1), mass: 1, position: [1.1, 0, 0] });
      world.addSpring(world.addParticle({ pinned: true }), bob, { stiffness: 100, restLength: 1 });
      const energies = [0.5];
      const stretches = trace(world, 100, () => {
        energies.push(kineticEnergyOf([bob]) + 50 * (bob.position.x - 1) ** 2);
        return bob.position.x - 1;
      });
      return [[off(periodOf(stretches, world.timeStep), PI / 5), swing(energies, 0.5)]];
    },
  },
  {
    name: 'Pendulum on a hinge from horizontal, 10 s: period; energy',
    bounds: [atMost(0.001, percent), atMost(0.02, percent)],
    measure: () =>
      [0.3, 1].map((length) => {
        const world = new World();
        const bob = world.addBody({ shape: ball(0.05), mass: 1, position: [length, 0, 0] });
        world.addJoint({ type: 'hinge', a: bob, anchor: [0, 0, 0], axis: [0, 0, 1] });
        const energies = [0];
        const sides = trace(world, 10, () => {
          energies.push(energyOf([bob]));
          return bob.position.x;
        });
        const period = 2 * PI * sqrt((length ** 2 + 0.4 * 0.05 ** 2) / (g * length)) * swingFactor(PI / 2);
        return [off(periodOf(sides, world.timeStep), period), swing(energies, g * length)];
      }),
  },
  {
    name: 'On a slope: acceleration of a ball that rolls or a box that skids; creep of a box that friction holds, as a share of its size',
    bounds: [atMost(0.01, percent), atMost(0.001, percent)],
    measure() {
      const creep = Math.abs(onSlope(box(0.2), Math.atan(0.45)).way) / 0.2;
      return [
        [off(onSlope(ball(0.1), 0.4).acceleration, (5 / 7) * g * sin(0.4)), creep],
        [off(onSlope(box(0.2), 0.6).acceleration, g * (sin(0.6) - 0.5 * cos(0.6))), creep],
      ];
    },
  },
  {
    name: 'Box spun about its middle axis, 10 s: angular momentum; energy',
    bounds: [atMost(0.001, percent), atMost(0.01, percent)],
    measure() {
      const world = weightless();
      const brick = world.addBody({ shape: box(0.1, 0.2, 0.4), angularVelocity: [0.05, 10, 0] });
      const [spin, energies] = [spinOf(brick), [kineticEnergyOf([brick])]];
      const spins = trace(world, 10, () => {
        energies.push(kineticEnergyOf([brick]));
        return spinOf(brick);
      });
      return [[wander(spins, spin) / spin.length(), swing(energies, energies[0])]];
    },
  },
  {
    name: 'Drift of ten stacked boxes of 1 cm, 1 m or 100 px in 60 s, as a share of a box',
    bounds: [atMost(0.01, percent)],
    measure: () =>
      [
        [0.01, g],
        [1, g],
        [100, 980],
      ].map(([size, gravity]) => stackDrift(size, gravity, range(10).fill(1))),
  },
  {
    name: 'Drift of 100 kg resting on 1 kg, or on three of them',
    bounds: [atMost(0.01, percent)],
    measure: () =>
      [
        [1, 100],
        [1, 1, 1, 100],
      ].map((masses) => stackDrift(0.5, g, masses)),
  },
  {
    name: 'Speed lost over 20 flush tiles or a flat mesh, without friction',
    bounds: [atMost(0.01, percent)],
    measure: () =>
      [true, false].map((isTiled) => {
        const world = new World();
        if (isTiled) for (const i of range(20)) addFloor(world, { shape: box(1), position: [i - 9.5, -0.5, 0] });
        else addFloor(world, { shape: flatMesh(20, 21) });
        const puck = world.addBody({ shape: box(0.4), position: [-9.5, 0.2, 0.1], velocity: [5, 0, 0], friction: 0 });
        run(world, 3.7);
        return [off(puck.velocity.x, 5)];
      }),
  },
  {
    name: 'Height at rest of every shape dropped on a fixed one of every kind, as a share of its size',
    bounds: [atMost(0.005, percent)],
    measure: () =>
      Object.values(SOLIDS).flatMap((lower) =>
        Object.values(SOLIDS).map((upper) => {
          const world = new World();
          addFloor(world, lower(2) as { shape: ShapeOptions });
          const body = world.addBody({ ...(upper(1) as { shape: ShapeOptions }), position: [0, 1.6, 0] });
          // A slider keeps one round thing from rolling off another.
          world.addJoint({ type: 'slider', a: body, axis: [0, 1, 0] });
          run(world, 1);
          return [Math.abs(body.position.y - restingHeight(upper === SOLIDS.compound, lower))];
        }),
      ),
  },
  {
    name: 'Mass, centre and inertia of a machined part, against its CAD program',
    bounds: [atMost(0.005, percent)],
    needsMeshes: true,
    async measure() {
      const shape = { type: 'mesh', positions: await readMesh('idler_riser.STL') } as const;
      const { mass, centerOfMass, inertia } = new World().addBody({ shape, density: 0.09754366 });
      const published = [0.14522859, 1.25, 1.21830489, 0.20084261, 0.12108243, 0.09131981, 0.2057651];
      return [mass, ...centerOfMass.toArray(), ...inertia.map((row, i) => row[i])].map((value, i) => [
        off(value, published[i]),
      ]);
    },
  },
];

/** Of a shape 1 m tall on one 2 m tall. The compound is a table, whose legs straddle what is round, 0.45 m from its middle. */
function restingHeight(isTable: boolean, lower: unknown): number {
  const isRound = lower === SOLIDS.sphere || lower === SOLIDS.capsule;
  return 0.5 + (isTable && isRound ? sqrt(1 - 0.45 ** 2) : 1);
}
