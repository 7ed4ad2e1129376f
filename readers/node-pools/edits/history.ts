import type { Field } from "../../../core/field";
import type { ReaderContext } from "../../../core/reader";
import { type Resource, STACK_TYPE } from "../../../core/resource";
import type { Context } from "../../../core/rule";
import { fieldAt } from "../../differences";
import { gap } from "../../gaps";
import { kindOf } from "../clouds";
import { zonesOfCluster } from "../gke/cluster";
import { holdsNodes, type NodePool } from "../node-pool";
import { sizeAt } from "../size";
import { traitsOf } from "./traits";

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
  /** Those that a GKE cluster has and does not declare. Only its zones reach them. */
  readonly undeclared: readonly PoolHistory[];
}

/** The pools of a resource from a preview's steps, through all of its states. Schedules and the like are among them. */
export function poolHistory(resource: Resource, context: ReaderContext): History {
  const { previous, stored, live } = resource.change ?? {};
  // Fresh fields, which have been asked for nothing but sizes.
  const sides = [resource, previous, stored, live].map(
    (each) => each && { ...each, inputs: each.inputs.withoutInternal() },
  );
  let isWhole = true;
  const [declared = [], ...earlier] = sides.map((each, index) =>
    each === undefined ? [] : statesOf(each, { ...context, gap: () => (isWhole &&= index > 0) }),
  );
  const paths = [...new Set(sides.flatMap((each) => each?.inputs.encryptedPaths ?? []))];
  if (stored !== undefined && paths.length > 0) context.gap(gap("maskedInputs", { paths }));

  const pools = declared.map((pool, index) => {
    const [previous, stored, live] = earlier.map((others) => counterpart(pool, index, others));
    return { declared: pool, previous, stored, live };
  });
  const [, inState = [], inCloud = []] = earlier.map((states) => states.filter(holdsNodes));
  const existing = live === undefined ? inState : inCloud;
  const undeclared = existing
    .filter(({ gke, key }) => gke?.isInline && !declared.some((pool) => pool.key === key))
    .map((pool) => ({ declared: { ...pool, zones: zonesOfCluster(resource) }, stored: pool, live: pool }));
  return { pools, existing, isWhole, held: { stored: inState, live: inCloud }, undeclared };
}

const NOT_REFRESHED = gap("notRefreshed", {});

/** The gap is the stack's, so that it is reported once however many pools there are. */
export function noteUnrefreshed(resource: Resource, context: Pick<Context, "read" | "links" | "gap">): void {
  if (resource.change?.isRefreshed === false && context.read(poolHistory, resource).existing.length > 0)
    context.gap(NOT_REFRESHED, context.links.all([STACK_TYPE])[0]);
}

/** A GKE cluster's own count is no pool beside those that its outputs list, or once its default pool is removed. */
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
  // GKE's count is an average over the zones, rounded down, so a 0 does not show that they are all empty.
  const mayHaveMore = total === 0 && counted.some(({ spread }) => spread > 1);
  return counted.length === 0 || Number.isNaN(total) || mayHaveMore ? undefined : total;
}

function statesOf(resource: Resource, context: ReaderContext): PoolState[] {
  const { inputs, type } = resource;
  if (inputs.keys.length === 0) return [];
  const { poolsAt: [property] = [], count: countPath, running: runningPath } = traitsOf(type);
  const holder = property === undefined ? inputs : inputs.at(property);
  const blocks = holder.isObject ? [holder] : holder.items.filter(({ isObject }) => isObject);

  // Karpenter's NodePool has no sizes for a reader to give, and has nodes all the same.
  const read = kindOf(type)?.read;
  const isSizeless = countPath !== undefined && read === undefined;
  const pools: NodePool[] = isSizeless
    ? [
        {
          key: "",
          limits: { cloud: "Karpenter" },
          autoscaling: false,
          desired: sizeAt(fieldAt(inputs, countPath)),
        },
      ]
    : [...(read?.(resource, context) ?? [])];
  return pools.map((pool, index) => {
    const { gke, zones } = pool;
    const block = blocks[index];
    const groups = gke?.instanceGroups ?? 0;
    const spread = groups > 0 ? groups : (zones ?? 1);
    // With ignoreNodeCountChanges, the provider neither reads a GKE pool's count nor sends it.
    const isCounted = holdsNodes(pool) && (gke === undefined || gke.nodeCount !== undefined);
    if (block === undefined || countPath === undefined || !isCounted)
      return { ...pool, block: block ?? inputs, spread };
    const count = pool.countField ?? fieldAt(block, countPath);
    const each = (runningPath === undefined ? undefined : fieldAt(block, runningPath).number) ?? count.number;
    return { ...pool, block, count, spread, running: each === undefined ? undefined : each * spread };
  });
}

/** Pools go by their names. Those of a Linode cluster have none, and go by their places. */
function counterpart({ key, count }: PoolState, index: number, others: PoolState[]): PoolState | undefined {
  if (key !== undefined) return others.find((other) => other.key === key);
  return count !== undefined && others[index]?.key === undefined ? others[index] : undefined;
}
