import type { Standing } from "./exemptions";
import type { ShownFix } from "./fix";
import type { Loss } from "./loss";
import type { Level } from "./rule";
import { cleanMessage, quote, sentences, shorten } from "./text";

export interface Words {
  /** What is wrong, with the numbers. */
  readonly problem: string;
  /** The safe way first. */
  readonly fixes: readonly ShownFix[];
  /** What else there is to know. */
  readonly note?: string;
}

/** One that an exemption covers is kept, and blocks nothing. */
export interface Finding extends Standing, Words {
  readonly policy: string;
  readonly messageId: string;
  /** Undefined for the stack as a whole, where the host has not shown the stack's own resource. */
  readonly urn: string | undefined;
  readonly level: Exclude<Level, "remediate" | "disabled">;
  /** The evidence, as the rule reported it. */
  readonly data: object;
  /** Set when it reports nodes that the update ends. */
  readonly loss?: Loss;
}

const LONGEST_PROBLEM = 200;
/** A full stop inside a quote ends no sentence. */
const QUOTE_OR_STOP = /"[^"]*"|\.(?= )/g;

/** The sentences that fit come before the fixes, and the rest after them. */
export function problemIn(text: string): Pick<Words, "problem" | "note"> {
  const stops = [...text.matchAll(QUOTE_OR_STOP)].filter(([match]) => match === ".");
  const ends = [...stops.map(({ index }) => index + 1), text.length];
  const end = ends.findLast((each) => each <= LONGEST_PROBLEM);
  // A first sentence that does not fit quotes something long, so it is given again in full.
  if (end === undefined) return { problem: shorten(text.slice(0, ends[0]), LONGEST_PROBLEM), note: text };
  return { problem: text.slice(0, end), ...(end < text.length && { note: text.slice(end + 1) }) };
}

/** All of them in one text. That has room for a command, and not for code. */
export function wordsOfFinding({ problem, fixes, note }: Words): string {
  return sentences(
    problem,
    ...fixes.flatMap(({ text, code, isCommand }) => [text, isCommand && `Run \`${code}\`.`]),
    note,
  );
}

/** Why an exemption that is meant for it does not hold. */
export function noticeOf({ expired, refusal }: Standing): string {
  return sentences(
    expired && `The exemption for ${quote(expired.resource)} expired on ${expired.expires}.`,
    refusal,
  );
}

/** The message as it may be printed. */
export function textOf(finding: Finding): string {
  return cleanMessage(sentences(wordsOfFinding(finding), noticeOf(finding)));
}
