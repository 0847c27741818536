import { defineConfig } from 'vitest/config';
import base from './vitest.config.js';

// The games' own suites. The harness's tests also play them, but a kill by those would prove less.
export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ['spec/games/**/*.test.ts', 'properties/{golf,squadron}/*.test.ts'],
    exclude: ['**/{generators,simulation}.test.ts'],
    isolate: true,
  },
});
