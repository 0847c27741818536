// How long playthroughs take to record and replay beside a release, and how many mutants they kill beside 20 random games.
// CARDCHECK_RELEASE=folder npx tsx simulations/playthroughs.ts [mutate]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Checker } from '../src/check/checker.js';
import { planOf } from '../src/check/options.js';
import { engineOf } from '../src/engine/engine.js';
import { requireGame } from '../src/engine/members.js';
import { play } from '../src/engine/play.js';
import { logOf, lookAtTable } from '../src/engine/position.js';
import { runNow } from '../src/engine/routine.js';
import { plainGame } from '../src/explore/strategies.js';
import { golf } from '../src/games/golf/index.js';
import { squadron } from '../src/games/squadron/index.js';
import { playthroughsText } from '../src/saved/playthroughs-file.js';
import { transcribe } from '../src/saved/transcript.js';
import { stream } from '../src/support/chance.js';
import { count, table } from './markdown.js';
import { type Build, commandOf, release, THIS_BUILD } from './release.js';

const GAMES = [golf, squadron].map((game) => requireGame(game));
const RANDOM_GAMES = 20;
const newFolder = () => mkdtempSync(join(tmpdir(), 'playthroughs-'));

function secondsOf(build: Build, ...args: string[]) {
  const started = performance.now();
  execFileSync(process.execPath, [commandOf(build), ...args], { stdio: 'ignore' });
  return (performance.now() - started) / 1000;
}

function time() {
  const row = table('Game', 'Build', 'Seconds to record', 'Seconds that they add to a check', 'KB');
  for (const { name } of GAMES) {
    for (const build of [THIS_BUILD, release()]) {
      const [folder, empty] = [newFolder(), newFolder()];
      const recording = secondsOf(build, 'record', name, '--playthroughs', folder);
      const [withThem, without] = [folder, empty].map((each) =>
        secondsOf(build, 'check', name, '--runs', '1', '--seed', '1', '--playthroughs', each),
      );
      const { size } = statSync(join(folder, `${name}.json`));
      row(name, build.name, recording.toFixed(1), (withThem! - without!).toFixed(2), count(size / 1000));
    }
  }
}

/** Whole games of uniform play, each with options picked at random. */
function recordRandomGames() {
  const folder = newFolder();
  for (const game of GAMES) {
    const { engine, space, plan } = new Checker(engineOf({ definition: game }), planOf({ seed: 1 }));
    const games = [];
    for (let index = 0; index < RANDOM_GAMES; index++) {
      const chance = stream(1, index, 0);
      const { driver } = runNow(play(engine, plainGame(runNow(space.pick(chance)), chance), plan.moveLimit));
      const log = runNow(logOf(engine, driver, lookAtTable));
      games.push({ ...runNow(transcribe(engine, log)), shows: [] });
    }
    writeFileSync(join(folder, `${game.name}.json`), playthroughsText({ game: game.name, seed: 1, games }));
  }
  return folder;
}

async function mutate() {
  const row = table('Only test', 'Game', 'Moves', 'Killed', 'Survived', 'Never run');
  for (const [name, folder] of [
    ['Playthroughs', 'playthroughs'],
    [`${RANDOM_GAMES} random games`, recordRandomGames()],
  ] as const) {
    const env = { ...process.env, CARDCHECK_PLAYTHROUGHS: folder };
    execFileSync('sh', ['-c', 'npx stryker run --reporters json || true'], { env, stdio: 'ignore' });
    const { files } = JSON.parse(readFileSync('coverage/mutants/mutation.json', 'utf8')) as {
      files: Record<string, { mutants: { status: string }[] }>;
    };
    for (const game of GAMES) {
      const mutants = Object.entries(files).flatMap(([file, own]) =>
        file.includes(game.name) ? own.mutants : [],
      );
      const having = (...statuses: string[]) =>
        mutants.filter(({ status }) => statuses.includes(status)).length;
      const moves = readFileSync(join(folder, `${game.name}.json`), 'utf8').match(/"move":/g)!.length;
      row(
        name,
        game.name,
        count(moves),
        having('Killed', 'Timeout'),
        having('Survived'),
        having('NoCoverage'),
      );
    }
  }
}

if (process.argv[2] === 'mutate') await mutate();
else time();
