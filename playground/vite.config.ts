import { mergeConfig } from 'vite';
import reading from '../examples/mesh-file/vite.ts';
import { ISOLATING_HEADERS as headers } from '../tools/isolation.ts';

export default mergeConfig(reading, {
  server: { headers },
  preview: { headers },
  // Otherwise Vite finds the workers' imports late, and may load the page again.
  optimizeDeps: { entries: ['index.html', 'models/*-worker.ts'] },
});
