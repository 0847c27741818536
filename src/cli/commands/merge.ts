import { Command } from 'commander';
import { mergeShards, parseShard, type Shard } from '../../simulate/shards.js';
import { readText } from '../../support/files.js';
import { claimOutputs } from '../output-files.js';
import { HTML_HELP, showResult } from '../results.js';
import type { Terminal } from '../terminal.js';

export function mergeCommand(terminal: Terminal): Command {
  return new Command('merge')
    .description('join the shards of a simulation or a comparison into the result of the whole run')
    .argument('<file...>', 'what --shard gave, one file for each shard')
    .option('--json', 'print one line of JSON')
    .option('--html <file>', HTML_HELP)
    .action(async (paths: string[], flags: { json?: boolean; html?: string }) => {
      const { html } = await claimOutputs(
        { html: { flag: '--html', path: flags.html, kind: 'page' } },
        paths,
        terminal,
      );
      const files: [string, Shard][] = [];
      for (const path of paths) files.push([path, parseShard(path, readText(path))]);
      await showResult(mergeShards(files), files[0]![1].invocation, flags.json, html, terminal);
    });
}
