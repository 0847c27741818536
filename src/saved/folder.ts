import { existsSync, readdirSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../support/errors.js';
import { readText, shortHash, slug, writeText } from '../support/files.js';
import { isRecord, parseJson } from '../support/json.js';
import type { SavedGame } from './counterexample-file.js';

/** Its schemas take a while to load, and most runs have no file. */
const format = (): Promise<typeof import('./counterexample-file.js')> => import('./counterexample-file.js');

/** An unfinished game is no counterexample, so it is kept apart, and each check replaces it. */
const UNFINISHED = 'unfinished';

/** The counterexamples of one game in a folder, which other games may share. */
export class Folder {
  /** The files that were there before this run. */
  readonly #old = new Set<string>();

  constructor(
    private readonly path: string,
    private readonly game: string,
    private readonly siblings: readonly string[],
    private readonly warn: (warning: string) => void,
  ) {}

  /** By file name. A damaged file that is named as this game's is an error; any other is only named. */
  async read(): Promise<Map<string, SavedGame>> {
    const saved = new Map<string, SavedGame>();
    for (const name of await this.#names()) {
      const file = join(this.path, name);
      try {
        const savedGame = (await format()).readSavedGame(file);
        const { game } = savedGame;
        this.#old.add(file);
        if (game === this.game) saved.set(file, savedGame);
        else if (!this.siblings.includes(game))
          this.warn(`${file} was not replayed: it is a game of ${game}, not of ${this.game}`);
      } catch (error) {
        if (name.startsWith(`${slug(this.game)}-`)) throw error;
        this.warn(`not replayed: ${messageOf(error)}`);
      }
    }
    return saved;
  }

  /** Returns the file, or null with a warning: a failure must be reported even if it cannot be kept. */
  async save(saved: SavedGame): Promise<string | null> {
    const { options, deal, steps } = saved.trace;
    const { game } = this;
    const played = JSON.stringify([game, options, deal, steps.map(({ move, chance }) => [move, chance])]);
    const name =
      saved.loop === undefined
        ? `${slug(game)}-${slug(saved.property)}-${shortHash(played)}`
        : join(UNFINISHED, slug(game) === game ? game : `${slug(game)}-${shortHash(game)}`);
    const ignoreFile = join(this.path, UNFINISHED, '.gitignore');
    const file = join(this.path, `${name}.json`);
    try {
      await writeText(file, (await format()).savedGameText(saved));
      if (saved.loop !== undefined && !existsSync(ignoreFile)) await writeText(ignoreFile, '*\n');
      return file;
    } catch (error) {
      this.warn(`a game could not be saved in ${this.path}: ${messageOf(error)}`);
      return null;
    }
  }

  /** Removes a file of this run's that a better one has replaced. */
  async discard(file: string): Promise<void> {
    if (!this.#old.has(file)) await rm(file, { force: true });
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

/** The file that holds a game's playthroughs, whatever it is called, or else the one to write them to. */
export function playthroughsPath(folder: string, game: string): string {
  const usual = join(folder, `${slug(game)}.json`);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
  const paths = [usual, ...names.sort().map((name) => join(folder, name))];
  const own = paths.find((path) => gameRecordedIn(path) === game);
  if (own) return own;
  // A file of another game is there by mistake, unless that game's name gave it the same one.
  const other = gameRecordedIn(usual);
  const isTaken = typeof other === 'string' && (slug(other) === slug(game) || /\P{ASCII}/u.test(other));
  return isTaken ? join(folder, `${slug(game)}-${shortHash(game)}.json`) : usual;
}

/** Undefined if it is no file of playthroughs. One at the usual path is then refused when it is read in full. */
function gameRecordedIn(path: string): unknown {
  try {
    const data = parseJson(readText(path), String);
    return isRecord(data) && data.format === 'cardcheck-playthroughs' ? data.game : undefined;
  } catch {
    return undefined;
  }
}
