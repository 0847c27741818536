import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { whileRouted } from '../core/ambient.js';
import { messageOf, UsageError } from '../support/errors.js';
import { isRecord } from '../support/json.js';

/** tsx's own setting, which wins if the user has set it. */
const NAMED_TSCONFIG = process.env.TSX_TSCONFIG_PATH;

/** The tsconfig files that have hooks. Undefined stands for tsx's default, which is the current folder's. */
const hooked = new Set<string | undefined>();

/** What a user's module exports by default. A promise is awaited. */
export async function importDefault(path: string): Promise<unknown> {
  let value: unknown;
  try {
    if (/ts$/i.test(path)) await hookTypeScript(resolve(path));
    // A module that keeps `Math.random` in a variable as it loads must keep one that can be routed.
    const { default: main } = (await whileRouted(() => import(pathToFileURL(path).href))) as {
      default?: unknown;
    };
    // Outside a "type": "module" package, `export default` is compiled to a field of the CommonJS exports.
    value = await (isRecord(main) && '__esModule' in main ? main.default : main);
  } catch (error) {
    throw new UsageError(`${path} does not load: ${messageOf(error)}`);
  }
  if (value === undefined) throw new UsageError(`${path} has no default export; add "export default"`);
  return value;
}

/** For the whole process and in no namespace, so that a game and its bots share one copy of each module. */
async function hookTypeScript(file: string): Promise<void> {
  const tsconfig = await tsconfigFor(file).catch((error: unknown) => {
    // Most modules need nothing from it, as when it extends a package that is not installed.
    process.stderr.write(
      `cardcheck: warning: the tsconfig.json of ${relative('.', file)} is not used: ${messageOf(error)}\n`,
    );
    return undefined;
  });
  if (hooked.has(tsconfig)) return;
  hooked.add(tsconfig);
  const [esm, commonJs] = await Promise.all([import('tsx/esm/api'), import('tsx/cjs/api')]);
  esm.register({ tsconfig });
  // The CommonJS hooks take a tsconfig in no other way.
  if (tsconfig) process.env.TSX_TSCONFIG_PATH = tsconfig;
  commonJs.register();
}

/** The nearest one or, if that only refers to others, as Vite's does, the one of those that includes the file. */
async function tsconfigFor(file: string): Promise<string | undefined> {
  if (NAMED_TSCONFIG) return NAMED_TSCONFIG;
  const { createFilesMatcher, getTsconfig, parseTsconfig } = await import('get-tsconfig');
  const nearest = getTsconfig(dirname(file));
  if (!nearest || createFilesMatcher(nearest)(file)) return nearest?.path;
  const referred = (nearest.config.references ?? [])
    .map(({ path }) => resolve(dirname(nearest.path), path))
    .map((path) => (path.endsWith('.json') ? path : join(path, 'tsconfig.json')));
  const includesFile = (path: string): boolean =>
    existsSync(path) && createFilesMatcher({ path, config: parseTsconfig(path) })(file) !== undefined;
  return referred.find(includesFile) ?? nearest.path;
}
