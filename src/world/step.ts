import { HookeanError } from '../input/error.ts';
import type { Context } from '../kernel/context.ts';
import type { IntegratorName } from './settings.ts';

/** Takes one whole step, or undoes it and throws. Returns the number of events that it has left in the kernel. */
export function takeStep(context: Context, integrator: IntegratorName): number {
  context.flush();
  let events = -1;
  context.isStepping = true;
  try {
    events = context.kernel.step();
  } finally {
    context.isStepping = false;
    context.expireOutputs();
    if (events < 0) context.kernel.undoStep();
  }
  if (events >= 0) return events;
  const remedy = integrator === 'verlet' ? 'weaken the forces' : "shorten timeStep, or use 'verlet'";
  const message = `step: positions overflowed at ${context.world.time} s under '${integrator}', so the step was undone; ${remedy}`;
  throw new HookeanError('diverged', message);
}
