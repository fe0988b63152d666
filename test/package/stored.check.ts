import { expect, test } from 'vitest';
import { World } from '../../src/index.ts';
import { World as PlanarWorld } from '../../src/planar/index.ts';
import { FIELDS, fixture } from '../stored/support.ts';
import { project, run } from './project.ts';

// The build renames properties, and must not rename a key of the format or anything that a step needs.
test.each([
  ['hookean', 3, World],
  ['hookean/2d', 2, PlanarWorld],
])('%s as installed loads, steps and saves a world as its source does', (entry, dimensions, Source) => {
  const files = {
    'world.json': fixture(dimensions),
    'main.js': `import { readFileSync } from 'node:fs';
    import { World } from '${entry}';
    const world = World.fromJSON(readFileSync('world.json', 'utf8'), { fields: { gale: ${FIELDS.gale} } });
    world.advance(0.2);
    console.log(JSON.stringify(world));`,
  };
  const world = Source.fromJSON(fixture(dimensions), { fields: FIELDS });
  world.advance(0.2);
  expect(JSON.parse(run(project(files), 'node', 'main.js'))).toEqual(world.toJSON());
});
