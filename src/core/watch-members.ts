import { isRecord } from '../support/json.js';
import { mapValues } from '../support/lists.js';
import type { Definition } from './definition.js';
import { blameEngine, type Engine } from './engine.js';
import { LANGUAGE, languageOf } from './language.js';
import { CALLED } from './members.js';
import { referenceOf, withReference } from './reference.js';
import type { Stats } from './stats.js';

type Member = (...args: unknown[]) => unknown;

/** The same engine, with each call timed on its own and, given `stats`, counted. What a call throws is the engine's. */
export function watchMembers(engine: Engine, stats?: Stats): Engine {
  const { supervisor } = engine;
  const watched = (game: Definition, prefix: string): Definition => {
    const watch = (name: string, given: Member, self: object): Member => {
      const member = stats?.counting(prefix + name, given) ?? given;
      return (...args) => {
        supervisor.beat();
        try {
          return Reflect.apply(member, self, args);
        } catch (error) {
          throw blameEngine(error);
        } finally {
          supervisor.rest?.();
        }
      };
    };
    const members: Record<string | symbol, unknown> = {
      [LANGUAGE]: languageOf(game),
      name: game.name,
      options: game.options,
      maxMoves: game.maxMoves,
      bots: game.bots,
    };
    // A bot's calls are timed, and blamed, under its own name.
    for (const name of CALLED.filter((each) => each !== 'bots')) {
      const member: unknown = Reflect.get(game, name);
      if (isRecord(member))
        members[name] = mapValues(member, (each, key) => watch(`${name}.${key}`, each as Member, member));
      else members[name] = member && watch(name, member as Member, game);
    }
    // Built key by key, it is a dictionary to V8. Its copy is not, and is several times as fast to read.
    return { ...members } as unknown as Definition;
  };
  const [game, reference] = [watched(engine.game, ''), referenceOf(engine.game)];
  return {
    ...engine,
    game: reference ? withReference(game, watched(reference, 'reference.')) : game,
    isWatched: true,
    stats,
  };
}
