import type { Failure } from '../check/failure.js';
import type { Json } from '../core/json.js';
import { showMove } from '../core/moves.js';
import { showSettings } from '../core/options.js';
import type { ZoneChange, Zones } from '../core/zones.js';
import type { DealtCard } from '../shrink/matter.js';
import { columns, commandLine, count, indent, section } from './text.js';

/** Longer zones are cut down to their ends and the cards that matter. */
const MAX_CARDS_A_ZONE = 13;
const CARDS_AT_AN_END = 3;
/** Longer games get a line for each turn, and the longest lose their middle. */
const MAX_MOVES_A_LINE_EACH = 12;
const MAX_LINES = 40;
const MAX_LINE_WIDTH = 90;

/** `source` is how the game is named on the command line. */
export function failureLines(game: string, failure: Failure, source: string | undefined): string[] {
  const { property, moves, file, options, shrunkFrom } = failure;
  const when = moves.length === 0 ? 'at the deal' : `after ${count(moves.length, 'move')}`;
  const history =
    shrunkFrom === null ? 'a saved game' : `shortest found; the first had ${count(shrunkFrom, 'move')}`;
  const replay =
    file &&
    (source
      ? commandLine(['npx', 'cardcheck', 'replay', source, file])
      : `npx cardcheck replay <game module> ${commandLine([file])}`);
  return [
    `✗ ${game}: ${property} fails ${when} (${history})`,
    '',
    ...indent([
      ...(Object.keys(options).length > 0 ? [`Options: ${showSettings(options)}`] : []),
      ...section(dealTitle(failure.matter), dealLines(failure.deal, failure.matter ?? [])),
      ...section('Moves', moveLines(moves, failure.seats)),
      ...section('The last move changed', changeLines(failure.changes)),
      ...section('What broke', [failure.message]),
      ...section('Replay it', replay ? [replay] : []),
    ]),
  ];
}

function dealTitle(matter: Failure['matter']): string {
  if (matter === null) return 'Deal';
  return matter.length > 0 ? 'Deal (the cards in [brackets] matter)' : 'Deal (no one card matters)';
}

function dealLines(deal: Zones, matter: readonly DealtCard[]): string[] {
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

export function cardList(cards: readonly string[]): string {
  return cards.join(cards.some((card) => card.includes(' ')) ? ', ' : ' ');
}

export function seatName(seat: number | null | undefined): string {
  return seat === null || seat === undefined ? '' : `seat ${seat}: `;
}

function moveLines(moves: readonly Json[], seats: Failure['seats']): string[] {
  const turns: { first: number; text: string }[] = [];
  moves.forEach((move, at) => {
    const turn = turns.at(-1);
    const joins = moves.length > MAX_MOVES_A_LINE_EACH && seats[at] === seats[at - 1];
    if (turn && joins && turn.text.length < MAX_LINE_WIDTH - 20) turn.text += `; ${showMove(move)}`;
    else turns.push({ first: at + 1, text: seatName(seats[at]) + showMove(move) });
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

export function changeLines(changes: readonly ZoneChange[]): string[] {
  const some = (sign: string, cards: readonly string[]): string[] => {
    const more = cards.length - MAX_CARDS_A_ZONE;
    if (cards.length === 0) return [];
    return [`${sign} ${cardList(cards.slice(0, MAX_CARDS_A_ZONE))}${more > 0 ? ` and ${more} more` : ''}`];
  };
  return columns(
    changes.map(({ zone, lost, gained }) => [
      zone,
      [...some('lost', lost), ...some('gained', gained)].join('; ') || 'reordered',
    ]),
  );
}
