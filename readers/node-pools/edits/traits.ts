import { withoutApiVersion } from "../../../core/urn";

// What a preview's step hides: what an update sends, and what the cloud then does to the nodes.

export interface Traits {
  /** Set for a cluster. The first of these properties holds its pools, and the others shape one. */
  readonly poolsAt?: readonly string[];
  /** The property that names the resource in the cloud, then those that say where it is. */
  readonly identity: readonly string[];
  /** For a pool of its own, the property that names its cluster. */
  readonly cluster?: string;
  /** The switch with which a cluster runs nodes that are in no pool that shows. */
  readonly ownNodes?: string;
  /** The list of the pools that it then has. One that leaves the list takes its nodes along. */
  readonly ownPools?: string;
  readonly hasDeletionProtection?: boolean;
  /** Set where the cloud refuses to delete a cluster that still has a pool. */
  readonly mustBeEmpty?: boolean;
  /** Below a pool. Left out where state does not show how many nodes run. */
  readonly count?: string;
  /** The output that has the running nodes, if that is not `count`. */
  readonly running?: string;
  /** When an update sends the count: when it differs from state, with any size, or with any change of the pool. */
  readonly sendsCount?: "whenChanged" | "withSizes" | "withPool";
  /** Set where a count that the program leaves out is then sent from state. */
  readonly fillsInCount?: boolean;
  /** Set where the provider takes a count of 0 for none. */
  readonly dropsZero?: boolean;
  /** Set where the cloud itself takes a pool down to a new maximum. Elsewhere an autoscaler may, in its own time. */
  readonly enforcesMaximum?: boolean;
  /** Set where the cloud may take no notice of a count that is sent for a pool that scales. */
  readonly mayIgnoreCount?: boolean;
  /** Set where only creation uses the count of an autoscaled pool. */
  readonly countOnlyCreates?: boolean;
  /** The property that lists the pools, where an update deletes those that state has and it lacks. */
  readonly dropsUnlisted?: string;
  /** The properties of a pool over which the provider deletes it, without waiting for the one that it has ordered. */
  readonly remakes?: readonly string[];
  /** The properties of a cluster whose update recreates the nodes of all its pools. */
  readonly recyclesAll?: readonly string[];
  /** The properties of a pool whose update recreates every node. */
  readonly recycles?: readonly string[];
  /** Set where that takes this property as well. */
  readonly recyclesWith?: string;
  /** The properties of an AKS pool that the provider changes by way of a temporary pool. */
  readonly rotates?: readonly string[];
  /** Picks out what forces a replacement, where the provider names only the property that holds it. */
  readonly forces?: RegExp;
}

const EKS_RECYCLES = ["version", "releaseVersion", "launchTemplate.version"];

/** From "Managing clusters" in GKE's docs. Kubernetes labels, taints and tags change in place. */
const GKE_RECYCLES = [
  "version",
  "nodeVersion",
  "networkConfig.networkPerformanceConfig",
  ...[
    ...["machineType", "diskType", "diskSizeGb", "bootDisk", "imageType", "storagePools", "resourceLabels"],
    ...["gcfsConfig", "gvnic", "kubeletConfig", "linuxNodeConfig", "confidentialNodes"],
  ].map((key) => `nodeConfig.${key}`),
];
const GKE: Omit<Traits, "identity"> = {
  count: "nodeCount",
  sendsCount: "whenChanged",
  recycles: GKE_RECYCLES,
  forces:
    /^nodePools\[\d+\](\.name)?$|\b(maxPodsPerNode|spot|preemptible|serviceAccount|oauthScopes|metadata|localSsdCount|guestAccelerators)\b/,
};

/** azurerm's `cycleNodePoolProperties`, with the two names that version 4 changed. */
const AKS_ROTATES = [
  ...["vmSize", "zones", "maxPods", "osDiskSizeGb", "osDiskType", "kubeletDiskType", "snapshotId"],
  ...["kubeletConfig", "linuxOsConfig", "podSubnetId", "vnetSubnetId", "ultraSsdEnabled", "fipsEnabled"],
  ...["hostEncryptionEnabled", "enableHostEncryption", "nodePublicIpEnabled", "enableNodePublicIp"],
  ...["onlyCriticalAddonsEnabled", "osSku"],
];
const AKS: Omit<Traits, "identity"> = {
  count: "nodeCount",
  recycles: ["orchestratorVersion"],
  rotates: AKS_ROTATES,
};
const AKS_NATIVE: Omit<Traits, "identity"> = {
  count: "count",
  sendsCount: "withPool",
  mayIgnoreCount: true,
  recycles: ["orchestratorVersion"],
};
const DIGITAL_OCEAN = {
  count: "nodeCount",
  running: "actualNodeCount",
  sendsCount: "withPool",
  dropsZero: true,
} as const;
const SCALEWAY: Traits = {
  identity: ["name", "clusterId"],
  cluster: "clusterId",
  count: "size",
  running: "currentSize",
  sendsCount: "whenChanged",
  countOnlyCreates: true,
};

const SCALEWAY_CLUSTER: Traits = { poolsAt: [], identity: ["name", "region"] };
const EKS_CLUSTER: Traits = {
  poolsAt: [],
  identity: ["name"],
  ownNodes: "computeConfig.enabled",
  ownPools: "computeConfig.nodePools",
  hasDeletionProtection: true,
  mustBeEmpty: true,
};

const TRAITS = new Map<string, Traits>(
  Object.entries({
    "aws:eks/cluster:Cluster": EKS_CLUSTER,
    "aws-native:eks:Cluster": EKS_CLUSTER,
    "aws:eks/nodeGroup:NodeGroup": {
      cluster: "clusterName",
      identity: ["nodeGroupName", "clusterName"],
      count: "scalingConfig.desiredSize",
      sendsCount: "withSizes",
      recycles: EKS_RECYCLES,
    },
    "aws-native:eks:Nodegroup": {
      identity: ["nodegroupName", "clusterName"],
      cluster: "clusterName",
      count: "scalingConfig.desiredSize",
      // The provider's patch replaces a whole top-level property (`diffToPatch`), so the count goes with any bound.
      sendsCount: "withSizes",
      recycles: EKS_RECYCLES,
    },
    "aws:autoscaling/group:Group": {
      identity: ["name"],
      count: "desiredCapacity",
      enforcesMaximum: true,
      sendsCount: "whenChanged",
      recycles: ["launchTemplate", "launchConfiguration", "mixedInstancesPolicy"],
      recyclesWith: "instanceRefresh",
    },
    "aws-native:autoscaling:AutoScalingGroup": {
      identity: ["autoScalingGroupName"],
      count: "desiredCapacity",
      enforcesMaximum: true,
      sendsCount: "whenChanged",
    },
    "aws:cloudformation/stack:Stack": { identity: ["name"], dropsUnlisted: "templateBody" },
    // It owns its NodeClaims, so they go with it at once, whatever its disruption budgets say.
    "kubernetes:karpenter.sh:NodePool": {
      identity: ["metadata.name"],
      count: "spec.replicas",
      running: "status.resources.nodes",
      recycles: ["spec.template"],
    },

    "gcp:container/nodePool:NodePool": {
      ...GKE,
      cluster: "cluster",
      identity: ["name", "cluster", "location", "project"],
    },
    "gcp:container/cluster:Cluster": {
      ...GKE,
      poolsAt: ["nodePools", "initialNodeCount", "nodeConfig", "nodeVersion"],
      ownNodes: "enableAutopilot",
      hasDeletionProtection: true,
      identity: ["name", "location", "project"],
    },
    "google-native:container:NodePool": {
      identity: ["name", "clusterId", "location", "project"],
      cluster: "clusterId",
    },
    "google-native:container:Cluster": {
      poolsAt: ["nodePools", "initialNodeCount", "nodeConfig"],
      identity: ["name", "location", "project"],
    },

    "azure:containerservice/kubernetesClusterNodePool:KubernetesClusterNodePool": {
      ...AKS,
      identity: ["name", "kubernetesClusterId"],
      cluster: "kubernetesClusterId",
      sendsCount: "whenChanged",
    },
    "azure:containerservice/kubernetesCluster:KubernetesCluster": {
      ...AKS,
      poolsAt: ["defaultNodePool"],
      identity: ["name", "resourceGroupName"],
      sendsCount: "withPool",
      fillsInCount: true,
      forces: /^defaultNodePool\.(name|gpuInstance)$/,
    },
    "azure-native:containerservice:AgentPool": {
      ...AKS_NATIVE,
      identity: ["agentPoolName", "resourceName", "resourceGroupName"],
      cluster: "resourceName",
    },
    "azure-native:containerservice:ManagedCluster": {
      ...AKS_NATIVE,
      poolsAt: ["agentPoolProfiles"],
      identity: ["resourceName", "resourceGroupName"],
    },

    "digitalocean:index/kubernetesNodePool:KubernetesNodePool": {
      ...DIGITAL_OCEAN,
      identity: ["name", "clusterId"],
      cluster: "clusterId",
      fillsInCount: true,
    },
    "digitalocean:index/kubernetesCluster:KubernetesCluster": {
      ...DIGITAL_OCEAN,
      poolsAt: ["nodePool"],
      identity: ["name", "region"],
      forces: /^nodePool\.size$/,
    },
    "linode:index/lkeNodePool:LkeNodePool": {
      identity: [],
      cluster: "clusterId",
      count: "nodeCount",
      sendsCount: "whenChanged",
    },
    "linode:index/lkeCluster:LkeCluster": {
      poolsAt: ["pools"],
      identity: ["label", "region"],
      count: "count",
      sendsCount: "withPool",
      fillsInCount: true,
      dropsUnlisted: "pools",
      remakes: ["type", "diskEncryption"],
      recyclesAll: ["k8sVersion"],
    },
    "scaleway:kubernetes/pool:Pool": SCALEWAY,
    "scaleway:index/kubernetesNodePool:KubernetesNodePool": SCALEWAY,
    "scaleway:kubernetes/cluster:Cluster": SCALEWAY_CLUSTER,
    "scaleway:index/kubernetesCluster:KubernetesCluster": SCALEWAY_CLUSTER,
  } satisfies Record<string, Traits>),
);

/** For a type that the table lacks, only what its step says is known. */
export function traitsOf(type: string): Traits {
  return TRAITS.get(withoutApiVersion(type)) ?? { identity: [] };
}
