import type { AsyncBot, Bot, Definition } from '../engine/definition.js';
import { pick } from '../support/chance.js';
import { nameSettings } from '../support/names.js';
import { onlyReading } from '../support/snapshot.js';
import { searchSettings } from './search/settings.js';

const SEARCH = 'search';

export const uniformly: Bot = onlyReading((chance, settings) => {
  nameSettings(settings, []);
  return (_view, moves) => pick(chance, moves);
});

/** A game's own bots. One that declares no `random` gets one that picks uniformly. */
export function ownBotsOf(game: Definition): Readonly<Record<string, AsyncBot>> {
  return { random: uniformly, ...game.bots };
}

/** All that can be named. `search` needs more than a view, so its entry only checks its settings. */
export function botsOf(game: Definition): Readonly<Record<string, AsyncBot>> {
  const own = ownBotsOf(game);
  const search: Bot = (_chance, settings) => {
    searchSettings(settings, Object.keys(own));
    return () => undefined;
  };
  return { ...own, [SEARCH]: own[SEARCH] ?? search };
}

/** A game's own bot of that name comes first. */
export function isSearch(game: Definition, bot: string): boolean {
  return bot === SEARCH && !game.bots?.[SEARCH];
}
