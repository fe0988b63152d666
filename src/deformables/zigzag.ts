// Threads are solved in turn. Where one turns, its tension pulls the vertex aside. On average half of the threads that
// balance that pull have been solved by then, and the warm start covers half of the rest. So a force F at a turn stores
// as much as a spring of compliance h² / 4m would. That is known, so the kernel takes it off the yarns' own compliance.

import type { Path } from '../mesh/paths.ts';
import type { Surface } from './surface.ts';

/** The compliance that turns add under an even strain, over the yarns' own and over h², in 1/s². On a grid it is 0. */
export function zigzagOf(surface: Surface, threads: Path[], stiffnesses: number[], masses: Float64Array): number {
  const { points, triangles } = surface;
  // Nothing pulls across a border, so a thread that ends there has no tension.
  const border = new Set(triangles.filter((_, side) => surface.edges.twinOf[side] < 0));

  let added = 0;
  let own = 0;
  for (const { vertices, edges } of threads) {
    for (let axis = 0; axis < 3; axis++) {
      let lastPull = 0;
      for (const [i, vertex] of vertices.entries()) {
        const span = points[3 * (vertices[i + 1] ?? vertex) + axis] - points[3 * vertex + axis];
        const pull = span && stiffnesses[edges[i]] * span;
        if (!border.has(vertex)) added += ((pull - lastPull) * (pull - lastPull)) / (4 * masses[vertex]);
        own += pull * span;
        lastPull = pull;
      }
    }
  }
  return added / own;
}
