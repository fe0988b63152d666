import { JELLO_SECONDS, jello } from '../../scenes/benchmark-solids.ts';
import { TIME_STEP } from '../harness/conditions.ts';
import { percent } from '../harness/format.ts';
import { fasterThan } from '../harness/requirements.ts';
import type { Figure, Gauge, Scene } from '../harness/types.ts';

const SAG: Figure = { name: 'sag at rest', format: percent };

/** The share of its height that the cube has lost, over the last second. It shows that the engines are about as stiff. */
function sagGauge(): Gauge {
  const { box } = jello;
  const layer = (box.cells + 1) ** 2;
  const heights: number[] = [];
  const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;
  return {
    sample(positions: ArrayLike<number>): void {
      const levels = Array.from({ length: positions.length / 3 }, (_, i) => positions[3 * i + 1]).sort((a, b) => a - b);
      heights.push(mean(levels.slice(-layer)) - mean(levels.slice(0, layer)));
    },
    read(): Map<Figure, number> {
      return new Map([[SAG, 1 - mean(heights.slice(-Math.round(1 / TIME_STEP))) / box.size]]);
    },
  };
}

export function load(): Scene {
  return {
    description: `a cube of ${jello.box.cells} cells a side, dropped on a floor`,
    seconds: JELLO_SECONDS,
    start: (engine) => engine.softBody?.(jello),
    gauge: sagGauge,
    judge: (results) => [fasterThan(results, 'rapier', 6, 15)],
  };
}
