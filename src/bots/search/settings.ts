import type { Settings } from '../../engine/definition.js';
import { requirePositive } from '../../support/errors.js';
import { LIMITS } from '../../support/limits.js';
import { nameSettings, requireName } from '../../support/names.js';

export interface SearchSettings {
  /** Multiplies the work that goes into each choice. */
  readonly effort: number;
  /** The bot that takes every seat in the games that it plays out. */
  readonly playout: string;
  /** Which scores are good, where no winner shows it. */
  readonly goal: 'high' | 'low';
}

export function searchSettings(settings: Settings, bots: readonly string[]): SearchSettings {
  const {
    effort = 1,
    playout = 'random',
    goal = 'high',
  } = nameSettings(settings, ['effort', 'playout', 'goal']);
  return {
    effort: requirePositive('effort', effort, LIMITS.searchEffort),
    playout: requireName('playout bot', String(playout), bots),
    goal: requireName('goal', String(goal), ['high', 'low']),
  };
}
