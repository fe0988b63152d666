import { defineConfig, type Rolldown, type UserConfig } from 'tsdown';
import { lazy } from './tools/lazy.ts';

// Two libraries are built in, so that every entry but the bindings loads as a plain module. `LICENSE` has their notices.
const BUNDLED = ['poly-decomp-es'];
/** It takes 4 ms to fill its tables, which only bytes need. */
const LAZY_FFLATE = lazy('fflate', ['deflateSync', 'inflateSync', 'strFromU8', 'strToU8']);

const BANNERS: Record<string, string> = {
  // This import of `src/index.ts` would be dropped for having no effect, but it sets the order in a user's bundle.
  'index.js': `import './kernel.js';`,
  // A framework with server components needs this to tell that the entry is for the browser.
  'react.js': `'use client';`,
};

/** One character outside ASCII makes V8 keep a whole file in two bytes for each, which costs a millisecond at start-up. */
const ASCII_ONLY: Rolldown.Plugin = {
  name: 'ascii-only',
  generateBundle(_, files) {
    const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    const engine = files['engine.js'];
    if (engine?.type === 'chunk') engine.code = engine.code.replace(/[\x80-\uffff]/g, escaped);
  },
};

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
  plugins: [LAZY_FFLATE, ASCII_ONLY],
  hash: false,
  deps: { onlyBundle: BUNDLED },
  // poly-decomp-es has no `exports`.
  inputOptions: { resolve: { mainFields: ['module'] } },
  outputOptions: {
    postBanner: ({ fileName }) => BANNERS[fileName] ?? '',
    // A 2D particle is the main entry's generic class. A library that exports one can name its type only if that is loaded.
    postFooter: ({ fileName }) => (fileName === '2d.d.ts' ? `import './index.js';` : ''),
    codeSplitting: {
      groups: [
        // Left to itself, the chunk of types that the entries share would take the name of the main entry's.
        { name: 'types.d', test: /src\/(?!geometry\/|three\/|planar\/|react\/|threads\/)\w+\/[\w/-]+\.d\.ts$/ },
        { name: 'kernel', test: /src\/kernel\/generated\/binary\.ts$/ },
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
