import { Command, Option } from 'commander';
import { readScenario, type Scenario } from '../deal/scenario.js';
import type { Settings } from '../engine/definition.js';
import type { Part } from '../support/batches.js';
import { seedNumber } from '../support/chance.js';
import { requirePositive, requireWhole, show, UsageError } from '../support/errors.js';
import { LIMITS } from '../support/limits.js';
import { findName } from '../support/names.js';
import { parseNumber, parseSettings } from '../support/parse.js';
import { warningLine } from './terminal.js';

export const GAME_HELP = 'golf, squadron, or the path of a .ts, .js or .py module';

/** A command's action gives the exit status. */
export type Finish = (status: number) => void;

export function wholeFlag(flags: string, help: string, least: number, most: number): Option {
  const option = new Option(flags, help);
  return option.argParser((text) => requireWhole(option.long!, parseNumber(text) ?? text, least, most));
}

export function positiveFlag(flags: string, help: string, most: number): Option {
  const option = new Option(flags, help);
  return option.argParser((text) => requirePositive(option.long!, parseNumber(text) ?? text, most));
}

/** Given more than once, the lists add up. */
export function listFlag(flags: string, help: string, split = parseList): Option {
  return new Option(flags, help).argParser((text, earlier: string[] | undefined) => [
    ...(earlier ?? []),
    ...split(text),
  ]);
}

export function botsFlag(): Option {
  return listFlag(
    '--bots <a,b:key=value>',
    'one for each seat: a name or a module path, with any settings',
    parseBotList,
  );
}

export function hangFlag(seconds: number): Option {
  return positiveFlag('--hang-seconds <s>', 'a call that takes this long has hung', LIMITS.seconds).default(
    seconds,
  );
}

export const PLAYTHROUGHS = 'playthroughs';

export function playthroughsFlag(): Option {
  return new Option('--playthroughs <dir>', `where playthroughs are kept (default: ${PLAYTHROUGHS})`);
}

export function workersFlag(defaultHelp: string): Option {
  return wholeFlag('--workers <n>', `processes to play in (default: ${defaultHelp})`, 1, LIMITS.workers);
}

/** The flags of every command that deals games. */
export interface TableFlags {
  readonly seed?: number;
  readonly option?: Settings;
  readonly moveLimit?: number;
  readonly from?: string;
}

export function scenarioOf({ from }: TableFlags): Scenario | undefined {
  return from === undefined ? undefined : readScenario(from.trim());
}

export function optionFlag(command: Command): Option {
  const pin = (text: string, earlier: Settings = {}): Settings => {
    const pinned = parseSettings([text]);
    const key = Object.keys(pinned)[0]!;
    const repeated = findName(key, Object.keys(earlier));
    if (repeated !== undefined) {
      const warning = `--option ${key} is given more than once, and only the last counts; simulate --sweep ${key}=a,b tries several values`;
      command.configureOutput().writeErr!(warningLine(warning));
    }
    return { ...earlier, [repeated ?? key]: pinned[key] };
  };
  return new Option('--option <key=value>', "pin one of the game's options; may be repeated").argParser(pin);
}

export function tableCommand(name: string, description: string): Command {
  const command = new Command(name);
  return command
    .description(description)
    .addOption(
      new Option(
        '--seed <s>',
        'a number or any text; the same seed gives the same games (default: a new one)',
      ).argParser(seedNumber),
    )
    .addOption(optionFlag(command))
    .addOption(
      wholeFlag('--move-limit <n>', 'a game this long is unfinished (default: 10000)', 1, LIMITS.moves),
    )
    .option('--from <file>', 'start every game from the options, cards and moves in this JSON file');
}

export function parseList(text: string): string[] {
  return text
    .split(',')
    .map((item) => item.trim())
    .filter((item) => item !== '');
}

/** A comma starts a new bot, unless a setting follows it or it lies inside a setting's brackets. */
export function parseBotList(text: string): string[] {
  const bots: string[] = [];
  for (const item of parseList(text)) {
    const last = bots.at(-1);
    if (last !== undefined && /[[{][^\]}]*$/.test(last)) bots[bots.length - 1] = `${last},${item}`;
    else if (last !== undefined && /^[\w\s-]+=/.test(item)) bots[bots.length - 1] = `${last}:${item}`;
    else bots.push(item);
  }
  return bots;
}

export function parsePart(text: string): Part {
  const [shard, shards, extra] = text.split('/').map((number) => parseNumber(number) ?? NaN);
  if (shards === undefined || extra !== undefined)
    throw new UsageError(`--shard must be i/n, such as 2/4, not ${show(text)}`);
  return {
    shards: requireWhole('the n of --shard i/n', shards, 1, LIMITS.shards),
    shard: requireWhole('the i of --shard i/n', shard, 1, shards),
  };
}
