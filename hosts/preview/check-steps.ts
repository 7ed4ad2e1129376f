import { CAN_SCALE, COMPATIBLE, EDIT_SAFE } from "../../clouds/check";
import { policiesOf, type PolicyConfig } from "../../core/config";
import { checkChanges, type Judgement } from "../../core/driver";
import type { Finding } from "../../core/finding";
import type { Environment } from "../../core/reader";
import { optionsOf, type Policy, type RuleSet } from "../../core/rule";
import { EXEMPTIONS_POLICY } from "../../core/team-exemptions";
import { editRules } from "../../policies/edits";
import { changedResources, type Refreshing } from "./changes";
import type { Digest } from "./digest";

type Reported = Pick<Finding, "policy" | "messageId" | "urn">;
type Listed = Readonly<Record<keyof Reported, unknown>>;

export interface StepsCheck extends Refreshing {
  /** From `commandRules`. */
  readonly rules: RuleSet;
  readonly config: PolicyConfig;
  readonly environment: Environment;
  /** What the pack found in the same preview, exempted findings too. */
  readonly packFindings: readonly Reported[];
}

/** The faults that both the pack and the steps can show, by the policy and message id of each finding that reports one. */
const SHARED_FAULTS = new Map([
  ["node-pool-matches-cloud autoscalingDrifted", "drift"],
  ["node-pool-matches-cloud stranded", "stranded"],
  ["node-pool-reaches-minimum stranded", "stranded"],
  ["serialized-code-stable capturedTime", "unstable"],
  ["serialized-code-stable wholeEnvironment", "unstable"],
  ["serialized-code-stable valueMoved", "unstable"],
]);

/**
 * Runs the `change` hook of each rule over a preview's steps, and no other hook: the pack has run those.
 * Exempted findings are kept, and marked.
 *
 * The pack sees drift and stranded pools too: in the outputs of a resource that stays the same, or through its
 * live check. It also knows a captured time or environment from one text. Where it has reported such a fault on a
 * resource, its finding stands and the one from the steps is left out. So is the report of an unknown option of a
 * rule that the pack has run, and a conflict that the pack has blocked.
 */
export async function checkSteps(digest: Digest, check: StepsCheck): Promise<Judgement> {
  const { rules, config, environment, packFindings } = check;
  const policies = policiesOf(rules, config).map(withoutReportedOptions);
  const judgement = await checkChanges(rules, policies, changedResources(digest, check), environment);
  const known = new Set(packFindings.flatMap((finding) => faultOf(finding) ?? []));
  const fresh = judgement.findings
    .filter(({ policy, messageId }) => policy !== EXEMPTIONS_POLICY || messageId !== "teamExemption")
    .filter((finding) => !known.has(faultOf(finding) ?? ""));
  return { ...judgement, findings: fresh };
}

/** Leaves out the pack's advice on each conflict that the rules on edits block. */
export function withoutRepeatedAdvice<Each extends Listed>(findings: readonly Each[]): Each[] {
  const keyOf = ({ messageId, urn }: Listed): string => `${messageId} ${urn}`;
  const blocked = new Set(findings.filter(({ policy }) => policy === EDIT_SAFE).map(keyOf));
  return findings.filter((each) => each.policy !== CAN_SCALE || !blocked.has(keyOf(each)));
}

/** The pack reports the unknown options of every rule that it has. */
function withoutReportedOptions(policy: Policy): Policy {
  if (editRules.includes(policy.rule)) return policy;
  const known = Object.entries(policy.options).filter(([key]) => key in optionsOf(policy.rule));
  return { ...policy, options: Object.fromEntries(known) };
}

function faultOf({ policy, messageId, urn }: Reported): string | undefined {
  const fault =
    policy === COMPATIBLE || policy === EDIT_SAFE ? messageId : SHARED_FAULTS.get(`${policy} ${messageId}`);
  return fault && `${fault} ${urn}`;
}
