import { fountainOf } from '../../scenes/benchmark-particles.ts';
import { centimetres } from '../harness/format.ts';
import { fasterThan } from '../harness/requirements.ts';
import type { Figure, Quality, Scene, Simulation } from '../harness/types.ts';

const COUNT: number = 200_000;

// These show that both run the same scene.
const ALIVE: Figure = { name: 'sparks', format: String };
const HEIGHT: Figure = { name: 'mean height', format: centimetres };

function census(simulation: Simulation): Quality {
  const positions = simulation.positions();
  let heights = 0;
  for (let i = 1; i < positions.length; i += 3) heights += positions[i];
  return new Map([
    [ALIVE, positions.length / 3],
    [HEIGHT, (3 * heights) / positions.length],
  ]);
}

export function load(): Scene {
  return {
    description: `a fountain of ${COUNT} sparks with gravity, drag and a floor, ready to draw after each step`,
    seconds: 4,
    start: (engine) => engine.sparks?.(fountainOf(COUNT)),
    gauge: () => ({ read: census }),
    judge: (results) => [fasterThan(results, 'plain-loop', 2, 4)],
  };
}
