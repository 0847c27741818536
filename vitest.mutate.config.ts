import { defineConfig } from 'vitest/config';
import base from './vitest.config.js';

// The games' own suites. The harness's tests also play them, but a kill by those would prove less.
// With CARDCHECK_PLAYTHROUGHS set, the games in that folder are the only test.
export default defineConfig({
  ...base,
  test: {
    ...base.test,
    ...(process.env.CARDCHECK_PLAYTHROUGHS
      ? { include: ['spec/games/playthroughs.test.ts'] }
      : {
          include: ['spec/games/**/*.test.ts', 'properties/{golf,squadron}/*.test.ts'],
          exclude: ['**/{generators,simulation,playthroughs}.test.ts'],
        }),
    isolate: true,
  },
});
