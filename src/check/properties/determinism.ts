import { Crash } from '../../core/drive.js';
import type { Engine } from '../../core/engine.js';
import { play, replaying } from '../../core/script.js';
import { firstMoves, type Trace } from '../../core/trace.js';
import type { Complaint } from '../counterexample.js';
import { count } from '../evidence.js';
import { isSampled, type Property } from '../property.js';
import { difference, type Snapshot, snapshot } from '../snapshot.js';
import { determinismAdvice } from './outside-luck.js';

const GAP = 24;
/** An engine that is not deterministic may behave for a while. */
const REPLAYS = 20;

export const determinism: Property = {
  name: 'determinism',
  ifIdle: 'no game got far enough to be replayed',
  replays: REPLAYS,
  watch(driver, scrutiny) {
    if (!scrutiny.audits) return {};
    const shots = new Map<number, Snapshot>();
    return {
      after() {
        if (isSampled(driver, scrutiny, GAP)) shots.set(driver.moveCount, snapshot(driver));
        return undefined;
      },
      async audit(trace) {
        count(scrutiny.evidence, 'determinism');
        const complaint = await replayAgainst(shots, driver.engine, trace);
        // Advice takes more replays, and a shrunk game is given it by the one that it is like.
        const advice =
          complaint && (scrutiny.clue ?? (await determinismAdvice(driver.engine, complaint.trace!)));
        return (
          complaint && { ...complaint, message: `${complaint.message}\n${advice as string}`, clue: advice }
        );
      },
    };
  },
};

async function replayAgainst(
  shots: ReadonlyMap<number, Snapshot>,
  engine: Engine,
  trace: Trace,
): Promise<Complaint | undefined> {
  const complaint = (how: string, moves: number): Complaint => ({
    message: `a replay with the same chance and moves ${how}`,
    trace: firstMoves(trace, moves),
  });
  let differs: string | undefined;
  let isPlayed = false;
  try {
    const { moveCount } = await play(engine, replaying(trace, true), trace.steps.length, (driver) => {
      const shot = shots.get(driver.moveCount);
      differs = shot && difference(shot, snapshot(driver));
      isPlayed = driver.moveCount === trace.steps.length;
      return differs === undefined;
    });
    if (differs) return complaint(`changed ${differs}`, moveCount);
    return moveCount < trace.steps.length ? complaint('could not get this far', moveCount + 1) : undefined;
  } catch (error) {
    if (!(error instanceof Crash)) throw error;
    // Then it was `close` that threw, which is for no-crash to report.
    if (isPlayed) return undefined;
    return complaint(`threw: ${error.message}`, error.driver.steps.length);
  }
}
