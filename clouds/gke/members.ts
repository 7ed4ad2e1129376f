import type { Field } from "../../core/field";
import { grouped } from "../../core/groups";
import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import { holdsNodes, type NodePool } from "../pool";
import { autopilotOf, CLUSTER, clusterOf, isNative, placeOf, zonesOfCluster } from "./cluster";
import { zonesIn } from "./pool";
import { readCluster, readSeparatePool } from "./read";

/** A regional cluster that names no zones gets this many. */
const ZONES_OF_A_REGION = 3;

/** One pool of a cluster: inline, separate, or the default one. */
export interface Member {
  readonly resource: Resource;
  readonly block: Field;
  readonly nodeConfig: Field;
  readonly pool: NodePool;
  /** Where they are not known, 1. */
  readonly zones: number;
}

export const POOLS = ["gcp:container/nodePool:NodePool", "google-native:container:NodePool"];

/** For `once`: each cluster of the stack that is not on Autopilot, with its pools. */
export function standardClusters(context: ReaderContext): Map<Resource, Member[]> {
  const separate = grouped(context.links.ofType(POOLS), (pool) => [clusterOf(pool, context)]);
  const clusters = context.links.ofType(CLUSTER.types).filter((each) => autopilotOf(each).flag === false);
  return new Map(
    clusters.map((cluster) => [cluster, membersOf(cluster, separate.get(cluster) ?? [], context)]),
  );
}

/** Whether the stack has a pool that may be in any of its clusters. */
export function hasStrayPools(context: ReaderContext): boolean {
  const isStray = (pool: Resource): boolean =>
    placeOf(pool).awaitsCreation && clusterOf(pool, context) === undefined;
  return context.links.hasLeftOut(POOLS) || context.links.ofType(POOLS).some(isStray);
}

function membersOf(cluster: Resource, separate: readonly Resource[], context: ReaderContext): Member[] {
  const inherited = zonesOfCluster(cluster) ?? (hasDefaultZones(cluster) ? ZONES_OF_A_REGION : 1);
  return [cluster, ...separate].flatMap((resource) => {
    const pools = resource === cluster ? [...readCluster(cluster)] : readSeparatePool(resource, context);
    return pools.filter(holdsNodes).map((pool) => {
      // A default pool has its settings on the cluster itself.
      const { block = resource.inputs } = pool;
      const nodeConfig = block.at(block.at("config").isAbsent ? "nodeConfig" : "config");
      const zones =
        block === cluster.inputs ? inherited : (zonesIn(zonesAt(block, resource), inherited) ?? 1);
      return { resource, block, nodeConfig, pool, zones };
    });
  });
}

function zonesAt(block: Field, resource: Resource): Field {
  return block.at(isNative(resource) ? "locations" : "nodeLocations");
}

function hasDefaultZones(cluster: Resource): boolean {
  return placeOf(cluster).address.location !== undefined && !zonesAt(cluster.inputs, cluster).isUnknown;
}
