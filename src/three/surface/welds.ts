/** For each vertex, the first that is at the very same point. The engine gives the duplicates at a seam one position. */
export function weldsOf(positions: ArrayLike<number>): Uint32Array {
  const firstAt = new Map<string, number>();
  return Uint32Array.from({ length: positions.length / 3 }, (_, vertex) => {
    const key = `${positions[3 * vertex]} ${positions[3 * vertex + 1]} ${positions[3 * vertex + 2]}`;
    if (!firstAt.has(key)) firstAt.set(key, vertex);
    return firstAt.get(key) as number;
  });
}

/** The same for a triangle whichever corner it starts from, and whichever way it is wound. */
export function triangleKey(a: number, b: number, c: number): string {
  const [least, most] = [Math.min(a, b, c), Math.max(a, b, c)];
  return `${least} ${a + b + c - least - most} ${most}`;
}
