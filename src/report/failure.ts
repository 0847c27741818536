import type { Failure } from '../check/describe.js';
import type { Rechecked } from '../check/recheck.js';
import type { UnfinishedGame } from '../check/result.js';
import { cardsOf, type ZoneChange, type Zones } from '../engine/cards.js';
import { showMove } from '../engine/moves.js';
import { showSettings } from '../engine/options.js';
import { changesIn, type Log } from '../engine/trace.js';
import type { SavedGame } from '../saved/counterexample-file.js';
import { STOPS } from '../shrink/stops.js';
import { commandLine } from './command-line.js';
import { columns, count, indent, section } from './text.js';

/** Longer zones are cut down to their ends and the cards that matter. */
const MAX_CARDS_A_ZONE = 13;
const CARDS_AT_AN_END = 3;
/** Longer games get a line for each turn, and the longest lose their middle. */
const MAX_MOVES_A_LINE_EACH = 12;
const MAX_LINES = 30;
const MAX_LINE_WIDTH = 70;
const MAX_CARDS_A_MOVE = 4;

/** `source` is how the game is named on the command line. */
export function failureLines(
  game: string,
  failure: Failure,
  source: string | undefined,
  against?: string,
  causeComesFirst = false,
): string[] {
  const { property, file, options } = failure;
  const cause = [
    ...section('What broke', [failure.message]),
    ...section('Replay it', replayLines(source, file, against)),
  ];
  return [
    `✗ ${game}: ${property.includes(' ') ? `'${property}'` : property} fails ${whenOf(failure)} (${historyOf(failure)})`,
    '',
    ...indent([
      ...(causeComesFirst ? cause : []),
      ...optionLines(options),
      ...dealSection('Deal', failure.deal, failure.matter),
      ...failure.laterDeals.flatMap(({ move, zones, matter }) =>
        dealSection(`Deal in move ${move}`, zones, matter),
      ),
      ...section('Moves', moveLines(failure)),
      ...section('The last move changed', changeLines(failure.changes, failure.zones)),
      ...scoreLines(failure.scores),
      ...section('The table', failure.table ? [failure.table] : []),
      ...(causeComesFirst ? [] : cause),
    ]),
  ];
}

/** The position from which no way of playing on has ended. */
export function endlessLines(
  { options, deal, moves, seats, file }: UnfinishedGame,
  source: string | undefined,
): string[] {
  return section('No way of playing on ended the game from here', [
    ...optionLines(options),
    ...dealSection('Deal', deal, null),
    ...section('Moves', moveLines({ moves, seats, moved: [] })),
    ...section('Replay it', replayLines(source, file)),
  ]);
}

function optionLines(options: Failure['options']): string[] {
  return Object.keys(options).length > 0 ? [`Options: ${showSettings(options)}`] : [];
}

export function whenOf({ moves, shrinking }: Failure): string {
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

export function replayLines(source: string | undefined, file: string | null, against?: string): string[] {
  if (!file) return [];
  return [
    source
      ? commandLine([
          'npx',
          'cardcheck',
          'replay',
          source,
          file,
          ...(against === undefined ? [] : ['--against', against]),
        ])
      : `npx cardcheck replay <game module> ${commandLine([file])}`,
  ];
}

function scoreLines(scores: Failure['scores']): string[] {
  if (!scores) return [];
  const { before, after } = scores;
  return [
    `Scores: ${before ? `${before.join(', ')} before the last move, and ${after.join(', ')} after it` : after.join(', ')}`,
  ];
}

function dealSection(title: string, zones: Zones, matter: Failure['matter']): string[] {
  const note =
    matter === null ? '' : matter.length > 0 ? ' (the cards in [brackets] matter)' : ' (no one card matters)';
  return section(title + note, dealLines(zones, matter ?? []));
}

function dealLines(deal: Zones, matter: NonNullable<Failure['matter']>): string[] {
  const zones = Object.entries(deal).filter(([, cards]) => cards.length > 0);
  return columns(
    zones.map(([zone, cards]) => {
      const isLong = cards.length > MAX_CARDS_A_ZONE;
      const shown = cards.map((card, index) => {
        if (matter.some((spot) => spot.zone === zone && spot.index === index)) return `[${card}]`;
        return !isLong || index < CARDS_AT_AN_END || index >= cards.length - CARDS_AT_AN_END ? card : '…';
      });
      const brief = shown.filter((card, index) => card !== '…' || shown[index - 1] !== '…');
      return [zone, cardList(brief) + (isLong ? `  (${cards.length} cards)` : '')];
    }),
  );
}

function cardList(cards: readonly string[]): string {
  return cards.join(cards.some((card) => card.includes(' ')) ? ', ' : ' ');
}

export function seatName(seat: number | null | undefined): string {
  return seat === null || seat === undefined ? '' : `seat ${seat}: `;
}

function moveLines({ moves, seats, moved }: Pick<Failure, 'moves' | 'seats' | 'moved'>): string[] {
  const isLong = moves.length > MAX_MOVES_A_LINE_EACH;
  const turns: { first: number; text: string }[] = [];
  moves.forEach((move, at) => {
    const turn = turns.at(-1);
    const text = isLong ? showMove(move) : withCards(showMove(move), moved[at] ?? []);
    if (isLong && turn && seats[at] === seats[at - 1] && turn.text.length < MAX_LINE_WIDTH)
      turn.text += `; ${text}`;
    else turns.push({ first: at + 1, text: seatName(seats[at]) + text });
  });
  const lines = turns.map(
    ({ first, text }) => `${String(first).padStart(String(moves.length).length)}. ${text}`,
  );
  if (lines.length <= MAX_LINES) return lines;
  const half = MAX_LINES / 2;
  return [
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
