import type { Definition } from '../../engine/definition.js';
import { waitFor } from '../../engine/routine.js';
import { lacking, type Property } from '../property.js';
import { FAIR_DEAL } from './examples.js';

export function fairDeal(game: Definition, hasScenario: boolean): Property {
  return {
    name: FAIR_DEAL,
    lacks: hasScenario ? 'the games start from a scenario' : lacking(game, 'zones'),
    reasonIfUntested: 'chance has no say in where the cards lie',
    usesShuffles: true,
    survey: {
      when: 'last',
      *run(survey) {
        // A run that stops at a failure starts sooner without it.
        const { DealSurvey } = yield* waitFor(import('./survey.js'));
        return yield* new DealSurvey(survey).run();
      },
    },
  };
}
