import type { Engine } from '../engine/engine.js';
import { agreesWithReference } from './agrees-with-reference.js';
import { cardConservation } from './card-conservation.js';
import { determinism } from './determinism.js';
import { fairDeal } from './fair-deal/index.js';
import { hiddenInformation } from './hidden-information/index.js';
import { illegalMovesRefused } from './illegal-moves.js';
import { noCrash, noHang } from './no-crash.js';
import { noDeadEnd } from './no-dead-end.js';
import { noNan } from './no-nan.js';
import { declaredProperties } from './own-rules.js';
import { playthroughsProperty } from './playthroughs.js';
import type { Property } from './property.js';
import { copyProperties, undoProperty } from './round-trips.js';
import { teamsWinTogether } from './teams.js';
import { termination } from './termination.js';

/** What the properties need to know of a run. */
interface Circumstances {
  readonly isTimed?: boolean | undefined;
  readonly keepGoing?: boolean | undefined;
  readonly from?: object | undefined;
  readonly playthroughs?: string | undefined;
}

/** Every property of a game. Where one move breaks several, the first here is the one reported. */
export function propertiesOf(
  engine: Engine,
  { isTimed = false, keepGoing = false, from, playthroughs }: Circumstances,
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
    hiddenInformation(engine),
    illegalMovesRefused(engine),
    teamsWinTogether(game),
    undoProperty(game),
    ...copyProperties(game),
    fairDeal(game, from !== undefined),
    playthroughsProperty(engine, playthroughs),
    noHang(isTimed),
  ];
}
