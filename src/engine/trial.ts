import { claimsIn, judgeClaim } from '../rules/index.js';
import { pick, stream } from '../support/chance.js';
import { hasHeld, requireLaterTest, requireNumber } from './answers.js';
import type { Settings } from './definition.js';
import type { Driver } from './driver.js';
import type { Engine } from './engine.js';
import { isFatal } from './host.js';
import { playAndClose, recording } from './play.js';
import { lookAtTable } from './position.js';
import type { Routine } from './routine.js';

const TRIAL_MOVES = 500;

/**
 * Plays one game only to see that the seats, the scores and the game's own rules give the right kind of answer. It is for
 * the commands that check nothing, so that they refuse what `check` refuses. Whether the rules hold is not asked.
 */
export function* requireSoundAnswers(engine: Engine, options: Settings): Routine {
  const { conserved = {}, invariants = {}, postconditions = {} } = engine.game;
  const luck = stream(0, 0, 0);
  const driver = recording(engine, options, luck);
  const laterTests = new Map<string, (after: unknown) => unknown>();
  const before = (move: unknown): void => {
    laterTests.clear();
    askEach('postconditions', postconditions, (name, prepare) =>
      laterTests.set(name, requireLaterTest(name, prepare(driver.state, move))),
    );
  };
  const after = ({ state }: Driver): void => {
    lookAtTable(driver);
    askEach('conserved', conserved, (name, amountOf) => requireNumber(name, amountOf(state)));
    askEach('invariants', invariants, (name, holds) => requireFinding(name, holds(state)));
    for (const [name, holds] of laterTests) unlessThrown(() => requireFinding(name, holds(state)));
  };
  const next = ({ moves }: Driver): { move: unknown } => ({ move: pick(luck, moves) });
  yield* playAndClose(driver, { options, deal: [], next }, TRIAL_MOVES, { before, after });
}

function requireFinding(member: string, result: unknown): void {
  const claims = claimsIn(result);
  if (!claims) hasHeld(member, result);
  for (const claim of claims ?? []) judgeClaim(member, claim);
}

function askEach<Rule>(
  member: string,
  table: Record<string, Rule>,
  ask: (name: string, rule: Rule) => unknown,
): void {
  for (const [name, rule] of Object.entries(table)) unlessThrown(() => ask(`${member}.${name}`, rule));
}

function unlessThrown(ask: () => unknown): void {
  try {
    ask();
  } catch (error) {
    if (isFatal(error)) throw error;
  }
}
