import { PassThrough } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { Progress, withProgress } from '../../src/cli/progress.js';
import { cardcheck, countdown, scratch } from '../support/cli.js';

describe('a line of progress', () => {
  const exploring = (games: number, deadline?: number) => {
    const progress = new Progress(1000, 'use --time', 0, deadline);
    progress.games = games;
    progress.enter({ name: 'exploring', done: games / 1000 }, 0);
    return progress;
  };

  test.each([
    [0, 'exploring, 0 of 1,000 games; the time to go is not known yet'],
    [200, 'exploring, 200 of 1,000 games; about 40 s to go'],
    [20, 'exploring, 20 of 1,000 games; about 8 min to go'],
    [10, 'exploring, 10 of 1,000 games; about 17 min to go; use --time'],
  ])('after %i games in ten seconds', (games, line) => expect(exploring(games).line(10_000)).toBe(line));

  test('leaves the time of other phases out of its guess', () => {
    const progress = exploring(500);
    progress.enter({ name: 'testing termination' }, 10_000);
    progress.enter({ name: 'exploring', done: 0.5 }, 60_000);
    expect(progress.line(70_000)).toBe('exploring, 500 of 1,000 games; about 20 s to go');
  });

  test('of a timed run counts down to its end', () =>
    expect(exploring(3, 3_600_000).line(0)).toBe('exploring, 3 games; about 60 min to go'));

  test('of a very long run is in hours', () =>
    expect(exploring(1).line(36_000)).toBe('exploring, 1 of 1,000 games; about 10 h to go; use --time'));

  test('of work that counts no games names its phase alone', () =>
    expect(new Progress(undefined, '', 0).line(0)).toBe('starting; the time to go is not known yet'));

  test('of shrinking gives its limit', () => {
    const progress = Object.assign(exploring(3), { shortest: 12 });
    progress.enter({ name: 'shrinking', deadline: 300_000 }, 0);
    expect(progress.line(0)).toBe(
      'shrinking a failure, now of 12 moves, after 3 of 1,000 games; at most 5 min to go',
    );
  });
});

test('an interrupted run says what it was doing then, not what it did to wind up', async () => {
  const [stderr, ctrlC] = [new PassThrough(), new AbortController()];
  const progress = Object.assign(new Progress(1000, ''), { games: 3 });
  await withProgress({ stderr, signal: ctrlC.signal }, progress, async () => {
    progress.enter({ name: 'shrinking' });
    progress.shortest = 12;
    ctrlC.abort();
    progress.enter({ name: 'describing a failure' });
  });
  expect(String(stderr.read())).toBe(
    'cardcheck: interrupted while shrinking a failure, now of 12 moves, after 3 of 1,000 games\n',
  );
});

describe('a failure', () => {
  const checked = (flags: string) => {
    const path = scratch({ 'game.mjs': countdown(`invariants: { positive: ({ left }) => left > 0 },`) });
    return cardcheck(['check', [path('game.mjs')], '--seed 1 --out', [path('out')], flags]);
  };

  test('that was not shrunk is not called the shortest', async () => {
    expect((await checked('--shrink-effort 0')).stdout).toMatch(
      /^.* \(not shrunk, because the shrink effort is 0\)\n/,
    );
  });

  test('under --stats has its calls counted by phase and by member, and says why shrinking stopped', async () => {
    const { stderr } = await checked('--stats');
    const number = (pattern: RegExp) =>
      [...stderr.matchAll(pattern)].map(([, digits]) => Number(digits!.replaceAll(',', '')));
    const byPhase = number(/^ {2}[a-z ]+? +[\d,]+ +([\d,]+) +[\d,]+ +\d+\.\d\d$/gm);
    expect(number(/^ {2}apply +([\d,]+)/gm)).toEqual([byPhase.reduce((a, b) => a + b)]);
    expect(stderr).toMatch(
      / shrinking +[1-9][^]*Shrinking positive stopped because its attempts had stopped finding/,
    );
  });
});
