import type { GameDefinition } from '../../core/definition.js';
import { UsageError } from '../../support/errors.js';
import type { Property } from '../property.js';
import { cardConservation } from './conservation.js';
import { declaredProperties } from './declared.js';
import { determinism } from './determinism.js';
import { hiddenInformation } from './hidden-information.js';
import { illegalMovesRefused } from './illegal-moves.js';
import { noCrash, noDeadEnd, noHang, termination } from './progress.js';

/** Every property of a game. Where one move breaks several, the first here is the one reported. */
export function propertiesOf(game: GameDefinition, isWatchedForHangs: boolean): Property[] {
  const properties = [
    cardConservation(game),
    ...declaredProperties(game),
    noCrash,
    noDeadEnd,
    termination(game),
    determinism,
    hiddenInformation(game),
    illegalMovesRefused(game),
    noHang(isWatchedForHangs),
  ];
  const names = properties.map(({ name }) => name);
  const repeated = names.find((name, at) => names.indexOf(name) !== at);
  if (repeated !== undefined) throw new UsageError(`two properties are named '${repeated}'; rename one`);
  return properties;
}
