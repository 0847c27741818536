import { type Chance, stream } from '../core/chance.js';
import { Story } from '../edit/story.js';
import { Attempt } from './attempt.js';
import type { StillFails, FailingCase } from './still-fails.js';
import { isOver, record, recordClimb, type Search } from './search.js';
import { climbOf, guessSlope, slopesOf, stillSteady } from './early-progress.js';

/** What an attempt costs beside its moves. It also bounds the attempts on a very short game. */
const WORK_OF_AN_ATTEMPT = 2000;
/** How much is done before the search is handed back. */
const WORK_OF_A_STINT = 3_000_000;

/** After so many attempts in vain it goes back to the best game, to try a new slope or to wander first. */
const ROUND = 700;
const WANDER = 100;
/** A search that has patience for more rounds in vain than this is in a blind alley, and sets out afresh. */
const ROUNDS_A_DESCENT = 9;
const SUCCESSES_KEPT = 8;

const LANE = 3;

/**
 * Does a stint of a local search for the shortest failing game, until a gain at most. It takes sideways steps,
 * to games of equal length, because the way down is often a change that shortens nothing by itself.
 */
export async function minimise<Q extends FailingCase>(
  stillFails: StillFails<Q>,
  from: Search<Q>,
): Promise<Search<Q>> {
  const { engine, space } = stillFails;
  const search = { ...from };
  const storyOf = ({ trace, halts }: Q): Promise<Story> => Story.of(engine, trace, halts);
  let story = await storyOf(search.current);
  search.steady ??= slopesOf(story);
  while (!isOver(search, space.values) && search.work < from.work + WORK_OF_A_STINT) {
    const { work } = engine.meter;
    const chance = stream(search.seed, search.attempts, LANE);
    engine.supervisor.journal?.mark(search.attempts);
    if (search.attemptsInVain >= ROUND) {
      if (search.rounds >= ROUNDS_A_DESCENT) Object.assign(search, { base: search.first, rounds: 0 });
      story = await storyOf(search.base);
      beginRound(search, story, chance);
    }
    const attempt = new Attempt(
      stillFails,
      search,
      { factory: stillFails, story, chance },
      moveLimit(search),
    );
    let found = await attempt.make();
    const next = found && (await storyOf(found));
    if (next) search.steady = stillSteady(search.steady, next);
    const isSideways = next?.trace.steps.length === story.trace.steps.length;
    const slopes = search.slope === 'steady' ? search.steady : search.slope ? [search.slope] : [];
    const climb = isSideways ? climbOf(next, story, slopes) : 0;
    if (climb < 0) found = undefined;
    else story = next ?? story;
    const isGain = record(search, space.values, engine.meter.work - work + WORK_OF_AN_ATTEMPT, found);
    if (attempt.edit && (isGain || climb > 0))
      search.successes = [...search.successes, attempt.edit].slice(-SUCCESSES_KEPT);
    if (isGain) break;
    if (climb > 0) recordClimb(search);
  }
  return search;
}

function beginRound<Q extends FailingCase>(search: Search<Q>, story: Story, chance: Chance): void {
  const isSteadyNext = search.slope !== 'steady' && search.steady!.length > 0;
  search.slope = isSteadyNext ? 'steady' : guessSlope(story, chance);
  search.current = search.base;
  search.attemptsInVain = 0;
  search.rounds++;
}

function moveLimit({ best, base, current, slope, rounds, attemptsInVain }: Search<FailingCase>): number {
  const { length } = best.trace.steps;
  // A sideways step to another halt is not worth the wait.
  if (best.halts) return Math.max(0, length - 1);
  const wanders = !slope && rounds > 0 && attemptsInVain < WANDER;
  return wanders ? Math.ceil(base.trace.steps.length * 1.25) + 2 : current.trace.steps.length;
}
