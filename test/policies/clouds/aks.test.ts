import { UNKNOWN } from "../../../testing";
import { autoscaler, compatible, drift, plausible, range } from "../../support/findings";
import { aksPool } from "../../support/resources";
import { finds, ofType, passes } from "../../support/table";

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
    finds(
      "no count without autoscaling",
      defaultPool({ name: "system" }),
      range("outOfRange", {
        size: "defaultNodePool.nodeCount = 0 (the provider's default on create or replace)",
        role: "desired",
        needed: "at least 1",
        pool: "An AKS System pool",
      }).says(
        "defaultNodePool.nodeCount is 0 (the provider's default on create or replace). An AKS System pool needs at least 1. Set defaultNodePool.nodeCount to at least 1. The provider sends that count to the cloud, so a pool that has grown past it shrinks.",
      ),
    );
    passes("a count of 1 without autoscaling", defaultPool({ nodeCount: 1 }));
    passes("a cluster without one", defaultPool(undefined));
    finds(
      "no nodes",
      defaultPool({ nodeCount: 0 }),
      range("outOfRange", {
        size: "defaultNodePool.nodeCount = 0",
        role: "desired",
        needed: "at least 1",
        pool: "An AKS System pool",
      }).says(
        "defaultNodePool.nodeCount is 0. An AKS System pool needs at least 1. Set defaultNodePool.nodeCount to at least 1. The provider sends that count to the cloud, so a pool that has grown past it shrinks.",
      ),
    );
    finds(
      "bounds of 0",
      defaultPool(on(0, 0)),
      range("outOfRange", {
        size: "defaultNodePool.minCount = 0",
        role: "min",
        needed: "at least 1",
        pool: "An AKS System pool",
      }).says(
        "defaultNodePool.minCount is 0. An AKS System pool needs at least 1. If the cluster exists, leave nodeCount out, and apply the change with a refresh of the cluster alone. Otherwise the provider also sends the count that is in state, which can shrink a pool that has grown. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::azure:containerservice/kubernetesCluster:KubernetesCluster::subject`. Set defaultNodePool.minCount to at least 1.",
      ),
      range("outOfRange", {
        size: "defaultNodePool.maxCount = 0",
        role: "max",
        needed: "at least 1",
        pool: "An AKS System pool",
      }).says(
        "defaultNodePool.maxCount is 0. An AKS System pool needs at least 1. If the cluster exists, leave nodeCount out, and apply the change with a refresh of the cluster alone. Otherwise the provider also sends the count that is in state, which can shrink a pool that has grown. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::azure:containerservice/kubernetesCluster:KubernetesCluster::subject`. Set defaultNodePool.maxCount to at least 1. A pool that runs more than its new maximum shrinks.",
      ),
    );
    finds(
      "a pinned count",
      defaultPool(on(1, 3, 3)),
      autoscaler("pinnedCount", {
        count: "defaultNodePool.nodeCount = 3",
        harm: "stopsUpdates",
        isOptional: true,
      }).says(
        "defaultNodePool.nodeCount is 3 while autoscaling is on. Once refreshed state shows another count, the provider refuses every update of the cluster. Leave defaultNodePool.nodeCount out: a new pool then starts at its minimum, and one that exists keeps its nodes.",
      ),
    );
    finds(
      "a count below the minimum",
      defaultPool(on(2, 3, 1)),
      range("belowMinimum", {
        desired: "defaultNodePool.nodeCount = 1",
        min: "defaultNodePool.minCount = 2",
        pool: "An AKS System pool",
      }).says(
        "defaultNodePool.nodeCount is 1, but defaultNodePool.minCount is 2. An AKS System pool refuses a size below the minimum on create or replace. If the cluster exists, leave nodeCount out, and apply the change with a refresh of the cluster alone. Otherwise the provider also sends the count that is in state, which can shrink a pool that has grown. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::azure:containerservice/kubernetesCluster:KubernetesCluster::subject`. Leave defaultNodePool.nodeCount out: a new pool then starts at its minimum, and one that exists keeps its nodes. Or lower the minimum.",
      ),
      autoscaler("pinnedCount", {
        count: "defaultNodePool.nodeCount = 1",
        harm: "stopsUpdates",
        isOptional: true,
      }),
    );
    finds(
      "an ignored one as a doubt",
      defaultPool(on(2, 3, 1), { ignoreChanges: ["defaultNodePool.nodeCount"] }),
      plausible("belowMinimum", {
        desired: "defaultNodePool.nodeCount = 1, ignored",
        min: "defaultNodePool.minCount = 2",
        pool: "An AKS System pool",
      }).says(
        "defaultNodePool.nodeCount is 1 (under ignoreChanges, so taken from state once the resource exists), but defaultNodePool.minCount is 2. If the cluster exists, leave nodeCount out, and apply the change with a refresh of the cluster alone. Otherwise the provider also sends the count that is in state, which can shrink a pool that has grown. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::azure:containerservice/kubernetesCluster:KubernetesCluster::subject`. If the pool is new, set defaultNodePool.nodeCount to a number that fits. An existing pool tolerates this, but it fails on create or replace.",
      ),
    );
    finds(
      "missing bounds",
      defaultPool(on()),
      compatible("boundsMissing", {
        switchPath: "defaultNodePool.autoScalingEnabled",
        paths: ["defaultNodePool.minCount", "defaultNodePool.maxCount"],
        pool: "An AKS System pool",
      }).says(
        "defaultNodePool.autoScalingEnabled is true, and the provider then needs both bounds. If the cluster exists, leave nodeCount out, and apply the change with a refresh of the cluster alone. Otherwise the provider also sends the count that is in state, which can shrink a pool that has grown. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::azure:containerservice/kubernetesCluster:KubernetesCluster::subject`. Set defaultNodePool.minCount and defaultNodePool.maxCount, with room for the nodes that the pool runs now.",
      ),
    );
    finds(
      "bounds without the switch",
      defaultPool({ nodeCount: 1, minCount: 1 }),
      compatible("boundsWithoutAutoscaling", {
        switchPath: "defaultNodePool.autoScalingEnabled",
        bounds: ["defaultNodePool.minCount = 1"],
      }).says(
        "defaultNodePool.minCount is 1, but autoscaling is off, and AKS then refuses bounds. Set defaultNodePool.autoScalingEnabled to true. Or remove the bounds, which can set a pool that has grown back to its count.",
      ),
    );
  });

  describe("the switch", () => {
    finds(
      "in its earlier spelling",
      aksPool({ enableAutoScaling: true, minCount: 3, maxCount: 2 }),
      range("boundsSwapped", { min: "minCount = 3", max: "maxCount = 2", pool: "AKS" }).says(
        "minCount is 3, but maxCount is 2. AKS refuses a minimum above the maximum. Raise the maximum. Or lower the minimum.",
      ),
    );
    passes("in both, if either is on", aksPool({ enableAutoScaling: false, ...on(1, 2) }));
    passes("as text", aksPool({ autoScalingEnabled: "true", minCount: 1, maxCount: 2 }));
    finds(
      "off as text",
      aksPool({ autoScalingEnabled: "false", minCount: 1, maxCount: 2 }),
      compatible("boundsWithoutAutoscaling", {
        switchPath: "autoScalingEnabled",
        bounds: ["minCount = 1", "maxCount = 2"],
      }).says(
        "minCount is 1 and maxCount is 2, but autoscaling is off, and AKS then refuses bounds. Set autoScalingEnabled to true. Or remove the bounds, which can set a pool that has grown back to its count.",
      ),
    );
    passes("when it is unknown", aksPool({ autoScalingEnabled: UNKNOWN, minCount: 3, maxCount: 2 }));
    finds(
      "ignored, as a doubt",
      aksPool({ maxCount: 2 }, { ignoreChanges: ["autoScalingEnabled"] }),
      plausible("boundsWithoutAutoscaling", {
        switchPath: "autoScalingEnabled",
        bounds: ["maxCount = 2"],
        restsOnIgnored: true,
      }).says(
        "maxCount is 2, but autoscaling is off, and AKS then refuses bounds. On a pool that exists, Pulumi takes a value under ignoreChanges from state, and not from the program. Set autoScalingEnabled to true. Or remove the bounds, which can set a pool that has grown back to its count.",
      ),
    );
  });

  describe("extra pools", () => {
    const noMaximum = plausible("noMaximum", {
      switchPath: "autoScalingEnabled",
      path: "maxCount",
      cloud: "AKS",
      isRefusedOnUpdate: true,
    }).says(
      "autoScalingEnabled is true without a maxCount above 0, which the provider refuses on update. Set maxCount to at least 1. A pool that runs more than its new maximum shrinks.",
    );
    passes("a parked pool", aksPool({ nodeCount: 0, minCount: 0, maxCount: 0 }));
    passes("a missing minimum", aksPool(on(undefined, 3)));
    finds("a missing maximum", aksPool(on(0)), noMaximum);
    finds("a maximum of 0", aksPool(on(0, 0, 1), { ignoreChanges: ["nodeCount"] }), noMaximum);
    finds(
      "a minimum above a missing maximum",
      aksPool(on(1)),
      range("boundsSwapped", {
        min: "minCount = 1",
        max: "maxCount = 0 (the provider's default)",
        pool: "AKS",
      }).says(
        "minCount is 1, but maxCount is 0 (the provider's default). AKS refuses a minimum above the maximum. Raise the maximum. Or lower the minimum.",
      ),
    );
    finds(
      "a minimum above a maximum of 0",
      aksPool(on(1, 0)),
      range("boundsSwapped", { min: "minCount = 1", max: "maxCount = 0", pool: "AKS" }),
    );
    finds(
      "a count above the maximum",
      aksPool(on(1, 3, 4)),
      range("aboveMaximum", { desired: "nodeCount = 4", max: "maxCount = 3", pool: "AKS" }).says(
        "nodeCount is 4, but maxCount is 3. AKS refuses a size above the maximum on create or replace. Leave nodeCount out: a new pool then starts at its minimum, and one that exists keeps its nodes. Or raise the maximum.",
      ),
      autoscaler("pinnedCount", { count: "nodeCount = 4", harm: "resizes", isOptional: true }).says(
        "nodeCount is 4 while autoscaling is on. An update can resize the pool back to that count. Leave nodeCount out: a new pool then starts at its minimum, and one that exists keeps its nodes.",
      ),
    );
    finds(
      "an empty System pool",
      aksPool({ mode: "System", nodeCount: 0 }),
      range("outOfRange", {
        size: "nodeCount = 0",
        role: "desired",
        needed: "at least 1",
        pool: "An AKS System pool",
      }),
    );
    finds(
      "a System pool without a count",
      aksPool({ mode: "System" }),
      range("outOfRange", {
        size: "nodeCount = 0 (the provider's default on create or replace)",
        role: "desired",
        needed: "at least 1",
        pool: "An AKS System pool",
      }),
    );
    passes("a User pool without a count", aksPool({ mode: "User" }));
    finds(
      "an autoscaled System pool without a minimum",
      aksPool({ mode: "System", ...on(undefined, 3) }),
      range("outOfRange", {
        size: "minCount = 0 (the provider's default on create or replace)",
        role: "min",
        needed: "at least 1",
        pool: "An AKS System pool",
      }).says(
        "minCount is 0 (the provider's default on create or replace). An AKS System pool needs at least 1. Set minCount to at least 1.",
      ),
    );
    passes("one with a minimum of 1", aksPool({ mode: "System", ...on(1, 3) }));
    finds(
      "an eviction policy without Spot",
      aksPool({ evictionPolicy: "Delete" }),
      compatible("spotSettingsWithoutSpot", { paths: ["evictionPolicy"] }).says(
        "The pool is not Spot, and the provider then refuses evictionPolicy on create or replace. Remove evictionPolicy. A new priority, to Spot or from it, replaces a pool that exists.",
      ),
    );
    finds(
      "a price and an eviction policy on a Regular pool",
      aksPool({ priority: "Regular", evictionPolicy: "Delete", spotMaxPrice: 0 }),
      compatible("spotSettingsWithoutSpot", { paths: ["evictionPolicy", "spotMaxPrice"] }).says(
        "The pool is not Spot, and the provider then refuses evictionPolicy and spotMaxPrice on create or replace. Remove evictionPolicy and spotMaxPrice. A new priority, to Spot or from it, replaces a pool that exists.",
      ),
    );
    passes("the same on Spot", aksPool({ priority: "Spot", evictionPolicy: "Delete", spotMaxPrice: 0 }));
    passes("the same beside an unknown priority", aksPool({ priority: UNKNOWN, evictionPolicy: "Delete" }));
    passes("the values that mean unset", aksPool({ evictionPolicy: "", spotMaxPrice: -1 }));
    passes("a Spot pool, which is a User pool by default", aksPool({ priority: "Spot", osType: "Windows" }));
    finds(
      "a System pool on Spot and Windows",
      aksPool({ mode: "System", nodeCount: 1, priority: "Spot", osType: "Windows" }),
      compatible("unfitForSystem", { modePath: "mode", path: "priority", value: "Spot" }).says(
        'mode is System and priority is Spot. AKS allows Spot nodes in User pools only. Set the mode to "User". That keeps the nodes of a pool that exists, while another priority takes a new pool.',
      ),
      compatible("unfitForSystem", { modePath: "mode", path: "osType", value: "Windows" }).says(
        'mode is System and osType is Windows. AKS allows Windows nodes in User pools only. Set the mode to "User". That keeps the nodes of a pool that exists, while another osType takes a new pool.',
      ),
    );
  });

  describe("in azure-native", () => {
    const system = { name: "system", mode: "System", count: 1 };
    passes("a parked User pool", nativePool({ mode: "User", count: 0 }));
    finds(
      "a System pool that may empty",
      nativePool({ mode: "System", enableAutoScaling: true, minCount: 0, maxCount: 3 }),
      range("outOfRange", {
        size: "minCount = 0",
        role: "min",
        needed: "at least 1",
        pool: "An AKS System pool",
      }).says("minCount is 0. An AKS System pool needs at least 1. Set minCount to at least 1."),
    );
    finds(
      "a System pool on Spot",
      nativePool({ ...system, scaleSetPriority: "spot" }),
      compatible("unfitForSystem", { modePath: "mode", path: "scaleSetPriority", value: "Spot" }).says(
        'mode is System and scaleSetPriority is Spot. AKS allows Spot nodes in User pools only. Set the mode to "User". That keeps the nodes of a pool that exists, while another scaleSetPriority takes a new pool.',
      ),
    );
    finds(
      "bounds without the switch",
      nativePool({ count: 1, maxCount: 3 }),
      compatible("boundsWithoutAutoscaling", { switchPath: "autoScalingEnabled", bounds: ["maxCount = 3"] }),
    );
    finds(
      "a count outside its bounds as a doubt",
      nativePool({ enableAutoScaling: true, minCount: 2, maxCount: 3, count: 1 }),
      autoscaler("pinnedCount", { count: "count = 1", harm: "resizes", isOptional: false }).says(
        'count is 1 while autoscaling is on. An update can resize the pool back to that count. Add "count" to ignoreChanges.',
      ),
      plausible("belowMinimum", { desired: "count = 1", min: "minCount = 2", pool: "AKS" }).says(
        "count is 1, but minCount is 2. AKS may refuse that count on create or replace. Lower the minimum. Or set count to a number within the bounds. With any such edit, the provider may also send the count, which shrinks a pool that has grown.",
      ),
    );
    passes("a System pool among others", nativeCluster([system, { mode: "User" }]));
    passes("a cluster without pools", nativeCluster([]));
    finds(
      "User pools alone",
      nativeCluster([{ mode: "User" }]),
      plausible("noSystemPool").says(
        'agentPoolProfiles has no pool in System mode. AKS needs one, so this fails on create or replace, even if a separate AgentPool adds it later. Give one pool the mode "System".',
      ),
    );
    finds(
      "drift in a pool, by name",
      nativeCluster([system], {
        outputs: { agentPoolProfiles: [{ name: "a" }, { ...system, enableAutoScaling: true }] },
      }),
      drift("autoscalingDrifted", {
        source: "State",
        declared: { isOn: false, bounds: [] },
        actual: { isOn: true, bounds: [] },
        pool: "An AKS System pool",
        address: "///",
      }).says(
        'State has autoscaling of pool system on, but the program has autoscaling of pool system off. It was changed outside Pulumi. First add "agentPoolProfiles[0].count" to ignoreChanges, so that no refreshed update resizes or replaces the pool. Restore it with a refreshed update of this resource alone. One of the whole stack also sets other pools back to their counts. Run `pulumi up --refresh --stack stack --target urn:pulumi:stack::project::azure-native:containerservice/v20240102preview:ManagedCluster::subject`. Or change the program to match.',
      ),
    );
  });
});
