/** Acting out of order, breaking the form of a call or a result, or lying about the cards. */
export type ViolationKind = 'timing' | 'contract' | 'cheating';

/** A player broke a rule. */
export class Violation extends Error {
  override name = 'Violation';

  constructor(
    readonly kind: ViolationKind,
    message: string,
  ) {
    super(message);
  }
}
