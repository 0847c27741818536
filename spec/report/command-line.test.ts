import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { commandLine } from '../../src/report/command-line.js';

const COMMON = [
  'a.ts',
  'my game.ts',
  "it's; (x) & y",
  'C:\\My Games\\a.ts',
  'stacks=[10,50]',
  'names=["a b"]',
  '',
];
const RARE = ['$(x) `y`', '100%', 'a="b&c"', 'dir\\', 'hi!'];

test('common words are spelt alike for every shell', () => {
  const line = String.raw`a.ts "my game.ts" "it's; (x) & y" "C:\My Games\a.ts" "stacks=[10,50]" "names=[\"a b\"]" ""`;
  expect([commandLine(COMMON, 'linux'), commandLine(COMMON, 'win32')]).toEqual([line, line]);
});

test('a POSIX shell reads every word back', () => {
  const words = [...COMMON, ...RARE];
  const echoed = execFileSync('sh', ['-c', `printf '%s\\n' ${commandLine(words, 'linux')}`], {
    encoding: 'utf8',
  });
  expect(echoed.split('\n').slice(0, -1)).toEqual(words);
});

test("rare words follow cmd.exe's rules on Windows", () => {
  expect(commandLine(RARE, 'win32')).toBe('"$(x) `y`" "100"^%"" "a=""b&c""" "dir\\\\" "hi!"');
});
