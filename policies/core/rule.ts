import type { EnforcementLevel, PolicyConfigSchema, ResourceValidationArgs, Severity } from "@pulumi/policy";
import type { Inspection, Reading, StackReading } from "./inspection";

export type PolicyName =
  | "node-pool-size-range"
  | "node-pool-size-preserved"
  | "node-pool-settings-compatible"
  | "node-pool-reaches-minimum"
  | "node-pool-autoscaler-in-charge"
  | "node-pool-matches-cloud"
  | "node-pool-config-applied"
  | "node-pool-size-plausible"
  | "serialized-code-capture"
  | "serialized-code-portable"
  | "inputs-portable"
  | "unchecked";

export type OptionSchema = PolicyConfigSchema["properties"][string];

/** A finding that a reader made, for the named policy to report. */
export interface Remark {
  readonly policy: PolicyName;
  readonly message: string;
}

/** A finding on the whole stack. Without a URN it is reported on the stack itself. */
export interface StackFinding {
  readonly urn?: string;
  readonly message: string;
}

/** A new value for the input at a property path. */
export interface Repair {
  readonly path: string;
  readonly value: number;
}

/** What a policy checks, apart from all that policies share: see `createPolicy`. */
export interface Rule<Options extends object = object> {
  readonly name: PolicyName;
  readonly displayName: string;
  /** One short line: Pulumi prints it before every message. */
  readonly description: string;
  readonly level: EnforcementLevel;
  readonly severity: Severity;
  readonly tags: readonly string[];
  readonly remediationSteps: string;
  readonly options?: Readonly<Record<keyof Options, OptionSchema>>;
  /** Set on a policy that never reports, and so takes no exemptions. */
  readonly isSilent?: true;

  checkResource?(reading: Reading, options: Partial<Options>): string[];
  checkStack?(stack: StackReading, options: Partial<Options>): StackFinding[] | Promise<StackFinding[]>;
  /** True if `checkStack` would have nothing to do, which saves a copy of the whole stack. */
  isQuiet?(stack: StackReading, options: Partial<Options>): boolean;
  /** Runs at level `remediate` only, and returns the inputs to change. */
  remediate?(resource: ResourceValidationArgs, inspection: Inspection): Repair[];
}

/** What the pack could not inspect, and why. */
export function gap(message: string): Remark {
  return { policy: "unchecked", message };
}
