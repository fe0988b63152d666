import { Vec3 } from 'hookean';

/** Without `indices`, every three vertices are a triangle. */
export interface TriangleMesh {
  positions: ArrayLike<number>;
  indices?: ArrayLike<number>;
}

export function bounds(positions: ArrayLike<number>): { min: Vec3; max: Vec3; extent: Vec3 } {
  const low = [Infinity, Infinity, Infinity];
  const high = [-Infinity, -Infinity, -Infinity];
  for (let i = 0; i < positions.length; i++) {
    low[i % 3] = Math.min(low[i % 3], positions[i]);
    high[i % 3] = Math.max(high[i % 3], positions[i]);
  }
  const [min, max] = [Vec3.from(low), Vec3.from(high)];
  return { min, max, extent: max.subtract(min) };
}

export function longestSide(positions: ArrayLike<number>): number {
  return Math.max(...bounds(positions).extent.toArray());
}

/** A copy whose longest side is `size`, centred on the y axis with its highest point at `top`. */
export function fitToSize(mesh: TriangleMesh, size: number, top: number): TriangleMesh {
  const { min, max } = bounds(mesh.positions);
  const scale = size / longestSide(mesh.positions);
  const from = [(min.x + max.x) / 2, max.y, (min.z + max.z) / 2];
  const to = [0, top, 0];
  const positions = Float64Array.from(mesh.positions, (value, i) => to[i % 3] + scale * (value - from[i % 3]));
  return { positions, indices: mesh.indices };
}

/** A mesh whose height is less than this share of its longest side lies flat. */
const FLAT = 0.1;

export function liesFlat({ x, y, z }: { x: number; y: number; z: number }): boolean {
  return y < FLAT * Math.max(x, z) && y < z;
}

/** Turns a mesh that lies flat on to its edge, since all of it would count as its top. Any other is left as it is. */
export function standUp(mesh: TriangleMesh): TriangleMesh {
  const { positions, indices } = mesh;
  if (!liesFlat(bounds(positions).extent)) return mesh;
  const turned = Float64Array.from(positions);
  for (let i = 0; i < turned.length; i += 3) turned.set([-positions[i + 2], positions[i + 1]], i + 1);
  return { positions: turned, indices };
}

export function triangleCount({ positions, indices }: TriangleMesh): number {
  return (indices?.length ?? positions.length / 3) / 3;
}

function* trianglesOf(mesh: TriangleMesh): Generator<Vec3[]> {
  const { positions, indices } = mesh;
  const point = (corner: number): Vec3 => {
    const at = 3 * (indices?.[corner] ?? corner);
    return new Vec3(positions[at], positions[at + 1], positions[at + 2]);
  };
  for (let i = 0; i < triangleCount(mesh); i++) yield [point(3 * i), point(3 * i + 1), point(3 * i + 2)];
}

/** Its vertices, and copies that lie `depth` along the normal of its largest triangle, so that even a sheet has a hull. */
export function thickened(mesh: TriangleMesh, depth: number): Float64Array {
  let largest = Vec3.ZERO;
  for (const [a, b, c] of trianglesOf(mesh)) {
    const normal = b.subtract(a).cross(c.subtract(a));
    if (normal.length() > largest.length()) largest = normal;
  }
  const shift = largest.withLength(depth).toArray();
  const { length } = mesh.positions;
  return Float64Array.from(
    { length: 2 * length },
    (_, i) => mesh.positions[i % length] + (i < length ? 0 : shift[i % 3]),
  );
}

/** The same surface, with every triangle split in four as often as leaves no more than `most` of them. */
export function subdivide(mesh: TriangleMesh, most: number): TriangleMesh {
  const count = triangleCount(mesh);
  if (count === 0 || 4 * count > most) return mesh;
  const split: Vec3[] = [];
  for (const [a, b, c] of trianglesOf(mesh)) {
    const [ab, bc, ca] = [a.add(b), b.add(c), c.add(a)].map((sum) => sum.divide(2));
    split.push(a, ab, ca, b, bc, ab, c, ca, bc, ab, bc, ca);
  }
  return subdivide({ positions: split.flatMap((vertex) => vertex.toArray()) }, most);
}
