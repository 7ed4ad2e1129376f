import { policiesOf } from "../../core/config";
import type { Exemption } from "../../core/exemptions";
import { canReport, type Policy } from "../../core/rule";
import { placeOf } from "../../core/urn";
import { statusOf } from "../exemption-status";
import type { ListedExemption } from "../result";
import type { Audit, AuditedStack } from "./audit-stacks";
import { isFiltered } from "./filters";

/** Every exemption of the config. People delete what is called unused, so that takes an audit that could see its use. */
export function listExemptions(
  stacks: readonly AuditedStack[],
  { rules, config, filters, now }: Audit,
): ListedExemption[] {
  const uses = new Map<Exemption, number>();
  for (const { usedExemptions } of stacks)
    for (const each of usedExemptions) uses.set(each, (uses.get(each) ?? 0) + 1);
  const judged = new Set(stacks.flatMap(({ result }) => (result.error === null ? [result.name] : [])));
  const sawAll = !isFiltered(filters) && stacks.every(({ result }) => result.error === null);

  return policiesOf(rules, config).flatMap((policy) =>
    ((canReport(policy.rule) && policy.options.exemptions) || []).map((exemption) => {
      const couldSee = !needsPreview(policy) && (sawAll || judged.has(onlyStackOf(exemption)));
      const count = uses.get(exemption) ?? (couldSee ? 0 : null);
      return {
        policy: policy.rule.name,
        ...exemption,
        status: statusOf(exemption, count !== 0, now),
        stacks: count,
      };
    }),
  );
}

/** Some of such a policy's findings come from what no saved state holds. */
function needsPreview({ rule, level }: Policy): boolean {
  return (
    level !== "disabled" &&
    (rule.change !== undefined || (rule.readsStackConfig ?? rule.needsPreview) === true)
  );
}

/** `project/stack`. With a `*` in it, this is the name of no stack. */
function onlyStackOf({ project, stack, resource }: Exemption): string {
  const place = resource.startsWith("urn:pulumi:") ? placeOf(resource) : { project: "*", stack: "*" };
  return `${project ?? place.project}/${stack ?? place.stack}`;
}
