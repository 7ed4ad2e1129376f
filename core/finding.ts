import type { Standing } from "./exemptions";
import { sentences } from "./fix";
import type { Loss } from "./loss";
import type { Level } from "./rule";
import { cleanMessage, quote } from "./text";

/** One that an exemption covers is kept, and blocks nothing. */
export interface Finding extends Standing {
  readonly policy: string;
  readonly messageId: string;
  /** Undefined for the stack as a whole, where the host has not shown the stack's own resource. */
  readonly urn: string | undefined;
  readonly level: Exclude<Level, "remediate" | "disabled">;
  /** The evidence, as the rule reported it. */
  readonly data: object;
  /** Set when it reports nodes that the update ends. */
  readonly loss?: Loss;
  /** What the rule's catalogue makes of the data. Print it with `textOf`. */
  readonly wording: string;
}

/** The message as it may be printed. */
export function textOf({ wording, expired, refusal }: Finding): string {
  const notice = expired && `The exemption for ${quote(expired.resource)} expired on ${expired.expires}.`;
  return cleanMessage(sentences(wording, notice, refusal));
}
