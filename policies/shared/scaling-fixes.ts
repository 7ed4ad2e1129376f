import type { Fixes } from "../../core/fix";

const counts = {
  writeEksDefault: (path: string) => `To keep the group as it is, write ${path}: 2.`,
  refreshLaterEdits: () =>
    "Even under ignoreChanges, the provider sends that size whenever a bound changes, so apply such a change with pulumi up --refresh --target GROUP_URN.",
} satisfies Fixes;

const autoscaler = {
  nestChartValues: () =>
    "Write values: { autoDiscovery: { clusterName } }, or list autoscalingGroups. The autoscaler then starts, and can also remove idle nodes.",
  completeNamedGroup: () => "Give it a name, a minimum of 0 or more, and a maximum that is not below that.",
  tagGroup: (tags: string) => `Give the group ${tags}. A tag replaces no node.`,
  tagThroughResource: () =>
    "Put each on the Auto Scaling group with an aws.autoscaling.Tag, which changes no node.",
  markManagedGroup: () => "Add each to the group's labels or taints, which its running nodes get too.",
  discoverOwnCluster: () =>
    "Give the autoscaler the cluster's name output. It then takes the groups, and can also remove idle nodes.",
} satisfies Fixes;

const addresses = {
  widenRangeIfNew: (prefix: string) => `If the cluster is new, make the range a ${prefix} or larger.`,
} satisfies Fixes;

const aks = {
  removeSpotSurge: (paths: string) =>
    `Remove ${paths}, and keep any drain timeout: removing that can replace a pool that exists.`,
  surgeInstead: (path: string, surgePath: string) => `Remove ${path}, and keep ${surgePath} above 0.`,
  turnAutoscalingOff: (path: string) =>
    `Set ${path} to false, and give the pool a count in place of its bounds. A pool that has grown past that count shrinks.`,
} satisfies Fixes;

const autoMode = {
  completeAutoMode: (paths: string) =>
    `Set ${paths} to true as well. Turning Auto Mode off instead removes the nodes that it runs.`,
  listBuiltInPool: () => 'List "general-purpose" or "system" in computeConfig.nodePools.',
  removeNodeRole: () =>
    "Remove the role, if NodePools of your own supply the nodes. Some providers replace a cluster that loses its role, so read the preview.",
  setNodeRole: () =>
    "Set computeConfig.nodeRoleArn. If the cluster has had a role, give the same one: another replaces the cluster.",
} satisfies Fixes;

const karpenter = {
  correctRequirement: () =>
    "Correct the requirement. Karpenter replaces any running node that does not meet the new one.",
  completeBudget: (path: string) => `Set ${path} too. The budget then holds only at those times.`,
  removeBesideReplicas: (paths: string) =>
    `Remove ${paths}. A NodePool that exists can neither gain nor lose spec.replicas.`,
} satisfies Fixes;

const systemPods = {
  addUntaintedPool: () => "Add a small pool without taints, which changes none of the others.",
  tagAsExternal: () =>
    "Give the pool a tag, and list that tag in the cluster's externalPoolTags. Neither changes a node.",
  startOneGroup: () => "Give one group, or a new one, a desired size of at least 1.",
} satisfies Fixes;

export const fix = {
  ...counts,
  ...autoscaler,
  ...addresses,
  ...aks,
  ...autoMode,
  ...karpenter,
  ...systemPods,
};
