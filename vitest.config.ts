import { defineConfig } from 'vitest/config';
import { ALIASES } from './tools/aliases.ts';

/**
 * Files that mock modules or globals, or measure memory or garbage, each get a new process. The others share one for each
 * core, which then loads the engine and optimises its kernel only once.
 */
const ISOLATED: string[] = [
  'test/hard-use/limits.test.ts',
  'test/hard-use/memory.test.ts',
  'test/queries/poses.test.ts',
  'test/react/*.test.ts',
  'test/stored/bad-bytes.test.ts',
  'test/threads/use.test.ts',
  'test/three/clock.test.ts',
  'test/three/drawing.test.ts',
  'test/tools/scratch.test.ts',
  'test/world/memory.test.ts',
  'test/world/platforms.test.ts',
  'test/world/scenery-memory.test.ts',
];

export default defineConfig({
  resolve: { alias: ALIASES },
  test: {
    projects: [
      { extends: true, test: { name: 'isolated', include: ISOLATED } },
      { extends: true, test: { name: 'shared', include: ['test/**/*.test.ts'], exclude: ISOLATED, isolate: false } },
    ],
    setupFiles: ['test/support/limiter.ts'],
    tags: [
      { name: 'limiter', description: 'A scene past what substeps can follow, in which the energy limiter may act.' },
      {
        name: 'long',
        description: 'A slow test, or most of a campaign, which `npm test` leaves to `npm run test:all`.',
      },
    ],
    testTimeout: 120_000,
    maxWorkers: '100%',
  },
});
