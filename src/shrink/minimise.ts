import { type Chance, odds, stream } from '../core/chance.js';
import { replaying, type Script } from '../core/script.js';
import { firstMoves } from '../core/trace.js';
import { type Draft, repairing } from '../edit/draft.js';
import { graft, graftOnto } from '../edit/graft.js';
import { changeOption, changeOutcome, exchangeCards, playSooner, stirIdleCards } from '../edit/luck.js';
import { changeMove, dropAlike, dropSpan, dropTail, shiftSpan } from '../edit/moves.js';
import { Story } from '../edit/story.js';
import { type Edits, pickEdit, type Workbench } from '../edit/workbench.js';
import type { Hunt, Quarry } from './hunt.js';
import { isOver, record, type Search } from './search.js';
import { guessSlope, heightOf } from './slope.js';

const EDITS: Edits = [
  [graft, 10],
  [dropSpan, 6],
  [changeMove, 4],
  [exchangeCards, 5],
  [playSooner, 4],
  [stirIdleCards, 1],
  [dropTail, 2],
  [dropAlike, 1],
  [shiftSpan, 1],
  [changeOutcome, 1],
  [changeOption, 1],
];
/** Edits that may follow a first one. A graft starts from the game itself, so it cannot. */
const FOLLOW_UPS = EDITS.filter(([edit]) => edit !== graft);
const FOLLOW_UP_ODDS = 0.3;
const FRESH_SHARE = 0.12;
const TAIL_ODDS = 0.7;
/** The first attempts keep just the last 1, 2, 4 and 8 moves, which is often all that a failure needs. */
const ENDINGS_TRIED = 4;
/** The next keep the first 0, 1, 3 and 7, since some properties look only at where a game stops. */
const BEGINNINGS_TRIED = 4;

/** What an attempt costs beside its moves. It also bounds the attempts on a very short game. */
const WORK_OF_AN_ATTEMPT = 2000;
/** How much is done before the search is handed back. */
const WORK_OF_A_STINT = 3_000_000;

/** After so many attempts in vain it goes back to the best game, to try a new slope or to wander first. */
const ROUND = 700;
const WANDER = 100;

const LANE = 3;

/**
 * Does a stint of a local search for the shortest failing game, until a gain at most. It takes sideways steps,
 * to games of equal length, because the way down is often a change that shortens nothing by itself.
 */
export async function minimise<Q extends Quarry>(hunt: Hunt<Q>, from: Search<Q>): Promise<Search<Q>> {
  const { engine, menu } = hunt;
  const search = { ...from };
  const storyOf = ({ trace, halts }: Q): Promise<Story> => Story.of(engine, trace, halts);
  let story = await storyOf(search.current);
  while (!isOver(search, menu.values) && search.work < from.work + WORK_OF_A_STINT) {
    const { work } = engine.meter;
    const chance = stream(search.seed, search.attempts, LANE);
    engine.supervisor.journal?.mark(search.attempts);
    if (search.attemptsInVain >= ROUND) {
      story = await storyOf(search.best);
      Object.assign(search, {
        current: search.best,
        slope: guessSlope(story, chance),
        attemptsInVain: 0,
        rounds: search.rounds + 1,
      });
    }
    let found = await attempt(hunt, search, { workshop: hunt, story, chance });
    const next = found && (await storyOf(found));
    const isSideways = next?.trace.steps.length === story.trace.steps.length;
    const climb =
      isSideways && search.slope ? heightOf(next, search.slope) - heightOf(story, search.slope) : 0;
    if (climb < 0) found = undefined;
    else story = next ?? story;
    if (record(search, menu.values, engine.meter.work - work + WORK_OF_AN_ATTEMPT, found)) break;
    if (climb > 0) search.attemptsInVain = 0;
  }
  return search;
}

async function attempt<Q extends Quarry>(
  hunt: Hunt<Q>,
  search: Search<Q>,
  bench: Workbench,
): Promise<Q | undefined> {
  const { story, chance } = bench;
  const limit = moveLimit(search);
  const judge = (script: Script): ReturnType<Hunt<Q>['judge']> =>
    hunt.judge(script, limit, search.current, search.attempts);
  const repair = (draft: Draft): Script =>
    repairing(draft, chance, hunt.improviser(draft.options, chance), odds(chance, TAIL_ODDS));

  const { trace } = story;
  let script: Script;
  if (search.attempts < ENDINGS_TRIED)
    script = repair({ ...trace, steps: trace.steps.slice(-(2 ** search.attempts)) });
  else if (search.attempts < ENDINGS_TRIED + BEGINNINGS_TRIED)
    script = replaying(firstMoves(trace, 2 ** (search.attempts - ENDINGS_TRIED) - 1));
  else if (odds(chance, FRESH_SHARE)) script = await hunt.freshGame(await hunt.menu.pick(chance), chance);
  else script = repair(await edit(bench, chance));
  const { driver, found } = await judge(script);
  if (found || !driver.over || driver.moveCount >= limit || !story.endsTheGame) return found;
  // It ended sooner, but with the wrong cards. Give it the cards that the failing game ends with.
  const draft = await graftOnto(replaying(driver), limit, story.positions.length - 1, bench);
  return draft && (await judge(repair(draft))).found;
}

function moveLimit({ best, current, slope, rounds, attemptsInVain }: Search<Quarry>): number {
  const { length } = best.trace.steps;
  // A sideways step to another halt is not worth the wait.
  if (best.halts) return Math.max(0, length - 1);
  const wanders = !slope && rounds > 0 && attemptsInVain < WANDER;
  return wanders ? Math.ceil(length * 1.25) + 2 : current.trace.steps.length;
}

async function edit(bench: Workbench, chance: Chance): Promise<Draft> {
  let draft = await pickEdit(chance, EDITS)(bench.story.trace, bench);
  while (odds(chance, FOLLOW_UP_ODDS)) draft = await pickEdit(chance, FOLLOW_UPS)(draft, bench);
  return draft;
}
