import type { Messages, Rule } from "../core/rule";
import { credentialsOutOfState } from "./credentials-out-of-state";
import { exemptionsCurrent } from "./exemptions-current";
import { inputsPortable } from "./inputs-portable";
import { nodePoolAutoscalerInCharge } from "./node-pool-autoscaler-in-charge";
import { nodePoolCanScale } from "./node-pool-can-scale";
import { nodePoolConfigApplied } from "./node-pool-config-applied";
import { nodePoolMatchesCloud } from "./node-pool-matches-cloud";
import { nodePoolProtected } from "./node-pool-protected";
import { nodePoolReachesMinimum } from "./node-pool-reaches-minimum";
import { nodePoolSettingsCompatible } from "./node-pool-settings-compatible";
import { nodePoolSizePlausible } from "./node-pool-size-plausible";
import { nodePoolSizePreserved } from "./node-pool-size-preserved";
import { nodePoolSizeRange } from "./node-pool-size-range";
import { nodePoolWithinLimits } from "./node-pool-within-limits";
import { serializedCodeCapture } from "./serialized-code-capture";
import { serializedCodePortable } from "./serialized-code-portable";
import { serializedCodeStable } from "./serialized-code-stable";
import { unchecked } from "./unchecked";
import { updateJudged } from "./update-judged";

export type PolicyName = (typeof ourRules)[number]["name"];

export const ourRules = named([
  nodePoolSizeRange,
  nodePoolSizePreserved,
  nodePoolSettingsCompatible,
  nodePoolWithinLimits,
  nodePoolReachesMinimum,
  nodePoolAutoscalerInCharge,
  nodePoolCanScale,
  nodePoolMatchesCloud,
  nodePoolConfigApplied,
  nodePoolSizePlausible,
  nodePoolProtected,
  updateJudged,
  serializedCodeCapture,
  serializedCodePortable,
  serializedCodeStable,
  inputsPortable,
  credentialsOutOfState,
  exemptionsCurrent,
  unchecked,
]);

/** Keeps only the names of the rules in their type. */
function named<Name extends string>(rules: Rule<Messages, object, Name>[]): Rule<Messages, object, Name>[] {
  return rules;
}
