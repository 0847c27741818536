import type { Lineup } from '../bots/lineup.js';
import { isOpen } from '../bots/secrets.js';
import { checkedWinners } from '../engine/answers.js';
import type { Zones } from '../engine/cards.js';
import type { Driver } from '../engine/driver.js';
import { runningScores } from '../engine/position.js';
import { cardsInSight, cardsMoved, changesInSight, sightLines, sightOf, zoneLines } from './sight.js';
import { count, indent } from './text.js';

/** Gives the lines to print at each moment of a game. A move's `line` names its seat and spells it out. */
export interface Narrator {
  dealt(): string[];
  turnOf(seat: number): string[];
  chosen(line: string): string[];
  /** Not told of a move that the engine refused. */
  played(line: string, seat: number): string[];
  ended(): string[];
}

/** Gives a line each time the scores have changed, unless the game draws itself or has ended and will list them. */
function scoreWatcher(driver: Driver): () => string[] {
  let shown: string | undefined;
  return () => {
    const before = shown;
    const scores = driver.game.render || driver.over ? undefined : runningScores(driver);
    shown = Array.isArray(scores) ? scores.join(', ') : undefined;
    return shown === undefined || shown === before ? [] : [`scores: ${shown}`];
  };
}

/** Tells every move, and shows every card that the game does not draw itself. */
export function forOnlooker(driver: Driver): Narrator {
  const { game } = driver;
  // A game that draws its turns tells its own story.
  const tellsMoves = !(game.render && game.turn);
  const scores = scoreWatcher(driver);
  let turn: number | undefined;
  let shown: Zones | undefined;
  const cards = (): string[] => {
    if (game.render || !game.zones) return [];
    const lines = zoneLines(driver.zones, shown);
    shown = driver.zones;
    return indent(lines);
  };
  return {
    dealt: () => (scores(), cards()),
    turnOf(seat) {
      turn = game.turn?.(driver.state);
      return game.render || game.zones ? [] : indent(sightLines(sightOf(driver, seat)));
    },
    // Told first, so that a move that crashes is seen, unless it may yet be refused.
    chosen: (line) => (tellsMoves && !game.isRefusal ? [line] : []),
    played(line) {
      const endsTurn = driver.over || !game.turn || game.turn(driver.state) !== turn;
      const table = game.render && endsTurn ? [game.render(driver.state)] : [...cards(), ...indent(scores())];
      return tellsMoves && game.isRefusal ? [line, ...table] : table;
    },
    ended: () => [],
  };
}

/** Tells each person, when their turn comes, what the other seats' moves did to their view. A move itself may be a secret. */
export function forPeople(driver: Driver, seats: readonly number[]): Narrator {
  const { game } = driver;
  const scores = scoreWatcher(driver);
  const people = seats.map((seat) => ({
    seat,
    sight: undefined as unknown,
    cards: undefined as Zones | undefined,
    news: [] as string[],
  }));
  const look = (person: (typeof people)[number]): string => {
    const { sight: before, cards } = person;
    try {
      person.cards = cardsInSight(driver, person.seat);
      person.sight = sightOf(driver, person.seat);
    } catch (error) {
      // Some engines have no view of a game that is over.
      if (!driver.over) throw error;
    }
    return cards && person.cards ? cardsMoved(cards, person.cards) : changesInSight(before, person.sight);
  };
  return {
    dealt() {
      people.forEach(look);
      scores();
      return [];
    },
    turnOf: (seat) => people.find((person) => person.seat === seat)?.news.splice(0) ?? [],
    chosen: () => [],
    played(line, mover) {
      for (const person of people) {
        const changes = look(person);
        if (person.seat !== mover)
          person.news.push(isOpen(game) ? line : `seat ${mover} moved${changes ? `: ${changes}` : ''}`);
      }
      // A running score may count hidden cards.
      const changed = game.hidden ? [] : scores();
      for (const person of people) person.news.push(...changed);
      return [];
    },
    ended: () => [
      // Two people share a screen, and what one has seen is not for the other.
      ...(people.length === 1 ? people[0]!.news : []),
      ...(driver.over && game.render ? [game.render(driver.state)] : []),
    ],
  };
}

/** The scores and the winner of a game that was watched. */
export function endingLines({ seats, teams }: Lineup, driver: Driver): string[] {
  const { game, over, state, moveCount } = driver;
  if (!over) return [`Unfinished after ${count(moveCount, 'move')}.`];
  const named = (seat: number): string => `seat ${seat} (${seats[seat]?.label ?? 'no bot'})`;
  const scores = runningScores(driver)?.map((score, seat) => `Score of ${named(seat)}: ${score}`) ?? [];
  const won = game.winners && checkedWinners(game.winners(state), seats.length);
  const teamOf = (team: readonly number[]): string =>
    (team.length > 1 ? 'the team of ' : '') + team.map(named).join(' and ');
  const winners =
    won && teams
      ? teams.filter((team) => team.some((seat) => won.includes(seat))).map(teamOf)
      : won?.map(named);
  if (!winners) return [...scores, 'The game is over.'];
  if (winners.length === 0) return [...scores, 'No winner.'];
  return [...scores, `${winners.length > 1 ? 'Winners, tied' : 'Winner'}: ${winners.join(', ')}`];
}
