import type { Batch } from '../support/batches.js';
import { odds, stream } from '../core/chance.js';
import type { Table } from '../core/table.js';
import type { Breach } from './property.js';
import type { Run } from './run.js';
import { variedGame } from '../explore/strategies.js';

/** Audits replay a game several times over. After the first games, the same time finds more in new ones. */
const FULLY_AUDITED = 50;
const AUDITED_SHARE = 0.2;

/** What some games showed. */
export interface Findings {
  games: number;
  moves: number;
  unfinished: number;
  /** In how many games each situation was reached. */
  readonly situations: Map<string, number>;
  readonly exercised: Set<string>;
  /** The first of each sort, by the text before its colon. */
  readonly warnings: Map<string, string>;
  breach?: Breach;
}

export function noFindings(): Findings {
  return {
    games: 0,
    moves: 0,
    unfinished: 0,
    situations: new Map(),
    exercised: new Set(),
    warnings: new Map(),
  };
}

export function addFindings(total: Findings, more: Findings): void {
  total.games += more.games;
  total.moves += more.moves;
  total.unfinished += more.unfinished;
  for (const [name, games] of more.situations)
    total.situations.set(name, (total.situations.get(name) ?? 0) + games);
  for (const name of more.exercised) total.exercised.add(name);
  for (const [sort, warning] of more.warnings)
    if (!total.warnings.has(sort)) total.warnings.set(sort, warning);
  total.breach ??= more.breach;
}

/** Plays a batch until a property breaks or time is up. The first game of a run is played in any case. */
export async function explore(run: Run, { from, to }: Batch): Promise<Findings> {
  const total = noFindings();
  const hasMore = (): boolean => {
    const index = from + total.games;
    return !total.breach && index < to && (index === 0 || Date.now() < run.plan.deadline);
  };
  const add = (more: Findings): boolean => (addFindings(total, more), hasMore());
  if (hasMore()) {
    await run.watchdog.run({
      step: () => add(exploreGame(run, from + total.games)),
      hung: (breach) => add({ ...noFindings(), games: 1, breach }),
    });
  }
  return total;
}

/** A game depends on the seed and its index alone, so it does not matter which thread plays it. */
function exploreGame({ game, dealer, menu, referee, plan }: Run, index: number): Findings {
  const findings = noFindings();
  const chance = stream(plan.seed, index, 0);
  const warn = (warning: string): void => void findings.warnings.set(warning.split(':')[0]!, warning);
  const script = variedGame(dealer, menu.pick(chance), chance, warn);
  const scrutiny = {
    dealer,
    chance: stream(plan.seed, index, 1),
    thorough: false,
    exercised: findings.exercised,
  };
  const situations = Object.entries(game.situations ?? {});
  const noteSituations = ({ state }: Table): void => {
    for (const [name, isReached] of situations) {
      if (!findings.situations.has(name) && isReached(state)) findings.situations.set(name, 1);
    }
  };
  const judge =
    index < FULLY_AUDITED || odds(scrutiny.chance, AUDITED_SHARE) ? referee : referee.withoutAudits();
  const { table, breach } = judge.judge(script, plan.moveLimit, scrutiny, noteSituations);
  return {
    ...findings,
    games: 1,
    moves: table.steps.length,
    unfinished: breach || table.over ? 0 : 1,
    breach,
  };
}
