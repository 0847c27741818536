import { failingRoundOf, type Failure } from '../check/describe.js';
import type { Rechecked } from '../check/recheck.js';
import type { UnfinishedGame } from '../check/result.js';
import { cardsOf, type ZoneChange, type Zones } from '../engine/cards.js';
import { showMove } from '../engine/moves.js';
import { showSettings } from '../engine/options.js';
import { changesIn, type Log } from '../engine/trace.js';
import type { SavedGame } from '../saved/counterexample-file.js';
import { STOPS } from '../shrink/stops.js';
import { commandLine } from './command-line.js';
import { columns, count, indent, type Note, noteLines, section } from './text.js';

/** Longer zones are cut down to their ends, the cards that matter, and those that the last moves name. */
const MAX_CARDS_A_ZONE = 13;
const CARDS_AT_AN_END = 3;
/** Longer games get a line for each turn, and the longest lose their middle. */
const MAX_MOVES_A_LINE_EACH = 12;
const MAX_LINES = 30;
const MAX_LINE_WIDTH = 70;
const MAX_CARDS_A_MOVE = 4;

/** All that is said of a failure. The text and the page only lay it out. */
export interface FailureAccount {
  readonly heading: string;
  readonly history: string;
  readonly options: Note[];
  /** The deal and the moves, which the page shows as cards. */
  readonly play: Note[];
  readonly table: Note;
  readonly cause: Note;
  readonly replay: Note;
}

/** `source` is how the game is named on the command line, and `against` its reference. */
export function failureAccount(failure: Failure, source?: string, against?: string): FailureAccount {
  const { property, message, table } = failure;
  return {
    heading: `${property.includes(' ') ? `'${property}'` : property} fails ${whenOf(failure)}`,
    history: historyOf(failure),
    options: optionNotes(failure.options),
    play: [
      ...dealsAndMoves(failure),
      { title: 'The last move changed', lines: changeLines(failure.changes, failure.zones) },
      ...scoreNotes(failure.scores),
    ],
    table: { title: 'The table', lines: table ? [table] : [] },
    cause: { title: 'What broke', lines: [message] },
    replay: replayNote(failure.file, source, against),
  };
}

export function failureLines(
  game: string,
  failure: Failure,
  source: string | undefined,
  against?: string,
  causeComesFirst = false,
): string[] {
  const { heading, history, options, play, table, cause, replay } = failureAccount(failure, source, against);
  const story = [...options, ...play, table];
  const notes = causeComesFirst ? [cause, replay, ...story] : [...story, cause, replay];
  return [`✗ ${game}: ${heading} (${history})`, '', ...indent(noteLines(notes))];
}

/** The position from which no way of playing on has ended. */
export function endlessNote({ options, deal, moves, seats, file }: UnfinishedGame, source?: string): Note {
  const lines = noteLines([
    ...optionNotes(options),
    dealNote('Deal', deal, null, []),
    { title: 'Moves', lines: moveLines({ moves, seats, moved: [] }) },
    replayNote(file, source),
  ]);
  return { title: 'No way of playing on ended the game from here', lines };
}

function optionNotes(options: Failure['options']): Note[] {
  return Object.keys(options).length > 0 ? [{ title: `Options: ${showSettings(options)}` }] : [];
}

function whenOf({ moves, shrinking }: Failure): string {
  if (shrinking?.reason === STOPS.untraced.reason) return 'outside any call';
  return moves.length === 0 ? 'at the deal' : `after ${count(moves.length, 'move')}`;
}

/** Only a game that was shrunk to the end is called the shortest found. */
function historyOf({ shrunkFrom, shrinking, moves }: Failure): string {
  if (shrunkFrom === null || !shrinking) return 'a saved game';
  const first = `the first had ${count(shrunkFrom, 'move')}`;
  if (shrinking.finished) return `shortest found; ${first}`;
  return moves.length < shrunkFrom
    ? `${first}; shrinking stopped early because ${shrinking.reason}`
    : `not shrunk, because ${shrinking.reason}`;
}

function replayNote(file: string | null, source?: string, against?: string): Note {
  const game = source ? commandLine([source]) : '<game module>';
  const flags = source && against !== undefined ? ['--against', against] : [];
  return {
    title: 'Replay it',
    lines: file ? [`npx cardcheck replay ${game} ${commandLine([file, ...flags])}`] : [],
  };
}

function scoreNotes(scores: Failure['scores']): Note[] {
  if (!scores) return [];
  const [before, after] = [scores.before?.join(', '), scores.after.join(', ')];
  return [{ title: `Scores: ${before ? `${before} before the last move, and ${after} after it` : after}` }];
}

/** From the deal of the round that fails. */
function dealsAndMoves(failure: Failure): Note[] {
  const { moves, moved, laterDeals } = failure;
  const { round, move: folded = 0, zones = failure.deal } = failingRoundOf(failure) ?? {};
  const named = moves.flatMap((move, at) =>
    at < moves.length - MAX_MOVES_A_LINE_EACH
      ? []
      : (moved[at] ?? []).filter((card) => showMove(move).includes(card)),
  );
  const title = folded > 0 ? `Deal of round ${round}, in move ${folded}` : 'Deal';
  const later = laterDeals.filter(({ move }) => move > folded);
  return [
    dealNote(title, zones, matterAt(failure, folded), named),
    ...later.map((deal) => dealNote(`Deal in move ${deal.move}`, deal.zones, deal.matter, named)),
    { title: 'Moves', lines: moveLines(failure, folded) },
  ];
}

/** The cards that matter of those that were dealt after so many moves. */
export function matterAt({ matter, laterDeals }: Failure, position: number): Failure['matter'] {
  return position === 0 ? matter : (laterDeals.find(({ move }) => move === position)?.matter ?? null);
}

function dealNote(title: string, deal: Zones, matter: Failure['matter'], named: readonly string[]): Note {
  const key =
    matter === null ? '' : matter.length > 0 ? ' (the cards in [brackets] matter)' : ' (no one card matters)';
  const zones = Object.entries(deal).filter(([, cards]) => cards.length > 0);
  const rows = zones.map(([zone, cards]) => {
    const isLong = cards.length > MAX_CARDS_A_ZONE;
    const shown = cards.map((card, index) => {
      if (matter?.some((spot) => spot.zone === zone && spot.index === index)) return `[${card}]`;
      const isAtAnEnd = index < CARDS_AT_AN_END || index >= cards.length - CARDS_AT_AN_END;
      // Of equal cards, it is not known which one a move names.
      const isNamed = named.includes(card) && cards.indexOf(card) === cards.lastIndexOf(card);
      return !isLong || isAtAnEnd || isNamed ? card : '…';
    });
    const brief = shown.filter((card, index) => card !== '…' || shown[index - 1] !== '…');
    return [zone, cardList(brief) + (isLong ? `  (${cards.length} cards)` : '')];
  });
  return { title: title + key, lines: columns(rows) };
}

function cardList(cards: readonly string[]): string {
  return cards.join(cards.some((card) => card.includes(' ')) ? ', ' : ' ');
}

export function seatName(seat: number | null | undefined): string {
  return seat === null || seat === undefined ? '' : `seat ${seat}: `;
}

function moveLines(
  { moves, seats, moved }: Pick<Failure, 'moves' | 'seats' | 'moved'>,
  folded = 0,
): string[] {
  const isLong = moves.length - folded > MAX_MOVES_A_LINE_EACH;
  const turns: { first: number; text: string }[] = [];
  moves.forEach((move, at) => {
    if (at < folded) return;
    const turn = turns.at(-1);
    const text = isLong ? showMove(move) : withCards(showMove(move), moved[at] ?? []);
    if (isLong && turn && seats[at] === seats[at - 1] && turn.text.length < MAX_LINE_WIDTH)
      turn.text += `; ${text}`;
    else turns.push({ first: at + 1, text: seatName(seats[at]) + text });
  });
  const lines = turns.map(
    ({ first, text }) => `${String(first).padStart(String(moves.length).length)}. ${text}`,
  );
  const fold = folded > 0 ? [`… ${count(folded, 'move')} led to this deal …`] : [];
  if (lines.length <= MAX_LINES) return [...fold, ...lines];
  const half = MAX_LINES / 2;
  return [
    ...fold,
    ...lines.slice(0, half),
    `… ${count(turns.at(-half)!.first - turns[half]!.first, 'more move')} …`,
    ...lines.slice(-half),
  ];
}

/** A move such as "play 3" says little without the card. */
function withCards(text: string, moved: readonly string[]): string {
  const unnamed = moved.filter((card) => !text.includes(card));
  return unnamed.length === 0 || unnamed.length > MAX_CARDS_A_MOVE
    ? text
    : `${text}  (moves ${cardList(unnamed)})`;
}

function changeLines(changes: readonly ZoneChange[], after: Zones | null | undefined): string[] {
  const some = (verb: string, cards: readonly string[]): string[] => {
    const more = cards.length - MAX_CARDS_A_ZONE;
    return cards.length === 0
      ? []
      : [`${verb} ${cardList(cards.slice(0, MAX_CARDS_A_ZONE))}${more > 0 ? ` and ${more} more` : ''}`];
  };
  return columns(
    changes.map(({ zone, lost, gained }) => {
      const now = cardsOf(after ?? undefined, zone);
      const change = [...some('lost', lost), ...some('gained', gained)].join('; ') || 'reordered';
      return [
        zone,
        `${change}; now ${now.length > MAX_CARDS_A_ZONE ? count(now.length, 'card') : cardList(now) || 'empty'}`,
      ];
    }),
  );
}

/** A saved game move by move, and then whether it still fails. */
export function replayText(saved: SavedGame, rechecked: Rechecked, positions: Log['positions']): string {
  const { trace } = rechecked;
  const dealt = Object.entries(positions[0]?.zones ?? {}).map(([zone, cards]) => [zone, cardList(cards)]);
  const moves = trace.steps.flatMap(({ move }, at) => [
    `${at + 1}. ${seatName(positions[at]?.seat)}${showMove(move)}`,
    ...indent(changeLines(changesIn(positions, at), positions[at + 1]?.zones)),
  ]);
  return [
    `${saved.game} ${showSettings(trace.options)}`.trimEnd(),
    ...section('Deal', columns(dealt)),
    ...section('Moves', moves),
    ...verdictLines(saved, rechecked),
  ].join('\n');
}

function verdictLines({ property, loop }: SavedGame, { found, isEndless }: Rechecked): string[] {
  if (found) {
    const how =
      loop !== undefined
        ? 'fails'
        : found.property === property
          ? 'still fails'
          : `fails first, so it is not known whether ${property} holds`;
    return [`✗ ${found.property} ${how}`, ...indent([found.message])];
  }
  if (loop === undefined) return [`✓ ${property} now holds, as does every other property`];
  return [
    isEndless
      ? 'No way of playing on that was tried ends the game from here.'
      : 'The game can be ended from here.',
  ];
}
