// The speed and memory of whole commands, beside a release in one run. Leave the machine idle.
// CARDCHECK_RELEASE=folder npx tsx simulations/commands.ts [rounds] [share of the games]
import { peakMegabytes, timeCommand } from './command.js';
import { bareMovesASecond } from './golf-floor.js';
import { count, median, table } from './markdown.js';
import { release, THIS_BUILD } from './release.js';

const [rounds = 3, share = 1] = process.argv.slice(2).map(Number);
const earlier = release();
const games = (fullSize: number) => Math.ceil(fullSize * share);

const COMMANDS = [
  `check golf --runs ${games(1000)} --workers 1`,
  `check golf --runs ${games(10_000)} --workers 1`,
  `check squadron --runs ${games(1000)} --workers 1`,
  `check simulations/many-deals.js --runs ${games(1000)} --workers 1`,
  `simulate golf --games ${games(1_000_000)} --workers 1`,
  `simulate simulations/golf-move-by-move.js --games ${games(100_000)} --workers 1`,
  `simulate squadron --games ${games(4000)} --workers 1`,
];

const row = table('Command', 'Seconds', earlier.name, 'Times as fast', 'Peak MB', earlier.name);
for (const command of COMMANDS) {
  const args = command.split(' ');
  const ours: number[] = [];
  const theirs: number[] = [];
  // They take turns, so that a busy moment of the machine falls on both alike.
  for (let round = 0; round < rounds; round++) {
    ours.push((await timeCommand(THIS_BUILD, args)).seconds);
    theirs.push((await timeCommand(earlier, args)).seconds);
  }
  row(
    `\`${command}\``,
    median(ours).toFixed(2),
    median(theirs).toFixed(2),
    (median(theirs) / median(ours)).toFixed(2),
    count(await peakMegabytes(THIS_BUILD, args)),
    count(await peakMegabytes(earlier, args)),
  );
}

const startUps = [THIS_BUILD, earlier].map((): number[] => []);
for (let round = 0; round < rounds * 5; round++) {
  for (const [at, build] of [THIS_BUILD, earlier].entries())
    startUps[at]!.push(
      (await timeCommand(build, ['check', 'simulations/trivial-game.js', '--runs', '1'])).seconds,
    );
}
const [ours, theirs] = startUps.map(median) as [number, number];
console.log(`\nOne trivial game takes ${ours.toFixed(2)} s, and ${theirs.toFixed(2)} s with the release.`);
console.log(`A bare loop plays ${count(bareMovesASecond(games(1000)))} moves of Golf a second.`);
