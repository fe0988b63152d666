// Seeded ropes, cloths and soft bodies, each added to a world and given as convex pieces about its position.
import { Vec3 } from 'hookean';
import { IcosahedronGeometry } from 'three';
import { range } from '../support/motion.ts';
import { spanned } from './brute-force.ts';
import { type Dice, trianglesOf } from './specimens.ts';
import { inSpace } from './support.ts';

const pointsOf = (thing, position: Vec3): Vec3[] =>
  range(thing.vertexCount).map((i) => inSpace(thing.vertex(i)).subtract(position));

/** The generalised winding number: the solid angle of all the triangles, or the angle of all the sides. */
function enclosedBy(pieces): (point: Vec3) => boolean {
  const angleOf = ([a, b, c]: Vec3[]) => {
    if (!c) return Math.atan2(a.cross(b).z, a.dot(b));
    return Math.atan2(a.dot(b.cross(c)), 1 + a.dot(b) + b.dot(c) + c.dot(a));
  };
  return (point) =>
    Math.abs(pieces.reduce((sum, { points }) => sum + angleOf(points.map((p) => p.subtract(point).normalize())), 0)) >
    Math.PI;
}

/** It zigzags, and may be cut. */
function rope(dice: Dice, world, size: number, position: Vec3) {
  const [span, radius] = [dice.direction().multiply(size), size * dice.magnitude(-3, -1.3)];
  const thing = world.addRope({
    from: dice.vector(position),
    to: dice.vector(position.add(span)),
    segments: 5,
    radius,
  });
  for (const i of range(6))
    thing.moveVertex(i, dice.vector(inSpace(thing.vertex(i)).addScaled(dice.direction(), size / 10)));
  const cut = dice.pick([-1, 2]);
  if (cut >= 0) thing.cut(cut, cut + 1);
  const points = pointsOf(thing, position);
  return {
    thing,
    target: range(5)
      .filter((i) => i !== cut)
      .map((i) => spanned(points.slice(i, i + 2), radius)),
  };
}

/** Loose triangles in a random order, after one that has no area. */
function lumpyMesh(dice: Dice, size: number, position: Vec3, count: number) {
  const array = new IcosahedronGeometry(size / 2).attributes.position.array;
  const turn = dice.rotation();
  const points = range(60).map((i) =>
    turn.rotate([array[3 * i], 0.7 * array[3 * i + 1], array[3 * i + 2]]).add(position),
  );
  const order = range(count)
    .map((t) => [dice.random(), t])
    .sort((a, b) => a[0] - b[0]);
  return { positions: points, indices: [0, 1, 1, ...order.flatMap(([, t]) => [3 * t, 3 * t + 1, 3 * t + 2])] };
}

function cloth(dice: Dice, world, size: number, position: Vec3) {
  const mesh = lumpyMesh(dice, size, position, dice.pick([7, 20]));
  const thing = world.addCloth({ mesh });
  if (dice.random() < 0.3) thing.cut(0);
  const numbers = range(thing.indices.length / 3)
    .filter((t) => thing.indices[3 * t] !== thing.indices[3 * t + 1])
    .map((t) => t + 1);
  const all = trianglesOf(pointsOf(thing, position), mesh.indices);
  return { thing, target: numbers.map((t) => all[t]), numbers };
}

function softMesh(dice: Dice, world, size: number, position: Vec3) {
  const mesh = lumpyMesh(dice, size, Vec3.ZERO, 20);
  const thing = world.addSoftBody({ mesh, resolution: 2, position });
  const target = trianglesOf(pointsOf(thing, position), mesh.indices).slice(1);
  return { thing, target, holds: enclosedBy(target), numbers: range(20).map((t) => t + 1) };
}

function softBox(dice: Dice, world, size: number, position: Vec3) {
  const thing = world.addSoftBody({ box: { size, cells: [2, 1, 1] }, position, rotation: dice.rotation() });
  const target = trianglesOf(pointsOf(thing, position), thing.indices);
  return { thing, target, holds: enclosedBy(target), numbers: range(target.length) };
}

function softPolygon(dice: Dice, world, size: number, position: Vec3) {
  const corners = [0, 0, 1, 0, 1, 0.4, 0.4, 0.4, 0.4, 1, 0, 1].map((x) => (x - 0.3) * size);
  const thing = world.addSoftBody({
    shape: { type: 'polygon', points: corners },
    cells: 6,
    ...dice.pose(position, dice.rotation()),
  });
  const points = pointsOf(thing, position);
  const target = Array.from(thing.outline, (_, i) => spanned([points[i], points[(i + 1) % thing.outline.length]]));
  return { thing, target, holds: enclosedBy(target) };
}

export const DEFORMABLES = { '3D': { rope, cloth, softMesh, softBox }, '2D': { rope, softPolygon } };
