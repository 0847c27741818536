// How much of a run goes on inspecting its games, and on learning how the engine shuffles.
//
// Every position is held to what is cheap. Some are also *inspected*, which calls the members that only look, such as
// `view`. Some of those are also *probed*, which takes replays: with illegal moves, copies, undo, and cards exchanged.
//
// Every move number is owed the same work in inspections, and every kind of position the same work in probes, however
// common it is. The budget says how much that is. It counts calls and never seconds, so a seed gives one answer.
import type { LearningLimits } from '../deal/shuffles.js';
import type { Piles } from '../engine/card-tracker.js';
import type { Settings } from '../engine/definition.js';
import type { Driver } from '../engine/driver.js';
import { kindOf } from '../engine/moves.js';
import { seatsOf } from '../engine/position.js';
import { outcomesAt } from '../engine/trace.js';
import type { Evidence } from '../properties/evidence.js';
import { isNearAProbe } from '../properties/property.js';
import { type Chance, pick } from '../support/chance.js';
import { remembering } from '../support/lists.js';
import type { Scrutiny } from './judge.js';

/**
 * What each may cost, as a share of the work of playing. They find most of what they find early, so the
 * share is divided by the number of games to the power of `WANING`: ten times the games are looked at 2.5 times as much.
 */
const SHARES = { inspecting: 7.5, probing: 9 };
const WANING = 0.6;
/** The first games would otherwise be looked at many times over. */
const HEAD_START = 15;
/** Whatever it costs, each of so many first games has this many probes on average, or fewer if it is long. */
const FIRST_PROBES = { games: 50, aGame: 2 };
/** A small game is cheap to look at closely, so each counts as at least this much work: some forty moves, and some deals. */
const LEAST_WORK = { ofAGame: 5000, ofACard: 20 };
/** From one generation to the next, what is owed grows by at most this factor. */
const MAX_GROWTH = 3;
/** What is owed at the start. It never falls below that. */
const LEAST_OWED = { inspecting: 0.25, probing: 1 };
/** A probe takes replays up to its position, so one after this many moves costs twice what one at the deal does. */
const MOVES_OF_A_PROBE = 20;
/** So many first positions are probed of a kind that only an inspection shows. */
const FIRST_OF_A_KIND = 6;
/** These bound the cost of a game whose every card makes a new kind of move. */
const MAX_KINDS = 300;
const MAX_PROBES_A_GAME = 16;
/** Past this move number, a position is inspected only if it is probed. */
const MAX_DEPTH = 2000;

const LEARNING = {
  /** Of all other work. That is a quarter of the whole. */
  share: 1 / 3,
  /** About 300 deals. Even the shortest run gets this much, which is enough for the usual ways of shuffling a pack. */
  least: 100_000,
  /** After so many games it is known roughly what the whole run will cost. */
  gamesToForecast: 10,
  /** What could not be learnt is tried again only with so many times the work. */
  retryFactor: 4,
  /** One more set of options is learnt for every so many games, up to the most. */
  gamesASet: 8,
  mostSets: 125,
};

/** A number for a kind of position or for a move number, or a property's name for a kind of lead. */
type Kind = number | string;
const ALL_OTHER_KINDS = -1;

/** How often one kind came up, how much it was looked at, and the odds of that as they were last rationed. */
interface Tally {
  seen: number;
  taken: number;
  readonly odds?: number | undefined;
  /** A kind of lead counts as new until it has come up so often. */
  firsts?: number | undefined;
}

/** The tally of each kind, and the work that all the looking took. */
interface Account {
  readonly tallies: Map<Kind, Tally>;
  work: number;
}

const ACCOUNTS = ['inspecting', 'probing'] as const;
type AccountName = (typeof ACCOUNTS)[number];

/** What some games spent. Plain data, which merges the same however the games were cut up. */
export interface Spending extends Readonly<Record<AccountName, Account>> {
  playing: number;
  learning: number;
  /** The cards that each game had, in all. */
  cards: number;
}

export function nothingSpent(): Spending {
  const account = (): Account => ({ tallies: new Map(), work: 0 });
  return { inspecting: account(), probing: account(), playing: 0, learning: 0, cards: 0 };
}

/** For one generation of games: the odds of looking at each kind that has come up before. */
export interface Ration extends Readonly<Record<AccountName, ReadonlyMap<Kind, number>>> {
  readonly oddsOfANewDepth: number;
  /** Of probing a position, whatever its kind. */
  readonly leastOdds: number;
  readonly learning: LearningLimits;
}

/** An order to learn the deal with more sets of options, and what came of it. */
export interface Lesson {
  /** Undefined stands for any, where the deal takes no experiments. */
  readonly learnt: readonly Settings[] | undefined;
  /** How many sets have been picked, and how many may be. */
  readonly sets: number;
  readonly mostSets: number;
  /** What may be spent, or was. */
  readonly work: number;
}

export class Budget {
  readonly #spent = nothingSpent();
  readonly #owed = { ...LEAST_OWED };
  #learnt: Lesson['learnt'] = [];
  #sets = 0;
  #workInVain = 0;

  /** `runs` is how many games there will be, if that is known. */
  constructor(private readonly runs: number | undefined) {}

  get hasLearntTheDeal(): boolean {
    return this.#learnt?.length !== 0;
  }

  add(more: Spending): void {
    const spent = this.#spent;
    for (const account of ACCOUNTS) {
      const { tallies } = spent[account];
      for (const [kind, { seen, taken, firsts }] of more[account].tallies) {
        const before = tallies.get(kind) ?? { seen: 0, taken: 0 };
        tallies.set(kind, { seen: before.seen + seen, taken: before.taken + taken, firsts });
      }
      spent[account].work += more[account].work;
    }
    spent.cards += more.cards;
    spent.playing += more.playing;
    spent.learning += more.learning;
  }

  /** For the next so many games, after so many have been played with so many moves. */
  ration(played: number, moves: number, games: number): Ration {
    return {
      inspecting: this.#odds('inspecting', played, games),
      probing: this.#odds('probing', played, games),
      oddsOfANewDepth: this.#owed.inspecting,
      leastOdds:
        played < FIRST_PROBES.games ? (FIRST_PROBES.aGame * played) / Math.max(1, moves + played) : 0,
      learning: this.learningLimits(played),
    };
  }

  learningLimits(played: number): LearningLimits {
    return { options: this.#learnt, work: Math.max(0, this.#learningLeft(played)) };
  }

  /** Raises what is owed by as much as the account has room for, and spreads each kind's due over its sightings to come. */
  #odds(account: AccountName, played: number, games: number): Map<Kind, number> {
    const { playing, cards } = this.#spent;
    const { tallies, work } = this.#spent[account];
    const total = played + games;
    const share = SHARES[account] / (total + HEAD_START) ** WANING;
    const least = LEAST_WORK.ofAGame + (LEAST_WORK.ofACard * cards) / Math.max(1, played);
    const allowed = share * total * Math.max(playing / Math.max(1, played), least);
    const raised = this.#owed[account] * (work > 0 ? Math.min(MAX_GROWTH, allowed / work) : 1);
    // Where all is looked at, and still there is work to spare, it would grow without end.
    const owed = Math.max(LEAST_OWED[account], Math.min(raised, playing));
    this.#owed[account] = owed;
    const odds = new Map<Kind, number>();
    for (const [kind, { seen, taken, firsts }] of tallies) {
      // A kind that has never been probed still counts as new.
      if (account === 'probing' && taken === 0) continue;
      if (seen < (firsts ?? 0)) continue;
      odds.set(kind, Math.max(0, owed - taken) / Math.max(1, (seen * games) / played));
    }
    return odds;
  }

  /** What to learn before the next generation, if anything. */
  nextLesson(played: number): Lesson | undefined {
    const mostSets = Math.min(1 + Math.floor(played / LEARNING.gamesASet), LEARNING.mostSets);
    const work = this.#learningLeft(played);
    const isWorthTrying =
      this.#learnt && this.#sets < mostSets && work > this.#workInVain * LEARNING.retryFactor;
    return isWorthTrying ? { learnt: this.#learnt, sets: this.#sets, mostSets, work } : undefined;
  }

  noteLesson({ learnt, sets, mostSets, work }: Lesson): void {
    this.#learnt = learnt;
    this.#sets = sets;
    this.#spent.learning += work;
    this.#workInVain = sets < mostSets ? work : 0;
  }

  #learningLeft(played: number): number {
    const { playing, inspecting, probing, learning } = this.#spent;
    const isForecast = this.runs !== undefined && played >= LEARNING.gamesToForecast;
    const toCome = isForecast ? (playing / played) * (this.runs - played) : 0;
    const others = playing + toCome + inspecting.work + probing.work;
    return Math.max(LEARNING.least, others * LEARNING.share) - learning;
  }
}

/** Picks the positions of one explored game that are inspected and probed. */
export class Sampler implements Scrutiny {
  readonly probes: number[] = [];
  readonly #kinds = new PositionKinds();
  /** The kinds that this game has taken. */
  readonly #taken = new Set<Tally>();
  #leads = 0;
  #position = 0;
  #costOfAProbe = 1;
  /** Whether the budget chose this position, and not the rule that the deal and the end are always inspected. */
  #isChosen = false;

  constructor(
    private readonly ration: Ration,
    private readonly spending: Spending,
    readonly evidence: Evidence,
    readonly chance: Chance,
  ) {}

  seatsAt(driver: Driver): readonly number[] | undefined {
    const { moveCount, over } = driver;
    const kinds = this.#kinds.of(driver);
    if (moveCount === 0) for (const { length } of driver.piles.labels) this.spending.cards += length;
    this.#position = moveCount;
    this.#costOfAProbe = 1 + moveCount / MOVES_OF_A_PROBE;
    const isProbed = this.#probes(kinds, this.probes.length, this.ration.leastOdds);
    if (isProbed) this.probes.push(moveCount);
    this.#isChosen = this.#inspects(kinds, moveCount, isProbed);
    if (over) return [];
    if (this.#isChosen) return seatsOf(driver);
    return moveCount === 0 || isNearAProbe(moveCount, this.probes)
      ? [pick(this.chance, seatsOf(driver))]
      : undefined;
  }

  /** The work of the whole game is put down to playing, so this moves some from there. */
  spend(account: AccountName, work: number): void {
    if (account === 'inspecting' && !this.#isChosen) return;
    this.spending[account].work += work;
    this.spending.playing -= work;
  }

  affords(kind: string, first: number): boolean {
    this.#tallyOf('probing', kind).firsts = first;
    const isTaken = this.#probes([kind], this.#leads, 0);
    if (isTaken) this.#leads++;
    return isTaken;
  }

  probeIfRare(kind: string): void {
    if (this.probes.at(-1) !== this.#position && this.affords(kind, FIRST_OF_A_KIND))
      this.probes.push(this.#position);
  }

  /** One probe serves all the kinds that its position is of. */
  #probes(kinds: readonly Kind[], soFar: number, leastOdds: number): boolean {
    let odds = leastOdds;
    for (const kind of kinds) {
      const tally = this.#tallyOf('probing', kind);
      tally.seen++;
      odds += tally.odds ?? (this.#taken.has(tally) ? 0 : Infinity);
    }
    if (odds === 0 || soFar >= MAX_PROBES_A_GAME || this.chance.float() * this.#costOfAProbe >= odds)
      return false;
    for (const kind of kinds) {
      const tally = this.#tallyOf('probing', kind);
      this.#taken.add(tally);
      tally.taken += Math.ceil(this.#costOfAProbe);
    }
    return true;
  }

  #inspects(kinds: readonly number[], moveCount: number, isProbed: boolean): boolean {
    if (moveCount > MAX_DEPTH) return isProbed;
    // Two bits are enough to tell apart most of the kinds that come at one move number.
    const tally = this.#tallyOf('inspecting', moveCount * 4 + ((kinds[0]! ^ kinds[2]!) & 3));
    tally.seen++;
    const odds = tally.odds ?? this.ration.oddsOfANewDepth;
    if (!isProbed && (odds === 0 || this.chance.float() >= odds)) return false;
    tally.taken++;
    return true;
  }

  #tallyOf(account: AccountName, kind: Kind): Tally {
    const { tallies } = account === 'probing' ? this.spending.probing : this.spending.inspecting;
    const known = tallies.get(kind);
    if (known) return known;
    const odds = this.ration[account].get(kind);
    const isOneTooMany = account === 'probing' && odds === undefined && this.ration.probing.size >= MAX_KINDS;
    if (isOneTooMany && kind !== ALL_OTHER_KINDS) return this.#tallyOf(account, ALL_OTHER_KINDS);
    const tally = { seen: 0, taken: 0, odds, firsts: undefined };
    tallies.set(kind, tally);
    return tally;
  }
}

const MAX_WORDS_KEPT = 10_000;

/** One of 30 bits, by FNV-1a. A word as short as a card's label is no kind of its own. */
const bitOf = remembering((word: string): number => {
  let hash = 0x811c9dc5;
  if (word.length > 2) for (const letter of word) hash = Math.imul(hash ^ letter.codePointAt(0)!, 0x01000193);
  return 1 << ((hash >>> 0) % 30);
}, MAX_WORDS_KEPT);

/** Tells the positions of one game apart. */
class PositionKinds {
  #names: readonly string[] | undefined;
  /** A bit for each zone. The hands of all seats share one. */
  #sortsOfZone: number[] = [];
  #labels: Piles['labels'] = [];

  /**
   * A position is of three kinds at once. One goes by the kinds of move on offer, and whether there is a choice. One goes
   * by the kind of the last move, the sorts of zone that it changed, and whether it drew on chance. One goes by the sorts of zone that are empty.
   */
  of(driver: Driver): [number, number, number] {
    const { listed, piles, moveCount, steps } = driver;
    if (piles.names !== this.#names)
      this.#sortsOfZone = piles.names.map((name) => bitOf(`zone ${name.replace(/\d+/g, '')}`));
    this.#names = piles.names;
    let offered = 0;
    // Moves of a kind are mostly listed together.
    let previous: string | undefined;
    for (let at = 0; at < listed.length; at++) {
      const kind = kindOf(listed[at]);
      if (kind !== previous) offered |= bitOf(kind);
      previous = kind;
    }
    let empty = 0;
    let changed = 0;
    for (let zone = 0; zone < piles.labels.length; zone++) {
      if (piles.labels[zone]!.length === 0) empty |= this.#sortsOfZone[zone]!;
      if (piles.labels[zone] !== this.#labels[zone]) changed |= this.#sortsOfZone[zone]!;
    }
    this.#labels = piles.labels;
    const last = moveCount === 0 ? 0 : mix(changed, bitOf(kindOf(steps[moveCount - 1]!.move)));
    const isLucky = outcomesAt(driver, moveCount).length > 0;
    return [mix(offered, listed.length === 1 ? 1 : 2), mix(last, isLucky ? 3 : 4), mix(empty, 5)];
  }
}

function mix(bits: number, salt: number): number {
  const mixed = Math.imul(bits + Math.imul(salt, 0x5bd1e995), 0x9e3779b1);
  return (mixed ^ (mixed >>> 15)) >>> 2;
}
