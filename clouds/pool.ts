import type { Field } from "../core/field";
import type { Wording } from "../core/fix";
import type { Resource } from "../core/resource";
import { type Size, sizeAt } from "./size";

export const ROLES = ["min", "desired", "max"] as const;
export type Role = (typeof ROLES)[number];
export type Sizes = { readonly [role in Role]?: Size };

export type Consequence =
  "refused" | "refusedOnCreate" | "doubted" | "doubtedOnCreate" | "replaced" | "exceeded";

/** How a cloud and its provider treat a pool. The policies know a cloud only through this. */
export interface Traits {
  /** Who refuses a bad size, as a message names it. */
  readonly cloud: string;
  /** 0 where none is given. */
  readonly lowest?: { readonly [role in Role]?: number };
  readonly highest?: number;
  /** A limit that an account can have raised, and what a message calls it. */
  readonly quota?: { readonly nodes: number; readonly name: string };
  /** What comes of a count outside the bounds. Left out where nothing does. */
  readonly belowMin?: Consequence;
  readonly aboveMax?: Consequence;
  /** The minimum of an autoscaled pool that states none, if that is not 0. */
  readonly unsetMinimum?: number;
  /** Set when a pool without a count starts at its minimum, and later keeps the size that it has. */
  readonly hasOptionalCount?: boolean;
  /** What a count does beside the autoscaler, if it does harm. */
  readonly pinnedCount?: "resizes" | "resizesAfterRefresh" | "stopsUpdates";
  /** Set when the sizes are in the text of a template, where no entry of `ignoreChanges` reaches. */
  readonly isInTemplate?: boolean;
  /** Set for things whose sizes are no numbers of nodes, such as schedules. */
  readonly isAuxiliary?: boolean;
  /** Set for such a thing that runs nodes all the same. */
  readonly hasNodes?: boolean;

  /** Below the pool's block. Left out where state does not show how many nodes run. */
  readonly count?: string;
  /** The output that has the running nodes, if that is not `count`. */
  readonly running?: string;
  /** The property that lists its zones, on the pool or on its cluster. */
  readonly zonesAt?: string;
  /** When an update sends the count: when it differs from state, with any size, or with any change of the pool. */
  readonly sendsCount?: "whenChanged" | "withSizes" | "withPool";
  /** Set where a count that the program leaves out is then sent from state. */
  readonly fillsInCount?: boolean;
  /** Set where the provider takes a count of 0 for none. */
  readonly dropsZero?: boolean;
  /** Set where the cloud itself takes a pool down to a new maximum. Elsewhere an autoscaler may, in its own time. */
  readonly enforcesMaximum?: boolean;
  /** Set where the cloud may take no notice of a count that is sent for a pool that scales. */
  readonly mayIgnoreCount?: boolean;
  /** Set where only creation uses the count of an autoscaled pool. */
  readonly countOnlyCreates?: boolean;

  /** Set for a cloud that leaves a pool below its minimum. It gives the command that resizes each zone. */
  readonly resizeCommand?: (address: Address, perZone: number) => string[] | undefined;
  /** Set where a refresh may not see that autoscaling is off. It gives the command that turns it on. */
  readonly autoscaleCommand?: (
    address: Address,
    min: number,
    max: number,
    isTotal: boolean,
  ) => string[] | undefined;
}

export interface Address {
  readonly project?: string;
  readonly location?: string;
  readonly cluster?: string;
  readonly pool?: string;
}

/** A pool of nodes, in one shape for every cloud. Bounds that are switched off are left out. */
export interface NodePool extends Sizes {
  /** Tells the pools of one resource apart in state. Empty when the resource is the pool. */
  readonly key: string | undefined;
  readonly traits: Traits;
  /** The properties of this pool alone, if the resource has others too. */
  readonly block?: Field;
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
  /** The count that only creation uses, and over which any change replaces the pool. */
  readonly initialCount?: Size;
  /** Set when such a change replaces the whole cluster. */
  readonly isInline?: boolean;
  /** In outputs, the zones in which it has been made. Only a pool that exists has any. */
  readonly runningZones?: number;
  readonly address?: Address;
  /** Set when part of the address waits for a resource that is yet to be created. */
  readonly awaitsCreation?: boolean;
  /** The sizes that the program gave the component which made it, if the engine shows them. */
  readonly requested?: Sizes;
  /** For a pool that a component makes, the way to put its count under `ignoreChanges`. */
  readonly adviceToIgnore?: Wording;
}

/** A pool as the program declares it, and as state has it or the update will leave it. */
export interface StackPool {
  readonly resource: Resource;
  readonly declared: NodePool;
  readonly state?: NodePool;
}

/** Whether it runs nodes, whatever its sizes count. */
export function holdsNodes({ traits, leastWeight }: NodePool): boolean {
  return !traits.isAuxiliary || traits.hasNodes === true || leastWeight !== undefined;
}

/** State has the parts that the program left to defaults. The program's own win, as it may be moving the pool. */
export function addressOf({ declared, state }: Omit<StackPool, "resource">): Address {
  const part = (key: keyof Address): string | undefined => declared.address?.[key] ?? state?.address?.[key];
  return {
    project: part("project"),
    location: part("location"),
    cluster: part("cluster"),
    pool: part("pool"),
  };
}

/** The properties of each of a resource's pools. */
export function blocksOf(pools: readonly NodePool[]): Field[] {
  return pools.flatMap(({ block }) => block ?? []);
}

export function sizesAt(holder: Field, min: string, desired: string | undefined, max: string): Sizes {
  return {
    min: sizeAt(holder.at(min)),
    desired: desired === undefined ? undefined : sizeAt(holder.at(desired)),
    max: sizeAt(holder.at(max)),
  };
}

export function outsideBounds(consequence: Consequence): Pick<Traits, "belowMin" | "aboveMax"> {
  return { belowMin: consequence, aboveMax: consequence };
}
