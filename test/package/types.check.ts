import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';

import { ENTRIES, project, ROOT, run, typeErrors } from './project.ts';

// It is given the tarball, since packing by itself would build everything again.
test('attw finds the types of every entry, for ES modules', () => {
  const folder = project({});
  const tarball = readdirSync(folder).find((name) => name.endsWith('.tgz'));
  const report = run(folder, join(ROOT, 'node_modules/.bin/attw'), tarball, '--profile', 'esm-only');
  expect(report).toContain('hookean/three');
});

test.each(ENTRIES)('every value that the types of %s declare is there to import', async (_name, entry) => {
  const file = join(ROOT, entry.types);
  const program = ts.createProgram([file], { module: ts.ModuleKind.NodeNext, types: [] });
  const checker = program.getTypeChecker();
  const resolved = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
  const declared = checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
    .filter((symbol) => resolved(symbol).flags & ts.SymbolFlags.Value);
  expect(declared.map(({ name }) => name).sort()).toEqual(Object.keys(await import(join(ROOT, entry.default))).sort());
});

test.each([
  ['hookean', '[0, 0, 0]', '[1, 0, 0]', 'Vec3', 'hookean/2d'],
  ['hookean/2d', '[0, 0]', '[1, 0]', 'Vec2', 'hookean'],
])('in %s kind and instanceof narrow, and what could not run does not compile', (entry, zero, one, Vector, other) => {
  const source = `import { Body, Force, ForceLaw, Particle, Rope, Snapshot, Thing, type ${Vector}, World } from '${entry}';
    import { drag, wind } from '${other}';
    const world = new World();
    const target = world.raycast({ origin: ${zero}, direction: ${one} })?.target;
    const vectors: ${Vector}[] = [];
    if (target?.kind === 'body') vectors.push(target.centerOfMass);
    if (target?.kind === 'rope') vectors.push(target.vertex(0));
    if (target?.kind === 'liquid') vectors.push(target.bounds.min);
    world.raycastAll({ origin: ${zero}, direction: ${one}, filter: (thing) => thing.kind !== 'liquid' });
    world.on('sleep', (event) => event.target.kind === 'liquid' && event.target.volume());
    // @ts-expect-error Only rays find liquids.
    world.closestPoint({ point: ${zero}, filter: (thing) => thing.kind !== 'liquid' });
    if (target instanceof Particle) vectors.push(target.acceleration);
    if (target instanceof Body) target.wake();
    if (target instanceof Rope) target.cut(0);
    declare const anything: unknown;
    if (anything instanceof Thing) anything.id.toFixed();
    world.addForce(drag(), { within: { min: ${zero}, max: ${one} } }).within?.min.add(vectors[0]);
    // @ts-expect-error Its vectors are those of the other entry.
    world.addForce(wind());
    ${['Body', 'Force', 'ForceLaw', 'Particle', 'Snapshot'].map((name) => `// @ts-expect-error\nnew ${name}();`).join('\n')}
    // @ts-expect-error It is read-only.
    world.bodies[0].id = 1;`;
  expect(typeErrors(source)).toBe('');
});

test.each([
  ['hookean', '[0, 0, 0]'],
  ['hookean/2d', '[0, 0]'],
])('a library can export what %s returns, and have its types inferred', (entry, at) => {
  const source = `import { World, wind } from '${entry}';
    export const world = new World();
    export const law = wind();
    export const force = world.addForce(law);
    export const { particles, springs, rods, emitters, liquids, bodies, joints, ropes, softBodies } = world;
    export const ends = [springs[0].a, joints[0].a, force.within];
    export const hits = [world.raycast({ origin: ${at}, direction: ${at} }), world.closestPoint({ point: ${at} })] as const;`;
  const folder = project({ 'main.ts': source });
  const flags = ['--declaration', '--strict', '--module', 'nodenext', '--target', 'es2022'];
  expect(run(folder, join(ROOT, 'node_modules/.bin/tsc'), ...flags, 'main.ts')).toBe('');
});
