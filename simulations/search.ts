// How well the bot `search` plays, and how long it thinks. The time is CPU time on one thread.
// npx tsx simulations/search.ts [golf | others] [deals] [name…]
import { compare, type GameDefinition, simulate } from 'cardcheck';
import { golf } from 'cardcheck/golf';
import { SOUND_GAMES } from './games/index.js';
import { table } from './markdown.js';

const [part = 'golf', size = '100', ...names] = process.argv.slice(2);
const deals = Number(size);
const EFFORTS = [0.25, 1, 4];
const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

async function contest(game: GameDefinition, bots: string[]) {
  const started = process.cpuUsage();
  const result = await compare(game, { games: deals * bots.length, seed: 1, bots, confidence: 0.99 });
  const { user, system } = process.cpuUsage(started);
  return { ...result, milliseconds: (user + system) / 1000 / result.games };
}

/** With the bot in both seats, every move is one of its choices. */
async function millisecondsAChoice(bot: string) {
  const started = process.cpuUsage();
  const { games: played, measures } = await simulate(golf, { games: 10, seed: 1, bots: [bot, bot] });
  const { user, system } = process.cpuUsage(started);
  return (user + system) / 1000 / played / (6 + 2 * measures.turns!.mean!);
}

if (part === 'golf') {
  const rivals = ['random', 'greedy', 'expert'];
  const row = table('Bot', ...rivals.map((rival) => `Wins against \`${rival}\``), 'ms a choice');
  for (const bot of names.length > 0 ? names : EFFORTS.map((effort) => `search:effort=${effort}`)) {
    const cells: string[] = [];
    for (const rival of rivals) {
      const { rate, interval } = (await contest(golf as never, [bot, rival])).bots[0]!.wins!;
      cells.push(`${percent(rate!)} (${interval!.map(percent).join(' to ')})`);
    }
    row(`\`${bot}\``, ...cells, (await millisecondsAChoice(bot)).toFixed(1));
  }
} else {
  const row = table('Game', 'Seats', 'Games', '`search`', '`random`', 'Verdict at 99%', 'Seconds a game');
  for (const game of SOUND_GAMES.filter(({ name }) =>
    names.length > 0 ? names.includes(name) : name !== 'golf',
  )) {
    const { seats } = await simulate(game, { games: 1 });
    // Hearts names no winners, and its low score is the good one.
    const search = game.name === 'hearts' ? 'search:goal=low' : 'search';
    const rivals = Array<string>(Math.max(1, seats.length - 1)).fill('random');
    const result = await contest(game, [search, ...rivals]);
    const cells = result.bots
      .slice(0, 2)
      .map(({ wins, score }) => (wins ? percent(wins.rate!) : `${score!.mean!.toFixed(1)} points`));
    row(
      game.name,
      seats.length,
      result.games,
      ...cells,
      result.pairs[0]!.verdict,
      (result.milliseconds / 1000).toFixed(2),
    );
    for (const warning of result.warnings) console.error(`${game.name}: ${warning}`);
  }
}
