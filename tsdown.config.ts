import { defineConfig } from 'tsdown';
import { embedQuickhull } from './tools/quickhull.ts';

// Few files, because Node takes longer to find forty modules than to compile the kernel. The vectors have their own, so
// that a bundler can leave out all the rest unread.
export default defineConfig({
  entry: 'src/index.ts',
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
        { name: 'math', test: /src\/(math\/\w+|input\/(error|read))\.ts$/ },
        { name: 'engine', test: /src\/\w+\/[\w/-]+\.ts$/ },
      ],
    },
  },
});
