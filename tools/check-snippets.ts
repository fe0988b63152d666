// Type-checks the code blocks of the README and the docs.
import { readdirSync, readFileSync } from 'node:fs';
import { checkSnippets } from './snippets/check.ts';

const ROOT: URL = new URL('..', import.meta.url);
const docs: string[] = readdirSync(new URL('docs', ROOT)).filter((name) => name.endsWith('.md'));
const pages: string[] = ['README.md', ...docs.map((name) => `docs/${name}`)];

const { count, faults } = checkSnippets(
  new Map(pages.map((page) => [page, readFileSync(new URL(page, ROOT), 'utf8')])),
);
for (const fault of faults) console.error(fault);
console.log(`${count} snippets, ${faults.length} faults`);
if (faults.length > 0) {
  console.error('A name that a page takes for granted belongs in tools/snippets/names.ts.');
  process.exitCode = 1;
}
