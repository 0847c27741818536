import type { Engine } from '../../core/engine.js';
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
  { isTimed = false, keepGoing = false, from, playthroughs }: Plan,
): Property[] {
  const { game } = engine;
  return [
    cardConservation(game, keepGoing),
    ...declaredProperties(game),
    noCrash,
    noDeadEnd,
    noNan,
    termination(game),
    determinism,
    agreesWithReference(engine),
    hiddenInformation(game),
    illegalMovesRefused(game),
    teamsWinTogether(game),
    undoProperty(game),
    ...copyProperties(game),
    fairDeal(game, from !== undefined),
    playthroughsProperty(engine, playthroughs),
    noHang(isTimed),
  ];
}
