import type { Hunt } from '../edit/hunt.js';
import { Minimiser } from '../shrink/minimiser.js';
import { tidy } from '../shrink/tidy.js';
import { isEndless } from './ending.js';
import { DETERMINISM_ADVICE } from './properties/determinism.js';
import type { Breach } from './property.js';
import type { Referee } from './referee.js';
import type { Run } from './run.js';
import { variedGame } from '../explore/strategies.js';

/** While shrinking, a call this slow is taken for a hang. Waiting in full for each would take minutes. */
const HASTY_HANG_SECONDS = 0.05;
/** A hang is found by the clock, so the clock may as well bound its shrinking. */
const HANG_SHRINKING_MS = 3000;

/** Makes sure that a failure can be repeated, and finds the shortest and plainest game that shows it. */
export async function pursue(
  run: Run,
  found: Breach,
  effort: number,
  onShorter: (moves: number) => void,
): Promise<Breach> {
  if (isEndless(found) || effort === 0) return found;
  let shortest = found.trace.steps.length;
  onShorter(shortest);
  if (found.property === 'no-hang') return pursueHang(run, found, effort);
  const start = await run.watchdog.once(
    () => reproduce(run, found),
    () => undefined,
  );
  if (!start?.referee) return start?.breach ?? found;

  const hunt = huntFor(run, start.referee);
  const minimiser = new Minimiser(hunt, start.breach, run.plan.seed, effort);
  const step = (): boolean => {
    const more = minimiser.attempt();
    const { length } = minimiser.best.trace.steps;
    if (length < shortest) onShorter((shortest = length));
    return more;
  };
  await run.watchdog.hasty(HASTY_HANG_SECONDS).run({ step, hung: () => minimiser.attemptHung() });
  const { best } = minimiser;
  return (
    (await run.watchdog.once(
      () => tidy(hunt, best),
      () => best,
    )) ?? best
  );
}

async function pursueHang(run: Run, found: Breach, effort: number): Promise<Breach> {
  if (found.trace.steps.length === 0) return found;
  const hasty = run.watchdog.hasty(HASTY_HANG_SECONDS);
  const hangsFor = (referee: Referee, breach: Breach, watchdog = hasty): Promise<Breach | undefined> =>
    watchdog.once(
      () => referee.replay(breach).breach,
      (hang) => hang,
    );
  // Only if the loop is in a member that play itself never calls does it take the watchers to reach it.
  const lean = run.referee.judging('no-hang');
  const referee = (await hangsFor(lean, found)) ? lean : run.referee.judging('no-hang', 'all');

  const minimiser = new Minimiser(
    { ...huntFor(run, referee), isForHang: true },
    found,
    run.plan.seed,
    effort,
  );
  const until = performance.now() + HANG_SHRINKING_MS * effort;
  const goesOn = (more: boolean): boolean =>
    more && minimiser.best.trace.steps.length > 0 && performance.now() < until;
  await hasty.run({
    step: () => goesOn(minimiser.attempt()),
    hung: (hang) => goesOn(minimiser.attemptHung(hang)),
  });
  // It was judged in haste, so it must hang for the full time before it is believed.
  return (minimiser.best !== found && (await hangsFor(referee, minimiser.best, run.watchdog))) || found;
}

/** The failure as a replay shows it, with the cheapest referee that sees it. No referee, if none does. */
function reproduce({ referee }: Run, found: Breach): { breach: Breach; referee?: Referee } {
  // Nothing else can be trusted, or shrunk, in a game that does not repeat.
  const suspects = referee.reports('determinism') ? [referee.judging('determinism')] : [];
  suspects.push(referee.judging(found.property), referee.judging(found.property, 'all'));
  for (const suspect of suspects) {
    const { breach } = suspect.replay(found);
    if (breach) return { breach, referee: suspect };
  }
  if (found.property === 'determinism' || !referee.reports('determinism')) return { breach: found };
  const message = `${found.property} failed (${found.message}), but not on a replay\n${DETERMINISM_ADVICE}`;
  return { breach: { property: 'determinism', message, trace: found.trace } };
}

export function huntFor({ dealer, menu }: Run, referee: Referee): Hunt<Breach> {
  return {
    dealer,
    menu,
    isForHang: false,
    judge(script, moveLimit, like, attempt) {
      const { table, breach } = referee.examine(script, moveLimit, like.exchange, attempt);
      // Options that `setup` refuses are no example of a crash that came later.
      const isRefusal =
        table.state === undefined && like.trace.steps.length > 0 && table.options !== like.trace.options;
      return { table, failure: isRefusal ? undefined : breach };
    },
    freshGame: (options, chance) => variedGame(dealer, options, chance),
  };
}
