import type { Chance } from '../../core/chance.js';
import { UsageError } from '../../support/errors.js';
import { isRecord } from '../../support/json.js';
import type { Program, Request, Run } from './program.js';

/** The driver asks for these at every position. */
const ALWAYS_WANTED = ['isOver', 'moves'];

/** What the games of one program share. */
export interface Session {
  readonly program: Program;
  /** How many states have been numbered. */
  states: number;
  /** The numbers of closed states. Using one again lets the program drop its state, and costs no call. */
  readonly spare: number[];
  /** What the last step of any game wanted, which is the best guess for a new game. */
  habits: readonly string[];
}

/**
 * A game that lives in the program. A round trip costs more than most members do, so each step asks for a
 * snapshot of the members that were looked at in both of the last two positions.
 */
export class RemoteState {
  readonly #session: Session;
  readonly #run: Run;
  readonly #number: number;
  readonly #chance: Chance;
  /** What members have given in this position. */
  #known: Record<string, unknown> = {};
  #asked = new Set<string>();
  #askedBefore: ReadonlySet<string> | undefined;
  #postconditions = new Set<string>();
  #isClosed = false;

  constructor(session: Session, chance: Chance, run = session.program.running()) {
    this.#session = session;
    this.#run = run;
    this.#number = session.spare.pop() ?? ++session.states;
    this.#chance = chance;
  }

  setUp(options: unknown): this {
    return this.#step({ call: 'setup', options }, this.#session.habits, this.#chance);
  }

  apply(move: unknown, chance: Chance): this {
    const { moves } = this.#known;
    const at = Array.isArray(moves) ? moves.indexOf(move) : -1;
    const habits = [...this.#asked].filter((member) => this.#askedBefore?.has(member) ?? true);
    const wanted = [...habits, ...this.#postconditions];
    this.#postconditions.clear();
    try {
      this.#step({ call: 'apply', move, index: at < 0 ? undefined : at }, wanted, chance);
    } catch (error) {
      // A refusal should change nothing, but whether it does is one of the things to check.
      this.#known = {};
      throw error;
    }
    this.#session.habits = habits;
    this.#askedBefore = this.#asked;
    this.#asked = new Set();
    return this;
  }

  undo(): this {
    this.#known = {};
    return this.#step({ call: 'undo' }, [], this.#chance);
  }

  copy(member: string, chance: Chance): RemoteState {
    const copy = new RemoteState(this.#session, chance, this.#run);
    this.#call({ call: member, copy: copy.#number }, chance);
    return copy;
  }

  /** Has the program get ready, before the next move, to judge that move. */
  prepare(postcondition: string): void {
    this.#postconditions.add(postcondition);
  }

  /** What a member that takes only the state gives. It may come with the snapshots from now on. */
  look(member: string): unknown {
    this.#asked.add(member);
    return this.recall(member);
  }

  recall(member: string): unknown {
    if (!Object.hasOwn(this.#known, member)) this.#known[member] = this.ask(member);
    return this.#known[member] ?? undefined;
  }

  /** A snapshot can hold the view of the seat that moves. It is handed out once, since a bot may change it. */
  view(seat: number): unknown {
    const { view, seat: mover } = this.#known;
    if (seat !== mover) return this.ask('view', seat);
    this.#asked.add('view');
    this.#known.view = undefined;
    return view === undefined ? this.ask('view', seat) : view;
  }

  ask(member: string, seat?: number): unknown {
    return this.#call({ call: member, seat }, this.#chance);
  }

  close(): void {
    const { program, spare } = this.#session;
    if (this.#isClosed) return;
    try {
      if (program.hello.members.includes('close') && !program.hasEnded(this.#run)) this.ask('close');
    } finally {
      this.#isClosed = true;
      spare.push(this.#number);
    }
  }

  #step(request: Request, wanted: readonly string[], chance: Chance): this {
    const snapshot = this.#call({ ...request, want: [...ALWAYS_WANTED, ...wanted] }, chance);
    this.#known = isRecord(snapshot) ? snapshot : {};
    return this;
  }

  #call({ call, ...others }: Request, chance: Chance): unknown {
    if (this.#isClosed) throw new UsageError(`'${call}' was called on a game that is closed`);
    return this.#session.program.call(this.#run, { call, state: this.#number, ...others }, chance);
  }
}
