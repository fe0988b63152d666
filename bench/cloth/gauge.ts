import { quadEdges } from '../../scenes/quads.ts';
import { edgeStretch, overallStretch, type Stretch } from '../../scenes/stretch.ts';
import { percent } from '../harness/format.ts';
import type { Figure, Gauge, Quality } from '../harness/types.ts';
import type { ClothModel } from './model.ts';

export const MEAN_STRETCH: Figure = { name: 'mean stretch', format: percent };
export const WORST_STRETCH: Figure = { name: 'worst stretch', format: percent };

/** Measures the sides of the model's quads, whatever edges the engine has made of them. */
export function stretchGauge(model: ClothModel): Gauge {
  const edges = quadEdges(model.quads);
  const steps: Stretch[] = [];
  return {
    sample(positions: ArrayLike<number>): void {
      steps.push(edgeStretch(model.positions, positions, edges));
    },
    read(): Quality {
      const { mean, worst } = overallStretch(steps);
      return new Map([
        [MEAN_STRETCH, mean],
        [WORST_STRETCH, worst],
      ]);
    },
  };
}
