import { isSampled, type Property } from '../property.js';
import { difference, type Snapshot, snapshot } from '../snapshot.js';

export const DETERMINISM_ADVICE =
  'If the engine calls Math.random, wrap the game in routeMathRandom(); otherwise look for state that games share.';

export const determinism: Property = {
  name: 'determinism',
  isAudit: true,
  watch(table, scrutiny) {
    const shots = new Map<number, Snapshot>();
    return {
      after() {
        if (isSampled(table, scrutiny)) shots.set(table.steps.length, snapshot(table));
        return undefined;
      },
      audit() {
        let reached = -1;
        let differs: string | undefined;
        scrutiny.dealer.walk(table, (replay) => {
          reached = replay.steps.length;
          const shot = shots.get(reached);
          differs = shot && difference(shot, snapshot(replay));
          return differs === undefined;
        });
        if (differs === undefined && reached === table.steps.length) return undefined;
        const how = differs ? `changed ${differs}` : 'could not get this far';
        const message = `a replay with the same chance and moves ${how}\n${DETERMINISM_ADVICE}`;
        return { message, moves: differs ? reached : reached + 1 };
      },
    };
  },
};
