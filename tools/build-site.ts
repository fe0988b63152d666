// Writes the manual, the API reference and the playground to site/. It fails if a link is broken or an option has no comment.
import { join, posix } from 'node:path';
import { Application, PageEvent, type ProjectReflection } from 'typedoc';
import { build } from 'vite';
import manifest from '../package.json' with { type: 'json' };
import tsconfig from '../tsconfig.json' with { type: 'json' };
import { type Page, pagesIn } from './site/manual.ts';
import { bareOptions } from './site/options.ts';
import { addSources } from './site/sources.ts';

const ROOT: string = join(import.meta.dirname, '..');
const SITE: string = join(ROOT, 'site');

const pages: Page[] = pagesIn(ROOT);
const entries: [string, string][] = Object.entries(tsconfig.compilerOptions.paths)
  .filter(([name]) => name.replace('hookean', '.') in manifest.exports)
  .map(([name, [path]]) => [name, join(ROOT, path)]);

const app: Application = await Application.bootstrap({
  name: 'Hookean',
  entryPoints: entries.map(([, path]) => path),
  projectDocuments: pages.map(({ path }) => path),
  tsconfig: join(ROOT, 'tsconfig.json'),
  readme: join(ROOT, 'README.md'),
  searchInDocuments: true,
  navigation: { includeFolders: false },
  excludeInternal: true,
  excludeExternals: true,
  disableGit: true,
  sourceLinkTemplate: '{path}',
  basePath: ROOT,
  // `npm run typecheck` does that.
  skipErrorChecking: true,
  // Base types and helpers that only shape the public ones have no page of their own.
  validation: { notExported: false, invalidLink: true },
});
const project: ProjectReflection | undefined = await app.convert();
if (!project) process.exit(1);
for (const module of project.children ?? []) {
  module.name = entries.find(([, path]) => path === module.sources?.[0].fullFileName)?.[0] ?? module.name;
}

const titles: string[] = pages.map(({ title }) => title);
for (const page of project.documents ?? []) {
  page.name = pages.find(({ path }) => path === project.files.getReflectionPath(page))?.title ?? page.name;
}
project.documents?.sort((a, b) => titles.indexOf(a.name) - titles.indexOf(b.name));
project.childrenIncludingDocuments = [...(project.documents ?? []), ...(project.children ?? [])];
addSources(project, ROOT);
// The links are relative, so that the site works in any folder of a server.
app.renderer.on(PageEvent.BEGIN, ({ url }) => {
  const to = (path: string): string => posix.relative(posix.dirname(url), path);
  app.options.setValue('navigationLinks', { Playground: to('playground/index.html'), API: to('modules/hookean.html') });
});

app.validate(project);
for (const place of bareOptions(project)) app.logger.error(`${place} needs a comment with its unit and its default`);
// The site has no copy of the sources to link to.
for (const reflection of Object.values(project.reflections)) Reflect.deleteProperty(reflection, 'sources');
await app.generateDocs(project, SITE);
if (app.logger.hasErrors() || app.logger.hasWarnings()) process.exitCode = 1;

await build({
  root: join(ROOT, 'playground'),
  logLevel: 'warn',
  build: { outDir: join(SITE, 'playground'), emptyOutDir: true },
});
