import { expect, test, vi } from 'vitest';
import { JournalReader } from '../../src/host/journal.js';

function reading(...entries) {
  const [onDeath, onInput] = [vi.fn(), vi.fn()];
  const reader = new JournalReader(onDeath, onInput);
  for (const entry of entries) reader.read(typeof entry === 'string' ? entry : JSON.stringify(entry));
  return { reader, onDeath, onInput };
}

const GAME = ['game', { options: {}, deal: [], steps: [] }];

test('a game is put together again, with each draw in the step that made it', () => {
  const step = ['step', { move: 'roll', chance: [] }];
  const { reader } = reading(['mark', 7], GAME, ['draw', { float: 0.5 }], step, ['draw', { float: 0.25 }]);
  expect(reader.where).toEqual({
    unit: 7,
    trace: { options: {}, deal: [{ float: 0.5 }], steps: [{ move: 'roll', chance: [{ float: 0.25 }] }] },
  });
});

test('a bot is blamed only while it is choosing, and a new job starts afresh', () => {
  expect(reading(['bot', 'greedy']).reader.where.bot).toBe('greedy');
  expect(reading(['bot', 'greedy'], ['bot', null]).reader.where.bot).toBeUndefined();
  expect(reading(['mark', 7], GAME, ['start']).reader.where).toEqual({});
});

test('a line that was cut short loses nothing before it', () => {
  const { reader } = reading(['mark', 7], '["mark",8');
  expect([reader.where, reader.hasHung]).toEqual([{ unit: 7 }, false]);
});

test('a hang, a death and a wish for input are each passed on', () => {
  const { reader, onDeath, onInput } = reading(['input'], ['death', 'exited with 3'], ['hang']);
  expect([reader.hasHung, onDeath.mock.calls, onInput.mock.calls]).toEqual([true, [['exited with 3']], [[]]]);
});
