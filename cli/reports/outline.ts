import { nodesEnded } from "../../core/loss";
import { STACK_TYPE } from "../../core/resource";
import { counted, listOf, quote } from "../../core/text";
import { nameOf, typeOf } from "../../core/urn";
import type { Checked } from "../../hosts/tally";
import { blocks, type ReportedFinding, type ReportedFix, type Result, type StackResult } from "../result";

// The order and the words that the reports share.

const STANDINGS = ["blocks", "advises", "exempt"] as const;
export type Standing = (typeof STANDINGS)[number];

export function standingOf(finding: ReportedFinding): Standing {
  if (finding.exemption !== null) return "exempt";
  return blocks(finding) ? "blocks" : "advises";
}

/** The stacks with an error or a finding. Those that block come first. */
export function stacksToShow({ stacks }: Result): StackResult[] {
  const rank = ({ findings, error }: StackResult): number =>
    findings.some(blocks) ? 0 : error !== null ? 1 : 2;
  return stacks
    .filter(({ error, findings }) => error !== null || findings.length > 0)
    .sort((a, b) => rank(a) - rank(b));
}

/** Every finding of every stack. What blocks comes first, since GitHub shows only so many. */
export function allFindings({ stacks }: Result): { stack: StackResult; finding: ReportedFinding }[] {
  return stacks
    .flatMap((stack) => stack.findings.map((finding) => ({ stack, finding })))
    .sort((a, b) => rankOf(a.finding) - rankOf(b.finding));
}

/** Undefined for the stack itself. */
export function resourceOf(urn: string | null): { name: string; type: string } | undefined {
  return urn === null || typeOf(urn) === STACK_TYPE ? undefined : { name: nameOf(urn), type: typeOf(urn) };
}

/** For a report in which each finding stands alone. */
export function standaloneMessage(stack: StackResult, finding: ReportedFinding): string {
  const resource = resourceOf(finding.urn);
  const what = finding.address === undefined ? "stack" : "plan";
  const subject = resource === undefined ? `The ${what}` : `${quote(resource.name)} in the ${what}`;
  return [`${subject} ${stack.name}:`, finding.message, waiverOf(finding)].filter(Boolean).join(" ");
}

const FIX_LABELS = { safe: "Fix", disrupts: "Fix (disrupts)", "loses-nodes": "Fix (can end nodes)" };

export function labelOf({ safety }: ReportedFix): string {
  return FIX_LABELS[safety];
}

export function policyOf({ policy, pack }: ReportedFinding): string {
  return pack === undefined ? policy : `${policy} (${pack})`;
}

export function waiverOf({ exemption }: ReportedFinding): string | undefined {
  if (exemption === null) return undefined;
  const { kind, reason, expires } = exemption;
  if (kind === "accepted") return reason;
  if (kind === "exception") return `Excepted in Pulumi: ${reason}`;
  return `Exempt${expires === undefined ? "" : ` until ${expires}`}: ${reason}`;
}

/** The message ids that say that a preview has not shown all that the update ends. */
const UNSEEN = [
  "notRefreshed",
  "unknownSizes",
  "liveSizeHidden",
  "maskedInputs",
  "insideModule",
  "protected",
];

/** Such as "This update ends 193 nodes in 7 pools." An audit has none, and nor has a preview that failed. */
export function totalOf({ command, stacks: [stack] }: Result): string[] {
  if (typeof stack?.nodesLost !== "number") return [];
  const { nodesLost, losses = [], findings } = stack;
  const unknown = losses.filter((loss) => nodesEnded(loss) === undefined).length;
  const known = `${counted(nodesLost, "node")} in ${counted(losses.length - unknown, "pool")}`;
  const [inKnown, inUnknown] =
    nodesLost === 0
      ? [unknown === 0 ? "no nodes" : "", `an unknown number of nodes in ${counted(unknown, "pool")}`]
      : [known, `, and an unknown number in ${unknown} more`];
  const isPartial = findings.some(
    ({ messageId, exemption }) =>
      UNSEEN.includes(messageId ?? "") && (messageId !== "protected" || exemption === null),
  );
  return [
    `This update ends ${inKnown}${unknown > 0 ? inUnknown : ""}${isPartial ? `, as far as the ${command === "plan" ? "plan" : "preview"} shows` : ""}.`,
  ];
}

/** Such as "Blocked: 1 finding blocks." A result with an error is never called clean. */
export function verdictOf({ command, stacks }: Result): string {
  const standings = stacks.flatMap(({ findings }) => findings.map(standingOf));
  const countOf = (standing: Standing): number => standings.filter((each) => each === standing).length;
  const failed = stacks.filter(({ error }) => error !== null).length;
  const parts = [
    [failed, `${command === "plan" ? "plan" : "stack"} could not be judged`, "stacks could not be judged"],
    [countOf("blocks"), "finding blocks", "findings block"],
    [countOf("advises"), "finding advises", "findings advise"],
    [countOf("exempt"), "finding is exempt", "findings are exempt"],
  ] as const;
  const said = parts.filter(([count]) => count > 0).map(([count, one, many]) => counted(count, one, many));
  const word = failed > 0 ? "Incomplete" : countOf("blocks") > 0 ? "Blocked" : "Passed";
  return `${word}: ${said.length === 0 ? "no findings" : listOf(said)}.`;
}

/** The notes of the stacks, and then the counts. */
export function whatWasChecked({ command, stacks }: Result): string[] {
  const judged = stacks.filter(({ error, checked }) => error === null || checked.resources > 0);
  if (judged.length === 0) return ["Nothing was checked."];
  const sum = (key: keyof Checked): number => judged.reduce((total, { checked }) => total + checked[key], 0);
  const where = stacks.length === 1 ? stacks[0]?.name : counted(judged.length, "stack");
  const pools = counted(sum("nodePools"), "node pool");
  const code = counted(sum("serializedCode"), "piece of serialized code", "pieces of serialized code");
  return [
    ...new Set(
      judged.flatMap(({ notes = [], config }) => [
        ...notes,
        ...(config === null ? [] : [`The config is ${config}.`]),
      ]),
    ),
    `Checked ${counted(sum("resources"), "resource")} in ${where}, with ${command === "plan" ? pools : `${pools} and ${code}`}.`,
  ];
}

export function rankOf(finding: ReportedFinding): number {
  return STANDINGS.indexOf(standingOf(finding));
}
