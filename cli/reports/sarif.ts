import { createHash } from "node:crypto";
import type * as Sarif from "sarif";
import { pageOf, VERSION } from "../package";
import { printableJson } from "../printable";
import type { ReportedFinding, Result, StackResult } from "../result";
import { skippedList } from "./audit";
import { allFindings, resourceOf, standaloneMessage, standingOf, totalOf, waiverOf } from "./outline";

/** GitHub pays no heed to a suppression, so an exempt finding is also lowered to a note. */
const LEVELS = { blocks: "error", advises: "warning", exempt: "note" } as const;

/** One run for all the stacks, since GitHub takes only 20 in a file. */
export function sarif(result: Result): string {
  const findings = allFindings(result);
  const policies = new Map(result.policies.map((policy) => [policy.name, policy]));
  const rules = [...new Set(findings.map(({ finding }) => finding.policy))].sort().map((id) => {
    const { description: text = id, remediationSteps = text } = policies.get(id) ?? {};
    // The pages speak of Pulumi.
    const page = result.command === "plan" ? undefined : pageOf(id);
    return {
      id,
      shortDescription: { text },
      fullDescription: { text },
      help: page ? { text: page, markdown: page } : { text: remediationSteps },
    };
  });
  const failures = result.stacks.flatMap(({ name, error }) =>
    error === null ? [] : [{ level: "error" as const, message: message(`${name}: ${error}`) }],
  );
  const skipped = skippedList(result.skipped ?? []).map(({ title, lines }) => `${title} ${lines.join("; ")}`);
  const totals = [...totalOf(result), ...skipped].map((total) => ({
    level: "note" as const,
    message: message(total),
  }));
  const fingerprintOf = fingerprinter();

  const run: Sarif.Run = {
    tool: { driver: { name: "clusterguard", version: VERSION, rules } },
    invocations: [
      { executionSuccessful: failures.length === 0, toolExecutionNotifications: [...totals, ...failures] },
    ],
    results: findings.map(({ stack, finding }) => ({
      ruleId: finding.policy,
      level: LEVELS[standingOf(finding)],
      message: message(standaloneMessage(stack, finding)),
      locations: [locationOf(stack, finding)],
      ...(finding.related.length > 0 && {
        relatedLocations: finding.related.map(({ label, ...position }, id) => ({
          id,
          message: message(label),
          ...locationOf(stack, { position, urn: null }),
        })),
      }),
      // GitHub works out `primaryLocationLineHash` itself, and warns of each one that it is given.
      partialFingerprints: { "clusterguardFinding/v1": fingerprintOf(stack, finding) },
      ...(finding.exemption && { suppressions: [{ kind: "external", justification: waiverOf(finding) }] }),
    })),
  };
  const log: Sarif.Log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [run],
  };
  return printableJson(log);
}

/** SARIF reads `[text](target)` as a link, and `{0}` as a placeholder. */
function message(text: string): Sarif.Message {
  return { text: text.replace(/\](?=\()/g, "] ").replace(/\{\d+\}/g, "{$&}") };
}

function locationOf(
  { name, source }: StackResult,
  { position, urn, address }: Pick<ReportedFinding, "position" | "urn" | "address">,
): Sarif.Location {
  const { file, line } = position ?? { file: source ?? name, line: 1 };
  // Buffer mends a lone surrogate, on which encodeURIComponent throws.
  const uri = Buffer.from(file).toString().split("/").map(encodeURIComponent).join("/");
  const resource = resourceOf(urn);
  return {
    physicalLocation: { artifactLocation: { uri }, region: { startLine: line } },
    ...(resource && {
      logicalLocations: [
        { name: resource.name, fullyQualifiedName: address ?? urn ?? undefined, kind: "resource" },
      ],
    }),
  };
}

/** Neither the line nor the message counts, so a finding stays the same one when code moves or a size changes. */
function fingerprinter(): (stack: StackResult, finding: ReportedFinding) => string {
  const seen = new Map<string, number>();
  return ({ name }, { policy, messageId, urn }) => {
    const key = JSON.stringify([name, policy, messageId, urn]);
    const ordinal = (seen.get(key) ?? 0) + 1;
    seen.set(key, ordinal);
    return `${createHash("sha256").update(key).digest("hex").slice(0, 32)}:${ordinal}`;
  };
}
