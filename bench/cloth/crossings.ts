import { Ray, Vector3 } from 'three';
import { quadEdges } from '../../scenes/quads.ts';

/** How many of the quads' sides pass through a quad that they share no vertex with, by trying every pair. */
export function countCrossings(positions: ArrayLike<number>, quads: Uint32Array): number {
  const points = Array.from({ length: positions.length / 3 }, (_, i) => new Vector3().fromArray(positions, 3 * i));
  const cells = Array.from({ length: quads.length / 4 }, (_, i) => [...quads.subarray(4 * i, 4 * i + 4)]);
  const edges = quadEdges(quads);
  const hit = new Vector3();
  let count = 0;
  for (let i = 0; i < edges.length; i += 2) {
    const [from, to] = [points[edges[i]], points[edges[i + 1]]];
    const ray = new Ray(from, to.clone().sub(from).normalize());
    const pierces = (a: number, b: number, c: number): boolean =>
      ray.intersectTriangle(points[a], points[b], points[c], false, hit) !== null &&
      hit.distanceTo(from) < to.distanceTo(from);
    const isApart = (cell: number[]): boolean => !cell.includes(edges[i]) && !cell.includes(edges[i + 1]);
    if (
      cells.some((cell) => isApart(cell) && (pierces(cell[0], cell[1], cell[2]) || pierces(cell[0], cell[2], cell[3])))
    )
      count++;
  }
  return count;
}
