// Vite's configuration for every page here. It points `hookean` at the sources; a project that has installed it needs none.
import { defineConfig } from 'vite';
import { ALIASES } from './aliases.ts';

export default defineConfig({
  base: './',
  resolve: { alias: ALIASES },
  // three.js alone is past the default.
  build: { chunkSizeWarningLimit: 2000 },
});
