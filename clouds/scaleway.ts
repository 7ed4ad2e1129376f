import { safe } from "../core/fix";
import type { Resource } from "../core/resource";
import { defineCheck, doubt, PLAUSIBLE } from "./check";
import type { Cloud, Kind } from "./cloud";
import { exemptIf, REFRESH_ONE, setMaximum } from "./fixes";
import { textsAt } from "./machines";
import { type NodePool, outsideBounds, type Traits } from "./pool";
import { defaultSize, isPositive, type Size, sizeAt, sizeUnless } from "./size";
import { describe } from "./wording";

const SCALEWAY: Traits = {
  cloud: "Scaleway",
  lowest: { max: 1 },
  unsetMinimum: 1,
  ...outsideBounds("doubtedOnCreate"),
  count: "size",
  running: "currentSize",
  sendsCount: "whenChanged",
  countOnlyCreates: true,
};

const cannotGrow = defineCheck({
  id: "cannotGrow",
  policy: PLAUSIBLE,
  summary: "Autoscaling without a maximum",
  *find(_, pools) {
    for (const { max } of pools) if (isPositive(max) && max.followsCloud) yield doubt({ max });
  },
  message: ({ max }) => [
    `autoscaling is on, but ${describe(max)}, so a new pool cannot grow.`,
    setMaximum(max.path, `more than ${max.value}`),
  ],
});

const minimumZeroReplaced = defineCheck({
  id: "minimumZeroReplaced",
  policy: PLAUSIBLE,
  summary: "`minSize: 0`, which becomes 1 when a pool is created with nodes",
  *find(_, pools) {
    for (const { min, desired } of pools) if (min?.value === 0 && isPositive(desired)) yield doubt({});
  },
  message: () => [
    "minSize is 0, but the provider sends 1 when it creates a pool whose size is above 0.",
    safe(
      "resendMinimum",
      "Once the pool exists, send the 0 with a refreshed update of it alone.",
      REFRESH_ONE,
    ),
    exemptIf("that is done"),
  ],
});

const POOL: Kind = {
  read: readPool,
  machines: (block) => ({
    instanceTypes: textsAt(block.at("nodeType")),
    isSpot: false,
    version: block.at("version").string,
  }),
  checks: [cannotGrow, minimumZeroReplaced],
  identity: ["name", "clusterId"],
  cluster: "clusterId",
};
/** A cluster has no pool among its inputs, but takes its pools with it. */
const CLUSTER: Kind = { poolsAt: [], identity: ["name", "region"] };

export const scaleway: Cloud = {
  name: SCALEWAY.cloud,
  terraform: {
    twins: {
      scaleway_k8s_cluster: "scaleway:kubernetes/cluster:Cluster",
      scaleway_k8s_pool: "scaleway:kubernetes/pool:Pool",
    },
    packages: /scaleway/,
    counts: ["size"],
    switches: ["autoscaling"],
  },
  kinds: {
    "scaleway:kubernetes/pool:Pool": POOL,
    "scaleway:index/kubernetesNodePool:KubernetesNodePool": POOL,
    "scaleway:kubernetes/cluster:Cluster": CLUSTER,
    "scaleway:index/kubernetesCluster:KubernetesCluster": CLUSTER,
  },
};

/** `size` is required, and with autoscaling only creation uses it, so it never fights the autoscaler. */
function readPool({ inputs }: Resource): NodePool[] {
  const { flag: autoscaling, isIgnored: ignoresAutoscaling } = inputs.at("autoscaling");
  const desired = sizeAt(inputs.at("size"));
  const pool = { key: "", traits: SCALEWAY, autoscaling, ignoresAutoscaling, desired };
  if (!autoscaling) return [pool];

  const maxSize = inputs.at("maxSize");
  const fromSize: Size = {
    ...defaultSize(maxSize, desired?.value, "the default on create, taken from size"),
    isSecret: desired?.isSecret === true,
    followsCloud: true,
  };
  return [{ ...pool, min: sizeAt(inputs.at("minSize")), max: sizeUnless(0, maxSize) ?? fromSize }];
}
