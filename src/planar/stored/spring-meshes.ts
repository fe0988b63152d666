// A spring mesh is stored as a list of its members, which are things in their own right.
import { invalid } from '../../input/error.ts';
import { listOf, type Rule } from '../../input/options.ts';
import { numbers } from '../../stored/column.ts';
import { type Entry, entryOf } from '../../stored/entry.ts';
import type { Loading, Saving } from '../../stored/kind.ts';
import { plainPartOf } from '../../stored/user-data.ts';
import type { Thing } from '../handle.ts';
import { Spring } from '../links.ts';
import { readVertices } from '../network.ts';
import { Particle } from '../particle.ts';
import type { World } from '../world.ts';

/** @internal A member that has been removed has no number, and is `null`. */
export function saveSpringMeshes(world: World, { numberOf }: Saving): object {
  const numbersOf = (members: readonly Thing[]): unknown[] => members.map(({ inner }) => numberOf(inner));
  return {
    springMeshes: world.springMeshes.map(({ particles, springs, indices, positions, userData }) => ({
      particles: numbersOf(particles),
      springs: numbersOf(springs),
      indices,
      positions,
      userData: plainPartOf(userData),
    })),
  };
}

/** @internal */
export function loadSpringMeshes(file: Entry, loading: Loading): void {
  const world: World = loading.world;
  // Removed members keep their places in the mesh's lists, so each gets a handle that is then removed.
  const passing: Particle[] = [];
  const particle = (): Particle => passing[passing.push(world.addParticle()) - 1];
  const spring = (): Spring => world.addSpring(particle(), particle());
  const members = <T>(Class: new (...options: never[]) => T, noun: string, standIn: () => T): Rule<T[]> =>
    listOf((name, value) => {
      const member = value === null ? standIn() : loading.thing(name, value);
      if (!(member instanceof Class)) throw invalid(name, value, `it must be the number of a ${noun}`);
      return member;
    });
  const gather = (entry: Entry): void => {
    const particles = entry.take('particles', members(Particle, 'particle', particle));
    const springs = entry.take('springs', members(Spring, 'spring', spring));
    for (const standIn of passing.splice(0)) standIn.remove();
    entry.take('indices', numbers(2 * springs.length));
    world.gather({
      particles,
      springs,
      indices: entry.take('indices', (name, value) => readVertices(name, value, particles.length)),
      positions: [...entry.take('positions', numbers(2 * particles.length))],
      userData: entry.optional('userData'),
    });
  };
  file.take('springMeshes', listOf(entryOf(gather)));
}
