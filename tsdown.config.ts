import { defineConfig } from 'tsdown';
import { embedQuickhull } from './tools/quickhull.ts';

// Few files, because Node takes longer to find forty modules than to compile the kernel. The vectors and the checks of
// input have their own, so that geometry loads no engine, and a bundler can leave out all the rest unread.
export default defineConfig({
  entry: { index: 'src/index.ts', '2d': 'src/planar/index.ts', geometry: 'src/geometry/index.ts' },
  platform: 'neutral',
  dts: true,
  // A neutral platform reads no `main`, which is all that quickhull3d's own dependencies have.
  inputOptions: { resolve: { mainFields: ['module', 'main'] } },
  hash: false,
  deps: { alwaysBundle: [/^quickhull3d/], onlyBundle: false },
  plugins: [embedQuickhull()],
  outputOptions: {
    codeSplitting: {
      groups: [
        { name: 'math', test: /src\/(math|input)\/\w+\.ts$/ },
        { name: 'engine', test: /src\/(?!geometry\/|planar\/)\w+\/[\w/-]+\.ts$/ },
        // Unnamed, the types that 2D shares would take the file name that the main entry's types must have.
        { name: 'math.d', test: /src\/(math|input)\/\w+\.d\.ts$/ },
        { name: 'engine.d', test: /src\/(?!geometry\/|planar\/)\w+\/[\w/-]+\.d\.ts$/ },
      ],
    },
  },
});
