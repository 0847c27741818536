export default {
  testRunner: 'vitest',
  vitest: { configFile: 'vitest.mutate.config.ts' },
  // The rules. The other files are bots' heuristics, Squadron's display and the checks in the definitions.
  mutate: [
    'src/games/golf/{card,deck,game,hand,moves,player,render,scoring,view}.ts',
    'src/games/squadron/*.ts',
    '!src/games/squadron/{bots,definition,index,render}.ts',
  ],
  // Stryker would rewrite a real one through an interface that TypeScript 7 does not have.
  tsconfigFile: 'none',
  reporters: ['clear-text', 'progress', 'html', 'json'],
  clearTextReporter: { reportTests: false, logTests: false },
  htmlReporter: { fileName: 'coverage/mutants/mutation.html' },
  jsonReporter: { fileName: 'coverage/mutants/mutation.json' },
  incrementalFile: 'coverage/mutants/incremental.json',
  concurrency: 2,
  thresholds: { high: 95, low: 95, break: 95 },
};
