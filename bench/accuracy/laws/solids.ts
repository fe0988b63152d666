import { type Deformable, type SoftBody, type Vec3, World } from 'hookean';
import { longestSide } from '../../../scenes/mesh.ts';
import { firstCopies } from '../../../scenes/welds.ts';
import { addFallingSheet, addHammock, rimOf } from '../../../test/coupling/support.ts';
import { readMesh, VOLUMES } from '../../../test/mesh/files.ts';
import { ball, box, wander } from '../../../test/support/bodies.ts';
import { crossings } from '../../../test/support/crossings.ts';
import { g, highest, mean, range, run, trace, weightless } from '../../../test/support/motion.ts';
import { level, pointAt, pointsOf, topSpeed, verticesWhere, worstStretch } from '../../../test/support/sheets.ts';
import { addFloor } from '../../../test/support/solids.ts';
import { metres, percent, unit, whole } from '../format.ts';
import { atLeast, atMost, type Law, off } from '../law.ts';

const MATERIAL = { density: 1000, young: 1e5, poisson: 0.3 };
const CRUSHES: ((point: Vec3) => number[])[] = [({ x, z }) => [x, 0, z], ({ x, y, z }) => [x, 0.5 - y, z]];
const FREE: ((world: World) => unknown)[] = [
  (world) => world.addCloth({ grid: level(1, 12) }),
  (world) => world.addRope({ from: [-0.5, 0, -0.02], to: [0.5, 0, 0.02] }),
  (world) => world.addSoftBody({ box: { size: 0.25, cells: 3 } }),
];

function floored(friction?: number): World {
  const world = new World();
  addFloor(world, { friction });
  return world;
}

function addCube(world: World, cells: number, height: number = 0.25): SoftBody {
  return world.addSoftBody({ box: { size: 0.5, cells }, position: [0, height, 0], material: MATERIAL });
}

/** Lets it fall on a floor, and gives the widest gap between copies of a vertex. */
function widestSeam(given: Float64Array, add: (world: World) => Deformable): number {
  const world = new World();
  addFloor(world, { position: [0, -highest([...given].map((part, at) => (at % 3 === 1 ? -part : -Infinity))), 0] });
  const { positions } = add(world);
  run(world, 0.5);
  return highest(
    [...firstCopies(given)].map((first, i) => pointAt(positions, i).distanceTo(pointAt(positions, first))),
  );
}

export const SOLIDS: Law[] = [
  {
    name: 'Sinking of a 0.5 m cube of 10⁵ Pa under its own weight, against ρgH²/2E, with 4 and 8 cells a side',
    bounds: [atMost(0.1, percent)],
    measure: () =>
      [4, 8].map((cells) => {
        const world = floored(0);
        const cube = addCube(world, cells);
        const top = verticesWhere(cube.positions, ({ y }) => y > 0.499);
        run(world, 8);
        return [off(0.5 - mean(top.map((vertex) => cube.vertex(vertex).y)), (1000 * g * 0.25) / 2e5)];
      }),
  },
  {
    name: 'That cube crushed flat or turned inside out: its volume after 2 s; the highest that its centre gets',
    bounds: [atLeast(0.95, percent), atMost(0.375, metres)],
    measure: () =>
      CRUSHES.map((crush) => {
        const world = floored();
        const cube = addCube(world, 4);
        for (const [vertex, point] of pointsOf(cube.positions).entries()) cube.moveVertex(vertex, crush(point));
        const height = highest(trace(world, 2, () => cube.center.y));
        return [cube.volume() / 0.125, height];
      }),
  },
  {
    name: 'A 5 kg box or ball dropped 20 cm into a 200 g hammock, after 4 s: its depth; the worst edge',
    bounds: [atMost(0.5, metres), atMost(0.25, percent)],
    measure: () =>
      [box(0.2), ball(0.1)].map((shape) => {
        const world = new World();
        const hammock = addHammock(world, 20);
        const load = world.addBody({ shape, mass: 5, position: [0.03, 0.3, 0.02] });
        run(world, 4);
        return [-load.position.y, worstStretch(level(1, 20), hammock.positions)];
      }),
  },
  {
    name: 'A ball that hits free cloth, rope or jello with no gravity: change of momentum; energy gained',
    bounds: [atMost(0.001, percent), atMost(1e-6, percent)],
    measure: () =>
      FREE.map((add) => {
        const world = weightless();
        add(world);
        world.addBody({ shape: ball(0.1), mass: 1, position: [0.04, 0.4, 0.01], velocity: [0, -3, 0] });
        const states = trace(world, 1, () => ({ momentum: world.momentum(), gain: world.energy().total / 4.5 - 1 }));
        const change =
          wander(
            states.map(({ momentum }) => momentum),
            [0, -3, 0],
          ) / 3;
        return [change, Math.max(0, highest(states.map(({ gain }) => gain)))];
      }),
  },
  {
    name: 'Triangles that cross at rest: jello on jello; cloth in folds on itself; on other cloth',
    bounds: range(3).map(() => atMost(0, whole)),
    measure: () => [
      [
        (world: World) => [addCube(world, 4), addCube(world, 3, 0.9)],
        (world: World) => [addFallingSheet(world, 24, 24, 0.1)],
        (world: World) => [addFallingSheet(world, 13, 13, 0.1), addFallingSheet(world, 15, 17, 1.3)],
      ].map((add) => {
        const world = floored();
        const things = add(world);
        run(world, 12);
        return crossings(...things);
      }),
    ],
  },
  {
    name: 'Of four 1 cm balls dropped on cloth with 10 cm cells, those that slip through',
    bounds: [atMost(0, whole)],
    measure() {
      // Over a vertex, an edge, a diagonal and the inside of a triangle.
      const lost = [
        [0, 0],
        [0.05, 0],
        [0.05, 0.05],
        [0.021, 0.037],
      ].filter(([x, z]) => {
        const world = new World();
        world.addCloth({ grid: level(1, 11), pins: rimOf(11) });
        const pellet = world.addBody({ shape: ball(0.005), density: 7800, position: [x, 0.2, z] });
        run(world, 3);
        return pellet.position.y < -0.1;
      });
      return [[lost.length]];
    },
  },
  {
    name: 'Top speed in a cloth that is pinched under 50 kg, with sleep off',
    bounds: [atMost(1e-3, unit(' mm/s', 1000))],
    measure() {
      const world = Object.assign(floored(), { sleep: false });
      const cloth = world.addCloth({ grid: level(1, 14, [0, 0.01, 0]) });
      world.addBody({ shape: box(0.3), mass: 50, position: [0.01, 0.25, 0] });
      run(world, 1.5);
      return [[highest(range(30).map(() => topSpeed(world, cloth)))]];
    },
  },
  {
    name: 'Seven model files as cloth, and the four closed ones as soft bodies: widest seam; mass of a soft body; of a rigid one',
    bounds: [atMost(0, metres), atMost(0.05, percent), atMost(0.05, percent)],
    needsMeshes: true,
    measure: () =>
      Promise.all(
        Object.entries(VOLUMES).map(async ([file, volume]) => {
          const given = await readMesh(file);
          const scale = 1 / longestSide(given);
          const mesh = { positions: given.map((part) => scale * part) };
          const seam = widestSeam(mesh.positions, (world) => world.addCloth({ mesh, selfCollision: false }));
          if (!volume) return [seam, 0, 0];
          const masses = [new World().addBody({ shape: { type: 'mesh', ...mesh } }).mass];
          const solidSeam = widestSeam(mesh.positions, (world) => {
            const solid = world.addSoftBody({ mesh, material: MATERIAL });
            masses.unshift(solid.mass);
            return solid;
          });
          return [Math.max(seam, solidSeam), ...masses.map((mass) => off(mass, 1000 * volume * scale ** 3))];
        }),
      ),
  },
];
