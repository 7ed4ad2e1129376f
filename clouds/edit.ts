import { type Difference, overlaps } from "../core/differences";
import type { Field } from "../core/field";
import type { ChangedResource, Operation, Resource } from "../core/resource";
import type { NodePool } from "./pool";
import { isKnown, type KnownSize } from "./size";

// What a cloud is told of an update, when it says what that does to its pools.

/** A pool in one state of its resource. */
export interface PoolState extends NodePool {
  /** The properties of this pool alone. */
  readonly block: Field;
  /** The property that holds its count. Undefined where no update can change that. */
  readonly count?: Field;
  /** In outputs, the nodes that the count stands for, or with weights the units. Undefined where they do not show. */
  readonly running?: number;
  /** How many nodes each unit of the count is. */
  readonly spread: number;
}

/** One pool as the program declares it now, and in each earlier state that has it. */
export interface PoolHistory {
  readonly declared: PoolState;
  readonly previous?: PoolState;
  readonly stored?: PoolState;
  readonly live?: PoolState;
}

export interface History {
  readonly pools: readonly PoolHistory[];
  /** What the cloud has, or else what state does. A cluster's outputs also list the pools that it does not declare. */
  readonly existing: readonly PoolState[];
  /** The pools in each of the two outputs that an update can start from. */
  readonly held: Readonly<Record<"stored" | "live", readonly PoolState[]>>;
  /** Unset when part of the program's own version could not be read, so that it may declare more pools. */
  readonly isWhole: boolean;
  /** Those that a cluster has and does not declare. Only its zones reach them. */
  readonly undeclared: readonly PoolHistory[];
}

/** What one way of applying an update does to a resource that exists. */
export interface Plan {
  /** Which outputs it starts from. Only an update that refreshes starts from the live ones. */
  readonly from: "stored" | "live";
  readonly operation: Operation;
  /** The innermost properties that it changes, each from its value in those outputs. */
  readonly edits: readonly Difference[];
  /** Their paths, and those that the provider changes for no reason that shows. */
  readonly changed: readonly string[];
  /** The innermost properties that force a replacement, apart from `counts`. */
  readonly reasons: readonly string[];
  /** The initial counts that do. */
  readonly counts: readonly CountChange[];
}

export interface CountChange {
  readonly path: string;
  readonly from: number;
  /** Undefined if it is removed. */
  readonly to: number | undefined;
}

export interface SentCount {
  readonly path: string;
  readonly value: number;
  /** Set when the program leaves the count to the cloud, so that the value is the one in state. */
  readonly isFromState: boolean;
}

export interface Edit {
  readonly resource: ChangedResource;
  readonly history: History;
  readonly plan: Plan;
  /** In an update, each pool that runs, with the count that is sent for it. */
  readonly updates: readonly { readonly pool: PoolHistory; readonly count: SentCount | undefined }[];
  /** For a cluster, its pools that are resources of their own and that the update leaves in the cloud. */
  readonly staying: readonly Resource[];
}

/** A pool that an update of its cluster, or of its template, deletes. */
export interface Dropped {
  /** Where the pool was, or the property whose change ends it. */
  readonly path: string;
  readonly cause: "unlisted" | "remade" | "switch";
  /** Left out if its nodes do not show. */
  readonly pool?: PoolState;
}

/** An edit that plans as an update, and recreates every node all the same. */
export interface Roll {
  /** Empty if there is no such edit. */
  readonly paths: readonly string[];
  readonly nodes: number | undefined;
  /** Set when it takes in every pool of a cluster. */
  readonly isWholeCluster?: true;
  /** Set when the preview does not know the new template, which may change nothing that rolls. */
  readonly isUnsure?: true;
}

export function isRemoval({ operation }: Pick<Plan, "operation">): boolean {
  return operation === "delete" || operation === "replace";
}

export function changesPool({ block }: PoolState, { operation, changed }: Plan): boolean {
  return operation === "update" && (block.path === "" || changed.some((path) => overlaps(block.path, path)));
}

/** A cluster's own count is no pool beside those that its outputs list, or once its default pool is removed. */
export function countedIn(pools: readonly PoolState[]): PoolState[] {
  const listed = pools.filter(({ key, count }) => key !== undefined || count !== undefined);
  return listed.length > 0 ? listed : pools.filter(({ isRemoved }) => !isRemoved);
}

/** Undefined unless the nodes of every pool show. */
export function nodesIn(pools: readonly PoolState[]): number | undefined {
  const counted = countedIn(pools);
  const nodesOf = ({ running = NaN, leastWeight }: PoolState): number =>
    leastWeight === undefined || running === 0 ? running : NaN;
  const total = counted.reduce((sum, pool) => sum + nodesOf(pool), 0);
  // A count for each zone is an average, rounded down, so a 0 does not show that they are all empty.
  const mayHaveMore = total === 0 && counted.some(({ spread }) => spread > 1);
  return counted.length === 0 || Number.isNaN(total) || mayHaveMore ? undefined : total;
}

/** Only the cloud can say that a pool is empty. */
export function nodesRunning(pools: readonly PoolState[], { change }: Resource): number | undefined {
  const nodes = nodesIn(pools);
  return nodes === 0 && change?.live === undefined ? undefined : nodes;
}

/** The bound that the cloud holds against a count, if there is one. */
export function boundAgainst({ declared: { min, max } }: PoolHistory, count: number): KnownSize | undefined {
  if (isKnown(min) && count < min.value) return min;
  return isKnown(max) && count > max.value ? max : undefined;
}
