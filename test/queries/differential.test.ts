// Every query against every shape, in 3D and 2D, held to brute force in f64. Sizes run from 1 mm to 1 km.
import { Quat, Vec3 } from 'hookean';
import { describe, test } from 'vitest';
import { randomFrom } from '../mesh/support.ts';
import { campaign } from '../support/campaign.ts';
import { expect } from '../support/expect.ts';
import { range } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { anyWithin, areWithin, distanceTo, gapAlong, placed, spanned, surelyOverlap, swept } from './brute-force.ts';
import { DEFORMABLES } from './soft-specimens.ts';
import { Dice, SHAPES } from './specimens.ts';
import { approach, checkCast, reachOf, SEEDS, seenFrom, worldFor } from './support.ts';

const POINT = [spanned([Vec3.ZERO])];
/** A cast slides past what it overlaps by 10⁻⁵ of its thickness, which is at most twice its reach. */
const BRUSH = 5e-5;

/** One thing, turned, and perhaps ten million sizes from the origin. Its pieces are about its own position. */
function stage(dice: Dice, world, make, isParticle: boolean) {
  const size = dice.magnitude(-3, 3);
  const { shape, pieces, rounding, depth } = make(dice, size);
  const position = dice.direction().multiply(size * dice.pick([0, 3, dice.magnitude(1, 7)]));
  const rotation = dice.rotation();
  const type = ['plane', 'mesh', 'heightfield', 'chain'].includes(shape.type)
    ? 'static'
    : dice.pick(['static', 'dynamic']);
  const thing = isParticle
    ? world.addParticle({ position: dice.vector(position), radius: shape.radius })
    : world.addBody({ type, shape, mass: 1, ...dice.pose(position, rotation) });
  const target = pieces.map((piece) => placed(piece, Vec3.ZERO, rotation));
  const isSolid = !['mesh', 'heightfield', 'chain'].includes(shape.type);
  /** Negative inside a solid. In a compound that is the depth in the deepest part. */
  const signedDistance = (point: Vec3): number => {
    const outside = distanceTo(target, point);
    if (!isSolid || outside > 1e-9 * size) return outside;
    return Math.min(outside, depth?.(rotation.conjugate().rotate(point)) ?? Infinity);
  };
  /** A heightfield is solid underneath. */
  const mayBeUnder = (probe, tolerance): boolean =>
    shape.type === 'heightfield' &&
    target.some((b) =>
      anyWithin(
        probe.map((a) => swept(a, rotation.rotate(Vec3.Y), Infinity, b)),
        [b],
        tolerance,
      ),
    );
  const toleranceAt = (start: Vec3) => rounding * size + 2e-14 * (position.length() + start.length());
  return { thing, size, position, rotation, target, isSolid, signedDistance, mayBeUnder, toleranceAt };
}

/** The same for a rope, a cloth or a soft body. */
function stageDeformable(dice: Dice, world, make) {
  const size = dice.magnitude(-2, 2);
  const position = dice.direction().multiply(size * dice.pick([0, 3, dice.magnitude(1, 4)]));
  const { thing, target, holds, numbers } = make(dice, world, size, position);
  const isSolid = thing.kind === 'rope';
  const signedDistance = (point: Vec3): number => distanceTo(target, point);
  const mayBeUnder = (probe, tolerance): boolean =>
    holds !== undefined && (anyWithin(probe, target, tolerance) || probe.some((a) => holds(a.center)));
  const toleranceAt = (start: Vec3) => 2e-6 * size + 2e-14 * (position.length() + start.length());
  const rotation = Quat.IDENTITY;
  return { thing, size, position, rotation, target, isSolid, signedDistance, mayBeUnder, toleranceAt, holds, numbers };
}

/** The point lies on the part or the triangle that the hit names, and one of another kind is null. */
function checkNumbers(hit, { thing, target, numbers }, tolerance: number): void {
  const { type } = thing.shape ?? {};
  const hasTriangles = numbers || ['mesh', 'heightfield', 'chain'].includes(type);
  expect([hit.part === null, hit.triangle === null]).toEqual([type !== 'compound', !hasTriangles]);
  const number = hit.part ?? hit.triangle;
  if (number === null) return;
  const piece = target[numbers ? numbers.indexOf(number) : number];
  expect(areWithin(spanned([hit.point]), piece, tolerance), 'the point is off the piece that is named').toBe(true);
}

/** The first is the ray's own hit. Each is on the surface, and a ray from between two finds the later one. */
function checkAllHits(dice: Dice, world, scene) {
  const { position, rotation, target, toleranceAt, holds } = scene;
  const { position: start, direction } = approach(dice, POINT, target, rotation);
  const rayFrom = (along) => ({
    origin: dice.vector(start.addScaled(direction, along).add(position)),
    direction: dice.vector(direction),
  });
  const hits = world.raycastAll(rayFrom(0));
  expect(hits[0] ?? null).toEqual(world.raycast(rayFrom(0)));
  for (const [i, hit] of hits.entries()) {
    const tolerance = toleranceAt(start) + 2e-14 * hit.distance;
    expect(anyWithin([spanned([seenFrom(position, hit).point])], target, tolerance)).toBe(true);
    checkNumbers(seenFrom(position, hit), scene, tolerance);
    const [from, to] = [hit.distance, hits[i + 1]?.distance ?? Infinity];
    expect(to).toBeGreaterThan(from);
    const along = from + Math.min(1e-3 * scene.size, (to - from) / 2);
    const isOnSurface = Math.abs(scene.signedDistance(start.addScaled(direction, along))) <= tolerance;
    if (holds || isOnSurface) continue;
    const next = along + (world.raycast(rayFrom(along))?.distance ?? Infinity);
    if (next !== to) expect(next).toBeNear(1e-3 * scene.size, to);
  }
  return hits.length;
}

/** With a margin, a shape that starts further off than that is cast as if it were so much fatter. */
function checkMargin(dice: Dice, world, scene, make) {
  const { size, position, rotation, target, mayBeUnder, toleranceAt } = scene;
  const probeSize = size * dice.magnitude(-1, 0.5);
  const { shape, pieces, rounding } = make(dice, probeSize);
  const [margin, turn] = [probeSize * dice.magnitude(-6, 0.3), dice.rotation()];
  const turned = pieces.map((piece) => placed(piece, Vec3.ZERO, turn));
  const grown = turned.map((piece) => ({ ...piece, radius: piece.radius + margin, reach: piece.reach + margin }));
  const { position: start, direction, reach } = approach(dice, grown, target, rotation);
  const [probe, bare] = [grown, turned].map((some) => some.map((piece) => placed(piece, start)));
  const pose = { shape, ...dice.pose(start.add(position), turn) };
  const hit = seenFrom(position, world.shapecast({ ...pose, direction: dice.vector(direction), margin }));
  const limit = Math.max(reach, hit?.distance ?? 0);
  const tolerance = toleranceAt(start) + (rounding + 1e-6) * probeSize + BRUSH * reachOf(turned) + 2e-14 * limit;
  if (hit?.distance === 0 && mayBeUnder(bare, tolerance)) return 1;
  // One that starts nearer may slide on, but never through anything.
  if (!anyWithin(probe, target, tolerance)) checkCast(dice, hit, probe, target, direction, limit, tolerance);
  else if (hit?.distance !== 0) checkCast(dice, null, bare, target, direction, hit?.distance ?? limit, tolerance);
  if (hit) checkNumbers(hit, scene, tolerance);
  return hit ? 1 : 0;
}

function checkRay(dice: Dice, world, scene) {
  const { thing, position, rotation, target, isSolid, signedDistance, toleranceAt } = scene;
  const { position: start, direction, reach } = approach(dice, POINT, target, rotation);
  const [maxDistance, tolerance] = [dice.pick([Infinity, Infinity, reach * dice.random()]), toleranceAt(start)];
  const ray = { origin: dice.vector(start.add(position)), direction: dice.vector(direction), maxDistance };
  const hit = seenFrom(position, world.raycast(ray));
  const limit = Math.min(maxDistance, Math.max(reach, hit?.distance ?? 0));
  // It passes out of a solid that it starts in, and may then hit another part of it.
  const startsInside = isSolid && anyWithin([spanned([start])], target, tolerance);
  const slack = tolerance + 2e-14 * limit;
  if (!startsInside) checkCast(dice, hit, [spanned([start])], target, direction, limit, slack);
  if (!hit) return 0;
  expect(hit.target).toBe(thing);
  expect(hit.point).toBeNear(slack, start.addScaled(direction, hit.distance));
  expect(signedDistance(hit.point)).toBeNear(slack, 0);
  checkNumbers(hit, scene, slack);
  expect(hit.normal.dot(direction)).toBeAtMost(1e-6);
  return 1;
}

function checkClosestPoint(dice: Dice, world, scene) {
  const { position, rotation, target, signedDistance, mayBeUnder, toleranceAt, holds } = scene;
  const { position: point } = approach(dice, POINT, target, rotation);
  const [distance, tolerance] = [signedDistance(point), toleranceAt(point) + 1e-12 * point.length()];
  const ask = (maxDistance) =>
    seenFrom(position, world.closestPoint({ point: dice.vector(point.add(position)), maxDistance }));
  const hit = ask(dice.pick([Infinity, Math.max(distance, 0) + tolerance]));
  const isUnder = hit.distance < 0 && mayBeUnder([spanned([point])], tolerance);
  expect(isUnder ? -hit.distance : hit.distance).toBeNear(tolerance, distance);
  expect(hit.point).toBeNear(tolerance, point.addScaled(hit.normal, -hit.distance));
  expect(anyWithin([spanned([hit.point])], target, tolerance), 'the point is off the target').toBe(true);
  expect(hit.normal.length()).toBeNear(1e-9, 1);
  checkNumbers(hit, scene, tolerance);
  if (holds && distance > tolerance) expect(hit.distance < 0).toBe(holds(point));
  if (hit.distance > 2 * tolerance) expect(ask(distance - 1.5 * tolerance) === null).toBe(true);
  // From inside a lone piece, the way out is to a plane that has it all behind.
  if (distance < 0 && target.length === 1)
    expect(gapAlong(spanned([point]), target[0], hit.normal)).toBeNear(2 * tolerance, distance);
  return 1;
}

function checkShape(dice: Dice, world, scene, make) {
  const { thing, size, position, rotation, target, mayBeUnder, toleranceAt, holds } = scene;
  const probeSize = dice.pick([size * dice.magnitude(-1, 0.5), dice.magnitude(-3, 3)]);
  const { shape, pieces, rounding } = make(dice, probeSize);
  const turn = dice.pick([dice.rotation(), rotation.multiply(dice.rotation()), Quat.IDENTITY]);
  const turned = pieces.map((piece) => placed(piece, Vec3.ZERO, turn));
  const { position: start, direction, reach } = approach(dice, turned, target, rotation);
  const probe = turned.map((piece) => placed(piece, start));
  const pose = { shape, ...dice.pose(start.add(position), turn) };
  const tolerance = toleranceAt(start) + (rounding + 1e-6) * probeSize;

  const found = world.overlap(pose);
  const isUnder = found.length > 0 && mayBeUnder(probe, tolerance);
  const overlaps = (depth) => probe.some((a) => target.some((b) => surelyOverlap(a, b, depth, dice.axes)));
  if (found.length === 0) expect(overlaps(tolerance), 'an overlap is missed').toBe(false);
  else if (!isUnder) expect(anyWithin(probe, target, tolerance), 'a false overlap').toBe(true);

  if (holds && !anyWithin(probe, target, tolerance)) expect(found.length > 0).toBe(probe.some((a) => holds(a.center)));

  const maxDistance = dice.pick([Infinity, Infinity, Infinity, 0, reach * dice.random()]);
  const hit = seenFrom(position, world.shapecast({ ...pose, direction: dice.vector(direction), maxDistance }));
  if (hit?.distance === 0 && mayBeUnder(probe, tolerance)) return 1;
  const limit = Math.min(maxDistance, Math.max(reach, hit?.distance ?? 0));
  checkCast(dice, hit, probe, target, direction, limit, tolerance + BRUSH * reachOf(turned) + 2e-14 * limit);
  if (hit) expect(hit.target).toBe(thing);
  if (hit) checkNumbers(hit, scene, tolerance + 2e-14 * limit);
  return hit ? 1 : 0;
}

describe.each(['3D', '2D'] as const)('in %s', (dimension) => {
  const { probes, others } = SHAPES[dimension];
  const targets = Object.entries({ ...probes, ...others, particle: probes.ball, ...DEFORMABLES[dimension] });

  describe.each(targets.map(([name, make], index) => ({ name, make, index })))(
    'against a $name',
    ({ name, make, index }) => {
      /** Returns the share of the checks that hit. */
      function tryOut(salt: number, stages: number, check): number {
        const world = worldFor(new Dice(Math.random, dimension === '2D'));
        let hits = 0;
        for (const seed of range(SEEDS * stages)) {
          const dice = new Dice(randomFrom(1e5 * (20 * salt + index) + 7919 * seed), dimension === '2D');
          const scene =
            name in DEFORMABLES[dimension]
              ? stageDeformable(dice, world, make)
              : stage(dice, world, make, name === 'particle');
          try {
            for (const _ of range(4)) hits += check(dice, world, scene);
          } catch (error) {
            throw new Error(`seed ${seed}: ${(error as Error).message}`, { cause: error });
          }
          scene.thing.remove();
        }
        return hits / (4 * SEEDS * stages);
      }

      test('rays agree with brute force', LONG, () => {
        expect(tryOut(0, 6, checkRay)).toBeAtLeast(0.1);
      });

      test('all the hits of a ray agree with brute force', () => {
        expect(tryOut(20, 4, checkAllHits)).toBeAtLeast(0.1);
      });

      test('casts with a margin agree with brute force', () => {
        const check = (dice, world, scene) => checkMargin(dice, world, scene, dice.pick(Object.values(probes)));
        expect(tryOut(21, 3, check)).toBeAtLeast(0.1);
      });

      test('closest points agree with brute force', () => {
        tryOut(1, 3, checkClosestPoint);
      });

      campaign(Object.keys(probes), 7)('casts and overlaps of a %s agree with brute force', (probe) => {
        const check = (dice, world, scene) => checkShape(dice, world, scene, probes[probe]);
        expect(tryOut(2 + Object.keys(probes).indexOf(probe), 1, check)).toBeAtLeast(0.1);
      });
    },
  );
});
