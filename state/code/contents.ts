import type { HeldText, Holder } from "../paths/find-paths";

/** A string in serialized code. */
export interface HeldString extends HeldText {
  /** The nearest name that it stands under, or "". Evidence only, as it may be part of a secret. */
  readonly key: string;
  /** The captured object that holds it directly, if any. */
  readonly owner: unknown;
  /** Set for a value that the program worked out, as against one that is written in a function. */
  readonly isCaptured: boolean;
}

/** What one parse finds in serialized code. It has the values themselves, so nothing may keep it. */
export interface Contents {
  readonly strings: readonly HeldString[];
  holderOf(owner: unknown): Holder | undefined;
}

/** A variable as a message may name it. Undefined if no part of its name is known to be safe. */
export type Variable = string | undefined;
