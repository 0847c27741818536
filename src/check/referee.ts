import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stream } from '../core/chance.js';
import type { Dealer } from '../core/dealer.js';
import { isUsageError, messageOf } from '../support/errors.js';
import { replaying, type Script, type Table } from '../core/table.js';
import { EndlessDrawing, type Trace } from '../core/trace.js';
import type { Breach, Exchange, Property, Scrutiny } from './property.js';

export interface Verdict {
  readonly table: Table;
  readonly breach?: Breach;
}

/** Plays games and holds them to a set of properties. */
export class Referee {
  constructor(
    readonly dealer: Dealer,
    readonly properties: readonly Property[],
    /** The properties that may be reported. A crash or a hang needs no watcher to be seen. */
    private readonly reported: ReadonlySet<string> = new Set(properties.map(({ name }) => name)),
  ) {}

  reports(property: string): boolean {
    return this.reported.has(property);
  }

  /** A referee for one property, with only the watchers that it needs, or with all of them. */
  judging(property: string, watchers: 'needed' | 'all' = 'needed'): Referee {
    const needed = this.properties.filter(({ name }) => name === property && name !== 'no-crash');
    return new Referee(this.dealer, watchers === 'all' ? this.properties : needed, new Set([property]));
  }

  withoutAudits(): Referee {
    const watched = this.properties.filter(({ isAudit }) => !isAudit);
    return new Referee(this.dealer, watched, this.reported);
  }

  /** Plays until the game ends, a property breaks, the script stops, or `moveLimit` moves are made. */
  judge(script: Script, moveLimit: number, scrutiny: Scrutiny, visit?: (table: Table) => void): Verdict {
    const table = this.dealer.open(script.options, script.source);
    let breach: Breach | undefined;
    try {
      breach = this.#follow(table, script, moveLimit, scrutiny, visit);
    } catch (error) {
      if (isUsageError(error)) throw error;
      breach = crashOf(error, table);
    }
    return { table, breach: breach && this.reports(breach.property) ? breach : undefined };
  }

  /** Judges a script at every position, and the same way each time unless `attempt` differs. */
  examine(script: Script, moveLimit: number, exchange?: Exchange, attempt = 0): Verdict {
    const chance = stream(0, attempt, 0);
    return this.judge(script, moveLimit, {
      dealer: this.dealer,
      chance,
      thorough: true,
      exchange,
      exercised: new Set(),
    });
  }

  replay({ trace, exchange }: { trace: Trace; exchange?: Exchange }): Verdict {
    return this.examine(replaying(trace), trace.steps.length, exchange);
  }

  #follow(
    table: Table,
    script: Script,
    moveLimit: number,
    scrutiny: Scrutiny,
    visit?: (table: Table) => void,
  ): Breach | undefined {
    const watchers = this.properties.map((property) => ({
      property: property.name,
      ...property.watch(table, scrutiny),
    }));
    table.setUp(script.deal);
    for (;;) {
      for (const { property, after } of watchers) {
        const message = after?.();
        if (message !== undefined) return { property, message, trace: table.trace };
      }
      visit?.(table);
      const step = table.moves.length > 0 && table.steps.length < moveLimit ? script.next(table) : undefined;
      if (!step) break;
      for (const { before } of watchers) before?.(step.move);
      table.play(step.move, step.chance);
    }
    for (const { property, audit } of watchers) {
      const found = audit?.();
      if (!found) continue;
      const trace = { ...table.trace, steps: table.steps.slice(0, found.moves) };
      return { property, message: found.message, trace, exchange: found.exchange };
    }
    return undefined;
  }
}

function crashOf(error: unknown, { trace }: Table): Breach {
  if (error instanceof EndlessDrawing) return { property: 'no-hang', message: error.message, trace };
  const kind = error instanceof Error ? `${error.name}: ` : '';
  return {
    property: 'no-crash',
    message: `the engine threw ${kind}${messageOf(error)}${whereThrown(error)}`,
    trace,
  };
}

/** The innermost frame with a file of its own, relative to here so that it reads the same in any checkout. */
function whereThrown(error: unknown): string {
  const stack = error instanceof Error ? (error.stack ?? '') : '';
  const [, file, line] =
    /^ +at (?:.*? \()?((?:file:|\/|[A-Z]:\\).*?)(?:\?.*)?:(\d+):\d+\)?$/m.exec(stack) ?? [];
  return file ? `\nat ${relative('.', file.startsWith('file:') ? fileURLToPath(file) : file)}:${line}` : '';
}
