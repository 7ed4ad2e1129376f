import { grouped } from "../../../core/groups";
import type { Resource } from "../../../core/resource";
import { gkeDemands } from "../../networks/gke";
import { peakOf, shortageOf } from "../../networks/shortage";
import { autopilotOf, isNative, placeOf, provisioningSwitchOf } from "../../node-pools/gke/cluster";
import { type Links, type Name, type Target, knownText } from "../links";
import type { Obstacle, StackChecks } from "../obstacles";
import { repelsSystemPods } from "../taints";
import { clusterLimitsTooLow } from "./cluster-limits";
import { type Member, membersOf } from "./members";

const POOLS = ["gcp:container/nodePool:NodePool", "google-native:container:NodePool"];
const CLUSTER: Target = {
  types: ["gcp:container/cluster:Cluster", "google-native:container:Cluster"],
  nameOf: (cluster) => ({ name: knownText(cluster, "name"), scope: placeOf(cluster).address.location }),
};
const SUBNETWORK: Target = {
  types: ["gcp:compute/subnetwork:Subnetwork"],
  nameOf: (subnetwork) => ({ name: knownText(subnetwork, "name"), scope: knownText(subnetwork, "region") }),
};

export const gkeChecks: StackChecks = {
  types: SUBNETWORK.types,
  *find(links, context) {
    const separate = grouped(links.ofType(POOLS), (pool) => [clusterOf(pool, links)]);
    const hasStrayPools =
      links.hasLeftOut(POOLS) || separate.get(undefined)?.some((pool) => placeOf(pool).awaitsCreation);
    for (const cluster of links.ofType(CLUSTER.types).filter((each) => autopilotOf(each).flag === false)) {
      const members = membersOf(cluster, separate.get(cluster) ?? [], context);
      yield* shortages(cluster, members, subnetworkOf(cluster, links));
      yield* clusterLimitsTooLow(cluster, members);
      if (!hasStrayPools) yield* everyPoolTainted(cluster, members);
    }
  },
};

function clusterOf(pool: Resource, links: Links): Resource | undefined {
  const { cluster: name, location: scope } = placeOf(pool).address;
  return links.follow(pool, pool.inputs.at(isNative(pool) ? "clusterId" : "cluster"), CLUSTER, () => ({
    name,
    scope,
  }));
}

/** A cluster and its subnetwork are in one region. */
function subnetworkOf(cluster: Resource, links: Links): Resource | undefined {
  const scope = placeOf(cluster).address.location?.replace(/-[a-z]$/, "");
  const parse = (text: string): Name => ({ name: text.split("/").at(-1), scope });
  return links.follow(cluster, cluster.inputs.at("subnetwork"), SUBNETWORK, parse);
}

/** Each pool is judged alone, since the maximums of several often add up to more on purpose. */
function* shortages(
  cluster: Resource,
  members: readonly Member[],
  subnetwork: Resource | undefined,
): Iterable<Obstacle> {
  for (const { resource, block, pool, zones } of members) {
    const peak = peakOf(pool, zones);
    const [tightest] = (peak === undefined ? [] : gkeDemands(block, peak, cluster, subnetwork))
      .flatMap(([range, demand]) => shortageOf(range, [demand])?.[0] ?? [])
      .toSorted((a, b) => a.fits - b.fits);
    if (tightest !== undefined) yield { id: "rangeTooSmall", data: tightest, on: resource };
  }
}

function* everyPoolTainted(cluster: Resource, members: readonly Member[]): Iterable<Obstacle> {
  const { inputs } = cluster;
  const kept = members.filter(({ pool }) => !pool.isRemoved);
  const hasOtherNodes =
    provisioningSwitchOf(cluster).flag !== false ||
    ["nodePools", "removeDefaultNodePool"].some((key) => inputs.at(key).isUnknown);
  if (
    !hasOtherNodes &&
    kept.length > 0 &&
    kept.every(({ nodeConfig }) => repelsSystemPods(nodeConfig.at("taints")))
  )
    yield { id: "everyPoolTainted", data: { pools: kept.length }, on: cluster };
}
