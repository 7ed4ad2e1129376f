import type { PolicyConfig } from "../core/config";
import type { Exemption } from "../core/exemptions";
import { type Finding, noticeOf, textOf } from "../core/finding";
import type { Fix } from "../core/fix";
import type { Loss } from "../core/loss";
import type { Rule } from "../core/rule";
import { cleanMessage, sentences } from "../core/text";
import type { PoolLoss } from "../hosts/preview/outlook";
import { type Checked, NOTHING_CHECKED } from "../hosts/tally";

// What a command found. The `json` report is this, so a field may be added but never changed.

export interface Result {
  readonly version: 1;
  readonly command: "preview" | "up" | "plan" | "audit";
  readonly stacks: readonly StackResult[];
  readonly exemptions: readonly ListedExemption[];
  /** In an audit of folders, what it found there and did not read as a state. */
  readonly skipped?: readonly Skipped[];
  /** Those of the rules that have a finding. */
  readonly policies: readonly Pick<Rule, "name" | "description" | "remediationSteps">[];
}

export interface Skipped {
  readonly path: string;
  readonly reason: string;
}

export interface StackResult {
  readonly name: string;
  /** The file that stands for the stack: its Pulumi.yaml, or its saved state. */
  readonly source: string | null;
  /** The config file that was used. */
  readonly config: string | null;
  /** Why the stack could not be judged, or not to the end. */
  readonly error: string | null;
  readonly checked: Checked;
  /** The sum of the known losses, accepted and small ones too. Null in an audit, and after an error. */
  readonly nodesLost: number | null;
  /** Each pool that loses nodes, where there is a sum. */
  readonly losses?: readonly PoolLoss[];
  /** Sentences on how it was judged, and on what could not be seen. */
  readonly notes?: readonly string[];
  readonly findings: readonly ReportedFinding[];
}

export interface ReportedFinding {
  readonly policy: string;
  /** Null where only the text is known, as for another pack's finding. */
  readonly messageId: string | null;
  readonly level: Finding["level"];
  readonly urn: string | null;
  /** In a plan, Terraform's address. The `json` report then has null for the URN. */
  readonly address?: string | null;
  /** The problem and the fixes, in one text. */
  readonly message: string;
  readonly problem: string;
  readonly fixes: readonly ReportedFix[];
  /** What else the message says, after the fixes. */
  readonly note?: string;
  /** Null unless it reports nodes that the update ends. */
  readonly loss: Loss | null;
  readonly position: Position | null;
  /** The source there, without the arguments, which may hold a secret. */
  readonly excerpt?: string;
  readonly related: readonly Related[];
  /** What lets it through. Such a finding keeps its level, and blocks nothing. */
  readonly exemption: Waiver | null;
  /** The name and version of the pack, unless the finding is the command's own. */
  readonly pack?: string;
}

export interface ReportedFix extends Pick<Fix, "id" | "text" | "safety"> {
  readonly code: string | null;
}

export interface Related extends Position {
  readonly label: string;
}

export type Placement = Pick<ReportedFinding, "position" | "excerpt" | "related">;

export interface Position {
  /** Relative to the repository's root, with forward slashes. */
  readonly file: string;
  readonly line: number;
}

export interface Waiver extends Exemption {
  /** An exemption of clusterguard's, the flag `--accept`, or one of Pulumi's own exceptions. */
  readonly kind: "exemption" | "accepted" | "exception";
}

export interface ListedExemption extends Exemption {
  readonly policy: string;
  readonly status: "used" | "unused" | "expiring" | "expired";
  /** How many of the stacks have something that it covers. Null if none has, but the command could not see all that it may cover. */
  readonly stacks: number | null;
}

export const EXIT = { passed: 0, blocked: 1, failed: 2 } as const;

export function resultOf(
  command: Result["command"],
  stacks: readonly StackResult[],
  rules: readonly Rule[],
  exemptions: readonly ListedExemption[] = [],
): Result {
  const found = new Set(stacks.flatMap(({ findings }) => findings.map(({ policy }) => policy)));
  const policies = rules.filter(({ name }) => found.has(name));
  return {
    version: 1,
    command,
    stacks,
    exemptions,
    policies: policies.map(({ name, description, remediationSteps }) => ({
      name,
      description,
      remediationSteps,
    })),
  };
}

/** A rule's finding, without its evidence, which may hold what no message prints. */
export function reported(
  finding: Finding,
  placement: Placement = { position: null, related: [] },
): ReportedFinding {
  const { policy, messageId, level, urn = null, loss = null, exemption, problem, fixes } = finding;
  const note = sentences(finding.note, noticeOf(finding));
  return {
    policy,
    messageId,
    level,
    urn,
    message: textOf(finding),
    problem: cleanMessage(problem),
    fixes: fixes.map(({ id, text, code = null, safety }) => ({ id, text: cleanMessage(text), code, safety })),
    ...(note && { note: cleanMessage(note) }),
    loss,
    ...placement,
    exemption: exemption === undefined ? null : { kind: "exemption", ...exemption },
  };
}

/** Pulumi applies its exceptions only to what a pack reports to it. */
export function withException(finding: ReportedFinding, config: PolicyConfig): ReportedFinding {
  const resource = finding.urn ?? "";
  const exception = config.exceptionFor(finding.policy, resource);
  if (exception === undefined || finding.exemption !== null) return finding;
  return { ...finding, exemption: { kind: "exception", resource, reason: exception.reason ?? "" } };
}

export function unjudged(name: string, source: string | null, error: string | null): StackResult {
  return { name, source, config: null, error, checked: NOTHING_CHECKED, nodesLost: null, findings: [] };
}

export function blocks({ level, exemption }: ReportedFinding): boolean {
  return level === "mandatory" && exemption === null;
}

export function exitCodeOf({ stacks }: Result): number {
  if (stacks.some(({ error }) => error !== null)) return EXIT.failed;
  return stacks.some(({ findings }) => findings.some(blocks)) ? EXIT.blocked : EXIT.passed;
}
