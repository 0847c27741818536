import { createChance } from 'cardcheck';
import { Administrator, type Card, Player, type PlayerLike, type Turn, Violation } from 'cardcheck/squadron';
import { describe, expect, test } from 'vitest';
import {
  DORNIERS,
  HEINKELS,
  HURRICANES,
  NAKAJIMAS,
  ODDS,
  passing,
  scripted,
  SPITFIRES,
  stacked,
  STIRLINGS,
  WILDS,
} from '../../support/squadron.js';

const RED = [...HEINKELS, ...STIRLINGS, ODDS[0]!];
const BLUE = [...SPITFIRES, ...DORNIERS, ODDS[1]!];
const GREY = [...HURRICANES, ...NAKAJIMAS, ODDS[2]!];

function battle(players: PlayerLike[], maxTurns = 6) {
  const seen: Record<string, Card[]>[] = [];
  const chance = stacked(RED, BLUE, players.length > 2 ? GREY : [], ODDS.slice(3));
  const result = new Administrator(players, chance, { maxTurns }).playBattle((zones) => seen.push(zones));
  return { ...result, seen, totals: result.players.map(({ total }) => total) };
}

const red = () => scripted('Red', passing({ discards: [HEINKELS, STIRLINGS] }), passing());
const attack = (fighters: Card[], bombers: Card[]) => passing({ attacks: [{ fighters, bombers }] });

/** Red lays all but a wild card. Then it takes from the stack, lays a last squadron, and says that it is out. */
function goOut(count: number, card: Card | null) {
  const opening = passing({ discards: [HEINKELS, STIRLINGS], card: ODDS[0] });
  const last = (turn: Turn) => ({
    kind: 'end',
    card,
    attacks: [],
    discards: [[WILDS[0], ...turn.getCardsFromStack(count).slice(0, 2)]],
  });
  const players = [scripted('Red', opening, last), scripted('Blue', passing())];
  return new Administrator(players, stacked(RED, BLUE, ODDS[3]!, WILDS)).playBattle();
}

describe('a battle', () => {
  test('deals seven cards each, and turns one up', () => {
    const players = [scripted('Red', passing()), scripted('Blue', passing())];
    const [{ stack, deck }] = battle(players).seen as [Record<string, Card[]>];
    expect([players[0]!.dealt, players[1]!.dealt, stack, deck!.length]).toEqual([
      [RED],
      [BLUE],
      [ODDS[3]],
      85,
    ]);
  });

  test('an attacker keeps both squadrons, and their former owner is told', () => {
    const players = [red(), scripted('Blue', attack(SPITFIRES, HEINKELS.toReversed()))];
    const { totals, seen } = battle(players, 2);
    expect([players[0]!.lost, players[1]!.lost]).toEqual([[HEINKELS.toReversed()], []]);
    expect([seen.at(-1)!['table 0'], seen.at(-1)!['table 1']]).toEqual([
      STIRLINGS,
      [...SPITFIRES, ...HEINKELS],
    ]);
    expect(totals).toEqual([30 - 5, 15 + 30 - 30 - 5]);
  });

  test('a player left with no cards ends it', () => {
    expect(goOut(2, null)).toEqual({
      outcome: 'most-points',
      winners: ['Red'],
      battles: 1,
      turns: 3,
      players: [
        { name: 'Red', total: 75 },
        { name: 'Blue', total: -50 },
      ],
    });
  });

  test.each([
    [7, '1+8 1+2 2+1', 'turn-limit'],
    [8, '1+8 1+1 0+2', 'most-points'],
  ])(
    'an empty deck is refilled from three cards, and ends it with two: %i taken',
    (count, piles, outcome) => {
      // Thirteen players leave a deck of eight. The eighth takes from the stack, and the ninth the last card.
      const sweeping = (turn: Turn) => ({
        kind: 'ret',
        card: turn.getCardsFromStack(count)[0],
        attacks: [],
        discards: [],
      });
      const players = Array.from({ length: 13 }, (_, seat) =>
        scripted(`seat ${seat}`, seat === 7 ? sweeping : passing()),
      );
      const seen: string[] = [];
      const result = new Administrator(players, stacked(), { maxTurns: 9 }).playBattle(({ deck, stack }) =>
        seen.push(`${deck!.length}+${stack!.length}`),
      );
      expect([seen.slice(-3).join(' '), result.outcome]).toEqual([piles, outcome]);
    },
  );

  test('a tie is a shared win', () => {
    // In pack order with the wild cards first, seat 0 holds all seven, and five other seats only fighters.
    const players = Array.from({ length: 14 }, (_, seat) =>
      scripted(`seat ${seat}`, seat === 0 ? () => 'gives up' : passing()),
    );
    const { winners } = new Administrator(players, stacked(WILDS)).playBattle();
    expect(winners).toEqual(['seat 1', 'seat 2', 'seat 3', 'seat 4', 'seat 10']);
  });

  test('any seat may begin', () => {
    const first = (seed: number) => {
      const order: string[] = [];
      const players = ['a', 'b', 'c'].map((name) =>
        scripted(name, (turn) => (order.push(turn.playerName), passing()(turn))),
      );
      new Administrator(players, createChance(seed), { maxTurns: 3 }).playBattle();
      return order.join('');
    };
    expect(new Set([1, 2, 3, 4, 5, 6, 7, 8, 9].map(first))).toEqual(new Set(['abc', 'bca', 'cab']));
  });
});

describe('a player that goes wrong is put out, and its turn is undone', () => {
  const catching = (call: () => unknown) => {
    try {
      call();
    } catch {
      // It hopes that no one noticed.
    }
  };
  const throwing = (error: unknown) => () => {
    throw error;
  };

  test.each<[string, string, (turn: Turn) => unknown]>([
    ['timing', 'there was none', () => ({ kind: 'ret', card: ODDS[1], attacks: [], discards: [] })],
    ['timing', 'this is a second', (turn) => (turn.getCardFromDeck(), passing()(turn))],
    [
      'contract',
      'cannot take 0 cards',
      (turn) => (
        catching(() => turn.getCardsFromStack(0)),
        catching(() => turn.canAttack('' as never)),
        passing()(turn)
      ),
    ],
    ['contract', 'a result must be an object, not undefined', (turn) => void turn.getCardFromDeck()],
    ['contract', "a result's kind is 'ret' or 'end', not 'pass'", passing({ kind: 'pass' })],
    ['contract', 'attacks must be an array, not null', passing({ attacks: null })],
    ['contract', 'discards must be an array, not 3', passing({ discards: 3 })],
    ['contract', 'an attack must be an object', passing({ attacks: [SPITFIRES] })],
    ['contract', 'a squadron must be an array', passing({ discards: ['Spitfires'] })],
    ['contract', 'a card must be an object, not null', passing({ card: null })],
    ['contract', "{ label: 'Joker' } is not a card", passing({ card: { label: 'Joker' } })],
    [
      'contract',
      '#1, Supermarine Spitfire #2] is not three cards of one aircraft',
      passing({ discards: [SPITFIRES.slice(0, 2)] }),
    ],
    ['contract', 'is not three cards of one aircraft', passing({ discards: [SPITFIRES.with(1, ODDS[1]!)] })],
    ['contract', 'is not three cards of one aircraft', passing({ discards: [SPITFIRES.with(2, ODDS[1]!)] })],
    ['contract', 'is not three cards of one aircraft', passing({ discards: [WILDS.slice(0, 3)] })],
    ['contract', 'is not three cards of one aircraft', passing({ discards: [[...SPITFIRES, WILDS[0]]] })],
    ['contract', 'are bombers, and cannot attack', attack(DORNIERS, STIRLINGS)],
    ['contract', "are of the attackers' own alliance", attack(SPITFIRES, STIRLINGS)],
    ['contract', 'not with a promise', () => Promise.reject(new Error('late'))],
    ['cheating', 'is not a target on offer', attack(SPITFIRES, DORNIERS)],
    ['cheating', 'is not a target on offer', attack(SPITFIRES, HEINKELS.with(2, WILDS[0]!))],
    ['cheating', 'Hawker Hurricane #1 is not in the hand', attack(HURRICANES, HEINKELS)],
    ['cheating', 'Supermarine Spitfire #1 is not in the hand', passing({ discards: [SPITFIRES, SPITFIRES] })],
    [
      'cheating',
      "the result is 'end', but the cards left after laying down number 8",
      passing({ kind: 'end' }),
    ],
    ['crash', 'out of fuel', throwing(new Error('out of fuel'))],
    ['crash', 'forged', throwing(new Violation('timing', 'forged'))],
    ['crash', 'trap', (turn) => Object.defineProperty(passing()(turn), 'card', { get: throwing('trap') })],
  ])('%s: %s', (kind, reason, turn) => {
    const { players, seen, totals, turns } = battle([
      red(),
      scripted('Blue', turn),
      scripted('Grey', passing()),
    ]);
    expect(players.map(({ out }) => out)).toEqual([
      undefined,
      { kind, reason: expect.stringContaining(reason) },
      undefined,
    ]);
    expect(seen[2]).toEqual(seen[1]);
    expect([turns, totals]).toEqual([6, [55, 0, -35]]);
  });

  test('keeping the last card back', () => {
    expect(goOut(3, ODDS[3]!).winners).toEqual(['Red']);
    expect(goOut(3, null).players[0]!.out).toEqual({
      kind: 'cheating',
      reason: 'no card was returned, though the hand holds 1',
    });
  });

  test('using a turn after it ended', () => {
    let kept: Turn;
    const blue = scripted(
      'Blue',
      (turn) => passing()((kept = turn)),
      (turn) => (catching(() => kept.inspectStack()), passing()(turn)),
    );
    expect(battle([red(), blue]).players[1]!.out).toEqual({
      kind: 'timing',
      reason: 'the turn was used after it ended',
    });
  });

  test('bombers that were shot down, are its own or are out of play are not on offer', () => {
    const offers: unknown[] = [];
    const looking = (turn: Turn) => (
      offers.push([...turn.canAttack('Allies'), ...turn.canAttack('Axis')]),
      passing()(turn)
    );
    const players = [
      scripted('Red', passing({ discards: [HEINKELS, STIRLINGS] }), looking, throwing('gone')),
      scripted(
        'Blue',
        passing({ attacks: [{ fighters: SPITFIRES, bombers: HEINKELS }], discards: [DORNIERS] }),
        passing(),
        passing(),
      ),
      scripted('Grey', looking),
    ];
    battle(players, 8);
    expect(offers).toEqual([[DORNIERS, STIRLINGS], [DORNIERS], [DORNIERS, STIRLINGS], [DORNIERS]]);
  });

  test('throwing in firstHand: the last player wins at once, and is not asked to play', () => {
    const blue = scripted('Blue', throwing('asked'));
    const result = battle([{ ...red(), firstHand: throwing('no hands') }, blue]);
    expect(result).toMatchObject({ outcome: 'last-player', winners: ['Blue'], turns: 0, battles: 0 });
    expect([blue.dealt, result.players[1]!.out]).toEqual([[], undefined]);
  });

  test('throwing in inform: the attack stands, and play goes on past that seat', () => {
    const order: string[] = [];
    const noting = (turn: Turn) => (order.push(turn.playerName), passing()(turn));
    const { players, totals } = battle([
      { ...red(), inform: throwing('sore') },
      scripted('Blue', attack(SPITFIRES, HEINKELS), noting, noting),
      scripted('Grey', noting),
    ]);
    expect([players[0]!.out, totals, order.join()]).toEqual([
      { kind: 'crash', reason: 'sore' },
      [0, 10, -35],
      'Grey,Blue,Grey,Blue',
    ]);
  });

  test('changing what it was handed changes nothing else', () => {
    const vandal = { ...red(), firstHand: (cards: readonly Card[]) => void (cards as Card[]).splice(0) };
    const { players, seen } = battle([vandal, scripted('Blue', passing())], 2);
    expect([players[0]!.out, seen[0]!['hand 0']]).toEqual([undefined, RED]);
  });
});

describe('a war', () => {
  const seated = (count: number) =>
    Array.from({ length: count }, (_, seat) => new Player(`seat ${seat}`, createChance(seat)));

  test('goes on until someone has 250 points after a battle', () => {
    const { outcome, battles, winners, players, turns } = new Administrator(
      seated(2),
      createChance(2),
    ).playWar();
    const best = players.toSorted((a, b) => b.total - a.total)[0]!;
    expect([outcome, winners, best.total >= 250]).toEqual(['most-points', [best.name], true]);
    const sooner = new Administrator(seated(2), createChance(2), { maxBattles: battles - 1 }).playWar();
    expect(sooner).toMatchObject({ outcome: 'battle-limit', winners: [], battles: battles - 1 });
    expect(Math.max(...sooner.players.map(({ total }) => total))).toBeLessThan(250);
    expect(turns).toBeGreaterThan(sooner.turns + 100);
  });

  test('a player that is out is dealt no more cards', () => {
    const [crasher, seen] = [scripted('Grey', () => undefined), [] as Record<string, Card[]>[]];
    const { battles } = new Administrator([crasher, ...seated(4)], createChance(1), {
      maxBattles: 4,
    }).playWar((zones) => seen.push(zones));
    expect([battles, crasher.dealt.length, seen.at(-1)!['hand 0']]).toEqual([4, 1, []]);
  });

  test('the limit on turns ends it with no winner', () => {
    expect(new Administrator(seated(2), createChance(1), { maxTurns: 5 }).playWar()).toMatchObject({
      outcome: 'turn-limit',
      winners: [],
      turns: 5,
    });
  });

  test.each<[PlayerLike[], object, string]>([
    [seated(1), {}, 'players must be a whole number from 2 to 14, not 1'],
    [seated(15), {}, 'players must be a whole number from 2 to 14, not 15'],
    [[red(), red()], {}, "two players are named 'Red'"],
    [[red(), {} as never], {}, "a player's name must be a string, not undefined"],
    [seated(2), { maxTurns: 0 }, 'maxTurns must be'],
    [seated(2), { maxBattles: 0 }, 'maxBattles must be'],
  ])('an impossible table is refused: $2', (players, limits, message) => {
    expect(() => new Administrator(players, createChance(1), limits).playWar()).toThrow(message);
  });
});
