import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { SourceMap, type SourceMapPayload, type SourceMapping } from 'node:module';
import { dirname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { parse } from 'acorn';
import { convert } from 'ast-v8-to-istanbul';
import type { Node, Program } from 'estree';
import istanbul, { type CoverageMap, type FileCoverageData } from 'istanbul-lib-coverage';
import { createContext } from 'istanbul-lib-report';
import { create } from 'istanbul-reports';
import { messageOf, UsageError } from '../support/errors.js';
import { remembering } from '../support/lists.js';
import { isEngineFile, type ScriptCounts } from './counter.js';
import { methodsIn, startOf } from './methods.js';
import { nameMethods } from './rows.js';

/** Adds up the counts of any number of processes, for each file of the engine, in order of path. */
export async function measure(
  scripts: readonly ScriptCounts[],
  builtIn: string | undefined,
  earlier: readonly FileCoverageData[],
): Promise<FileCoverageData[]> {
  const files = (await Promise.all(scripts.map(filesOf))).flat();
  const total = merged([
    ...earlier,
    ...files.filter(({ path }) => isEngineFile(path, builtIn) && existsSync(path)),
  ]);
  return total
    .files()
    .toSorted()
    .map((path) => total.fileCoverageFor(path).data);
}

/** Writes `lcov.info`, and `index.html` with a page for each file. */
export async function writeReports(files: readonly FileCoverageData[], folder: string): Promise<void> {
  const context = createContext({ dir: folder, coverageMap: merged(files) });
  create('lcovonly').execute(context);
  create('html').execute(context);
}

function merged(files: readonly FileCoverageData[]): CoverageMap {
  const total = istanbul.createCoverageMap();
  // Copies, since a map adds later counts into the first that it is given.
  for (const file of files) total.addFileCoverage(structuredClone(file));
  return total;
}

/** Where a piece of the code that ran was written. Lines count from 1, and columns from 0. */
interface Origin {
  readonly path: string;
  readonly line: number;
  readonly column: number;
  /** The identifier there, if the compiler renamed it. */
  readonly name?: string;
}

/** esbuild's own statements, which its source map lays at the door of the user's. */
const HELPER_CALL = /^(__name\(|__export\(|0 ?&& ?\(module\.exports)/;
const HELPER_CALL_LENGTH = 24;
/** Node 20 still takes `assert` for the `with` of an import, and the parser does not. */
const IMPORT_ASSERTION = /(?<=['"][ \t]*)assert(?=\s*\{)/g;

/** One script's counts in Istanbul's form, for each file that it was compiled from, with its methods named. */
async function filesOf({ url, code, sourceMapUrl, functions }: ScriptCounts): Promise<FileCoverageData[]> {
  const payload = sourceMapUrl ? await readSourceMap(sourceMapUrl, url) : undefined;
  const fileUrl = url.startsWith('file:') ? url : payload?.sources[0];
  if (fileUrl === undefined) return [];
  const ast = parseScript(code, fileUrl);
  const originOf = originFinder(code, fileUrl, payload);
  const methods = methodsIn(ast, (id) => originOf(startOf(id))?.name ?? id.name).flatMap(({ name, body }) => {
    const origin = originOf(body);
    return origin ? [{ ...origin, name }] : [];
  });
  const isHelper = (node: Node): boolean =>
    !originOf(startOf(node)) ||
    HELPER_CALL.test(code.slice(startOf(node), startOf(node) + HELPER_CALL_LENGTH));

  const converted = await convert<Node, Program>({
    // Or the converter would follow a source map that was turned down here.
    code: code.replaceAll('sourceMappingURL=', 'sourceMappingURL '),
    ast,
    sourceMap: payload,
    coverage: { url: fileUrl, functions },
    // tsx wraps a CommonJS file in a function of its own, so what lies inside a helper may be the user's.
    ignoreNode: (node) =>
      isHelper(node) &&
      (originOf(startOf(node)) && node.type === 'ExpressionStatement'
        ? 'ignore-this-and-nested-nodes'
        : true),
  });
  const files = Object.values(converted) as FileCoverageData[];
  for (const file of files)
    nameMethods(
      file,
      methods.filter(({ path }) => path === file.path),
    );
  return files;
}

/** With its sources as file URLs. A map that is broken, or whose sources are gone, is as good as none. */
async function readSourceMap(address: string, scriptUrl: string): Promise<SourceMapPayload | undefined> {
  try {
    const isInline = address.startsWith('data:');
    const base = isInline ? scriptUrl : new URL(address, scriptUrl);
    const text = isInline
      ? Buffer.from(address.slice(address.indexOf(',') + 1), 'base64')
      : await readFile(base);
    const payload = JSON.parse(text.toString()) as SourceMapPayload;
    if (typeof payload.mappings !== 'string') return undefined;
    const folder = base.toString().startsWith('file:') ? dirname(fileURLToPath(base)) : '.';
    const paths = payload.sources.map((source) =>
      source.startsWith('file:') ? fileURLToPath(source) : resolve(folder, payload.sourceRoot ?? '', source),
    );
    if (!paths.some((path) => existsSync(path))) return undefined;
    // tsx leaves the sources' text out, and the hints to ignore lines are in it.
    const sourcesContent = await Promise.all(paths.map((path) => readFile(path, 'utf8').catch(() => '')));
    return {
      ...payload,
      sourceRoot: '',
      sources: paths.map((path) => pathToFileURL(path).href),
      sourcesContent,
    };
  } catch {
    return undefined;
  }
}

/** CommonJS may use what a module may not. To leave out a file that is neither would let it pass for covered. */
function parseScript(code: string, url: string): Program {
  const standard = code.replace(IMPORT_ASSERTION, 'with  ');
  let cause: unknown;
  for (const sourceType of ['module', 'commonjs'] as const) {
    try {
      return parse(standard, { ecmaVersion: 'latest', sourceType }) as Program;
    } catch (error) {
      cause ??= error;
    }
  }
  throw new UsageError(`the coverage of ${fileURLToPath(url)} cannot be measured: ${messageOf(cause)}`);
}

/** The function that it gives has no answer for code that a compiler put before the user's. */
function originFinder(
  code: string,
  url: string,
  payload: SourceMapPayload | undefined,
): (offset: number) => Origin | undefined {
  const map = payload && new SourceMap(payload);
  const lineStarts = [0, ...Array.from(code.matchAll(/\n/g), ({ index }) => index + 1)];
  const pathOf = remembering((address: string) => fileURLToPath(address));
  return (offset) => {
    const line = lineStarts.findLastIndex((start) => start <= offset);
    const column = offset - lineStarts[line]!;
    if (!map) return { path: pathOf(url), line: line + 1, column };
    const entry = map.findEntry(line, column) as Partial<SourceMapping> & { name?: string };
    if (entry.originalSource === undefined) return undefined;
    const name = entry.generatedLine === line && entry.generatedColumn === column ? entry.name : undefined;
    return {
      path: pathOf(entry.originalSource),
      line: entry.originalLine! + 1,
      column: entry.originalColumn!,
      name,
    };
  };
}
