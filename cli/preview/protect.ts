import { EDIT_SAFE } from "../../clouds/check";
import { shellWord } from "../../core/snippets";
import { sentences } from "../../core/text";
import { placeOf } from "../../core/urn";
import type { Digest } from "../../hosts/preview/digest";
import type { ReportedFinding } from "../result";
import { accept, type AcceptOptions } from "./accept";

// Pulumi refuses to delete or replace a pool that has `protect`. Only `clusterguard up` can lift that.

export function isProtection({ policy, messageId }: ReportedFinding): boolean {
  return policy === EDIT_SAFE && messageId === "protected";
}

/** The findings on protected pools that `--accept` names, or an exemption for just that message. */
export function liftedProtections(
  findings: readonly ReportedFinding[],
  accepted: AcceptOptions,
  digest: Digest,
): ReportedFinding[] {
  const protections = findings
    .filter(isProtection)
    .map((each) => (each.exemption?.messageId === undefined ? { ...each, exemption: null } : each));
  return accept(protections, accepted, digest, isProtection).findings.filter(
    ({ exemption }) => exemption !== null,
  );
}

/** No exemption and no level makes the engine go on. Before 3.256 the command cannot see past it either. */
export function protectionStands<Each extends ReportedFinding>(finding: Each, isOldEngine: boolean): Each {
  if (!isProtection(finding)) return finding;
  const command = `pulumi state unprotect --stack ${shellWord(placeOf(finding.urn ?? "").stack)} ${shellWord(finding.urn ?? "")}`;
  const text =
    "This Pulumi is older than 3.256, so if you mean it, first lift protect in state. The next update puts it back.";
  const byHand = { id: "unprotectInState", text, code: command, safety: "loses-nodes" } as const;
  return {
    ...finding,
    level: "mandatory",
    exemption: null,
    ...(isOldEngine && {
      fixes: [...finding.fixes.slice(0, -1), byHand],
      message: sentences(finding.message, text, `Run \`${command}\`.`),
    }),
  };
}
