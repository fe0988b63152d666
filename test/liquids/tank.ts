import * as spatial from '../../src/index.ts';
import * as planar from '../../src/planar/index.ts';
import { mean, range } from '../support/motion.ts';

/** A liquid whose bounds run from the origin to `size`, with helpers that take three coordinates in either space. */
export function tank(dimensions: number, size: number[], cellSize: number, options = {}, settings = {}) {
  const at = (...vector) => vector.slice(0, dimensions);
  const world = new (dimensions === 3 ? spatial : planar).World(settings);
  const water = world.addLiquid({ bounds: { min: at(0, 0, 0), max: at(...size) }, cellSize, ...options });
  const box = (...sides) => ({ type: 'box', size: at(...sides) });
  const fixed = (sides, position, more = {}) =>
    world.addBody({ type: 'static', shape: box(...sides), position: at(...position), ...more });
  const particles = () => {
    const { positions, velocities } = water;
    return range(water.count).map((i) => {
      const [x, y, z = size[2] / 2] = positions.subarray(dimensions * i, dimensions * (i + 1));
      return { x, y, z, speed: Math.hypot(...velocities.subarray(dimensions * i, dimensions * (i + 1))) };
    });
  };
  return {
    world,
    water,
    at,
    box,
    fixed,
    particles,
    /** The area of a rectangle on the floor, or in 2D its length. */
    area: (x, z) => (dimensions === 3 ? x * z : x),
    turned: (angle) => (dimensions === 3 ? { rotation: spatial.Quat.fromAxisAngle([0, 0, 1], angle) } : { angle }),
    meanOf: (key) => mean(particles().map((particle) => particle[key])),
    levelAt: (x) =>
      world.raycast({
        origin: at(x, 2 * size[1], size[2] / 2),
        direction: at(0, -1, 0),
        filter: (thing) => thing === water,
      }).point.y,
    fill(low, high, more = {}) {
      water.fill({
        shape: box(...high.map((x, i) => x - low[i])),
        position: at(...high.map((x, i) => (x + low[i]) / 2)),
        ...more,
      });
    },
    /** Walls along the bounds, for bodies. */
    enclose() {
      for (const axis of range(dimensions)) {
        for (const side of axis === 1 ? [0] : [0, 1]) {
          fixed(
            size.map((x, i) => (i === axis ? x : 3 * x)),
            size.map((x, i) => (i === axis ? (2 * side - 0.5) * x : x / 2)),
          );
        }
      }
    },
    /** An open box, with its origin in the middle of its floor. */
    cup(width, height, wall) {
      const outer = width + 2 * wall;
      const parts = [
        [box(outer, wall, outer), at(0, -wall / 2, 0)],
        ...[-1, 1].map((side) => [box(wall, height, outer), at((side * (width + wall)) / 2, height / 2, 0)]),
        ...(dimensions === 3 ? [-1, 1] : []).map((side) => [
          box(width, height, wall),
          at(0, height / 2, (side * (width + wall)) / 2),
        ]),
      ];
      return { type: 'compound', parts: parts.map(([shape, position]) => ({ shape, position })) };
    },
  };
}
