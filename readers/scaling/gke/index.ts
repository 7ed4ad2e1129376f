import { grouped } from "../../../core/groups";
import type { Resource } from "../../../core/resource";
import { gkeDemands } from "../../networks/gke";
import { peakOf, shortageOf } from "../../networks/shortage";
import { hasWrittenPools } from "../../node-pools/gke/checks";
import { autopilotOf, CLUSTER, clusterOf, placeOf, provisioningSwitchOf } from "../../node-pools/gke/cluster";
import { isPositive, sizeAt } from "../../node-pools/size";
import { type Links, type Name, type Target, knownText } from "../../../core/links";
import type { Obstacle, StackChecks } from "../obstacles";
import { repelsSystemPods } from "../taints";
import { clusterLimitsTooLow } from "./cluster-limits";
import { type Member, membersOf } from "./members";

const POOLS = ["gcp:container/nodePool:NodePool", "google-native:container:NodePool"];
const SUBNETWORK: Target = {
  types: ["gcp:compute/subnetwork:Subnetwork"],
  nameOf: (subnetwork) => ({ name: knownText(subnetwork, "name"), scope: [knownText(subnetwork, "region")] }),
};

export const gkeChecks: StackChecks = {
  types: SUBNETWORK.types,
  *find(links, context) {
    const separate = grouped(links.ofType(POOLS), (pool) => [clusterOf(pool, context)]);
    const hasStrayPools =
      links.hasLeftOut(POOLS) || separate.get(undefined)?.some((pool) => placeOf(pool).awaitsCreation);
    for (const cluster of links.ofType(CLUSTER.types).filter((each) => autopilotOf(each).flag === false)) {
      const members = membersOf(cluster, separate.get(cluster) ?? [], context);
      yield* shortages(cluster, members, subnetworkOf(cluster, links));
      yield* ignoredCountOfNewCluster(cluster);
      yield* clusterLimitsTooLow(cluster, members);
      if (!hasStrayPools) yield* everyPoolTainted(cluster, members);
    }
  },
};

/** A cluster and its subnetwork are in one region. */
function subnetworkOf(cluster: Resource, links: Links): Resource | undefined {
  const region = placeOf(cluster).address.location?.replace(/-[a-z]$/, "");
  const parse = (text: string): Name => ({ name: text.split("/").at(-1), scope: [region] });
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

/** Ignoring the count is the fix for a cluster that exists, and only its outputs show that it does. */
function* ignoredCountOfNewCluster(cluster: Resource): Iterable<Obstacle> {
  const initial = sizeAt(cluster.inputs.at("initialNodeCount"));
  const exists = ["endpoint", "selfLink"].some((key) => {
    const output = cluster.outputs?.at(key);
    return output?.isEncrypted || output?.string;
  });
  if (isPositive(initial) && initial.isIgnored && hasWrittenPools(cluster) && !exists)
    yield { id: "ignoredCountBesidePools", data: { initial }, on: cluster };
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
