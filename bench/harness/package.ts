import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT: string = fileURLToPath(new URL('../..', import.meta.url));

let built: boolean = false;

/** The path of the package's entry point, built once in each run so that no figure describes stale code. */
export function builtEntry(): string {
  if (!built) execFileSync('npm', ['run', 'build'], { cwd: ROOT, encoding: 'utf8', stdio: 'pipe' });
  built = true;
  return join(ROOT, 'dist', 'index.js');
}
