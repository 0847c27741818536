import { sep } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The built code, whether this file runs from src or from dist. */
const OURS = fileURLToPath(new URL('../../dist/', import.meta.url));

/** Whether a file is part of the engine: for a built-in game its folder, and otherwise the user's own code. */
export function isEngineFile(path: string, builtIn: string | undefined): boolean {
  if (builtIn !== undefined) return path.startsWith(`${OURS}games${sep}${builtIn}${sep}`);
  return !path.startsWith(OURS) && !path.split(sep).includes('node_modules');
}

/** tsx runs CommonJS from a `data:` URL, and only its source map says which file that is. */
export function mayBeEngine(url: string, builtIn: string | undefined): boolean {
  return url.startsWith('data:') || (url.startsWith('file:') && isEngineFile(fileURLToPath(url), builtIn));
}
