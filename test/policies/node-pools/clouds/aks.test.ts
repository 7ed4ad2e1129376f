import { UNKNOWN } from "../../../../testing";
import { autoscaler, compatible, drift, plausible, range } from "../../../support/findings";
import { aksPool } from "../../../support/resources";
import { finds, ofType, passes } from "../../../support/table";

const defaultPool = (defaultNodePool, more = {}) =>
  ofType("azure:containerservice/kubernetesCluster:KubernetesCluster")({ defaultNodePool }, more);
const nativePool = ofType("azure-native:containerservice:AgentPool");
const nativeCluster = (agentPoolProfiles, more = {}) =>
  ofType("azure-native:containerservice/v20240102preview:ManagedCluster")({ agentPoolProfiles }, more);
const on = (minCount?, maxCount?, nodeCount?) => ({
  autoScalingEnabled: true,
  minCount,
  maxCount,
  nodeCount,
});

describe("AKS", () => {
  describe("default pools", () => {
    passes("autoscaling without a count", defaultPool(on(1, 3)));
    passes("autoscaling with a count of 0", defaultPool(on(1, 3, 0)));
    passes("a cluster without one", defaultPool(undefined));
    finds(
      "no nodes",
      defaultPool({ nodeCount: 0 }),
      range("defaultNodePool.nodeCount is 0. An AKS System pool needs at least 1."),
    );
    finds(
      "bounds of 0",
      defaultPool(on(0, 0)),
      range("defaultNodePool.minCount is 0. An AKS System pool needs at least 1."),
      range("defaultNodePool.maxCount is 0. An AKS System pool needs at least 1."),
    );
    finds(
      "a pinned count",
      defaultPool(on(1, 3, 3)),
      autoscaler(
        'defaultNodePool.nodeCount is 3 while autoscaling is on. Once refreshed state shows another count, the provider refuses every update of the cluster. Add "defaultNodePool.nodeCount" to ignoreChanges.',
      ),
    );
    finds(
      "a count below the minimum",
      defaultPool(on(2, 3, 1)),
      range(
        "defaultNodePool.nodeCount is 1, but defaultNodePool.minCount is 2. AKS refuses a size below the minimum on create or replace. Raise the size, or lower the minimum.",
      ),
      autoscaler(
        'defaultNodePool.nodeCount is 1 while autoscaling is on. Once refreshed state shows another count, the provider refuses every update of the cluster. Add "defaultNodePool.nodeCount" to ignoreChanges.',
      ),
    );
    finds(
      "an ignored one as a doubt",
      defaultPool(on(2, 3, 1), { ignoreChanges: ["defaultNodePool.nodeCount"] }),
      plausible(
        "defaultNodePool.nodeCount is 1 (under ignoreChanges, so taken from state once the resource exists), but defaultNodePool.minCount is 2. An existing pool tolerates this, but it fails on create or replace.",
      ),
    );
    finds(
      "missing bounds",
      defaultPool(on()),
      compatible(
        "defaultNodePool.autoScalingEnabled is true, and the provider then needs both bounds. Set defaultNodePool.minCount and defaultNodePool.maxCount.",
      ),
    );
    finds(
      "bounds without the switch",
      defaultPool({ nodeCount: 1, minCount: 1 }),
      compatible(
        "defaultNodePool.minCount is 1, but autoscaling is off, and AKS then refuses bounds. Remove them, or turn autoscaling on.",
      ),
    );
  });

  describe("the switch", () => {
    finds(
      "in its earlier spelling",
      aksPool({ enableAutoScaling: true, minCount: 3, maxCount: 2 }),
      range(
        "minCount is 3, but maxCount is 2. AKS refuses a minimum above the maximum. Raise the maximum, or lower the minimum.",
      ),
    );
    passes("in both, if either is on", aksPool({ enableAutoScaling: false, ...on(1, 2) }));
    passes("as text", aksPool({ autoScalingEnabled: "true", minCount: 1, maxCount: 2 }));
    finds(
      "off as text",
      aksPool({ autoScalingEnabled: "false", minCount: 1, maxCount: 2 }),
      compatible(
        "minCount is 1 and maxCount is 2, but autoscaling is off, and AKS then refuses bounds. Remove them, or turn autoscaling on.",
      ),
    );
    passes("when it is unknown", aksPool({ autoScalingEnabled: UNKNOWN, minCount: 3, maxCount: 2 }));
    finds(
      "ignored, as a doubt",
      aksPool({ maxCount: 2 }, { ignoreChanges: ["autoScalingEnabled"] }),
      plausible(
        "maxCount is 2, but autoscaling is off, and AKS then refuses bounds. Remove them, or turn autoscaling on. A value under ignoreChanges stays as state has it until the entry is lifted.",
      ),
    );
  });

  describe("extra pools", () => {
    const noMaximum = plausible(
      "autoScalingEnabled is true without a maxCount above 0, which the provider refuses on update. Set maxCount.",
    );
    passes("a parked pool", aksPool({ nodeCount: 0, minCount: 0, maxCount: 0 }));
    passes("a missing minimum", aksPool(on(undefined, 3)));
    finds("a missing maximum", aksPool(on(0)), noMaximum);
    finds("a maximum of 0", aksPool(on(0, 0, 1), { ignoreChanges: ["nodeCount"] }), noMaximum);
    finds(
      "a minimum above a missing maximum",
      aksPool(on(1)),
      range(
        "minCount is 1, but maxCount is 0 (the provider's default). AKS refuses a minimum above the maximum. Raise the maximum, or lower the minimum.",
      ),
    );
    finds(
      "a minimum above a maximum of 0",
      aksPool(on(1, 0)),
      range(
        "minCount is 1, but maxCount is 0. AKS refuses a minimum above the maximum. Raise the maximum, or lower the minimum.",
      ),
    );
    finds(
      "a count above the maximum",
      aksPool(on(1, 3, 4)),
      range(
        "nodeCount is 4, but maxCount is 3. AKS refuses a size above the maximum on create or replace. Raise the maximum, or lower the size.",
      ),
      autoscaler(
        'nodeCount is 4 while autoscaling is on. An update can resize the pool back to that count. Add "nodeCount" to ignoreChanges.',
      ),
    );
    finds(
      "an empty System pool",
      aksPool({ mode: "System", nodeCount: 0 }),
      range("nodeCount is 0. An AKS System pool needs at least 1."),
    );
    passes("a Spot pool, which is a User pool by default", aksPool({ priority: "Spot", osType: "Windows" }));
    finds(
      "a System pool on Spot and Windows",
      aksPool({ mode: "System", priority: "Spot", osType: "Windows" }),
      compatible(
        'mode is System and priority is Spot. AKS allows Spot nodes in User pools only. Set the mode to "User".',
      ),
      compatible(
        'mode is System and osType is Windows. AKS allows Windows nodes in User pools only. Set the mode to "User".',
      ),
    );
  });

  describe("in azure-native", () => {
    const system = { name: "system", mode: "System", count: 1 };
    passes("a parked User pool", nativePool({ mode: "User", count: 0 }));
    finds(
      "a System pool that may empty",
      nativePool({ mode: "System", enableAutoScaling: true, minCount: 0, maxCount: 3 }),
      range("minCount is 0. An AKS System pool needs at least 1."),
    );
    finds(
      "a System pool on Spot",
      nativePool({ ...system, scaleSetPriority: "spot" }),
      compatible(
        'mode is System and scaleSetPriority is Spot. AKS allows Spot nodes in User pools only. Set the mode to "User".',
      ),
    );
    finds(
      "bounds without the switch",
      nativePool({ count: 1, maxCount: 3 }),
      compatible(
        "maxCount is 3, but autoscaling is off, and AKS then refuses bounds. Remove them, or turn autoscaling on.",
      ),
    );
    finds(
      "a count outside its bounds as a doubt",
      nativePool({ enableAutoScaling: true, minCount: 2, maxCount: 3, count: 1 }),
      autoscaler(
        'count is 1 while autoscaling is on. An update can resize the pool back to that count. Add "count" to ignoreChanges.',
      ),
      plausible(
        "count is 1, but minCount is 2. AKS may refuse that count on create or replace. Keep it between the minimum and the maximum.",
      ),
    );
    passes("a System pool among others", nativeCluster([system, { mode: "User" }]));
    passes("a cluster without pools", nativeCluster([]));
    finds(
      "User pools alone",
      nativeCluster([{ mode: "User" }]),
      plausible(
        'agentPoolProfiles has no pool in System mode. AKS needs one, so this fails on create or replace, even if a separate AgentPool adds it later. Give one pool the mode "System".',
      ),
    );
    finds(
      "drift in a pool, by name",
      nativeCluster([system], {
        outputs: { agentPoolProfiles: [{ name: "a" }, { ...system, enableAutoScaling: true }] },
      }),
      drift(
        "State has autoscaling of pool system on, but the program has autoscaling of pool system off. It was changed outside Pulumi. Restore it with pulumi up --refresh, or in the cloud if that plans no update; or change the program to match.",
      ),
    );
  });
});
