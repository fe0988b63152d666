import { Quat, type Vec3, World } from 'hookean';
import { describe, test } from 'vitest';
import { randomFrom } from '../mesh/support.ts';
import { expect } from '../support/expect.ts';
import { lowest, range, trace } from '../support/motion.ts';
import { pointsOf } from '../support/sheets.ts';
import { addFloor } from '../support/solids.ts';

/** Each is 9 m to its rim, with the distance from its middle that sets its height. */
const HOLLOWS = {
  groove: {
    corners: [-9, 9, -9, -9, 9, 9, 0, 0, -9, 0, 0, 9, 9, 9, -9, 9, 9, 9],
    indices: [0, 1, 2, 2, 1, 3, 2, 3, 4, 4, 3, 5],
    reach: ({ x }: Vec3) => Math.abs(x),
  },
  funnel: {
    corners: [0, 0, 0, 9, 9, 0, 0, 9, 9, -9, 9, 0, 0, 9, -9],
    indices: [0, 2, 1, 0, 3, 2, 0, 4, 3, 0, 1, 4],
    reach: ({ x, z }: Vec3) => Math.abs(x) + Math.abs(z),
  },
};

describe.each(Object.keys(HOLLOWS).flatMap((name) => [0.3, 1, 3].map((slope) => [name, slope] as const)))(
  'in a slippery %s of triangles with a slope of %s',
  (name, slope) => {
    const { corners, indices, reach } = HOLLOWS[name];

    function expectHeld(add: (world: World) => () => Vec3[]): void {
      const world = new World();
      const positions = corners.map((value, i) => (i % 3 === 1 ? slope * value : value));
      addFloor(world, { shape: { type: 'mesh', positions, indices }, friction: 0 });
      const points = add(world);
      const heights = trace(world, 2, () => lowest(points().map((point) => point.y - slope * reach(point))));
      expect(lowest(heights)).toBeAtLeast(-1e-4);
    }

    test('no point particle gets through', () =>
      expectHeld((world) => {
        const random = randomFrom(3);
        const particles = range(40).map((i) =>
          world.addParticle({
            position: [0.8 * random() - 0.4, slope + random(), 0.8 * random() - 0.4],
            velocity: [0, -4 * random(), 0],
            restitution: (i % 2) / 2,
          }),
        );
        return () => particles.map(({ position }) => position);
      }));

    test('nor does a vertex of a soft body', () =>
      expectHeld((world) => {
        const pose = { position: [0.1, slope + 0.5, 0], rotation: Quat.fromEuler(0.4, 0.2, 0.7) } as const;
        const body = world.addSoftBody({ box: { size: 0.25, cells: 3 }, ...pose });
        return () => pointsOf(body.positions);
      }));

    test('or of a cloth', () =>
      expectHeld((world) => {
        const grid = {
          origin: [-0.2, slope + 0.3, -0.2],
          u: [0.4, 0.1, 0],
          v: [0, 0, 0.4],
          columns: 8,
          rows: 8,
        } as const;
        const cloth = world.addCloth({ grid });
        return () => pointsOf(cloth.positions);
      }));
  },
);
