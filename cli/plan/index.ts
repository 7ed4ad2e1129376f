import { type Command, InvalidArgumentError } from "commander";
import type { Rule } from "../../core/rule";
import { inTerraformsWords } from "../../hosts/plan/dialect";
import { findConfig } from "../config-file";
import { deliver, prepareReports } from "../deliver";
import { loadPack, type ReportOptions, withAcceptOptions, withExample, withSharedOptions } from "../options";
import { exemptionsMet } from "../preview/exemptions";
import { resultOf } from "../result";
import { judgePlan, type PlanOptions } from "./judge-plan";

export function addPlan(program: Command): void {
  const command = withExample(program.command("plan"), "plan plan.json --report markdown:comment.md")
    .summary("judge a plan of Terraform or OpenTofu")
    .description("Judges the output of `terraform show -json` or `tofu show -json`.")
    .argument("<file>", "the plan as JSON, or - for standard input")
    .option("-s, --stack <name>", "the name that exemptions and limits know it by", stackName, "default")
    .option("-C, --cwd <folder>", "where to start looking for the config");
  withAcceptOptions(withSharedOptions(command)).action(
    async (file: string, given: PlanOptions & ReportOptions & { cwd?: string }) => {
      const options = { config: findConfig(given.cwd), ...given };
      prepareReports("plan", options, [file]);
      const pack = loadPack(options);
      const stack = await judgePlan(file, options, pack);
      const rules = pack.rules.all.map((rule) => (pack.rules.ours.has(rule) ? reworded(rule) : rule));
      await deliver(resultOf("plan", [stack], rules, exemptionsMet(stack, pack, new Date())), options);
    },
  );
}

function reworded(rule: Rule): Rule {
  return {
    ...rule,
    description: inTerraformsWords(rule.description),
    remediationSteps: rule.remediationSteps && inTerraformsWords(rule.remediationSteps),
  };
}

function stackName(text: string): string {
  if (!/^[\w.-]+$/.test(text)) throw new InvalidArgumentError('Write letters, digits, "-", "_" and ".".');
  return text;
}
