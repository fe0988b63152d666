// Vite's configuration for a page that reads model files, by itself or in a worker.
import { mergeConfig } from 'vite';
import pages from '../../tools/pages.ts';

// The glTF decoders name a module of Node's that they never load in a browser, and they add 600 kB.
const rolldownOptions = { external: ['node:fs', 'node:path'] };

export default mergeConfig(pages, {
  build: { rolldownOptions, chunkSizeWarningLimit: 2600 },
  worker: { format: 'es', rolldownOptions },
});
