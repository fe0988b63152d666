import { readdirSync } from 'node:fs';

type Folder = 'engines' | 'scenes' | 'costs';

/** An engine, a scene or a cost is named after its file, so adding one needs no list kept up to date. */
export function namesIn(folder: Folder): string[] {
  return readdirSync(new URL(`../${folder}`, import.meta.url))
    .filter((file) => file.endsWith('.ts'))
    .map((file) => file.slice(0, -'.ts'.length))
    .sort();
}

/** Files are imported on demand, so that an engine left out by `--only` is never compiled. */
export function importFrom<Exports>(folder: Folder, name: string): Promise<Exports> {
  return import(new URL(`../${folder}/${name}.ts`, import.meta.url).href);
}
