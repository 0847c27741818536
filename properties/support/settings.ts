import * as fc from 'fast-check';

function wholeNumber(name: string, otherwise: number): number {
  const value = Number(process.env[name] || otherwise);
  if (!Number.isSafeInteger(value))
    throw new Error(`${name} must be a whole number, not ${process.env[name]}`);
  return value;
}

export const SEED = wholeNumber('CARDCHECK_SEED', 1);

/** So many runs, or more if a longer run was asked for. */
export const runs = (count: number) => count * Math.max(1, wholeNumber('CARDCHECK_SCALE', 1));

fc.configureGlobal({ seed: SEED, numRuns: runs(100) });
