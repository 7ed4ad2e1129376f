import {
  type ReportViolation,
  type ResourceValidationPolicy,
  type StackValidationArgs,
  type StackValidationPolicy,
  UnknownValueError,
} from "@pulumi/policy";
import { PolicyConfig, type Settings } from "../core/config";
import { inEngineOrder } from "../core/driver";
import { type Finding as RuleFinding, textOf } from "../core/finding";
import { nameOf } from "../core/urn";
import { CHECK } from "../hosts/crossguard/policies";
import type { Check } from "../hosts/crossguard/runs";
import { levelOfViolation } from "../hosts/crossguard/sdk-internals";
import { createPolicies } from "../policies";
import { forRemediation, forStackValidation, forValidation, toWire } from "./policy-args";
import type { Registration } from "./registration";
import type { CheckOptions, DetailedFinding, Finding } from "./types";

interface Enabled extends Settings {
  readonly policy: ResourceValidationPolicy & Partial<StackValidationPolicy>;
}

type Hook = (context: Omit<StackValidationArgs, "resources">, report: ReportViolation) => unknown;

class NotApplicable extends Error {}

/** Calls any policies that are written for Pulumi's SDK, as the engine would. */
export class Analyzer {
  private readonly config: PolicyConfig;
  private readonly policies: Enabled[];
  private readonly findings: DetailedFinding[] = [];
  private readonly hasDetails: boolean;
  /** Our policies keep a run for each such object, so checks that share a list of them share nothing else. */
  private readonly check: Check;

  /** `folder` is in the program's project. Without it, the project is found as in a pack. */
  constructor(
    {
      config = {},
      policies = createPolicies(),
      enforcementLevel = "advisory",
      details = false,
    }: CheckOptions,
    folder?: string,
  ) {
    this.check = { folder, isTest: true };
    this.hasDetails = details;
    this.config = new PolicyConfig(config, enforcementLevel);
    this.policies = policies.map((policy) => ({ policy, ...this.config.settingsOf(policy) }));
  }

  /** The first registration is the stack. */
  async analyze(registrations: readonly Registration[]): Promise<Finding[]> {
    const urns = new Set(registrations.map(({ urn }) => urn));
    const attribute = (urn = ""): string => (urns.has(urn) ? urn : (registrations[0]?.urn ?? ""));
    await inEngineOrder(this.policies, registrations, {
      remediate: (each, resource) => sees(each, resource) && this.remediate(each, resource),
      checkResource: (each, resource) => sees(each, resource) && this.validate(each, resource),
      checkStack: (each) =>
        this.call(each, attribute, (context, report) => {
          const shown = registrations.filter((resource) => sees(each, resource));
          return each.policy.validateStack?.({ resources: forStackValidation(shown), ...context }, report);
        }),
    });
    if (this.hasDetails) return this.findings;
    return this.findings
      .filter(({ exemption }) => exemption === undefined)
      .map(({ policy, level, resource, message }) => ({ policy, level, resource, message }));
  }

  private async validate(enabled: Enabled, resource: Registration): Promise<void> {
    for (const validate of [enabled.policy.validateResource ?? []].flat())
      await this.call(
        enabled,
        () => resource.urn,
        (context, report) => validate({ ...forValidation(resource), ...context }, report),
      );
  }

  private async remediate(enabled: Enabled, resource: Registration): Promise<void> {
    const { remediateResource } = enabled.policy;
    if (remediateResource === undefined) return;
    await this.call(
      enabled,
      () => resource.urn,
      async (context) => {
        const changed: unknown = await remediateResource({ ...forRemediation(resource), ...context });
        if (changed !== undefined && changed !== null)
          resource.inputs = await toWire(changed as Registration["inputs"]);
      },
    );
  }

  /** Any error but these two fails a real run, so it fails the test. */
  private async call(
    { policy, level, options }: Enabled,
    attribute: (urn?: string) => string,
    hook: Hook,
  ): Promise<void> {
    const shownLevel = level === "advisory" ? level : "mandatory";
    const add = (at: Finding["level"], message: string, urn: string, source?: RuleFinding): void => {
      if (this.config.exceptionFor(policy.name, urn) !== undefined) return;
      const details = source && {
        messageId: source.messageId,
        problem: source.problem,
        fixes: source.fixes,
        data: source.data,
        ...(source.exemption && { exemption: source.exemption }),
      };
      this.findings.push({ policy: policy.name, level: at, resource: nameOf(urn), message, urn, ...details });
    };
    let latest: RuleFinding | undefined;
    this.check.onFinding = (finding) => {
      if (finding.exemption === undefined) latest = finding;
      else add(shownLevel, textOf(finding), attribute(finding.urn), finding);
      return undefined;
    };
    const context = {
      [CHECK]: this.check,
      stackTags: new Map<string, string>(),
      getConfig: <T>(): T => ({ ...options }) as T,
      notApplicable: (): never => {
        throw new NotApplicable();
      },
    };
    try {
      await hook(context, (message, urn) =>
        add(levelOfViolation(message) ?? shownLevel, String(message), attribute(urn), latest),
      );
    } catch (error) {
      if (error instanceof UnknownValueError) {
        add(
          "advisory",
          `can't run policy '${policy.name}' during preview: ${(error as Error).message}`,
          attribute(),
        );
      } else if (!(error instanceof NotApplicable)) {
        throw error;
      }
    }
  }
}

/** A plain policy would take the inputs that an expected resource lacks for absent. */
function sees({ policy }: Enabled, { isExpected }: Registration): boolean {
  return !isExpected || CHECK in policy;
}
