import { defineConfig, type UserConfig } from 'tsdown';
import { lazy } from './tools/lazy.ts';

// Two libraries are built in, so that every entry but the bindings loads as a plain module. `LICENSE` has their notices.
const BUNDLED = ['poly-decomp-es'];
/** It takes 4 ms to fill its tables, which only bytes need. */
const LAZY_FFLATE = lazy('fflate', ['deflateSync', 'inflateSync', 'strFromU8', 'strToU8']);

// Few files, because Node takes longer to find forty modules than to compile the kernel. The vectors and the checks of
// input have their own, so that geometry loads no engine, and a bundler can leave out all the rest unread.
const modules: UserConfig = {
  entry: {
    index: 'src/index.ts',
    '2d': 'src/planar/index.ts',
    geometry: 'src/geometry/index.ts',
    three: 'src/three/index.ts',
    threads: 'src/threads/index.ts',
    react: 'src/react/index.ts',
  },
  platform: 'neutral',
  dts: true,
  plugins: [LAZY_FFLATE],
  hash: false,
  deps: { onlyBundle: BUNDLED },
  // poly-decomp-es has no `exports`.
  inputOptions: { resolve: { mainFields: ['module'] } },
  outputOptions: {
    // A framework with server components needs this to tell that the entry is for the browser.
    postBanner: ({ fileName }) => (fileName === 'react.js' ? `'use client';` : ''),
    // A 2D particle is the main entry's generic class. A library that exports one can name its type only if that is loaded.
    postFooter: ({ fileName }) => (fileName === '2d.d.ts' ? `import './index.js';` : ''),
    codeSplitting: {
      groups: [
        // Left to itself, the chunk of types that the entries share would take the name of the main entry's.
        { name: 'types.d', test: /src\/(?!geometry\/|three\/|planar\/|react\/|threads\/)\w+\/[\w/-]+\.d\.ts$/ },
        { name: 'math', test: /src\/(math|input)\/\w+\.ts$/ },
        { name: 'engine', test: /src\/(?!geometry\/|three\/|planar\/|react\/|threads\/)\w+\/[\w/-]+\.ts$/ },
        // What the two bindings share.
        { name: 'binding.d', test: /src\/three\/(?!index)[\w/-]+\.d\.ts$/ },
        { name: 'binding', test: /src\/three\/(?!index)[\w/-]+\.ts$/ },
      ],
    },
  },
};

/** One minified file for a `<script>` tag, which puts an entry's exports in a global. */
function classic(name: string, path: string, globalName: string): UserConfig {
  return {
    entry: { [name]: path },
    format: 'iife',
    globalName,
    platform: 'browser',
    minify: true,
    dts: false,
    plugins: [LAZY_FFLATE],
    deps: { onlyBundle: BUNDLED },
    // Without the byte order mark, a page that names no encoding would read the file as Windows-1252.
    outputOptions: { entryFileNames: '[name].min.js', postBanner: '\uFEFF' },
  };
}

export default defineConfig([
  modules,
  classic('hookean', 'src/index.ts', 'Hookean'),
  classic('hookean-2d', 'src/planar/index.ts', 'Hookean2D'),
]);
