import { isObject, parseJson } from "../../core/json";
import type { Wire } from "../../core/wire";

// What `terraform show -json` prints of a plan, as far as clusterguard reads it. It has its secrets in the clear.

export interface Plan {
  readonly resource_changes?: readonly ResourceChange[];
  /** The `before` of each is what state held, until the plan refreshed it. */
  readonly resource_drift?: readonly ResourceChange[];
  readonly configuration?: { readonly root_module?: ModuleConfiguration };
  /** Terraform says false of a plan with `-target`. OpenTofu says nothing. */
  readonly complete?: boolean;
}

export interface ResourceChange {
  readonly address: string;
  readonly module_address?: string;
  readonly mode: string;
  readonly type: string;
  readonly name?: string;
  /** Set for the old copy of a resource that has been replaced. */
  readonly deposed?: string;
  readonly change: {
    readonly actions: readonly string[];
    readonly before?: Wire | null;
    /** Inputs, defaults and computed values. `ignore_changes` has been applied, and what is unknown is left out. */
    readonly after?: Wire | null;
    // Each of these has the shape of the values, with `true` where it applies.
    readonly after_unknown?: unknown;
    readonly before_sensitive?: unknown;
    readonly after_sensitive?: unknown;
    readonly replace_paths?: readonly Keys[];
  };
}

/** A path into the values. Every block is a list there. */
export type Keys = readonly (string | number)[];

export interface ModuleConfiguration {
  readonly resources?: readonly ResourceConfiguration[];
  readonly module_calls?: Readonly<
    Record<string, { readonly source?: string; readonly module?: ModuleConfiguration }>
  >;
}

export interface ResourceConfiguration {
  /** Inside its module, without an index. */
  readonly address: string;
  readonly provider_config_key?: string;
  /** For each attribute that is written, its `constant_value` or its `references`. Dynamic blocks are left out. */
  readonly expressions?: Wire;
}

const MAKE_ONE = "Run `terraform plan -out=tfplan`, and then `terraform show -json tfplan > plan.json`.";

/** Throws the cause if the text is no plan that can be judged. The error quotes nothing of it. */
export function readPlan(text: string): Plan {
  if (text.startsWith("PK\x03\x04"))
    throw new Error("it is a binary plan. Turn it into JSON with `terraform show -json tfplan > plan.json`.");
  if (/^\s*\{\s*"@level"/.test(text))
    throw new Error(`it is the log that \`plan -json\` prints. ${MAKE_ONE}`);
  if (text.startsWith("[command]"))
    throw new Error(
      "the wrapper of setup-terraform has written to it. Give that action `terraform_wrapper: false`.",
    );
  const plan = parseJson(text);
  if (!isObject(plan))
    throw new Error(`it is ${text.trim() === "" ? "empty" : "not whole JSON"}. ${MAKE_ONE}`);

  const { format_version: version, errored, resource_changes: changes = [] } = plan;
  if (typeof version === "string" && !/^[01]\.\d+$/.test(version))
    throw new Error("its format is newer than 1, the last that this version of clusterguard knows.");
  if (errored === true)
    throw new Error("the plan failed, so it lacks resources. Mend its errors, and plan again.");
  if (version === undefined || !("resource_changes" in plan || "planned_values" in plan))
    throw new Error(
      `it is ${version !== undefined || "lineage" in plan ? "a state, and no plan" : "no plan of Terraform's"}. ${MAKE_ONE}`,
    );
  if (!Array.isArray(changes) || !changes.every(isChange))
    throw new Error(`its resource_changes are damaged. ${MAKE_ONE}`);
  return plan;
}

function isChange(each: unknown): boolean {
  return (
    isObject(each) &&
    [each.address, each.mode, each.type].every((part) => typeof part === "string") &&
    isObject(each.change) &&
    Array.isArray(each.change.actions)
  );
}
