// A game that is an XState machine, with a delayed transition. It has one bug.
// Find it with: npx cardcheck check examples/xstate.ts
import { defineGame, hermetic } from 'cardcheck';
import { type Actor, assign, createActor, setup } from 'xstate';

const PACK = ['A', 'B', 'C', 'D'].flatMap((picture) => [`${picture}1`, `${picture}2`]);

type Context = { down: string[]; up: string[]; found: string[] };
type Flip = { type: 'flip'; at: number };

/** Memory, for one. Turn two cards up: a pair is kept, and any others go back after a second. */
const memory = setup({
  types: { context: {} as Context, events: {} as Flip, input: [] as string[] },
  actions: {
    turnUp: assign(({ context: { down, up }, event: { at } }) => ({
      down: down.toSpliced(at, 1),
      up: [...up, down[at]!],
    })),
    keep: assign(({ context: { up, found } }) => ({ found: [...found, ...up], up: [] })),
    turnDown: assign(({ context: { down, up } }) => ({ down: [...down, ...up], up: [] })),
  },
}).createMachine({
  context: ({ input }) => ({ down: input, up: [], found: [] }),
  initial: 'first',
  states: {
    first: {
      always: { guard: ({ context }) => context.found.length === PACK.length, target: 'won' },
      on: { flip: { actions: 'turnUp', target: 'second' } },
    },
    second: { on: { flip: { actions: 'turnUp', target: 'showing' } } },
    showing: {
      after: {
        1000: [
          { guard: ({ context: { up } }) => up[0]![0] === up[1]![0], actions: 'keep', target: 'first' },
          { actions: 'turnDown', target: 'second' },
        ],
      },
    },
    won: { type: 'final' },
  },
});

// While the machine is `showing` it takes no event, so hermetic lets its second pass.
export default hermetic(
  defineGame({
    name: 'memory',
    setup: (chance): Actor<typeof memory> => createActor(memory, { input: chance.shuffle(PACK) }).start(),
    moves(actor) {
      const snapshot = actor.getSnapshot();
      const flips = snapshot.context.down.map((_, at): Flip => ({ type: 'flip', at }));
      return flips.filter((flip) => snapshot.can(flip));
    },
    apply(actor, flip) {
      actor.send(flip);
      return actor;
    },
    isOver(actor) {
      // An actor keeps what its actions and guards throw, so hand that on.
      const { status, error } = actor.getSnapshot();
      if (status === 'error') throw error;
      return status === 'done';
    },
    close: (actor) => void actor.stop(),

    zones: (actor) => actor.getSnapshot().context,
  }),
);
