import type { Resource } from "../../core/resource";
import { type Cloud, type Kind, outsideBounds } from "./cloud";
import { doubt, type Doubts, type Fault } from "./faults";
import type { Limits, NodePool } from "./node-pool";
import { defaultSize, isPositive, type Size, sizeAt, sizeUnless } from "./size";

const SCALEWAY: Limits = {
  cloud: "Scaleway",
  lowest: { max: 1 },
  unsetMinimum: 1,
  ...outsideBounds("doubtedOnCreate"),
};
const POOL: Kind = { read: readPool, doubts: [boundsFromSize] };

export const scaleway: Cloud = {
  "scaleway:kubernetes/pool:Pool": POOL,
  "scaleway:index/kubernetesNodePool:KubernetesNodePool": POOL,
  // A cluster has no pool among its inputs, but takes its pools with it.
  "scaleway:kubernetes/cluster:Cluster": {},
  "scaleway:index/kubernetesCluster:KubernetesCluster": {},
};

/** `size` is required, and with autoscaling only creation uses it, so it never fights the autoscaler. */
function readPool({ inputs }: Resource): NodePool[] {
  const { flag: autoscaling, isIgnored: ignoresAutoscaling } = inputs.at("autoscaling");
  const desired = sizeAt(inputs.at("size"));
  const pool = { key: "", limits: SCALEWAY, autoscaling, ignoresAutoscaling, desired };
  if (!autoscaling) return [pool];

  const maxSize = inputs.at("maxSize");
  const fromSize: Size = {
    ...defaultSize(maxSize, desired?.value, "the default on create, taken from size"),
    isSecret: desired?.isSecret === true,
    followsCloud: true,
  };
  return [{ ...pool, min: sizeAt(inputs.at("minSize")), max: sizeUnless(0, maxSize) ?? fromSize }];
}

function* boundsFromSize(_: Resource, pools: readonly NodePool[]): Iterable<Fault<Doubts>> {
  for (const { min, desired, max } of pools) {
    if (isPositive(max) && max.followsCloud) yield doubt("cannotGrow", { max });
    if (min?.value === 0 && isPositive(desired)) yield doubt("minimumZeroReplaced", {});
  }
}
