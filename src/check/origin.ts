import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { messageOf } from '../support/errors.js';
import { isRecord } from '../support/json.js';
import { CAUSE, type Complaint, type SourceLine } from './counterexample.js';

const FRAME = /^ +at (?:async )?(?:(.*?) \()?((?:file:|\/|[A-Z]:\\).*?)(?:\?.*)?:(\d+):\d+\)?$/gm;
/** Many bugs throw through one helper, so the line that matters is the one that called it. */
const HELPER = /(^|\.)(assert\w*|invariant|fail|ensure|expect|check|raise|panic|die|must|require)$/i;
const LIBRARY = /[\\/]node_modules[\\/](@?vitest|@?jest|expect|chai|[\w-]*(assert|invariant))/;

/** What was thrown, and where: its origin is its kind and its line, since its message may name any card. */
export function complaintAbout(error: unknown): Complaint {
  const message = messageOf(error);
  const { name = '', stack = '' } = (isRecord(error) ? error : {}) as { name?: unknown; stack?: unknown };
  const frames = [...String(stack).matchAll(FRAME)].filter(([, , file]) => !LIBRARY.test(file!));
  const frame = frames.find(([, caller = '']) => !HELPER.test(caller)) ?? frames[0];
  // Relative, so that it reads the same in any checkout.
  const at = frame && {
    file: relative('.', frame[2]!.startsWith('file:') ? fileURLToPath(frame[2]!) : frame[2]!),
    line: Number(frame[3]),
  };
  const origin = at ? `${String(name)} ${showLine(at)}` : message.replace(/\S*\d\S*|\b[A-Z]{2}\b/g, '#');
  return { message, origin, at, [CAUSE]: error };
}

/** "TypeError: no such card", and its line below. */
export function showThrown(error: unknown, { message, at }: Complaint): string {
  const kind = error instanceof Error && error.name ? `${error.name}: ` : '';
  return `${kind}${message}${at ? `\nat ${showLine(at)}` : ''}`;
}

function showLine({ file, line }: SourceLine): string {
  return `${file}:${line}`;
}
