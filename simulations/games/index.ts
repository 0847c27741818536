import type { GameDefinition } from 'cardcheck';
import { golf } from 'cardcheck/golf';
import { squadron } from 'cardcheck/squadron';
import auction from './auction.js';
import crazyEights from './crazy-eights.js';
import goFish from './go-fish.js';
import hearts from './hearts.js';
import market from './market.js';
import ohHell from './oh-hell.js';
import patience from './patience.js';
import rummy from './rummy.js';
import stud from './stud.js';

const games: object[] = [
  goFish,
  crazyEights,
  hearts,
  ohHell,
  rummy,
  market,
  patience,
  auction,
  stud,
  golf,
  squadron,
];

/** Every game with no fault planted in it, with its types forgotten. */
export const SOUND_GAMES = games as readonly GameDefinition[];
