import fc from 'fast-check';
import * as g from 'hookean/geometry';
import { Vec2, Vec3 } from 'hookean/geometry';
import { Box3, Ray, Sphere, Triangle, Vector2, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { Vector } from '../../node_modules/p5/dist/math/p5.Vector.js';
import { expectInvalid, SEEDED } from '../math/support.ts';
import { expectRefusal } from '../support/state.ts';
import { expectResult } from './support.ts';

/** Every query, from five vectors and two sizes. */
function queries([a, b, c, d, e], [r, s]) {
  const [ray, plane, ball, other] = [
    { origin: a, direction: b },
    { point: c, normal: d },
    { center: c, radius: r },
    { center: a, radius: s },
  ];
  const [first, second, triangle] = [
    { from: a, to: b },
    { from: c, to: d },
    { a: c, b: d, c: e },
  ];
  const box = { center: c, size: d, angle: r };
  return {
    distance: [a, b],
    distanceSquared: [a, b],
    closestPointOnLine: [c, first],
    closestPointOnRay: [c, ray],
    closestPointOnSegment: [c, first],
    closestPointOnPlane: [a, plane],
    closestPointOnTriangle: [a, triangle],
    closestPointOnBox: [a, box],
    closestPointsOnSegments: [first, second],
    intersectCircles: [ball, other],
    intersectSpheres: [ball, other],
    intersectLines: [first, second],
    intersectSegments: [first, second],
    intersectLinePlane: [first, plane],
    intersectPlanes: [plane, { point: a, normal: b }],
    raycastPlane: [ray, plane],
    raycastSphere: [ray, ball],
    raycastCircle: [ray, ball],
    raycastBox: [ray, box],
    raycastCapsule: [ray, { ...second, radius: r }],
    raycastTriangle: [ray, triangle],
    raycastPolygon: [ray, [c, d, e]],
    pointInPolygon: [a, [c, d, e]],
    locateInPolygon: [a, [c, d, e]],
    timeOfImpact: [
      { ...ball, velocity: d },
      { ...other, velocity: b },
    ],
    reflect: [a, b],
    refract: [a, b, r, s],
    project: [a, b],
    projectOnPlane: [a, b],
    torque: [a, b],
    collide: [{ mass: r, velocity: a }, { mass: s, velocity: b }, { normal: c }],
    projectileFlight: [{ speed: r, angle: a[0] ?? 1, height: b[0], gravity: s }],
    launchAngles: [{ from: a, to: b, speed: r, gravity: c }],
  };
}

const EXPORTS = { ...g };
const NAMES = Object.keys(EXPORTS).filter((name) => /^[a-z]/.test(name));
const SPATIAL = ['intersectSpheres', 'intersectPlanes'];
const PLANAR = ['intersectCircles', 'intersectLines', 'intersectSegments', 'raycastCircle'];

// Small whole numbers are often tangent, parallel or coincident.
const whole = fc.integer({ min: -1, max: 2 });
const awkward = fc.oneof(
  whole,
  fc.constantFrom(0, 5e-324, 1e-200, -1e-160, 1e-50, 1e-16, 1 + 2 ** -50, 1e16, 1e50, -1e50),
);

function scenes(component, dimension) {
  const vector = fc.array(component, { minLength: dimension, maxLength: dimension });
  return fc.tuple(
    fc.array(vector, { minLength: 5, maxLength: 5 }),
    fc.tuple(component.map(Math.abs), component.map(Math.abs)),
  );
}

/** The result, or undefined if an argument was refused by name. */
function attempt(name, args) {
  try {
    return EXPORTS[name](...args);
  } catch (error) {
    expect(String(error)).toMatch(new RegExp(`^HookeanError: ${name}: `));
  }
}

function leaves(value, path = '') {
  if (typeof value !== 'object') return [[path, value]];
  return Object.entries(value).flatMap(([key, item]) => leaves(item, `${path}.${key}`));
}

test.each(NAMES)('%s gives finite numbers and unit normals, however awkward the input', (name) => {
  const dimensions = SPATIAL.includes(name) ? [3] : PLANAR.includes(name) ? [2] : [2, 3];
  const any = fc.oneof(...dimensions.flatMap((n) => [scenes(whole, n), scenes(awkward, n)]));
  const property = fc.property(any, (scene) => {
    const result = attempt(name, queries(...scene)[name]);
    expect(leaves(result).filter(([, value]) => typeof value === 'number' && !Number.isFinite(value))).toEqual([]);
    for (const normal of [result?.normal, result?.exit?.normal]) if (normal) expect(normal.length()).toBeCloseTo(1, 9);
  });
  fc.assert(property, { ...SEEDED, numRuns: 1000 });
});

const VECTORIAL = NAMES.filter((name) => ![...SPATIAL, 'projectileFlight', 'torque'].includes(name));

test.each(VECTORIAL)('%s gives the 2D answer for the vectors of a 2D p5 sketch', (name) => {
  const property = fc.property(scenes(whole, 2), ([vectors, sizes]) => {
    const flat = leaves(attempt(name, queries(vectors, sizes)[name]));
    const sketched = leaves(
      attempt(
        name,
        queries(
          vectors.map(([x, y]) => new Vector(x, y)),
          sizes,
        )[name],
      ),
    );
    expect(sketched.filter(([path, value]) => !(path.endsWith('.z') && value === 0))).toEqual(flat);
  });
  fc.assert(property, { ...SEEDED, numRuns: 100 });
});

test('one 2D vector makes the result a Vec2', () => {
  expect(g.reflect(new Vector(1, -1), [0, 1])).toStrictEqual(new Vec2(1, 1));
  expect(g.reflect(new Vector2(1, -1), new Float32Array([0, 1]))).toStrictEqual(new Vec2(1, 1));
  expect(g.reflect(new Vector(1, -1), [0, 1, 0])).toStrictEqual(new Vec3(1, 1, 0));
});

test('the shapes of three.js pass as they are', () => {
  const at = (x, y, z) => new Vector3(x, y, z);
  const ray = new Ray(at(0, 0, 5), at(0, 0, -1));
  expectResult(g.raycastSphere(ray, new Sphere(at(0, 0, 0), 2)), { distance: 3 });
  expectResult(g.raycastBox(ray, new Box3(at(-1, -1, -1), at(1, 1, 1))), { distance: 4 });
  expectResult(g.raycastTriangle(ray, new Triangle(at(-1, -1, 0), at(1, -1, 0), at(0, 1, 0))), {
    weights: [0.25, 0.25, 0.5],
  });
});

const ray = { origin: [0, 0], direction: [1, 0] };
const box = { center: [0, 0], size: [1, 1] };
const circle = { center: [0, 0], radius: 1 };

test.each([
  [() => g.distance([1], [0, 0]), 'distance: a is [1], but it must be [x, y], [x, y, z]'],
  [() => g.distance([0, 0], null), 'distance: b is null'],
  [() => g.distance([0, 0], { x: 1, y: Number.NaN }), 'distance: b.y is NaN'],
  [() => g.distance([0, 0], [0, 0, 0]), 'distance: b is 3D, but a is 2D'],
  [() => g.distance(new Vector(1, 2, 3), [0, 0]), 'distance: b is 2D, but a is 3D'],
  [() => g.intersectSpheres(circle, circle), 'a.center is 2D, but intersectSpheres is 3D'],
  [() => g.raycastCircle(ray, { ...circle, radius: -1 }), 'raycastCircle: circle.radius is -1'],
  [() => g.raycastCircle(ray), 'circle is undefined, but it must be { center, radius }'],
  [() => g.raycastBox({ ...ray, direction: [0, 0] }, box), 'ray.direction is 0, but a direction must not be zero'],
  [() => g.raycastBox({ ...ray, far: 1 }, box), 'ray.far is not an option'],
  [() => g.raycastBox(ray, { ...box, angel: 1 }), 'box.angel is not an option'],
  [() => g.raycastBox(ray, { ...box, size: [1, -1] }), 'box.size is [1, -1]'],
  [() => g.raycastBox(ray, { ...box, rotation: [0, 0, 0, 1] }), 'box.rotation is 3D'],
  [() => g.raycastBox(ray, { min: [0, 0], max: [1, -1] }), 'box.max is [1, -1]'],
  [() => g.raycastBox(ray, { min: [0, 0], max: [1, 1], angle: 1 }), 'one that is turned needs center and size'],
  [() => g.closestPointOnLine([0, 0], { from: [1, 1], to: [1, 1] }), 'line.to is [1, 1], but it must differ'],
  [
    () =>
      g.pointInPolygon(
        [0, 0],
        [
          [0, 0],
          [1, 1],
        ],
      ),
    'an array of 3 or more points',
  ],
  [
    () =>
      g.pointInPolygon(
        [0, 0, 0],
        [
          [0, 0, 0],
          [2, 0, 0],
          [0, 2, 0],
          [1, 1, 1],
        ],
      ),
    'the points must lie in one plane',
  ],
  [() => g.timeOfImpact(circle, circle), 'timeOfImpact: a.velocity is undefined'],
  [() => g.refract([1, 0], [1, 0], 1, 0), 'refract: toIndex is 0'],
  [() => g.collide({ mass: 0, velocity: [0, 0] }, {}), 'collide: a.mass is 0'],
  [() => g.projectileFlight({ speed: 1 }), 'projectileFlight: angle is undefined'],
  [() => g.launchAngles({ to: [1, 1], speed: 1, gravity: -9.8 }), 'launchAngles: gravity is -9.8'],
])('bad input is refused by name: %#', (call, message) => expectInvalid(call, message));

test('a coordinate past the limit is refused', () => {
  expectRefusal(() => g.distance([1e51, 0], [0, 0]), 'limit', 'distance: a is 1e+51');
});
