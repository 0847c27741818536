/** Why shrinking stopped, and whether it had done all that it could. */
export interface Shrinking {
  readonly finished: boolean;
  readonly reason: string;
}

export const STOPS = {
  shortest: { finished: true, reason: 'no game can be shorter' },
  noGain: { finished: true, reason: 'its attempts had stopped finding shorter games' },
  off: { finished: false, reason: 'the shrink effort is 0' },
  noReplay: { finished: false, reason: 'no one replay shows it' },
  untraced: { finished: false, reason: 'the game that led to it is not known' },
  scenario: { finished: false, reason: 'its moves were given' },
  work: { finished: false, reason: 'its budget of work ran out; raise the shrink effort' },
  time: { finished: false, reason: 'its time ran out; raise the shrink effort' },
  hangs: { finished: false, reason: 'the engine kept hanging' },
  interrupted: { finished: false, reason: 'it was interrupted' },
  ownFault: { finished: false, reason: 'of a fault in cardcheck' },
} satisfies Record<string, Shrinking>;
