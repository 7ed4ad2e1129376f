import { plausible } from "../../support/findings";
import { autoScalingGroup, capacity, gkePool, nodeGroup, scaling, totals } from "../../support/resources";
import { finds, passes } from "../../support/table";

describe("node-pool-size-plausible", () => {
  passes("a maximum at the quota", nodeGroup(scaling(0, 10, 450)));
  finds(
    "a maximum above the quota",
    nodeGroup(scaling(0, 10, 451)),
    plausible(
      "scalingConfig.maxSize is 451, above the default quota of 450 nodes in an EKS node group. Check your own limit, or split the pool.",
    ),
  );
  finds(
    "a fixed count above the limit",
    gkePool({ nodeCount: 1001 }),
    plausible(
      "nodeCount is 1001, above GKE's limit of 1,000 nodes in each zone of a pool. Check your own limit, or split the pool.",
    ),
  );
  passes("a total that is above the limit for one zone", gkePool(totals(0, 15000)));
  finds(
    "a total above the limit for a cluster",
    gkePool(totals(0, 15001)),
    plausible(
      "autoscaling.totalMaxNodeCount is 15001, above GKE's limit of 15,000 nodes in a cluster. Check your own limit, or split the pool.",
    ),
  );
  finds(
    "an ignored count that only a new pool would refuse",
    autoScalingGroup(capacity(6, 3, 12), { ignoreChanges: ["desiredCapacity"] }),
    plausible(
      "desiredCapacity is 3 (under ignoreChanges, so taken from state once the resource exists), but minSize is 6. An existing pool tolerates this, but it fails on create or replace.",
    ),
  );
  finds(
    "an ignored bound likewise",
    autoScalingGroup(capacity(1, 9, 5), { ignoreChanges: ["maxSize"] }),
    plausible(
      "desiredCapacity is 9, but maxSize is 5 (under ignoreChanges, so taken from state once the resource exists). An existing pool tolerates this, but it fails on create or replace.",
    ),
  );
  finds(
    "swapped bounds of which one is ignored",
    autoScalingGroup(capacity(4, undefined, 3), { ignoreChanges: ["minSize"] }),
    plausible(
      "minSize is 4 (under ignoreChanges, so taken from state once the resource exists), but maxSize is 3. An existing pool tolerates this, but it fails on create or replace.",
    ),
  );
  finds(
    "an ignored count past a hard limit",
    autoScalingGroup({ desiredCapacity: -1 }, { ignoreChanges: ["desiredCapacity"] }),
    plausible(
      "desiredCapacity is -1 (under ignoreChanges, so taken from state once the resource exists). An existing pool tolerates this, but it fails on create or replace.",
    ),
  );
});
