import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

import { ALIASES } from '../../tools/aliases.ts';

export default defineConfig({
  root: fileURLToPath(new URL('../..', import.meta.url)),
  resolve: { alias: ALIASES },
  // Without a graphics card, WebGL takes seconds to compile its shaders.
  test: {
    include: ['test/browser/*.check.ts'],
    testTimeout: 180_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
  },
});
