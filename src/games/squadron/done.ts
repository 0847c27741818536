import { show } from '../../support/errors.js';
import { isRecord } from '../../support/json.js';
import type { Battle } from './battle.js';
import { type Card, cardLabelled } from './card.js';
import type { From } from './piles.js';
import type { Squadron } from './squadron.js';
import { Violation } from './violation.js';

/** A fighter squadron that is laid, and the bomber squadron that it shoots down. */
export interface Attack {
  readonly fighters: Squadron;
  readonly bombers: Squadron;
}

/** What a player lays down in a turn. */
export interface Laying {
  readonly attacks: readonly Attack[];
  /** The squadrons that attack nothing. */
  readonly discards: readonly Squadron[];
}

/** What a player did with its turn: `ret` if two or more cards were left after laying down, else `end`. */
export type Done = Laying &
  ({ readonly kind: 'ret'; readonly card: Card } | { readonly kind: 'end'; readonly card: Card | null });

/** A copy made of the pack's own cards, so that nothing the player keeps or forges reaches the table. */
export function readDone(done: unknown): Done {
  const { kind, card, attacks, discards } = readRecord('a result', done);
  const laying: Laying = {
    attacks: readList('attacks', attacks).map((attack) => {
      const { fighters, bombers } = readRecord('an attack', attack);
      return { fighters: readCards(fighters), bombers: readCards(bombers) };
    }),
    discards: readList('discards', discards).map(readCards),
  };
  if (kind === 'ret') return { ...laying, kind, card: readCard(card) };
  if (kind === 'end') return { ...laying, kind, card: card === null ? null : readCard(card) };
  throw new Violation('contract', `a result's kind is 'ret' or 'end', not ${show(kind)}`);
}

function readRecord(what: string, value: unknown): Record<string, unknown> {
  if (isRecord(value)) return value;
  throw new Violation('contract', `${what} must be an object, not ${show(value)}`);
}

function readList(what: string, value: unknown): unknown[] {
  if (Array.isArray(value)) return [...(value as unknown[])];
  throw new Violation('contract', `${what} must be an array, not ${show(value)}`);
}

function readCards(value: unknown): Card[] {
  return readList('a squadron', value).map(readCard);
}

function readCard(value: unknown): Card {
  const card = cardLabelled(readRecord('a card', value).label);
  if (card) return card;
  throw new Violation('contract', `${show(value)} is not a card`);
}

/** Plays a whole turn, step by step. Returns the seat that lost each attack's bombers. */
export function applyDone(battle: Battle, from: From, done: Done): number[] {
  battle.take(from);
  const losers = done.attacks.map(({ fighters, bombers }) => battle.attack(fighters, bombers));
  for (const squadron of done.discards) battle.lay(squadron);
  const left = battle.side.hand.size();
  if (done.kind !== (left > 1 ? 'ret' : 'end')) {
    throw new Violation(
      'cheating',
      `the result is '${done.kind}', but the cards left after laying down number ${left}`,
    );
  }
  battle.finishTurn(done.card);
  return losers;
}
