import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Page {
  readonly path: string;
  readonly title: string;
}

/** Every page of the manual: how to install, and then as the README's tables list them. Any that they leave out come last. */
export function pagesIn(root: string): Page[] {
  const read = (name: string): string => readFileSync(join(root, name), 'utf8');
  const tables = read('README.md').match(/^\|.*/gm)?.join() ?? '';
  const listed = [...tables.matchAll(/\]\(([\w/-]+\.md)\)/g)].map(([, name]) => name);
  const all = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));
  return [...new Set(['docs/install.md', ...listed, ...all.map((name) => `docs/${name}`)])].map((name) => ({
    path: join(root, name),
    title: /^# (.+)/.exec(read(name))?.[1] ?? name,
  }));
}
