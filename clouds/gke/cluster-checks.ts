import { ifNew, ifRunning, ignoring, safe, type Wording } from "../../core/fix";
import type { Resource } from "../../core/resource";
import { quote } from "../../core/text";
import { CAN_SCALE, COMPATIBLE, defineCheck, doubt, fault, faultAcross, faultOn, PLAUSIBLE } from "../check";
import { ignoreIfExists, setIfNew } from "../fixes";
import { isPositive, type KnownSize, sizeAt, sizeUnless } from "../size";
import { describeAllTainted, repelsSystemPods } from "../taints";
import { describe } from "../wording";
import {
  autopilotOf,
  autoProvisioningOf,
  clusterOf,
  hasDefaultPool,
  isNative,
  placeOf,
  provisioningSwitchOf,
} from "./cluster";
import { hasStrayPools, standardClusters } from "./members";
import { hasWrittenPools, REFUSED_TOGETHER } from "./written";

// What GKE refuses of a cluster and its pools together.

const removeClusterCount = ifNew(safe("removeClusterCount", "If it is new, remove initialNodeCount."));

const offAutopilot = (pools: string): Wording => [
  safe(
    "stayOffAutopilot",
    "If the cluster exists without Autopilot, leave Autopilot off: turning it on replaces the cluster.",
  ),
  safe("removeAutopilotPools", `Otherwise remove ${pools}.`),
];

/** For `once`: the URNs of the pools that were reported as they came. */
const foundOnAutopilot = (): Set<string> => new Set();

export const poolOnAutopilot = defineCheck({
  id: "poolOnAutopilot",
  policy: COMPATIBLE,
  summary: "A pool on an Autopilot cluster of the same stack",
  *find(pool, _, context) {
    const cluster = clusterOf(pool, context);
    if (cluster === undefined || autopilotOf(cluster).flag !== true) return;
    context.once(foundOnAutopilot).add(pool.urn);
    yield fault({ cluster: placeOf(pool).address.cluster ?? "" });
  },
  // The pool may have come before its cluster, or name it by an id that is not known yet.
  *findAcross(pool, _, context) {
    const cluster = context.once(foundOnAutopilot).has(pool.urn) ? undefined : clusterOf(pool, context);
    if (cluster !== undefined && autopilotOf(cluster).flag === true)
      yield faultAcross(
        { cluster: placeOf(cluster).address.cluster ?? cluster.name },
        [pool, pool.inputs.at("cluster")],
        [cluster, autopilotOf(cluster)],
      );
  },
  message: ({ cluster }) => [
    `The cluster ${quote(cluster)} is an Autopilot cluster, which takes no node pools.`,
    offAutopilot("the pool"),
  ],
});

const inlinePoolsOnAutopilot = defineCheck({
  id: "inlinePoolsOnAutopilot",
  policy: COMPATIBLE,
  summary: "`nodePools` on an Autopilot cluster",
  *find(cluster) {
    if (hasWrittenPools(cluster) && autopilotOf(cluster).flag === true && !isNative(cluster))
      yield fault({ path: autopilotOf(cluster).path }, cluster.inputs.at("nodePools"));
  },
  message: ({ path }) => [`${path} is set, and Autopilot takes no node pools.`, offAutopilot("nodePools")],
});

const clusterCountBesidePools = defineCheck({
  id: "clusterCountBesidePools",
  policy: COMPATIBLE,
  summary: "A cluster's own `initialNodeCount` beside `nodePools`",
  *find(cluster) {
    const initial = countBesidePools(cluster);
    if (initial?.isIgnored === false) yield fault({ initial }, cluster.inputs.at("nodePools"));
  },
  message: ({ initial }) => [
    `${describe(initial)}, and the cluster has nodePools. GKE ${REFUSED_TOGETHER}`,
    ifRunning(
      safe(
        "keepClusterCount",
        'If the cluster exists, add "initialNodeCount" to ignoreChanges: changing or removing that count replaces the cluster.',
        ignoring(initial.path),
      ),
    ),
    removeClusterCount,
  ],
});

/** Ignoring the count is the fix for a cluster that exists, and only its outputs show that it does. */
export const ignoredCountBesidePools = defineCheck({
  id: "ignoredCountBesidePools",
  policy: CAN_SCALE,
  summary: "A new cluster's own `initialNodeCount` beside `nodePools`, although it is under `ignoreChanges`",
  *findInStack({ once }) {
    for (const cluster of once(standardClusters).keys()) {
      const initial = countBesidePools(cluster);
      const exists = ["endpoint", "selfLink"].some(
        (key) => cluster.outputs?.at(key).isEncrypted || Boolean(cluster.outputs?.at(key).string),
      );
      if (initial?.isIgnored && !exists) yield faultOn(cluster, { initial });
    }
  },
  message: ({ initial }) => [
    `${initial.path} is ${initial.value}, and the cluster has nodePools. ignoreChanges does not apply to a create, and GKE refuses both together.`,
    removeClusterCount,
  ],
});

const nodeConfigBesidePools = defineCheck({
  id: "nodeConfigBesidePools",
  policy: COMPATIBLE,
  summary: "A cluster's own `nodeConfig` beside `nodePools`",
  *find(cluster) {
    if (!hasWrittenPools(cluster)) return;
    const nodeConfig = cluster.inputs.at("nodeConfig");
    // The provider fills an empty block with its defaults.
    if (isNative(cluster) ? nodeConfig.keys.length > 0 : nodeConfig.isObject)
      yield fault({}, nodeConfig, cluster.inputs.at("nodePools"));
  },
  message: () => [
    `The cluster has both nodeConfig and nodePools. GKE ${REFUSED_TOGETHER}`,
    safe("removeClusterNodeConfig", "Remove the cluster's nodeConfig: each pool has its own."),
  ],
});

const clusterWithoutNodes = defineCheck({
  id: "clusterWithoutNodes",
  policy: PLAUSIBLE,
  summary: "A Standard cluster with no pool and no initial count",
  *find(cluster) {
    const count = cluster.inputs.at("initialNodeCount");
    if (hasDefaultPool(cluster) && !count.isIgnored && sizeUnless(0, count) === undefined)
      yield doubt({ path: count.path });
  },
  message: ({ path }) => [
    "The cluster has no nodePools and no initialNodeCount above 0, which GKE may refuse on create, even with removeDefaultNodePool.",
    ignoreIfExists("cluster", path),
    setIfNew("cluster", path, "1"),
  ],
});

/** Recent clusters can take their limits from compute classes instead, so this only warns. */
const provisioningWithoutLimits = defineCheck({
  id: "provisioningWithoutLimits",
  policy: PLAUSIBLE,
  summary: "Auto-provisioning without limits for cpu and memory",
  *find(cluster) {
    const { block, toggle } = autoProvisioningOf(cluster) ?? {};
    if (toggle === undefined || block?.at("defaultComputeClassEnabled").flag !== false) return;
    const limits = block.at("resourceLimits");
    const types = limits.items.map((limit) => limit.at("resourceType").string);
    if (limits.isUnknown || types.includes(undefined) || (types.includes("cpu") && types.includes("memory")))
      return;
    yield doubt({ switchPath: toggle.path, path: limits.path });
  },
  message: ({ switchPath, path }) => [
    `${switchPath} is true, and GKE's auto-provisioning needs limits for both cpu and memory.`,
    safe(
      "setClusterLimits",
      `Give ${path} a maximum for cpu and one for memory. They count every pool, so leave room for those that run now.`,
    ),
  ],
});

export const everyPoolTainted = defineCheck({
  id: "everyPoolTainted",
  policy: CAN_SCALE,
  summary: "Every pool of a cluster has a taint that keeps system pods off",
  *findInStack(stack) {
    if (hasStrayPools(stack)) return;
    for (const [cluster, members] of stack.once(standardClusters)) {
      const kept = members.filter(({ pool }) => !pool.isRemoved);
      const hasOtherNodes =
        provisioningSwitchOf(cluster).flag !== false ||
        ["nodePools", "removeDefaultNodePool"].some((key) => cluster.inputs.at(key).isUnknown);
      if (
        !hasOtherNodes &&
        kept.length > 0 &&
        kept.every(({ nodeConfig }) => repelsSystemPods(nodeConfig.at("taints")))
      )
        yield faultOn(cluster, { pools: kept.length });
    }
  },
  message: describeAllTainted,
});

export const CLUSTER_CHECKS = [
  inlinePoolsOnAutopilot,
  clusterCountBesidePools,
  nodeConfigBesidePools,
  clusterWithoutNodes,
  provisioningWithoutLimits,
];

function countBesidePools(cluster: Resource): KnownSize | undefined {
  const initial = sizeAt(cluster.inputs.at("initialNodeCount"));
  return isPositive(initial) && hasWrittenPools(cluster) ? initial : undefined;
}
