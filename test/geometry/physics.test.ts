import * as g from 'hookean/geometry';
import { Vec3 } from 'hookean/geometry';
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { border, everywhere, expectResult, lengthOf, lowest } from './support.ts';

describe.each([2, 3])('in %iD, at any scale and place', (dimension) => {
  test('moving spheres touch when a search says', () =>
    everywhere(dimension, (place, [a, b, u, swerve], [r, s]) => {
      const v = u.add(a.subtract(b)).addScaled(swerve, 0.7);
      const ball = (center, size, velocity) => ({
        center: place.at(center),
        radius: (size * place.scale) / 2,
        velocity: place.toward(velocity.multiply(place.scale)),
      });
      const gap = (t) => lengthOf(b.subtract(a), v.subtract(u), t) - (r + s) / 2;
      const nearest = lowest(gap, 0, 1000);
      const found = g.timeOfImpact(ball(a, r, u), ball(b, s, v));
      expect(found.type).toBe(gap(0) < 0 ? 'overlapping' : gap(nearest) < 0 ? 'hit' : 'miss');
      if (found.type === 'overlapping') expect(found.depth / place.scale).toBeNear(place.tolerance, -gap(0));
      if (found.type !== 'hit') return;
      const time = border((t) => gap(t) < 0, nearest, 0);
      expect(found.time).toBeNear(10 * place.tolerance, time);
      const [centerA, centerB] = [a.addScaled(u, time), b.addScaled(v, time)];
      expect(place.point(found.centerB)).toBeNear(10 * place.tolerance, centerB);
      expect(place.point(found.point)).toBeNear(10 * place.tolerance, centerA.lerp(centerB, r / (r + s)));
      expect(g.timeOfImpact(ball(a, r, u), ball(b, s, v), { maxTime: 0.99 * time }).type).toBe('miss');
    }));

  test('light takes the quickest path, and a mirror and a projection keep the right parts', () =>
    everywhere(dimension, ({ toward, direction }, [{ x, y, z }], [m, n]) => {
      const [from, to] = [new Vec3(-2 * x, 1, -2 * z), new Vec3(0, -1, 0)];
      const on = (t) => new Vec3(from.x * t, 0, from.z * t);
      const crossing = on(lowest((t) => m * from.distanceTo(on(t)) + n * to.distanceTo(on(t)), 0, 1));
      const normal = toward([0, y, 0]);
      const bent = g.refract(toward(crossing.subtract(from).withLength(2)), normal, m, n);
      expect(direction(bent.direction)).toBeNear(1e-5, to.subtract(crossing).withLength(2));
      expect(direction(g.reflect(toward([x, y, z]), normal))).toBeNear(1e-13, [x, -y, z]);
      expect(direction(g.project(toward([x, y, z]), normal))).toBeNear(1e-13, [0, y, 0]);
      expect(direction(g.projectOnPlane(toward([x, y, z]), normal))).toBeNear(1e-13, [x, 0, z]);
    }));

  test('a collision keeps momentum, and parts the masses at the share of their approach that is asked', () =>
    everywhere(dimension, ({ toward, direction, scale }, [u, v, normal], [m, e]) => {
      const [a, b] = [
        { mass: m * scale, velocity: toward(u) },
        { mass: scale, velocity: toward(v) },
      ];
      const found = g.collide(a, b, { normal: toward(normal), restitution: e / 1.5 });
      const [after, other] = [direction(found.velocityA), direction(found.velocityB)];
      const closing = u.subtract(v).dot(normal);
      expect(found.type).toBe(closing > 0 ? 'collision' : 'separating');
      expect(other.addScaled(after, m)).toBeNear(1e-13, v.addScaled(u, m));
      expect(after.subtract(other).dot(normal)).toBeNear(1e-12, closing > 0 ? (-e / 1.5) * closing : closing);
      expect(after.cross(normal)).toBeNear(1e-13, u.cross(normal));
      expect(direction(found.impulse).divide(scale)).toBeNear(1e-13, other.subtract(v));
      const energy = (p, q) => (m * p.lengthSquared() + q.lengthSquared()) / 2;
      expect(found.energyLost / scale).toBeNear(1e-12, energy(u, v) - energy(after, other));
    }));

  test('both shots pass through the target, down to the least speed', () =>
    everywhere(dimension, (place, [from, to], [r, s]) => {
      const aim = (speed) =>
        g.launchAngles({
          from: place.at(from),
          to: place.at(to),
          speed,
          gravity: place.toward([0, -r * place.scale, 0]),
        });
      const least = Math.sqrt(r * (to.y - from.y + to.distanceTo(from)));
      expect(aim(least * place.scale).type).toBe('one');
      expect(aim((least * place.scale) / 2).minimumSpeed / place.scale).toBeNear(place.tolerance / least, least);
      for (const speed of [least + s, 1e6]) {
        const { low, high } = aim(speed * place.scale);
        expect(low.time).toBeLessThan(high.time);
        for (const { velocity, time, angle } of speed === 1e6 ? [low] : [low, high]) {
          const v = place.direction(velocity).divide(place.scale);
          expect(v.length()).toBeWithin(1e-12, speed);
          expect(Math.sin(angle)).toBeNear(1e-12, v.y / speed);
          expect(from.addScaled(v, time).add([0, (-r * time * time) / 2, 0])).toBeNear(10 * place.tolerance, to);
        }
      }
    }));
});

test('spheres that brush, touch at the start or keep pace are told apart', () => {
  const still = { center: [0, 0], radius: 1, velocity: [0, 0] };
  const meet = (center, velocity) => g.timeOfImpact(still, { center, radius: 1, velocity });
  expectResult(meet([-6, 2], [2, 0]), { type: 'tangent', time: 3, point: [0, 1], normal: [0, 1] });
  expectResult(meet([2, 0], [-1, 0]), { type: 'hit', time: 0 });
  expect([meet([2, 0], [1, 0]).type, meet([3, 0], [0, 0]).type]).toEqual(['miss', 'miss']);
  expectResult(meet([0, 0], [0, 0]), { type: 'overlapping', depth: 2, normal: [1, 0] });
});

test('glass reflects 4% head on, one polarisation at Brewster’s angle, and all past the critical angle', () => {
  const at = (angle, from, to) => g.refract([Math.sin(angle), -Math.cos(angle)], [0, 1], from, to);
  expectResult(at(0, 1, 1.5), { type: 'refracted', direction: [0, -1], reflected: [0, 1], reflectance: 0.04 });
  expectResult(at(Math.atan(1.5), 1, 1.5), { reflectance: (1.25 / 3.25) ** 2 / 2 });
  expectResult(at(Math.asin(1 / 1.5), 1.5, 1), { type: 'critical', direction: [1, 0], reflectance: 1 });
  expectResult(at(1, 1.5, 1), { type: 'total-reflection', direction: [Math.sin(1), Math.cos(1)], reflectance: 1 });
  expectResult(at(Math.PI / 2, 1, 1.5), { type: 'parallel', direction: [1, 0] });
  expectResult(at(1, 1.3, 1.3), { direction: [Math.sin(1), -Math.cos(1)], reflectance: 0 });
});

test('torque follows the right-hand rule', () => {
  expect(g.torque([2, 0], [5, 3])).toBe(6);
  expect(g.torque([0, 2, 0], [0, 5, 3])).toEqual(new Vec3(6, 0, 0));
});

test('equal masses swap velocities or stick, and a wall does not move', () => {
  const [a, b] = [
    { mass: 2, velocity: [3, 0] },
    { mass: 2, velocity: [-1, 0] },
  ];
  expectResult(g.collide(a, b, { restitution: 1 }), { velocityA: [-1, 0], velocityB: [3, 0], energyLost: 0 });
  expectResult(g.collide(a, b), { velocityA: [1, 0], velocityB: [1, 0], energyLost: 8 });
  const wall = { mass: Infinity, velocity: [0, 0] };
  expectResult(g.collide(a, wall, { restitution: 0.5 }), { velocityA: [-1.5, 0], velocityB: [0, 0], impulse: [9, 0] });
  expectResult(g.collide({ ...a, mass: Infinity }, wall), { type: 'immovable', velocityA: [3, 0] });
});

test('a flight matches the textbook on the level, off a cliff, straight down and up to a ledge', () => {
  const level = { range: 400 / 9.8, time: (20 * Math.SQRT2) / 9.8, apex: 100 / 9.8 };
  expectResult(g.projectileFlight({ speed: 20, angle: Math.PI / 4 }), level);
  expectResult(g.projectileFlight({ speed: 3, angle: 0, height: 19.6 }), { range: 6, time: 2, apex: 19.6 });
  expect(g.projectileFlight({ speed: 1e9, angle: -Math.PI / 2, height: 1 }).time).toBeWithin(1e-12, 1e-9);
  const up = { speed: 20, angle: Math.PI / 2, gravity: 10 };
  expectResult(g.projectileFlight({ ...up, height: -15 }), { type: 'lands', time: 3 });
  expectResult(g.projectileFlight({ ...up, height: -21 }), { type: 'unreachable', apex: -1 });
  expectResult(g.projectileFlight({ speed: 0, angle: -1 }), { type: 'lands', time: 0, range: 0 });
});

test('half the greatest range takes 15° or 75°, and a target overhead is hit going up and coming down', () => {
  expectResult(g.launchAngles({ to: [200 / 9.8, 0], speed: 20 }), {
    low: { angle: Math.PI / 12 },
    high: { angle: (5 * Math.PI) / 12 },
  });
  expectResult(g.launchAngles({ to: [0, 15, 0], speed: 20, gravity: 10 }), {
    low: { time: 1 },
    high: { time: 3, velocity: [0, 20, 0] },
  });
  expect(g.launchAngles({ to: [0, 0], speed: 1 })).toEqual({ type: 'coincident' });
});
