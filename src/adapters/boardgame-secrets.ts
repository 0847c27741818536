import { stream } from '../core/chance.js';
import { differences, type Path, showPath, toData, valueAt } from '../support/data.js';
import { range } from '../support/lists.js';
import type { Engine } from './boardgame-engine.js';

/** Enough that even the toss of a coin all but surely comes out both ways. */
const DEALS = 12;

/** In boardgame.io 0.50 the state in which a match began goes to every client without passing `playerView`. */
export function secretsWarnings<G>(
  engine: Engine<G>,
  players: readonly number[],
  setupData: unknown,
): string[] {
  for (const count of players) {
    const secret = secretOf(engine, count, setupData);
    if (!secret) continue;
    return [
      `setup deals a secret (${showPath(secret)}), and boardgame.io sends every client the whole initialState when it syncs, ` +
        'without playerView. Shuffle and deal in a first move marked client: false, and not in setup or the first onBegin',
    ];
  }
  return [];
}

/** A place in the first state that differs from deal to deal, and that some seat's view conceals. */
function secretOf<G>(engine: Engine<G>, count: number, setupData: unknown): Path | undefined {
  try {
    const deals = range(DEALS).map((index) => engine.start(count, setupData, stream(0, index, 0)));
    const [first, ...others] = deals.map(dataOf);
    const views = range(count).map((seat) => dataOf(engine.view(deals[0]!, undefined, String(seat))));
    return others
      .flatMap((other) => differences(first, other))
      .find((path) =>
        views.some((view) => differences(valueAt(view, path), valueAt(first, path)).length > 0),
      );
  } catch {
    // A crash is for the properties to report.
    return undefined;
  }
}

function dataOf({ G, plugins }: { G: unknown; plugins: Record<string, { data: unknown }> }): unknown {
  const data = Object.entries(plugins).map(([name, plugin]) => [name, plugin.data]);
  return toData({ G, plugins: Object.fromEntries(data) as unknown });
}
