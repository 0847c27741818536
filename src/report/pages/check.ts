import { DETAIL, type Failure } from '../../check/describe.js';
import { type CheckResult, ENOUGH_GAMES } from '../../check/result.js';
import { isCovered } from '../../coverage/rows.js';
import { showSettings } from '../../engine/options.js';
import { groupBy } from '../../support/lists.js';
import { type GameReport, propertyRows, reportText, type Unchecked, unmetHardCases } from '../check.js';
import {
  type CoverageReport,
  coverageSummary,
  gapSections,
  requirementLine,
  rowFigures,
} from '../coverage.js';
import { failureLines, replayLines, whenOf } from '../failure.js';
import { count } from '../text.js';
import { listSection, Markup, markup, pageWith } from './page.js';
import { scenesOf } from './scenes.js';
import { startViewers } from './viewer.js';

const SCRIPT = `(${String(startViewers)})();`;
const LEGEND = {
  matters: 'matters to the failure',
  moved: 'has just come',
  left: 'has just gone',
  lost: 'is now in no zone',
  hidden: 'is hidden from seat #',
  leaked: 'leaked to seat #',
};
const BUTTONS = { Home: 'Deal', ArrowLeft: '← Back', ArrowRight: 'Next →', End: 'End' };

/** With several games it opens with a summary, and those that failed come first. */
export function checkPageOf(reports: readonly GameReport[], unchecked: readonly Unchecked[] = []): string {
  const sorted = reports.toSorted((a, b) => Number(a.result.ok) - Number(b.result.ok));
  const missed = unchecked.map(({ source, reason }) => `✗ ${source} was never checked: ${reason}`);
  const total = reports.length + unchecked.length;
  const tally = [
    [reports.filter(({ result }) => !result.ok).length, 'failed'],
    [
      unchecked.length + reports.filter(({ result }) => result.ok && result.games === 0).length,
      'never checked',
    ],
    [reports.filter(({ result }) => result.ok && result.games > 0).length, 'with no failure'],
  ] as const;
  const heading =
    total > 1
      ? `Of ${total} games, ${tally
          .filter(([games]) => games > 0)
          .map((pair) => pair.join(' '))
          .join(', ')}`
      : missed[0];
  const items = [
    ...missed.map((line) => markup`<li class="failed">${line}</li>`),
    ...sorted.map(({ result }, at) => markup`<li><a href="#game-${at}">${verdictOf(result)}</a></li>`),
  ];
  const summary =
    heading &&
    markup`<article><h1 class="${tally[2][0] === total ? 'held' : 'failed'}">${heading}</h1>${total > 1 && markup`<ul>${items}</ul>`}</article>`;
  return pageWith(
    heading ?? verdictOf(sorted[0]!.result),
    markup`${summary}${sorted.map(gameArticle)}`,
    SCRIPT,
  );
}

function verdictOf({ game, ok, games, failures }: CheckResult): string {
  if (failures.length > 0) return `✗ ${game}: ${count(failures.length, 'failure')}`;
  if (!ok) return `✗ ${game}: a requirement was not met`;
  if (games === 0) return `${game}: nothing was checked`;
  return games < ENOUGH_GAMES ? `${game}: too short a run to trust` : `✓ ${game}: no failure`;
}

function gameArticle(report: GameReport, at: number): Markup {
  const { result, coverage } = report;
  const { ok, games, moves, unfinished, seed, interrupted, failures, situations, warnings } = result;
  const facts = [
    count(games, 'game'),
    count(moves, 'move'),
    `${count(unfinished)} unfinished`,
    `seed ${seed}`,
  ];
  const reached = Object.entries(situations).map(([name, times]) => `${name}: ${count(times, 'game')}`);
  return markup`<article id="game-${at}">
<h1 class="${ok ? games >= ENOUGH_GAMES && 'held' : 'failed'}">${verdictOf(result)}</h1>
<p class="dim">${facts.join(' · ')}${interrupted && ' · interrupted'}</p>
${failures.map((failure) => failureSection(report, failure))}
${propertyTable(result)}
${listSection('Situations reached', reached)}
${result.held.length + result.partial.length > 0 && unmetHardCases(result).map((line) => markup`<p>${line}</p>`)}
${listSection('Warnings', warnings)}
${coverage && coverageSection(coverage)}
<details><summary>The whole report as text</summary><pre>${reportText(report)}</pre></details>
</article>`;
}

function failureSection({ result, source, against }: GameReport, failure: Failure): Markup {
  const { property, message, options, file, table } = failure;
  // Inside a script, only "<" can end the text early.
  const scenes = scenesOf(failure);
  const json = JSON.stringify(scenes).replaceAll('<', '\\u003c');
  const marks = Object.entries(LEGEND).filter(([mark]) =>
    scenes.some(({ piles }) => piles.some(({ cards }) => cards.some(([, ...own]) => own.includes(mark)))),
  );
  const buttons = Object.entries(BUTTONS).map(
    ([key, name]) => markup`<button data-key="${key}" aria-keyshortcuts="${key}">${name}</button>`,
  );
  return markup`<section>
<h2>${property} fails ${whenOf(failure)}</h2>
${Object.keys(options).length > 0 && markup`<p class="dim">With ${showSettings(options)}</p>`}
<pre class="broke">${message}</pre>
<div class="viewer" role="group" aria-label="The game in which ${property} fails" hidden>
<script type="application/json">${new Markup(json)}</script>
<div class="controls">${buttons}<input type="range" max="${scenes.length - 1}" value="0" aria-label="Move"></div>
<p class="status"><output></output><span class="failed"> · it fails here${failure.zones === null && ', and the engine got no further'}</span></p>
<p class="amounts"></p>
<div class="board"><div><div class="felt"></div>
<p class="legend">${marks.map(([mark, meaning]) => markup`<span><i class="card ${mark}"></i>${meaning.replace('#', String(failure[DETAIL]?.leak?.seat))}</span>`)}</p></div>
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
<td class="word ${isUnmet ? 'failed' : verdict}">${verdict}</td><td class="figure">${verdict !== 'skipped' && verdict !== 'failed' && count(tests)}</td></tr>`,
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
