/** The lists of functions and of calls that run too seldom to be worth larger code. `npm run profile` writes them; whatever is newer counts as hot. */
import { readFileSync, writeFileSync } from 'node:fs';
import type binaryen from 'assemblyscript/binaryen';
import type { Call } from './expressions.ts';

export type ListName = 'functions' | 'calls';
/** A function stands under its file, and a callee under its caller. All the instances of a generic function count as one. */
export type Entry = [heading: string, name: string];

export function functionEntry({ name }: binaryen.FunctionInfo): Entry {
  return name.replace(/<.*>/, '').split(/\/(?=[^/]*$)/) as Entry;
}

export function callEntry({ caller, callee }: Call): Entry {
  return [functionEntry(caller).join('/'), functionEntry(callee)[1]];
}

function fileOf(list: ListName): URL {
  return new URL(`cold-${list}.json`, import.meta.url);
}

/** Returns whether the list has an entry. */
export function readCold(list: ListName): (entry: Entry) => boolean {
  const names: Record<string, string | undefined> = JSON.parse(readFileSync(fileOf(list), 'utf8'));
  return ([heading, name]) => names[heading]?.split(' ').includes(name) ?? false;
}

export function writeCold(list: ListName, entries: Entry[]): void {
  const names: Record<string, string> = {};
  for (const [heading, name] of entries.toSorted())
    names[heading] = heading in names ? `${names[heading]} ${name}` : name;
  writeFileSync(fileOf(list), `${JSON.stringify(names, null, 2)}\n`);
}
