import { createHash } from 'node:crypto';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../support/errors.js';
import { writeText } from '../../support/files.js';
import { isRecord } from '../../support/json.js';
import { type Counterexample, counterexampleText, readCounterexample } from './counterexample.js';

const MAX_SLUG = 40;

/** The counterexamples of one game in a folder, which other games may share. */
export class Folder {
  constructor(
    private readonly path: string,
    private readonly game: string,
    private readonly warn: (warning: string) => void,
  ) {}

  /** By file name. A damaged file that is named as this game's is an error; any other is only named. */
  async read(): Promise<Map<string, Counterexample>> {
    const saved = new Map<string, Counterexample>();
    for (const name of await this.#names()) {
      const file = join(this.path, name);
      try {
        const counterexample = await readCounterexample(file);
        if (counterexample.game === this.game) saved.set(file, counterexample);
      } catch (error) {
        if (name.startsWith(`${slug(this.game)}-`)) throw error;
        this.warn(`not replayed: ${messageOf(error)}`);
      }
    }
    return saved;
  }

  /** Returns the file, or null with a warning: a failure must be reported even if it cannot be kept. */
  async save(counterexample: Counterexample): Promise<string | null> {
    const hash = createHash('sha256').update(JSON.stringify(counterexample.trace)).digest('hex').slice(0, 8);
    const file = join(this.path, `${slug(this.game)}-${slug(counterexample.property)}-${hash}.json`);
    try {
      await writeText(file, counterexampleText(counterexample));
      return file;
    } catch (error) {
      this.warn(`the counterexample could not be saved in ${this.path}: ${messageOf(error)}`);
      return null;
    }
  }

  async #names(): Promise<string[]> {
    try {
      return (await readdir(this.path)).filter((name) => /\.json$/i.test(name)).sort();
    } catch (error) {
      if (!isRecord(error) || error.code !== 'ENOENT')
        this.warn(`cannot read ${this.path}: ${messageOf(error)}`);
      return [];
    }
  }
}

/** Letters and digits only, so that no name can steer a file out of its folder. */
function slug(name: string): string {
  const words = name.toLowerCase().match(/[a-z\d]+/g) ?? ['game'];
  return words.join('-').slice(0, MAX_SLUG);
}
