import { defineConfig } from 'vitest/config';

// Apart from `npm test`, because these tests download packages.
export default defineConfig({
  test: { include: ['spec/install/*.test.ts'], testTimeout: 600_000, hookTimeout: 600_000 },
});
