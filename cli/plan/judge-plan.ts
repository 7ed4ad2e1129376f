import { totalEnded } from "../../core/loss";
import { quote } from "../../core/text";
import { checkPlan } from "../../hosts/plan/check-plan";
import { dialectFor } from "../../hosts/plan/dialect";
import { isCurrent, stepsOf } from "../../hosts/plan/steps";
import { failedRules } from "../completeness";
import { reasonOf } from "../failure";
import { shownPath } from "../files";
import type { Pack, RuleOptions } from "../options";
import { accept, type AcceptOptions } from "../preview/accept";
import { withReviewFix } from "../preview/review";
import { resourceOf } from "../reports/outline";
import { reported, type StackResult, unjudged } from "../result";
import { printError, printWarning } from "../terminal";
import { loadPlan, STANDARD_INPUT } from "./plan-file";

export interface PlanOptions extends RuleOptions, AcceptOptions {
  readonly stack: string;
}

/** What keeps the plan from being judged becomes its `error`, so that every report says so. */
export async function judgePlan(file: string, options: PlanOptions, pack: Pack): Promise<StackResult> {
  const source = file === STANDARD_INPUT ? null : file;
  const unknown = { ...unjudged(source ?? "standard input", source, null), config: pack.configFile };
  const failure = (error: string): string => (printError(error), error);
  try {
    const plan = await loadPlan(file);
    const translation = stepsOf(plan, options.stack);
    const now = new Date();
    const again = [
      "clusterguard",
      "plan",
      shownPath(file),
      ...(options.stack === "default" ? [] : ["--stack", options.stack]),
    ];
    const { findings, losses, failed, nodePools } = await checkPlan(translation, pack, {
      ...{ now, stackConfig: {}, projectFolders: [] },
      ...{ language: () => "other", dialect: dialectFor(translation.steps, again) },
    });

    const accepted = accept(
      findings.map((each) => reported(each)),
      options,
      translation,
    );
    for (const warning of accepted.warnings) printWarning(warning);
    const shortfall = failedRules(failed, pack);
    return {
      ...unknown,
      ...(shortfall === undefined
        ? { nodesLost: totalEnded(losses), losses }
        : { error: failure(shortfall) }),
      checked: {
        resources: plan.resource_changes?.filter(isCurrent).length ?? 0,
        nodePools,
        serializedCode: 0,
      },
      notes: [
        "Judged against the sizes that the plan read. One that was made with -refresh=false hides a pool that has grown.",
        ...(plan.complete === false
          ? ["The plan leaves some resources out, and those were not judged."]
          : []),
      ],
      findings: accepted.findings.map((finding) => ({
        ...withReviewFix(finding, { ...options, now, file: pack.configFile }),
        address: resourceOf(finding.urn)?.name ?? null,
      })),
    };
  } catch (error) {
    return {
      ...unknown,
      error: failure(
        `The plan ${source === null ? "on standard input" : quote(source)} cannot be judged: ${reasonOf(error)}`,
      ),
    };
  }
}
