import { policiesOf, type PolicyConfig } from "./config";
import type { Exemption } from "./exemptions";
import { Field } from "./field";
import type { Finding } from "./finding";
import type { Environment } from "./reader";
import { type ChangedResource, type Resource, uniform } from "./resource";
import { canReport, judgesStack, type Level, type Policy, type RuleSet } from "./rule";
import { Run } from "./run";

export interface Judgement {
  /** The exempted ones too. */
  readonly findings: readonly Finding[];
  /** Those of the config's exemptions that covered a finding or a gap. */
  readonly usedExemptions: ReadonlySet<Exemption>;
  /** The names of the rules that did not run to their end. */
  readonly failed: ReadonlySet<string>;
}

/** What a host does at each call that the engine would make of a pack. Undefined is nothing to wait for. */
export interface Calls<Each, Subject> {
  remediate?(policy: Each, resource: Subject): unknown;
  checkResource(policy: Each, resource: Subject): unknown;
  beforeStack?(): void;
  checkStack(policy: Each): unknown;
}

/** For each resource the remediations and then the checks, in the policies' order. Last, the checks of the stack. */
export async function inEngineOrder<Each extends { readonly level: Level }, Subject>(
  policies: readonly Each[],
  resources: readonly Subject[],
  calls: Calls<Each, Subject>,
): Promise<void> {
  const enabled = policies.filter(({ level }) => level !== "disabled");
  const remediating = enabled.filter(({ level }) => level === "remediate");
  for (const resource of resources) {
    for (const policy of remediating) {
      const work = calls.remediate?.(policy, resource);
      if (work !== undefined) await work;
    }
    for (const policy of enabled) {
      const work = calls.checkResource(policy, resource);
      if (work !== undefined) await work;
    }
  }
  calls.beforeStack?.();
  for (const policy of enabled) await calls.checkStack(policy);
}

/**
 * Checks one stack in this process, and shows each hook what the engine would. As in `pulumi policy analyze`,
 * remediations run and change nothing.
 *
 * @param resources Parents before their children, each with its internal inputs and its outcome.
 * @param onChecked Hears of each resource once, after a rule has checked it.
 */
export async function checkStack(
  rules: RuleSet,
  config: PolicyConfig,
  resources: readonly Resource[],
  environment: Environment,
  onChecked?: (run: Run, resource: Resource) => void,
): Promise<Judgement> {
  const run = new Run(rules, environment);
  const findings: Finding[][] = [];
  let latest: Resource | undefined;
  async function check(policy: Policy, resource: Resource): Promise<void> {
    const shown = shownTo("check", resource);
    findings.push(await run.checkResource(policy, shown));
    if (latest !== resource) onChecked?.(run, shown);
    latest = resource;
  }
  await inEngineOrder(policiesOf(rules, config), resources, {
    remediate(policy, resource) {
      if (policy.rule.remediate) run.remediate(policy, shownTo("remediation", resource));
    },
    checkResource: (policy, resource) =>
      !run.isIdle(policy.rule, resource.urn, resource.type) && canReport(policy.rule)
        ? check(policy, resource)
        : undefined,
    beforeStack() {
      for (const {
        urn,
        outputs = Field.unknown(),
        dependencies = [],
        propertyDependencies = {},
      } of resources)
        run.complete(urn, { outputs: outputs.withoutInternal(), dependencies, propertyDependencies });
    },
    checkStack: async (policy) => judgesStack(policy.rule) && findings.push(await run.checkStack(policy)),
  });
  return { findings: findings.flat(), usedExemptions: run.usedExemptions, failed: run.failed };
}

/** Judges what an update does to each resource, and calls no other hook of the rules. */
export async function checkChanges(
  rules: RuleSet,
  policies: readonly Policy[],
  resources: readonly ChangedResource[],
  environment: Environment,
): Promise<Judgement> {
  const run = new Run(rules, environment);
  const findings: Finding[][] = [];
  // The stack's own exemptions hold only once the run knows that they are allowed.
  for (const policy of policies) if (policy.level !== "disabled") run.begin(policy);
  run.introduce(resources);
  const check = async (policy: Policy, resource: ChangedResource): Promise<number> =>
    findings.push(await run.checkResource(policy, afresh(resource)));
  await inEngineOrder(policies, resources, {
    checkResource: (policy, resource) =>
      policy.rule.change && run.rulesFor(resource.type).has(policy.rule)
        ? check(policy, resource)
        : undefined,
    checkStack: async (policy) =>
      (policy.rule.gaps ?? policy.rule.exemptions) && findings.push(await run.checkStack(policy)),
  });
  return { findings: findings.flat(), usedExemptions: run.usedExemptions, failed: run.failed };
}

function afresh(resource: ChangedResource): ChangedResource {
  const fresh = (state: Resource | undefined): Resource | undefined =>
    state && { ...state, inputs: state.inputs.fresh() };
  const { previous, stored, live } = resource.change;
  const change = { ...resource.change, previous: fresh(previous), stored: fresh(stored), live: fresh(live) };
  return { ...resource, inputs: resource.inputs.fresh(), change };
}

/** Each check gets fields of its own, since a field remembers which encrypted values were asked of it. */
function shownTo(hook: "remediation" | "check", resource: Resource): Resource {
  const { urn, type, name, parent, ignoreChanges, protect, inputs, provider } = resource;
  const isCheck = hook === "check";
  return uniform({
    urn,
    type,
    name,
    parent,
    ignoreChanges,
    protect,
    hasInternalInputs: !isCheck,
    inputs: isCheck ? inputs.withoutInternal() : inputs,
    provider: provider && {
      type: provider.type,
      name: provider.name,
      inputs: provider.inputs.withoutInternal(),
    },
  });
}
