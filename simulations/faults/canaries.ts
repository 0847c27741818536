// Plants a leak, a loss or a crash in a sound game, at one position. Uniform play is watched first to learn
// where each can occur, so every canary is a real fault that plain games reach.
import type { GameDefinition } from 'cardcheck';
import { uniformGame } from '../uniform-play.js';

const GAMES_WATCHED = 50;
/** Of all the times that a fault could occur, in order of position, the share that comes before each stage. */
const STAGES = { early: 0, middle: 0.5, late: 0.9 };
/** A position counts if the fault could occur there in this many of the games watched. */
const FEWEST_SIGHTINGS = 2;
/** `scores` is not among them, since an engine may throw there until its game is over. */
const MEMBERS_THAT_LOOK = ['view', 'hidden', 'illegalMoves', 'render'] as const;

export const KINDS = { leak: 'hidden-information', loss: 'card-conservation', crash: 'no-crash' };

export interface Canary {
  readonly kind: keyof typeof KINDS;
  /** A zone, or a member of the definition. */
  readonly where: string;
  readonly stage: string;
  /** How many moves have been made when it occurs. */
  readonly position: number;
  readonly game: GameDefinition;
}

/** A position by its labels: the cards in each zone, and those hidden from each seat. */
interface Sight {
  readonly zones: Record<string, string[]>;
  readonly hidden: string[][];
  /** No seat is then asked what it sees, so nothing can leak. */
  readonly isOver: boolean;
}

/** One fault, not yet tied to a position. */
interface Plan extends Pick<Canary, 'kind' | 'where'> {
  canOccur(now: Sight, before: Sight): boolean;
  /** The members to replace, given which states are at the position. */
  plant(game: GameDefinition, isDue: (state: unknown) => boolean): Partial<GameDefinition>;
}

export const defaultsOf = ({ options = {} }: GameDefinition) =>
  Object.fromEntries(Object.entries(options).map(([name, values]) => [name, values![0]]));

const labelsOf = (game: GameDefinition, cards: readonly unknown[]) =>
  cards.map((card) => game.label?.(card) ?? String(card));

function sightOf(game: GameDefinition, state: unknown): Sight {
  const zones = Object.entries(game.zones!(state)).map(
    ([zone, cards]) => [zone, labelsOf(game, cards)] as const,
  );
  const hidden = game.scores!(state).map((_, seat) => labelsOf(game, game.hidden!(state, seat)));
  return { zones: Object.fromEntries(zones), hidden, isOver: game.isOver(state) };
}

/** A card of the zone that the seat must not know, and that it could not work out by elimination. */
function secretIn({ zones, hidden }: Sight, zone: string, seat: number) {
  const secrets = hidden[seat]!;
  if (secrets.every((label) => label === secrets[0])) return undefined;
  // With two packs, a hidden card's twin may lie here in plain sight. So discount the copies that lie elsewhere.
  const surplus = new Map<string, number>();
  for (const label of secrets) surplus.set(label, (surplus.get(label) ?? 0) + 1);
  for (const [other, labels] of Object.entries(zones)) {
    if (other !== zone) for (const label of labels) surplus.set(label, (surplus.get(label) ?? 0) - 1);
  }
  return zones[zone]!.find((label) => (surplus.get(label) ?? 0) > 0);
}

function leak(zone: string, seat: number): Plan {
  return {
    kind: 'leak',
    where: `${zone}, to seat ${seat}`,
    canOccur: (now) => !now.isOver && secretIn(now, zone, seat) !== undefined,
    plant: (game, isDue) => ({
      view: (state, viewer) => ({
        ...(game.view!(state, viewer) as object),
        peek: viewer === seat && isDue(state) ? secretIn(sightOf(game, state), zone, seat) : undefined,
      }),
    }),
  };
}

function loss(zone: string): Plan {
  return {
    kind: 'loss',
    where: zone,
    canOccur: ({ zones }) => zones[zone]!.length > 0,
    plant: (game, isDue) => ({
      zones(state) {
        const zones = game.zones!(state);
        return isDue(state) ? { ...zones, [zone]: zones[zone]!.slice(1) } : zones;
      },
    }),
  };
}

/** The move that leads to the position throws, if it changes the zone. */
function crashInMove(zone: string): Plan {
  return {
    kind: 'crash',
    where: `a move that changes ${zone}`,
    canOccur: (now, before) => now.zones[zone]!.join() !== before.zones[zone]!.join(),
    plant: (game, isDue) => ({
      apply(state, move, chance) {
        const cardsIn = (at: unknown) => labelsOf(game, game.zones!(at)[zone]!).join();
        const before = cardsIn(state);
        const next = game.apply(state, move, chance);
        if (isDue(next) && cardsIn(next) !== before) throw new Error('canary');
        return next;
      },
    }),
  };
}

function crashInLook(member: (typeof MEMBERS_THAT_LOOK)[number]): Plan {
  return {
    kind: 'crash',
    where: member,
    canOccur: ({ isOver }) => !isOver,
    plant: (game, isDue) => ({
      [member](state: unknown, seat: number) {
        if (isDue(state)) throw new Error('canary');
        return game[member]!(state, seat);
      },
    }),
  };
}

function plansFor(game: GameDefinition): Plan[] {
  const [dealt] = uniformGame(game, defaultsOf(game), 0);
  const zones = Object.keys(game.zones!(dealt));
  const lastSeat = game.scores!(dealt).length - 1;
  // Each zone leaks to the last seat, and to the first as well, since a seat's own hand is no secret.
  const seats = [...new Set([0, lastSeat])];
  return [
    ...zones.flatMap((zone) => seats.map((seat) => leak(zone, seat))),
    ...zones.map((zone) => loss(zone)),
    ...zones.map((zone) => crashInMove(zone)),
    ...MEMBERS_THAT_LOOK.filter((member) => game[member]).map((member) => crashInLook(member)),
  ];
}

/** For each plan, how many games allowed it at each position. */
function watch(game: GameDefinition, plans: Plan[]): number[][] {
  const sightings = plans.map((): number[] => []);
  for (let seed = 0; seed < GAMES_WATCHED; seed++) {
    const sights = Array.from(uniformGame(game, defaultsOf(game), seed), (state) => sightOf(game, state));
    plans.forEach((plan, at) => {
      const times = sightings[at]!;
      sights.forEach((now, position) => {
        times[position] = (times[position] ?? 0) + Number(plan.canOccur(now, sights[position - 1] ?? now));
      });
    });
  }
  return sightings;
}

/** The stage of each position chosen. A fault with few positions has fewer than three. */
function stagesOf(sightings: number[]): Map<number, string> {
  const positions = sightings.flatMap((times, position) =>
    times < FEWEST_SIGHTINGS ? [] : new Array<number>(times).fill(position),
  );
  const chosen = new Map<number, string>();
  for (const [stage, share] of Object.entries(STAGES)) {
    const position = positions[Math.floor(positions.length * share)];
    if (position !== undefined && !chosen.has(position)) chosen.set(position, stage);
  }
  return chosen;
}

function planted(game: GameDefinition, plan: Plan, position: number): GameDefinition {
  const movesMade = new WeakMap<object, number>();
  const positionOf = (state: unknown) => movesMade.get(state as object) ?? 0;
  const counting: GameDefinition = {
    ...game,
    apply(state, move, chance) {
      const next = game.apply(state, move, chance);
      movesMade.set(next as object, positionOf(state) + 1);
      return next;
    },
    // These would make states whose moves were not counted.
    copies: undefined,
    undo: undefined,
  };
  return { ...counting, ...plan.plant(counting, (state) => positionOf(state) === position) };
}

export function canariesOf(game: GameDefinition): Canary[] {
  const plans = plansFor(game);
  const sightings = watch(game, plans);
  return plans.flatMap((plan, at) =>
    [...stagesOf(sightings[at]!)].map(([position, stage]) => ({
      kind: plan.kind,
      where: plan.where,
      stage,
      position,
      game: planted(game, plan, position),
    })),
  );
}
