import { check, type CheckResult, type Failure } from 'cardcheck';
import { parseHTML } from 'linkedom';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import curses from '../../examples/rounds.js';
import { DETAIL } from '../../src/check/describe.js';
import { checkPageOf } from '../../src/report/pages/check.js';
import { startViewers } from '../../src/report/pages/viewer.js';
import { type GameReport, reportText } from '../../src/report/check.js';
import { changed, highCard, losesACard, onPairOfFours, QUICK } from '../support/high-card.js';
import { threeRounds } from '../support/three-rounds.js';

const failed = await check(losesACard, QUICK);
const passed = await check(highCard, QUICK);

function open(result: CheckResult, coverage?: GameReport['coverage']) {
  const { document, Event } = parseHTML(checkPageOf([{ result, source: 'game.ts', coverage }]));
  const texts = (selector: string) =>
    Array.from(document.querySelectorAll(selector), (each) => each.textContent);
  return { document, Event, texts };
}

const lapse = [{ property: 'undo', reason: 'it has no undo', required: true }];

test.each<[Partial<CheckResult>, string, string]>([
  [{}, '✓ high-card: no failure', '✓ high-card: no failure in 200 games'],
  [{ games: 0, interrupted: true }, 'high-card: nothing was checked', 'interrupted'],
  [{ ok: false, skipped: lapse }, '✗ high-card: a required property was skipped', 'property was skipped'],
  [{ ok: false, partial: lapse }, '✗ high-card: a required property has a blind spot', 'has a blind spot'],
  [{ ok: false }, '✗ high-card: a requirement was not met', 'a requirement was not met'],
])('the page and the text agree on %j', (changes, heading, words) => {
  const { texts } = open({ ...passed, ...changes });
  expect(texts('h1')).toEqual([heading]);
  expect(texts('details pre')[0]!.split('\n')[0]).toContain(words);
});

const [lostCard] = failed.failures as [Failure];
const replayed = { ...lostCard, shrunkFrom: null, shrinking: null };
const unshrunk = { ...lostCard, shrunkFrom: 2, shrinking: { finished: false, reason: 'time ran out' } };
const unfinishedGame = {
  options: {},
  deal: { hand: ['9z'] },
  moves: ['stall'],
  seats: [0],
  file: 'loop.json',
};

test.each<[string, Partial<CheckResult>]>([
  ['The rules themselves were not checked', { checkedRules: false }],
  ['3 saved games replayed', { replayed: 3 }],
  ['a saved game', { ok: false, failures: [replayed] }],
  ['not shrunk, because time ran out', { ok: false, failures: [unshrunk] }],
  ['✗ undo is required, but skipped: it has no undo', { ok: false, skipped: lapse }],
  ['No way of playing on ended the game from here', { unfinishedGame }],
  ['1. seat 0: stall', { unfinishedGame }],
])('both the page and the text say: %s', (words, changes) => {
  const result = { ...passed, ...changes };
  const { document, texts } = open(result);
  for (const folded of Array.from(document.querySelectorAll('details, noscript'))) folded.remove();
  expect(texts('article')[0]).toContain(words);
  expect(reportText({ result, source: 'game.ts' })).toContain(words);
});

test('coverage is shown by method, with its gaps and what was required', () => {
  const row = (name: string, covered: number) => ({
    file: 'deck.ts',
    name,
    calls: 1200,
    lines: { covered, total: 4 },
    branches: { covered: 2, total: 2 },
  });
  const coverage = {
    rows: [row('Deck.draw', 4), row('Deck.cut', 1)],
    gaps: [{ file: 'deck.ts', lines: [3, 7, 8, 9], branches: [] }],
    required: [
      { name: 'Deck.draw', unmet: [] },
      { name: 'Deck', unmet: [row('Deck.cut', 1)] },
    ],
  };
  const { texts } = open(passed, coverage);
  expect(texts('h2')).toContain('Coverage: 1 of 2 methods fully covered');
  expect(texts('tr.partial td')).toEqual(['Deck.cut ←', '1,200', '1/4', '2/2']);
  expect(texts('pre')).toContain('deck.ts  3, 7-9');
  expect(texts('p.held, p.failed')).toEqual([
    '✓ Deck.draw is fully covered',
    '✗ Deck is not fully covered: Deck.cut',
  ]);
  const text = reportText({ result: passed, source: 'game.ts', coverage });
  expect(text).toMatch(/Deck\.cut +1,200 +1\/4 +2\/2\n/);
  expect(text.split('\n').slice(1, 3)).toEqual(texts('p.held, p.failed').map((line) => `  ${line}`));
});

// How it looks, and real keys, are tested in a browser.
describe('the viewer', () => {
  function view(result: CheckResult) {
    const page = open(result);
    vi.stubGlobal('document', page.document);
    vi.stubGlobal('innerHeight', 800);
    page.document.querySelector('.viewer')!.getBoundingClientRect = () =>
      ({ top: 0, bottom: 500 }) as DOMRect;
    onTestFinished(() => void vi.unstubAllGlobals());
    startViewers();
    const press = (key: string, more = {}, selector = '.viewer') =>
      page.document
        .querySelector(selector)!
        .dispatchEvent(Object.assign(new page.Event('keydown', { bubbles: true }), { key, ...more }));
    return { ...page, press, status: () => page.texts('output')[0] };
  }

  test('steps by key, by button and by move, and stops at either end', () => {
    const { document, press, status } = view(failed);
    press('ArrowLeft');
    expect(status()).toBe('The deal');
    press('ArrowRight');
    expect(status()).toMatch(/^Move 1 of 2 · seat 0/);
    document.querySelector<HTMLElement>('[data-key="End"]')!.click();
    press('ArrowRight');
    expect(status()).toMatch(/^Move 2 of 2/);
    document.querySelector<HTMLElement>('.moves li')!.click();
    expect(status()).toBe('The deal');
  });

  test("leaves the browser's own keys alone", () => {
    const { press, status } = view(failed);
    press('ArrowRight', { altKey: true });
    press('ArrowRight', { metaKey: true });
    press('Tab');
    press('End', {}, 'h1');
    expect(status()).toBe('The deal');
  });

  test('marks the cards that came, went and matter, only for the move in hand', () => {
    const { press, texts } = view(failed);
    const [first, second] = failed.failures[0]!.moves.map((move) => (move as { card: string }).card);
    expect(texts('.felt .matters')).toEqual(expect.arrayContaining([first, second]));
    press('ArrowRight');
    expect([texts('.felt .moved'), texts('.felt .left')]).toEqual([[first], [first]]);
    press('ArrowRight');
    expect(texts('.felt .moved')).toEqual([second]);
    expect(texts('.felt .left')).not.toContain(first);
  });

  test('shows the scores and the conserved amounts at each step, and no count of tests for what failed', async () => {
    const { press, texts } = view(
      await check(
        onPairOfFours(({ chips }) => chips[0]!--),
        QUICK,
      ),
    );
    expect(texts('.amounts span')).toEqual(['scores 0, 0', 'chips 10']);
    press('End');
    expect(texts('.amounts span')).toEqual(['scores 4, 4', 'chips 9']);
    expect(texts('tbody tr:first-child td')).toEqual(['chips', 'failed', '']);
  });

  test('shows a refused move as a step, with the harm that it did', async () => {
    const harmful = changed({
      apply(state, move, chance) {
        if (state.deck[0] === move.card) state.pile.push(state.deck.shift()!);
        return highCard.apply(state, move, chance);
      },
    });
    const { press, texts, status } = view(await check(harmful, QUICK));
    press('End');
    expect(status()).toBe(`Refused: play card=${texts('.felt .moved')[0]}`);
  });

  test('marks the cards that are hidden from the seat, and those that leaked', async () => {
    const result = await check(changed({ view: ({ deck }) => ({ top: deck[0] }) }), QUICK);
    const { texts } = view(result);
    expect(texts('.felt .leaked')).toContain(result.failures[0]!.deal.deck![0]);
    expect([texts('.felt .leaked').length, texts('.felt .hidden').length]).toEqual([2, 7]);
  });

  test('shows a lost card among many that leave its zone', () => {
    const deck = Array.from({ length: 20 }, (_, at) => `c${at}`);
    const failure = {
      ...failed.failures[0]!,
      deal: { deck, pile: [] },
      matter: [],
      moves: ['turn'],
      changed: [{ deck: [], pile: deck.toSpliced(7, 1) }],
      [DETAIL]: { ...lostCard[DETAIL]!, miscounted: { lost: ['c7'] } },
    };
    const { press, texts } = view({ ...failed, failures: [failure] });
    press('End');
    expect([texts('.felt .lost'), texts('.felt .left')]).toEqual([['c7'], ['c7']]);
  });

  test('marks both copies of a doubled card, and not a token that was spent', async () => {
    const result = await check(curses, QUICK);
    const card = /^(\w+) was duplicated/.exec(result.failures[0]!.message)![1];
    const { press, texts } = view(result);
    press('End');
    expect(texts('.felt .left')).toEqual(['curse']);
    expect([texts('.felt .lost'), texts('.felt .doubled')]).toEqual([[], [card, card]]);
  });

  test('marks a card that came from nowhere', async () => {
    const { press, texts } = view(
      await check(
        onPairOfFours(({ deck }) => deck.push('9z')),
        QUICK,
      ),
    );
    press('End');
    expect([texts('.felt .invented'), texts('.felt .doubled')]).toEqual([['9z'], []]);
  });

  test('shows a card of the pack that was never dealt', async () => {
    const { texts } = view(
      await check(changed({ cards: (options) => [...highCard.cards!(options), '9z'] }), QUICK),
    );
    expect(texts('.felt .lost')).toEqual(['9z']);
  });

  test("opens at the deal of the round that fails, with only that deal's cards marked", async () => {
    const { document, press, texts, status } = view(await check(threeRounds, QUICK));
    expect(status()).toMatch(/^Move 4 of 5 · .* · the deal of round 3$/);
    expect(texts('.felt .matters, .felt .moved, .felt .left')).toEqual(['AS']);
    press('End');
    press('Home');
    expect(status()).toMatch(/^Move 4 of 5/);
    document.querySelector<HTMLElement>('.moves li')!.click();
    expect(status()).toBe('The deal');
  });

  test('draws suits, and gives a long pile a row to itself', () => {
    const deck = Array.from({ length: 14 }, (_, at) => `tile ${at}`);
    const failure = {
      ...failed.failures[0]!,
      deal: { hand: ['QH', '10s', '3♦'], deck },
      matter: [],
      moves: [],
    };
    const { texts } = view({ ...failed, failures: [failure] });
    expect([texts('.red'), texts('[data-pip="♠"]')]).toEqual([['QH', '3♦'], ['10s']]);
    expect(texts('.long h3')).toEqual(['deck · 14 cards']);
    expect(texts('section h2')).toEqual(['card-conservation fails at the deal']);
  });
});
