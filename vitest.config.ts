import { defineConfig } from 'vitest/config';
import { ALIASES } from './tools/aliases.ts';

export default defineConfig({
  resolve: { alias: ALIASES },
  test: { include: ['test/**/*.test.ts'], testTimeout: 120_000, maxWorkers: '100%' },
});
