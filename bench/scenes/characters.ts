import { Vec3 } from 'hookean';
import { randomSource } from '../../scenes/random.ts';
import { generateLevel, randomWalk, Survey } from '../../test/support/levels.ts';
import { percent } from '../harness/format.ts';
import { fasterThan } from '../harness/requirements.ts';
import type { Figure, Gauge, Scene, Simulation } from '../harness/types.ts';
import type { Triple } from '../layout/types.ts';

const COUNT: number = 100;
/** Steps for which each keeps its way, and between the looks at how deep it is. */
const LEG: number = 60;
const LOOK: number = 20;

const CROSSINGS: Figure = { name: 'crossings', format: String };
const DEPTH: Figure = { name: 'deepest in the level', format: (metres) => `${(1000 * metres).toFixed(1)} mm` };
const PACE: Figure = { name: 'pace kept', format: percent };

export function load(): Scene {
  const positions = Float32Array.from(generateLevel(1));
  const survey = new Survey(positions);
  const places = survey.places(COUNT, randomSource(1));
  const level = {
    type: 'mesh',
    positions,
    indices: Uint32Array.from({ length: positions.length / 3 }, (_, i) => i),
  } as const;
  const gauge = (): Gauge => {
    let last = places;
    let [steps, crossings, depth, distance] = [0, 0, 0, 0];
    return {
      sample(simulation): void {
        const flat = simulation.positions();
        const now = places.map((_, i) => new Vec3(flat[3 * i], flat[3 * i + 1], flat[3 * i + 2]));
        for (const [i, feet] of now.entries()) {
          if (survey.crosses(last[i].add([0, 0.9, 0]), feet.add([0, 0.9, 0]))) crossings++;
          if ((steps + i) % LOOK === 0) depth = Math.max(depth, survey.depthAt(feet));
          distance += Math.hypot(feet.x - last[i].x, feet.z - last[i].z);
        }
        last = now;
        steps++;
      },
      // They are told to walk at 3.5 m/s on average.
      read: () =>
        new Map([
          [CROSSINGS, crossings],
          [DEPTH, depth],
          [PACE, (60 * distance) / (3.5 * steps * COUNT)],
        ]),
    };
  };
  return {
    description: `${COUNT} characters that walk at random among the stairs, ramps and roofs of a mesh, and bump into each other`,
    steps: 600,
    peers: ['rapier'],
    start(engine): Simulation | undefined {
      const random = randomSource(2);
      const walks: Triple[] = places.map(() => randomWalk(random));
      const simulation = engine.characters?.({ level, places: places.map((place) => place.toArray()), walks });
      let step = 0;
      const prepare = (): void => {
        for (let i = step++ % LEG; i < COUNT; i += LEG) walks[i] = randomWalk(random);
      };
      return simulation && { ...simulation, prepare };
    },
    gauge,
    rule: [{ figure: CROSSINGS, most: 0 }],
    judge: (results) => [fasterThan(results, 'rapier', 2)],
  };
}
