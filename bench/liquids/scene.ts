import { fasterThan } from '../harness/requirements.ts';
import type { Scene } from '../harness/types.ts';
import { DAM_BREAK_STEPS, type Flow, planarDamBreak, spatialDamBreak } from './dam-break.ts';
import { FLOW_RULE, flowGauge } from './gauge.ts';

function sceneOf(description: string, speed: number, start: Scene<Flow>['start']): Scene<Flow> {
  return {
    description,
    steps: DAM_BREAK_STEPS,
    peers: ['liquidfun'],
    start,
    gauge: flowGauge,
    rule: FLOW_RULE,
    judge: (results) => [fasterThan(results, 'liquidfun', speed)],
  };
}

export function planarScene(particles: number): Scene<Flow> {
  return sceneOf(`a 2D dam break of ${particles} particles, 1 m high, with ten floating boxes`, 4, (engine) =>
    engine.planarDamBreak?.(planarDamBreak(particles)),
  );
}

/** No peer has a 3D liquid, so a peer runs the smaller 2D scene instead. */
export function spatialScene(hasMesh: boolean, speed: number): Scene<Flow> {
  const what = `ten floating boxes${hasMesh ? ' and its surface made in each step' : ''}`;
  return sceneOf(
    `a 3D dam break of 50000 particles, 1 m high, with ${what}, against the peer's 10000 in 2D`,
    speed,
    (engine) => engine.damBreak?.({ ...spatialDamBreak(), hasMesh }) ?? engine.planarDamBreak?.(planarDamBreak(10_000)),
  );
}
