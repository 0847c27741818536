import { expect, test } from 'vitest';
import { GameError } from '../../src/bots/game-error.js';
import { Interruption } from '../../src/engine/host.js';
import { JournalReader } from '../../src/host/journal.js';
import { packError, unpackError } from '../../src/host/messages.js';
import { UsageError } from '../../src/support/errors.js';

const sent = (error: unknown) => unpackError(structuredClone(packError(error)));

test('an error keeps its kind and its fields between processes', () => {
  const game = { seed: 1, index: 7, lineup: ['greedy', 'random'] };
  const crash = new TypeError('no card');
  expect(sent(new UsageError('no such bot'))).toBeInstanceOf(UsageError);
  expect(sent(new Interruption())).toBeInstanceOf(Interruption);
  expect(sent(new GameError('it threw', game))).toMatchObject({
    name: new GameError('', game).name,
    ...game,
  });
  expect(sent(crash)).toMatchObject({ message: 'no card', stack: crash.stack });
  expect(sent('just text').message).toContain('just text');
});

test('a journal rebuilds the game in hand, and passes over a line that was cut short', () => {
  const deaths: string[] = [];
  const reader = new JournalReader((death) => deaths.push(death));
  const read = (...entries: unknown[][]) => entries.forEach((entry) => reader.read(JSON.stringify(entry)));
  read(['mark', 3], ['game', { options: {}, deal: [], steps: [] }], ['draw', 4]);
  read(['step', { move: 'hit', chance: [] }], ['draw', 5], ['bot', 'greedy']);
  reader.read('["step",{"mo');
  expect(reader.where).toEqual({
    unit: 3,
    bot: 'greedy',
    trace: { options: {}, deal: [4], steps: [{ move: 'hit', chance: [5] }] },
  });

  read(['bot', null], ['death', 'exited with status 1'], ['hang']);
  expect([reader.where.bot, deaths, reader.hasHung]).toEqual([undefined, ['exited with status 1'], true]);
  read(['start']);
  expect(reader.where).toEqual({});
});
