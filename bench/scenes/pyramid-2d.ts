import { BODY_SECONDS, planarPyramid } from '../../scenes/benchmark-bodies.ts';
import { sinkGauge } from '../bodies/gauges.ts';
import { fasterThan } from '../harness/requirements.ts';
import type { Scene } from '../harness/types.ts';

export function load(): Scene {
  const pyramid = planarPyramid();
  return {
    description: `${pyramid.loose.length} unit boxes in rows, in 2D`,
    seconds: BODY_SECONDS,
    start: (engine) => engine.planarBoxes?.(pyramid),
    gauge: () => sinkGauge(pyramid),
    judge: (results) => [fasterThan(results, 'box2d', 0.6, 1.2)],
  };
}
