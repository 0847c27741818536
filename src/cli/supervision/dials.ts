/** What a child's main thread and its monitor share, beside the pulse. */
export const DIALS = {
  /** A call may take this many milliseconds. It is 0 while none is timed. */
  limit: 0,
  /** And this many, while slow calls are still allowed. */
  patience: 1,
  slowCallsAllowed: 2,
  /** The monitor sets it now and then, for the main thread to look at its messages. */
  isDue: 3,
  /** It is 1 while cardcheck's own code runs. */
  isResting: 4,
  /** How long the main thread has had nothing to do, which only that thread can find out. */
  idleMs: 5,
} as const;

export const TICK_MS = 20;

export interface MonitorData {
  readonly dials: Float64Array;
  readonly pulse: Int32Array;
  readonly parent: number;
}
