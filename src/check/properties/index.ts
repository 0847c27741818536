import type { Engine } from '../../core/engine.js';
import { UsageError } from '../../support/errors.js';
import type { Plan } from '../plan.js';
import { playthroughsProperty } from '../playthroughs/index.js';
import type { Property } from '../property.js';
import { noCrash, noHang } from './calls.js';
import { cardConservation } from './conservation.js';
import { noDeadEnd } from './dead-end.js';
import { declaredProperties } from './declared.js';
import { determinism } from './determinism.js';
import { fairDeal } from './fair-deal.js';
import { hiddenInformation } from './hidden-information/index.js';
import { illegalMovesRefused } from './illegal-moves.js';
import { noNan } from './no-nan.js';
import { agreesWithReference } from './reference.js';
import { copyProperties, undoProperty } from './round-trips.js';
import { teamsWinTogether } from './teams.js';
import { termination } from './termination.js';

/** Every property of a game. Where one move breaks several, the first here is the one reported. */
export function propertiesOf(
  engine: Engine,
  { stopsLoops, keepGoing = false, from, playthroughs }: Plan,
): Property[] {
  const { game } = engine;
  const declared = declaredProperties(game);
  // A game may have had a rule of such a name before cardcheck did.
  const unlessDeclared = (...properties: Property[]): Property[] =>
    properties.filter(({ name }) => declared.every((own) => own.name !== name));
  const properties = [
    cardConservation(game, keepGoing),
    ...declared,
    noCrash,
    noDeadEnd,
    ...unlessDeclared(noNan),
    termination(game),
    determinism,
    ...unlessDeclared(agreesWithReference(engine)),
    hiddenInformation(game),
    illegalMovesRefused(game),
    ...unlessDeclared(
      teamsWinTogether(game),
      undoProperty(game),
      ...copyProperties(game),
      fairDeal(game, from !== undefined),
      playthroughsProperty(engine, playthroughs),
    ),
    noHang(stopsLoops),
  ];
  const names = properties.map(({ name }) => name);
  const repeated = names.find((name, at) => names.indexOf(name) !== at);
  if (repeated !== undefined) throw new UsageError(`two properties are named '${repeated}'; rename one`);
  return properties;
}
