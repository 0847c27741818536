import { createHash } from 'node:crypto';
import type { Failure } from '../../check/failure.js';
import type { CheckResult } from '../../check/result.js';
import { showSettings } from '../../core/options.js';
import { isCovered } from '../../coverage/rows.js';
import { groupBy } from '../../support/lists.js';
import {
  type CoverageReport,
  coverageSummary,
  gapSections,
  requirementLine,
  rowFigures,
} from '../coverage.js';
import { failureLines, replayLines, whenOf } from '../failure.js';
import { type GameReport, propertyRows, reportText } from '../game-report.js';
import { count } from '../text.js';
import { Markup, markup } from './markup.js';
import { scenesOf } from './scenes.js';
import { STYLE } from './style.js';
import { startViewers } from './viewer.js';

const SCRIPT = `(${String(startViewers)})();`;
/** The browser itself then sees to it that the page fetches nothing, and runs no script but ours. */
const POLICY = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${createHash('sha256').update(SCRIPT).digest('base64')}'`;
const BUTTONS = { Home: 'Deal', ArrowLeft: '← Back', ArrowRight: 'Next →', End: 'End' };

/** One page that needs no other file. */
export function checkPageOf(reports: readonly GameReport[]): string {
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${reports.map(({ result }) => verdictOf(result)).join(', ')} · cardcheck</title>
<style>${new Markup(STYLE)}</style></head>
<body><main>${reports.map(gameArticle)}</main>
<script>${new Markup(SCRIPT)}</script></body></html>
`.text;
}

function verdictOf({ game, ok, games, failures }: CheckResult): string {
  if (failures.length > 0) return `✗ ${game}: ${count(failures.length, 'failure')}`;
  if (!ok) return `✗ ${game}: a requirement was not met`;
  return games === 0 ? `${game}: nothing was checked` : `✓ ${game}: no failure`;
}

function gameArticle(report: GameReport): Markup {
  const { result, coverage } = report;
  const { ok, games, moves, unfinished, seed, interrupted, failures, situations, warnings } = result;
  const facts = [
    count(games, 'game'),
    count(moves, 'move'),
    `${count(unfinished)} unfinished`,
    `seed ${seed}`,
  ];
  const reached = Object.entries(situations).map(([name, times]) => `${name}: ${count(times, 'game')}`);
  return markup`<article>
<h1 class="${ok ? games > 0 && 'held' : 'failed'}">${verdictOf(result)}</h1>
<p class="dim">${facts.join(' · ')}${interrupted && ' · interrupted'}</p>
${failures.map((failure) => failureSection(report, failure))}
${propertyTable(result)}
${listSection('Situations reached', reached)}
${listSection('Warnings', warnings)}
${coverage && coverageSection(coverage)}
<details><summary>The whole report as text</summary><pre>${reportText(report)}</pre></details>
</article>`;
}

function failureSection({ result, source, against }: GameReport, failure: Failure): Markup {
  const { property, message, moves, options, file, table } = failure;
  // Inside a script, only "<" can end the text early.
  const scenes = JSON.stringify(scenesOf(failure)).replaceAll('<', '\\u003c');
  const buttons = Object.entries(BUTTONS).map(
    ([key, name]) => markup`<button data-key="${key}" aria-keyshortcuts="${key}">${name}</button>`,
  );
  return markup`<section>
<h2>${property} fails ${whenOf(failure)}</h2>
${Object.keys(options).length > 0 && markup`<p class="dim">With ${showSettings(options)}</p>`}
<pre class="broke">${message}</pre>
<div class="viewer" role="group" aria-label="The game in which ${property} fails" hidden>
<script type="application/json">${new Markup(scenes)}</script>
<div class="controls">${buttons}<input type="range" max="${moves.length}" value="0" aria-label="Move"></div>
<p class="status"><output></output><span class="failed"> · it fails here${failure.zones === null && ', and the engine got no further'}</span></p>
<div class="board"><div><div class="felt"></div>
<p class="legend"><span><i class="card matters"></i>matters to the failure</span><span><i class="card moved"></i>has just come</span><span><i class="card left"></i>has just gone</span></p></div>
<ol class="moves" start="0" aria-label="Moves"></ol></div>
</div>
<noscript><pre>${failureLines(result.game, failure, source, against).join('\n')}</pre></noscript>
${table && markup`<details><summary>The table at the end, as the game draws it</summary><pre>${table}</pre></details>`}
${replayLines(source, file, against).map((line) => markup`<pre>${line}</pre>`)}
</section>`;
}

function propertyTable(result: CheckResult): Markup {
  const rows = propertyRows(result).map(
    ({
      property,
      verdict,
      tests,
      reason,
      isUnmet,
    }) => markup`<tr><td>${property}${reason && markup`<br><small class="dim">${reason}${isUnmet && ' (required)'}</small>`}</td>
<td class="word ${isUnmet ? 'failed' : verdict}">${verdict}</td><td class="figure">${verdict !== 'skipped' && count(tests)}</td></tr>`,
  );
  return markup`<h2>Properties</h2>
<table><thead><tr><th>Property</th><th class="word">Verdict</th><th class="figure">Tests</th></tr></thead><tbody>${rows}</tbody></table>`;
}

function coverageSection({ rows, gaps, required }: CoverageReport): Markup {
  const figures = (tag: string, cells: readonly string[]): Markup[] =>
    cells.map((cell) => markup`<${tag} class="figure">${cell}</${tag}>`);
  const files = [...groupBy(rows, ({ file }) => file)].map(
    ([file, own]) => markup`<tbody><tr><th colspan="4" scope="rowgroup">${file}</th></tr>
${own.map((row) => markup`<tr class="${!isCovered(row) && 'partial'}"><td>${row.name}${!isCovered(row) && ' ←'}</td>${figures('td', rowFigures(row))}</tr>`)}</tbody>`,
  );
  return markup`<h2>Coverage: ${coverageSummary(rows)}</h2>
${required.map((each) => markup`<p class="${each.unmet.length > 0 ? 'failed' : 'held'}">${requirementLine(each)}</p>`)}
<table><thead><tr><th>Method</th>${figures('th', ['Calls', 'Lines', 'Branches'])}</tr></thead>${files}</table>
${gapSections(gaps).map(([title, lines]) =>
  listSection(
    title,
    lines.map((line) => line.join(': ')),
  ),
)}`;
}

function listSection(title: string, items: readonly string[]): Markup | false {
  return (
    items.length > 0 && markup`<h2>${title}</h2><ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>`
  );
}
