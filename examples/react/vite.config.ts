// With the package installed, the usual React plugin is all that it needs. The rest is so that it runs from this repository.
import react from '@vitejs/plugin-react';
import { mergeConfig } from 'vite';
import pages from '../../tools/pages.ts';

export default mergeConfig(pages, { plugins: [react()] });
