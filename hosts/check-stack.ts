import type { PolicyConfig } from "../core/config";
import type { Exemption } from "../core/exemptions";
import { Field } from "../core/field";
import type { Finding } from "../core/finding";
import type { Environment } from "../core/reader";
import type { Resource } from "../core/resource";
import { canReport, judgesStack } from "../core/rule";
import { optionsOf, type Policy, type RuleSet, Run } from "../core/run";
import { type Checked, NOTHING_CHECKED, tally } from "./tally";

export interface StackCheck {
  /** The exempted ones too. */
  readonly findings: readonly Finding[];
  readonly checked: Checked;
  /** Those of the config's exemptions that covered a finding or a gap. */
  readonly usedExemptions: ReadonlySet<Exemption>;
  /** The names of the rules that did not run to their end. */
  readonly failed: ReadonlySet<string>;
}

/** Every rule with its level and options. Throws if a rule's schema refuses the config. */
export function policiesOf(rules: RuleSet, config: PolicyConfig): Policy[] {
  return rules.all.map((rule) => {
    const { level, options } = config.settingsOf({
      name: rule.name,
      enforcementLevel: rule.level,
      configSchema: { properties: optionsOf(rule) },
    });
    return { rule, options, level: rule.neverBlocks && level !== "disabled" ? "advisory" : level };
  });
}

/**
 * Checks one stack in this process, in the engine's order, and shows each hook what the engine would. As in
 * `pulumi policy analyze`, remediations run and their repairs are not applied.
 *
 * @param resources Parents before their children, each with its internal inputs and its outcome.
 */
export async function checkStack(
  rules: RuleSet,
  config: PolicyConfig,
  resources: readonly Resource[],
  environment: Environment,
): Promise<StackCheck> {
  const policies = policiesOf(rules, config).filter(({ level }) => level !== "disabled");
  const remediations = policies.filter(
    ({ rule, level }) => level === "remediate" && rule.remediate !== undefined,
  );
  const checks = policies.filter(({ rule }) => canReport(rule));
  const run = new Run(rules, environment);
  const findings: Finding[] = [];
  let checked = NOTHING_CHECKED;

  for (const resource of resources) {
    for (const policy of remediations) run.remediate(policy, shownTo("remediation", resource));
    let shown: Resource | undefined;
    for (const policy of checks) {
      if (run.isIdle(policy.rule, resource.urn, resource.type)) continue;
      findings.push(...(await run.checkResource(policy, (shown = shownTo("check", resource)))));
    }
    if (shown !== undefined) checked = tally(checked, run, shown);
  }
  for (const { urn, outputs = Field.unknown(), dependencies = [], propertyDependencies = {} } of resources)
    run.complete(urn, { outputs: outputs.withoutInternal(), dependencies, propertyDependencies });
  for (const policy of checks) if (judgesStack(policy.rule)) findings.push(...(await run.checkStack(policy)));

  return { findings, checked, usedExemptions: run.usedExemptions, failed: run.failed };
}

/** Each check gets fields of its own, since a field remembers which encrypted values were asked of it. */
function shownTo(hook: "remediation" | "check", resource: Resource): Resource {
  const { urn, type, name, parent, ignoreChanges, inputs, provider } = resource;
  const isCheck = hook === "check";
  return {
    urn,
    type,
    name,
    parent,
    ignoreChanges,
    hasInternalInputs: !isCheck,
    inputs: isCheck ? inputs.withoutInternal() : inputs,
    provider: provider && {
      type: provider.type,
      name: provider.name,
      inputs: provider.inputs.withoutInternal(),
    },
  };
}
