import { expect } from 'vitest';
import { Quat } from '../../src/math/quat.ts';
import { Vec3, type Vec3Like } from '../../src/math/vec3.ts';
import { type Geometry, type Hull, type MassProperties, requireSolid } from '../../src/shapes/geometry.ts';
import { readShape } from '../../src/shapes/shape.ts';
import { type Triple, triples } from '../mesh/support.ts';

export const TILT = Quat.fromEuler(0.4, -1.1, 2.3);

export function read(shape: unknown): Geometry {
  return readShape('addBody: shape', shape);
}

export function solidOf(shape: unknown): MassProperties {
  return requireSolid('addBody: shape', read(shape));
}

export function boxCorners(size: Triple, center: Vec3Like = Vec3.ZERO, rotation: Quat = Quat.IDENTITY): Triple[] {
  return Array.from({ length: 8 }, (_, bits) => {
    const corner = size.map((side, axis) => side * (((bits >> axis) & 1) - 0.5));
    return rotation.rotate(corner).add(center).toArray();
  });
}

const BOX_TRIANGLES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
].flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);

/** Loose triangles that face outwards. Reversing the list turns them inside out. */
export function boxSoup(size: Triple, center?: Vec3Like, rotation?: Quat): Triple[] {
  const corners = boxCorners(size, center, rotation);
  return BOX_TRIANGLES.map((corner) => corners[corner]);
}

export interface Expected {
  volume: number;
  center: Vec3Like;
  inertia: readonly Vec3Like[];
}

/** Point masses as [x, y, z, volume], summed by the definitions. */
export function sumPoints(points: number[][]): Expected {
  const sum = (term: (point: number[]) => number): number => points.reduce((total, p) => total + p[3] * term(p), 0);
  const volume = sum(() => 1);
  const center = [0, 1, 2].map((i) => sum((p) => p[i]) / volume);
  const second = (i: number, j: number): number => sum((p) => (p[i] - center[i]) * (p[j] - center[j]));
  const trace = second(0, 0) + second(1, 1) + second(2, 2);
  return { volume, center, inertia: [0, 1, 2].map((i) => [0, 1, 2].map((j) => (i === j ? trace : 0) - second(i, j))) };
}

/** Gauss's eight points, which have exactly a box's volume and its first and second moments. */
export function boxPoints(size: Triple, center?: Vec3Like, rotation?: Quat, density = 1): number[][] {
  const inner = size.map((side) => side / Math.sqrt(3)) as Triple;
  return boxCorners(inner, center, rotation).map((point) => [...point, (density * size[0] * size[1] * size[2]) / 8]);
}

export function expectSolid(solid: MassProperties, expected: Expected, share = 1e-12): void {
  const { volume, center, inertia, moments, axes } = solid;
  expect(Math.abs(volume / expected.volume - 1)).toBeLessThan(share);
  expect(center.distanceTo(expected.center)).toBeLessThan(share * (Math.cbrt(volume) + center.length()));
  for (let k = 0; k < 3; k++) {
    expect(inertia[k].distanceTo(expected.inertia[k])).toBeLessThan(share * moments[2]);
    const turned = Vec3.from(inertia.map((row) => row.dot(axes[k])));
    expect(turned.distanceTo(axes[k].multiply(moments[k]))).toBeLessThan(1e-14 * moments[2]);
    expect(axes[k].cross(axes[(k + 1) % 3]).distanceTo(axes[(k + 2) % 3])).toBeLessThan(1e-14);
    expect(axes[k].length()).toBeCloseTo(1, 14);
  }
  expect(moments).toEqual(moments.toSorted((a, b) => a - b));
  expect(moments[0]).toBeGreaterThan(0);
}

export function hullPart({ parts: [part] }: Geometry): { hull: Hull; position: Vec3 } {
  if (part.kind !== 'hull') throw new Error(`the part is a ${part.kind}`);
  return part;
}

export function facesOf({ faceStarts, faceCorners }: Hull): number[][] {
  return [...faceStarts.subarray(1)].map((end, face) => [...faceCorners.subarray(faceStarts[face], end)]);
}

/** Checks a hull against its points by brute force. Lengths may be off by `share` of its size. */
export function checkHull(points: Triple[], share = 4e-6, stride = 1): Hull {
  const { hull, position } = hullPart(read({ type: 'hull', points }));
  const vertices = triples(hull.vertices).map((vertex) => Vec3.from(vertex));
  const local = points.map((point) => Vec3.from(point).subtract(position));
  const size = 2 * local.reduce((most, point) => Math.max(most, point.length()), 0);
  const faces = facesOf(hull);
  const edges = new Set<string>();
  const worst = { outside: 0, warp: 0, dent: 0, unit: 0, nearest: Infinity };
  for (const [index, face] of faces.entries()) {
    const [x, y, z, offset] = hull.planes.subarray(4 * index, 4 * index + 4);
    const normal = new Vec3(x, y, z);
    worst.unit = Math.max(worst.unit, Math.abs(normal.length() - 1));
    worst.nearest = Math.min(worst.nearest, offset);
    if (index % stride === 0) {
      for (const p of local) worst.outside = Math.max(worst.outside, p.x * x + p.y * y + p.z * z - offset);
    }
    for (let k = 0; k < face.length; k++) {
      const [a, b, c] = [0, 1, 2].map((step) => vertices[face[(k + step) % face.length]]);
      edges.add(`${face[k]} ${face[(k + 1) % face.length]}`);
      worst.warp = Math.max(worst.warp, Math.abs(normal.dot(a) - offset));
      worst.dent = Math.max(worst.dent, -b.subtract(a).cross(c.subtract(b)).dot(normal) / a.distanceTo(c));
    }
  }
  expect(worst.outside / size).toBeLessThan(share);
  expect(worst.warp / size).toBeLessThan(share);
  expect(worst.dent / size).toBeLessThan(1e-7);
  expect(worst.unit).toBeLessThan(1e-14);
  expect(hull.thickness).toBe(worst.nearest);
  expect(hull.thickness).toBeGreaterThan(0);
  expect(edges.size).toBe(hull.faceCorners.length);
  expect([...edges].every((edge) => edges.has(edge.split(' ').reverse().join(' ')))).toBe(true);
  expect(vertices.length - edges.size / 2 + faces.length).toBe(2);
  return hull;
}
