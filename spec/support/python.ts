import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { CheckResult } from 'cardcheck';
import { cardcheck, scratch } from './cli.js';

export const PYTHON = process.env.CARDCHECK_PYTHON ?? 'python3';

/** The code block of the Python page that begins with this file's name. */
export function fromThePage(name: string) {
  return readFileSync('docs/python.md', 'utf8')
    .match(/(?<=^```python\n)[^]*?(?=^```)/gm)!
    .find((code) => code.startsWith(`# ${name}\n`))!;
}

/** A sound game of six moves. `more` is added to its end, where it may replace any member. */
export const drawing = (more = '') => `import random

def setup():
    deck = [rank + suit for suit in "HS" for rank in "AKQ"]
    random.shuffle(deck)
    return {"deck": deck, "hand": [], "burnt": []}

def moves(state):
    return ["hand", "burnt"]

def draw(state, move):
    state[move].append(state["deck"].pop())
    return state

apply = draw
is_over = lambda state: not state["deck"]
zones = lambda state: state

${more}
`;

export async function checkFile(file: string, flags = '--runs 30 --shrink-effort 0.01') {
  const { stdout, stderr } = await cardcheck([
    'check',
    [file, '--out', scratch()()],
    `--json --seed 1 ${flags}`,
  ]);
  if (stdout === '') throw new Error(stderr);
  return [JSON.parse(stdout) as CheckResult].flat()[0]!;
}

export const checkSource = (source: string, flags?: string) =>
  checkFile(scratch({ 'game.py': source })('game.py'), flags);

/** In a process of its own, whose stderr also has Python's. */
export function run(folder: string, line: string, env = {}, input = '') {
  return spawnSync(process.execPath, [resolve('dist/cli/bin.js'), ...line.split(' ')], {
    cwd: folder,
    encoding: 'utf8',
    env: { ...process.env, ...env },
    input,
  });
}
