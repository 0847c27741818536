import type { Writable } from 'node:stream';
import { count } from '../report/text.js';

const MOST_SHOWN = { lines: 20, characters: 10_000 };
/** A child's own warnings come the same way as what its engine logs. */
const OURS = 'cardcheck: ';

/** Shows the first lines that an engine logs, and counts the rest. Over many games they would bury the report. */
export class EngineLog {
  #lines = 0;
  #characters = 0;
  #hidden = 0;
  #endsALine = { shown: true, hidden: true };

  constructor(private readonly stderr: Writable) {}

  write(text: string): void {
    for (const line of text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
      const isWhole = line.endsWith('\n');
      if (line.startsWith(OURS)) this.stderr.write(line);
      else if (this.#lines < MOST_SHOWN.lines && this.#characters < MOST_SHOWN.characters) {
        this.stderr.write(line);
        this.#lines += Number(isWhole);
        this.#characters += line.length;
        this.#endsALine.shown = isWhole;
      } else {
        this.#hidden += Number(this.#endsALine.hidden);
        this.#endsALine.hidden = isWhole;
      }
    }
  }

  close(): void {
    if (this.#hidden === 0) return;
    const note = `${OURS}the engine logged ${count(this.#hidden, 'more line')}; replay and play show all that it logs\n`;
    this.stderr.write(this.#endsALine.shown ? note : `\n${note}`);
  }
}
