import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import fc from "fast-check";
import { relatedTypes } from "../../clouds/all";
import { type TestResource, UNKNOWN } from "../../testing";
import { replacing } from "../support/replacing";
import { bounds, capacity, gkeCluster, PLACE, scaling } from "../support/resources";
import { CHART, deploymentOf, DISCOVERY, MEMBER, tagList, TEMPLATE } from "../support/scaling";
import { findingsOf, ofType } from "../support/table";

const SEED = 20261226;
const RUNS = Number(process.env.FUZZ_RUNS ?? 150);

const stackOf = (...entries: [types: string, inputs: Record<string, unknown>][]): TestResource[] =>
  entries.flatMap(([types, inputs]) => types.split(" ").map((type) => ({ type, name: type, inputs })));

const userData = btoa("kubelet --node-labels=tier=batch");
const values = {
  autoDiscovery: { clusterName: "shop" },
  autoscalingGroups: [{ name: "web", minSize: 0, maxSize: 9 }],
};
const autoMode = {
  computeConfig: { enabled: true, nodePools: ["system"], nodeRoleArn: "arn:role" },
  kubernetesNetworkConfig: { elasticLoadBalancing: { enabled: true } },
  storageConfig: { blockStorage: { enabled: true } },
  bootstrapSelfManagedAddons: false,
};
const aksPool = {
  enableAutoScaling: true,
  minCount: 1,
  maxCount: 3,
  maxPods: 30,
  upgradeSettings: { maxSurge: "10%" },
};
const vnetSubnetID =
  "/subscriptions/0/resourceGroups/rg/providers/Microsoft.Network/virtualNetworks/net/subnets/nodes";

/** Stacks without a fault, each at the edge of one, whose resources are all joined. */
const SOUND = [
  stackOf(
    [
      "aws:autoscaling/group:Group",
      {
        name: "web",
        ...capacity(0, undefined, 9),
        launchTemplate: { name: "nodes" },
        ...tagList({ ...MEMBER, ...DISCOVERY }),
      },
    ],
    [
      "aws:autoscaling/tag:Tag",
      { autoscalingGroupName: "web", tag: { key: `${TEMPLATE}label/tier`, value: "batch" } },
    ],
    ["aws:ec2/launchTemplate:LaunchTemplate", { name: "nodes", userData }],
    [
      "aws-native:ec2:LaunchTemplate",
      { launchTemplateName: "spot", launchTemplateData: { instanceType: "m7i.large" } },
    ],
    ["aws:ec2/launchConfiguration:LaunchConfiguration", { name: "old", userDataBase64: userData }],
    ["aws:autoscaling/policy:Policy", { autoscalingGroupName: "web", enabled: true }],
    ["aws-native:autoscaling:ScalingPolicy", { autoScalingGroupName: "web" }],
    [
      "aws:ecs/capacityProvider:CapacityProvider aws-native:ecs:CapacityProvider",
      { autoScalingGroupProvider: { autoScalingGroupArn: "web", managedScaling: { status: "ENABLED" } } },
    ],
    ["kubernetes:helm.sh/v3:Release kubernetes:helm.sh/v4:Chart", { ...CHART, values }],
    [
      "kubernetes:apps/v1:Deployment",
      deploymentOf({ command: ["cluster-autoscaler", "--cloud-provider=aws"], args: ["--nodes=0:9:web"] }),
    ],
  ),
  stackOf(
    ["aws:eks/cluster:Cluster", { name: "shop" }],
    ["aws-native:eks:Cluster", { name: "auto", ...autoMode }],
    [
      "aws:eks/nodeGroup:NodeGroup",
      {
        clusterName: "shop",
        ...scaling(0, 1, 9),
        taints: [{ key: "CriticalAddonsOnly", effect: "NO_SCHEDULE" }],
      },
    ],
    [
      "aws:eks/addon:Addon aws-native:eks:Addon",
      { clusterName: "shop", addonName: "coredns", configurationValues: "{}" },
    ],
    ["aws:eks/fargateProfile:FargateProfile aws-native:eks:FargateProfile", { clusterName: "auto" }],
  ),
  stackOf([
    "kubernetes:karpenter.sh/v1:NodePool",
    {
      spec: {
        weight: 1,
        limits: { cpu: 16, memory: "64Gi" },
        disruption: { budgets: [{ nodes: "0", schedule: "@daily", duration: "8h" }] },
        template: {
          spec: {
            requirements: [
              { key: "karpenter.k8s.aws/instance-cpu", operator: "In", values: ["16", "32"], minValues: 2 },
              { key: "karpenter.k8s.aws/instance-cpu", operator: "Gt", values: ["8"] },
              { key: "karpenter.sh/capacity-type", operator: "In", values: ["spot"] },
            ],
          },
        },
      },
    },
  ]),
  stackOf(
    [
      "gcp:compute/subnetwork:Subnetwork",
      {
        name: "nodes",
        ipCidrRange: "10.0.0.0/28",
        secondaryIpRanges: [{ rangeName: "pods", ipCidrRange: "10.4.0.0/22" }],
      },
    ],
    [
      "gcp:container/cluster:Cluster",
      {
        ...PLACE,
        name: "shop",
        initialNodeCount: 1,
        subnetwork: "nodes",
        ipAllocationPolicy: { clusterSecondaryRangeName: "pods" },
        clusterAutoscaling: {
          enabled: true,
          resourceLimits: [
            { resourceType: "cpu", maximum: 32 },
            { resourceType: "memory", maximum: 128 },
          ],
        },
      },
    ],
    [
      "gcp:container/nodePool:NodePool",
      {
        ...PLACE,
        cluster: "shop",
        ...bounds(0, 8),
        maxPodsPerNode: 64,
        nodeConfig: { machineType: "n2-standard-4" },
      },
    ],
    ["gcp:compute/instanceGroupManager:InstanceGroupManager", { name: "edge", targetSize: 2 }],
    ["gcp:compute/regionInstanceGroupManager:RegionInstanceGroupManager", { name: "wide", targetSize: 2 }],
    [
      "gcp:compute/autoscaler:Autoscaler",
      { target: "edge", autoscalingPolicy: { minReplicas: 1, maxReplicas: 8, mode: "OFF" } },
    ],
  ),
  stackOf(
    ["azure:network/subnet:Subnet", { name: "nodes", addressPrefixes: ["10.0.0.0/28"] }],
    ["azure-native:network:Subnet", { subnetName: "spare", addressPrefix: "10.0.1.0/24" }],
    [
      "azure-native:containerservice:ManagedCluster",
      {
        resourceName: "shop",
        networkProfile: { networkPlugin: "azure", networkPluginMode: "overlay", podCidr: "10.244.0.0/21" },
        agentPoolProfiles: [{ name: "a", vnetSubnetID, ...aksPool }],
      },
    ],
    ["azure-native:containerservice:AgentPool", { resourceName: "shop", ...aksPool }],
  ),
];

/** One of those stacks, with a value at one property of one resource. */
const changed = (value: fc.Arbitrary<unknown>) =>
  fc
    .tuple(fc.constantFrom(...SOUND), fc.nat(), fc.nat(), value)
    .map(([stack, which, pick, replacement]) =>
      stack.map((each, index) =>
        index === which % stack.length
          ? { ...each, inputs: replacing(each.inputs, pick, replacement) }
          : each,
      ),
    );

describe("properties of the rules on scaling", () => {
  it("start from sound stacks that have every related type", async () => {
    for (const stack of SOUND) assert.deepEqual(await findingsOf(stack), []);
    assert.deepEqual(
      relatedTypes.filter((type) => !SOUND.flat().some((each) => each.type === type)),
      [],
    );
  });

  it("word any value at any property", () => {
    const odd = fc.oneof(
      fc.jsonValue({ maxDepth: 2 }),
      fc.integer({ min: -2, max: 999 }),
      fc.constant("[secret]"),
    );
    const property = fc.asyncProperty(
      changed(
        fc.oneof(
          odd,
          odd.map((value) => pulumi.secret(value)),
        ),
      ),
      async (stack) => {
        const findings = await findingsOf(stack);
        assert.deepEqual(
          findings.filter(({ message }) => /can't run|undefined|NaN|Infinity|\[object/.test(message)),
          [],
        );
      },
    );
    return fc.assert(property, { seed: SEED, numRuns: RUNS });
  });

  it("find nothing in a sound stack when a value becomes unknown", () => {
    const property = fc.asyncProperty(changed(fc.constant(UNKNOWN)), async (stack) =>
      assert.deepEqual(await findingsOf(stack), []),
    );
    return fc.assert(property, { seed: SEED, numRuns: RUNS });
  });

  const aks = (prefix, [max, other], maxSurge, maxPods) => [
    ofType("azure-native:network:Subnet")({ subnetName: "nodes", addressPrefix: `10.0.0.0/${prefix}` }),
    ofType("azure-native:containerservice:ManagedCluster")({
      networkProfile: { networkPlugin: "azure" },
      agentPoolProfiles: [
        { ...aksPool, name: "a", vnetSubnetID, maxCount: max, maxPods, upgradeSettings: { maxSurge } },
        { name: "b", count: other, maxPods: 10 },
      ],
    }),
  ];
  const gke = (prefix, [max, zones], _surge, maxPodsPerNode) =>
    gkeCluster({
      ipAllocationPolicy: { clusterIpv4CidrBlock: `/${prefix}` },
      nodePools: [{ ...bounds(0, max), maxPodsPerNode, nodeLocations: [..."abc".slice(0, zones)] }],
    });
  for (const [cloud, stack] of Object.entries({ AKS: aks, GKE: gke })) {
    it(`give the largest maximum and the smallest range that fit, on ${cloud}`, () => {
      const property = fc.asyncProperty(
        fc.integer({ min: 18, max: 23 }),
        fc.integer({ min: 5, max: 400 }),
        fc.integer({ min: 1, max: 3 }),
        fc.constantFrom(undefined, "3", "33%", "100%"),
        fc.integer({ min: 10, max: 110 }),
        async (prefix, max, other, surge, pods) => {
          const shortage = async (prefix, max) =>
            (await findingsOf(stack(prefix, [max, other], surge, pods)))[0]?.data;
          const found = await shortage(prefix, max);
          fc.pre(found !== undefined && found.fits > 0);
          const tries = [
            [prefix, found.fits],
            [prefix, found.fits + 1],
            [found.neededPrefix, max],
            [found.neededPrefix + 1, max],
          ];
          const isShort = [];
          for (const [prefix, max] of tries) isShort.push((await shortage(prefix, max)) !== undefined);
          assert.deepEqual(isShort, [false, true, false, true]);
        },
      );
      return fc.assert(property, { seed: SEED, numRuns: RUNS / 10 });
    });
  }
});
