import { check, type CheckResult } from 'cardcheck';
import { parseHTML } from 'linkedom';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { checkPageOf } from '../../src/report/pages/check.js';
import { startViewers } from '../../src/report/pages/viewer.js';
import { type GameReport, reportText } from '../../src/report/check.js';
import { changed, highCard, losesACard, onPairOfFours, QUICK } from '../support/high-card.js';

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
  [{ ok: false, skipped: lapse }, '✗ high-card: a requirement was not met', 'property was skipped'],
  [{ ok: false, partial: lapse }, '✗ high-card: a requirement was not met', 'has a blind spot'],
  [{ ok: false }, '✗ high-card: a requirement was not met', 'a requirement was not met'],
])('the page and the text agree on %j', (changes, heading, words) => {
  const { texts } = open({ ...passed, ...changes });
  expect(texts('h1')).toEqual([heading]);
  expect(texts('details pre')[0]!.split('\n')[0]).toContain(words);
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
  expect(texts('li')).toContain('deck.ts: 3, 7-9');
  expect(texts('p.held, p.failed')).toEqual([
    '✓ Deck.draw is fully covered',
    '✗ Deck is not fully covered: Deck.cut',
  ]);
  expect(reportText({ result: passed, source: 'game.ts', coverage })).toMatch(
    /Deck\.cut +1,200 +1\/4 +2\/2\n/,
  );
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
    };
    const { press, texts } = view({ ...failed, failures: [failure] });
    press('End');
    expect([texts('.felt .lost'), texts('.felt .left')]).toEqual([['c7'], ['c7']]);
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
