import type { EnforcementLevel, Policies } from "@pulumi/policy";
import type { runtime } from "@pulumi/pulumi";
import type { Exemption } from "../core/exemptions";
import type { ShownFix } from "../core/fix";
import type { Loss } from "../core/loss";
import type { Rule } from "../core/rule";

export interface Finding {
  readonly policy: string;
  /** A mandatory finding stops a deployment. */
  readonly level: "advisory" | "mandatory";
  /** The resource's name. A finding on the stack has the stack's, `project-stack`. */
  readonly resource: string;
  /** Without the policy's description, which Pulumi prints before it. */
  readonly message: string;
}

/** What a check gives with `details: true`. */
export interface DetailedFinding extends Finding {
  readonly urn: string;
  /** The rest are there only for a policy from `createPolicies`. */
  readonly messageId?: string;
  /** The message in its parts: what is wrong, and what to do about it. */
  readonly problem?: string;
  readonly fixes?: readonly ShownFix[];
  /** From `checkEdit`, for a finding on nodes that the update ends. */
  readonly loss?: Loss;
  /** The evidence, as the rule reported it. */
  readonly data?: object;
  /** Set on a finding that an exemption covers, which a preview does not show. */
  readonly exemption?: Exemption;
}

export interface TestResource {
  readonly type: string;
  readonly name: string;
  /** May hold `UNKNOWN`, `pulumi.secret(...)` and assets. */
  readonly inputs?: Readonly<Record<string, unknown>>;
  /** What stack policies see. The inputs, if left out. */
  readonly outputs?: Readonly<Record<string, unknown>>;
  /** The name of another resource in the list. */
  readonly parent?: string;
  /** The name of a `pulumi:providers:*` resource in the list. */
  readonly provider?: string;
  readonly ignoreChanges?: readonly string[];
  readonly protect?: boolean;
  /** For a top-level input, the names of the resources in the list whose outputs went into it. */
  readonly propertyDependencies?: Readonly<Record<string, readonly string[]>>;
}

export interface CheckOptions {
  /** What a `--policy-pack-config` file would hold. */
  readonly config?: object;
  /** clusterguard's, if left out. */
  readonly policies?: Policies;
  /** The level of a policy that names none, as in a `PolicyPack`. Advisory, if left out. */
  readonly enforcementLevel?: EnforcementLevel;
  /** The stack's config. A key without a namespace is the project's. */
  readonly stackConfig?: Readonly<Record<string, unknown>>;
  /** The path of a stack's file, such as `Pulumi.prod.yaml`. It gives the config, and the names of project and stack. */
  readonly stackFile?: string;
  /** Gives each finding its URN, message id, fixes and data, and includes the exempted ones. */
  readonly details?: boolean;
  readonly project?: string;
  readonly stack?: string;
}

export interface ProgramOptions extends CheckOptions {
  /** By default a resource's outputs are its inputs, the rest are unknown, and a function returns nothing. */
  readonly mocks?: Partial<runtime.Mocks>;
  /** How long the program may take. 60, if left out. */
  readonly timeoutSeconds?: number;
}

export interface EditedResource extends TestResource {
  /** In `after`, the properties whose change forces a replacement. */
  readonly replaces?: readonly string[];
  /** In `after`. */
  readonly deleteBeforeReplace?: boolean;
  /** In `before`. */
  readonly retainOnDelete?: boolean;
}

export interface Edit {
  /** What is deployed. State has the `outputs` of each, over its inputs. */
  readonly before: readonly EditedResource[];
  readonly after: readonly EditedResource[];
  /** By name, the outputs that are different in the cloud now. A list is given whole. */
  readonly live?: Readonly<Record<string, Readonly<Record<string, unknown>>>>;
}

export interface EditOptions extends CheckOptions {
  /** Rules of your own, in place of `policies`. */
  readonly rules?: readonly Rule[];
  /** Judges `pulumi up --refresh`, and not a plain update. */
  readonly refresh?: boolean;
}
