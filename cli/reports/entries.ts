import { grouped } from "../../core/groups";
import { counted } from "../../core/text";
import type { Position, ReportedFinding, ReportedFix } from "../result";
import { policyOf, rankOf, resourceOf, standingOf, waiverOf } from "./outline";

/** The findings of one message at one place, which a report for people shows as one. */
export type Entry = readonly [ReportedFinding, ...ReportedFinding[]];

/** What blocks comes first, and what is exempt last. */
export function entriesOf(findings: readonly ReportedFinding[]): Entry[] {
  const keyOf = (each: ReportedFinding): string[] => [
    JSON.stringify([
      standingOf(each),
      waiverOf(each),
      policyOf(each),
      each.messageId ?? each.message,
      // A loss's row has only numbers, so without a common line the rest of the words must be common.
      each.position ?? (each.loss && each.problem.replace(/\d+( nodes?)?/g, "")),
    ]),
  ];
  return [
    ...grouped(
      findings.toSorted((a, b) => rankOf(a) - rankOf(b)),
      keyOf,
    ).values(),
  ] as unknown as Entry[];
}

/** Each fix once, with the code for all of the findings, and the URNs of those that have it if that is not all. */
export function fixesOf(entry: Entry): (ReportedFix & { readonly only?: (string | null)[] })[] {
  const all = entry.flatMap(({ fixes, urn }) => fixes.map((fix, index) => ({ fix, urn, index })));
  const alike = grouped(
    all.toSorted((a, b) => a.index - b.index),
    ({ fix }) => [fix.text],
  );
  return [...alike.values()].map((same) => ({
    ...(same[0] as (typeof all)[number]).fix,
    code: together([...new Set(same.flatMap(({ fix }) => fix.code ?? []))]),
    ...(same.length < entry.length && { only: same.map(({ urn }) => urn) }),
  }));
}

/** A command whose last flag may be repeated, and a list that has a line of its own for each item. */
const REPEATABLE = [
  [/^(.*?)( --(?:accept|target) .*)()$/s, ""],
  [/^(.*\[\n)(.*)(\n\].*)$/, ",\n"],
] as const;

function together(codes: readonly string[]): string | null {
  for (const [pattern, separator] of REPEATABLE) {
    const parts = codes.map((code) => pattern.exec(code));
    const [, start, , end] = parts[0] ?? [];
    if (start !== undefined && parts.every((each) => each?.[1] === start))
      return start + parts.map((each) => each?.[2]).join(separator) + end;
  }
  return codes.join("\n") || null;
}

export function nameText(urn: string | null): string {
  return resourceOf(urn)?.name ?? "The stack";
}

export function placeText({ file, line }: Position): string {
  return `${file}:${line}`;
}

export function lossText({ loss }: ReportedFinding, arrow = "->"): string | undefined {
  if (loss === null) return undefined;
  return `${loss.running === null ? "all its nodes" : counted(loss.running, "node")} ${arrow} ${loss.left ?? "fewer"}`;
}
