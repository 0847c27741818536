// Judges each sort of step that has been seen to shuffle.
import { type Bias, biasIn } from '../../deal/bias.js';
import { Experiment, zonesAt } from '../../deal/experiment.js';
import { type Biased, fairnessOf } from '../../deal/fairness.js';
import { DRAWS_OF_A_SHUFFLE, openingOf } from '../../deal/shuffles.js';
import { languageOf } from '../../engine/adapter-hooks.js';
import { allCards, labelsOf, sameZones, type Zones } from '../../engine/cards.js';
import type { Engine } from '../../engine/engine.js';
import { following, play } from '../../engine/play.js';
import type { Routine } from '../../engine/routine.js';
import { type Trace, withOutcomes } from '../../engine/trace.js';
import { type Chance, stream } from '../../support/chance.js';
import { now } from '../../support/clock.js';
import { range, without } from '../../support/lists.js';
import type { Complaint, Counterexample, SourceLine } from '../counterexample.js';
import { count, doubt, suspect } from '../evidence.js';
import type { Survey } from '../property.js';
import { complaintAbout, linesIn, showLine } from '../thrown.js';
import { FAIR_DEAL, shapeOfLuck } from './examples.js';
import { shuffleThrownAway } from './thrown-away.js';

/** A step is dealt so often for the one with the fewest draws, which has no misdeal in it. A bias must show in two. */
const SAMPLES = 4;
/** The statistics take so many deals, for each game of the run and in all. They are kept, so their cards are bounded too. */
const DEALS = { aGame: 8, least: 1000, most: 3000, cards: 2_000_000 };
/** They are too dear for more than so many steps, or past this move. */
const STATISTICS = { steps: 2, moves: 50 };
const OUT_OF_SIGHT = 'no zone';
const LANE = 6;

const MENDS = {
  python: 'Use random.shuffle(cards).',
  other: `Use chance.shuffle(cards), or Fisher-Yates:
  for (let i = cards.length - 1; i > 0; i--) {
    const j = Math.floor(Math.random() * (i + 1));
    [cards[i], cards[j]] = [cards[j], cards[i]];
  }`,
};

/** One step of a game with its luck drawn afresh, and the lines of the engine that made each draw. */
interface Sample {
  readonly experiment: Experiment;
  readonly stacks: readonly string[];
}

export class DealSurvey {
  readonly #engine: Engine;
  /** The code that has been judged, as the stacks of its draws tell it. */
  readonly #judged = new Set<string>();
  #statistics = 0;

  constructor(private readonly survey: Survey) {
    this.#engine = survey.factory.engine;
  }

  *run(): Routine<Counterexample | undefined> {
    const { survey } = this;
    const examples = survey.shuffling.toSorted((a, b) => a.steps.length - b.steps.length);
    for (const [done, trace] of examples.entries()) {
      const complaint = yield* this.#judge(trace);
      if (complaint) return { property: FAIR_DEAL, trace, ...complaint };
      yield* survey.tell((done + 1) / examples.length);
    }
    return undefined;
  }

  *#judge(example: Trace): Routine<Complaint | undefined> {
    const { evidence } = this.survey;
    const open = withOutcomes(example, example.steps.length, []);
    const first = yield* this.#sample(open, 0);
    if (!first) return undefined;
    const { outcomes } = first.experiment;
    const code = `${shapeOfLuck(outcomes)} ${[...new Set(first.stacks)].join()}`;
    // Code in another process has no stack here.
    if (this.#judged.has(code) && languageOf(this.#engine.game) === undefined) return undefined;

    const start = yield* shuffleThrownAway(first.experiment, first.stacks);
    if (start !== undefined) {
      const mend =
        'Deal from what it gives. chance.shuffle gives a new array, and leaves its argument as it was.';
      return yield* this.#complain(
        first,
        start,
        'never reaches the table: the cards lie the same however it falls',
        mend,
      );
    }
    if (!(yield* this.#placesCards(open, first.experiment.zones))) return undefined;
    count(evidence, FAIR_DEAL);
    if (outcomes.every((outcome) => 'shuffle' in outcome)) return void this.#judged.add(code);

    const samples = [first];
    for (const index of range(SAMPLES).slice(1)) samples.push((yield* this.#sample(open, index)) ?? first);
    samples.sort((a, b) => a.experiment.outcomes.length - b.experiment.outcomes.length);
    if (outcomes.length >= DRAWS_OF_A_SHUFFLE) this.#judged.add(code);
    const slips = new Set<string>();
    for (const [at, sample] of samples.entries()) {
      // One sample may be hard to read, but two that are show a shuffle that is none of ours.
      if (at - slips.size === 2) break;
      const verdict = yield* this.#fairnessOf(sample);
      if (verdict === 'fair' && slips.size === 0) return undefined;
      if (typeof verdict !== 'object') continue;
      if (slips.has(verdict.slip)) return yield* this.#complainOfBias(sample, verdict);
      slips.add(verdict.slip);
    }
    return outcomes.length < DRAWS_OF_A_SHUFFLE && this.#statistics > 0
      ? undefined
      : yield* this.#byStatistics(open);
  }

  #complainOfBias(sample: Sample, { start, slip, ratio }: Biased): Routine<Complaint> {
    const mend = languageOf(this.#engine.game) === 'python' ? MENDS.python : MENDS.other;
    return this.#complain(sample, start, `is biased: it ${slip}\n${showRatio(ratio)}`, mend);
  }

  *#fairnessOf({ experiment }: Sample): ReturnType<typeof fairnessOf> {
    const opening = yield* openingOf(this.#engine, experiment.trace.options);
    return yield* fairnessOf(experiment, opening?.own.map(({ size }) => size) ?? []);
  }

  *#sample(open: Trace, index: number): Routine<Sample | undefined> {
    const position = open.steps.length;
    const stacks: string[] = [];
    const luck = tapped(stream(this.survey.seed, index, LANE), () => stacks.push(String(new Error().stack)));
    let zones: Zones | undefined;
    const { driver, status } = yield* play(this.#engine, { ...following(open), luck }, position, {
      last: (each) => void (zones = each.zones),
    });
    if (status === 'threw' || driver.moveCount < position) return undefined;
    return { experiment: new Experiment(this.#engine, driver.trace, position, zones!), stacks };
  }

  *#placesCards(open: Trace, zones: Zones): Routine<boolean> {
    for (const index of range(SAMPLES * 2)) {
      const other = yield* this.#deal(open, index + 1);
      if (other && !sameZones(other, zones)) return true;
    }
    return false;
  }

  #deal(open: Trace, index: number): Routine<Zones | undefined> {
    return zonesAt(this.#engine, open, open.steps.length, stream(this.survey.seed, index, LANE));
  }

  *#complain(sample: Sample, start: number, fault: string, mend: string): Routine<Complaint> {
    const { trace, position } = sample.experiment;
    const at = yield* this.#lineOf(sample, start);
    const where = `${position > 0 ? ` of move ${position}` : ''}${at ? ` at ${showLine(at)}` : ''}`;
    return {
      message: `the shuffle${where} ${fault}
${mend}`,
      at,
      trace,
    };
  }

  *#lineOf(
    { experiment: { trace, position, outcomes }, stacks }: Sample,
    start: number,
  ): Routine<SourceLine | undefined> {
    const lines = linesIn(stacks[start]);
    if (languageOf(this.#engine.game) !== 'python' || 'shuffle' in outcomes[start]!)
      return lines.find(({ file }) => !file.includes('node_modules')) ?? lines[0];
    // Python tells of its lines only when it raises, which it does if it is given no number.
    const luck = { ...stream(0, 0, 0), int: () => NaN, float: () => NaN };
    const cut = withOutcomes(trace, position, outcomes.slice(0, start));
    return complaintAbout((yield* play(this.#engine, { ...following(cut), luck }, position)).error).at;
  }

  *#byStatistics(open: Trace): Routine<Complaint | undefined> {
    const { seed, runs, deadline, evidence, isRequired } = this.survey;
    const { game } = this.#engine;
    if (this.#statistics++ >= STATISTICS.steps || open.steps.length > STATISTICS.moves) {
      doubt(
        evidence,
        FAIR_DEAL,
        `the shuffle in move ${open.steps.length} was not recognised; use chance.shuffle`,
      );
      return undefined;
    }
    const pack = game.cardsMayBeMissing && game.cards && labelsOf(game, 'cards', game.cards(open.options));
    const wanted = runs * DEALS.aGame < DEALS.least ? 0 : Math.min(runs * DEALS.aGame, DEALS.most);
    const deals: Zones[] = [];
    for (let index = 0, cards = 0; index < wanted && cards < DEALS.cards && now() < deadline; index++) {
      const zones = yield* this.#deal(open, index);
      if (zones) deals.push(pack ? { ...zones, [OUT_OF_SIGHT]: without(pack, allCards(zones)) } : zones);
      cards += allCards(zones ?? {}).length;
      yield* this.survey.tell(index / wanted);
    }
    count(evidence, FAIR_DEAL, deals.length);
    const bias = deals.length < DEALS.least ? undefined : biasIn(deals, stream(seed, 0, LANE));
    if (!bias) {
      const reason = whyUnsure(deals);
      if (reason !== undefined) doubt(evidence, FAIR_DEAL, `the shuffle was not recognised, and ${reason}`);
      return undefined;
    }
    const message = `cards favour places: ${showBias(bias, deals.length)}`;
    if (isRequired) return { message };
    const advice = `The shuffle was not recognised. Unless the rules stack the deal it is biased, and --require ${FAIR_DEAL} makes that a failure`;
    suspect(evidence, FAIR_DEAL, 'cards favour places', `${FAIR_DEAL}: ${message}. ${advice}`);
    return undefined;
  }
}

/** The same luck, which tells of each draw. */
function tapped({ int, float, shuffle }: Chance, onDraw: () => unknown): Chance {
  return {
    int: (bound) => (onDraw(), int(bound)),
    float: () => (onDraw(), float()),
    shuffle: (items) => (onDraw(), shuffle(items)),
  };
}

function whyUnsure(deals: readonly Zones[]): string | undefined {
  if (deals.length < DEALS.least)
    return `its statistics take ${DEALS.least} deals, which is a run of ${DEALS.least / DEALS.aGame} games`;
  if (without(allCards(deals[0]!), allCards(deals[1]!)).length === 0) return undefined;
  return 'the zones hold other cards in each deal, so a card that is never dealt would not show';
}

function showRatio(ratio: number): string {
  if (ratio < 0.005) return 'Some card never lands in some place.';
  const percent = Math.round(Math.abs(ratio - 1) * 100);
  return `Some card lands in some place ${percent}% ${ratio > 1 ? 'more' : 'less'} often than is fair.`;
}

function showBias({ card, place, seen, fair }: Bias, deals: number): string {
  const times = (share: number): number => Math.round(share * deals);
  return `in ${deals} deals, ${card} lay in ${place} ${times(seen)} times, where a fair shuffle would give about ${times(fair)}`;
}
