// Carries a cloth's cuts over to the triangles that are drawn.
import type { Cloth } from '../../deformables/cloth.ts';
import { triangleKey } from './welds.ts';

/** A corner of a piece of a drawn triangle: the cloth's vertex, and the weights of the triangle's own three corners. */
export type Corner = [source: number, weights: number[]];

/** Returns a function that takes a triangle of the uncut cloth, and gives three corners for each of its pieces, wound as it is. */
export function splitterFor({ sheet, uncut }: Cloth): (corners: number[]) => Corner[] | undefined {
  const { indices, ancestors = [], added = [], vertexOf } = sheet;
  const count = uncut.vertexOf.length;
  const weldedAt = (at: number): number[] =>
    Array.from(uncut.indices.subarray(at, at + 3), (vertex) => vertexOf[vertex]);
  const pieces = new Map<string, number[]>();
  for (const [piece, ancestor] of ancestors.entries()) {
    const [a, b, c] = weldedAt(3 * ancestor);
    const key = triangleKey(a, b, c);
    pieces.set(key, [...(pieces.get(key) ?? []), piece]);
  }
  return (corners) => {
    const owns = corners.map((vertex) => vertexOf[vertex]);
    const weightsOf = (vertex: number): number[] => {
      if (vertex < count) return owns.map((own) => +(own === vertexOf[vertex]));
      const { from, to, share } = added[vertex - count];
      const start = weightsOf(from);
      return share ? weightsOf(to).map((weight, k) => start[k] + share * (weight - start[k])) : start;
    };
    return pieces.get(triangleKey(owns[0], owns[1], owns[2]))?.flatMap((piece) => {
      const made = weldedAt(3 * ancestors[piece]);
      const order = made[(made.indexOf(owns[0]) + 1) % 3] === owns[1] ? [0, 1, 2] : [0, 2, 1];
      return order.map((k): Corner => [indices[3 * piece + k], weightsOf(indices[3 * piece + k])]);
    });
  };
}
