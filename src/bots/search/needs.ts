import { seededAdvice } from '../../deal/seeded.js';
import { openingOf } from '../../deal/shuffles.js';
import type { Definition, Settings } from '../../engine/definition.js';
import type { Engine } from '../../engine/engine.js';
import type { Routine } from '../../engine/routine.js';
import { UsageError } from '../../support/errors.js';
import { isOpen } from '../secrets.js';

/** A `setup` that draws so many bare numbers has dealt cards by itself. Fewer may be dice. */
const DRAWS_OF_A_DEAL = 20;

/** Refuses a game that `search` could play only by looking at the real cards. */
export function* requireSearchable(engine: Engine, options: Settings, seats: number): Routine {
  const { game } = engine;
  if (!game.winners && !game.scores) throw lacking(game, 'winners or scores', 'which games went well');
  if (!game.seat && seats > 1) throw lacking(game, 'seat', 'whose move it is');
  const opening = (yield* openingOf(engine, options))!;
  const { deal } = opening.sample;
  const dealsByItself = deal.filter((outcome) => !('shuffle' in outcome)).length >= DRAWS_OF_A_DEAL;
  const hasCards = dealsByItself || opening.own.length > 0 || deal.some((outcome) => 'shuffle' in outcome);
  const missing = [
    !game.view && (hasCards || !isOpen(game)) && 'view',
    !game.hidden && hasCards && 'hidden',
    !game.zones && dealsByItself && 'zones',
  ].filter(Boolean);
  if (missing.length > 0) throw lacking(game, missing.join(', '), 'what its seat has seen');
  const advice = yield* seededAdvice(engine, options);
  if (advice) throw new UsageError(`the bot search cannot imagine other deals of ${game.name}: ${advice}`);
}

export function unfit({ name }: Definition, cause: string): UsageError {
  return new UsageError(`the bot search cannot play ${name}: ${cause}`);
}

export function lacking({ name }: Definition, members: string, purpose: string): UsageError {
  return new UsageError(`the bot search cannot tell ${purpose}: ${name} lacks ${members}`);
}
