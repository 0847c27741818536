import { createHash } from 'node:crypto';

/** HTML that is known to be ours. Anything else that is put into a template is escaped. */
export class Markup {
  constructor(readonly text: string) {}
}

type Content = Markup | string | number | false | null | undefined | readonly Content[];

/** A template in which a user's names can only ever be text. */
export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.map((part, at) => part + textOf(contents[at])).join(''));
}

function textOf(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (content === false || content === null || content === undefined) return '';
  if (typeof content === 'object') return content.map(textOf).join('');
  return String(content).replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** One page that needs no other file. The browser itself sees to it that it fetches nothing, and runs no script but ours. */
export function pageWith(title: string, body: Markup, script?: string): string {
  const scripts = script
    ? `; script-src 'sha256-${createHash('sha256').update(script).digest('base64')}'`
    : '';
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'${scripts}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · cardcheck</title>
<style>${new Markup(STYLE)}</style></head>
<body><main>${body}</main>
${script && markup`<script>${new Markup(script)}</script>`}</body></html>
`.text;
}

const STYLE = `
:root { color-scheme: light dark; --ink: #1b1f24; --dim: #57606a; --paper: #fff; --panel: #f4f6f8; --rule: #d8dde3; --bad: #b3261e; --good: #1a7337; --doubt: #8a5a00; --plot: #2563a8 }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e6e9ed; --dim: #a3adb8; --paper: #14181d; --panel: #1e242b; --rule: #39424c; --bad: #ff9088; --good: #6fd48d; --doubt: #f0c060; --plot: #79b4f5 }
}
* { box-sizing: border-box }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 64rem; margin: 1.5rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.5rem; margin: 0 } h2 { font-size: 1.1rem; margin: 1.75rem 0 .5rem } h3 { font-size: 1em; margin: 1.25rem 0 0 } p { margin: .35rem 0 }
article + article { margin-top: 3rem; padding-top: 2rem; border-top: 1px solid var(--rule) }
pre { font: 13px/1.45 ui-monospace, monospace; white-space: pre-wrap; background: var(--panel); margin: .5rem 0; padding: .6rem .8rem; border-radius: 6px }
summary { cursor: pointer; margin-top: .5rem; color: var(--dim) }
.dim, .skipped, .not { color: var(--dim) } .failed { color: var(--bad) } .held { color: var(--good) } .partial { color: var(--doubt) }
.broke { border-left: 4px solid var(--bad) }
table { border-collapse: collapse; width: 100%; max-width: 44rem; font-variant-numeric: tabular-nums }
th, td { text-align: left; vertical-align: top; padding: .25rem .8rem .25rem 0; border-bottom: 1px solid var(--rule) }
tbody th { padding-top: .8rem } td:first-child { min-width: 7rem }
.word, .figure { white-space: nowrap; width: 1% } .figure { text-align: right }
:focus-visible { outline: 3px solid #2f81f7; outline-offset: 2px }
small { font-size: 12px } a { color: var(--plot) }
.figures td:first-child { min-width: 0 } .figures { overflow-wrap: normal } .figures span { overflow-wrap: anywhere }

figure { max-width: 44rem; margin: 1rem 0; padding-right: 1.5rem; font-size: 13px } figcaption, .axis { color: var(--dim) } .axis { text-align: center }
.intervals { display: grid; grid-template-columns: fit-content(35%) minmax(0, 1fr); column-gap: 1.25rem; margin-top: .35rem } .name { padding: .2rem 0; text-align: right }
.track, .ticks { position: relative } .track i, .ticks span { position: absolute }
.ticks { height: 1.5rem; border-top: 1px solid var(--dim) } .ticks span { display: flex; justify-content: center; white-space: nowrap; font-size: 12px }
.grid, .mark { height: 100%; border-left: 1px solid var(--rule) } .mark { border-left: 1px dashed var(--ink) }
.interval { top: calc(50% - 1px); height: 2px; background: var(--plot) }
.dot { top: 50%; margin: -4px; border: 4px solid var(--plot); border-radius: 50% }
.histogram { padding-left: 1.5rem } .histogram .track { height: 10rem; margin-top: .35rem } .bar { bottom: 0; background: var(--plot); border-right: 1px solid var(--paper) }

.viewer { outline: none } .steering { position: sticky; top: 0; z-index: 1; padding: .4rem 0; background: var(--paper) }
.controls { display: flex; gap: .4rem; align-items: center; white-space: nowrap }
.controls button { font: inherit; color: inherit; min-height: 2.5rem; padding: 0 min(.8rem, 2vw); background: var(--panel); border: 1px solid var(--rule); border-radius: 6px; cursor: pointer }
.controls input { flex: 1; min-width: 0; min-height: 2rem }
.status { font-weight: 600; margin-bottom: 0; max-height: 4.5em; overflow-y: auto } .status span { display: none } .at-end .status span { display: inline }
.board { display: grid; grid-template-columns: minmax(0, 1fr) 16rem; gap: .75rem; align-items: start }
.moves { position: relative; max-height: 24rem; overflow-y: auto; margin: 0; padding: 0; list-style: none; font-size: 14px }
.moves li { padding: .25rem .5rem; border-radius: 4px; cursor: pointer }
.moves li:last-child { color: var(--bad) } .moves [aria-current] { background: var(--rule); font-weight: 600 }
.felt, .legend { color: #fff; background: #17573a }
.felt { display: flex; flex-wrap: wrap; gap: .75rem 1.75rem; padding: 1rem; border-radius: 12px 12px 0 0 }
.felt:empty::before { content: 'No cards to show: the game lists no zones, or was never dealt.' }
.legend { display: flex; flex-wrap: wrap; gap: .4rem 1.25rem; margin: 0; padding: .6rem 1rem; border-top: 1px solid #fff3; border-radius: 0 0 12px 12px; font-size: 13px }
.legend .card { display: inline-block; min-width: .9rem; min-height: 1.2rem; margin-right: .5rem; vertical-align: middle; translate: none }
.zone { max-width: 100%; min-width: 9rem } .zone.long { flex-basis: 100%; order: 1 }
.zone h3 { font-size: 13px; margin: 0 0 .5rem; contain: inline-size } .zone small { font-weight: 400; opacity: .85 }
.zone ul { --card: max(2.6rem, var(--label)); display: grid; grid-template-columns: repeat(auto-fill, var(--card)); grid-auto-rows: 1fr; gap: .5rem .4rem; width: calc(var(--places) * (var(--card) + .4rem)); max-width: 100%; margin: 0; padding: 0; list-style: none }
.card, .place { min-height: 3.6rem; border-radius: 5px; padding: .15rem .2rem; font: 600 14px/1.15 system-ui, sans-serif }
.place { background: #0002 } .place::before { content: attr(data-label); visibility: hidden }
.card { position: relative; display: flex; flex-direction: column; justify-content: center; text-align: center; color: #1b1f24; background: #fff; box-shadow: 0 1px 2px #0007 }
.card[data-pip]::after { content: attr(data-pip) / ''; font-size: 1.45em } .card.red { color: #b81d24 }
.zone.long ul { --card: max(2rem, var(--label) * .8); gap: .4rem .25rem } .long .card, .long .place { min-height: 2.6rem; padding: .1rem; font-size: 11px }
.card.moved { box-shadow: 0 0 0 3px #59c2ff; translate: 0 -3px }
.card.matters { background: #ffe38a } .card.matters::before { content: ''; position: absolute; top: 0; right: 0; border: 4px solid; border-color: #6b4700 #6b4700 #0000 #0000; border-radius: 0 5px 0 0 }
.card.left { color: #fff; background: none; border: 1.5px dashed #fffb; box-shadow: none; font-weight: 400 }
.card.lost { color: #fff; background: #b3261e; border: 1.5px dashed #fff } .card.hidden { color: #fff; background: #34507e } .card.hidden.red { color: #ffc4c0 }
.card.leaked, .card.doubled, .card.invented { color: #fff; background: #b3261e }
.amounts { color: var(--dim); min-height: 1.5em } .amounts b { color: var(--ink) } .amounts span { display: inline-block; margin-right: 1.25rem }
@media (max-width: 44rem) { .figures th, .figures td { padding-right: .4rem } .board { grid-template-columns: minmax(0, 1fr) } .moves { max-height: 12rem } table { font-size: 13px } }
`;
