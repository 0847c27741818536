import { defineConfig } from 'vitest/config';
import base from './vitest.config.js';

// Apart from `npm test`, because these tests need Python, numpy, coverage.py and pytest. CARDCHECK_PYTHON names the interpreter.
export default defineConfig({
  ...base,
  test: { ...base.test, include: ['spec/python/*.test.ts'], exclude: [], hookTimeout: 600_000 },
});
