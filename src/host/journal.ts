import { readSync, writeSync } from 'node:fs';
import type { Journal, Whereabouts } from '../engine/host.js';
import type { Outcome, Step, Trace } from '../engine/trace.js';
import type { Json } from '../support/json.js';

/** A pipe of its own, written without buffering, so that the last line outlives the process. */
export const JOURNAL_FD = 4;

/** A line of JSON each. */
type Entry =
  | ['start']
  | ['mark', Json]
  | ['game', Trace]
  | ['step', Step]
  | ['draw', Outcome]
  | ['bot', string | null]
  | ['input']
  | ['hang']
  | ['death', string];

export function writeEntry(...entry: Entry): void {
  writeSync(JOURNAL_FD, `${JSON.stringify(entry)}\n`);
}

/** Asks the command for a typed line, and waits. It goes by this pipe since the engine's call cannot wait for a message. */
export function readTypedLine(): string | null {
  writeEntry('input');
  const bytes: number[] = [];
  for (const byte = Buffer.alloc(1); readSync(JOURNAL_FD, byte) > 0 && byte[0] !== 0x0a;)
    bytes.push(byte[0]!);
  return JSON.parse(Buffer.from(bytes).toString() || 'null') as string | null;
}

/** The child's end. */
export class JournalWriter implements Journal {
  #game: Trace | undefined;
  #steps = 0;
  #bot: string | undefined;

  constructor() {
    writeEntry('start');
  }

  mark(unit: Json): void {
    writeEntry('mark', unit);
  }

  step(game: Trace): void {
    const { options, deal, steps } = game;
    if (game === this.#game && steps.length === this.#steps + 1) writeEntry('step', steps.at(-1)!);
    else writeEntry('game', { options, deal, steps });
    this.#game = game;
    this.#steps = steps.length;
  }

  draw(outcome: Outcome): void {
    writeEntry('draw', outcome);
  }

  call(bot: string | undefined): void {
    if (bot !== this.#bot) writeEntry('bot', bot ?? null);
    this.#bot = bot;
  }
}

/** The command's end. */
export class JournalReader {
  where: Whereabouts = {};
  hasHung = false;

  /** `onDeath` is told how the engine ended, if that was in a process other than the child. */
  constructor(
    private readonly onDeath: (death: string) => void,
    private readonly onInput: () => unknown,
  ) {}

  read(line: string): void {
    // A line is cut short if the process is killed as it writes.
    const entry = parseEntry(line);
    const { where } = this;
    const { deal, steps } = where.trace ?? { deal: [], steps: [] };
    if (entry?.[0] === 'start') this.where = {};
    if (entry?.[0] === 'mark') where.unit = entry[1];
    if (entry?.[0] === 'game') where.trace = entry[1];
    if (entry?.[0] === 'step') (steps as Step[]).push(entry[1]);
    if (entry?.[0] === 'draw') ((steps.at(-1)?.chance ?? deal) as Outcome[]).push(entry[1]);
    if (entry?.[0] === 'bot') where.bot = entry[1] ?? undefined;
    if (entry?.[0] === 'input') this.onInput();
    if (entry?.[0] === 'hang') this.hasHung = true;
    if (entry?.[0] === 'death') this.onDeath(entry[1]);
  }
}

function parseEntry(line: string): Entry | undefined {
  try {
    return JSON.parse(line) as Entry;
  } catch {
    return undefined;
  }
}
