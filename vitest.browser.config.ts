import { defineConfig } from 'vitest/config';

// Apart from `npm test`, because these tests need Chromium.
export default defineConfig({
  test: { include: ['spec/browser/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
});
