import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const here = (path: string) => fileURLToPath(new URL(path, import.meta.url));
const entryPoints: Record<string, { default?: string }> = JSON.parse(
  readFileSync(here('package.json'), 'utf8'),
).exports;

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
    exclude: ['spec/install/**', 'spec/browser/**', 'spec/python/**'],
    tags: [
      {
        name: 'slow',
        description: 'It starts many processes or plays many games, so `npm test` leaves it out.',
      },
    ],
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
