// Plots Golf's simulated length against the exact one, as docs/bias-sweep.svg. npx tsx simulations/bias-sweep.ts
import { writeFileSync } from 'node:fs';
import * as Plot from '@observablehq/plot';
import { simulate } from 'cardcheck';
import { golf } from 'cardcheck/golf';
import { parseHTML } from 'linkedom';
import { exactLength } from '../properties/reference/golf-exact.js';
import { table } from './markdown.js';

const [exact, measured]: { players: string; bias: number; turns: number }[][] = [[], []];
const row = table('Players', 'Bias', 'Exact', 'Simulated', '95% interval');
for (const seats of [2, 4]) {
  const players = `${seats} players`;
  for (let percent = 20; percent <= 100; percent++) {
    const bias = percent / 100;
    const turns = exactLength(seats, bias).mean;
    exact!.push({ players, bias, turns });
    if (percent % 10 !== 0) continue;
    const bots = Array.from({ length: seats }, () => `random:bias=${bias}`);
    const { mean, interval } = (await simulate(golf, { games: 100_000, seed: percent, bots })).measures
      .turns!;
    measured!.push({ players, bias, turns: mean! });
    row(seats, bias, turns.toFixed(3), mean!.toFixed(3), interval!.map((end) => end.toFixed(3)).join(' to '));
  }
}

const place = { x: 'bias', y: 'turns', z: 'players' };
const plot = Plot.plot({
  document: parseHTML('<html></html>').document,
  width: 640,
  height: 360,
  marginRight: 70,
  x: { label: 'Bias' },
  y: { label: 'Mean turns: exact (line) and simulated (dots)', labelArrow: 'none', grid: true, zero: true },
  marks: [
    Plot.line(exact, { ...place, stroke: '#888' }),
    Plot.dot(measured, { ...place, fill: '#2563a8', r: 4 }),
    Plot.text(exact, Plot.selectLast({ ...place, text: 'players', textAnchor: 'start', dx: 8 })),
  ],
});
plot.setAttribute('style', 'background: white; color: black');
plot.setAttribute('xmlns', 'http://www.w3.org/2000/svg');
writeFileSync(new URL('../docs/bias-sweep.svg', import.meta.url), `${plot.outerHTML}\n`);
