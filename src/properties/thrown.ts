// What the user's code threw, where, and whether two throws are of one bug.
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { UncaughtError, UNTRACED } from '../engine/host.js';
import type { Played } from '../engine/play.js';
import { EndlessDrawing } from '../engine/recorder.js';
import { messageOf } from '../support/errors.js';
import { isRecord } from '../support/json.js';
import {
  CAUSE,
  type Complaint,
  type Counterexample,
  NO_CRASH,
  NO_HANG,
  type SourceLine,
} from './counterexample.js';

const FRAME = /^ +at (?:async )?(?:.*? \()?((?:file:|\/|[A-Z]:\\).*?)(?:\?.*)?:(\d+):\d+\)?$/gm;
/** Libraries that throw on behalf of their caller. */
const ASSERTIONS = /[\\/]node_modules[\\/](@?vitest|@?jest|expect|chai|[\w-]*(assert|invariant))/;
/** Where this code lies. The built-in games are engines like any other. */
const OURS = fileURLToPath(new URL('..', import.meta.url));
const ANOTHER_COPY = /[\\/]node_modules[\\/]cardcheck[\\/]/;
const GAMES = /[\\/](src|dist)[\\/]games[\\/]/;

/** The lines of the user's code in a stack, the innermost first. They are relative, to read the same in any checkout. */
export function linesIn(stack: unknown): SourceLine[] {
  return [...String(stack).matchAll(FRAME)].flatMap(([, place = '', line]) => {
    const file = place.startsWith('file:') ? fileURLToPath(place) : place;
    const isOurs = (file.startsWith(OURS) || ANOTHER_COPY.test(file)) && !GAMES.test(file);
    return isOurs || ASSERTIONS.test(file) ? [] : [{ file: relative('.', file), line: Number(line) }];
  });
}

/**
 * What was thrown, and where. One line may throw for many bugs, as a helper for assertions does. So two throws from
 * a line are of one bug only if they also share their caller, or their words apart from cards and numbers.
 */
export function complaintAbout(error: unknown): Complaint {
  const message = messageOf(error);
  const { name = '', stack = '' } = (isRecord(error) ? error : {}) as { name?: unknown; stack?: unknown };
  const [at, caller] = linesIn(stack);
  const words = message.replace(/\S*\d\S*|\b[A-Z]{2}\b/g, '#');
  if (!at) return { message, origin: words, [CAUSE]: error };
  const signs = [words, caller ? showLine(caller) : ''];
  return { message, origin: `${String(name)} ${showLine(at)}`, signs, at, [CAUSE]: error };
}

/** "TypeError: no such card", and below it its line and that line's caller. */
export function showThrown(error: unknown): string {
  const { message, at, signs = [] } = complaintAbout(error);
  const kind = error instanceof Error && error.name ? `${error.name}: ` : '';
  const [, caller] = signs;
  return `${kind}${message}${at ? `\nat ${showLine(at)}` : ''}${caller ? `, called from ${caller}` : ''}`;
}

export function showLine({ file, line }: SourceLine): string {
  return `${file}:${line}`;
}

/** A game in which the engine threw, as a counterexample. */
export function crashOf({ error: cause, driver: { trace } }: Played): Counterexample {
  if (cause instanceof EndlessDrawing)
    return { property: NO_HANG, message: cause.message, origin: 'drawing', trace };
  const isUncaught = cause instanceof UncaughtError;
  const error = isUncaught ? cause.cause : cause;
  const complaint = complaintAbout(error);
  const message = `the engine ${isUncaught ? cause.message : 'threw'} ${showThrown(error)}`;
  if (!isUncaught || !cause.isUntraced)
    return { ...complaint, property: NO_CRASH, message, trace, isUncaught };
  const noGame = { options: {}, deal: [], steps: [] };
  return {
    ...complaint,
    property: NO_CRASH,
    message: `${message}\n${UNTRACED}`,
    trace: noGame,
    isUntraced: true,
  };
}
