import { Ancestry } from "../../core/ancestry";
import { namesAny } from "../../core/exemptions";
import { quote } from "../../core/text";
import type { Digest } from "../../hosts/preview/digest";
import type { ReportedFinding } from "../result";

export interface AcceptOptions {
  /** Patterns, as in an exemption's `resource`. */
  readonly accept?: readonly string[];
  readonly reason?: string;
}

export interface Acceptance {
  readonly findings: ReportedFinding[];
  readonly warnings: string[];
}

/** Marks the losses of the resources that the patterns name, and of their children. No other finding is lifted. */
export function accept(
  edits: readonly ReportedFinding[],
  { accept: patterns = [], reason }: AcceptOptions,
  { steps = [] }: Digest,
  isAcceptable = ({ loss, exemption }: ReportedFinding): boolean =>
    loss !== null || exemption?.kind === "accepted",
): Acceptance {
  const ancestry = new Ancestry();
  for (const { urn, oldState, newState = oldState } of steps)
    if (newState) ancestry.add(urn, newState.parent);
  const patternsFor = (finding: ReportedFinding): string[] =>
    isAcceptable(finding)
      ? patterns.filter((pattern) => namesAny(pattern, ancestry.lineageOf(finding.urn ?? "")))
      : [];

  const waiver = { kind: "accepted", reason: reason ?? "Accepted for this run with --accept." } as const;
  const findings = edits.map((finding): ReportedFinding => {
    const [resource] = finding.exemption === null ? patternsFor(finding) : [];
    return resource === undefined ? finding : { ...finding, exemption: { ...waiver, resource } };
  });
  const used = new Set(edits.flatMap(patternsFor));
  const warnings = patterns
    .filter((pattern) => !used.has(pattern))
    .map(
      (pattern) =>
        `--accept ${quote(pattern)} accepts nothing: it matches no resource with a finding of a loss.`,
    );
  if (reason !== undefined && patterns.length === 0)
    warnings.push("--reason has no effect without --accept.");
  return { findings, warnings };
}
