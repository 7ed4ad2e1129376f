import { fieldAt } from "../../core/differences";
import type { Loss } from "../../core/loss";
import { covers } from "../../core/property-path";
import type { ReaderContext } from "../../core/reader";
import type { ChangedResource, Resource } from "../../core/resource";
import { kindOf } from "../all";
import { type CountChange, countedIn, nodesRunning, type Plan } from "../edit";
import { poolGap } from "../gaps";
import { holdsNodes } from "../pool";
import { sizeAt } from "../size";
import { listedNameOf, membersOf } from "./clusters";
import { poolHistory } from "./history";
import { fixedNameOf } from "./renames";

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

/** Whether Pulumi or the provider only forgets the resource, and leaves it running. */
export function isForgotten({ type, change }: Resource): boolean {
  return (
    change?.isRetained === true ||
    (change?.stored !== undefined && kindOf(type).isAbandoned?.(change.stored.inputs) === true)
  );
}

export function removalOf(resource: ChangedResource, plan: Plan, context: ReaderContext): Removal {
  const { reasons, counts } = plan;
  const { poolsAt } = kindOf(resource.type);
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
  const { previous, deletesFirst: isPlanned, createsFirst } = resource.change;
  const name = createsFirst ? undefined : fixedNameOf(resource);
  return isPlanned || (name !== undefined && previous !== undefined && name === fixedNameOf(previous));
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
  const { ownNodes } = kindOf(cluster.type);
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
  const size = declared?.desired ?? declared?.min ?? (declared?.count && sizeAt(declared.count));
  const spread = (declared?.isPerZone ? declared.zones : 1) ?? existing[0]?.spread ?? 1;
  // A pool that has no size starts empty.
  const starts = size === undefined ? 0 : size.value;
  if (starts === 0 && running === undefined) return { losses: [whole(running)] };
  if (running === undefined || starts === undefined) {
    context.gap(
      size && starts === undefined
        ? poolGap("unknownSizes", { paths: [size.path] })
        : poolGap("liveSizeHidden"),
    );
    return { losses: [] };
  }
  const losses = [{ running, left: Math.min(running, starts * spread) }];
  const path = declared?.desired?.path ?? declared?.count?.path;
  return size && path ? { losses, start: { path, needed: Math.ceil(running / spread) } } : { losses };
}
