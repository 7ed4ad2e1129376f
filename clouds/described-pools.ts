import type { ReaderContext } from "../core/reader";
import type { Resource } from "../core/resource";
import { isCluster, kindOf } from "./all";
import type { Machines } from "./machines";
import type { NodePool } from "./pool";
import { nodePools } from "./pools";

/** The pools of nodes that a resource declares, as the rules of an organisation get them. */
export function describedPools(resource: Resource, context: ReaderContext): readonly (NodePool & Machines)[] {
  return context.read(nodePools, resource).map((pool) => ({
    ...pool,
    instanceTypes: [],
    ...kindOf(resource.type).machines?.(pool.block ?? resource.inputs, resource, context),
    clusterName: clusterNameOf(resource),
  }));
}

/** An id is a name, or a path that ends in one. */
function clusterNameOf({ type, inputs }: Resource): string | undefined {
  const { cluster, identity = [] } = kindOf(type);
  const property = isCluster(type) ? identity[0] : cluster;
  const { string, number } = inputs.at(property ?? "");
  return string?.split("/").at(-1) ?? number?.toString();
}
