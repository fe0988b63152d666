import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { expect, test } from 'vitest';

/** Each arrow of the diagram in the architecture page, as the folders on its two sides. */
const ARROWS = [
  ...readFileSync('docs/architecture.md', 'utf8').matchAll(/(\w+\/(?:, \w+\/)*) ← (?=(\w+\/(?:, \w+\/)*))/g),
].map(([, lower, upper]) => ({ lower: lower.match(/\w+/g), upper: upper.match(/\w+/g) }));

const below = (folder) =>
  ARROWS.filter(({ upper }) => upper.includes(folder))
    .flatMap(({ lower }) => lower)
    .flatMap((lower) => [lower, ...below(lower)]);

const FOLDERS = readdirSync('src').filter((name) => !name.includes('.'));

test.each(FOLDERS)('src/%s imports only along the arrows of docs/architecture.md', (folder) => {
  const allowed = [folder, ...below(folder)].map((name) => join('src', name) + sep);
  const files = readdirSync(join('src', folder), { recursive: true }).filter((name) => name.endsWith('.ts'));
  const strays = files.flatMap((name) => {
    const file = join('src', folder, name);
    return [...readFileSync(file, 'utf8').matchAll(/(?:from |import ?\(?)'(\.[^']*|hookean[^']*)'[;)]/g)]
      .filter(
        ([, path]) => !path.startsWith('.') || !allowed.some((start) => join(dirname(file), path).startsWith(start)),
      )
      .map(([, path]) => `${file} imports ${path}`);
  });
  expect(strays).toEqual([]);
});

/** The kernel's folders, lowest first, as the table of the architecture page lists them. */
const LAYERS = [...readFileSync('docs/architecture.md', 'utf8').matchAll(/^\| `kernel\/(\w+)\/` \|/gm)].map(
  ([, name]) => name,
);

const KERNEL_IMPORTS = readdirSync('kernel', { recursive: true })
  .filter((name) => name.endsWith('.ts') && name.includes(sep))
  .flatMap((file) =>
    [...readFileSync(join('kernel', file), 'utf8').matchAll(/from '(\.[^']*)';/g)].map(([, path]) => ({
      file,
      from: file.split(sep),
      to: join(dirname(file), path).split(sep),
    })),
  );

test('the architecture page lists every folder of the kernel', () => {
  expect(LAYERS.toSorted()).toEqual(readdirSync('kernel').filter((name) => !name.includes('.')));
});

test('no layer of the kernel imports a later one, or the entry', () => {
  const isBelow = ({ from, to }) => LAYERS.slice(0, LAYERS.indexOf(from[0]) + 1).includes(to[0]);
  expect(KERNEL_IMPORTS.length).toBeGreaterThan(LAYERS.length);
  expect(KERNEL_IMPORTS.filter((edge) => !isBelow(edge))).toEqual([]);
});

test('no material imports another', () => {
  const between = KERNEL_IMPORTS.filter(({ from, to }) => from[0] === 'materials' && to[0] === 'materials');
  expect(between.filter(({ from, to }) => from[1] !== to[1])).toEqual([]);
});

test('no more than five files of the kernel import each other in a circle', () => {
  const reached = new Map();
  for (const { file, to } of KERNEL_IMPORTS)
    reached.set(file, (reached.get(file) ?? new Set()).add(`${to.join(sep)}.ts`));
  for (const files of reached.values())
    for (const file of files) for (const next of reached.get(file) ?? []) files.add(next);
  for (const [file, files] of reached)
    expect([...files].filter((other) => reached.get(other)?.has(file)).length, file).toBeLessThanOrEqual(5);
});
