import { createRequire } from 'node:module';
import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The built code, whether this file runs from src or from dist. */
const OURS = fileURLToPath(new URL('../../dist/', import.meta.url));

const manifest = createRequire(import.meta.url)('../../package.json') as {
  name: string;
  dependencies: object;
  peerDependencies: object;
};

/** Whether a file is part of the engine: for a built-in game its folder, and otherwise the user's own code. */
export function isEngineFile(path: string, builtIn: string | undefined): boolean {
  if (builtIn !== undefined) return path.startsWith(`${OURS}games${sep}${builtIn}${sep}`);
  return !path.startsWith(OURS) && !path.split(sep).includes('node_modules');
}

/** tsx runs CommonJS from a `data:` URL, and only its source map says which file that is. */
export function mayBeEngine(url: string, builtIn: string | undefined): boolean {
  if (!url.startsWith('file:')) return url.startsWith('data:');
  try {
    return isEngineFile(fileURLToPath(url), builtIn);
  } catch {
    // Code that is evaluated may give itself any address.
    return false;
  }
}

/** The installed package that a script belongs to, unless it is this one or a package that this one runs. */
export function packageOf(url: string): string | undefined {
  const name = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(url)?.[1];
  return name === manifest.name ||
    name === 'esbuild' ||
    Object.hasOwn({ ...manifest.dependencies, ...manifest.peerDependencies }, name ?? '')
    ? undefined
    : name;
}
