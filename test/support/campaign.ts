import { test } from 'vitest';
import { LONG } from './tags.ts';

/** As `test.each(cases)` or `describe.each(cases)`, but only the first of every `stride` cases is in `npm test`. The others are `LONG`. */
export function campaign(cases, stride: number, define = test) {
  return (name: string, ...rest) => {
    const body = rest.pop();
    const [options = {}] = rest;
    const long = { ...options, tags: [...(options.tags ?? []), ...LONG.tags] };
    for (const [i, row] of cases.entries()) define.each([row])(name, i % stride === 0 ? options : long, body);
  };
}
