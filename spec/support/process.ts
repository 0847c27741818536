import { resolve } from 'node:path';
import type { ProcessOptions } from 'cardcheck';

/** The game of the protocol page, with a fault if one is named. */
export const highCard = (...args: string[]): ProcessOptions => ({
  command: process.execPath,
  args: [resolve('spec/fixtures/process/high-card.mjs'), ...args],
});
