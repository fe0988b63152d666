import { defineConfig } from 'tsdown';

// One output file for each source file, so that a bundler can take `Vec3` and leave the kernel behind.
export default defineConfig({ entry: 'src/index.ts', platform: 'neutral', unbundle: true, dts: true });
