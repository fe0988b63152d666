import { parseArgs } from 'node:util';
import { namesIn } from './catalog.ts';

export const USAGE: string = 'usage: npm run bench -- [scene or cost...] [--only engine[,engine]] [--rounds n]';

export interface Plan {
  engines: string[];
  scenes: string[];
  costs: string[];
  rounds: number;
}

function checkNames(what: string, names: readonly string[], allowed: readonly string[]): void {
  const unknown = names.find((name) => !allowed.includes(name));
  if (unknown !== undefined) throw new Error(`there is no ${what} '${unknown}'; choose from ${allowed.join(', ')}`);
}

export function readPlan(args: string[]): Plan {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { only: { type: 'string', multiple: true }, rounds: { type: 'string', default: '3' } },
  });
  const rounds = Number(values.rounds);
  if (!Number.isInteger(rounds) || rounds < 1) {
    throw new Error(`--rounds is ${values.rounds}, but must be a whole number from 1`);
  }
  const engines = values.only?.flatMap((list) => list.split(',')) ?? namesIn('engines');
  checkNames('engine', engines, namesIn('engines'));
  checkNames('scene or cost', positionals, [...namesIn('scenes'), ...namesIn('costs')]);

  const named = (name: string): boolean => positionals.includes(name);
  const everything = positionals.length === 0;
  return {
    engines,
    scenes: namesIn('scenes').filter((name) => everything || named(name)),
    // `--only` is for a quick look at the scenes, so it leaves out the costs unless they are named.
    costs: namesIn('costs').filter((name) => (everything && !values.only) || named(name)),
    rounds,
  };
}
