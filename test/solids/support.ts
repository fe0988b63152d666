import { type SoftBody, type SoftBodyOptions, type Solid, Vec3, type World } from 'hookean';
import { BoxGeometry } from 'three';
import { mean, range } from '../support/motion.ts';
import { pointsOf, verticesWhere } from '../support/sheets.ts';

/** A cube whose underside is at y = 0. */
export function addCube(
  world: World,
  size: number,
  cells: number,
  material: SoftBodyOptions['material'],
  options: SoftBodyOptions = {},
): SoftBody {
  return world.addSoftBody({ box: { size, cells }, position: [0, size / 2, 0], material, ...options });
}

export function solid(density: number, young: number, poisson: number): Solid {
  return { density, young, poisson };
}

/** The vertices that now have this coordinate. */
export function layerAt(body: SoftBody, axis: 'x' | 'y' | 'z', value: number): number[] {
  return verticesWhere(body.positions, (point) => Math.abs(point[axis] - value) < 1e-6);
}

export function meanOf(body: SoftBody, vertices: number[], axis: 'x' | 'y' | 'z'): number {
  return mean(vertices.map((vertex) => body.vertex(vertex)[axis]));
}

export function reshape(body: SoftBody, to: (point: Vec3) => Vec3 | number[]): void {
  const points = pointsOf(body.positions);
  for (const vertex of range(body.vertexCount)) body.moveVertex(vertex, Vec3.from(to(points[vertex])));
}

/** The loose triangles of a box, wound outwards. */
export function brick([x, y, z]: number[], [cx, cy, cz]: number[] = [0, 0, 0], parts = 1): number[] {
  return [
    ...new BoxGeometry(x, y, z, parts, parts, parts).translate(cx, cy, cz).toNonIndexed().attributes.position.array,
  ];
}

/** Loose triangles, wound the other way where their number passes a test. */
export function flipped(positions: number[], test: (triangle: number) => boolean = () => true): number[] {
  return positions.map((_, at) => positions[test(Math.floor(at / 9)) && at % 9 < 6 ? at + (at % 9 < 3 ? 3 : -3) : at]);
}
