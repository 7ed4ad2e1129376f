import { fieldAt } from "../../core/differences";
import type { Field } from "../../core/field";
import { either, losesNodes, safe, setting } from "../../core/fix";
import type { Resource } from "../../core/resource";
import { listOf, quote } from "../../core/text";
import { COMPATIBLE, defineCheck, doubt, EDIT_SAFE, fault, type Fault, PLAUSIBLE } from "../check";
import type { Kind, Kinds } from "../cloud";
import { type Dropped, type Edit, isRemoval } from "../edit";
import { describeProtection } from "../edit-parts";
import { ignoreIfExists, setIfNew, undoEdit } from "../fixes";
import { minorSkipped } from "../versions";
import { listPaths } from "../wording";
import { EKS_VERSIONS } from "./eks-versions";
import { EKS_CLUSTER } from "./links";

// An EKS cluster. In Auto Mode it supplies nodes itself.

const SWITCH = "computeConfig.enabled";
const BUILT_IN_POOLS = "computeConfig.nodePools";

const autoModePartlyOn = defineCheck({
  id: "autoModePartlyOn",
  policy: COMPATIBLE,
  summary: "Auto Mode on for only some of compute, load balancing and storage",
  *find(cluster) {
    const parts = [
      autoModeSwitch(cluster),
      cluster.inputs.at("kubernetesNetworkConfig", "elasticLoadBalancing", "enabled"),
      cluster.inputs.at("storageConfig", "blockStorage", "enabled"),
    ];
    const pathsAt = (value: boolean): string[] =>
      parts.filter(({ flag }) => flag === value).map(({ path }) => path);
    const [on, off] = [pathsAt(true), pathsAt(false)];
    if (on.length > 0 && off.length > 0) yield fault({ on, off }, ...parts);
  },
  message: ({ on, off }) => [
    `Auto Mode is on in ${listOf(on)}, but not in ${listOf(off)}. EKS takes all three parts or none, so this fails on create or replace.`,
    safe(
      "completeAutoMode",
      `Set ${listOf(off)} to true as well. Turning Auto Mode off instead removes the nodes that it runs.`,
      { set: off.map((path) => ({ path, value: true })) },
    ),
  ],
});

const nodeRoleWithoutPools = defineCheck({
  id: "nodeRoleWithoutPools",
  policy: COMPATIBLE,
  summary: "Auto Mode with a node role and no built-in pool",
  find: (cluster) => onlyOne("role", cluster),
  message: () => [
    "computeConfig has a nodeRoleArn and no nodePools. EKS takes both or neither.",
    either(
      safe(
        "listBuiltInPool",
        `List "general-purpose" or "system" in ${BUILT_IN_POOLS}.`,
        setting(BUILT_IN_POOLS, ["general-purpose"]),
      ),
      losesNodes(
        "removeNodeRole",
        "Remove the role, if NodePools of your own supply the nodes. Some providers replace a cluster that loses its role, so read the preview.",
      ),
    ),
  ],
});

const builtInPoolsWithoutRole = defineCheck({
  id: "builtInPoolsWithoutRole",
  policy: COMPATIBLE,
  summary: "Auto Mode with a built-in pool and no node role",
  find: (cluster) => onlyOne("pools", cluster),
  message: () => [
    "computeConfig has nodePools and no nodeRoleArn. EKS takes both or neither.",
    safe(
      "setNodeRole",
      "Set computeConfig.nodeRoleArn. If the cluster has had a role, give the same one: another replaces the cluster.",
    ),
  ],
});

const autoModeBootstrapsAddons = defineCheck({
  id: "autoModeBootstrapsAddons",
  policy: PLAUSIBLE,
  summary: "Auto Mode without `bootstrapSelfManagedAddons: false`",
  *find(cluster) {
    const { isAbsent, isIgnored, flag, path } = cluster.inputs.at("bootstrapSelfManagedAddons");
    // Only the `aws` provider is known to send true for a value that is left out.
    const isOn = isAbsent ? cluster.type.startsWith("aws:") : flag;
    if (autoModeSwitch(cluster).flag && isOn && !isIgnored) yield doubt({ path });
  },
  message: ({ path }) => [
    `Auto Mode is on and ${path} is not false, which EKS refuses on create. A cluster that turned Auto Mode on later keeps its old value.`,
    ignoreIfExists("cluster", path),
    setIfNew("cluster", path, "false"),
  ],
});

const deletionProtected = defineCheck({
  id: "deletionProtected",
  policy: EDIT_SAFE,
  summary: "A delete or a replacement of a cluster under `deletionProtection`",
  // The provider leaves the refusal to EKS, which goes by its present setting.
  *findInEdit({ resource: { change }, plan }) {
    if (isRemoval(plan) && (change.live ?? change.stored)?.inputs.at("deletionProtection").flag)
      yield fault({ what: "cluster", path: "deletionProtection", needed: "false" });
  },
  message: describeProtection,
});

const clusterNotEmpty = defineCheck({
  id: "clusterNotEmpty",
  policy: EDIT_SAFE,
  summary: "A delete or a replacement of a cluster that keeps a node group",
  findInEdit: ({ staying }) =>
    staying.length > 0 ? [fault({ pools: staying.map(({ name }) => name) })] : [],
  message: ({ pools }) => [
    `The update will fail: it has to delete the cluster, which EKS refuses while it still has ${listPaths(pools.map(quote))}.`,
    undoEdit,
    losesNodes(
      "removePoolsToo",
      "If you mean it, take those groups out of the program too, without retainOnDelete, and pass --accept with the cluster's name.",
    ),
  ],
});

const CLUSTER: Kind = {
  checks: [
    autoModePartlyOn,
    nodeRoleWithoutPools,
    builtInPoolsWithoutRole,
    autoModeBootstrapsAddons,
    deletionProtected,
    clusterNotEmpty,
    minorSkipped(EKS_VERSIONS),
  ],
  poolsAt: [],
  identity: ["name"],
  ownNodes: SWITCH,
  drops,
};

export const eksClusters: Kinds = Object.fromEntries(EKS_CLUSTER.types.map((type) => [type, CLUSTER]));

export function autoModeSwitch({ inputs }: Resource): Field {
  return fieldAt(inputs, SWITCH);
}

function* onlyOne(given: "role" | "pools", cluster: Resource): Iterable<Fault> {
  const [role, pools] = [
    cluster.inputs.at("computeConfig", "nodeRoleArn"),
    fieldAt(cluster.inputs, BUILT_IN_POOLS),
  ];
  if (autoModeSwitch(cluster).flag !== true || pools.isUnknown) return;
  // An ARN that is unknown is that of a role which is yet to be created.
  const has = { role: role.isUnknown || Boolean(role.string), pools: pools.items.length > 0 };
  if (has[given] && has.role !== has.pools) yield fault({}, role, pools);
}

/** A built-in pool that leaves the list takes its nodes along. */
function drops({ resource, plan: { edits } }: Edit): Dropped[] {
  const [toggle, list] = [SWITCH, BUILT_IN_POOLS].map((path) => edits.find((edit) => edit.path === path));
  if (toggle?.before.flag && autoModeSwitch(resource).flag === false)
    return [{ path: SWITCH, cause: "switch" }];
  const kept = list?.after.items.map(({ string }) => string) ?? [];
  const losesOne = !list?.after.isUnknown && list?.before.items.some(({ string }) => !kept.includes(string));
  return losesOne ? [{ path: BUILT_IN_POOLS, cause: "switch" }] : [];
}
