import type { Standing } from "./exemptions";
import type { Fix } from "./fix";
import type { Loss } from "./loss";
import type { Level } from "./rule";
import { cleanMessage, quote, sentences } from "./text";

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
  /** What is wrong, and why it matters. */
  readonly problem: string;
  /** The safest first. */
  readonly fixes: readonly Fix[];
}

/** The problem and the fixes, in one text. */
export function wordsOfFinding({ problem, fixes }: Pick<Finding, "problem" | "fixes">): string {
  return sentences(problem, ...fixes.map(({ text }) => text));
}

/** The message as it may be printed. */
export function textOf(finding: Finding): string {
  const { expired, refusal } = finding;
  const notice = expired && `The exemption for ${quote(expired.resource)} expired on ${expired.expires}.`;
  return cleanMessage(sentences(wordsOfFinding(finding), notice, refusal));
}
