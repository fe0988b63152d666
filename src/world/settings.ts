import { invalid } from '../input/error.ts';
import { count, flag, oneOf, positive } from '../input/options.ts';
import { Integrator } from '../kernel/generated/bindings.ts';
import { LOADERS, type Loader, type Threads } from '../kernel/load.ts';
import type { Spatial } from '../rigid/body.ts';
import type { Dimension } from '../rigid/dimension.ts';

export type IntegratorName = 'verlet' | 'euler' | 'semi-implicit-euler' | 'rk4' | 'yoshida4';

export interface WorldOptions<D extends Dimension = Spatial> {
  /** m/s². Default: 9.8 along −y. */
  gravity?: D['vectorLike'];
  /** s. Default 1/60. */
  timeStep?: number;
  /** The parts into which everything cuts a step. Default: the engine chooses, for accuracy. */
  substeps?: number;
  /** For particles under forces and springs. Only the default, 'verlet', is stable at any stiffness. */
  integrator?: IntegratorName;
  /** Whether bodies, ropes, cloths and soft bodies that have come to rest stop costing time. Default true. */
  sleep?: boolean;
  /** The most steps that one `advance` takes. Default: a quarter of a second's worth, from 15 to 1000. */
  maxSteps?: number;
  /** From `startThreads` of `hookean/threads`. Results are the same without. */
  threads?: Threads;
}

export function loaderOf(name: string, value: unknown): Loader {
  const loader = LOADERS.get(value as object);
  if (!loader) throw invalid(name, value, 'it must come from await startThreads()');
  return loader;
}

export const INTEGRATORS: Record<IntegratorName, number> = {
  verlet: Integrator.Verlet,
  euler: Integrator.Euler,
  'semi-implicit-euler': Integrator.SemiImplicitEuler,
  rk4: Integrator.RungeKutta4,
  yoshida4: Integrator.Yoshida4,
};

export const WORLD_RULES = {
  timeStep: positive,
  substeps: count(1, 100_000),
  integrator: oneOf(Object.keys(INTEGRATORS) as IntegratorName[]),
  sleep: flag,
  maxSteps: count(1, 1_000_000),
};
