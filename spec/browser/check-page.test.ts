import { execFileSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { ODD_GAME, ODD_TEXT, project } from '../support/rummy.js';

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
