import { cloudOf, isCluster } from "../../clouds/all";
import { terraformType } from "../../clouds/twins";
import type { PolicyConfig } from "../../core/config";
import { checkStack, type Judgement } from "../../core/driver";
import { type Finding, wordsOfFinding } from "../../core/finding";
import type { Loss } from "../../core/loss";
import type { Environment } from "../../core/reader";
import type { Rule, RuleSet } from "../../core/rule";
import { typeOf } from "../../core/urn";
import { isAboutOtherWay } from "../../policies/node-pool-kept";
import { nodePoolProtected } from "../../policies/node-pool-protected";
import { nodePoolReachesMinimum } from "../../policies/node-pool-reaches-minimum";
import type { Stranded } from "../../policies/shared/stranded";
import { checkSteps, withoutRepeatedAdvice } from "../preview/check-steps";
import { Outlook, type PoolLoss } from "../preview/outlook";
import { resourcesOf } from "../state/resources";
import { NOTHING_CHECKED, tally } from "../tally";
import type { Translation } from "./steps";

const REFRESHED = { isRefreshed: true, willRefresh: true };

export interface PlanJudgement extends Pick<Judgement, "findings" | "failed"> {
  readonly losses: readonly PoolLoss[];
  readonly nodePools: number;
}

/** Runs the pack's checks on what the plan leaves, and the rules on edits on its steps. */
export async function checkPlan(
  { steps, withSecretNumbers }: Translation,
  { rules: given, config }: { rules: RuleSet; config: PolicyConfig },
  environment: Environment,
): Promise<PlanJudgement> {
  const rules = { ...given, all: given.all.filter((rule) => !given.ours.has(rule) || isForPlans(rule)) };
  const resources = resourcesOf(steps.flatMap(({ newState }) => newState ?? []));
  let checked = NOTHING_CHECKED;
  const ofInputs = await checkStack(rules, config, resources, environment, (run, resource) => {
    checked = tally(checked, run, resource);
  });
  // The steps show a stranded pool too, and there no other resource's secret masks its numbers.
  const packFindings = ofInputs.findings.filter((each) => !isStranded(each));
  const ofEdits = await checkSteps({ steps }, { ...REFRESHED, rules, config, environment, packFindings });
  // There is no other way to apply a plan.
  const findings = [...ofInputs.findings, ...ofEdits.findings].filter((each) => !isAboutOtherWay(each));
  const distinct = new Map(
    findings.map((each) => [`${each.policy} ${each.urn} ${isStranded(each) || wordsOfFinding(each)}`, each]),
  );

  // A cluster's loss adds up those of its pools.
  const typeAt = (urn: string): string => terraformType(typeOf(urn))?.twin ?? "";
  const clouds = new Set([...withSecretNumbers].map((urn) => cloudOf(typeAt(urn))));
  const isSecret = (urn = ""): boolean =>
    withSecretNumbers.has(urn) || (isCluster(typeAt(urn)) && clouds.has(cloudOf(typeAt(urn))));
  const hidden: Loss = { running: null, left: null };
  return {
    findings: withoutRepeatedAdvice([...distinct.values()]).map((each) =>
      each.loss && isSecret(each.urn) ? { ...each, loss: hidden } : each,
    ),
    losses: new Outlook({ steps }, REFRESHED, environment).losses.map((each) =>
      isSecret(each.urn) ? { ...each, ...hidden } : each,
    ),
    failed: new Set([...ofInputs.failed, ...ofEdits.failed]),
    nodePools: checked.nodePools,
  };
}

/** The others are about Pulumi's state, and a plan does not show `prevent_destroy`. */
function isForPlans(rule: Rule): boolean {
  return (
    rule !== nodePoolProtected && Boolean(rule.tags?.includes("node-pools") || rule.gaps || rule.exemptions)
  );
}

function isStranded({ policy, messageId, data }: Finding): boolean {
  // A cluster may have several.
  return (
    policy === nodePoolReachesMinimum.name && messageId === "stranded" && !(data as Stranded).pool.isInline
  );
}
