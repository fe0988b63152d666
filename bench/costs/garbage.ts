import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Verdict } from '../harness/types.ts';
import type { Garbage } from '../probes/garbage.ts';

export async function measure(): Promise<Verdict[]> {
  // A process of its own, so that the figure does not depend on what V8 learnt from the scenes before it.
  const probe = fileURLToPath(new URL('../probes/garbage.ts', import.meta.url));
  const output = execFileSync(process.execPath, [...process.execArgv, probe], { encoding: 'utf8' });
  const { bytesPerStep, afterSteps }: Garbage = JSON.parse(output);
  const outcome = { measured: `${bytesPerStep} bytes a step after ${afterSteps} steps`, met: bytesPerStep === 0 };
  return [{ required: 'no garbage from a steady step()', outcome }];
}
