import { ProgramFault } from './messages.js';

/** Far more than any position takes, and little enough to hold while it is parsed. */
const MAX_LINE_BYTES = 16 * 2 ** 20;

const NEWLINE = 0x0a;

/** Cuts a program's output into lines, and drops the blank ones. */
export class Lines {
  readonly #whole: string[] = [];
  #parts: Buffer[] = [];
  #bytes = 0;

  /** It keeps no hold on the chunk, whose memory may be used again. */
  add(chunk: Buffer): void {
    for (let start = 0; start < chunk.length;) {
      const newline = chunk.indexOf(NEWLINE, start);
      const part = chunk.subarray(start, newline < 0 ? undefined : newline);
      this.#bytes += part.length;
      if (this.#bytes > MAX_LINE_BYTES)
        throw new ProgramFault(`printed a line over the limit of ${MAX_LINE_BYTES / 2 ** 20} MiB`);
      if (newline < 0) this.#parts.push(Buffer.from(part));
      else this.#finish(part);
      start += part.length + 1;
    }
  }

  take(): string | undefined {
    return this.#whole.shift();
  }

  #finish(last: Buffer): void {
    const bytes = this.#parts.length === 0 ? last : Buffer.concat([...this.#parts, last]);
    // Trimming also drops a byte-order mark.
    const line = bytes.toString().trim();
    this.#parts = [];
    this.#bytes = 0;
    if (line !== '') this.#whole.push(line);
  }
}
