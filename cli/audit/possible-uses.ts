import type { PolicyConfig } from "../../core/config";
import type { Exemption } from "../../core/exemptions";
import type { Environment } from "../../core/reader";
import type { Resource } from "../../core/resource";
import type { Rule } from "../../core/rule";
import { checkStack, policiesOf } from "../../hosts/check-stack";
import { inputsPortable } from "../../policies/inputs-portable";
import { serializedCodeCapture } from "../../policies/serialized-code-capture";
import { serializedCodePortable } from "../../policies/serialized-code-portable";

const PATH_RULES: readonly Rule[] = [serializedCodeCapture, serializedCodePortable, inputsPortable];

/**
 * The exemptions that a preview may need, although a state cannot show it. A preview reports any path in the
 * project's folder, and a state does not say which folder it was deployed from.
 */
export async function possibleUses(
  resources: readonly Resource[],
  config: PolicyConfig,
  environment: Environment,
): Promise<ReadonlySet<Exemption>> {
  const rules = { all: PATH_RULES, ours: new Set(PATH_RULES) };
  if (!policiesOf(rules, config).some(({ options }) => (options.exemptions ?? []).length > 0))
    return new Set();
  const check = await checkStack(rules, config, resources, { ...environment, isProjectAnywhere: true });
  return check.usedExemptions;
}
