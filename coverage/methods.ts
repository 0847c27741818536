interface Span {
  start: { line: number };
  end: { line: number };
}

/** One file of a report in Istanbul's format, into which vitest converts V8's counts. */
export interface FileCoverage {
  fnMap: Record<string, { decl: Span; loc: Span }>;
  statementMap: Record<string, Span>;
  branchMap: Record<string, { loc: Span }>;
  f: Record<string, number>;
  s: Record<string, number>;
  b: Record<string, number[]>;
}

/** The methods and declared functions of a file. A callback counts toward the method that holds it. */
export function methodsOf(file: FileCoverage, source: string) {
  const sourceLines = source.split('\n');
  const functions = Object.entries(file.fnMap).map(([id, { decl, loc }]) => ({
    calls: file.f[id]!,
    first: decl.start.line,
    last: loc.end.line,
  }));
  const outermost = functions.filter(
    (inner, at) => !functions.slice(0, at).some(({ last }) => last >= inner.last),
  );

  const methods = outermost.filter(({ first }) => !sourceLines[first - 1]!.startsWith('const '));

  return methods.map(({ calls, first, last }) => {
    const holds = ({ start }: Span) => start.line >= first && start.line <= last;
    // A line is covered only if every statement that starts on it ran.
    const lines = new Map<number, boolean>();
    for (const [id, span] of Object.entries(file.statementMap)) {
      if (holds(span)) lines.set(span.start.line, lines.get(span.start.line) !== false && file.s[id]! > 0);
    }
    const branches = Object.entries(file.branchMap).flatMap(([id, { loc }]) =>
      holds(loc) ? file.b[id]!.map((times) => times > 0) : [],
    );
    const share = (ran: boolean[]) => `${ran.filter(Boolean).length}/${ran.length}`;
    return {
      name: /([#\w]+)[(<]/.exec(sourceLines[first - 1]!)?.[1] ?? `line ${first}`,
      calls,
      lines: share([...lines.values()]),
      branches: share(branches),
      isComplete: calls > 0 && [...lines.values(), ...branches].every(Boolean),
    };
  });
}
