import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  resolve: { alias: { hookean: fileURLToPath(new URL('../src/index.ts', import.meta.url)) } },
  // three.js alone is past the default.
  build: { chunkSizeWarningLimit: 1500 },
});
