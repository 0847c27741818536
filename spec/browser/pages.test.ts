import { execFileSync, spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { launch } from 'puppeteer-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { scratch } from '../support/cli.js';
import { ODD_GAME, ODD_TEXT, project } from '../support/rummy.js';

/** Its zones grow and shrink, and the ninth move loses a card. */
const LONG_GAME = `export default {
  name: 'long',
  setup: (chance) => ({ deck: chance.shuffle(Array.from({ length: 30 }, (_, at) => (at % 3 ? 'Supermarine Spitfire ' : '赤') + at)), hand: [], pile: [] }),
  moves: () => ['draw'],
  apply(state) {
    state.hand.push(...state.deck.splice(0, 2));
    if (state.hand.length > 5) state.pile.push(...state.hand.splice(0).slice(state.deck.length > 12 ? 0 : 1));
    return state;
  },
  isOver: ({ deck }) => deck.length === 0,
  zones: (state) => state,
  scores: ({ pile }) => [pile.length],
};`;

let browser: Browser;
beforeAll(async () => {
  browser = await chromium.launch({
    executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
  });
});
afterAll(() => browser.close());

/** Checks a game and opens its page from the file, offline. The test fails if the page asks for more, or errs. */
async function open(
  words: string,
  { files, fault = '', width = 1000 }: { files?: Record<string, string>; fault?: string; width?: number },
) {
  const { path, check } = project(files);
  check(`${words} --runs 100 --html page.html`, { FAULT: fault });
  const url = pathToFileURL(path('page.html')).href;
  const page = await browser.newPage({ offline: true, viewport: { width, height: 800 } });
  const troubles: string[] = [];
  page.on('request', (request) => {
    if (request.url() !== url) troubles.push(request.url());
  });
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('console', (message) => troubles.push(message.text()));
  onTestFinished(() => expect(troubles).toEqual([]));
  await page.goto(url);
  const texts = (selector: string) => page.locator(selector).allTextContents();
  const isTooWide = async () =>
    (await page.evaluate('document.documentElement.scrollWidth > innerWidth')) as boolean;
  return { page, texts, isTooWide };
}

test('the keyboard steps through a failure, and the cards are marked', async () => {
  const { page, texts } = await open('rummy.ts', { fault: 'lose' });
  expect(await texts('h1, output')).toEqual(['✗ rummy: 1 failure', 'The deal']);
  expect([await texts('.felt .matters'), await texts('.felt .moved')]).toEqual([['5H'], []]);
  const kept = (await texts('.zone:first-child .card')).at(-1);

  await page.keyboard.press('ArrowRight');
  expect(await texts('output')).toEqual(['Move 1 of 2 · keep']);
  expect([await texts('.zone:nth-child(2) .moved'), await texts('.zone:first-child .left')]).toEqual([
    [kept],
    [kept],
  ]);
  expect(await page.getByText('it fails here').isVisible()).toBe(false);

  for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  expect([await texts('.felt .left'), await texts('.felt .moved')]).toEqual([['5H'], []]);
  expect(await page.getByText('it fails here').isVisible()).toBe(true);

  await page.keyboard.press('Home');
  expect(await texts('output, [aria-current]')).toEqual(['The deal', 'The deal']);
});

test('Firefox steps through a failure too', async () => {
  const { path, check } = project();
  check('rummy.ts --runs 100 --html page.html', { FAULT: 'lose' });
  const executablePath = execFileSync('which', ['firefox'], { encoding: 'utf8' }).trim();
  // Playwright drives only its own build of Firefox.
  const other = await launch({ browser: 'firefox', executablePath });
  onTestFinished(() => other.close());
  const page = await other.newPage();
  await page.goto(pathToFileURL(path('page.html')).href);
  for (const key of ['ArrowRight', 'ArrowRight'] as const) await page.keyboard.press(key);
  expect(await page.$$eval('output, .felt .lost', (all) => all.map((each) => each.textContent))).toEqual([
    'Move 2 of 2 · drop',
    '5H',
  ]);
});

test('on a phone, each failure has its own table, beside the evidence and the coverage', async () => {
  const { page, texts, isTooWide } = await open('rummy.ts --keep-going --coverage', {
    fault: 'lose throw',
    width: 320,
  });
  await page.getByRole('button', { name: 'Next' }).last().click();
  expect(await texts('output')).toEqual(['The deal', expect.stringContaining('Move 1')]);
  expect(await page.getByRole('row', { name: /^no-dead-end held [\d,]+$/ }).count()).toBe(1);
  expect(await page.getByRole('row', { name: /^Deck\.cut ← 0 0\/1 0\/0$/ }).count()).toBe(1);
  expect(await isTooWide()).toBe(false);
});

test('names are only text', async () => {
  const { page, texts, isTooWide } = await open('odd.mjs', { files: { 'odd.mjs': ODD_GAME }, width: 320 });
  for (const selector of ['h1', '.zone h3', '.felt .card', '.moves li:last-child'])
    expect((await texts(selector))[0]).toContain(ODD_TEXT);
  expect([await page.locator('img').count(), await isTooWide()]).toEqual([0, false]);
});

test('the arrows step the failure that is on the screen, though another has the focus', async () => {
  const { page, texts } = await open('rummy.ts --keep-going', { fault: 'lose throw', width: 375 });
  await page.setViewportSize({ width: 375, height: 400 });
  await page.getByRole('button', { name: 'Deal' }).first().click();
  await page.evaluate("[...document.querySelectorAll('.viewer')].at(-1).scrollIntoView()");
  await page.keyboard.press('ArrowRight');
  expect(await texts('output')).toEqual(['The deal', expect.stringContaining('Move 1')]);
});

test("a click on one failure's moves gives it the arrow keys, though another fills more of the screen", async () => {
  const { page, texts } = await open('rummy.ts --keep-going', { fault: 'lose throw' });
  await page.setViewportSize({ width: 1000, height: 2000 });
  for (const at of [0, 1]) {
    await page.locator('.moves').nth(at).getByText('The deal').click();
    await page.keyboard.press('ArrowRight');
    expect((await texts('output'))[at]).toContain('Move 1');
  }
});

test('on a phone, the buttons stay in sight of the last card on a long table', async () => {
  const { page } = await open('long.mjs', { files: { 'long.mjs': LONG_GAME }, width: 375 });
  await page.setViewportSize({ width: 375, height: 600 });
  await page.evaluate("document.querySelector('.legend').scrollIntoView(false)");
  const { y } = (await page.getByRole('button', { name: 'Next' }).boundingBox())!;
  expect([y >= 0, y < 600]).toEqual([true, true]);
});

test.each([375, 1000])('zones keep their places from step to step, at %i px', async (width) => {
  const { page } = await open('long.mjs', { files: { 'long.mjs': LONG_GAME }, width });
  const places = new Set<unknown>();
  for (let step = 0; step <= 9; step++) {
    places.add(
      await page.evaluate(
        `[...document.querySelectorAll('.zone')].map((zone) => [zone.offsetLeft, zone.offsetTop - zone.parentNode.offsetTop]).join()`,
      ),
    );
    await page.getByRole('button', { name: 'Next' }).click();
  }
  expect(places.size).toBe(1);
});

const TABLE = `export default {
  name: 'とても長い名前のカードゲーム', options: { players: [12, 6], '規則の名前': ['標準', 'a-very-long-value-that-goes-on-and-on-and-on'] },
  setup: (chance, { players }) => Array.from({ length: players }, (_, seat) => chance.int(100 + seat * 5) * 1000),
  moves: () => [0], apply: (state) => Object.freeze(state), isOver: Object.isFrozen, seat: () => 0, scores: (state) => state,
  winners: (state) => state.flatMap((score, seat) => (score === Math.max(...state) ? [seat] : [])),
  measures: { '最初の席の得点 and a long name besides': (state) => state[0], share: (state) => state[1] / 1e9 },
  bots: { '非常に長い名前を持つ賢いボット': () => () => 0, a_bot_with_a_very_long_name_and_no_spaces_in_it: () => () => 0 },
};`;

/** The texts that are under 11 px, run off the page, or lie over one another. */
const FAULTS = `(() => {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const [faults, boxes] = [[], []];
  for (let node; (node = walker.nextNode()); ) {
    const parent = node.parentElement;
    if (!node.data.trim() || !parent.checkVisibility()) continue;
    if (parseFloat(getComputedStyle(parent).fontSize) < 11) faults.push('small: ' + node.data);
    const range = document.createRange();
    range.selectNode(node);
    const list = parent.closest('.moves')?.getBoundingClientRect();
    for (const box of range.getClientRects()) {
      if (list && (box.top < list.top || box.bottom > list.bottom)) continue;
      if (box.left < 0 || box.right > document.documentElement.clientWidth) faults.push('cut: ' + node.data);
      const under = boxes.find(([other, own]) => own !== node && Math.min(box.right, other.right) - Math.max(box.left, other.left) > 1 && Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top) > 2);
      if (under) faults.push('overlaps: ' + node.data + ' / ' + under[1].data);
      boxes.push([box, node]);
    }
  }
  return boxes.length < 20 ? ['empty'] : faults;
})()`;

test.each([
  'simulate table.mjs --games 300',
  'simulate table.mjs --games 3000',
  'simulate table.mjs --games 3000 --sweep players=6,12',
  'simulate table.mjs --games 300 --option players=6 --sweep 規則の名前=標準,a-very-long-value-that-goes-on-and-on-and-on',
  'compare table.mjs --games 300 --bots 非常に長い名前を持つ賢いボット,a_bot_with_a_very_long_name_and_no_spaces_in_it,random',
  'check long.mjs golf --runs 20 --coverage',
])('the page of "%s" can be read at both widths and in both schemes', async (words) => {
  const path = scratch({ 'table.mjs': TABLE, 'long.mjs': LONG_GAME });
  spawnSync(
    process.execPath,
    [resolve('dist/cli/bin.js'), ...`${words} --seed 1 --html page.html`.split(' ')],
    { cwd: path() },
  );
  const backgrounds = new Set<unknown>();
  for (const width of [375, 1000]) {
    for (const colorScheme of ['light', 'dark'] as const) {
      const page = await browser.newPage({ offline: true, colorScheme, viewport: { width, height: 800 } });
      await page.goto(pathToFileURL(path('page.html')).href);
      expect(await page.evaluate(FAULTS)).toEqual([]);
      backgrounds.add(await page.evaluate('getComputedStyle(document.body).backgroundColor'));
      await page.close();
    }
  }
  expect(backgrounds.size).toBe(2);
});
