import { defineConfig } from 'tsdown';

// One file, because Node takes longer to find forty modules than to compile the kernel.
export default defineConfig({ entry: 'src/index.ts', platform: 'neutral', dts: true });
