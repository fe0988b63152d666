import { buoyancy, Quat, type ShapeOptions, Vec3, World, wind } from 'hookean';
import { ball, box, cornersOf, DEGREE } from '../../../test/support/bodies.ts';
import { g, periodOf, run, trace } from '../../../test/support/motion.ts';
import { centerVelocity, level } from '../../../test/support/sheets.ts';
import { degrees, percent, plain } from '../format.ts';
import { atMost, type Law, off } from '../law.ts';

const { PI, sqrt } = Math;
/** kg/m³. */
const AIR = 1.225;
/** Of a plate face on, or a cylinder across the flow, and of a sphere. */
const [PLATE_DRAG, SPHERE_DRAG] = [1.17, 0.47];
const PLANK: Vec3 = new Vec3(2, 0.2, 1);

function pond(drag?: number): World {
  const world = new World();
  world.addForce(buoyancy({ drag }));
  return world;
}

function inAir(speed: number = 0): World {
  const world = new World();
  world.addForce(wind({ velocity: [speed, 0, 0] }));
  return world;
}

/** Each adds a thing of some density, and gives what reads the share of it that is under. */
const FLOATERS: ((world: World, density: number) => () => number)[] = [
  (world, density) => {
    const cork = world.addParticle({ radius: 0.1, mass: (density * 4 * PI * 0.1 ** 3) / 3 });
    return () => ((1 - 10 * cork.position.y) ** 2 * (2 + 10 * cork.position.y)) / 4;
  },
  ...[box(...PLANK.toArray()), { type: 'hull', points: cornersOf(...PLANK.toArray()) } as ShapeOptions].map(
    (shape) => (world: World, density: number) => {
      const plank = world.addBody({ shape, density });
      return () => 0.5 - plank.position.y / PLANK.y;
    },
  ),
  (world, density) => {
    const plank = world.addSoftBody({ box: { size: PLANK, cells: [8, 2, 4] }, material: { density, young: 2e5 } });
    return () => 0.5 - plank.center.y / PLANK.y;
  },
];

export const FLUIDS: Law[] = [
  {
    name: 'Error in the share of a ball, box, hull or soft body that floats under, at 200 to 850 kg/m³',
    bounds: [atMost(0.01, plain)],
    measure: () =>
      FLOATERS.flatMap((add) =>
        [200, 500, 850].map((density) => {
          const world = pond();
          const shareUnder = add(world, density);
          run(world, 10);
          return [Math.abs(shareUnder() - density / 1000)];
        }),
      ),
  },
  {
    name: 'Tilt of a plank 10 s after it is floated on its edge: rigid; soft',
    bounds: [atMost(DEGREE, degrees), atMost(DEGREE, degrees)],
    measure() {
      const world = pond();
      const rotation = Quat.fromAxisAngle(Vec3.X, 1.4);
      const rigid = world.addBody({ shape: box(...PLANK.toArray()), rotation, density: 500, position: [5, 0, 0] });
      const soft = world.addSoftBody({
        box: { size: PLANK, cells: [8, 2, 4] },
        rotation,
        material: { density: 500, young: 2e5 },
      });
      run(world, 10);
      const across = [
        rigid.rotation.rotate(Vec3.Z),
        soft
          .vertex(9 * 3 * 4)
          .subtract(soft.vertex(0))
          .normalize(),
      ];
      return [across.map(({ y }) => Math.abs(Math.asin(y)))];
    },
  },
  {
    name: "Period of a plank's bobbing; of its roll",
    bounds: [atMost(0.002, percent), atMost(0.005, percent)],
    measure() {
      const { y: depth, z: beam } = PLANK;
      const metacentre = beam ** 2 / (6 * depth) - depth / 4;
      const starts = [{ position: [0, 0.01, 0] }, { rotation: Quat.fromAxisAngle(Vec3.X, 0.01) }];
      const squares = [depth / 2 / g, (beam ** 2 + depth ** 2) / 12 / (g * metacentre)];
      const errors = starts.map((start, i) => {
        const world = pond(0);
        const plank = world.addBody({ shape: box(...PLANK.toArray()), density: 500, ...start });
        const signal = trace(world, 10, () => (start.position ? plank.position.y : plank.rotation.x));
        return off(periodOf(signal, world.timeStep), 2 * PI * sqrt(squares[i]));
      });
      return [errors];
    },
  },
  {
    name: 'Terminal speed by the drag equation: of a ball; of a plate; of a sheet of cloth that falls flat',
    bounds: [atMost(0.02, percent), atMost(0.02, percent), atMost(0.1, percent)],
    measure() {
      const world = inAir();
      const sphere = world.addBody({ shape: ball(0.1), mass: 0.02, position: [5, 0, 0] });
      const plate = world.addBody({ shape: box(0.5, 0.005, 0.5), mass: 0.2, position: [-5, 0, 0] });
      const sheet = world.addCloth({ grid: level(1, 16) });
      run(world, 3);
      const terminal = (mass: number, dragArea: number): number => -sqrt((2 * mass * g) / (AIR * dragArea));
      return [
        [
          off(sphere.velocity.y, terminal(0.02, SPHERE_DRAG * PI * 0.1 ** 2)),
          off(plate.velocity.y, terminal(0.2, PLATE_DRAG * 0.25)),
          off(centerVelocity(world, sheet).y, terminal(0.15, PLATE_DRAG)),
        ],
      ];
    },
  },
  {
    name: 'Lean of a rope in a wind',
    bounds: [atMost(0.02, percent)],
    measure: () =>
      [4, 10].map((speed) => {
        const world = inAir(speed);
        const rope = world.addRope({
          from: [0, 0, 0],
          to: [0, -1, 0],
          mass: 0.1,
          radius: 0.005,
          pins: [0],
          damping: 3,
        });
        run(world, 8);
        // Across the rope, its weight·sin θ balances the drag·cos² θ of the wind's share across it.
        const ratio = (0.5 * AIR * PLATE_DRAG * 0.01 * speed ** 2) / (0.1 * g);
        const sine = (sqrt(1 + 4 * ratio ** 2) - 1) / (2 * ratio);
        return [off(Math.asin(rope.vertex(20).x), Math.asin(sine))];
      }),
  },
];
