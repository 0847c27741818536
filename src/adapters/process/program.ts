import type { Chance } from '../../core/chance.js';
import { HangOrExit, offTheClock } from '../../core/supervisor.js';
import { UsageError } from '../../support/errors.js';
import { range } from '../../support/lists.js';
import type { Launch } from './child.js';
import { Link } from './link.js';
import {
  type Draw,
  type Hello,
  type Message,
  parseHello,
  parseMessage,
  ProgramFault,
  PROTOCOL,
  RemoteError,
} from './messages.js';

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

  /** The run that is going on, which is a new one if the last has ended. */
  running(): Run {
    if (this.hasEnded(this.#run)) this.#start();
    return this.#run;
  }

  hasEnded(run: Run): boolean {
    if (this.#isCalling) this.#end('was stopped in the middle of a call');
    return run.end !== undefined;
  }

  /** What the program gives. Whatever it draws on the way comes from `chance`. */
  call(
    run: Run,
    request: Request,
    chance?: Chance,
    stringify: (data: unknown) => string = JSON.stringify,
  ): unknown {
    if (this.hasEnded(run)) throw run.end;
    try {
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
      this.#link.start();
      try {
        return parseHello(
          this.#converse({ call: 'hello', protocol: PROTOCOL }, undefined, JSON.stringify, START_SECONDS),
        );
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
    const id = ++this.#lastId;
    const line = stringify({ id, ...request });
    this.#watch();
    this.#isCalling = true;
    let message = this.#exchange(id, line, seconds);
    // The hang clock bounds this loop. If `chance` throws, the call is left open, as a hang leaves it.
    while ('draw' in message) {
      if (!chance) throw new ProgramFault(`asked for chance in '${request.call}', which belongs to no game`);
      message = this.#exchange(id, JSON.stringify({ id, result: answer(message.draw, chance) }));
    }
    this.#isCalling = false;
    if ('error' in message) throw message.error;
    return message.result;
  }

  #exchange(id: number, line: string, seconds?: number): Message {
    return parseMessage(this.#link.exchange(line, seconds), id);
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

function answer(draw: Draw, chance: Chance): unknown {
  if (draw.chance === 'int') return chance.int(draw.bound);
  if (draw.chance === 'float') return chance.float();
  // As cards, whose labels let the explorer clump the deal. Each keeps its place, since labels may repeat.
  const pile = range(draw.size).map((place) => ({ place, label: draw.labels?.[place] }));
  return chance.shuffle(pile).map(({ place }) => place);
}
