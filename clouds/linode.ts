import type { Field } from "../core/field";
import { either, safe } from "../core/fix";
import { knownText, type Target } from "../core/links";
import type { Resource } from "../core/resource";
import { quote } from "../core/text";
import { CAN_SCALE, COMPATIBLE, defineCheck, doubt, fault, faultOn, PLAUSIBLE } from "./check";
import type { Cloud } from "./cloud";
import type { Dropped, Edit } from "./edit";
import { editsOf, unlistedPools } from "./edit-parts";
import { exemptIf, setCount } from "./fixes";
import { type Machines, textsAt } from "./machines";
import { type NodePool, outsideBounds, sizesAt, type Traits } from "./pool";
import { isKnown, sizeAt } from "./size";
import { describe } from "./wording";

const POOL = "linode:index/lkeNodePool:LkeNodePool";
const CLUSTER = "linode:index/lkeCluster:LkeCluster";
const BY_ID: Target = { types: [CLUSTER], nameOf: (cluster) => ({ name: knownText(cluster, "id") }) };

const LINODE: Traits = { cloud: "Linode", ...outsideBounds("doubted"), pinnedCount: "resizesAfterRefresh" };
const SEPARATE = { ...LINODE, count: "nodeCount", sendsCount: "whenChanged" } as const;
const INLINE = { ...LINODE, count: "count", sendsCount: "withPool", fillsInCount: true } as const;

const noCountOrAutoscaler = defineCheck({
  id: "noCountOrAutoscaler",
  policy: COMPATIBLE,
  summary: "A pool with neither a count nor an autoscaler",
  *find({ inputs }, pools) {
    for (const { block = inputs, traits } of pools) {
      const [count, autoscaler] = [block.at(traits.count ?? ""), block.at("autoscaler")];
      if (block.isObject && autoscaler.isAbsent && count.isAbsent)
        yield fault({ countPath: count.path, autoscalerPath: autoscaler.path }, count);
    }
  },
  message: ({ countPath, autoscalerPath }) => [
    `Neither ${countPath} nor ${autoscalerPath} is set, and Linode needs one of them.`,
    setCount(countPath, "at least 1"),
  ],
});

const emptyPool = defineCheck({
  id: "emptyPool",
  policy: PLAUSIBLE,
  summary: "A count of 0, which only LKE Enterprise accepts",
  // A pool of its own does not say which tier its cluster has.
  *find({ inputs }, pools) {
    const tier = inputs.at("tier");
    if (tier.string === "enterprise" || tier.isUnknown) return;
    for (const { desired: count } of pools) if (isKnown(count) && count.value === 0) yield doubt({ count });
  },
  message: ({ count }) => [
    `${describe(count)}, which only LKE Enterprise accepts.`,
    either(exemptIf("the cluster has that tier"), setCount(count.path, "at least 1")),
  ],
});

const poolNotExternal = defineCheck({
  id: "poolNotExternal",
  policy: CAN_SCALE,
  summary:
    "A pool of its own that has none of its cluster's `externalPoolTags`, so that the cluster deletes it",
  *findInStack({ links }) {
    for (const pool of links.ofType([POOL])) {
      const cluster = links.follow(pool, pool.inputs.at("clusterId"), BY_ID);
      if (cluster === undefined || cluster.inputs.at("pools").isIgnored) continue;
      const [external, own] = [cluster.inputs.at("externalPoolTags"), pool.inputs.at("tags")];
      const isReadable = [external, own].every(
        (list) => ![list, ...list.items].some(({ isUnknown }) => isUnknown),
      );
      const isExternal = own.items.some((tag) => external.items.some(({ string }) => string === tag.string));
      if (isReadable && !isExternal) yield faultOn(pool, { cluster: cluster.name });
    }
  },
  message: ({ cluster }) => [
    `The pool has none of the externalPoolTags of the cluster ${quote(cluster)}, so a later update of the cluster deletes it.`,
    safe(
      "tagAsExternal",
      "Give the pool a tag, and list that tag in the cluster's externalPoolTags. Neither changes a node.",
    ),
  ],
});

const machines = (block: Field, { inputs }: Resource): Machines => ({
  instanceTypes: textsAt(block.at("type")),
  isSpot: false,
  version: inputs.at("k8sVersion").string,
});

export const linode: Cloud = {
  name: LINODE.cloud,
  terraform: {
    twins: { linode_lke_cluster: CLUSTER, linode_lke_node_pool: POOL },
    packages: /linode/,
    lists: { linode_lke_cluster: ["pool", "taint", "nodes"], linode_lke_node_pool: ["taint", "nodes"] },
    computed: ["count", "node_count"],
    counts: ["count", "node_count"],
    switches: ["autoscaler"],
  },
  kinds: {
    [CLUSTER]: {
      // Inline pools have no names, and state may hold them in another order.
      read: ({ inputs }) => inputs.at("pools").items.map((block) => readPool(block, INLINE, undefined)),
      machines,
      checks: [noCountOrAutoscaler, emptyPool],
      poolsAt: ["pools"],
      identity: ["label", "region"],
      drops,
      rolls: ({ resource, plan }) => [
        {
          paths: editsOf(["k8sVersion"], resource.inputs, plan).map(({ path }) => path),
          nodes: undefined,
          isWholeCluster: true,
        },
      ],
    },
    [POOL]: {
      read: ({ inputs }) => [readPool(inputs, SEPARATE, "")],
      machines,
      checks: [noCountOrAutoscaler, emptyPool],
      cluster: "clusterId",
    },
  },
  stackChecks: [poolNotExternal],
};

function readPool(block: Field, traits: Traits & { count: string }, key: string | undefined): NodePool {
  const [autoscaler, count] = [block.at("autoscaler"), sizeAt(block.at(traits.count))];
  return {
    key,
    traits,
    block,
    autoscaling: autoscaler.isAbsent || autoscaler.isObject ? autoscaler.isObject : undefined,
    ignoresAutoscaling: autoscaler.isIgnored,
    ...sizesAt(autoscaler, "min", undefined, "max"),
    desired: count,
    pinned: count,
  };
}

/** Over a new type or encryption, the provider deletes a pool without waiting for the one that it has ordered. */
function* drops(edit: Edit): Iterable<Dropped> {
  yield* unlistedPools(edit, edit.resource.inputs.at("pools"), ({ block }) => block.path);
  for (const { declared, stored, live: pool = stored } of edit.history.pools) {
    const remade = editsOf(["type", "diskEncryption"], declared.block, edit.plan).find(
      ({ after }) => after.string,
    );
    if (remade !== undefined && pool !== undefined) yield { path: remade.path, cause: "remade", pool };
  }
}
