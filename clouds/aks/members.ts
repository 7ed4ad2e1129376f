import type { Field } from "../../core/field";
import { grouped } from "../../core/groups";
import { knownText, type Links, type Name, type Target } from "../../core/links";
import type { ReaderContext } from "../../core/reader";
import type { Resource } from "../../core/resource";
import { withoutApiVersion } from "../../core/urn";
import type { NodePool } from "../pool";
import { CLUSTER, NATIVE_CLUSTER, NATIVE_POOL, POOL, readPools } from "./pool";

// Azure's names are the same in any case.

const CLUSTERS: Target = {
  types: [CLUSTER, NATIVE_CLUSTER],
  nameOf: (cluster) => ({
    name: knownText(cluster, "resourceName", "name")?.toLowerCase(),
    scope: [knownText(cluster, "resourceGroupName")?.toLowerCase()],
  }),
};
export const SUBNET: Target = {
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
export interface Member {
  readonly resource: Resource;
  readonly block: Field;
  readonly pool: NodePool;
}

/** For `once`: each cluster of the stack, with its pools. */
export function aksClusters({ links }: ReaderContext): Map<Resource, Member[]> {
  const separate = grouped(links.ofType([POOL, NATIVE_POOL]), (pool) => [clusterOf(pool, links)]);
  return new Map(
    links.ofType(CLUSTERS.types).map((cluster) => [cluster, membersOf(cluster, separate.get(cluster) ?? [])]),
  );
}

export function clusterOrSelf(resource: Resource, { links }: ReaderContext): Resource | undefined {
  return CLUSTERS.types.includes(withoutApiVersion(resource.type)) ? resource : clusterOf(resource, links);
}

function clusterOf(pool: Resource, links: Links): Resource | undefined {
  const id = pool.inputs.at("kubernetesClusterId");
  if (!id.isAbsent) return links.follow(pool, id, CLUSTERS, parseId);
  const scope = [pool.inputs.at("resourceGroupName").string?.toLowerCase()];
  return links.follow(pool, pool.inputs.at("resourceName"), CLUSTERS, (name) => ({
    name: name.toLowerCase(),
    scope,
  }));
}

export function parseId(id: string): Name {
  const [, group, holder = "", subnet] = ID.exec(id.toLowerCase()) ?? [];
  if (group === undefined) return { name: undefined };
  return subnet === undefined ? { name: holder, scope: [group] } : { name: subnet, scope: [group, holder] };
}

/** An AgentPool with the name of an inline pool manages that pool, and is no second one. */
function membersOf(cluster: Resource, separate: readonly Resource[]): Member[] {
  const byName = new Map<unknown, Member>();
  for (const resource of [cluster, ...separate]) {
    for (const pool of readPools(resource)) {
      const { block = resource.inputs } = pool;
      byName.set(block.at("agentPoolName").string ?? block.at("name").string ?? block, {
        resource,
        block,
        pool,
      });
    }
  }
  return [...byName.values()];
}
