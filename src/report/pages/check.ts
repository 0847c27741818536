import { DETAIL, type Failure } from '../../check/describe.js';
import { isCovered } from '../../coverage/rows.js';
import { groupBy } from '../../support/lists.js';
import {
  checkAccount,
  type GameReport,
  type PropertyRow,
  reasonOf,
  reportText,
  type Unchecked,
} from '../check.js';
import { type CoverageReport, coverageSummary, gapNotes, rowFigures } from '../coverage.js';
import { failureAccount } from '../failure.js';
import { count, type Note } from '../text.js';
import { Markup, markup, pageWith } from './page.js';
import { scenesOf } from './scenes.js';
import { startViewers } from './viewer.js';

const SCRIPT = `(${String(startViewers)})();`;
const LEGEND = {
  matters: 'matters to the failure',
  moved: 'has just come',
  left: 'has just gone',
  lost: 'is now in no zone',
  doubled: 'was duplicated',
  invented: 'came from nowhere',
  hidden: 'is hidden from seat #',
  leaked: 'leaked to seat #',
};
const BUTTONS = { Home: 'Deal', ArrowLeft: '← Back', ArrowRight: 'Next →', End: 'End' };

/** With several games it opens with a summary, and those that failed come first. */
export function checkPageOf(reports: readonly GameReport[], unchecked: readonly Unchecked[] = []): string {
  const sorted = reports.toSorted((a, b) => Number(a.result.ok) - Number(b.result.ok));
  const missed = unchecked.map(({ source, reason }) => `✗ ${source} was never checked: ${reason}`);
  const verdicts = sorted.map((report) => checkAccount(report).verdict);
  const total = reports.length + unchecked.length;
  const failed = reports.filter(({ result }) => !result.ok).length;
  const passed = reports.filter(({ result }) => result.ok && result.games > 0).length;
  const tally = Object.entries({
    failed,
    'never checked': total - failed - passed,
    'with no failure': passed,
  })
    .filter(([, games]) => games > 0)
    .map(([outcome, games]) => `${games} ${outcome}`);
  const heading = total > 1 ? `Of ${total} games, ${tally.join(', ')}` : missed[0];
  const items = [
    ...missed.map((line) => markup`<li class="failed">${line}</li>`),
    ...verdicts.map((verdict, at) => markup`<li><a href="#game-${at}">${verdict}</a></li>`),
  ];
  const summary =
    heading &&
    markup`<article><h1 class="${passed === total ? 'held' : 'failed'}">${heading}</h1>${total > 1 && markup`<ul>${items}</ul>`}</article>`;
  return pageWith(heading ?? verdicts[0]!, markup`${summary}${sorted.map(gameArticle)}`, SCRIPT);
}

function gameArticle(report: GameReport, at: number): Markup {
  const { result, coverage } = report;
  const { verdict, run, requirements, properties, notes } = checkAccount(report);
  const colourOf = (line: string): string | false =>
    line.startsWith('✗') ? 'failed' : line.startsWith('✓') && 'held';
  const reached = Object.entries(result.situations).map(
    ([name, times]) => `${name}: ${count(times, 'game')}`,
  );
  return markup`<article id="game-${at}">
<h1 class="${colourOf(verdict)}">${verdict}</h1>
<p class="dim">${run}</p>
${requirements.map((line) => markup`<p class="${colourOf(line)}">${line}</p>`)}
${result.failures.map((failure) => failureSection(report, failure))}
${notes.map(noteBlock)}
${propertyTable(properties)}
${noteBlock({ title: 'Situations reached', lines: reached })}
${coverage && coverageSection(coverage)}
<details><summary>The whole report as text</summary><pre>${reportText(report)}</pre></details>
</article>`;
}

function noteBlock({ title, lines }: Note): Markup | false {
  if (!lines) return markup`<p>${title}</p>`;
  return lines.length > 0 && markup`<h3>${title}</h3><pre>${lines.join('\n')}</pre>`;
}

function failureSection({ source, against }: GameReport, failure: Failure): Markup {
  const { heading, history, options, play, table, cause, replay } = failureAccount(failure, source, against);
  const scenes = scenesOf(failure);
  // Inside a script, only "<" can end the text early.
  const json = JSON.stringify(scenes).replaceAll('<', '\\u003c');
  const marks = Object.entries(LEGEND).filter(([mark]) =>
    scenes.some(({ piles }) => piles.some(({ cards }) => cards.some(([, ...own]) => own.includes(mark)))),
  );
  const buttons = Object.entries(BUTTONS).map(
    ([key, name]) => markup`<button data-key="${key}" aria-keyshortcuts="${key}">${name}</button>`,
  );
  // Its tabindex lets a click anywhere in the viewer give it the keys.
  return markup`<section>
<h2>${heading}</h2>
<p class="dim">${history}</p>
${options.map(noteBlock)}
<pre class="broke">${cause.lines}</pre>
<div class="viewer" role="group" aria-label="The game in which ${heading}" tabindex="-1" hidden>
<script type="application/json">${new Markup(json)}</script>
<div class="steering"><div class="controls">${buttons}<input type="range" max="${scenes.length - 1}" value="0" aria-label="Move"></div>
<p class="status"><output></output><span class="failed"> · it fails here${failure.zones === null && ', and the engine got no further'}</span></p></div>
<p class="amounts"></p>
<div class="board"><div><div class="felt"></div>
<p class="legend">${marks.map(([mark, meaning]) => markup`<span><i class="card ${mark}"></i>${meaning.replace('#', String(failure[DETAIL]?.leak?.seat))}</span>`)}</p></div>
<ol class="moves" start="0" aria-label="Moves"></ol></div>
</div>
<noscript>${play.map(noteBlock)}</noscript>
${[table, replay].map(noteBlock)}
</section>`;
}

function propertyTable(properties: readonly PropertyRow[]): Markup {
  const rows = properties.map((row) => {
    const { property, verdict, tests, reason, isUnmet } = row;
    return markup`<tr><td>${property}${reason && markup`<br><small class="dim">${reasonOf(row)}</small>`}</td>
<td class="word ${isUnmet ? 'failed' : verdict}">${verdict}</td><td class="figure">${verdict !== 'skipped' && verdict !== 'failed' && count(tests)}</td></tr>`;
  });
  return markup`<h2>Properties</h2>
<table><thead><tr><th>Property</th><th class="word">Verdict</th><th class="figure">Tests</th></tr></thead><tbody>${rows}</tbody></table>`;
}

function coverageSection({ rows, gaps }: CoverageReport): Markup {
  const figures = (tag: string, cells: readonly string[]): Markup[] =>
    cells.map((cell) => markup`<${tag} class="figure">${cell}</${tag}>`);
  const files = [...groupBy(rows, ({ file }) => file)].map(
    ([file, own]) => markup`<tbody><tr><th colspan="4" scope="rowgroup">${file}</th></tr>
${own.map((row) => markup`<tr class="${!isCovered(row) && 'partial'}"><td>${row.name}${!isCovered(row) && ' ←'}</td>${figures('td', rowFigures(row))}</tr>`)}</tbody>`,
  );
  return markup`<h2>Coverage: ${coverageSummary(rows)}</h2>
<table><thead><tr><th>Method</th>${figures('th', ['Calls', 'Lines', 'Branches'])}</tr></thead>${files}</table>
${gapNotes(gaps).map(noteBlock)}`;
}
