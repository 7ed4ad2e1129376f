import type { Field } from "./field";

export const STACK_TYPE = "pulumi:pulumi:Stack";

export interface Provider {
  readonly type: string;
  readonly name: string;
  readonly inputs: Field;
}

/** What is known of a resource only once the whole stack has been seen. */
export interface Outcome {
  /** From state, or as the update will leave them. */
  readonly outputs: Field;
  /** The URNs of the resources that it depends on. */
  readonly dependencies: readonly string[];
  /** The same, for each top-level input. */
  readonly propertyDependencies: Readonly<Record<string, readonly string[]>>;
}

/** A resource, in the same shape from every host. */
export interface Resource extends Partial<Outcome> {
  readonly urn: string;
  readonly type: string;
  readonly name: string;
  readonly inputs: Field;
  readonly ignoreChanges: readonly string[];
  /** Pulumi's option, its own or inherited. */
  readonly protect?: boolean;
  /** The parent's URN. An old engine names none. */
  readonly parent?: string;
  readonly provider?: Provider;
  /** Set when the inputs include those whose names start with `__`. The engine shows them only to a remediation. */
  readonly hasInternalInputs?: boolean;
  /** Only a preview's steps have it. A resource that is being deleted keeps its previous inputs. */
  readonly change?: Change;
}

/** A copy with every key, in one order. Node compiles a rule again for each shape of resource that it meets. */
export function uniform(resource: Resource): Resource {
  const { urn, type, name, inputs, ignoreChanges, protect, parent, provider } = resource;
  const { hasInternalInputs, change, outputs, dependencies, propertyDependencies } = resource;
  return {
    urn,
    type,
    name,
    inputs,
    ignoreChanges,
    protect,
    parent,
    provider,
    hasInternalInputs,
    change,
    outputs,
    dependencies,
    propertyDependencies,
  } satisfies Record<keyof Resource, unknown>;
}

export type Operation = "create" | "same" | "update" | "replace" | "delete";

/**
 * What an update will do to a resource. Each earlier state is a resource too, with that state as its inputs,
 * so that every reader works on it. All three are left out for a resource that is new. One that is imported
 * has what the import read.
 */
export interface Change {
  /** As the provider planned it: against `live` if there is one, else against `stored`. */
  readonly operation: Operation;
  /** The paths of the properties that differ, as far as the provider names them. */
  readonly changed: readonly string[];
  /** Those of them that force a replacement. Empty if another resource does. */
  readonly reasons: readonly string[];
  /** Set when the engine deletes the resource before it creates the replacement. */
  readonly deletesFirst: boolean;
  /** Set when it is sure to create the replacement first, even under the same name, as Terraform can. */
  readonly createsFirst?: boolean;
  /** Set when the engine only forgets the resource that it deletes or replaces, as `retainOnDelete` asks. */
  readonly isRetained: boolean;
  /** Set when the engine refuses to delete or replace it, because of `protect`. */
  readonly isProtected: boolean;
  /** The provider's id for the resource that exists. */
  readonly id?: string;
  /** The inputs that state holds: those of the last update, unless a refresh has rewritten them since. */
  readonly previous?: Resource;
  /** The outputs that state holds. */
  readonly stored?: Resource;
  /** The outputs that the cloud has now. Left out if the preview did not refresh the resource. */
  readonly live?: Resource;
  /** Whether the preview refreshed. With `--target`, it still leaves the other resources out. */
  readonly isRefreshed: boolean;
  /** Whether the update refreshes first, and so starts from `live` and not from `stored`. */
  readonly willRefresh: boolean;
}

export type ChangedResource = Resource & { readonly change: Change };

/**
 * The engine sends no inputs for a new custom resource that an update leaves out, or for one that was only
 * read. Nothing follows from what such a resource lacks.
 */
export function hasNoInputs({ inputs }: Resource): boolean {
  return inputs.keys.length === 0;
}

/** Whether the update creates it, or creates it again. A check of its inputs alone cannot tell, and takes it for new. */
export function isNew({ change, outputs }: Resource): boolean {
  if (change !== undefined) return change.operation === "create" || change.operation === "replace";
  return !["id", "arn", "selfLink"].some(
    (key) => outputs?.at(key).isEncrypted || Boolean(outputs?.at(key).string),
  );
}

/** The outputs of a resource, as new as the host has them. */
export function outputsOf({ change, outputs }: Resource): Field | undefined {
  return (change?.live ?? change?.stored)?.inputs ?? outputs;
}
