import type {
  PolicyConfigSchema,
  ReportViolation,
  ResourceValidation,
  ResourceValidationArgs,
  ResourceValidationPolicy,
  StackValidationArgs,
  StackValidationPolicy,
} from "@pulumi/policy";
import { isViewOfPool, twinOf } from "../../clouds/twins";
import { type Finding, textOf } from "../../core/finding";
import type { Setting } from "../../core/fix";
import { segmentsOf } from "../../core/property-path";
import { uniform } from "../../core/resource";
import { canReport, judgesStack, optionsOf, type Policy, type Rule, type RuleSet } from "../../core/rule";
import { sentences } from "../../core/text";
import { outcomeOf, outlineOf, resourceOf } from "./resource";
import { type Check, Runs } from "./runs";
import { asAdvisory, mendLoadedSdks } from "./sdk-internals";

export type SdkPolicy = ResourceValidationPolicy & Partial<StackValidationPolicy>;

/**
 * The engine starts a pack for one stack. A caller that checks many, as the test helper does, puts an object of
 * its own under this key in the arguments of every hook, and each such object gets a run of its own.
 */
export const CHECK = Symbol.for("clusterguard.check");

/** Under this key, each policy tells whether its `validateResource` would do nothing. */
export const IS_IDLE = Symbol("isIdle");

export type OurSdkPolicy = SdkPolicy & {
  readonly validateResource?: ResourceValidation;
  [IS_IDLE](args: ResourceValidationArgs): boolean;
};

type Args = (ResourceValidationArgs | StackValidationArgs) & { readonly [CHECK]?: Check };

/**
 * Makes an SDK policy of each rule. Those of one call share their runs.
 *
 * @param theEngine The check of those calls that bring none of their own.
 */
export function sdkPolicies(rules: RuleSet, theEngine: Check = {}): OurSdkPolicy[] {
  const runs = new Runs(rules);
  mendLoadedSdks();
  const checkOf = (args: Args): Check => args[CHECK] ?? theEngine;

  function sdkPolicy(rule: Rule): OurSdkPolicy {
    // The engine keeps the configured level to itself, and applies it to what is reported.
    const policyOf = (args: Args): Policy => ({ rule, level: rule.level, options: args.getConfig() });

    const isIdle = (args: ResourceValidationArgs): boolean =>
      runs.forResource(checkOf(args)).isIdle(rule, args.urn, twinOf(args.type));

    async function validateResource(args: ResourceValidationArgs, report: ReportViolation): Promise<void> {
      if (isIdle(args)) return;
      const run = runs.forResource(checkOf(args));
      const resource = run.rulesFor(twinOf(args.type)).size > 0 ? resourceOf(args) : outlineOf(args);
      deliver(await run.checkResource(policyOf(args), resource), rule, checkOf(args), report);
      checkOf(args).onResource?.(run, resource);
    }

    async function validateStack(args: StackValidationArgs, report: ReportViolation): Promise<void> {
      const run = runs.forStack(checkOf(args), (ending) => {
        // The engine shows a view to no check of a resource.
        ending.introduce(args.resources.filter(({ type }) => isViewOfPool(type)).map(outlineOf));
        for (const each of args.resources)
          if (ending.rulesFor(twinOf(each.type)).size > 0) ending.complete(each.urn, outcomeOf(each));
      });
      deliver(await run.checkStack(policyOf(args)), rule, checkOf(args), report);
      checkOf(args).onStack?.(run);
    }

    function remediateResource(args: ResourceValidationArgs): ResourceValidationArgs["props"] | undefined {
      const run = runs.forResource(checkOf(args));
      const resource = run.rulesFor(twinOf(args.type)).has(rule)
        ? uniform({ ...resourceOf(args), hasInternalInputs: true })
        : outlineOf(args);
      const settings = run.remediate(policyOf(args), resource);
      for (const setting of settings) apply(setting, args.props);
      return settings.length === 0 ? undefined : args.props;
    }

    return {
      // Tells the test helper which rule this policy is.
      ...{ [CHECK]: rule },
      [IS_IDLE]: isIdle,
      name: rule.name,
      displayName: rule.displayName,
      description: rule.description,
      enforcementLevel: rule.level,
      severity: rule.severity,
      tags: rule.tags && [...rule.tags],
      remediationSteps: rule.remediationSteps,
      configSchema: { properties: optionsOf(rule) as PolicyConfigSchema["properties"] },
      // A check of the stack gets no inputs, so such a rule is shown each resource too.
      ...(canReport(rule) && { validateResource }),
      ...(judgesStack(rule) && { validateStack }),
      ...(rule.remediate && { remediateResource }),
    };
  }

  return rules.all.map(sdkPolicy);
}

function deliver(findings: readonly Finding[], rule: Rule, check: Check, report: ReportViolation): void {
  for (const finding of findings) {
    const tag = check.onFinding?.(finding);
    if (finding.exemption !== undefined) continue;
    const text = sentences(textOf(finding), tag);
    report(rule.neverBlocks ? asAdvisory(rule.description, text, finding.urn) : text, finding.urn);
  }
}

/** Writes through the SDK's proxy, which keeps a secret value secret. */
function apply({ path, value }: Setting, props: Record<string, unknown>): void {
  const keys = segmentsOf(path);
  const holder = keys.slice(0, -1).reduce((object, key) => object[key] as Record<string, unknown>, props);
  holder[keys.at(-1) ?? path] = value;
}
