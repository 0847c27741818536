import { createRequire } from 'node:module';
import type { Ctx, Game, LogEntry, State } from 'boardgame.io';
import { type Chance, stream } from '../support/chance.js';
import { show, UsageError } from '../support/errors.js';
import { isRecord } from '../support/json.js';
import { range } from '../support/lists.js';

/** A move or an event, as `ai.enumerate` lists them. */
export type BoardgameMove =
  | { readonly move: string; readonly args: readonly unknown[] }
  | { readonly event: string; readonly args: readonly unknown[] };

/** What the members that you add are handed. */
export interface BoardgameState<G> {
  readonly G: G;
  readonly ctx: Ctx;
}

/** All that the server sends one seat, but for the state in which the match began. */
export type BoardgameView = State<unknown> & { readonly log: readonly LogEntry[] };

/** The log, newest entries first. Positions share it, so that a move does not copy it. */
export interface History {
  readonly entries: readonly LogEntry[];
  readonly earlier: History | undefined;
}

/** The parts of boardgame.io that we call, from its `internal` and `testing` subpaths. */
interface Library<G> {
  ProcessGameConfig(game: Game<G>): Game<G> & { moveNames: string[]; flow: { eventNames: string[] } };
  InitializeGame(setup: { game: Game<G>; numPlayers: number; setupData: unknown }): State<G>;
  CreateGameReducer(setup: {
    game: Game<G>;
  }): (state: State<G>, action: object) => State<G> & { transients?: { error?: { type: string } } };
  getFilterPlayerView(
    game: Game<G>,
  ): (
    player: string,
    update: { type: 'update'; args: [string, State<G>] },
  ) => { args: [string, State<unknown>, LogEntry[]] };
  MockRandom(overrides: object): NonNullable<Game['plugins']>[number];
}

/** Loaded on import, so that a version that is too old is named at once. package.json allows any. */
const LIBRARY = loadLibrary();

function loadLibrary(): unknown {
  // Its subpaths are folders, which `import` refuses.
  const require = createRequire(import.meta.url);
  const has = (path: string): boolean => {
    try {
      return Boolean(require.resolve(`boardgame.io/${path}`));
    } catch {
      return false;
    }
  };
  if (has('testing')) return { ...require('boardgame.io/internal'), ...require('boardgame.io/testing') };
  const found = has('package.json') && (require('boardgame.io/package.json') as { version: string }).version;
  throw new UsageError(
    `cardcheck/boardgame.io needs boardgame.io 0.49.10 or later, and this project has ${found || 'none'}`,
  );
}

const DICE = [4, 6, 8, 10, 12, 20];

/** boardgame.io's own reducer, with its random plugin fed from `Chance`. */
export class Engine<G> {
  readonly #library: Library<G>;
  readonly #game: ReturnType<Library<G>['ProcessGameConfig']>;
  readonly #reducer: ReturnType<Library<G>['CreateGameReducer']>;
  #chance!: Chance;

  constructor(game: Game<G>) {
    const library = LIBRARY as Library<G>;
    const roll = (sides = 6, dice?: number): number | number[] =>
      dice === undefined ? 1 + this.#chance.int(sides) : range(dice).map(() => 1 + this.#chance.int(sides));
    const random = library.MockRandom({
      ...Object.fromEntries(DICE.map((sides) => [`D${sides}`, (dice?: number) => roll(sides, dice)])),
      Die: roll,
      Number: () => this.#chance.float(),
      Shuffle: (items: unknown[]) => this.#chance.shuffle(items),
    });
    this.#library = library;
    // The default seed comes from the clock.
    this.#game = library.ProcessGameConfig({
      ...game,
      seed: 0,
      plugins: [...(game.plugins ?? []), random],
    });
    this.#reducer = library.CreateGameReducer({ game: this.#game });
  }

  start(numPlayers: number, setupData: unknown, chance: Chance): State<G> {
    this.#chance = chance;
    return this.#library.InitializeGame({ game: this.#game, numPlayers, setupData });
  }

  /** The reducer does not throw on `INVALID_MOVE` and the like: it logs, and flags the old state. */
  reduce(
    state: State<G>,
    playerID: string,
    move: BoardgameMove,
    chance: Chance,
  ): { state: State<G>; refusal?: string } {
    this.#chance = chance;
    const [type, name] = 'move' in move ? ['MAKE_MOVE', move.move] : ['GAME_EVENT', move.event];
    const log = console.error;
    console.error = (...words: unknown[]): void => (words[0] === 'ERROR:' ? undefined : log(...words));
    try {
      const next = this.#reducer(state, { type, payload: { type: name, args: move.args, playerID } });
      return { state: next, refusal: next.transients?.error?.type };
    } finally {
      console.error = log;
    }
  }

  /** Whether the game would refuse a move. A move that throws is not refused: playing it shows the crash. */
  refuses(state: State<G>, playerID: string, move: BoardgameMove): boolean {
    // Moves get a draft of `G`, but a plugin may change its data in place.
    const plugins = Object.entries(state.plugins).map(([name, { data }]) => [name, { data: copyOf(data) }]);
    const trial = { ...state, plugins: Object.fromEntries(plugins) as State['plugins'] };
    try {
      return this.reduce(trial, playerID, move, stream(0, 0, 0)).refusal !== undefined;
    } catch {
      return false;
    }
  }

  /** Says so if the game has no move or event of this name. The reducer takes an unknown event, and does nothing. */
  misspelling(move: BoardgameMove): string | undefined {
    const [kind, name, known] =
      'move' in move
        ? ['move', move.move, this.#game.moveNames]
        : ['event', move.event, this.#game.flow.eventNames];
    return known.includes(name)
      ? undefined
      : `the game has no ${kind} ${show(name)}; known: ${known.join(', ')}`;
  }

  /** What the server would send this player, through its own filter. */
  view(state: State<G>, history: History | undefined, playerID: string): BoardgameView {
    const filter = (sent: State<G>): [string, State<unknown>, LogEntry[]] =>
      this.#library.getFilterPlayerView(this.#game)(playerID, { type: 'update', args: ['', sent] }).args;
    const { G, ctx, plugins, _undo, _redo, _stateID } = state;
    const sent = { G, ctx, plugins, _undo, _redo, _stateID };
    let log: LogEntry[] | undefined;
    return {
      ...filter(sent)[1],
      // Made on demand, since it grows with the game and few bots read it.
      get log() {
        return (log ??= filter({ ...sent, deltalog: entriesOf(history) })[2]);
      },
    };
  }
}

function entriesOf(history: History | undefined): LogEntry[] {
  const newestFirst = [];
  for (let link = history; link; link = link.earlier) newestFirst.push(link.entries);
  return newestFirst.reverse().flat();
}

/** Unlike `structuredClone`, it keeps classes and functions, which a plugin's data may hold. */
function copyOf(data: unknown): unknown {
  if (Array.isArray(data)) return data.map(copyOf);
  if (data instanceof Map || data instanceof Set || data instanceof Date) return structuredClone(data);
  if (!isRecord(data)) return data;
  const fields = Object.entries(data).map(([key, field]) => [key, copyOf(field)]);
  return Object.assign(Object.create(Reflect.getPrototypeOf(data)) as object, Object.fromEntries(fields));
}
