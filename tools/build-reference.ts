// Writes the API reference to reference/, and fails if a link in it is broken or an option has no comment.
import { join, relative } from 'node:path';
import { Application, type DeclarationReflection, type ProjectReflection, ReflectionKind } from 'typedoc';
import manifest from '../package.json' with { type: 'json' };
import tsconfig from '../tsconfig.json' with { type: 'json' };

const ROOT: string = join(import.meta.dirname, '..');
/** The names of the interfaces that a caller fills in. */
const INPUTS: RegExp =
  /(Options|Settings|Rule|Input)(2D)?$|^(Grid|Fabric|Solid|SoftBox|Motor|Segment|Ray|Plane|Sphere|Capsule|MovingSphere|MovingMass)$/;

const entries: [string, string][] = Object.entries(tsconfig.compilerOptions.paths)
  .filter(([name]) => name.replace('hookean', '.') in manifest.exports)
  .map(([name, [path]]) => [name, join(ROOT, path)]);

function bareOptions(project: ProjectReflection): Set<string> {
  const properties = project.getReflectionsByKind(ReflectionKind.Property) as DeclarationReflection[];
  const bare = properties.filter(({ name, parent, comment }) => {
    const isOption = parent?.kindOf(ReflectionKind.Interface) && INPUTS.test(parent.name);
    // `userData` means the same everywhere, and has no unit.
    return isOption && name !== 'userData' && !comment?.hasVisibleComponent();
  });
  return new Set(bare.map(({ name, sources: [at] = [] }) => `${relative(ROOT, at.fullFileName)}:${at.line}: ${name}`));
}

const app: Application = await Application.bootstrap({
  name: 'Hookean',
  entryPoints: entries.map(([, path]) => path),
  tsconfig: join(ROOT, 'tsconfig.json'),
  readme: 'none',
  excludeInternal: true,
  excludeExternals: true,
  disableGit: true,
  sourceLinkTemplate: '../../{path}',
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

app.validate(project);
for (const place of bareOptions(project)) app.logger.error(`${place} needs a comment with its unit and its default`);
await app.generateDocs(project, join(ROOT, 'reference'));
if (app.logger.hasErrors() || app.logger.hasWarnings()) process.exitCode = 1;
