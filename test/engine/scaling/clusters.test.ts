import { bounds, PLACE, scaling } from "../../support/resources";
import { type Case, tryScaling } from "./journey";

const GKE = "gcp:container/cluster:Cluster";
const GKE_POOL = "gcp:container/nodePool:NodePool";
const AKS = "azure-native:containerservice:ManagedCluster";
const AKS_POOL = "azure-native:containerservice:AgentPool";
const EKS = "aws:eks/cluster:Cluster";
const MANAGED = "aws:eks/nodeGroup:NodeGroup";

const HOST = { ...PLACE, initialNodeCount: 1, removeDefaultNodePool: true };
const TAINTED = { taints: [{ key: "gpu", value: "true", effect: "NO_SCHEDULE" }] };
const gkePool = (inputs) => ({ ...PLACE, cluster: "@cluster", ...inputs });
const scaled = (maxCount) => ({ enableAutoScaling: true, minCount: 1, maxCount });

const GOOGLE: Case[] = [
  {
    title: "a Compute Engine group's size beside its autoscaler",
    resources: (isFixed) => ({
      group: [
        "gcp:compute/instanceGroupManager:InstanceGroupManager",
        { zone: PLACE.location, targetSize: isFixed ? undefined : 2 },
      ],
      scaler: [
        "gcp:compute/autoscaler:Autoscaler",
        { target: "@group", autoscalingPolicy: { minReplicas: 2, maxReplicas: 8 } },
      ],
    }),
    finding: ["can-scale", "group", "targetSize is 2, but the autoscaler"],
    fixes: ["leaveCountOut"],
    changes: ["update group"],
  },
  {
    title: "a Compute Engine autoscaler's swapped bounds",
    resources: (isFixed) => ({
      scaler: [
        "gcp:compute/autoscaler:Autoscaler",
        { autoscalingPolicy: { minReplicas: 9, maxReplicas: isFixed ? 9 : 8 } },
      ],
    }),
    finding: ["size-range", "scaler", "autoscalingPolicy.minReplicas is 9"],
    fixes: ["raiseMaximum"],
    changes: ["update scaler"],
  },
  {
    title: "a pool on an Autopilot cluster",
    resources: (isFixed, name) => ({
      cluster: [GKE, { ...PLACE, name, enableAutopilot: true }],
      pool: !isFixed && [GKE_POOL, gkePool({ cluster: name, nodeCount: 1 })],
    }),
    finding: ["settings-compatible", "pool", "The cluster"],
    fixes: ["removeAutopilotPools"],
    changes: ["delete pool"],
  },
  {
    title: "a GKE upgrade that may neither add a node nor take one away",
    resources: (isFixed) => ({
      pool: [
        GKE_POOL,
        gkePool({
          cluster: "host",
          nodeCount: 1,
          upgradeSettings: { strategy: "SURGE", maxSurge: isFixed ? 1 : 0, maxUnavailable: 0 },
        }),
      ],
    }),
    finding: ["settings-compatible", "pool", "upgradeSettings"],
    fixes: ["setNumber"],
    changes: ["update pool"],
  },
  {
    title: "a GKE pod range that is too small",
    resources: (isFixed) => ({
      subnetwork: [
        "gcp:compute/subnetwork:Subnetwork",
        { secondaryIpRanges: [{ rangeName: "pods", ipCidrRange: "10.4.0.0/21" }] },
      ],
      cluster: [
        GKE,
        { ...HOST, subnetwork: "@subnetwork", ipAllocationPolicy: { clusterSecondaryRangeName: "pods" } },
      ],
      pool: [GKE_POOL, gkePool(bounds(0, isFixed ? 8 : 9))],
    }),
    finding: [
      "can-scale",
      "pool",
      "autoscaling.maxNodeCount is 9, but there are addresses for only 8 nodes.",
    ],
    fixes: ["setMaximum"],
    changes: ["update pool"],
  },
  {
    title: "a GKE cluster's limit below a pool's maximum",
    resources: (isFixed) => ({
      cluster: [
        GKE,
        {
          ...HOST,
          clusterAutoscaling: {
            enabled: true,
            resourceLimits: [
              { resourceType: "cpu", maximum: isFixed ? 96 : 95 },
              { resourceType: "memory", maximum: 384 },
            ],
          },
        },
      ],
      pool: [GKE_POOL, gkePool({ ...bounds(0, 6), nodeConfig: { machineType: "n2-standard-16" } })],
    }),
    finding: ["can-scale", "pool", "autoscaling.maxNodeCount is 6. At 16 CPUs a node, that is 96 CPUs."],
    fixes: ["setNumber"],
    changes: ["update cluster"],
  },
];

const AZURE: Case[] = [
  {
    title: "an AKS subnet that is too small",
    resources: (isFixed) => ({
      subnet: ["azure-native:network:Subnet", { addressPrefix: "10.0.0.0/24" }],
      cluster: [
        AKS,
        {
          networkProfile: { networkPlugin: "azure" },
          agentPoolProfiles: [{ name: "a", count: 2, vnetSubnetID: "@subnet" }],
        },
      ],
      pool: [AKS_POOL, { resourceName: "@cluster", vnetSubnetID: "@subnet", ...scaled(isFixed ? 5 : 6) }],
    }),
    finding: ["can-scale", "pool", "maxCount is 6, but there are addresses for only 5 nodes."],
    fixes: ["setMaximum"],
    changes: ["update pool"],
  },
  {
    title: "autoscaling on an availability set",
    resources: (_isFixed, _name, stage) => ({
      cluster: [
        AKS,
        {
          agentPoolProfiles: [
            {
              name: "a",
              type: stage === "new" ? "VirtualMachineScaleSets" : "AvailabilitySet",
              ...(stage === "running" ? { enableAutoScaling: false, count: 2 } : scaled(5)),
            },
          ],
        },
      ],
    }),
    finding: ["settings-compatible", "cluster", "agentPoolProfiles[0].enableAutoScaling is true and"],
    fixes: ["setIfNew", "turnAutoscalingOff"],
    changes: ["update cluster"],
  },
  {
    title: "an autoscaled AKS pool beside auto-provisioning",
    resources: (isFixed) => ({
      cluster: [AKS, { nodeProvisioningProfile: { mode: "Auto" } }],
      pool: [
        AKS_POOL,
        { resourceName: "@cluster", ...(isFixed ? { enableAutoScaling: false, count: 2 } : scaled(5)) },
      ],
    }),
    finding: ["can-scale", "pool", "enableAutoScaling is true, but"],
    fixes: ["turnAutoscalingOff"],
    changes: ["update pool"],
  },
  {
    title: "unavailable nodes in an AKS System pool",
    resources: (isFixed) => ({
      pool: [
        AKS_POOL,
        {
          mode: "System",
          count: 3,
          upgradeSettings: isFixed ? { maxSurge: "1" } : { maxSurge: "0", maxUnavailable: "1" },
        },
      ],
    }),
    finding: ["size-plausible", "pool", "upgradeSettings.maxUnavailable is above 0"],
    fixes: ["surgeInstead"],
    changes: ["update pool"],
  },
];

/** The pools are tainted, so that they are no place for the system pods of the cases below. */
const karpenter = (
  title,
  policy,
  start,
  each,
  specOf: (isFixed: boolean) => { requirements?: object[]; [key: string]: unknown },
): Case => ({
  title,
  resources(isFixed) {
    const { requirements, ...rest } = specOf(isFixed);
    const spec = {
      ...rest,
      template: { spec: { requirements, taints: [{ key: "batch", effect: "NoSchedule" }] } },
    };
    return { pool: ["kubernetes:karpenter.sh/v1:NodePool", { spec }] };
  },
  finding: [policy, "pool", start],
  fixes: [each],
  changes: ["update pool"],
});
const capacityType = (...values) => ({
  requirements: [{ key: "karpenter.sh/capacity-type", operator: "In", values }],
});

const KARPENTER = [
  karpenter(
    "a requirement without a value",
    "settings-compatible",
    "The API server refuses spec.template",
    "correctRequirement",
    (isFixed) => (isFixed ? capacityType("spot") : capacityType()),
  ),
  karpenter(
    "a misspelt capacity type",
    "size-plausible",
    "No node can meet",
    "correctRequirement",
    (isFixed) => capacityType(isFixed ? "spot" : "SPOT"),
  ),
  karpenter(
    "requirements that contradict each other",
    "size-plausible",
    "spec.template",
    "correctRequirement",
    (isFixed) => ({
      requirements: ["spot", isFixed ? "spot" : "on-demand"].flatMap(
        (each) => capacityType(each).requirements,
      ),
    }),
  ),
  karpenter(
    "a budget without a duration",
    "settings-compatible",
    "spec.disruption.budgets[0].schedule is set",
    "completeBudget",
    (isFixed) => ({
      disruption: { budgets: [{ nodes: "0", schedule: "0 9 * * *", duration: isFixed ? "8h" : undefined }] },
    }),
  ),
  karpenter(
    "a weight of 0",
    "size-range",
    "The API server refuses this NodePool's spec.weight.",
    "setNumber",
    (isFixed) => ({ weight: isFixed ? 1 : 0 }),
  ),
  karpenter(
    "a weight beside replicas",
    "settings-compatible",
    "spec.replicas is set",
    "removeBesideReplicas",
    (isFixed) => ({
      replicas: 3,
      weight: isFixed ? undefined : 1,
    }),
  ),
  karpenter(
    "memory without a unit",
    "size-plausible",
    "spec.limits.memory is 1,000 bytes",
    "setNumber",
    (isFixed) => ({
      limits: { memory: isFixed ? "1000Gi" : 1000 },
    }),
  ),
];

const SYSTEM_PODS: Case[] = [
  {
    title: "a GKE cluster whose only pool is tainted",
    resources: (isFixed) => ({
      cluster: [GKE, HOST],
      pool: [GKE_POOL, gkePool({ nodeCount: 1, nodeConfig: TAINTED })],
      system: isFixed && [GKE_POOL, gkePool({ nodeCount: 1 })],
    }),
    finding: ["can-scale", "cluster", "The cluster's only pool has a taint"],
    fixes: ["addUntaintedPool"],
    changes: ["create system"],
  },
  {
    title: "an EKS cluster whose only group is tainted",
    resources: (isFixed) => ({
      cluster: [EKS, { version: "1.33" }],
      group: [MANAGED, { clusterName: "@cluster", ...scaling(1, 1, 5), ...TAINTED }],
      system: isFixed && [MANAGED, { clusterName: "@cluster", ...scaling(1, 1, 1) }],
    }),
    finding: ["can-scale", "cluster", "The cluster's only pool has a taint"],
    fixes: ["addUntaintedPool"],
    changes: ["create system"],
  },
  {
    title: "an empty group beside CoreDNS",
    resources: (isFixed) => ({
      cluster: [EKS, { version: "1.33" }],
      group: [MANAGED, { clusterName: "@cluster", ...scaling(0, isFixed ? 1 : 0, 5) }],
      dns: ["aws:eks/addon:Addon", { clusterName: "@cluster", addonName: "coredns" }],
    }),
    finding: ["can-scale", "dns", "Every node group of the cluster starts empty"],
    fixes: ["startOneGroup"],
    changes: ["update group"],
  },
];

const LINODE: Case = {
  title: "a Linode pool that its cluster would delete",
  resources: (isFixed) => ({
    cluster: [
      "linode:index/lkeCluster:LkeCluster",
      { pools: [{ count: 1 }], ...(isFixed && { externalPoolTags: ["own"] }) },
    ],
    pool: [
      "linode:index/lkeNodePool:LkeNodePool",
      { clusterId: "@cluster", nodeCount: 2, ...(isFixed && { tags: ["own"] }) },
    ],
  }),
  finding: ["can-scale", "pool", "The pool has none of the externalPoolTags"],
  fixes: ["tagAsExternal"],
  changes: ["update cluster", "update pool"],
};

tryScaling("what keeps a cluster's pools from scaling", [
  ...GOOGLE,
  ...AZURE,
  ...KARPENTER,
  ...SYSTEM_PODS,
  LINODE,
]);
