import assert from "node:assert/strict";
import { UNKNOWN } from "../../testing";
import { limits, unchecked } from "../support/findings";
import {
  aksPool,
  autoScalingGroup,
  bounds,
  capacity,
  cloudFormation,
  gkeCluster,
  gkePool,
  managed,
  nodeGroup,
  scaling,
  schedule,
  totals,
} from "../support/resources";
import { finds, findingsOf, ofType, passes } from "../support/table";
import { group, templateOf } from "../support/templates";

const ONLY_LIMITS = { all: "disabled", unchecked: "advisory" };
const under = (entries, ...resources) => ({
  resources,
  project: "shop",
  stack: "prod-eu",
  config: {
    ...ONLY_LIMITS,
    "node-pool-within-limits": { enforcementLevel: "mandatory", limits: [entries].flat() },
  },
});
const above = (size, limit, pool, role = "max", zones = 1) =>
  limits("aboveLimit", { size, role, zones, limit, pool });
const below = (size, limit, pool, role = "min", zones = 1) =>
  limits("belowLimit", { size, role, zones, limit, pool });

const MOST = { maxNodes: 50 };
const LEAST = { minNodes: 2 };
const REGION = { location: "europe-north1" };
const THREE_ZONES = { ...REGION, nodeLocations: ["a", "b", "c"] };
const asg = (min, max, more = {}) => autoScalingGroup({ ...capacity(min, undefined, max), ...more });

describe("node-pool-within-limits", () => {
  passes("any size until it is configured", nodeGroup(scaling(0, 0, 400)));
  passes("sizes at the limits", under([MOST, LEAST], asg(2, 50)));
  finds(
    "a maximum one above, and a minimum one below",
    under([MOST, LEAST], asg(1, 51)),
    limits("aboveLimit", {
      size: "maxSize = 51",
      role: "max",
      zones: 1,
      limit: 50,
      pool: "Auto Scaling",
    }).says(
      "maxSize is 51, but your organisation allows at most 50 nodes in this pool. Set maxSize to at most 50. A pool that runs more than its new maximum shrinks.",
    ),
    limits("belowLimit", { size: "minSize = 1", role: "min", zones: 1, limit: 2, pool: "Auto Scaling" }).says(
      "minSize is 1, but your organisation requires at least 2 nodes in this pool. Set minSize to at least 2.",
    ),
  );
  finds("a limit of 0", under({ maxNodes: 0 }, asg(0, 1)), above("maxSize = 1", 0, "Auto Scaling"));
  finds(
    "the strictest of the entries that match, once",
    under([MOST, { maxNodes: 10 }, { stack: "dev", maxNodes: 1 }], asg(1, 60)),
    above("maxSize = 60", 10, "Auto Scaling"),
  );
  passes("an unknown size", under([MOST, LEAST], asg(UNKNOWN, UNKNOWN)));

  describe("on a fixed count", () => {
    finds(
      "it as the maximum",
      under(MOST, aksPool({ nodeCount: 51 })),
      above("nodeCount = 51", 50, "AKS", "desired"),
    );
    finds(
      "it as the minimum",
      under(LEAST, aksPool({ nodeCount: 1 })),
      below("nodeCount = 1", 2, "AKS", "desired"),
    );
    finds(
      "one that is left out",
      under(LEAST, aksPool({ vmSize: "Standard_D2s_v5" })),
      below("nodeCount = 0 (the provider's default on create or replace)", 2, "AKS", "desired"),
    );
    finds(
      "one under ignoreChanges as undecided",
      under(MOST, aksPool({ nodeCount: 51 }, { ignoreChanges: ["nodeCount"] })),
      unchecked("undecidedLimit", { size: "nodeCount = 51, ignored", limit: 50, unknown: "count" }),
    );
  });

  describe("on a group with weights", () => {
    const weighted = (minSize, maxSize) =>
      autoScalingGroup({
        minSize,
        maxSize,
        mixedInstancesPolicy: { launchTemplate: { overrides: [{ weightedCapacity: "4" }] } },
      });
    passes("units that cannot be too many nodes", under(MOST, weighted(0, 200)));
    finds(
      "more as undecided",
      under(MOST, weighted(0, 201)),
      unchecked("undecidedLimit", { size: "maxSize = 201", limit: 50, unknown: "units" }).says(
        "maxSize is 201, which may break your organisation's limit of 50. It was not blocked, since the group has weights, so its sizes count units and not nodes. If you have checked it yourself, exempt the resource.",
      ),
    );
    finds(
      "a minimum that one node may meet as undecided",
      under(LEAST, weighted(4, 8)),
      unchecked("undecidedLimit", { size: "minSize = 4", limit: 2, unknown: "units" }),
    );
  });

  finds(
    "autoscaling with no minimum",
    under(LEAST, aksPool({ autoScalingEnabled: true, maxCount: 3 })),
    limits("noMinimum", { limit: 2 }).says(
      "Autoscaling is on with no minimum, but your organisation requires at least 2 nodes in this pool. Set the minimum to at least 2.",
    ),
  );
  passes(
    "a minimum that the cloud supplies",
    under(
      { minNodes: 1 },
      ofType("scaleway:kubernetes/pool:Pool")({ autoscaling: true, size: 1, maxSize: 3 }),
    ),
  );
  finds(
    "a group that may never be created as undecided",
    under(
      MOST,
      cloudFormation({
        templateBody: templateOf({ A: group({ MinSize: 1, MaxSize: 51 }, { Condition: "Big" }) }),
      }),
    ),
    unchecked("undecidedLimit", {
      size: "templateBody.Resources.A.Properties.MaxSize = 51",
      limit: 50,
      unknown: "condition",
    }),
  );

  describe("over zones", () => {
    passes(
      "sizes that add up to the limits",
      under({ minNodes: 3, maxNodes: 51 }, gkePool({ ...THREE_ZONES, ...bounds(1, 17) })),
    );
    finds(
      "a maximum for each zone",
      under(MOST, gkePool({ ...THREE_ZONES, ...bounds(1, 17) })),
      above("autoscaling.maxNodeCount = 17", 50, "GKE", "max", 3).says(
        "autoscaling.maxNodeCount is 17 in each of 3 zones, 51 in all, but your organisation allows at most 50 nodes in this pool. Set autoscaling.maxNodeCount to at most 16. A pool that runs more than its new maximum shrinks.",
      ),
    );
    passes("total bounds", under([MOST, LEAST], gkePool({ ...THREE_ZONES, ...totals(2, 50) })));
    finds(
      "a pool in its cluster's zones",
      under(MOST, gkeCluster(THREE_ZONES, { name: "shop" }), gkePool({ ...REGION, nodeCount: 17 })),
      above("nodeCount = 17", 50, "GKE", "desired", 3),
    );
    describe("of a cluster that comes after its pool", () => {
      const ZONE = { location: "europe-north1-a" };
      const late = gkeCluster({ ...ZONE, nodeLocations: ["b", "c"] }, { name: "shop" });
      finds(
        "a pool that is too large in them",
        under(MOST, gkePool({ ...ZONE, nodeCount: 17 }), late),
        unchecked("undecidedLimit", { size: "nodeCount = 17", limit: 50, unknown: "zones" }),
      );
      passes("one that fits", under(MOST, gkePool({ ...ZONE, nodeCount: 16 }), late));
    });
    finds(
      "a pool that is too large in any one of its unknown zones",
      under(MOST, gkePool({ ...REGION, ...bounds(1, 51) })),
      above("autoscaling.maxNodeCount = 51", 50, "GKE"),
    );
    finds(
      "one that may be as undecided",
      under(MOST, gkePool({ ...REGION, ...bounds(1, 17) })),
      unchecked("undecidedLimit", {
        size: "autoscaling.maxNodeCount = 17",
        limit: 50,
        unknown: "zones",
      }).says(
        "autoscaling.maxNodeCount is 17, which may break your organisation's limit of 50. It was not blocked, since it is for each zone, and the pool's zones are not known. If you have checked it yourself, exempt the resource.",
      ),
    );
    passes(
      "one that fits in a region's usual three",
      under([MOST, LEAST], gkePool({ ...REGION, ...bounds(1, 16) })),
    );
    finds(
      "a minimum of 0 in unknown zones",
      under(LEAST, gkePool({ ...REGION, ...bounds(0, 3) })),
      below("autoscaling.minNodeCount = 0", 2, "GKE"),
    );
  });

  describe("on what is no pool of nodes", () => {
    passes("a schedule", under([MOST, LEAST], schedule(capacity(0, 0, 99))));
    passes("a group that counts vCPUs", under(MOST, asg(1, 99, { desiredCapacityType: "vcpu" })));
    passes(
      "Batch and a scaling target",
      under(
        MOST,
        ofType("aws:batch/computeEnvironment:ComputeEnvironment")({ computeResources: { maxVcpus: 256 } }),
        ofType("aws:appautoscaling/target:Target")({ minCapacity: 1, maxCapacity: 99 }),
      ),
    );
    passes(
      "a default pool that is removed",
      under(LEAST, gkeCluster({ initialNodeCount: 1, removeDefaultNodePool: true })),
    );
    finds(
      "one that stays",
      under(LEAST, gkeCluster({ initialNodeCount: 1 })),
      below("initialNodeCount = 1", 2, "GKE", "desired"),
    );
  });

  for (const [scope, applies] of [
    [{ stack: "prod*" }, true],
    [{ stack: "prod" }, false],
    [{ project: "shop", stack: "*-eu" }, true],
    [{ project: "blog", stack: "*-eu" }, false],
    [{ resource: "platform" }, true],
    [{ resource: "urn:pulumi:prod-eu::*::sub*" }, true],
    [{ resource: "other" }, false],
  ]) {
    it(`${applies ? "applies" : "does not apply"} an entry for ${JSON.stringify(scope)}`, async () => {
      const [component, child] = managed(scaling(1, 1, 51), scaling(1, 1, 51));
      const resources = [
        { type: "acme:index:Platform", name: "platform" },
        { ...component, parent: "platform" },
        child,
      ];
      assert.equal((await findingsOf(under({ ...scope, ...MOST }, ...resources))).length, Number(applies));
    });
  }

  for (const entry of [
    {},
    { stack: "prod" },
    { maxNodes: -1 },
    { maxNodes: "50" },
    { ...MOST, stacks: "prod" },
  ]) {
    it(`refuses the entry ${JSON.stringify(entry)}`, () =>
      assert.rejects(findingsOf(under(entry)), /limits\/0/));
  }
});
