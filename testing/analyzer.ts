import {
  type ReportViolation,
  type ResourceValidationPolicy,
  type StackValidationArgs,
  type StackValidationPolicy,
  UnknownValueError,
} from "@pulumi/policy";
import { nameOf } from "../policies/core/urn";
import { createPolicies } from "../policies";
import { PolicyConfig, type Settings } from "./config";
import { forRemediation, forStackValidation, forValidation, toWire } from "./policy-args";
import type { Registration } from "./registration";
import type { CheckOptions, Finding } from "./types";

interface Enabled extends Settings {
  readonly policy: ResourceValidationPolicy & Partial<StackValidationPolicy>;
}

type Hook = (context: Omit<StackValidationArgs, "resources">, report: ReportViolation) => unknown;

class NotApplicable extends Error {}

/** Calls policies in the engine's order: for each resource the remediations, then the validations; last, the stack's. */
export class Analyzer {
  private readonly config: PolicyConfig;
  private readonly enabled: Enabled[];
  private readonly findings: Finding[] = [];

  constructor({ config = {}, policies = createPolicies(), enforcementLevel = "advisory" }: CheckOptions) {
    this.config = new PolicyConfig(config, enforcementLevel);
    this.enabled = policies
      .map((policy) => ({ policy, ...this.config.settingsOf(policy) }))
      .filter(({ level }) => level !== "disabled");
  }

  /** The first registration is the stack. */
  async analyze(registrations: readonly Registration[]): Promise<Finding[]> {
    for (const resource of registrations) {
      for (const each of this.enabled) await this.remediate(each, resource);
      for (const each of this.enabled) {
        for (const validate of [each.policy.validateResource ?? []].flat()) {
          await this.call(
            each,
            () => resource.urn,
            (context, report) => validate({ ...forValidation(resource), ...context }, report),
          );
        }
      }
    }

    const urns = new Set(registrations.map(({ urn }) => urn));
    const attribute = (urn = ""): string => (urns.has(urn) ? urn : (registrations[0]?.urn ?? ""));
    for (const each of this.enabled) {
      await this.call(each, attribute, (context, report) =>
        each.policy.validateStack?.({ resources: forStackValidation(registrations), ...context }, report),
      );
    }
    return this.findings;
  }

  private async remediate(enabled: Enabled, resource: Registration): Promise<void> {
    const { remediateResource } = enabled.policy;
    if (enabled.level !== "remediate" || remediateResource === undefined) return;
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
    const add = (at: Finding["level"], message: string, urn: string): void => {
      if (!this.config.excepts(policy.name, urn))
        this.findings.push({ policy: policy.name, level: at, resource: nameOf(urn), message });
    };
    const context = {
      stackTags: new Map<string, string>(),
      getConfig: <T>(): T => ({ ...options }) as T,
      notApplicable: (): never => {
        throw new NotApplicable();
      },
    };
    try {
      await hook(context, (message, urn) =>
        add(level === "advisory" ? level : "mandatory", message, attribute(urn)),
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
