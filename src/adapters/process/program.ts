import { HangOrExit, offTheClock } from '../../engine/host.js';
import { type Chance, stream } from '../../support/chance.js';
import { UsageError } from '../../support/errors.js';
import { remembering } from '../../support/lists.js';
import type { Launch } from './child.js';
import { answer, Guesser } from './draws.js';
import { HOST } from './host.js';
import { Link } from './link.js';
import { type Hello, parseHello, parseMessage, ProgramFault, PROTOCOL, RemoteError } from './messages.js';

/** Long enough to import a large library or to start a container. */
const START_SECONDS = 60;

/** A call, less its id. */
export interface Request {
  readonly call: string;
  readonly [argument: string]: unknown;
}

/** One run of the program. Its games end with it. */
export interface Run {
  /** What every later call about those games throws. */
  end?: HangOrExit;
}

/** Makes calls to a program, and starts it again after it has ended or hung. */
export class Program {
  readonly hello: Hello;
  readonly #link: Link;
  #run: Run = {};
  #lastId = 0;
  /** Still true after a call, if a timeout cut that call short. No `finally` block runs then. */
  #isCalling = false;
  #isWatched = false;
  #extras: readonly string[] = [];
  readonly #guesserOf = remembering((_call: string) => new Guesser());
  /** The last call, if the program has gone on to the next of its moves. */
  #unfinished: Request | undefined;

  constructor(
    /** What to call it in a message. */
    readonly name: string,
    launch: Launch,
  ) {
    this.#link = new Link(launch);
    try {
      this.hello = this.#start();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Whether the program said in `hello` that it has one of the protocol's extras. */
  has(extra: string): boolean {
    return this.#extras.includes(extra);
  }

  isGoingOnWith(request: Request | undefined): boolean {
    return request !== undefined && request === this.#unfinished;
  }

  /** The run that is going on, which is a new one if the last has ended. */
  running(): Run {
    if (this.hasEnded(this.#run)) this.#start();
    return this.#run;
  }

  hasEnded(run: Run): boolean {
    if (this.#isCalling) this.#end('was stopped in the middle of a call');
    return run.end !== undefined;
  }

  /** What the program gives. Whatever it draws on the way comes from `chance`. An unfinished call gives its next result. */
  call(
    run: Run,
    request: Request,
    chance?: Chance,
    stringify: (data: unknown) => string = JSON.stringify,
  ): unknown {
    if (this.hasEnded(run)) throw run.end;
    try {
      while (this.#unfinished && this.#unfinished !== request) this.#skip(this.#unfinished);
      return this.#converse(request, chance, stringify);
    } catch (error) {
      throw error instanceof ProgramFault ? this.#end(error.message) : error;
    }
  }

  close(): void {
    this.#link.close();
  }

  #start(): Hello {
    return offTheClock(() => {
      this.#isCalling = true;
      this.#run = {};
      this.#lastId = 0;
      this.#unfinished = undefined;
      this.#link.start();
      const extras = [
        'guesses',
        'next',
        'zone-changes',
        'warnings',
        'rest-of-view',
        HOST.readLine && 'input',
        HOST.coverages && 'coverage',
      ].filter(Boolean);
      try {
        const hello = parseHello(
          this.#converse(
            { call: 'hello', protocol: PROTOCOL, extras },
            undefined,
            JSON.stringify,
            START_SECONDS,
          ),
        );
        this.#extras = hello.extras.filter((extra) => extras.includes(extra));
        return hello;
      } catch (error) {
        this.#end('did not start');
        if (error instanceof ProgramFault)
          throw new UsageError(`${this.name} ${error.message.replace('\n', ' ')}`);
        if (!(error instanceof RemoteError)) throw error;
        throw new UsageError(`${this.name} does not load: ${error.summary}`);
      }
    });
  }

  #converse(
    request: Request,
    chance: Chance | undefined,
    stringify: (data: unknown) => string,
    seconds?: number,
  ): unknown {
    const isNew = request !== this.#unfinished;
    const id = isNew ? ++this.#lastId : this.#lastId;
    const guesser = chance && this.has('guesses') ? this.#guesserOf(request.call) : undefined;
    const unattended = (this.has('input') && !HOST.readLine) || undefined;
    let line = isNew
      ? stringify({ id, ...request, guesses: guesser?.begin(chance!), unattended })
      : undefined;
    this.#watch();
    this.#isCalling = true;
    // The hang clock bounds this loop. If `chance` throws, the call is left open, as a hang leaves it.
    for (;;) {
      const { result, draw, error, input, used, more } = parseMessage(this.#link.exchange(line, seconds), id);
      guesser?.settle(used, chance!);
      if (input) line = JSON.stringify({ id, result: offTheClock(() => HOST.readLine?.() ?? null) });
      else if (draw) {
        if (!chance)
          throw new ProgramFault(`asked for chance in '${request.call}', which belongs to no game`);
        line = JSON.stringify({ id, result: answer(draw, chance), guesses: guesser?.after(draw, chance) });
      } else {
        this.#isCalling = false;
        this.#unfinished = more && request.next ? request : undefined;
        if (error) throw error;
        return result;
      }
    }
  }

  /** Lets the program make a move of a game that has been given up. */
  #skip(request: Request): void {
    try {
      this.#converse(request, stream(0, 0, 0), JSON.stringify);
    } catch (error) {
      if (!(error instanceof RemoteError)) throw error;
    }
  }

  /** Calls are synchronous, so one that is open when promises get their turn was given up. That stops the program. */
  #watch(): void {
    if (this.#isWatched) return;
    void Promise.resolve().then(() => {
      this.#isWatched = false;
      this.hasEnded(this.#run);
    });
    this.#isWatched = true;
  }

  #end(how: string): HangOrExit {
    this.#link.stop();
    // Not a crash, whose shrinking would start the program thousands of times. The worker knows where it was.
    this.#run.end ??= new HangOrExit(how, 0, {});
    this.#isCalling = false;
    return this.#run.end;
  }
}
