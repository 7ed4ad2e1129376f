import type { CloudChange, Edit } from "./case";
import type { Kind } from "./kinds";

/** A second resource. `name` is the first one's. */
export interface Second {
  readonly kind: Kind;
  readonly inputs: (name: string) => object;
}

/** One edit of the program, and the `pulumi up` after it. */
export interface Update extends Edit {
  /** What the user does in the cloud first. */
  readonly inCloud?: CloudChange;
  /** Takes the edit back, before this one is made. */
  readonly undo?: boolean;
  /** Pulumi's options, which replace the old ones. */
  readonly options?: object;
  /** Gives the resource another name in the program. */
  readonly rename?: "with an alias" | "without an alias";
  /** Sets the property that names it in the cloud: to a new name, or back to the one that it was deployed with. */
  readonly cloudName?: readonly [property: string, name: "new" | "old"];
  /** Takes it out of the program, with the second resource if that was deployed with it. */
  readonly remove?: boolean;
  readonly add?: Second;
  /** Runs `pulumi refresh` first. */
  readonly refreshFirst?: boolean;
  /** Passes `--refresh`. */
  readonly refresh?: boolean;
  /** Applies it with `clusterguard up`. */
  readonly throughCommand?: boolean;
  /** Passes `--accept` to the command. */
  readonly accept?: boolean;
}

/** A running resource, an edit of its program, and what the command says of that. */
export interface EditCase extends Edit {
  readonly title: string;
  readonly kind: Kind;
  readonly options?: object;
  /** It is deployed after the first, and depends on it. */
  readonly beside?: Second;
  /** Set if Pulumi has forgotten it since, so that the edit imports it with this id. */
  readonly importedAs?: (name: string) => string;
  /** The size that an autoscaler has given it. */
  readonly scaledTo?: number;
  /** What else has happened to it. */
  readonly drift?: CloudChange;
  /** Whether `pulumi refresh` has run since. */
  readonly wasRefreshed?: boolean;
  readonly edit?: Update;
  /** The message of each finding that rests on the steps, as `messageId: part of its text`, ahead of a plain update. */
  readonly plain: string[];
  /** The same ahead of an update with `--refresh`. By default, as for a plain one. */
  readonly refreshed?: string[];
  /** What the edit really does when it is applied, with `--refresh` if `edit` says so: the nodes left, or the error. */
  readonly leaves?: number | RegExp;
  /** The deletes that the cloud then gets. None by default. */
  readonly deletes?: number;
  /** The nodes that the report must count as lost. By default those that the edit really ends, if it is applied. */
  readonly ends?: number;
  /** Whether `clusterguard up` is tried on the edit too, and must leave all as it is. */
  readonly isStopped?: boolean;
  readonly remedies?: Remedy[];
}

/** A case that states nothing. What the command says is held to what the edit really does. */
export type RandomCase = Omit<EditCase, "plain">;

/** Fixes that a finding gives. The command must block none of the updates that follow them. */
export interface Remedy {
  readonly fix: string | string[];
  readonly updates: Update | Update[];
  /** The nodes in the end, with those of a second resource. */
  readonly leaves: number;
  readonly deletes?: number;
  /** The ids of what the command still says ahead of the last update. */
  readonly remains?: string[];
}
