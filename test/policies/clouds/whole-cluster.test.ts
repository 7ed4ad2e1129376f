import { UNKNOWN } from "../../../testing";
import { canScale } from "../../support/findings";
import {
  autoScalingGroup,
  bounds,
  capacity,
  gkeCluster,
  gkePool,
  gkePoolNamed,
  nodeGroup,
  scaling,
} from "../../support/resources";
import { dependsOn, eksCluster, karpenterPool, named } from "../../support/scaling";
import { finds, passes } from "../../support/table";

const hostCluster = (inputs = {}) =>
  gkeCluster({ initialNodeCount: 1, removeDefaultNodePool: true, ...inputs }, { name: "cluster" });

describe("the limits of GKE's auto-provisioning", () => {
  const limited = (cpu, memory, enabled = true) =>
    hostCluster({
      clusterAutoscaling: {
        enabled,
        resourceLimits: [
          { resourceType: "cpu", maximum: cpu },
          { resourceType: "memory", maximum: memory },
        ],
      },
    });
  const six = (machineType) => gkePool({ ...bounds(0, 6), nodeConfig: { machineType } });
  const limit = (index, value) => `clusterAutoscaling.resourceLimits[${index}].maximum = ${value}`;
  const data = {
    pool: "GKE",
    role: "max",
    size: "autoscaling.maxNodeCount = 6",
    zones: 1,
    cluster: "cluster",
    others: 0,
  };

  finds(
    "one CPU too few",
    [limited(95, 384), six("n2-standard-16")],
    canScale("clusterLimitTooLow", { ...data, limit: limit(0, 95), unit: "CPUs", perNode: 16 }).says(
      'autoscaling.maxNodeCount is 6. At 16 CPUs a node, that is 96 CPUs. But in the cluster "cluster", clusterAutoscaling.resourceLimits[0].maximum is 95. Set the limit to at least 96. Or if it is meant as a cap, exempt the resource. That limit counts every pool, so this one stops short of its maximum.',
    ),
  );
  finds(
    "too little memory, beside a pool that does not scale",
    [
      limited(99, 100),
      six("n2-custom-4-16384"),
      gkePoolNamed("fixed", { nodeCount: 2, nodeConfig: { machineType: "e2-highmem-2" } }),
    ],
    canScale("clusterLimitTooLow", {
      ...data,
      limit: limit(1, 100),
      unit: "GB",
      perNode: 16,
      others: 32,
    }).says(
      'autoscaling.maxNodeCount is 6. At 16 GB a node, that is 96 GB, and the other pools run at least 32. But in the cluster "cluster", clusterAutoscaling.resourceLimits[1].maximum is 100. Set the limit to at least 128. Or if it is meant as a cap, exempt the resource. That limit counts every pool, so this one stops short of its maximum.',
    ),
  );
  passes("just enough", [limited(96, 384), six("n2-standard-16")]);
  passes("limits that are off", [limited(8, 8, false), six("n2-standard-16")]);
  passes("unknown limits", [limited(UNKNOWN, UNKNOWN), six("n2-standard-16")]);
  passes("a machine whose name does not give its size", [limited(1, 1), six("a2-highgpu-8g")]);
});

describe("a node for system pods", () => {
  const taint = (key = "gpu", effect = "NO_SCHEDULE") => ({ taints: [{ key, value: "true", effect }] });
  const cluster = eksCluster({ name: "shop" });
  const group = (inputs, more = {}) =>
    nodeGroup({ clusterName: "shop", ...scaling(0, 1, 5), ...inputs }, more);
  const addOn = (inputs = {}, more = {}) =>
    named("aws:eks/addon:Addon", "dns")({ clusterName: "shop", addonName: "coredns", ...inputs }, more);
  const empty = group(scaling(0, 0, 5));

  describe("on EKS", () => {
    finds(
      "one tainted group",
      [cluster, group(taint())],
      canScale("everyPoolTainted", { pools: 1 }, "cluster").says(
        "The cluster's only pool has a taint that keeps pods off, so system pods such as DNS have no node to run on. Add a small pool without taints, which changes none of the others. Or if they tolerate it, or another stack has nodes for this cluster, exempt the resource.",
      ),
    );
    finds(
      "empty groups beside CoreDNS",
      [cluster, empty, addOn()],
      canScale("noNodeForDns", { groups: 1 }, "dns").says(
        "Every node group of the cluster starts empty, so CoreDNS has no node to run on, and nor has an autoscaler. The update waits for this add-on, and then fails. Give one group, or a new one, a desired size of at least 1. Or if another stack has nodes for this cluster, exempt the resource.",
      ),
    );
    finds(
      "no group beside CoreDNS, with the name unknown",
      [eksCluster({ version: "1.33" }), addOn({ clusterName: UNKNOWN }, dependsOn("clusterName", "cluster"))],
      canScale("noNodeForDns", { groups: 0 }, "dns").says(
        "The cluster has no node group, so CoreDNS has no node to run on, and nor has an autoscaler. The update waits for this add-on, and then fails. Give one group, or a new one, a desired size of at least 1. Or if another stack has nodes for this cluster, exempt the resource.",
      ),
    );
    passes("an empty group alone", [cluster, empty]);
    passes("another add-on", [cluster, empty, addOn({ addonName: "vpc-cni" })]);
    passes("an add-on that has come up", [cluster, empty, addOn({}, { outputs: { arn: "arn:addon" } })]);
    passes("a group that state shows with nodes", [
      cluster,
      { ...empty, outputs: scaling(0, 3, 5) },
      addOn(),
    ]);
    passes("an add-on with tolerations", [
      cluster,
      group(taint()),
      addOn({ configurationValues: '{"tolerations":[]}' }),
    ]);
    passes("a cluster that is not in the stack", [group({ ...scaling(0, 0, 5), ...taint() }), addOn()]);
    passes("a group that may name a cluster whose name is not known", [
      eksCluster({ version: "1.33" }),
      group({}),
      addOn({ clusterName: UNKNOWN }, dependsOn("clusterName", "cluster")),
    ]);
    for (const [key, effect] of [
      ["CriticalAddonsOnly"],
      ["node.cilium.io/agent-not-ready"],
      ["gpu", "PREFER_NO_SCHEDULE"],
    ])
      passes(`the taint ${key}:${effect ?? "NO_SCHEDULE"}`, [cluster, group(taint(key, effect))]);

    const stuck = [group({ ...scaling(0, 0, 5), ...taint() }), addOn()];
    for (const [title, other] of Object.entries({
      "an untainted group with nodes": group({}, { name: "other" }),
      "a group of an unknown cluster": group({ clusterName: UNKNOWN }, { name: "other" }),
      "a group that was left out": nodeGroup({}, { name: "other" }),
      "a self-managed group": autoScalingGroup(capacity(1, 1, 1), { name: "other" }),
      "a template that is unknown": named(
        "aws:cloudformation/stack:Stack",
        "other",
      )({ templateBody: UNKNOWN }),
      Fargate: named("aws:eks/fargateProfile:FargateProfile", "other")({ clusterName: "shop" }),
      Karpenter: karpenterPool({ weight: 1 }, { name: "other" }),
    }))
      passes(`either beside ${title}`, [cluster, ...stuck, other]);
    passes("either where Auto Mode may be on", [
      eksCluster({ name: "shop", computeConfig: UNKNOWN }),
      ...stuck,
    ]);
    passes("either with hybrid nodes", [
      eksCluster({ name: "shop", remoteNetworkConfig: UNKNOWN }),
      ...stuck,
    ]);
  });

  describe("on GKE", () => {
    const tainted = (name) => gkePoolNamed(name, { nodeCount: 1, nodeConfig: taint() });
    finds(
      "tainted pools",
      [hostCluster(), tainted("a"), tainted("b")],
      canScale("everyPoolTainted", { pools: 2 }, "cluster").says(
        "Each of the cluster's 2 pools has a taint that keeps pods off, so system pods such as DNS have no node to run on. Add a small pool without taints, which changes none of the others. Or if they tolerate it, or another stack has nodes for this cluster, exempt the resource.",
      ),
    );
    passes("a default pool that stays", [hostCluster({ removeDefaultNodePool: false }), tainted("a")]);
    passes("an untainted pool", [hostCluster(), tainted("a"), gkePool({ nodeCount: 1 })]);
    passes("a pool of an unknown cluster", [
      hostCluster(),
      tainted("a"),
      gkePool({ cluster: UNKNOWN, nodeCount: 1 }),
    ]);
    passes("auto-provisioning", [
      hostCluster({ clusterAutoscaling: { enabled: true, resourceLimits: UNKNOWN } }),
      tainted("a"),
    ]);
    passes("no pool at all", hostCluster());
  });
});
