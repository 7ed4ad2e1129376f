import type { Loss } from "../../../core/loss";
import { covers } from "../../../core/property-path";
import type { ReaderContext } from "../../../core/reader";
import type { ChangedResource, Resource } from "../../../core/resource";
import { fieldAt } from "../../differences";
import { gap } from "../../gaps";
import { holdsNodes } from "../node-pool";
import { listedNameOf, membersOf } from "./clusters";
import type { Failure } from "./failures";
import { countedIn, nodesIn, poolHistory, type PoolState } from "./history";
import type { CountChange, Plan } from "./plan";
import { fixedNameOf } from "./renames";
import { traitsOf } from "./traits";

// What a delete or a replacement of a whole resource does to its nodes.

export interface Removal {
  readonly what: "pool" | "cluster";
  readonly operation: "delete" | "replace";
  readonly reasons: readonly string[];
  readonly counts: readonly CountChange[];
  /** Set when no edit asks for that much: a pool goes over a count, or a cluster over its pools. */
  readonly isExcessive: boolean;
  readonly deletesFirst: boolean;
  /** One for each pool. */
  readonly losses: readonly Loss[];
  /** For a pool whose successor comes first: the size that it starts with, and the one that would keep the nodes. */
  readonly start?: { readonly path: string; readonly needed: number };
}

export function isRemoval({ operation }: Pick<Plan, "operation">): boolean {
  return operation === "delete" || operation === "replace";
}

/** Whether Pulumi or the provider only forgets the resource, and leaves it running. */
export function isForgotten({ change }: Resource): boolean {
  return change?.isRetained === true || change?.stored?.inputs.at("deletionPolicy").string === "ABANDON";
}

/** Why the provider or the cloud is sure to refuse to delete the resource. */
export function refusalOf(
  resource: ChangedResource,
  { from }: Plan,
  context: ReaderContext,
): Failure | undefined {
  const { poolsAt, hasDeletionProtection, mustBeEmpty } = traitsOf(resource.type);
  const what = poolsAt === undefined ? "pool" : "cluster";
  // The aws provider leaves the refusal to EKS, which goes by its present setting.
  const state = (resource.change[mustBeEmpty ? "live" : from] ?? resource.change.stored)?.inputs;
  if (hasDeletionProtection && state?.at("deletionProtection").flag === true)
    return { id: "deletionProtected", data: { what, path: "deletionProtection", needed: "false" } };
  if (state?.at("deletionPolicy").string === "PREVENT")
    return { id: "deletionProtected", data: { what, path: "deletionPolicy", needed: '"DELETE"' } };

  const staying = (mustBeEmpty ? membersOf(resource, context) : []).filter(
    (pool) => isForgotten(pool) || !isRemoval((pool as ChangedResource).change),
  );
  if (staying.length > 0) return { id: "clusterNotEmpty", data: { pools: staying.map(({ name }) => name) } };
  return undefined;
}

export function removalOf(resource: ChangedResource, plan: Plan, context: ReaderContext): Removal {
  const { reasons, counts } = plan;
  const { poolsAt } = traitsOf(resource.type);
  const operation = plan.operation === "delete" ? "delete" : "replace";
  const isOfPools = (reason: string): boolean =>
    poolsAt?.some((property) => covers(property, reason)) === true;
  const common = {
    operation,
    reasons,
    counts,
    isExcessive: operation === "replace" && reasons.length + counts.length > 0 && reasons.every(isOfPools),
    deletesFirst: operation === "replace" && deletesFirst(resource),
  } as const;
  // Nothing that runs in a cluster moves to its successor.
  if (poolsAt !== undefined)
    return { ...common, what: "cluster", losses: poolsInCluster(resource, context).map(whole) };

  const running = runningIn(resource, context);
  if (operation === "delete" || common.deletesFirst)
    return { ...common, what: "pool", losses: [whole(running)] };
  return { ...common, what: "pool", ...succession(resource, running, context) };
}

const whole = (running: number | undefined): Loss => ({ running: running ?? null, left: 0 });

/** Two pools cannot have one name, so Pulumi's providers delete first where the program has fixed it. */
function deletesFirst(resource: ChangedResource): boolean {
  const { previous, deletesFirst: isPlanned } = resource.change;
  const name = fixedNameOf(resource);
  return isPlanned || (name !== undefined && previous !== undefined && name === fixedNameOf(previous));
}

/** Only the cloud can say that a pool is empty. */
export function nodesRunning(pools: readonly PoolState[], { change }: Resource): number | undefined {
  const nodes = nodesIn(pools);
  return nodes === 0 && change?.live === undefined ? undefined : nodes;
}

function runningIn(resource: Resource, context: ReaderContext): number | undefined {
  return nodesRunning(context.read(poolHistory, resource).existing, resource);
}

/** The nodes of each pool. A cluster's outputs may list the pools that are resources of their own, too. */
function poolsInCluster(cluster: ChangedResource, context: ReaderContext): (number | undefined)[] {
  const members = membersOf(cluster, context);
  const names = new Set(members.map(listedNameOf));
  const own = countedIn(context.read(poolHistory, cluster).existing).filter(
    ({ key, block }) => !names.has(key ?? String(block.at("id").number)),
  );
  const pools = [
    ...own.map((pool) => nodesRunning([pool], cluster)),
    ...members.map((pool) => runningIn(pool, context)),
  ];
  const { ownNodes } = traitsOf(cluster.type);
  const state = cluster.change.live ?? cluster.change.stored;
  const hasOwnNodes =
    ownNodes !== undefined && state !== undefined && fieldAt(state.inputs, ownNodes).flag !== false;
  return pools.length === 0 || hasOwnNodes ? [...pools, undefined] : pools;
}

/** The engine makes a successor from the program's own count, even one that is ignored. */
function succession(
  resource: ChangedResource,
  running: number | undefined,
  context: ReaderContext,
): Pick<Removal, "losses" | "start"> {
  const { pools, existing } = context.read(poolHistory, resource);
  const declared = pools.find((pool) => holdsNodes(pool.declared))?.declared;
  const size = declared?.desired ?? declared?.min;
  const spread = (declared?.isPerZone ? declared.zones : 1) ?? existing[0]?.spread ?? 1;
  // A pool that has no size, such as Karpenter's, starts empty.
  const starts = size === undefined ? 0 : size.value;
  if (starts === 0 && running === undefined) return { losses: [whole(running)] };
  if (running === undefined || starts === undefined) {
    context.gap(
      size && starts === undefined ? gap("unknownSizes", { paths: [size.path] }) : gap("liveSizeHidden", {}),
    );
    return { losses: [] };
  }
  const losses = [{ running, left: Math.min(running, starts * spread) }];
  const path = declared?.desired?.path ?? declared?.count?.path;
  return size && path ? { losses, start: { path, needed: Math.ceil(running / spread) } } : { losses };
}
