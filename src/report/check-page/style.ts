export const STYLE = `
:root { color-scheme: light dark; --ink: #1b1f24; --dim: #57606a; --paper: #fff; --panel: #f4f6f8; --rule: #d8dde3; --bad: #b3261e; --good: #1a7337; --doubt: #8a5a00 }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e6e9ed; --dim: #a3adb8; --paper: #14181d; --panel: #1e242b; --rule: #39424c; --bad: #ff9088; --good: #6fd48d; --doubt: #f0c060 }
}
* { box-sizing: border-box }
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 64rem; margin: 1.5rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.5rem; margin: 0 } h2 { font-size: 1.1rem; margin: 1.75rem 0 .5rem } p { margin: .35rem 0 }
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

.controls { display: flex; flex-wrap: wrap; gap: .4rem; align-items: center; margin-top: .75rem }
.controls button { font: inherit; color: inherit; min-height: 2.5rem; padding: 0 .8rem; background: var(--panel); border: 1px solid var(--rule); border-radius: 6px; cursor: pointer }
.controls input { flex: 1 1 8rem; min-height: 2rem }
.status { font-weight: 600; margin: .5rem 0 } .status span { display: none } .at-end .status span { display: inline }
.board { display: grid; grid-template-columns: minmax(0, 1fr) 16rem; gap: .75rem; align-items: start }
.moves { position: relative; max-height: 24rem; overflow-y: auto; margin: 0; padding: 0; list-style-position: inside; font-size: 14px }
.moves li { padding: .25rem .5rem; border-radius: 4px; cursor: pointer } .moves li:first-child { list-style: none }
.moves li:last-child { color: var(--bad) } .moves [aria-current] { background: var(--rule); font-weight: 600 }
.felt, .legend { color: #fff; background: #17573a }
.felt { display: flex; flex-wrap: wrap; gap: .75rem 1.75rem; padding: 1rem; border-radius: 12px 12px 0 0 }
.felt:empty::before { content: 'No cards to show: the game lists no zones, or was never dealt.' }
.legend { display: flex; flex-wrap: wrap; gap: .4rem 1.25rem; margin: 0; padding: .6rem 1rem; border-top: 1px solid #fff3; border-radius: 0 0 12px 12px; font-size: 13px }
.legend .card { display: inline-block; min-width: .9rem; min-height: 1.2rem; margin-right: .5rem; vertical-align: middle; translate: none }
.zone { max-width: 100% } .zone.long { flex-basis: 100%; order: 1 }
.zone h3 { font-size: 13px; margin: 0 0 .5rem } .zone small { font-weight: 400; opacity: .85 }
.zone ul { display: flex; flex-wrap: wrap; gap: .5rem .4rem; margin: 0; padding: 0; list-style: none }
.card, .zone ul:empty::before { min-width: 2.6rem; min-height: 3.6rem; border-radius: 5px }
.zone ul:empty::before { content: ''; background: #0002 }
.card { position: relative; display: flex; flex-direction: column; justify-content: center; max-width: 7rem; padding: .15rem .3rem; font: 600 14px/1.15 system-ui, sans-serif; text-align: center; color: #1b1f24; background: #fff; box-shadow: 0 1px 2px #0007 }
.card[data-pip]::after { content: attr(data-pip) / ''; font-size: 1.45em } .card.red { color: #b81d24 }
.long ul { gap: .4rem .25rem } .long .card { min-width: 1.9rem; min-height: 2.4rem; padding: .1rem .2rem; font-size: 11px }
.card.moved { box-shadow: 0 0 0 3px #59c2ff; translate: 0 -3px }
.card.matters { background: #ffe38a } .card.matters::before { content: '★' / ''; position: absolute; top: 1px; right: 2px; font-size: 9px; color: #6b4700 }
.card.left { color: #fff; background: none; border: 1.5px dashed #fffb; box-shadow: none; font-weight: 400 }
@media (max-width: 44rem) { .board { grid-template-columns: minmax(0, 1fr) } .moves { max-height: 12rem } table { font-size: 13px } }
`;
