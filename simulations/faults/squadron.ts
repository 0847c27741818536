import { type Card, parseCard, type Squadron, squadron, type SquadronMove } from 'cardcheck/squadron';
import { fault } from './fault.js';

type State = ReturnType<typeof squadron.setup>;

const table = (players: number) => ({ players, mode: 'battle', maxTurns: 1000, maxBattles: 1 });
const broken = (changes: Partial<typeof squadron>) => ({ ...squadron, ...changes });
const aircraftOf = (cards: Squadron) => cards.find((card) => card.aircraft)!.aircraft!;
const labels = (cards: Squadron) => cards.map(String);
const named = (move: SquadronMove) => (move.kind === 'lay' ? move.cards.map(parseCard) : []);

/** A game that also lets fighters attack the bombers that `list` picks, from the side that has them. */
function alsoAttacking(list: 'laid' | 'downed', isOwn: boolean, changes: Partial<typeof squadron> = {}) {
  const victims = ({ war: { battle } }: State) =>
    battle.sides.filter((side) => (side === battle.side) === isOwn);
  return broken({
    moves(state) {
      const moves = squadron.moves(state);
      const targets = victims(state)
        .flatMap((side) => side[list])
        .filter((cards) => aircraftOf(cards).role === 'bomber');
      const fighters = moves
        .map(named)
        .filter((cards) => cards.length > 0 && aircraftOf(cards).role === 'fighter');
      const attacks = fighters.flatMap((cards) =>
        targets
          .filter((target) => aircraftOf(target).alliance !== aircraftOf(cards).alliance)
          .map((target): SquadronMove => ({
            kind: 'attack',
            fighters: labels(cards),
            bombers: labels(target),
          })),
      );
      return [...moves, ...attacks];
    },
    apply(state, move, chance) {
      if (move.kind !== 'attack') return squadron.apply(state, move, chance);
      const isTarget = (cards: Squadron) => String(cards[0]) === move.bombers[0];
      const victim = victims(state).find((side) => side[list].some(isTarget));
      if (!victim) return squadron.apply(state, move, chance);
      const { side } = state.war.battle;
      const target = victim[list].find(isTarget)!;
      squadron.apply(state, { kind: 'lay', cards: move.fighters }, chance);
      victim[list] = victim[list].filter((cards) => cards !== target);
      side.downed = [...side.downed, target];
      return state;
    },
    illegalMoves: undefined,
    ...changes,
  });
}

/** A pair of a hand's lone wild card with any aircraft card. */
function doubledWilds(hand: Card[]): SquadronMove[] {
  const wilds = hand.filter((card) => !card.aircraft);
  if (wilds.length !== 1) return [];
  return hand
    .filter((card) => card.aircraft)
    .map((card) => ({ kind: 'lay', cards: labels([card, wilds[0]!, wilds[0]!]) }));
}

const scoresWithoutDowned = ({ war }: State) =>
  war.totals.map((total, seat) => total - 30 * war.battle.sides[seat]!.downed.length);

export const squadronFaults = [
  // Three turns: take, lay, return; take, attack, return; take, attack.
  fault(
    'a bomber shot down twice',
    'shot-down-bombers-stay-put',
    8,
    alsoAttacking('downed', false),
    table(2),
  ),

  // Take, lay the bombers, attack them.
  fault(
    'a player attacks its own bombers',
    'own-squadrons-stay',
    3,
    alsoAttacking('laid', true, {
      postconditions: {
        'own-squadrons-stay': ({
          war: {
            battle: { side },
          },
        }) => {
          const { laid } = side;
          return () => laid.every((cards) => side.laid.includes(cards));
        },
      },
    }),
    table(2),
  ),

  // Take, lay.
  fault(
    'a wild card used twice',
    'card-conservation',
    2,
    broken({
      moves: (state) => [
        ...squadron.moves(state),
        ...(state.war.battle.hasTaken ? doubledWilds(state.war.battle.side.hand.cards()) : []),
      ],
      apply(state, move, chance) {
        const cards = named(move);
        if (cards.length === 0 || cards[1] !== cards[2]) return squadron.apply(state, move, chance);
        const { side } = state.war.battle;
        side.hand.remove(cards.slice(0, 2));
        side.laid = [...side.laid, cards];
        return state;
      },
      illegalMoves: undefined,
    }),
    table(2),
  ),

  // Eight players leave a deck of 43, and each of its cards takes a turn of 2 moves or more.
  fault(
    'a reshuffle loses the new top of the stack',
    'card-conservation',
    43 * 2,
    broken({
      apply(state, move, chance) {
        const { battle } = state.war;
        const { reshuffles } = battle;
        squadron.apply(state, move, chance);
        if (battle.reshuffles > reshuffles) battle.stack.take(1);
        return state;
      },
    }),
    table(8),
  ),

  // Laying a whole hand takes 9 cards, so 2 from the stack, so one turn by the rival first: take, return;
  // take, lay, lay, lay. To go on to a second turn of one's own takes longer.
  fault(
    'laying the last card ends nothing',
    'no-dead-end',
    6,
    broken({
      apply(state, move, chance) {
        const { battle } = state.war;
        if (move.kind !== 'lay' || battle.side.hand.size() !== 3 || !battle.hasTaken)
          return squadron.apply(state, move, chance);
        battle.lay(named(move));
        return state;
      },
    }),
    table(2),
  ),

  // The rival lays bombers: take, lay, return. Then out in one turn, as above: take, attack, lay, lay.
  fault(
    'shot-down bombers unscored',
    'final-scores',
    7,
    broken({
      scores: scoresWithoutDowned,
      invariants: {
        'final-scores': (state) =>
          !state.war.outcome || String(scoresWithoutDowned(state)) === String(state.war.totals),
      },
    }),
    table(2),
  ),
];
