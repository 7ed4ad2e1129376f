import type { Cloud } from "../cloud";
import type { Kind } from "./kinds";

/** Changes a resource behind Pulumi's back. */
export type CloudChange = (cloud: Cloud, name: string) => void;

/** An edit of the program. */
export interface Edit {
  /** Merged into the inputs, object by object. Undefined removes a key, and a list replaces the old list. */
  readonly inputs?: object;
  /** Replaces the old list. */
  readonly ignoreChanges?: string[];
}

/** One `pulumi up`. It always targets the resource, so that other cases are left alone. */
export interface Step extends Edit {
  /** What the user does in the cloud first. */
  readonly inCloud?: CloudChange;
  /** Runs `pulumi refresh` first. */
  readonly refreshFirst?: boolean;
  /** Passes `--refresh`. */
  readonly refresh?: boolean;
  /** Exempts the resource from this policy. */
  readonly exempt?: string;
  /** Takes the resource out of the program. */
  readonly remove?: boolean;
}

export type Operation = "create" | "same" | "update" | "replace" | "delete";

export interface Expectation {
  /** What each step does to the resource. */
  readonly does: Operation | Operation[];
  /** The nodes after each step. For a running resource, the list starts with those before the first. */
  readonly nodes: number | number[];
  /** The error that the last step ends in. */
  readonly fails?: RegExp;
  /** Part of what the cloud holds in the end, in its own spelling. */
  readonly holds?: object;
  /** How many deletes the cloud gets. By default, one for each replace or delete. */
  readonly deletes?: number;
  /** The policies that still speak in the last step. None by default. */
  readonly remains?: string[];
  /** The steps, where they differ between a new and a running resource. */
  readonly after?: Step | Step[];
}

/** A program with a fault, and what is done about it. The case's own `inputs` are the faulty ones. */
export interface Case extends Edit {
  /** The fixes that the steps follow. Without one, the steps run without the pack, to show what a provider does. */
  readonly fix?: string | string[];
  readonly title: string;
  readonly kind: Kind;
  /** How the running resource differed from the faulty program when it was deployed. */
  readonly deployed?: Edit;
  /** The size that an autoscaler then gave it. */
  readonly scaledTo?: number;
  /** What else then happened to it. */
  readonly drift?: CloudChange;
  /** Whether `pulumi refresh` has run since. */
  readonly refreshed?: boolean;
  /** Whether the fault is found by `preview --refresh`, not by a plain preview. */
  readonly foundOnRefresh?: boolean;
  /** Whether the provider ends a preview of the fault, so that the findings must come from the test helper. */
  readonly stopsPreview?: boolean;
  /** Runs the pack although no fix is followed, to show what it says. */
  readonly withPack?: boolean;
  /** Switches the pack's live check on. */
  readonly live?: boolean;
  /** The organisation's limits for this pool. */
  readonly limits?: { readonly maxNodes?: number; readonly minNodes?: number };
  /** By default, one update of the program as it is. */
  readonly after?: Step | Step[];
  readonly onNew?: Expectation;
  readonly onRunning?: Expectation;
}

export const listed = <T>(value: T | T[]): T[] => (Array.isArray(value) ? value : [value]);

const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

export function merged(base: object, changes: object = {}): object {
  const entries = Object.entries(changes).map(([key, value]) => [
    key,
    isObject(value) ? merged(base[key] ?? {}, value) : value,
  ]);
  return Object.fromEntries(
    Object.entries({ ...base, ...Object.fromEntries(entries) }).filter(([, value]) => value !== undefined),
  );
}
