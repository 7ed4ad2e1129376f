import { policiesOf } from "../../core/config";
import { statusOf } from "../exemption-status";
import type { Pack } from "../options";
import type { ListedExemption, StackResult, Waiver } from "../result";

/** The exemptions that cover a finding here, or have expired. Another stack may use the rest, so none is called unused. */
export function exemptionsMet(
  { findings }: StackResult,
  { rules, config }: Pack,
  now: Date,
): ListedExemption[] {
  return policiesOf(rules, config).flatMap(({ rule, options }) => {
    const waivers = new Set(
      findings.flatMap(({ policy, exemption }) => (policy === rule.name && exemption) || []).map(keyOf),
    );
    return (options.exemptions ?? []).flatMap((exemption) => {
      const isUsed = waivers.has(keyOf({ kind: "exemption", ...exemption }));
      const status = statusOf(exemption, isUsed, now);
      return isUsed || status === "expired"
        ? { policy: rule.name, ...exemption, status, stacks: isUsed ? 1 : null }
        : [];
    });
  });
}

/** The engine hands the pack an exemption with its keys in another order. */
function keyOf(waiver: Waiver): string {
  return JSON.stringify(waiver, Object.keys(waiver).sort());
}
