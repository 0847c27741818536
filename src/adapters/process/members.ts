import { ADAPTER_WARNINGS, LANGUAGE, spelt, TAKES_NO_CHEATS } from '../../engine/adapter-hooks.js';
import type { Bot, GameDefinition, Settings } from '../../engine/definition.js';
import { MEMBERS as DEFINED, REQUIRED, requireGame } from '../../engine/members.js';
import type { Chance } from '../../support/chance.js';
import { toData } from '../../support/data.js';
import { messageOf, requireNames, show, UsageError } from '../../support/errors.js';
import { isRecord } from '../../support/json.js';
import { nameSettings } from '../../support/names.js';
import { HOST } from './host.js';
import { type Hello, RemoteError, stringify } from './messages.js';
import type { Program } from './program.js';
import { RemoteState, type Session } from './remote-state.js';

/** Makes our side of a member, given the name that the program knows it by. */
type Maker = (member: string, program: Program) => unknown;

const looking: Maker = (member) => (state: RemoteState) => state.look(member);
const recalling: Maker = (member) => (state: RemoteState) => state.recall(member);
const lookingAsSeat: Maker = (member) => (state: RemoteState, seat: number) => state.lookAs(seat, member);
const ofOptions: Maker = (call, program) => (options: Settings) =>
  program.call(program.running(), { call, options });

const MEMBERS = new Map<string, Maker>([
  ['moves', recalling],
  ['isOver', recalling],
  ['zones', looking],
  ['round', looking],
  ['cardsMayBeMissing', looking],
  ['seat', looking],
  ['scores', looking],
  ['turn', looking],
  ['winners', recalling],
  ['illegalMoves', recalling],
  ['hidden', lookingAsSeat],
  ['view', lookingAsSeat],
  ['render', (member) => (state: RemoteState, seat?: number) => state.ask(member, seat)],
  ['undo', () => (state: RemoteState) => state.undo()],
  ['cards', ofOptions],
  ['teams', ofOptions],
  ['isToken', () => (card: unknown) => isRecord(card) && card.token === true],
  ['isRefusal', () => (error: unknown) => error instanceof RemoteError && error.isRefusal],
]);

/** The members that hold a function for each name. The program lists one as `invariants.chips`. */
const TABLES = new Map<string, Maker>([
  ['conserved', looking],
  ['invariants', looking],
  ['situations', looking],
  ['targets', looking],
  ['measures', recalling],
  ['bots', remoteBot],
  ['copies', (member) => (state: RemoteState, chance: Chance) => state.copy(member, chance)],
  [
    'postconditions',
    (member) => (before: RemoteState) => {
      before.prepare(member);
      return (after: RemoteState) => after.recall(member);
    },
  ],
]);

/** For each kind of name that a program has beside its members, what a definition would have there. */
const HELPERS = { function: () => {}, table: { entry: () => {} }, number: 0 };

/** The game that a program has declared. */
export function gameOf(program: Program): GameDefinition {
  const { name, options, maxMoves, skip, illegalMoves, members, language, loop } = program.hello;
  const session: Session = { program, states: 0, spare: [], opening: [] };
  const game: Partial<GameDefinition<RemoteState>> & { [LANGUAGE]: unknown } = {
    [LANGUAGE]: language ?? 'other',
    name: name as string,
    options: (options ?? undefined) as GameDefinition['options'],
    maxMoves: maxMoves ?? undefined,
    skip: (skip ?? undefined) as string[] | undefined,
    ...(illegalMoves && { illegalMoves: illegalMoves as 'unlisted' }),
    ...(loop && { [TAKES_NO_CHEATS]: true }),
    setup: (chance, chosen) => new RemoteState(session, chance).setUp(chosen),
    apply: (state, move, chance) => state.apply(move, chance),
    close: (state) => state.close(),
    label: (card) => (isRecord(card) ? card.label : card) as string,
  };
  try {
    if (members.includes('choose'))
      throw new Error('it is a bot, not a game; seat it with --bots or botFromProcess');
    const unused = members.filter((member) => !member.includes('.') && !Object.hasOwn(DEFINED, member));
    for (const member of new Set([...REQUIRED, ...members]))
      if (!Object.hasOwn(game, member) && !unused.includes(member)) addMember(game, member, program);
    requireGame({ ...helpersOf(program.hello, unused), ...game });
    const ignored = unused.map((member) => `the member ${show(member)} is unknown, and is not used`);
    Object.assign(game, { [ADAPTER_WARNINGS]: () => [...ignored, ...warningsOf(program)] });
    if (program.has('coverage'))
      HOST.coverages?.push(() => program.call(program.running(), { call: 'coverage' }));
    return game as GameDefinition;
  } catch (error) {
    program.close();
    throw new UsageError(`${program.name}: ${spelt(game, messageOf(error))}`);
  }
}

/** They are never called. They are there to be refused, if one looks like misspelt checks. */
function helpersOf({ helpers }: Hello, unused: readonly string[]): object {
  const kinds = [...Object.entries(helpers), ...unused.map((member) => [member, 'function'] as const)];
  const others = kinds.filter(([name]) => !Object.hasOwn(DEFINED, name));
  return Object.fromEntries(others.map(([name, kind]) => [name, HELPERS[kind]]));
}

function warningsOf(program: Program): readonly string[] {
  if (!program.has('warnings')) return [];
  const warnings = program.call(program.running(), { call: 'warnings' }) ?? [];
  return requireNames(`${program.name}: the result of 'warnings'`, warnings as string[]);
}

function addMember(game: Record<string, unknown>, member: string, program: Program): void {
  const [, table = '', entry = ''] = /^(\w+)\.(.+)$/s.exec(member) ?? [];
  const make = MEMBERS.get(member) ?? TABLES.get(table);
  if (!make) {
    const known = [...MEMBERS.keys(), ...[...TABLES.keys()].map((each) => `${each}.NAME`)];
    throw new Error(`unknown member ${show(member)}; known: ${known.join(', ')}`);
  }
  if (table) game[table] = { ...(game[table] as object | undefined), [entry]: make(member, program) };
  else game[member] = make(member, program);
}

export function botOf(program: Program): Bot {
  if (program.hello.members.includes('choose')) return remoteBot('choose', program);
  program.close();
  throw new UsageError(`${program.name} is no bot: it lacks 'choose'`);
}

/** A bot that is sent its view, its moves and its settings, and nothing else. */
function remoteBot(member: string, program: Program): Bot {
  return (chance, typed) => {
    const settings = nameSettings(typed, program.hello.settings[member] ?? []);
    return (view, moves) => {
      const request = { call: member, view: toData(view, true) ?? null, moves, settings };
      try {
        return program.call(program.running(), request, chance, stringify);
      } catch (error) {
        // A bot's failure is reported by its message alone.
        if (error instanceof RemoteError) error.message = error.summary;
        throw error;
      }
    };
  };
}
