import { HookeanError } from '../input/error.ts';
import type { CleanMesh } from '../mesh/clean.ts';
import type { Lattice } from './lattice.ts';
import type { Embedding } from './skin.ts';

export const MOST_RESOLUTION = 64;

export function fill(name: string, _mesh: CleanMesh, _resolution?: number): Lattice & Embedding & { volume: number } {
  throw new HookeanError('invalid-argument', `${name} cannot be filled yet`);
}
