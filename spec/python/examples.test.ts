import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cardcheck, scratch } from '../support/cli.js';
import { checkFile, checkSource, fromThePage } from '../support/python.js';

const GOLF = 'examples/python/golf.py';
const SNAP_UP = 'examples/python/snap_up.py';
const edited = (file: string, from: string, to: string) => readFileSync(file, 'utf8').replace(from, to);

test("the page's game loses the ace of spades in one move", async () => {
  const { failures } = await checkSource(fromThePage('draw.py'), '--runs 30');
  expect(failures).toMatchObject([
    { property: 'card-conservation', moves: ['burn'], message: expect.stringContaining('AS') },
  ]);
});

test('a jack duplicates a card in two moves, and the saved game passes once that is mended', async () => {
  const { failures } = await checkFile(SNAP_UP, '--shrink-effort 0.05');
  expect(failures).toMatchObject([{ property: 'card-conservation', moves: { length: 2 } }]);
  const mended = edited(SNAP_UP, 'other[0] != card[0]', 'other not in caught');
  const replay = async (game: string) => (await cardcheck(['replay', [game, failures[0]!.file!]])).status;
  expect(await replay(SNAP_UP)).toBe(1);
  expect(await replay(scratch({ 'game.py': mended })('game.py'))).toBe(0);
  expect((await checkSource(mended)).held).toEqual(
    expect.arrayContaining(['card-conservation', 'hidden-information', 'determinism']),
  );
});

test('the port of Golf agrees with the built-in game over 1,000 games', async () => {
  const result = await checkFile(GOLF, '--against golf --runs 1000 --workers 2');
  expect(result).toMatchObject({ ok: true, games: 1000 });
  expect(result.held).toEqual(expect.arrayContaining(['agrees-with-reference', 'deep-copy']));
});

test('it disagrees when a diagonal is left out', async () => {
  const source = edited(GOLF, '[(0, 4, 8), (2, 4, 6)]', '[(0, 4, 8)]');
  const { failures } = await checkSource(source, '--against golf --runs 1000 --shrink-effort 0.05');
  expect(failures).toMatchObject([
    { property: 'agrees-with-reference', message: expect.stringContaining('scores') },
  ]);
});

test('a Python bot beats random play at the built-in Golf', async () => {
  const { stdout } = await cardcheck(
    'compare golf --bots examples/python/golf_bot.py,random --games 100 --seed 1',
  );
  expect(stdout).toContain('golf_bot.py beats random');
});

test("the page's bot takes its settings, and plays the same games on any number of workers", async () => {
  const bot = scratch({ 'careful.py': fromThePage('careful.py') })('careful.py');
  const simulate = async (settings: string, workers: number) => {
    const flags = `--games 20 --seed 1 --json --workers ${workers}`;
    const { stdout } = await cardcheck([`simulate ${SNAP_UP} --bots`, [`${bot}:${settings},random`], flags]);
    return JSON.parse(stdout).seats;
  };
  const daring = await simulate('risk=0.9', 1);
  expect(daring).toHaveLength(2);
  expect(await simulate('risk=0.9', 2)).toEqual(daring);
  expect(await simulate('risk=0', 1)).not.toEqual(daring);
});

test('a person plays a Python game to its end', async () => {
  const { status, stdout } = await cardcheck(`play ${SNAP_UP} --seed 1 --bots human,random`, {
    input: '0\n'.repeat(13),
  });
  expect(status).toBe(0);
  expect(stdout).toMatch(/Score of seat 0 \(human\): \d+\n[^]*The game is over/);
});

test('a claim finds the wrong payout in one move, and holds once that is mended', async () => {
  const file = 'examples/python/blackjack.py';
  expect((await checkFile(file, '--shrink-effort 0.1')).failures).toMatchObject([
    { property: 'the bet is settled right', moves: ['stand'], message: expect.stringContaining('natural') },
  ]);
  const mended = edited(
    file,
    '    if own == dealers:',
    `    if dealers == 21 and len(dealer) == 2 and len(hand) > 2:
        return -BET
    if own == dealers and not (own == 21 and len(hand) == 2 < len(dealer)):`,
  );
  expect((await checkSource(mended, '--runs 300')).held).toEqual(
    expect.arrayContaining(['hands are counted right', 'the bet is settled right']),
  );
});
