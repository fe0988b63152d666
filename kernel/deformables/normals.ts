import { cross, minus, plus, xyz } from '../math/simd';
import { sumSides } from '../planar/outline';
import { world } from '../world';
import { Deformable } from './deformable';

/** Sums at each vertex the cross products of its triangles: its normal, six times as long as its share of their area. */
export function sumAreas(body: Deformable): void {
  const areas = body.areas;
  const vertices = body.vertices;
  const triangles = body.triangles;
  memory.fill(changetype<usize>(areas), 0, <usize>body.vertexCount * sizeof<v128>());
  if (world.isPlanar && body.flesh !== null) sumSides(body);
  for (let i = 0, count = body.triangleCount; i < count; i++) {
    const a = triangles[i].a;
    const b = triangles[i].b;
    const c = triangles[i].c;
    const corner = vertices[a].position;
    const area = xyz(cross(minus(vertices[b].position, corner), minus(vertices[c].position, corner)));
    areas[a] = plus(areas[a], area);
    areas[b] = plus(areas[b], area);
    areas[c] = plus(areas[c], area);
  }
}
