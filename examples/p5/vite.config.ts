import { defineConfig } from 'vite';
import { ALIASES } from '../../tools/aliases.ts';

// Only so that the sketch runs from this repository. With the package installed, it needs no configuration.
export default defineConfig({ base: './', resolve: { alias: ALIASES }, build: { chunkSizeWarningLimit: 2000 } });
