import * as fc from 'fast-check';
import { type Chance, createChance, seedOrRandom } from '../core/chance.js';
import { requireFunction } from '../core/members.js';
import { type DeckLike, DeckModel } from './deck-model.js';
import { law, type LawOptions, type Laws, printedAs, sequences, unlessRefused } from './laws.js';
import { type CardReading, distinctCards, labeller, requirePack, showCards } from './pack.js';
import { somePicks } from './picks.js';
import { assertFairUpTo } from './shuffle-law.js';

export interface DeckGlue<Card> extends CardReading<Card> {
  readonly pack: readonly Card[];
  /** Your deck of these cards, listed top first. */
  deck(cards: Card[]): DeckLike<Card>;
}

type Command = ['draw'] | ['add', string] | ['peek', number] | ['shuffle', number];

export const MISUSE = 'a deck refuses misuse, and stays as it was';

/** The laws of a deck of any cards. Only the methods that it has are called. */
export function deckLaws<Card>(glue: DeckGlue<Card>, options: LawOptions = {}): Laws {
  const pack = requirePack(glue?.pack);
  requireFunction('deck', Reflect.get(glue, 'deck'));
  const label = labeller(glue);
  const cards = distinctCards(pack, label);
  const labels = [...cards.keys()];
  const modelOf = (pile: readonly Card[]): DeckModel<Card> =>
    new DeckModel(glue.deck([...pile]), pile, label);
  const piles = somePicks(pack, 0, pack.length).map((pile) => printedAs(pile, showCards(pile, glue)));
  const command = fc.oneof(
    { arbitrary: fc.constant<Command>(['draw']), weight: 3 },
    { arbitrary: fc.constantFrom(...labels).map((added): Command => ['add', added]), weight: 2 },
    { arbitrary: fc.nat(pack.length).map((position): Command => ['peek', position]), weight: 1 },
    { arbitrary: fc.nat().map((seed): Command => ['shuffle', seed]), weight: 1 },
  );

  const laws: Laws = {
    'a deck deals every card, top first': law(piles, options, (pile) => void modelOf(pile).drawAll()),
    'a deck acts as a plain list does': law(
      fc.tuple(piles, sequences(command)),
      options,
      ([pile, commands]) => {
        const model = modelOf(pile);
        for (const [name, argument] of commands) {
          if (name === 'draw') model.draw();
          else if (name === 'add') model.add(cards.get(argument)!);
          else if (name === 'peek') model.peek(argument);
          else model.shuffle(createChance(argument));
        }
        model.drawAll();
      },
    ),
    [MISUSE]: law(piles, options, (pile) => {
      const model = modelOf(pile);
      model.peekPastTheEnd();
      model.drawAll();
      model.drawFromNothing();
    }),
  };
  const isFair = async (): Promise<void> => {
    const shuffle = (items: number[], chance: Chance): number[] => {
      const model = modelOf(items.map((item) => cards.get(labels[item]!)!));
      model.shuffle(chance);
      return model.drawAll().map((drawn) => labels.indexOf(drawn));
    };
    assertFairUpTo(labels.length, shuffle, seedOrRandom(options.seed));
  };
  const canShuffle = unlessRefused(() => 'shuffle' in glue.deck([...pack])) ?? true;
  return canShuffle ? { ...laws, 'a shuffle is fair': isFair } : laws;
}
