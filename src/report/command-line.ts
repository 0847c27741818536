/** No shell gives these a meaning. */
const PLAIN = /^[\w@+=:,./-]+$/;
/** What a POSIX shell reads even between double quotes. */
const LIVE_IN_POSIX = /[$`!\n]|\\(["\\]|$)/;
/** cmd.exe reads `%` anywhere, and takes `\"` for the end of the quotes, which bares its operators. */
const LIVE_IN_CMD = /%|".*[&|<>^]/;

/**
 * A command line that both a POSIX shell and cmd.exe read back as these very words. The rare word that has
 * no spelling in common is written for the shell of `platform`.
 */
export function commandLine(words: readonly string[], platform: string = process.platform): string {
  const quote = (word: string): string => {
    if (PLAIN.test(word)) return word;
    if (!LIVE_IN_POSIX.test(word) && !LIVE_IN_CMD.test(word)) return `"${word.replaceAll('"', '\\"')}"`;
    return platform === 'win32' ? quoteForCmd(word) : `'${word.replaceAll("'", "'\\''")}'`;
  };
  return words.map(quote).join(' ');
}

/** Backslashes count double before a quote, a quote is doubled, and `%` is escaped outside the quotes. */
function quoteForCmd(word: string): string {
  const quote = (part: string): string => part.replace(/\\+(?="|$)/g, '$&$&').replaceAll('"', '""');
  return word
    .split('%')
    .map((part) => `"${quote(part)}"`)
    .join('^%');
}
