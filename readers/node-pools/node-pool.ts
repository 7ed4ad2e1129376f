import type { Field } from "../../core/field";
import type { Resource } from "../../core/resource";
import type { Size } from "./size";

export const ROLES = ["min", "desired", "max"] as const;
export type Role = (typeof ROLES)[number];
export type Sizes = { readonly [role in Role]?: Size };

export type Consequence =
  "refused" | "refusedOnCreate" | "doubted" | "doubtedOnCreate" | "replaced" | "exceeded";

/** How one cloud treats sizes. The shared rules know a cloud only through this. */
export interface Limits {
  /** Who refuses a bad size, as a message names it. */
  readonly cloud: string;
  /** 0 where none is given. */
  readonly lowest?: { readonly [role in Role]?: number };
  readonly highest?: number;
  /** A limit that an account can have raised. */
  readonly quota?: {
    readonly nodes: number;
    readonly of: "an EKS node group" | "a GKE zone" | "a GKE cluster";
  };
  /** What comes of a count outside the bounds. Left out where nothing does. */
  readonly belowMin?: Consequence;
  readonly aboveMax?: Consequence;
  /** The minimum of an autoscaled pool that states none, if that is not 0. */
  readonly unsetMinimum?: number;
  /** Set when a change of any size sends the count too. Only where that is certain may an ignored count block. */
  readonly resendsCount?: "always" | "perhaps";
  /** Set when any change of an autoscaled pool sends the count in state, even if the program gives none. */
  readonly sendsCountInState?: boolean;
  /** Set when the sizes are in the text of a template, where no entry of `ignoreChanges` reaches. */
  readonly isInTemplate?: boolean;
  /** Set when a pool without a count starts at its minimum, and later keeps the size that it has. */
  readonly hasOptionalCount?: boolean;
  /** What a count does beside the autoscaler, if it does harm. */
  readonly pinnedCount?: "resizes" | "resizesAfterRefresh" | "stopsUpdates";
  /** Set for things that have sizes but are not pools of nodes, such as schedules. */
  readonly isAuxiliary?: boolean;
}

/** A pool of nodes, in one shape for every cloud. Bounds that are switched off are left out. */
export interface NodePool extends Sizes {
  /** Tells the pools of one resource apart in state. Empty when the resource is the pool. */
  readonly key: string | undefined;
  readonly limits: Limits;
  /** Undefined when it is unknown, or when the resource has no such switch. */
  readonly autoscaling?: boolean;
  /** Set when the switch is under `ignoreChanges`. */
  readonly ignoresAutoscaling?: boolean;
  /** The property that holds the count, where the pool's type does not decide that. */
  readonly countField?: Field;
  /** The count that each update sends again. */
  readonly pinned?: Size;
  /** Set when the bounds are for all zones together, while the count is for each. */
  readonly hasTotalBounds?: boolean;
  /** Set when the count, and any bounds that are not total, are for each zone. */
  readonly isPerZone?: boolean;
  /** Undefined when it is not known. */
  readonly zones?: number;
  /** Set for a default pool that is deleted as soon as its cluster exists. */
  readonly isRemoved?: boolean;
  /** How many instances a rolling update keeps running. */
  readonly minInService?: Size;
  /** Set when the pool may never be created, so that none of its faults is certain. */
  readonly isConditional?: boolean;
  /** Set when the sizes count units of capacity, and no nodes: the fewest units that one node is. */
  readonly leastWeight?: number;
  /** Set for a group in a template that rolls its nodes when one of these changes. */
  readonly rollsOver?: readonly Field[];
  /** Set for a group that stays when it is taken out of its template. */
  readonly isRetained?: boolean;
  readonly eks?: EksDetails;
  readonly gke?: GkeDetails;
}

/** Whether it runs nodes, whatever its sizes count. */
export function holdsNodes({ limits, leastWeight }: NodePool): boolean {
  return !limits.isAuxiliary || leastWeight !== undefined;
}

/** What is known of the @pulumi/eks call that made a managed node group. */
export interface EksDetails {
  /** Undefined when the engine is not shown the component's inputs. */
  readonly requested: Sizes | undefined;
  readonly release: EksRelease;
}

export interface EksRelease {
  /** Undefined when the version is not known. */
  readonly replacesZeros?: boolean;
  readonly version?: string;
}

export interface GkeAddress {
  readonly project?: string;
  readonly location?: string;
  readonly cluster?: string;
  readonly pool?: string;
}

export interface GkeDetails {
  readonly address: GkeAddress;
  /** Set when part of the address waits for a resource that is yet to be created. */
  readonly awaitsCreation: boolean;
  readonly isInline: boolean;
  readonly initialCount?: Size;
  /** In state, the running nodes per zone, rounded down. Left out when the provider does not read it. */
  readonly nodeCount?: Size;
  /** One for each zone. Only a pool that exists has any. */
  readonly instanceGroups: number;
}

/** A pool as the program declares it, and as state has it or the update will leave it. */
export interface StackPool {
  readonly resource: Resource;
  readonly declared: NodePool;
  readonly state?: NodePool;
}
