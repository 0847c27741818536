import { createRequire } from 'node:module';
import type { Ctx, Game, State } from 'boardgame.io';
import type { Chance } from '../core/chance.js';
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

/** The parts of boardgame.io that we call, from its `internal` and `testing` subpaths. */
interface Library<G> {
  ProcessGameConfig(game: Game<G>): Game<G>;
  InitializeGame(setup: { game: Game<G>; numPlayers: number; setupData: unknown }): State<G>;
  CreateGameReducer(setup: {
    game: Game<G>;
  }): (state: State<G>, action: object) => State<G> & { transients?: { error?: { type: string } } };
  getFilterPlayerView(
    game: Game<G>,
  ): (
    player: string,
    update: { type: 'update'; args: [string, State<G>] },
  ) => { args: [string, State<unknown>] };
  MockRandom(overrides: object): NonNullable<Game['plugins']>[number];
}

const DICE = [4, 6, 8, 10, 12, 20];

/** boardgame.io's own reducer, with its random plugin fed from `Chance`. */
export class Engine<G> {
  readonly #library: Library<G>;
  readonly #game: Game<G>;
  readonly #reducer: ReturnType<Library<G>['CreateGameReducer']>;
  #chance!: Chance;

  constructor(game: Game<G>) {
    // Its subpaths are folders, which `import` refuses.
    const require = createRequire(import.meta.url);
    const library = { ...require('boardgame.io/internal'), ...require('boardgame.io/testing') } as Library<G>;
    const roll = (sides = 6, dice?: number): number | number[] =>
      dice === undefined ? 1 + this.#chance.int(sides) : range(dice).map(() => 1 + this.#chance.int(sides));
    const random = library.MockRandom({
      ...Object.fromEntries(DICE.map((sides) => [`D${sides}`, (dice?: number) => roll(sides, dice)])),
      Die: roll,
      Number: () => this.#chance.float(),
      Shuffle: (items: unknown[]) => this.#chance.shuffle(items),
    });
    this.#library = library;
    // The default seed comes from the clock, and the undo stack would grow with every move.
    this.#game = library.ProcessGameConfig({
      ...game,
      seed: 0,
      disableUndo: true,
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

  /** What the server would send this player, less the log. */
  view(state: State<G>, playerID: string): BoardgameState<unknown> & Pick<State, 'plugins'> {
    const { G, ctx, plugins } = this.#library.getFilterPlayerView(this.#game)(playerID, {
      type: 'update',
      args: ['', state],
    }).args[1];
    return { G, ctx, plugins };
  }
}
