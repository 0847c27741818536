import * as fc from 'fast-check';
import { range } from '../../../support/lists.js';
import { printedAs } from '../../../testing/laws.js';
import { type Card, PACK } from '../card.js';
import type { Attack, Done } from '../done.js';
import { squadronsIn } from '../moves.js';
import type { From } from '../piles.js';
import { cardsLeft } from '../plan.js';
import { aircraftOf, isTargetOf, type Squadron } from '../squadron.js';
import type { ViolationKind } from '../violation.js';
import { type TurnSetup, turns } from './generators.js';

/** A turn, the takes that a player makes in it, and what it returns. A legal one has exactly one take. */
export interface Play {
  readonly turn: TurnSetup;
  readonly takes: readonly From[];
  readonly done: Done;
}

/** Legal plays: any take, any of the squadrons and attacks that the hand allows, any return. */
export function legalResults(): fc.Arbitrary<Play> {
  const choice = fc.noBias(fc.nat(1000));
  const layings = fc.array(fc.tuple(choice, fc.boolean()), { maxLength: 6, size: 'max' });
  return fc.tuple(turns(), choice, layings, choice).map(([turn, taken, laid, returned]) => {
    const counts = range(turn.stack.length + 1).slice(turn.deck.length > 0 ? 0 : 1);
    const count = counts[taken % counts.length]!;
    const from: From = count === 0 ? { kind: 'deck' } : { kind: 'stack', count };
    const laying = { attacks: [] as Attack[], discards: [] as Squadron[] };
    const left = (): Card[] => cardsLeft(handAfter(turn, from), laying);

    for (const [which, isPeaceful] of laid) {
      const squadrons = squadronsIn(left());
      const squadron = squadrons[which % squadrons.length];
      if (!squadron) break;
      const { role, alliance } = aircraftOf(squadron);
      const open = turn.bombers.filter((target) => laying.attacks.every(({ bombers }) => bombers !== target));
      const bombers =
        role === 'fighter' && !isPeaceful && open.find((target) => isTargetOf(alliance, target));
      if (bombers) laying.attacks.push({ fighters: squadron, bombers });
      else laying.discards.push(squadron);
    }
    const cards = left();
    const card = cards[returned % cards.length] ?? null;
    return printed({
      turn,
      takes: [from],
      done: card && cards.length > 1 ? { ...laying, kind: 'ret', card } : { ...laying, kind: 'end', card },
    });
  });
}

export function handAfter({ hand, deck, stack }: TurnSetup, from: From): Card[] {
  return [...hand, ...(from.kind === 'deck' ? deck.slice(0, 1) : stack.slice(0, from.count))];
}

function printed<P extends Play>(play: P): P {
  const { turn, ...rest } = play;
  return printedAs(play, `${fc.stringify(turn)}: ${JSON.stringify(rest)}`);
}

/** Spoils a legal play in one way, or gives undefined if the play offers no such chance. */
type Spoiler = (play: Play) => Partial<Play> | undefined;

const taking =
  (count: (stack: number) => number): Spoiler =>
  ({ turn }) => ({ takes: [{ kind: 'stack', count: count(turn.stack.length) }] });

/** Changes the first squadron that was laid without attacking. */
const laying =
  (change: (squadron: Squadron, play: Play) => Squadron | undefined): Spoiler =>
  (play) => {
    const [first, ...rest] = play.done.discards;
    const changed = first && change(first, play);
    return changed && { done: { ...play.done, discards: [changed, ...rest] } };
  };

/** Has the first squadron of a role that was laid attack something. */
const attacking =
  (role: string, targetOf: (alliance: string, play: Play) => Squadron | undefined): Spoiler =>
  (play) => {
    const { attacks, discards } = play.done;
    const fighters = discards.find((squadron) => aircraftOf(squadron).role === role);
    const bombers = fighters && targetOf(aircraftOf(fighters).alliance, play);
    if (!fighters || !bombers) return undefined;
    return {
      done: {
        ...play.done,
        attacks: [...attacks, { fighters, bombers }],
        discards: discards.filter((each) => each !== fighters),
      },
    };
  };

const openTarget =
  (isEnemy: boolean) =>
  (alliance: string, { turn, done }: Play): Squadron | undefined =>
    turn.bombers.find(
      (target) =>
        (aircraftOf(target).alliance !== alliance) === isEnemy &&
        done.attacks.every(({ bombers }) => bombers !== target),
    );

const strangers = ({ turn }: Play): Card[] =>
  PACK.filter((card) => ![turn.hand, turn.deck, turn.stack, ...turn.bombers].flat().includes(card));

const SPOILERS: Readonly<Record<ViolationKind, Readonly<Record<string, Spoiler>>>> = {
  timing: {
    'a second take': ({ takes }) => ({ takes: [...takes, { kind: 'stack', count: 1 }] }),
    'no take': () => ({ takes: [] }),
  },
  contract: {
    'taking no cards': taking(() => 0),
    'taking half a card': taking(() => 1.5),
    'taking too many cards': taking((stack) => stack + 1),
    'taking from the empty deck': ({ turn }) =>
      turn.deck.length === 0 ? { takes: [{ kind: 'deck' }] } : undefined,
    'a malformed squadron': laying((squadron) => squadron.slice(0, 2)),
    'bombers as attackers': attacking('bomber', openTarget(true)),
    'a target of the same alliance': attacking('fighter', openTarget(false)),
  },
  cheating: {
    'a card that is not in hand': (play) =>
      play.done.card ? { done: { ...play.done, card: strangers(play)[0]! } } : undefined,
    'a card used twice': laying(([first, second]) => [first!, second!, second!]),
    'a target that is not on offer': attacking('fighter', (alliance, play) =>
      squadronsIn(strangers(play)).find(
        (cards) => aircraftOf(cards).role === 'bomber' && aircraftOf(cards).alliance !== alliance,
      ),
    ),
    'ending with cards left': ({ done }) =>
      done.kind === 'ret' ? { done: { ...done, kind: 'end' } } : undefined,
    'returning the last card': ({ done }) =>
      done.kind === 'end' && done.card ? { done: { ...done, kind: 'ret', card: done.card } } : undefined,
  },
};

/** Plays that are legal but for one violation, of a known kind. `rule` says which. */
export function illegalResults(): fc.Arbitrary<
  Play & { readonly kind: ViolationKind; readonly rule: string }
> {
  const each = Object.entries(SPOILERS).flatMap(([kind, spoilers]) =>
    Object.entries(spoilers).map(([rule, spoil]) =>
      legalResults()
        .filter((play) => spoil(play) !== undefined)
        .map((play) => printed({ ...play, ...spoil(play), kind: kind as ViolationKind, rule })),
    ),
  );
  return fc.oneof(...each);
}
