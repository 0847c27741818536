import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { makeFolder } from '../../src/support/files.js';
import { scratch } from '../support/cli.js';

test('several runs may make the same folders at once', async () => {
  const folder = scratch()('a/b/c');
  await Promise.all([makeFolder(folder), makeFolder(folder)]);
  expect(existsSync(folder)).toBe(true);
});

test('a file in the way is named', async () => {
  await expect(makeFolder(scratch({ a: '' })('a/b'))).rejects.toThrow(/EEXIST.*a'$/);
});

test('a folder that exists but takes no child is refused, and not tried for ever', () => {
  const cwd = scratch()('removed');
  mkdirSync(cwd);
  const script = `
    const { requireWritable } = await import(process.argv[1]);
    (await import('node:fs')).rmdirSync(process.cwd());
    await requireWritable('./a/b/junit.xml').catch(({ message }) => console.log(message));`;
  const built = new URL('../../dist/cli/output-files.js', import.meta.url).href;
  const { stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', script, built], {
    cwd,
    encoding: 'utf8',
    timeout: 60_000,
  });
  expect(stdout).toMatch(/^cannot write .*ENOENT/);
});
