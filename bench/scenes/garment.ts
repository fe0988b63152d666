import { CLOTH_SECONDS } from '../../scenes/benchmark-cloths.ts';
import { GARMENT_FAULT, loadGarment } from '../cloth/garment.ts';
import { MEAN_STRETCH, stretchGauge, WORST_STRETCH } from '../cloth/gauge.ts';
import { clothModel } from '../cloth/model.ts';
import { fasterThan, noMoreThan } from '../harness/requirements.ts';
import type { Scene } from '../harness/types.ts';

export function load(): Scene | { skipped: string } {
  if (GARMENT_FAULT) return { skipped: GARMENT_FAULT };
  const model = clothModel(loadGarment());
  return {
    description: `${model.sources.length} vertices hanging from the ${model.pins.length} at the top of its pieces`,
    seconds: CLOTH_SECONDS,
    start: (engine) => engine.cloth?.(model),
    gauge: () => stretchGauge(model),
    judge: (results) => [
      fasterThan(results, 'jolt', 2, 5),
      noMoreThan(results, MEAN_STRETCH, 'jolt'),
      noMoreThan(results, WORST_STRETCH, 'jolt'),
    ],
  };
}
