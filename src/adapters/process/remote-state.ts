import { EXPECT, REST_OF_VIEW } from '../../engine/adapter-hooks.js';
import type { Step } from '../../engine/trace.js';
import type { Chance } from '../../support/chance.js';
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
  /** What was looked at in the last deal, which is the best guess for the next. */
  opening: Iterable<string>;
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
  /** The zones as they were last sent. */
  #zones: Record<string, unknown> = {};
  /** The moves that will follow the next one, and the call in which the program is making them. */
  #next: readonly object[] | undefined;
  #applying: Request | undefined;

  constructor(session: Session, chance: Chance, run = session.program.running()) {
    this.#session = session;
    this.#run = run;
    this.#number = session.spare.pop() ?? ++session.states;
    this.#chance = chance;
  }

  setUp(options: unknown): this {
    const wanted = [...this.#session.opening];
    this.#session.opening = this.#asked;
    return this.#takeUp(
      this.#call(
        { call: 'setup', state: this.#number, options, want: [...ALWAYS_WANTED, ...wanted] },
        this.#chance,
      ),
    );
  }

  [EXPECT](steps: readonly Step[]): void {
    const { program } = this.#session;
    if (program.has('next') && !program.isGoingOnWith(this.#applying))
      this.#next = steps.slice(1).map(({ move, index = -1 }) => ({ move, index }));
  }

  [REST_OF_VIEW](seat: number): unknown {
    return this.#session.program.has('rest-of-view') ? this.ask('restOfView', seat) : undefined;
  }

  apply(move: unknown, chance: Chance): this {
    const { moves } = this.#known;
    const at = Array.isArray(moves) ? moves.indexOf(move) : -1;
    const habits = [...this.#asked].filter((member) => this.#askedBefore?.has(member) ?? true);
    const next = this.#next;
    const wanted = next ? [] : [...habits, ...this.#postconditions];
    this.#postconditions.clear();
    this.#next = undefined;
    if (!this.#session.program.isGoingOnWith(this.#applying))
      this.#applying = {
        call: 'apply',
        state: this.#number,
        move,
        index: at < 0 ? undefined : at,
        want: [...ALWAYS_WANTED, ...wanted],
        next,
      };
    try {
      this.#takeUp(this.#call(this.#applying!, chance));
    } catch (error) {
      // A refusal should change nothing, but whether it does is one of the things to check.
      this.#known = {};
      throw error;
    }
    this.#askedBefore = this.#asked;
    this.#asked = new Set();
    return this;
  }

  undo(): this {
    this.#known = {};
    return this.#takeUp(this.#call({ call: 'undo', state: this.#number, want: ALWAYS_WANTED }, this.#chance));
  }

  copy(member: string, chance: Chance): RemoteState {
    const copy = new RemoteState(this.#session, chance, this.#run);
    this.#call({ call: member, state: this.#number, copy: copy.#number }, chance);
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

  /** What a member gives for one seat. A result is handed out only once, since a bot may change it. */
  lookAs(seat: number, member: string): unknown {
    const names = [`${member}.${seat}`];
    if (member === 'view' && seat === this.#known.seat) names.push(member);
    for (const name of names) this.#asked.add(name);
    const name = names.find((each) => this.#known[each] !== undefined);
    if (name === undefined) return this.ask(member, seat);
    const result = this.#known[name];
    this.#known[name] = undefined;
    return result;
  }

  ask(member: string, seat?: number): unknown {
    const result = this.#call({ call: member, state: this.#number, seat }, this.#chance);
    return member === 'zones' ? this.#withUnchanged(result) : result;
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

  #takeUp(snapshot: unknown): this {
    this.#known = isRecord(snapshot) ? snapshot : {};
    if (this.#known.zones) this.#known.zones = this.#withUnchanged(this.#known.zones);
    return this;
  }

  #withUnchanged(zones: unknown): unknown {
    if (!isRecord(zones) || !this.#session.program.has('zone-changes')) return zones;
    for (const zone in zones) zones[zone] ??= this.#zones[zone];
    return (this.#zones = zones);
  }

  #call(request: Request, chance: Chance): unknown {
    if (this.#isClosed) throw new UsageError(`'${request.call}' was called on a game that is closed`);
    return this.#session.program.call(this.#run, request, chance);
  }
}
