import { type ShapeOptions, World } from 'hookean';
import { ball, box, boxMesh } from '../../../test/support/bodies.ts';
import { clearance } from '../../../test/support/geometry.ts';
import { g, highest, lowest, mean, range, rootOf, run, trace } from '../../../test/support/motion.ts';
import {
  ELASTICA,
  level,
  pointsOf,
  surfacePoints,
  topSpeed,
  triangulated,
  unindexed,
  upright,
  verticesWhere,
  worstStretch,
} from '../../../test/support/sheets.ts';
import { addFloor } from '../../../test/support/solids.ts';
import { metres, percent, unit } from '../format.ts';
import { atLeast, atMost, type Law, off } from '../law.ts';

/** A strip of 1 m, 0.2 kg/m² and 200 N/m lengthens by ρgL²/2k. */
function stripError(rows: number, isLoose: boolean): number[] {
  const world = new World();
  const grid = upright(3 / (rows - 1), 1, 4, rows);
  const shape = isLoose ? { mesh: unindexed(triangulated(grid)) } : { grid };
  const strip = world.addCloth({ ...shape, material: { density: 0.2, stretch: 200 }, damping: 10 });
  const [top, hem] = [0, -1].map((y) => verticesWhere(strip.positions, (point) => Math.abs(point.y - y) < 1e-5));
  for (const vertex of top) strip.pin(vertex);
  run(world, 3);
  return [off(-mean(hem.map((vertex) => strip.vertex(vertex).y)) - 1, (0.2 * g) / 400)];
}

function hangSquare(side: number, rate: number): { stretch: number; hem: number } {
  const world = new World({ timeStep: 1 / rate });
  const grid = upright(1, 1, side, side);
  const cloth = world.addCloth({ grid, pins: [0, side - 1], damping: 5 });
  run(world, 3);
  return { stretch: worstStretch(grid, cloth.positions), hem: lowest(pointsOf(cloth.positions).map(({ y }) => y)) };
}

/** Its worst stretch, and the energy that it gains and keeps as shares of what the fall frees. */
function swingRope(mass: number): number[] {
  const world = new World();
  const rope = world.addRope({ from: [0, 0, 0], to: [1, 0, 0], mass: 0.2, pins: [0] });
  const load = world.addParticle({ position: [1, 0, 0], mass });
  rope.attach(20, load);
  const states = trace(world, 10, () => [load.position.length() - 1, world.energy().total / ((mass + 0.1) * g)]);
  const [stretch, gain] = [0, 1].map((i) => Math.max(0, highest(states.map((state) => state[i]))));
  return [stretch, gain, 1 + states[states.length - 1][1]];
}

/** `solid` is a convex shape that fills the same space, by which to measure. */
function drape(shape: ShapeOptions, solid: ShapeOptions): number[] {
  const world = new World();
  const position = [0, -0.25, 0];
  addFloor(world, { shape, position });
  const cloth = world.addCloth({ grid: level(1, 24, [0.02, 0.05, 0.01]), damping: 2 });
  run(world, 5);
  const speed = topSpeed(world, cloth);
  const gauge = addFloor(new World(), { shape: solid, position });
  return [lowest(surfacePoints(cloth).map((point) => clearance(gauge, point))), speed];
}

function droopError(kind: 'cloth' | 'rope', gamma: number, slope: number): number {
  const world = new World();
  // Two pinned rows make the clamp, and the length is what sticks out past them.
  const cell = 1 / 30;
  const [bend, damping, origin] = [(0.4 * g) / gamma, 8, [-cell, 0, 0]];
  const grid = { origin, u: [0, 0, 0.25], v: [1 + cell, 0, 0], columns: 4, rows: 32 };
  const strip =
    kind === 'cloth'
      ? world.addCloth({ grid, material: { density: 0.4, bend }, pins: range(8), damping })
      : world.addRope({
          from: origin,
          to: [1, 0, 0],
          segments: 31,
          mass: 0.4 * (1 + cell),
          bend,
          pins: [0, 1],
          damping,
        });
  run(world, 4);
  const tip = strip.vertex(strip.vertexCount - (kind === 'cloth' ? 2 : 1));
  return off(-tip.y / tip.x, slope);
}

export const CLOTH: Law[] = [
  {
    name: 'Elongation of a hanging strip, 16 to 128 rows',
    bounds: [atMost(0.05, percent)],
    measure: () => [16, 32, 64, 128].map((rows) => stripError(rows, false)),
  },
  {
    name: 'The same, given as loose triangles',
    bounds: [atMost(0.2, percent)],
    measure: () => [16, 32, 64].map((rows) => stripError(rows, true)),
  },
  {
    name: 'Cotton hung by two corners, 16 to 64 a side, 30 to 240 steps a second: worst edge; spread of the hem',
    bounds: [atMost(0.12, percent), atMost(0.02, metres)],
    measure() {
      const hung = [
        [16, 60],
        [32, 30],
        [32, 60],
        [32, 240],
        [64, 60],
      ].map(([side, rate]) => hangSquare(side, rate));
      const hems = hung.map(({ hem }) => hem);
      return hung.map(({ stretch }) => [stretch, highest(hems) - lowest(hems)]);
    },
  },
  {
    name: '200 g rope swinging 100 kg from horizontal for 10 s: stretch; energy gained; energy kept',
    bounds: [atMost(0.01, percent), atMost(1e-6, percent), atLeast(0.75, percent)],
    measure: () => [swingRope(100)],
  },
  {
    name: 'The same with 1 kg',
    bounds: [atMost(0.01, percent), atMost(1e-6, percent), atLeast(0.75, percent)],
    measure: () => [swingRope(1)],
  },
  {
    name: 'Catenary, as a share of the sag',
    bounds: [atMost(0.01, percent)],
    measure: () =>
      [2.1, 3].map((length) => {
        const world = new World();
        // It is made straight and its ends are then brought in, so that it has to find the curve by itself.
        const rope = world.addRope({
          from: [-1, 0, 0],
          to: [length - 1, 0, 0],
          segments: 40,
          pins: [0, 40],
          damping: 3,
        });
        for (const step of range(60)) {
          rope.moveVertex(40, [length - 1 - ((length - 2) * (step + 1)) / 60, 0, 0]);
          world.step();
        }
        run(world, 8);
        const a = 1 / rootOf((k) => (2 * Math.sinh(k)) / k - length, 0.01, 10);
        const heightAt = (x: number): number => a * (Math.cosh(x / a) - Math.cosh(1 / a));
        return [highest(pointsOf(rope.positions).map(({ x, y }) => Math.abs(y - heightAt(x)))) / -heightAt(0)];
      }),
  },
  {
    name: 'Centre of a cloth thrown spinning, after 2 s, at the origin and 10 km from it',
    bounds: [atMost(1e-3, metres)],
    measure: () =>
      [0, 1e4].map((x) => {
        const world = new World();
        const cloth = world.addCloth({
          grid: level(1, 16, [x, 0, 0]),
          velocity: [3, 8, 0],
          angularVelocity: [2, 5, 1],
        });
        run(world, 2);
        return [cloth.center.distanceTo([x + 6, 16 - 2 * g, 0])];
      }),
  },
  {
    name: '1 m of cloth draped on a ball, a box or a mesh: nearest that any triangle comes; top speed after 5 s',
    bounds: [atLeast(0, metres), atMost(0.01, unit(' mm/s', 1000))],
    measure: () => [drape(ball(0.25), ball(0.25)), drape(box(0.5), box(0.5)), drape(boxMesh(0.5), box(0.5))],
  },
  {
    name: 'Droop of a cantilever of 32 rows against the elastica, at Γ = 1 to 100: cloth; rope',
    bounds: [atMost(0.1, percent), atMost(0.1, percent)],
    measure: () =>
      ELASTICA.map(({ gamma, slope }) => [droopError('cloth', gamma, slope), droopError('rope', gamma, slope)]),
  },
];
