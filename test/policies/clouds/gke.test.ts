import { UNKNOWN } from "../../../testing";
import { compatible, minimum, plausible, range } from "../../support/findings";
import { bounds, gkeCluster, gkePool, PLACE, totals } from "../../support/resources";
import { finds, ofType, passes } from "../../support/table";

const nativePool = ofType("google-native:container/v1:NodePool");
const nativeCluster = ofType("google-native:container/v1beta1:Cluster");
const autoscaling = (block) => gkePool({ initialNodeCount: 2, autoscaling: block });
const upgrading = (upgradeSettings) => gkePool({ nodeCount: 1, upgradeSettings });
const cluster = (inputs) => gkeCluster({ initialNodeCount: 1, ...inputs }, { name: "cluster" });

describe("GKE", () => {
  describe("bounds", () => {
    passes("equal bounds", gkePool({ initialNodeCount: 2, ...bounds(2, 2) }));
    finds(
      "swapped bounds",
      gkePool({ initialNodeCount: 3, ...bounds(3, 2) }),
      range("boundsSwapped", {
        min: "autoscaling.minNodeCount = 3",
        max: "autoscaling.maxNodeCount = 2",
        pool: "GKE",
      }).says(
        "autoscaling.minNodeCount is 3, but autoscaling.maxNodeCount is 2. GKE refuses a minimum above the maximum. Raise the maximum. Or lower the minimum.",
      ),
    );
    finds(
      "swapped totals",
      gkePool({ initialNodeCount: 3, ...totals(3, 2) }),
      range("boundsSwapped", {
        min: "autoscaling.totalMinNodeCount = 3",
        max: "autoscaling.totalMaxNodeCount = 2",
        pool: "GKE",
      }),
    );
    finds(
      "no maximum",
      autoscaling({ minNodeCount: 1 }),
      range("outOfRange", {
        size: "autoscaling.maxNodeCount = 0 (the default)",
        role: "max",
        needed: "at least 1",
        pool: "GKE",
      }).says(
        "autoscaling.maxNodeCount is 0 (the default). GKE needs at least 1. Set autoscaling.maxNodeCount to at least 1. A pool that runs more than its new maximum shrinks.",
      ),
    );
    finds(
      "no total maximum",
      autoscaling({ totalMinNodeCount: 1 }),
      range("outOfRange", {
        size: "autoscaling.totalMaxNodeCount = 0 (the default)",
        role: "max",
        needed: "at least 1",
        pool: "GKE",
      }),
    );
    finds(
      "a maximum of 0",
      autoscaling({ maxNodeCount: 0 }),
      range("outOfRange", {
        size: "autoscaling.maxNodeCount = 0",
        role: "max",
        needed: "at least 1",
        pool: "GKE",
      }).says(
        "autoscaling.maxNodeCount is 0. GKE needs at least 1. Set autoscaling.maxNodeCount to at least 1. A pool that runs more than its new maximum shrinks.",
      ),
    );
    finds(
      "an empty block",
      autoscaling({}),
      plausible("emptyAutoscaling", { path: "autoscaling", maxPath: "autoscaling.maxNodeCount" }).says(
        "autoscaling is empty. Recent providers send that as autoscaling with no maximum, which GKE refuses. Set autoscaling.maxNodeCount to at least 1. A pool that runs more than its new maximum shrinks. Or remove the block, which turns autoscaling off.",
      ),
    );
    finds(
      "two maximums",
      autoscaling({ maxNodeCount: 4, totalMaxNodeCount: 9 }),
      compatible("mixedBounds", {
        perZone: "autoscaling.maxNodeCount = 4",
        total: "autoscaling.totalMaxNodeCount = 9",
      }).says(
        "autoscaling.maxNodeCount is 4 and autoscaling.totalMaxNodeCount is 9. GKE takes bounds for each zone or in total, not both. Remove one kind of bounds. A pool that runs more than the maximum that is left shrinks.",
      ),
    );
    finds(
      "a minimum for each zone beside a total maximum",
      autoscaling({ minNodeCount: 1, totalMaxNodeCount: 9 }),
      plausible("mixedBounds", {
        perZone: "autoscaling.minNodeCount = 1",
        total: "autoscaling.totalMaxNodeCount = 9",
      }).says(
        "autoscaling.minNodeCount is 1 and autoscaling.totalMaxNodeCount is 9. GKE takes bounds for each zone or in total, not both. Remove one kind of bounds. A pool that runs more than the maximum that is left shrinks.",
      ),
    );
    finds(
      "a total minimum beside a maximum for each zone",
      autoscaling({ totalMinNodeCount: 1, maxNodeCount: 9 }),
      plausible("mixedBounds", {
        perZone: "autoscaling.maxNodeCount = 9",
        total: "autoscaling.totalMinNodeCount = 1",
      }),
    );
    passes(
      "unused bounds written as 0",
      autoscaling({ minNodeCount: 0, maxNodeCount: 0, totalMinNodeCount: 2, totalMaxNodeCount: 9 }),
    );
    passes("an unknown total maximum", autoscaling({ totalMaxNodeCount: UNKNOWN }));
    finds(
      "swapped totals beside an unknown maximum",
      autoscaling({ maxNodeCount: UNKNOWN, totalMinNodeCount: 2, totalMaxNodeCount: 1 }),
      range("boundsSwapped", {
        min: "autoscaling.totalMinNodeCount = 2",
        max: "autoscaling.totalMaxNodeCount = 1",
        pool: "GKE",
      }),
    );
    finds(
      "swapped bounds beside an unknown total",
      autoscaling({ minNodeCount: 2, maxNodeCount: 1, totalMaxNodeCount: UNKNOWN }),
      range("boundsSwapped", {
        min: "autoscaling.minNodeCount = 2",
        max: "autoscaling.maxNodeCount = 1",
        pool: "GKE",
      }),
    );
    finds(
      "a start above the maximum as a doubt",
      autoscaling({ maxNodeCount: 1 }),
      plausible("aboveMaximum", {
        desired: "initialNodeCount = 2",
        max: "autoscaling.maxNodeCount = 1",
        pool: "GKE",
      }).says(
        "initialNodeCount is 2, but autoscaling.maxNodeCount is 1. GKE may refuse this, and else starts more nodes than the maximum. Raise the maximum. Or if the pool is new, set initialNodeCount to a number within the bounds. On a pool that exists, a new value replaces it.",
      ),
    );
    finds(
      "a negative count",
      gkePool({ nodeCount: -1 }),
      range("outOfRange", {
        size: "nodeCount = -1",
        role: "desired",
        needed: "at least 0",
        pool: "GKE",
      }).says(
        "nodeCount is -1. GKE needs at least 0. Set nodeCount to at least 0. The provider sends that count to the cloud, so a pool that has grown past it shrinks.",
      ),
    );
  });

  describe("zones", () => {
    const fourEach = (more = {}) => gkePool({ initialNodeCount: 4, ...totals(0, 7), ...more });
    const inTwoZones = plausible("aboveMaximum", {
      desired: "initialNodeCount = 4",
      max: "autoscaling.totalMaxNodeCount = 7",
      pool: "GKE",
    }).says(
      "initialNodeCount is 4 in each of 2 zones, 8 in all, but autoscaling.totalMaxNodeCount is 7. GKE may refuse this, and else starts more nodes than the maximum. Raise the maximum. Or if the pool is new, set initialNodeCount to a number within the bounds. On a pool that exists, a new value replaces it.",
    );
    passes("one zone", fourEach());
    finds("the pool's own", fourEach({ nodeLocations: ["a", "b"] }), inTwoZones);
    passes("zones that are unknown", [
      cluster({ nodeLocations: ["b"] }),
      fourEach({ nodeLocations: UNKNOWN }),
    ]);
    finds("a zonal cluster's, with its own", [cluster({ nodeLocations: ["b"] }), fourEach()], inTwoZones);
    finds(
      "a regional cluster's",
      [cluster({ location: "us-east1", nodeLocations: ["a", "b"] }), fourEach({ location: "us-east1" })],
      inTwoZones,
    );
    finds(
      "a zonal cluster that lists none",
      [cluster({}), fourEach(totals(5, 7))],
      minimum("startsBelow", {
        desired: "initialNodeCount = 4",
        min: "autoscaling.totalMinNodeCount = 5",
        zones: 1,
        pool: "GKE",
        address: "acme/europe-north1-a/shop/workers",
      }),
    );
    passes("a regional cluster that lists none", [
      cluster({ location: "us-east1" }),
      fourEach({ location: "us-east1", ...totals(5, 7) }),
    ]);
    passes(
      "a count for each zone under bounds for each zone",
      fourEach({ nodeLocations: ["a", "b"], ...bounds(0, 7) }),
    );
  });

  describe("clusters", () => {
    const nodePools = [{ name: "web", nodeCount: 3 }];
    passes(
      "a default pool that is removed",
      gkeCluster({ initialNodeCount: 1, removeDefaultNodePool: true }),
    );
    const noPool = plausible("clusterWithoutNodes", { path: "initialNodeCount" }).says(
      'The cluster has no nodePools and no initialNodeCount above 0, which GKE may refuse on create, even with removeDefaultNodePool. If the cluster exists, add "initialNodeCount" to its ignoreChanges: a new value replaces it. If the cluster is new, set initialNodeCount to 1.',
    );
    finds("no pool of any kind", gkeCluster({}), noPool);
    finds("an initial count of 0", gkeCluster({ initialNodeCount: 0 }), noPool);
    finds(
      "a negative initial count",
      gkeCluster({ initialNodeCount: -1 }),
      range("outOfRange", {
        size: "initialNodeCount = -1",
        role: "desired",
        needed: "at least 1",
        pool: "GKE",
      }).says(
        'initialNodeCount is -1. GKE needs at least 1. If the cluster exists, add "initialNodeCount" to its ignoreChanges: a new value replaces it. If the cluster is new, set initialNodeCount to at least 1.',
      ),
    );
    passes("unknown pools", gkeCluster({ nodePools: UNKNOWN }));
    passes("an unknown pool", gkeCluster({ nodePools: [UNKNOWN] }));
    finds(
      "an initial count beside pools",
      gkeCluster({ initialNodeCount: 1, nodePools }),
      compatible("clusterCountBesidePools", { initial: "initialNodeCount = 1" }).says(
        'initialNodeCount is 1, and the cluster has nodePools. GKE refuses both together, so this fails on create or replace. If the cluster exists, add "initialNodeCount" to ignoreChanges: changing or removing that count replaces the cluster. If it is new, remove initialNodeCount.',
      ),
    );

    finds(
      "a negative one beside pools",
      gkeCluster({ initialNodeCount: -1, nodePools }),
      range("outOfRange", {
        size: "initialNodeCount = -1",
        role: "desired",
        needed: "at least 0",
        pool: "GKE",
      }),
    );
    finds(
      "a negative one on Autopilot",
      gkeCluster({ initialNodeCount: -1, enableAutopilot: true }),
      range("outOfRange", {
        size: "initialNodeCount = -1",
        role: "desired",
        needed: "at least 0",
        pool: "GKE",
      }),
    );
    finds(
      "an empty nodeConfig beside pools",
      gkeCluster({ nodeConfig: {}, nodePools }),
      compatible("nodeConfigBesidePools").says(
        "The cluster has both nodeConfig and nodePools. GKE refuses both together, so this fails on create or replace. Remove the cluster's nodeConfig: each pool has its own.",
      ),
    );
    passes("no count on a cluster that ignores it", gkeCluster({}, { ignoreChanges: ["initialNodeCount"] }));
    passes("an initial count of 0 beside pools", gkeCluster({ initialNodeCount: 0, nodePools }));
    finds(
      "nodeConfig beside pools",
      gkeCluster({ nodeConfig: { spot: true }, nodePools }),
      compatible("nodeConfigBesidePools"),
    );
  });

  describe("read back from a running cluster", () => {
    const nodeConfig = { machineType: "e2-medium" };
    const bothCounts = { initialNodeCount: 3, nodeCount: 5 };
    const imported = (...nodePools) => gkeCluster({ initialNodeCount: 3, nodeConfig, nodePools });
    passes(
      "a default pool that repeats the cluster's count",
      imported({ name: "default-pool", ...bothCounts }),
    );
    passes("pools with instance groups", imported({ name: "web", ...bothCounts, instanceGroupUrls: ["a"] }));
    finds(
      "a default pool with another count",
      gkeCluster({ initialNodeCount: 3, nodePools: [{ name: "default-pool", initialNodeCount: 1 }] }),
      compatible("clusterCountBesidePools", { initial: "initialNodeCount = 3" }),
    );
    finds(
      "sizes that no cluster has",
      imported({ name: "web", instanceGroupUrls: ["a"], nodeCount: -1 }),
      range("outOfRange", {
        size: "nodePools[0].nodeCount = -1",
        role: "desired",
        needed: "at least 0",
        pool: "GKE",
      }),
    );
  });

  describe("auto-provisioning", () => {
    const provisioning = (resourceLimits, more = {}) =>
      gkeCluster({ initialNodeCount: 1, clusterAutoscaling: { enabled: true, resourceLimits, ...more } });
    const cpu = { resourceType: "cpu", minimum: 8, maximum: 8 };
    const memory = { resourceType: "memory", maximum: 64 };
    passes("limits for cpu and memory", provisioning([cpu, memory]));
    finds(
      "a limit whose minimum is above its maximum",
      provisioning([{ ...cpu, minimum: 9 }, memory]),
      range("boundsSwapped", {
        min: "clusterAutoscaling.resourceLimits[0].minimum = 9",
        max: "clusterAutoscaling.resourceLimits[0].maximum = 8",
        pool: "GKE",
      }),
    );
    finds(
      "no limits as a doubt",
      provisioning(undefined),
      plausible("provisioningWithoutLimits", {
        switchPath: "clusterAutoscaling.enabled",
        path: "clusterAutoscaling.resourceLimits",
      }).says(
        "clusterAutoscaling.enabled is true, and GKE's auto-provisioning needs limits for both cpu and memory. Give clusterAutoscaling.resourceLimits a maximum for cpu and one for memory. They count every pool, so leave room for those that run now.",
      ),
    );
    finds(
      "a limit for cpu alone likewise",
      provisioning([cpu]),
      plausible("provisioningWithoutLimits", {
        switchPath: "clusterAutoscaling.enabled",
        path: "clusterAutoscaling.resourceLimits",
      }),
    );
    passes("unknown limits", provisioning(UNKNOWN));
    passes(
      "no limits beside the default compute class",
      provisioning([], { defaultComputeClassEnabled: true }),
    );
    passes("no limits while it is off", provisioning([], { enabled: false }));
  });

  describe("Autopilot", () => {
    const autopilot = cluster({ enableAutopilot: true });
    const takesNoPools = compatible("poolOnAutopilot", { cluster: "shop" }).says(
      'The cluster "shop" is an Autopilot cluster, which takes no node pools. If the cluster exists without Autopilot, leave Autopilot off: turning it on replaces the cluster. Otherwise remove the pool.',
    );
    passes("a cluster without a count", gkeCluster({ enableAutopilot: true }));
    passes("an unknown switch", [gkeCluster({ enableAutopilot: UNKNOWN }, { name: "cluster" }), gkePool({})]);
    finds("a pool by the cluster's name", [autopilot, gkePool({})], takesNoPools);
    finds(
      "a pool by the cluster's id",
      [
        autopilot,
        gkePool({
          project: "x",
          location: "y",
          cluster: "projects/acme/locations/europe-north1-a/clusters/shop",
        }),
      ],
      takesNoPools,
    );
    for (const setting of ["zone", "region"]) {
      finds(
        `a pool placed by its provider's ${setting}`,
        [
          autopilot,
          {
            type: "pulumi:providers:gcp",
            name: "gcp",
            inputs: { project: "acme", [setting]: "europe-north1-a" },
          },
          gkePool({ project: undefined, location: undefined }, { provider: "gcp" }),
        ],
        takesNoPools,
      );
    }
    for (const elsewhere of [{ cluster: "other" }, { location: "us-east1" }, { project: "other" }]) {
      passes(`a pool with ${JSON.stringify(elsewhere)}`, [autopilot, gkePool(elsewhere)]);
    }
    passes("a pool whose location is unknown", [
      cluster({ enableAutopilot: true, location: undefined }),
      gkePool({ location: UNKNOWN }),
    ]);
    passes("a cluster whose location is unknown", [
      cluster({ enableAutopilot: true, location: UNKNOWN }),
      gkePool({ location: undefined }),
    ]);
    passes("a cluster and a pool without names", [
      cluster({ enableAutopilot: true, name: undefined }),
      gkePool({ cluster: undefined }),
    ]);
    finds(
      "inline pools",
      gkeCluster({ enableAutopilot: true, nodePools: [{}] }),
      compatible("inlinePoolsOnAutopilot", { path: "enableAutopilot" }).says(
        "enableAutopilot is set, and Autopilot takes no node pools. If the cluster exists without Autopilot, leave Autopilot off: turning it on replaces the cluster. Otherwise remove nodePools.",
      ),
    );
  });

  describe("upgrade settings", () => {
    const noSurge = compatible("noSurge", {
      surge: "upgradeSettings.maxSurge = 0",
      unavailable: "upgradeSettings.maxUnavailable = 0",
    }).says(
      "upgradeSettings.maxSurge is 0 and upgradeSettings.maxUnavailable is 0. A surge upgrade needs one of them above 0. Set upgradeSettings.maxSurge to 1.",
    );
    finds(
      "no surge and nothing unavailable",
      upgrading({ strategy: "SURGE", maxSurge: 0, maxUnavailable: 0 }),
      noSurge,
    );
    finds("the same under the default strategy", upgrading({ maxSurge: 0, maxUnavailable: 0 }), noSurge);
    passes("a surge", upgrading({ maxSurge: 1, maxUnavailable: 0 }));
    passes("an unavailable node", upgrading({ maxSurge: 0, maxUnavailable: 1 }));
    finds(
      "one 0 alone, which is sent as two, as a doubt",
      upgrading({ maxUnavailable: 0 }),
      plausible("noSurge", {
        surge: "upgradeSettings.maxSurge = 0 (the provider's default on create)",
        unavailable: "upgradeSettings.maxUnavailable = 0",
      }).says(
        "upgradeSettings.maxSurge is 0 (the provider's default on create) and upgradeSettings.maxUnavailable is 0. A surge upgrade needs one of them above 0. Set upgradeSettings.maxSurge to 1.",
      ),
    );
    finds(
      "an empty block likewise",
      upgrading({}),
      plausible("noSurge", {
        surge: "upgradeSettings.maxSurge = 0 (the provider's default on create)",
        unavailable: "upgradeSettings.maxUnavailable = 0 (the provider's default on create)",
      }).says(
        "upgradeSettings.maxSurge is 0 (the provider's default on create) and upgradeSettings.maxUnavailable is 0 (the provider's default on create). A surge upgrade needs one of them above 0. Set upgradeSettings.maxSurge to 1.",
      ),
    );
    passes("an unavailable node alone", upgrading({ maxUnavailable: 1 }));
    const blueGreenSettings = { nodePoolSoakDuration: "60s" };
    finds(
      "blue-green settings under the default strategy",
      upgrading({ maxSurge: 1, blueGreenSettings }),
      compatible("blueGreenBesideSurge", {
        path: "upgradeSettings.blueGreenSettings",
        strategyPath: "upgradeSettings.strategy",
      }).says(
        'upgradeSettings.blueGreenSettings is set, but the strategy is SURGE. This fails on create or replace. Remove blueGreenSettings. Or set upgradeSettings.strategy to "BLUE_GREEN", without maxSurge or maxUnavailable.',
      ),
    );
    passes("the same under their own", upgrading({ strategy: "BLUE_GREEN", blueGreenSettings }));
    passes("an unknown strategy", upgrading({ strategy: UNKNOWN, maxSurge: 0, maxUnavailable: 0 }));
    passes("blue-green with zeros", upgrading({ strategy: "BLUE_GREEN", maxSurge: 0, maxUnavailable: 0 }));
    finds(
      "blue-green with a surge",
      upgrading({ strategy: "BLUE_GREEN", maxSurge: 1 }),
      compatible("surgeBesideBlueGreen", {
        size: "upgradeSettings.maxSurge = 1",
        strategyPath: "upgradeSettings.strategy",
      }).says(
        "upgradeSettings.maxSurge is 1, but upgradeSettings.strategy is BLUE_GREEN, which takes no surge settings. This fails on create or replace. Remove maxSurge and maxUnavailable.",
      ),
    );
  });

  describe("in google-native", () => {
    const swapped = { minNodeCount: 3, maxNodeCount: 2 };
    finds(
      "bounds that are switched on",
      nativePool({ initialNodeCount: 3, autoscaling: { enabled: true, ...swapped } }),
      range("boundsSwapped", {
        min: "autoscaling.minNodeCount = 3",
        max: "autoscaling.maxNodeCount = 2",
        pool: "GKE",
      }),
    );
    passes("bounds that are not", nativePool({ autoscaling: { ...swapped, totalMaxNodeCount: 9 } }));
    passes("an empty block", nativePool({ autoscaling: {} }));
    finds(
      "a pool's zones",
      nativePool({
        locations: ["a", "b"],
        initialNodeCount: 4,
        autoscaling: { enabled: true, totalMaxNodeCount: 7 },
      }),
      plausible("aboveMaximum", {
        desired: "initialNodeCount = 4",
        max: "autoscaling.totalMaxNodeCount = 7",
        pool: "GKE",
      }),
    );
    finds(
      "an inline pool in the cluster's zones",
      nativeCluster({
        ...PLACE,
        locations: ["a", "b"],
        nodePools: [{ initialNodeCount: 4, autoscaling: { enabled: true, totalMaxNodeCount: 7 } }],
      }),
      plausible("aboveMaximum", {
        desired: "nodePools[0].initialNodeCount = 4",
        max: "nodePools[0].autoscaling.totalMaxNodeCount = 7",
        pool: "GKE",
      }).says(
        "nodePools[0].initialNodeCount is 4 in each of 2 zones, 8 in all, but nodePools[0].autoscaling.totalMaxNodeCount is 7. GKE may refuse this, and else starts more nodes than the maximum. Raise the maximum. Or if the cluster is new, set nodePools[0].initialNodeCount to a number within the bounds. On a cluster that exists, a new value replaces it.",
      ),
    );
    finds(
      "a pool on Autopilot",
      [
        nativeCluster({ name: "shop", autopilot: { enabled: true }, nodePools: [{}] }, { name: "cluster" }),
        nativePool({ clusterId: "shop" }),
      ],
      compatible("poolOnAutopilot", { cluster: "shop" }),
    );
    finds(
      "blue-green with an unavailable node as a doubt",
      nativePool({ upgradeSettings: { strategy: "BLUE_GREEN", maxUnavailable: 1 } }),
      plausible("surgeBesideBlueGreen", {
        size: "upgradeSettings.maxUnavailable = 1",
        strategyPath: "upgradeSettings.strategy",
      }).says(
        "upgradeSettings.maxUnavailable is 1, but upgradeSettings.strategy is BLUE_GREEN, which takes no surge settings. This fails on create or replace. Remove maxSurge and maxUnavailable.",
      ),
    );
  });

  describe("on other clouds", () => {
    passes("a minimum of 1", ofType("gcp:container/awsNodePool:AwsNodePool")(bounds(1, 1)));
    finds(
      "bounds of 0",
      ofType("gcp:container/azureNodePool:AzureNodePool")(bounds(0, 0)),
      range("outOfRange", {
        size: "autoscaling.minNodeCount = 0",
        role: "min",
        needed: "at least 1",
        pool: "GKE Multi-Cloud",
      }).says(
        "autoscaling.minNodeCount is 0. GKE Multi-Cloud needs at least 1. Set autoscaling.minNodeCount to at least 1.",
      ),
      range("outOfRange", {
        size: "autoscaling.maxNodeCount = 0",
        role: "max",
        needed: "at least 1",
        pool: "GKE Multi-Cloud",
      }).says(
        "autoscaling.maxNodeCount is 0. GKE Multi-Cloud needs at least 1. Set autoscaling.maxNodeCount to at least 1. A pool that runs more than its new maximum shrinks.",
      ),
    );
  });
});
