import { TAKES_NO_CHEATS } from '../engine/adapter-hooks.js';
import type { AsyncGameDefinition, Definition, Settings } from '../engine/definition.js';
import type { Chance } from '../support/chance.js';
import { show, UsageError } from '../support/errors.js';
import { isRecord } from '../support/json.js';
import { aroundLooking, membersOf } from './members.js';
import { Patience, RunningLoop } from './running-loop.js';

/** The members that a loop has no use for, and why. */
const MISPLACED = {
  setup: `'create' builds the game`,
  moves: 'ask(seat, moves) lists them',
  apply: 'a move is the answer to ask()',
  isOver: `the game is over when 'run' resolves`,
  seat: 'ask(seat, moves) names it',
  isRefusal: 'a loop that refuses a move should ask again',
  illegalMoves: 'ask() answers only with a move that it was offered',
  copies: 'a running loop cannot be copied',
  undo: 'a running loop cannot be turned back',
  playOut: 'every game is played through ask()',
} as const;

/** An engine that runs its own game, and awaits its players. The other members are handed what `create` gave. */
interface Loop<State, Move, Card, View, Options> extends Omit<
  AsyncGameDefinition<State, Move, Card, View, Options>,
  keyof typeof MISPLACED
> {
  /** Builds the engine, with players that call `await ask(seat, moves)`. Several may be asked at once. */
  create(
    chance: Chance,
    options: Options,
    ask: <Offered extends Move>(seat: number, moves: readonly Offered[]) => Promise<Offered>,
  ): State | Promise<State>;
  /** Plays the game, and resolves when it is over. */
  run(state: State): PromiseLike<unknown>;
}

/** Makes a definition from an engine that has its own loop. The loop's clock and timers are its game's own. */
export function fromLoop<
  State extends object,
  Move = unknown,
  Card = unknown,
  View = unknown,
  Options = Settings,
>(loop: Loop<State, Move, Card, View, Options>): AsyncGameDefinition<State, Move, Card, View, Options>;
export function fromLoop(given: Loop<object, unknown, unknown, unknown, Settings>): Definition {
  const members = membersOf(requireLoop(given));
  const loops = new WeakMap<object, RunningLoop>();
  const patience = new Patience();
  const loopOf = (state: unknown): RunningLoop => loops.get(state as object)!;

  return {
    ...({ ...members, [TAKES_NO_CHEATS]: true } as Pick<Definition, 'name'>),
    ...aroundLooking(members, (state, call) => loopOf(state).enter(call)),
    async setup(chance, options) {
      const loop = new RunningLoop(chance, patience);
      let state: object | undefined;
      try {
        const created = await loop.create(() => members.create(loop.chance, options, loop.ask as never));
        state = requireNew(created, loops);
        loops.set(state, loop);
        await loop.start(() => members.run(created));
        return state;
      } catch (error) {
        // The driver closes only a game that was set up. The first error is the one to report.
        await loop.abandon(() => state && members.close?.(state)).catch(() => {});
        throw error;
      }
    },
    moves: (state) => loopOf(state).offer?.moves ?? [],
    async apply(state, move, chance) {
      await loopOf(state).answer(move, chance);
      return state;
    },
    isOver: (state) => loopOf(state).isOver,
    seat: (state) => loopOf(state).offer?.seat ?? 0,
    close: (state) => loopOf(state).abandon(() => members.close?.(state as object)),
  };
}

function requireLoop<Given>(loop: Given): Given {
  if (!isRecord(loop)) throw new UsageError(`fromLoop takes { name, create, run }, not ${show(loop)}`);
  for (const member of ['create', 'run']) {
    if (typeof loop[member] === 'function') continue;
    throw new UsageError(
      `fromLoop needs the functions create(chance, options, ask) and run(state), but '${member}' is ${show(loop[member])}`,
    );
  }
  for (const [member, reason] of Object.entries(MISPLACED)) {
    if (loop[member] !== undefined)
      throw new UsageError(`fromLoop takes no '${member}', since ${reason}; remove it`);
  }
  return loop;
}

function requireNew(state: unknown, loops: WeakMap<object, RunningLoop>): object {
  if (typeof state !== 'object' || state === null) {
    throw new UsageError(`'create' must return the engine, or an object that holds it, not ${show(state)}`);
  }
  if (loops.get(state)?.isAbandoned === false) {
    throw new UsageError(
      `'create' returned the object of a game that is still going; build a new one each time`,
    );
  }
  return state;
}
