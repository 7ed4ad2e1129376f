import { toResource } from "../core/resource";
import type { Rule } from "../core/rule";
import { isDynamic } from "./survey";

/** The engine strips `__provider` before it validates a resource. Only a remediation is shown it. */
export const serializedCodeCapture: Rule = {
  name: "serialized-code-capture",
  displayName: "Serialized code is visible to the pack",
  description: "Lets the pack read dynamic providers. It changes nothing.",
  level: "remediate",
  severity: "low",
  tags: ["portability"],
  remediationSteps:
    "Keep this policy at level remediate. At any other level, dynamic providers go unchecked.",
  isSilent: true,

  remediate(args, inspection) {
    if (isDynamic(args.type)) inspection.paths.capture(toResource(args));
    return [];
  },
};
