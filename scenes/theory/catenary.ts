import { Vec3 } from 'hookean';
import type { World } from 'hookean/2d';
import { rootOf, type Theory, trace } from './theory.ts';

export function catenaryTheory({ ropes: [rope] }: World): Theory {
  const { length, vertexCount } = rope;
  const start = rope.vertex(0);
  const { x: span, y: rise } = rope.vertex(vertexCount - 1).subtract(start);
  // With u = span / 2a, the rope has its length when sinh(u) / u = √(length² − rise²) / span.
  const slack = Math.sqrt(length ** 2 - rise ** 2) / span;
  const a = span / (2 * rootOf((u) => Math.sinh(u) / u - slack, 1e-6, 20));
  const first = Math.atanh(rise / length) - span / (2 * a);
  const at = (along: number): Vec3 => {
    const u = Math.asinh(along / a + Math.sinh(first));
    return new Vec3(start.x + a * (u - first), start.y + a * (Math.cosh(u) - Math.cosh(first)), 0);
  };
  return {
    statement: `At rest it is a catenary, y = a·cosh(x/a), with a = ${a.toFixed(3)} m.`,
    curves: [trace(length, at)],
    comparisons: [
      {
        title: 'Height of the middle',
        unit: 'm',
        measure: () => rope.vertex((vertexCount - 1) / 2).y,
        formulas: { exact: () => at(length / 2).y },
      },
    ],
  };
}
