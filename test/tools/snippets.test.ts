import { expect, test } from 'vitest';
import { checkSnippets } from '../../tools/snippets/check.ts';
import { LONG } from '../support/tags.ts';

const page = (...blocks) => blocks.map((code) => `Text.\n\n\`\`\`ts\n${code}\n\`\`\`\n`).join('');

test('a snippet is lent earlier names and the package, and each fault is placed in its page', LONG, () => {
  const { count, faults } = checkSnippets(
    new Map([
      ['good.md', page('const ball = world.addParticle();', 'ball.applyForce(Vec3.Y);', 'const ball = 1;')],
      ['misspelt.md', page('const ball = world.addParticle();', 'ball.pin();\nball.shove();')],
      ['apart.md', page('ball.pin();')],
      ['unimported.md', page("import { World } from 'hookean';\nnew World().addForce(wind());")],
    ]),
  );
  expect(count).toBe(7);
  expect(faults).toEqual([
    "misspelt.md:10: Property 'shove' does not exist on type 'Particle<Spatial>'.",
    "apart.md:4: Cannot find name 'ball'.",
    "unimported.md:5: Cannot find name 'wind'.",
  ]);
});
