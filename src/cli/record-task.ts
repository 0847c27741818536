import type { Recording } from '../check/playthroughs/record.js';
import type { Task } from '../core/pool.js';
import { offTheClock } from '../core/supervisor.js';

/** It loads its code on first use, so that the process that only prints need not. */
export const RECORD: Task<
  { folder: string; seed: number | undefined; builtIn: string | undefined },
  Recording
> = {
  name: 'record',
  async run(engine, { builtIn, ...order }, tell) {
    const [{ record }, { Branches }] = await offTheClock(() =>
      Promise.all([import('../check/playthroughs/record.js'), import('../coverage/branches.js')]),
    );
    return record(engine, order, new Branches(builtIn), tell);
  },
};
