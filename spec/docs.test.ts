// @module-tag slow
// Runs the pages as a reader would: their files are written to a scratch project, and their commands typed.
import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from './support/cli.js';

const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const read = (page: string) => readFileSync(page, 'utf8');

function project() {
  const path = scratch({ 'package.json': '{ "type": "module" }' });
  mkdirSync(path('node_modules'));
  symlinkSync(resolve('.'), path('node_modules/cardcheck'));
  for (const name of ['fast-check', 'tsx'])
    symlinkSync(resolve('node_modules', name), path(`node_modules/${name}`));
  cpSync('examples', path('examples'), { recursive: true });
  return path;
}

test.each(PAGES.filter((page) => /^```(ts|console)$/m.test(read(page))))('%s does what it shows', (page) => {
  const path = project();
  const node = (...args: string[]) => spawnSync(process.execPath, args, { cwd: path(), encoding: 'utf8' });
  for (const [, language, first, rest] of read(page).matchAll(
    /^```(ts|console|json(?=\n\/\/))\n(.*)\n([^]*?)^```/gm,
  )) {
    if (language === 'console') {
      const { stdout } = node(
        resolve('dist/cli/bin.js'),
        ...first!.replace('$ npx cardcheck ', '').split(' '),
      );
      // A line of "…" stands for output that the page leaves out.
      for (const part of rest!.split(/^…\n/m)) expect(stdout).toContain(part);
      continue;
    }
    const name = first!.replace('// ', '');
    writeFileSync(path(name), rest!);
    if (name.endsWith('.test.ts')) expect(node('--import', 'tsx', name)).toMatchObject({ status: 0 });
  }
});

test.each(PAGES)('the links of %s lead somewhere', (page) => {
  const links = [...read(page).matchAll(/\]\((?!https:)([^)#]+)(?:#([^)]+))?\)/g)];
  const isBroken = ([, file, anchor]: string[]) => {
    const target = join(dirname(page), file!);
    return (
      !existsSync(target) ||
      (anchor &&
        !new RegExp(`^#+ ${anchor.replaceAll('-', ' ').split('').join('\\W?')}$`, 'im').test(read(target)))
    );
  };
  expect(links.filter(isBroken).map(([link]) => link)).toEqual([]);
});
