import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const entryPoints: Record<string, { default?: string }> = JSON.parse(
  readFileSync(here('package.json'), 'utf8'),
).exports;

/** These start many processes or play many games, so they are left to `npm run test:slow`. */
export const SLOW = [
  'properties/engines/*.test.ts',
  'properties/golf/simulation.test.ts',
  'spec/{docs,examples}.test.ts',
  'spec/adapters/process/faults.test.ts',
  'spec/bots/deals.test.ts',
  'spec/check/budgets.test.ts',
  'spec/cli/{shipped,supervision}.test.ts',
  'spec/coverage/command.test.ts',
  'spec/shrink/quality.test.ts',
  'spec/simulate/until-clear.test.ts',
];

export default defineConfig({
  resolve: {
    // Tests import the package by name, as its users do, and get the source so that coverage sees it.
    alias: Object.entries(entryPoints).flatMap(([name, { default: built }]) =>
      built
        ? [
            {
              find: new RegExp(`^cardcheck${name.slice(1)}$`),
              replacement: here(built.replace('dist', 'src')),
            },
          ]
        : [],
    ),
  },
  test: {
    include: ['spec/**/*.test.ts', 'properties/**/*.test.ts', 'examples/*.test.ts'],
    exclude: ['spec/install/**', 'spec/browser/**', 'spec/python/**', ...SLOW],
    setupFiles: ['properties/support/settings.ts'],
    // Or each failure that a test plants would become an annotation of our own build.
    env: { GITHUB_ACTIONS: '' },
    // No test shares state, so each worker loads the source once.
    isolate: false,
    maxWorkers: '100%',
    // Only to end a hang: no test is timed.
    testTimeout: 600_000,
    coverage: {
      include: ['src/**/*.ts'],
      reporter: ['text-summary', 'html', 'lcovonly', 'json', 'json-summary'],
      reportsDirectory: 'coverage/reports',
    },
  },
});
