import { knownText, type Target } from "../../core/links";
import type { StackChecks } from "./obstacles";

const CLUSTER: Target = {
  types: ["linode:index/lkeCluster:LkeCluster"],
  nameOf: (cluster) => ({ name: knownText(cluster, "id") }),
};

/** A cluster takes every pool for one of its own `pools`, unless the pool has one of its `externalPoolTags`. */
export const linodeChecks: StackChecks = {
  types: [],
  *find(links) {
    for (const pool of links.ofType(["linode:index/lkeNodePool:LkeNodePool"])) {
      const cluster = links.follow(pool, pool.inputs.at("clusterId"), CLUSTER);
      if (cluster === undefined || cluster.inputs.at("pools").isIgnored) continue;
      const [external, own] = [cluster.inputs.at("externalPoolTags"), pool.inputs.at("tags")];
      const isReadable = [external, own].every(
        (list) => ![list, ...list.items].some(({ isUnknown }) => isUnknown),
      );
      const isExternal = own.items.some((tag) => external.items.some(({ string }) => string === tag.string));
      if (isReadable && !isExternal)
        yield { id: "poolNotExternal", data: { cluster: cluster.name }, on: pool };
    }
  },
};
