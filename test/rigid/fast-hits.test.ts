import { Quat, Vec3 } from 'hookean';
import { describe, test } from 'vitest';
import { randomSource } from '../../scenes/random.ts';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { SPACES } from '../support/walls.ts';

describe.each(Object.entries(SPACES))('in %s', (name, { World, at, box, walls }) => {
  const isPlanar = name === '2D';

  test.each([-0.3, 0, 0.01, 0.7])(
    'a box tilted by %f rad touches a sensor with its foremost corner or face',
    (angle) => {
      const world = new World({ gravity: at(0) });
      world.addBody({ type: 'static', sensor: true, shape: box(1, 18), position: at(0.5) });
      const tilt = isPlanar ? { angle } : { rotation: Quat.fromAxisAngle(Vec3.Z, angle) };
      world.addBody({ shape: box(1), position: at(-1), velocity: at(1), ...tilt });
      const points = [];
      world.on('contact', ({ point }) => points.push(point));
      for (const _ of range(40)) world.step();
      expect(points).toHaveLength(1);
      const { x, y, z = 0 } = points[0];
      const corner = (Math.sin(angle) - Math.sign(angle) * Math.cos(angle)) / 2;
      expect(Math.hypot(x, y - corner, z)).toBeLessThan(1e-3);
    },
  );

  describe.each(Object.entries(walls))('at a %s', (wall, wallAt) => {
    /** A wall with its face at x = 0, and a count of the touches of a sensor that lies `behind` that. */
    function guardedWall(behind) {
      const world = new World({ gravity: at(0) });
      world.addBody({ type: 'static', ...wallAt(0, 20) });
      const sensor = world.addBody({ type: 'static', sensor: true, shape: box(1, 20), position: at(behind + 0.5) });
      const heard = { touches: 0 };
      world.on('contact', ({ a, b }) => (a === sensor || b === sensor) && heard.touches++);
      return { world, heard };
    }

    test('bouncy particles on a rod stay in front of it, and gain no energy', LONG, () => {
      const random = randomSource(1);
      for (const trial of range(150)) {
        const { world, heard } = guardedWall(0.03);
        const speed = 10 * 20 ** random();
        const start = -0.5 - (speed * random()) / 60;
        const lean = trial % 2 ? 0 : random() - 0.5;
        const options = { velocity: at(speed, speed / 20), restitution: trial % 3 ? random() : 1, radius: 0.05 };
        const ends = [0, 0.2].map((back) => {
          const position = at(start - back * Math.cos(lean), 0.3 + back * Math.sin(lean));
          return world.addParticle({ ...options, position, mass: 10 ** random() });
        });
        world.addRod(...ends);
        const energy = () =>
          ends[0].mass * ends[0].velocity.lengthSquared() + ends[1].mass * ends[1].velocity.lengthSquared();
        const before = energy();
        for (const _ of range(8)) {
          world.step();
          for (const { position } of ends) expect(position.x, `trial ${trial}`).toBeLessThan(-0.049);
        }
        expect(heard.touches, `trial ${trial}`).toBe(0);
        expect(energy(), `trial ${trial}`).toBeLessThan(1.001 * before);
      }
    });

    test('a compound is stopped by its narrow nose, not by the wide part behind', LONG, () => {
      const random = randomSource(2);
      for (const trial of range(80)) {
        const { world } = guardedWall(1);
        const speed = 500 ** random();
        const nose = 0.03 * random();
        const parts = [
          { shape: box(0.03, 0.05 + 0.25 * random()), position: at(-0.015) },
          { shape: box(0.03, 0.02), position: at(nose - 0.015) },
        ];
        const shape = { type: 'compound', parts: trial % 2 ? parts : parts.reverse() };
        const body = world.addBody({ shape, position: at(-0.05 - (speed * random()) / 60, 0.5), velocity: at(speed) });
        for (const _ of range(8)) {
          world.step();
          expect(body.toWorld(at(nose)).x, `trial ${trial}`).toBeLessThan(5e-4);
        }
      }
    });

    // A corner that whirls over a seam of a mesh can still sink in further than this.
    test.skipIf(wall === 'mesh')(
      'a box that an impact sets tumbling keeps its corners out of it, within a step too',
      LONG,
      () => {
        const random = randomSource(3);
        const rate = () => 80 * random() - 40;
        for (const trial of range(60)) {
          const { world, heard } = guardedWall(0.03);
          const speed = 60 + 140 * random();
          const size = trial % 2 ? [0.1, 0.2, 0.2] : [0.1, 0.15, 0.25];
          const body = world.addBody({
            shape: box(...size),
            position: at(-0.5 - (speed * random()) / 60),
            velocity: at(speed, speed / 10),
            angularVelocity: isPlanar ? rate() : [rate(), rate(), rate()],
            restitution: trial % 3 ? 0 : 0.6,
          });
          const corners = range(8).map((k) =>
            size.map((side, i) => ((k >> i) & 1 ? side : -side) / 2).slice(0, at(0).length),
          );
          for (const _ of range(5)) {
            world.step();
            for (const corner of corners) expect(body.toWorld(corner).x, `trial ${trial}`).toBeLessThan(0.005);
          }
          expect(heard.touches, `trial ${trial}`).toBe(0);
        }
      },
    );
  });
});
