import type { Field } from "../core/field";
import type { Resource } from "../core/resource";
import { describeNoMaximum } from "./advice";
import { defineCheck, doubt, PLAUSIBLE } from "./check";
import type { Cloud } from "./cloud";
import { type Machines, textsAt } from "./machines";
import { type NodePool, outsideBounds, sizesAt, type Traits } from "./pool";
import { sizeAt, sizeUnless } from "./size";

const CLUSTER = "digitalocean:index/kubernetesCluster:KubernetesCluster";
const POOL = "digitalocean:index/kubernetesNodePool:KubernetesNodePool";

const INLINE: Traits = {
  cloud: "DigitalOcean",
  ...outsideBounds("replaced"),
  pinnedCount: "resizes",
  count: "nodeCount",
  running: "actualNodeCount",
  sendsCount: "withPool",
  dropsZero: true,
};
/** A read stores the count of a pool of its own, and the provider does not take it out again. */
const SEPARATE: Traits = { ...INLINE, fillsInCount: true };

const noMaximum = defineCheck({
  id: "noMaximum",
  policy: PLAUSIBLE,
  summary: "Autoscaling without a maximum",
  *find({ inputs }, pools) {
    for (const { block = inputs } of pools) {
      const [toggle, max] = [block.at("autoScale"), block.at("maxNodes")];
      if (toggle.flag && max.isAbsent)
        yield doubt({
          switchPath: toggle.path,
          path: max.path,
          cloud: INLINE.cloud,
          isRefusedOnUpdate: false,
        });
    }
  },
  message: describeNoMaximum,
});

const machines = (block: Field, { inputs }: Resource): Machines => ({
  instanceTypes: textsAt(block.at("size")),
  isSpot: false,
  version: inputs.at("version").string,
});

export const digitalOcean: Cloud = {
  name: INLINE.cloud,
  kinds: {
    [CLUSTER]: {
      read: ({ inputs }) => [readPool(inputs.at("nodePool"), INLINE)],
      machines,
      checks: [noMaximum],
      poolsAt: ["nodePool"],
      identity: ["name", "region"],
      forces: /^nodePool\.size$/,
    },
    [POOL]: {
      read: ({ inputs }) => [readPool(inputs, SEPARATE)],
      machines,
      checks: [noMaximum],
      identity: ["name", "clusterId"],
      cluster: "clusterId",
    },
  },
  terraform: {
    twins: { digitalocean_kubernetes_cluster: CLUSTER, digitalocean_kubernetes_node_pool: POOL },
    packages: /digitalocean/,
    computed: ["node_count"],
    counts: ["node_count"],
    switches: ["auto_scale"],
  },
};

function readPool(block: Field, traits: Traits): NodePool {
  const { flag: autoscaling, isIgnored: ignoresAutoscaling } = block.at("autoScale");
  const bounds = autoscaling ? sizesAt(block, "minNodes", undefined, "maxNodes") : {};
  const count = block.at("nodeCount");
  const desired = autoscaling === false ? sizeAt(count) : sizeUnless(0, count);
  return { key: "", traits, block, autoscaling, ignoresAutoscaling, ...bounds, desired, pinned: desired };
}
