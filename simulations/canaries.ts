// Shows that a pass means something: no planted leak, loss or crash may come out as held.
// npx tsx simulations/canaries.ts [one canary in how many] [part of a game's name]
import { check } from 'cardcheck';
import { canariesOf, type Canary, defaultsOf, KINDS } from './faults/canaries.js';
import { SOUND_GAMES } from './games/index.js';
import { count, table } from './markdown.js';

const [stride = '1', only = ''] = process.argv.slice(2);
const RUNS = 1000;

interface Outcome {
  kind: Canary['kind'];
  /** `other` is a failure of another property, or a skip. */
  verdict: 'found' | 'partial' | 'held' | 'other';
  games: number;
}

async function tryCanary({ kind, where, stage, position, game }: Canary, seed: number): Promise<Outcome> {
  // Only the verdict counts, so the check is stopped as soon as it begins to shrink.
  const stop = new AbortController();
  const result = await check(game, {
    seed,
    runs: RUNS,
    options: defaultsOf(game),
    signal: stop.signal,
    onProgress: (_, shortest) => shortest !== undefined && stop.abort(),
  });
  const isNamed = ({ property }: { property: string }) => property === KINDS[kind];
  const { games } = result;
  if (result.failures.some(isNamed)) return { kind, verdict: 'found', games };
  const missed = result.held.includes(KINDS[kind]) ? 'held' : 'other';
  const verdict = result.partial.some(isNamed) ? 'partial' : missed;
  console.error(
    `${verdict}: ${game.name}, ${stage} ${kind} in ${where}, after ${position} moves, seed ${seed}`,
  );
  if (verdict !== 'partial') process.exitCode = 1;
  return { kind, verdict, games };
}

const row = table('Game', 'Leaks', 'Losses', 'Crashes', 'Found', 'Partial', 'Held', 'Other', 'Most games');

function report(name: string, outcomes: Outcome[]) {
  const tally = (value: string) =>
    outcomes.filter(({ kind, verdict }) => kind === value || verdict === value);
  const columns = ['leak', 'loss', 'crash', 'found', 'partial', 'held', 'other'].map(tally);
  const mostGames = Math.max(0, ...tally('found').map(({ games }) => games));
  row(name, ...columns.map(({ length }) => count(length)), count(mostGames));
}

const all: Outcome[] = [];
for (const game of SOUND_GAMES.filter(({ name }) => name.includes(only))) {
  const outcomes: Outcome[] = [];
  for (const [at, canary] of canariesOf(game).entries()) {
    if (at % Number(stride) === 0) outcomes.push(await tryCanary(canary, at + 1));
  }
  report(game.name, outcomes);
  all.push(...outcomes);
}
report('All', all);
