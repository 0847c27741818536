import { checkedWinners } from '../engine/answers.js';
import type { Definition } from '../engine/definition.js';
import { declaredTeams } from '../engine/teams.js';
import { count } from './evidence.js';
import { lacking, type Property } from './property.js';

const NAME = 'teams';

/** Partners win or lose together. */
export function teamsWinTogether(game: Definition): Property {
  return {
    name: NAME,
    lacks: lacking(game, 'teams', 'winners'),
    isUnlisted: !game.teams,
    reasonIfUntested: 'no game with teams ended',
    isHarmless: true,
    watch: (driver, { evidence }) => ({
      after() {
        if (!driver.over) return undefined;
        const teams = declaredTeams(driver.game, driver.options)!;
        const winners = checkedWinners(driver.game.winners!(driver.state));
        count(evidence, NAME);
        const split = teams.find((team) => new Set(team.map((seat) => winners.includes(seat))).size > 1);
        return (
          split && {
            message: `seats ${split.join(' and ')} are a team, but the winners are ${JSON.stringify(winners)}`,
          }
        );
      },
    }),
  };
}
