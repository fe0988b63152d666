// How a cloth's stretch is measured, the same for every engine.

/** Magnitudes of strain, where 0.01 is 1%. */
export interface Stretch {
  mean: number;
  worst: number;
}

export function vertexDistance(positions: ArrayLike<number>, a: number, b: number): number {
  const x = positions[3 * b] - positions[3 * a];
  const y = positions[3 * b + 1] - positions[3 * a + 1];
  const z = positions[3 * b + 2] - positions[3 * a + 2];
  return Math.sqrt(x * x + y * y + z * z);
}

/** The mean and the largest |length / rest length − 1| over `edges`, at one instant. A NaN position makes both NaN. */
export function edgeStretch(rest: ArrayLike<number>, current: ArrayLike<number>, edges: ArrayLike<number>): Stretch {
  let sum = 0;
  let worst = 0;
  for (let i = 0; i < edges.length; i += 2) {
    const ratio = vertexDistance(current, edges[i], edges[i + 1]) / vertexDistance(rest, edges[i], edges[i + 1]);
    const strain = Math.abs(ratio - 1);
    sum += strain;
    worst = Math.max(worst, strain);
  }
  return { mean: sum / (edges.length / 2), worst };
}

/** A whole run's stretch from that of each step: the mean of the means, and the worst of all. */
export function overallStretch(steps: readonly Stretch[]): Stretch {
  return {
    mean: steps.reduce((sum, step) => sum + step.mean, 0) / steps.length,
    worst: steps.reduce((worst, step) => Math.max(worst, step.worst), 0),
  };
}
