// The yardstick: an earlier release, installed in the folder that CARDCHECK_RELEASE names.
import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type * as cardcheck from 'cardcheck';

/** A built copy of the package. */
export interface Build {
  readonly name: string;
  readonly folder: string;
}

export const THIS_BUILD: Build = {
  name: 'This build',
  folder: fileURLToPath(new URL('..', import.meta.url)),
};

export function release(): Build {
  const installed = process.env.CARDCHECK_RELEASE;
  const folder = resolve(installed ?? '', 'node_modules/cardcheck');
  if (!installed || !existsSync(folder)) {
    console.error('Set CARDCHECK_RELEASE to a folder where an earlier release of cardcheck is installed.');
    process.exit(2);
  }
  const { version } = JSON.parse(readFileSync(resolve(folder, 'package.json'), 'utf8')) as {
    version: string;
  };
  return { name: `Release ${version}`, folder };
}

export const libraryOf = ({ folder }: Build) =>
  import(pathToFileURL(resolve(folder, 'dist/index.js')).href) as Promise<typeof cardcheck>;

export const commandOf = ({ folder }: Build) => resolve(folder, 'dist/cli/bin.js');
