import { defineConfig } from 'vite';
import { ALIASES } from '../tools/aliases.ts';

export default defineConfig({
  base: './',
  resolve: { alias: ALIASES },
  // three.js alone is past the default.
  build: { chunkSizeWarningLimit: 2000 },
});
