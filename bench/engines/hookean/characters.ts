import type { Simulation } from '../../harness/types.ts';
import type { Crowd } from '../../layout/crowd.ts';
import { createWorld } from './world.ts';

export function characters({ level, places, walks }: Crowd): Simulation {
  const world = createWorld();
  world.addBody({ type: 'static', shape: level });
  const heroes = places.map((position) => world.addCharacter({ position }));
  return {
    setUp: 'defaults',
    step(): void {
      for (let i = 0; i < heroes.length; i++) heroes[i].walk(walks[i]);
      world.step();
    },
    positions: () => heroes.flatMap(({ position }) => position.toArray()),
    free: () => {},
  };
}
