import { Deck, Hand, parseCard } from 'cardcheck/golf';
import { deckLaws, handLaws } from 'cardcheck/golf/testing';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { sequences } from '../../src/testing/laws.js';
import { forAll } from '../support/for-all.js';
import { SEED } from '../support/settings.js';

const laws = {
  ...deckLaws({ card: parseCard, deck: (cards) => new Deck(cards) }, { seed: SEED }),
  ...handLaws({ card: parseCard, hand: () => new Hand() }),
};
for (const [name, law] of Object.entries(laws)) test(name, law);

test('the laws try sequences of 50 commands or more', () =>
  forAll(sequences(fc.nat()), (commands) => expect(commands.length).toBeGreaterThanOrEqual(50)));
