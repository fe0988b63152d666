import { CLOTH_SECONDS, folds } from '../../scenes/benchmark-cloths.ts';
import { countCrossings } from '../cloth/crossings.ts';
import { stretchGauge } from '../cloth/gauge.ts';
import { clothModel } from '../cloth/model.ts';
import { speedBeside } from '../harness/requirements.ts';
import type { Figure, Scene } from '../harness/types.ts';

const CROSSINGS: Figure = { name: 'crossings at the end', format: String };

export function load(): Scene {
  const model = clothModel(folds);
  return {
    description: `${folds.grid.columns}×${folds.grid.rows} vertices falling in folds on a floor, colliding with themselves`,
    seconds: CLOTH_SECONDS,
    start: (engine) => engine.foldingCloth?.(model),
    gauge() {
      const stretch = stretchGauge(model);
      return {
        sample: stretch.sample,
        read: (simulation) =>
          new Map([...stretch.read(simulation), [CROSSINGS, countCrossings(simulation.positions(), model.quads)]]),
      };
    },
    judge: (results) => [speedBeside(results, 'rapier')],
  };
}
