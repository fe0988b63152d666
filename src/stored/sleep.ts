// Particles and bodies that fell asleep together wake together, so each sleeper is stored with the number of its group.
import type { Character } from '../characters/character.ts';
import { count } from '../input/options.ts';
import type { Particle } from '../particles/particle.ts';
import type { BaseBody } from '../rigid/base-body.ts';
import type { Entry } from './entry.ts';
import type { Loading, Saving } from './kind.ts';

/** @internal */
export function sleepGroupOf(
  mass: BaseBody | Particle | Character,
  { sleepers, numberOf }: Saving,
): number | undefined {
  if (!mass.sleeping) return undefined;
  for (let next = mass.address; next && !sleepers.has(next); next = mass.context.kernel.nextAsleep(next)) {
    sleepers.set(next, numberOf(mass) as number);
  }
  return sleepers.get(mass.address);
}

/** @internal An edited file may have given a sleeper a velocity, and then it stays awake. */
export function loadSleepGroup(
  mass: BaseBody | Particle | Character,
  isAtRest: boolean,
  entry: Entry,
  loading: Loading,
): void {
  const { world, context, sleepers, last } = loading;
  const group = entry.optional('sleepGroup', count(0, Infinity));
  if (group === undefined || !isAtRest || !world.sleep) return;
  const first = sleepers.get(group) ?? mass.address;
  sleepers.set(group, first);
  last.push(() => context.kernel.putLoadedToSleep(mass.address, first));
}
