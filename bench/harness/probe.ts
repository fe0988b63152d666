import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

/** What a file in `probes/` prints. It has a process of its own, so the scenes before it leave no mark on V8's heap. */
export function runProbe<Report>(name: string, ...args: string[]): Report {
  const path = fileURLToPath(new URL(`../probes/${name}.ts`, import.meta.url));
  return JSON.parse(
    execFileSync(process.execPath, [...process.execArgv, '--expose-gc', path, ...args], { encoding: 'utf8' }),
  );
}
