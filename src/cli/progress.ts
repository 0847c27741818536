import type { Phase } from '../check/options.js';
import { count } from '../report/text.js';
import { clearTimeout, now, setTimeout } from '../support/clock.js';
import type { Terminal } from './terminal.js';

const LINE_EVERY_MS = 10_000;
/** A wait of more seconds than this is worth a word on how to shorten it. */
const LONG_WAIT = 600;

/** Where a command stands, and how long the rest will take. */
export class Progress {
  games = 0;
  /** The moves in the best game so far, while one is being shrunk. */
  shortest: number | undefined;
  #phase: Phase;
  #enteredAt: number;
  /** By phase, since one may be left and come back to. */
  readonly #spentMs = new Map<string, number>();

  /** A run ends after so many games or, if it has one, at its deadline. `advice` says how to shorten it. */
  constructor(
    readonly total: number | undefined,
    private readonly advice: string,
    readonly startedAt = now(),
    readonly deadline?: number,
  ) {
    this.#phase = { name: 'starting' };
    this.#enteredAt = startedAt;
  }

  enter(phase: Phase, time = now()): void {
    this.#spentMs.set(this.#phase.name, this.#spent(time));
    [this.#phase, this.#enteredAt] = [phase, time];
  }

  /** As in "exploring, 340 of 1,000 games". */
  get doing(): string {
    const { name } = this.#phase;
    if (this.total === undefined) return name;
    const games = this.deadline
      ? count(this.games, 'game')
      : `${count(this.games)} of ${count(this.total, 'game')}`;
    return name === 'shrinking'
      ? `${name} a failure, now of ${count(this.shortest ?? 0, 'move')}, after ${games}`
      : `${name}, ${games}`;
  }

  line(time = now()): string {
    const { done, deadline, name } = this.#phase;
    if (deadline) return `${this.doing}; at most ${showTime((deadline - time) / 1000)} to go`;
    const isTimed = this.deadline !== undefined && name === 'exploring';
    if (!isTimed && !done) return `${this.doing}; the time to go is not known yet`;
    const seconds = (isTimed ? this.deadline - time : (this.#spent(time) * (1 - done!)) / done!) / 1000;
    const advice = seconds > LONG_WAIT && !this.deadline && this.advice ? `; ${this.advice}` : '';
    return `${this.doing}; about ${showTime(seconds)} to go${advice}`;
  }

  #spent(time: number): number {
    return (this.#spentMs.get(this.#phase.name) ?? 0) + time - this.#enteredAt;
  }
}

function showTime(seconds: number): string {
  if (seconds < 100) return `${Math.max(1, Math.round(seconds))} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${count(Math.round(seconds / 3600))} h`;
}

/** Tells of `progress` while `work` runs: with a bar if a person is watching, and otherwise with a line now and then. */
export async function withProgress<T>(
  { stderr, signal }: Terminal,
  progress: Progress,
  work: () => Promise<T>,
): Promise<T> {
  const { startedAt, deadline, total } = progress;
  const bar = stderr.isTTY
    ? new (await import('cli-progress')).SingleBar({
        stream: stderr,
        format: '{bar} {line}',
        barsize: 20,
        barCompleteChar: '█',
        barIncompleteChar: '░',
        clearOnComplete: true,
        gracefulExit: false,
        linewrap: true,
      })
    : undefined;
  const tell = (): void => {
    const done = deadline
      ? (now() - startedAt) / (deadline - startedAt)
      : progress.games / (total ?? Infinity);
    if (bar) bar.update(Math.min(1, done), { line: progress.line() });
    else stderr.write(`cardcheck: ${progress.line()}\n`);
    timer.refresh();
  };
  const timer = setTimeout(tell, bar ? 100 : LINE_EVERY_MS);
  let interruptedWhile: string | undefined;
  const noteInterruption = (): void => void (interruptedWhile = progress.doing);
  signal.addEventListener('abort', noteInterruption);
  bar?.start(1, 0, { line: progress.doing });
  try {
    return await work();
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', noteInterruption);
    bar?.stop();
    if (interruptedWhile) stderr.write(`cardcheck: interrupted while ${interruptedWhile}\n`);
    if (bar) stderr.write(`Took ${((now() - startedAt) / 1000).toFixed(1)} s.\n`);
  }
}
