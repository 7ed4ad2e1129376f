import type { Field } from "../../core/field";
import { grouped } from "../../core/groups";
import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import { podRangeDemand, podRangeOf, subnetDemand, subnetIdAt, subnetRangeOf } from "../networks/aks";
import type { Range } from "../networks/range";
import { type Demand, shortageOf } from "../networks/shortage";
import { nodePools } from "../node-pools";
import { AKS_CLUSTERS, AKS_POOLS, poolBlocks } from "../node-pools/aks";
import { overfullPodRange, provisionsNodes } from "../node-pools/aks/checks";
import { switchOf } from "../node-pools/aks/pool";
import type { NodePool } from "../node-pools/node-pool";
import { type Links, type Name, type Target, knownText } from "../../core/links";
import type { Obstacle, StackChecks } from "./obstacles";

// Azure's names are the same in any case.

const CLUSTER: Target = {
  types: AKS_CLUSTERS,
  nameOf: (cluster) => ({
    name: knownText(cluster, "resourceName", "name")?.toLowerCase(),
    scope: [knownText(cluster, "resourceGroupName")?.toLowerCase()],
  }),
};
const SUBNET: Target = {
  types: ["azure:network/subnet:Subnet", "azure-native:network:Subnet"],
  nameOf(subnet) {
    const holders = [knownText(subnet, "resourceGroupName"), knownText(subnet, "virtualNetworkName")];
    return {
      name: knownText(subnet, "subnetName", "name")?.toLowerCase(),
      scope: holders.map((holder) => holder?.toLowerCase()),
    };
  },
};
const ID = /\/resourcegroups\/([^/]+)\/providers\/[^/]+\/[^/]+\/([^/]+)(?:\/subnets\/([^/]+))?$/;

/** One pool of a cluster, inline or not. */
interface Member {
  readonly resource: Resource;
  readonly block: Field;
  readonly pool: NodePool;
}

type PlacedDemand = Demand & { readonly on: Resource };

export const aksChecks: StackChecks = {
  types: SUBNET.types,
  *find(links, context) {
    const separate = grouped(links.ofType(AKS_POOLS), (pool) => [clusterOf(pool, links)]);
    const inSubnets: (PlacedDemand & { subnet: Resource })[] = [];
    for (const cluster of links.ofType(AKS_CLUSTERS)) {
      const members = membersOf(cluster, separate.get(cluster) ?? [], context);
      yield* podRangeShortage(cluster, members, context);
      for (const member of members) {
        const { resource, block, pool } = member;
        // A pool that names no subnet is put in that of the cluster's first pool.
        const placed = subnetIdAt(block, "vnet").isAbsent ? (members[0] ?? member) : member;
        const subnet = links.follow(placed.resource, subnetIdAt(placed.block, "vnet"), SUBNET, parseId);
        const demand = subnet && subnetDemand(block, pool, cluster);
        if (subnet && demand) inSubnets.push({ ...demand, subnet, on: resource });
        if (resource !== cluster && pool.autoscaling && provisionsNodes(cluster))
          yield {
            id: "autoscalingBesideProvisioning",
            data: { switchPath: switchOf(block).path },
            on: resource,
          };
      }
    }
    for (const [subnet, demands] of grouped(inSubnets, (each) => [each.subnet]))
      yield* shortageIn(subnetRangeOf(subnet), demands);
  },
};

function clusterOf(pool: Resource, links: Links): Resource | undefined {
  const id = pool.inputs.at("kubernetesClusterId");
  if (!id.isAbsent) return links.follow(pool, id, CLUSTER, parseId);
  const scope = [pool.inputs.at("resourceGroupName").string?.toLowerCase()];
  return links.follow(pool, pool.inputs.at("resourceName"), CLUSTER, (name) => ({
    name: name.toLowerCase(),
    scope,
  }));
}

function parseId(id: string): Name {
  const [, group, holder = "", subnet] = ID.exec(id.toLowerCase()) ?? [];
  if (group === undefined) return { name: undefined };
  return subnet === undefined ? { name: holder, scope: [group] } : { name: subnet, scope: [group, holder] };
}

/** An AgentPool with the name of an inline pool manages that pool, and is no second one. */
function membersOf(cluster: Resource, separate: readonly Resource[], { read }: ReaderContext): Member[] {
  const byName = new Map<unknown, Member>();
  for (const resource of [cluster, ...separate]) {
    const pools = read(nodePools, resource);
    for (const [index, block] of poolBlocks(resource).entries()) {
      const pool = pools[index];
      const name = block.at("agentPoolName").string ?? block.at("name").string ?? block;
      if (pool !== undefined) byName.set(name, { resource, block, pool });
    }
  }
  return [...byName.values()];
}

function podRangeShortage(
  cluster: Resource,
  members: readonly Member[],
  { read }: ReaderContext,
): Obstacle[] {
  // That is reported on the cluster alone, where it can block.
  if (overfullPodRange(cluster, poolBlocks(cluster), read(nodePools, cluster)) !== undefined) return [];
  const demands = members.flatMap(({ resource, block, pool }) => {
    const demand = podRangeDemand(block, pool);
    return demand === undefined ? [] : [{ ...demand, on: resource }];
  });
  return shortageIn(podRangeOf(cluster), demands);
}

function shortageIn(range: Range | undefined, demands: readonly PlacedDemand[]): Obstacle[] {
  const [data, largest] = (range && shortageOf(range, demands)) ?? [];
  return data && largest ? [{ id: "rangeTooSmall", data, on: largest.on }] : [];
}
