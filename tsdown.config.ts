import { defineConfig } from 'tsdown';

// Few files, because Node takes longer to find forty modules than to compile the kernel. The vectors and the checks of
// input have their own, so that geometry loads no engine, and a bundler can leave out all the rest unread.
export default defineConfig({
  entry: {
    index: 'src/index.ts',
    '2d': 'src/planar/index.ts',
    geometry: 'src/geometry/index.ts',
    three: 'src/three/index.ts',
    threads: 'src/threads/index.ts',
  },
  platform: 'neutral',
  dts: true,
  hash: false,
  // Built in, so that the main entry loads as a plain module. `LICENSE` has its notice.
  deps: { onlyBundle: ['fflate'] },
  outputOptions: {
    // A 2D particle is the main entry's generic class. A library that exports one can name its type only if that is loaded.
    postFooter: ({ fileName }) => (fileName === '2d.d.ts' ? `import './index.js';` : ''),
    codeSplitting: {
      groups: [
        // Left to itself, the chunk of types that the entries share would take the name of the main entry's.
        { name: 'types.d', test: /src\/(?!geometry\/|three\/|threads\/|planar\/)\w+\/[\w/-]+\.d\.ts$/ },
        { name: 'math', test: /src\/(math|input)\/\w+\.ts$/ },
        { name: 'engine', test: /src\/(?!geometry\/|three\/|threads\/|planar\/)\w+\/[\w/-]+\.ts$/ },
      ],
    },
  },
});
