import { expect, test } from 'vitest';
import { replayText } from '../../src/report/failure.js';

const trace = { options: {}, deal: [], steps: [] };
const found = (property: string) => ({ found: { property, message: 'why' } });

test.each([
  [undefined, found('no-nan'), '✗ no-nan still fails'],
  [undefined, found('no-crash'), '✗ no-crash fails first, so it is not known whether no-nan holds'],
  [undefined, {}, '✓ no-nan now holds'],
  [2, found('no-crash'), '✗ no-crash fails\n'],
  [0, {}, 'The game can be ended from here.'],
  [2, { isEndless: true }, 'No way of playing on that was tried ends the game from here.'],
])('with a loop of %s and the finding %j, it says: %s', (loop, finding, verdict) => {
  expect(replayText({ game: 'snap', property: 'no-nan', loop }, { trace, ...finding }, [])).toContain(
    verdict,
  );
});
